//! A block between brackets, and a file in a language that has such blocks.

use symbols::Document;
use syntax::{Node, NodeExt};
use text::{Result, Span, Text};

use super::new_braces::lower_brace;
use super::{Body, brackets, components, semicolons, statements};
use crate::{Braces, Change, Fragments, Replacement, Shape, Side, first_word, lines};

pub struct Braced<'a> {
    document: &'a Document,
    node: Node<'a>,
    braces: Braces<'a>,
}

impl<'a> Braced<'a> {
    pub fn of(document: &'a Document, node: Node<'a>, header: usize) -> Self {
        let span = brackets(node).unwrap_or_else(|| document.span(node));
        let braces = Braces::new(document, &span, header);
        let header_end = &document.language.spec.editing.statements.header_end;
        let inner_header = (!header_end.is_empty()).then(|| node.child_of_kind(header_end)).flatten();
        Self { document, node, braces: inner_header.map(|end| braces.after(end.end_byte())).unwrap_or(braces) }
    }

    fn whole(&self, change: impl Into<Change>) -> Change {
        let (change, span) = (change.into(), self.document.span(self.node));
        let opens_up = !self.document.part(&span).is_multiline()
            && self.document.part(&span).starts_with('{')
            && change.replacements.iter().any(|it| it.lead.is_multiline());
        let lowered = opens_up.then(|| lower_brace(self.document, span.start)).flatten();
        change.and(Vec::from_iter(lowered)).keeping(span, Shape::Node)
    }

    /// Puts `code` on lines of its own, before the item with this extent or else after all content.
    pub fn insert_apart(&self, next: Option<&Span>, code: &str, gap: usize) -> Change {
        let offset = next.map_or(self.document.span(self.node).end - 1, |next| next.start);
        let (code, guard) = semicolons::separate(self.document, self.node, &(offset..offset), code);
        self.whole(self.braces.insert(next, &code, gap).and(guard))
    }
}

impl<'a> Body<'a> for Braced<'a> {
    fn statements(&self) -> Vec<Node<'a>> {
        statements(self.document, self.node)
    }

    fn end(&self) -> usize {
        let (query, statements) = (self.document.query_capturing("symbols", "tail"), self.statements());
        let matches = self.node.ancestors().take(2).flat_map(|node| query.matches_at(node, &self.document.text));
        let has_tail = matches.filter_map(|found| found.get("tail")).any(|tail| statements.last() == Some(&tail));
        statements.len() - usize::from(has_tail)
    }

    fn set(&self, code: &str) -> Result<Change> {
        let (document, text, content) = (self.document, &*self.document.text, self.braces.content());
        let spec = &document.language.spec.editing.statements;
        let placeholder = spec.placeholder.as_ref().filter(|_| document.language.code_end(code) == 0);
        let filled = placeholder.map(|placeholder| format!("{code}\n{placeholder}"));
        let code = filled.as_deref().unwrap_or(code);
        let was_one_line = self.braces.is_on_one_line() && !content.is_empty();
        if was_one_line && !code.trim().is_empty() && document.language.fits_inline(code) {
            let is_ended = |code: &str| code.trim_end().ends_with(|last| spec.terminators.contains(last));
            let needs_mark = spec.placeholder.is_some() && is_ended(document.part(&content)) && !is_ended(code);
            let new = Replacement::new(content, code.trim()).between("", if needs_mark { ";" } else { "" });
            return Ok(self.whole(new.shaped(Shape::Items)));
        }
        // A comment beside the opening brace is about the header, as `// eslint-disable-line` is.
        let beside_brace = syntax::comment_at(document.root(), content.start)
            .filter(|comment| !text.begins_line(comment.start) && text.ends_line(comment.end));
        let Some(comment) = beside_brace.map(|comment| text.trim_span(comment)) else {
            return Ok(self.whole(self.braces.fill(code)));
        };
        let rest = code.trim_start().strip_prefix(document.part(&comment)).filter(|rest| rest.ends_line(0));
        Ok(self.whole(self.braces.after(comment.end).fill(rest.unwrap_or(code))))
    }

    fn insert(&self, position: usize, code: &str) -> Result<Change> {
        let (document, statements) = (self.document, self.statements());
        let next = statements.get(position).map(|&statement| extent_of(document, statement));
        if let Some(inline) = insert_inline(document, self.node, next.as_ref().map(|next| next.start), code, ";") {
            return Ok(inline);
        }
        // Comments that end the body are not about the new statement, so it goes above them.
        let last = statements.last().filter(|_| next.is_none()).map(|&last| extent_of(document, last));
        Ok(match last.filter(|last| document.text.ends_line(last.end) && last.end < self.braces.content().end) {
            Some(last) => self.whole(insert_beside(document, self.node, &last, Side::After, code, 0)),
            None => self.insert_apart(next.as_ref(), code, 0),
        })
    }

    fn remove(&self, position: usize) -> Change {
        let statements = self.statements();
        let Some(&statement) = statements.get(position) else { return Change::default() };
        let mut extent = extent_of(self.document, statement);
        // A comment above the only statement may be about the whole body.
        if statements.len() == 1 && syntax::comment_at(self.node, extent.start).is_some() {
            extent.start = statement.start_byte();
        }
        remove(self.document, statement.parent().unwrap_or(self.node), &extent)
    }
}

/// Puts `code` on lines of its own beside `extent`, which is among the statements of `block`.
pub fn insert_beside(document: &Document, block: Node, extent: &Span, side: Side, code: &str, gap: usize) -> Change {
    let offset = if side == Side::Before { extent.start } else { extent.end };
    let (code, guard) = semicolons::separate(document, block, &(offset..offset), code);
    Change::from(lines::insert(document, extent, side, &code, gap)).and(guard)
}

/// Adds a one-liner to a block such as `{ a; b }`, before `next` or else last, so that the block
/// stays on its line. None if the block, the code or the language is of another kind.
pub fn insert_inline(document: &Document, block: Node, next: Option<usize>, code: &str, mark: &str) -> Option<Change> {
    let (language, span, code) = (document.language, document.span(block), code.trim());
    language.spec.editing.semicolons.as_ref().filter(|_| !document.part(&span).is_multiline())?;
    let content = Braces::new(document, &span, span.start).content();
    let end = document.tokens(&content).filter(|token| token.is_code() && !content.is_empty()).last()?.span.end;
    if !language.fits_inline(code) || language.code_end(code) < code.len() {
        return None;
    }
    let is_open = |code: &str| semicolons::is_open_in(document, block, code);
    let closed = |code: &str| if is_open(code) { format!("{code}{mark}") } else { code.to_owned() };
    let last = |code: String| Replacement::insert(content.end, code).between(" ", "").shaped(Shape::Items);
    let change: Change = match next {
        Some(offset) => Replacement::insert(offset, closed(code)).between("", " ").shaped(Shape::Items).into(),
        // The last item shows whether a separator ends the row.
        None if is_open(document.text.part(content.start..end)) => {
            vec![Replacement::insert(end, mark), last(language.without_separator(code))].into()
        }
        None => last(closed(code)).into(),
    };
    Some(change.keeping(span, Shape::Node))
}

/// Puts `code` at the end of the file. A file with no final newline still has none.
pub fn append(document: &Document, code: &str) -> Change {
    let (text, within, mut statements) = (&*document.text, document.top_level(), statements(document, document.root()));
    statements.retain(|statement| within.contains(&statement.start_byte()));
    let end = text.skip_space_back(within.end);
    if let Some(first) = components::first_code(document, code) {
        return first;
    }
    if end == 0 {
        let trail = if text.is_multiline() { "" } else { "\n" };
        return Replacement::insert(0, document.fit(code, "")).between("", trail).shaped(Shape::Items).into();
    }
    let last = statements.last().map(|&last| extent_of(document, last)).filter(|last| last.end == end);
    let gap = last.map_or(1, |last| {
        // Only one-liners of one kind are packed together.
        let is_kept =
            |word: &&str| document.language.spec.editing.declarations.kept_keywords.iter().any(|it| it.has(word));
        let kind = |code| str::split_whitespace(code).map(first_word).find(|word| !is_kept(word));
        let is_alike = kind(code) == kind(document.part(&last))
            && !code.trim().is_multiline()
            && !document.part(&last).is_multiline();
        lines::gap_for(document, &last, Side::After, code).clamp(usize::from(!is_alike), 2)
    });
    let (code, _) = semicolons::separate(document, document.root(), &(end..end), code);
    let indent = statements.first().map_or("", |first| text.indent_at(first.start_byte()));
    Replacement::insert(text.line_end(end).min(within.end), document.fit(&code, indent))
        .between(format!("{}{indent}", "\n".repeat(gap + 1)), "")
        .shaped(Shape::Items)
        .into()
}

/// Removes whole statements or members of `block`, given with their comments.
pub fn remove(document: &Document, block: Node, extent: &Span) -> Change {
    let placeholder = document.language.spec.editing.statements.placeholder.as_ref();
    if let Some(placeholder) = placeholder.filter(|_| block.parent().is_some() && block.items().len() == 1) {
        let mark = if document.text.ends_line(extent.end) { "" } else { ";" };
        return Replacement::new(extent.clone(), placeholder).between("", mark).into();
    }
    let is_listed = document.language.spec.editing.statements.lists.has(block.kind());
    let (text, braces) = (&*document.text, brackets(block.parent().filter(|_| is_listed).unwrap_or(block)));
    let inside = braces.as_ref().map(|braces| text.trim_span(braces.start + 1..braces.end - 1));
    if let Some(braces) = braces.as_ref().filter(|_| inside.as_ref() == Some(extent)) {
        return Braces::new(document, braces, braces.start).fill("");
    }
    let is_last = inside.is_some_and(|inside| inside.end == extent.end);
    let is_inline = braces.is_some_and(|braces| !document.part(&braces).is_multiline());
    let previous = block.parts().into_iter().rfind(|part| part.start_byte() < extent.start);
    let previous_end = previous.map_or(0, |part| document.span(part).end);
    // Where no separator followed the last item, none follows the new last one.
    let was_open = || {
        let end = document.tokens(extent).filter(|token| token.is_code()).last().map_or(0, |token| token.span.end);
        let code = text.part(extent.start..end);
        match document.language.spec.editing.semicolons {
            Some(_) => semicolons::is_open_in(document, block, code),
            None => !code.ends_with([';', ',']),
        }
    };
    let separators: &[char] = if is_inline { &[';', ','] } else { &[','] };
    let spare = (is_last && placeholder.is_none() && text.before(previous_end).ends_with(separators) && was_open())
        .then(|| Replacement::delete(previous_end - 1..previous_end));
    let own_separator = text.after(extent.end).starts_with(';') && is_inline && !is_last;
    let removal = match is_last && is_inline {
        true => Replacement::delete(text.skip_space_back(extent.start)..extent.end),
        false => lines::remove(text, &(extent.start..extent.end + usize::from(own_separator))),
    };
    Change::from(spare.into_iter().chain([removal]).collect::<Vec<_>>())
        .and(semicolons::separate(document, block, extent, "").1)
}

/// As `remove`, for several extents in source order. Those that stand together go as one.
pub fn remove_all(document: &Document, block: Node, extents: Vec<Span>) -> Change {
    let mut runs: Vec<Span> = Vec::new();
    for extent in extents {
        let joined = runs.pop_if(|run| document.text.part(run.end..extent.start).trim().is_empty());
        runs.push(joined.map_or(extent.start, |run| run.start)..extent.end);
    }
    runs.iter().fold(Change::default(), |change, run| change.and(remove(document, block, run)))
}

/// The statement with its comments and decorators, and with the `;` that guards its line in code without semicolons.
pub fn extent_of(document: &Document, statement: Node) -> Span {
    let mut span = document.span(statement);
    let terminators = &document.language.spec.editing.statements.terminators;
    let is_terminator = |next: &Node| next.kind().len() == 1 && terminators.contains(next.kind());
    span.end = statement.next_sibling().filter(is_terminator).map_or(span.end, |mark| document.span(mark).end);
    let decorators = &document.language.spec.editing.decorators.nodes;
    let before = std::iter::successors(statement.prev_named_sibling(), Node::prev_named_sibling);
    let first = before.filter(|it| !it.is_comment()).take_while(|it| decorators.has(it.kind())).last();
    span.start = first.map_or(span.start, |first| first.start_byte());
    let has_guard = document.text.before(span.start).ends_with(';') && document.text.begins_line(span.start - 1);
    document.with_comments(&(span.start - usize::from(has_guard)..span.end))
}
