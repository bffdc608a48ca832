//! `replace`: a new declaration, which keeps whatever of the old one's head it does not bring.

use symbols::{Document, Kind, Symbol};
use syntax::Node;
use text::{ErrorCode, Result, Span, Text};

use crate::block::{self, Suite, semicolons};
use crate::declaration::{outer_node, shares_declaration};
use crate::{ANY, Action, Change, Fragments, Head, Replacement, Shape, Snippet, SymbolAction, Target, first_word};

pub const REPLACE: SymbolAction = SymbolAction::new(ANY, replace).overwriting();

pub static ACTIONS: &[Action] = &[REPLACE.named("replace")];

pub fn replace(target: &Target) -> Result<Change> {
    if shares_declaration(target.document, target.symbol) {
        return Err(target.unsupported("shares its declaration with other names. Use replace_in_body."));
    }
    NewDeclaration::read(target)?.write()
}

/// `newCode`, fitted to the target's place.
pub struct NewDeclaration<'a> {
    target: &'a Target<'a>,
    /// The block or list that the target is an item of.
    container: Option<Node<'a>>,
    /// What comes before the declaration of the target's name, such as a helper. It goes above the old head.
    prelude: String,
    pub code: String,
    pub head: Head,
    /// Whether the code declares the name several times, as an overload set does.
    is_set: bool,
    notes: Change,
}

impl<'a> NewDeclaration<'a> {
    pub fn read(target: &'a Target<'a>) -> Result<Self> {
        let (document, symbol) = (target.document, target.symbol);
        let container = outer_node(document, symbol)?.parent().filter(|&parent| document.language.is_container(parent));
        let block = container.filter(|&node| document.language.is_block(node));
        let given = target.operation.code("the new declaration; to delete one, use remove")?;
        let code = block::fit(document, given, document.text.indent_at(symbol.outer.start))?;
        let (mut code, notes) = (target.hooks.carry_over)(target, without_group_keyword(document, block, code))?;
        let heirs = block.map(|block| heirs_in(target, block, &code)).transpose()?.unwrap_or_default();
        // Overloads must agree in their `export`. The first one keeps the old one in place.
        let export = Head::of(document, &symbol.outer).keyword(0);
        for later in heirs.iter().skip(1).rev().filter(|_| symbol.kind == Kind::Function && !export.is_empty()) {
            let own = Head::read(document.language, code.after(later.end)).keyword(0);
            if own.is_empty() {
                code.insert_str(later.end + own.start, document.part(&export));
            }
        }
        let start = heirs.first().map_or(0, |first| first.start);
        let (prelude, code) = (code.before(start).to_owned(), code.after(start).to_owned());
        let head = Head::read(document.language, &code);
        if head.end == code.len() {
            return ErrorCode::InvalidInput.fail("`newCode` holds no declaration. To delete the symbol, use remove.");
        }
        Ok(Self { target, container, prelude, code, head, is_set: heirs.len() > 1, notes })
    }

    /// New comments take the place of the old, but a plain comment does not displace a doc comment.
    pub fn comments_over(&self, old: &Head) -> Change {
        let (document, new) = (self.target.document, self.code.part(self.head.comments.clone()));
        let is_doc = |text: &str| document.language.spec.editing.doc_comments.openers().any(|it| text.contains(it));
        if !self.head.late_comments.is_empty() && new.is_empty() && is_doc(document.part(&old.comments)) {
            return Replacement::delete(old.comments.clone()).into();
        }
        if is_doc(new) && self.head.late_comments.is_empty() && !old.late_comments.is_empty() {
            return vec![Replacement::insert(old.comments.end, new), Replacement::delete(old.late_comments.clone())]
                .into();
        }
        // Where a doc comment is a run of lines, a directive among them is not the caller's to drop unseen.
        let spec = &document.language.spec.editing.doc_comments;
        let is_kept = |line: &&str| {
            spec.open.is_none()
                && spec.directives.iter().any(|it| syntax::comments::is_directive(line, it) && !new.contains(it))
        };
        let directives = document.part(&old.comments).lines().map(str::trim).filter(is_kept);
        let next_line = format!("\n{}", document.text.indent_at(old.comments.end));
        match new {
            "" => Change::default(),
            _ if is_doc(document.part(&old.comments)) && !is_doc(new) => {
                Replacement::insert(old.comments.end, new).into()
            }
            _ => {
                Replacement::new(old.comments.clone(), directives.fold(new.to_owned(), |all, it| all + it + &next_line))
                    .into()
            }
        }
    }

    /// Replaces all from the target, or its first overload, to the target's end.
    pub fn write(self) -> Result<Change> {
        let (document, symbol) = (self.target.document, self.target.symbol);
        let first = self.target.found.overloads.first().filter(|_| self.is_set).unwrap_or(symbol);
        let block = self.container.filter(|&node| document.language.is_block(node));
        let suite = block.filter(|_| block::is_indented(document)).map(|block| Suite::of(document, block));
        let extent_of = |symbol: &Symbol| {
            suite.as_ref().map_or(symbol.extent.clone(), |suite| suite.extent(suite.indices_in(&symbol.outer).start))
        };
        let extent = extent_of(first).start..extent_of(symbol).end;
        let old = Head::of(document, &(extent.start..first.outer.end));
        let (mut rest, mut end) = self.ending(extent.end);
        let mut change = self.comments_over(&old);
        let mut drops_decorators = false;
        if let Some(suite) = &suite {
            let code = suite.code(&format!("{}{rest}", suite.indent))?;
            if !document.text.begins_line(symbol.outer.start) && !code.is_simple_line() {
                return Err(self.target.unsupported("shares its line with other code. Edit the symbol around it."));
            }
            drops_decorators = !code.begins_with_definition();
            // The comments that close a block are inside it.
            if symbol.body.is_some()
                && symbol.binding.is_none_or(|_| symbol.kind != Kind::ArrowFunction)
                && document.part(&symbol.node).is_multiline()
            {
                end = extent.end;
            }
        }
        let parts = [(&old.decorators, &self.head.decorators), (&old.late_comments, &self.head.late_comments)]
            .into_iter()
            .chain(old.keywords.iter().zip(&self.head.keywords));
        for (old_part, new_part) in parts.filter(|(_, new)| !new.is_empty() || drops_decorators) {
            change = change.and(Replacement::new(old_part.clone(), self.code.part(new_part.clone())));
        }
        if let Some(block) = block.filter(|_| old.end == first.outer.start) {
            let guard;
            (rest, guard) = semicolons::separate(document, block, &(first.outer.start..symbol.outer.end), &rest);
            change = change.and(guard);
        }
        if let Some(block) = block.filter(|_| !self.prelude.is_empty()) {
            let (prelude, _) = semicolons::separate(document, block, &extent, &self.prelude);
            change = Change::from(Replacement::insert(extent.start, prelude)).and(change);
        }
        let shape = if self.container.is_some() { Shape::Items } else { Shape::Node };
        let start = if suite.is_some() { extent.start } else { first.outer.start };
        Ok(change.and(Replacement::new(old.end..end, rest)).and(self.notes).keeping(start..end, shape))
    }

    /// The code after its head, with the separator that its place needs, and where the old code ends for it.
    fn ending(&self, extent_end: usize) -> (String, usize) {
        let (document, text, symbol) = (self.target.document, &*self.target.document.text, self.target.symbol);
        let mut rest = self.code.after(self.head.end).to_owned();
        let last = document.language.code_tokens(&rest).last().map_or(0..0, |token| token.span);
        let (brings_comment, brings_separator) = (last.end < rest.len(), matches!(rest.part(last.clone()), "," | ";"));
        let next = text.skip_space(symbol.outer.end);
        let in_block = self.container.is_some_and(|node| document.language.is_block(node));
        let has_comma = self.container.is_some() && !in_block && text.after(next).starts_with(',');
        let end = match (brings_comment, has_comma) {
            (true, true) => document.with_comments(&(symbol.outer.start..next + 1)).end,
            (true, false) => extent_end,
            (false, _) => symbol.outer.end,
        };
        match document.part(&symbol.outer).chars().next_back() {
            Some(old @ (';' | ','))
                if in_block && !brings_separator && semicolons::lacks_semicolon(document, &rest) =>
            {
                rest.insert(last.end, old);
            }
            // The comma goes before the comment.
            _ if brings_comment && has_comma => {
                rest.replace_range(last.end - usize::from(brings_separator)..last.end, ",")
            }
            _ if brings_separator && !in_block => rest.replace_range(last, ""),
            _ => {}
        }
        (rest, end)
    }
}

/// In `const ( … )` an item has no `const` of its own.
fn without_group_keyword(document: &Document, block: Option<Node>, code: String) -> String {
    let open = block.and_then(block::brackets).filter(|span| document.part(span).starts_with('('));
    let keyword =
        open.map_or("", |open| first_word(document.text.part(document.text.line_start(open.start)..open.start)));
    let start = if keyword.is_empty() { code.len() } else { Head::read(document.language, &code).end };
    format!("{}{}", code.before(start), document.language.without_keyword(code.after(start), keyword))
}

/// Each declaration of the target's name in the new code, from where its comments begin to where its code does.
fn heirs_in(target: &Target, block: Node, code: &str) -> Result<Vec<Span>> {
    let Some(name) = target.own_name().filter(|name| code.contains(name)) else { return Ok(Vec::new()) };
    let indent = target.document.text.indent_at(target.symbol.outer.start);
    let snippet = Snippet::parse(target.document, block.kind(), indent, code)?;
    let document = &snippet.document;
    let is_heir = |symbol: &&Symbol| {
        let is_item = |node: Node| node.parent().is_some_and(|parent| document.language.is_block(parent));
        symbol.name.as_ref().is_some_and(|own| document.part(own) == name)
            && outer_node(document, symbol).is_ok_and(is_item)
    };
    let heirs = snippet.declared().into_iter().filter(is_heir).filter(|_| snippet.is_whole()).map(|symbol| {
        let is_first = !document
            .tokens(&(snippet.code.start..symbol.outer.start))
            .any(|it| it.is_code() && it.span.end <= symbol.outer.start);
        let start = if is_first { snippet.code.start } else { symbol.extent.start };
        start.saturating_sub(snippet.code.start)..symbol.outer.start.saturating_sub(snippet.code.start)
    });
    Ok(heirs.collect())
}
