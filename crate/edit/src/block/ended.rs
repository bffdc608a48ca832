//! A body that a keyword closes, and that no bracket opens.

use symbols::Document;
use syntax::{Node, NodeExt};
use text::{Result, Span, Text};

use super::{Body, braced, statements};
use crate::{Braces, Change, Fragments, Replacement, Shape, Side, Snippet, lines};

pub struct Ended<'a> {
    document: &'a Document,
    /// The definition, from its first keyword to its last.
    owner: Node<'a>,
    /// From the end of the header to the closing keyword.
    inner: Span,
}

impl<'a> Ended<'a> {
    /// `node` is the definition, or the node that holds its statements.
    pub fn of(document: &'a Document, node: Node<'a>) -> Option<Self> {
        document.language.spec.editing.ended_blocks.as_ref()?;
        let owner = if document.language.is_block(node) { node.parent()? } else { node };
        let closer = owner.parts().pop()?;
        Some(Self { document, owner, inner: symbols::ended_body(document, closer)?.start..closer.start_byte() })
    }

    /// The node that holds the statements, or with none the definition.
    pub fn node(&self) -> Node<'a> {
        self.owner.items().into_iter().rfind(|item| self.document.language.is_block(*item)).unwrap_or(self.owner)
    }

    fn is_on_one_line(&self) -> bool {
        !self.document.part(&self.inner).is_multiline()
    }

    fn outer_indent(&self) -> &'a str {
        let text = &*self.document.text;
        text.indent_at(if text.begins_line(self.inner.end) { self.inner.end } else { self.owner.start_byte() })
    }

    /// The inside, but for a comment beside the header, which is about the header.
    fn braces(&self) -> Braces<'a> {
        let (text, Span { start, end }) = (&*self.document.text, self.inner.clone());
        let beside = syntax::comment_at(self.document.root(), text.skip_space(start));
        let beside = beside.filter(|comment| !text.begins_line(comment.start));
        Braces::between(self.document, beside.map_or(start, |it| text.trim_span(it).end)..end, self.outer_indent())
    }

    fn whole(&self, change: impl Into<Change>) -> Change {
        change.into().keeping(self.document.span(self.owner), Shape::Node)
    }

    /// Where each clause begins.
    fn clauses(document: &Document, block: Node) -> Vec<usize> {
        let is_clause =
            |it: &Node| document.language.spec.editing.ended_blocks.iter().any(|spec| spec.clauses.has(it.kind()));
        block.items().into_iter().filter(is_clause).map(|clause| clause.start_byte()).collect()
    }

    /// The code at its place, from the start of its first line, if it has clauses that begin lines.
    fn with_clauses(&self, code: &str, indent: &str) -> Result<Option<String>> {
        let (document, code) = (self.document, &code.replace("\r\n", "\n"));
        let snippet = Snippet::parse(document, "statements", "", code)?;
        let body = snippet.document.root().items().first().and_then(|&owner| Ended::of(&snippet.document, owner));
        let starts = body.map(|body| Self::clauses(&snippet.document, body.node())).unwrap_or_default();
        let starts = starts.into_iter().map(|start| start.saturating_sub(snippet.code.start));
        let (mut sections, mut done) = (Vec::new(), 0);
        for start in starts.filter(|&start| code.begins_line(start)) {
            let mut end = code.next_line_start(start);
            while end < code.len() && code.before(end).trim_end().ends_with([',', '\\']) {
                end = code.next_line_start(end);
            }
            sections
                .extend([(done..code.line_start(start), indent), (code.line_start(start)..end, self.outer_indent())]);
            done = end;
        }
        sections.push((done..code.len(), indent));
        let place = |(span, indent): &(Span, &str)| {
            let (section, core) = (code.part(span.clone()), code.trim_span(span.clone()));
            let breaks = |part: Span| "\n".repeat(code.part(part).matches('\n').count());
            match core.is_empty() {
                true => breaks(span.clone()),
                false => {
                    let (above, below) = (breaks(span.start..core.start), breaks(core.end..span.end));
                    format!("{above}{indent}{}{below}", document.fit(section, indent))
                }
            }
        };
        Ok((done > 0).then(|| sections.iter().map(place).collect::<String>().trim_matches('\n').to_owned()))
    }

    /// Puts `code` on lines of its own, `gap` blank lines from the statement at `position`, or else from the last.
    pub fn insert_apart(&self, position: usize, code: &str, gap: usize) -> Result<Change> {
        let (document, text, all) = (self.document, &*self.document.text, self.statements());
        if self.is_on_one_line() {
            let mut rows: Vec<String> = all.iter().map(|&it| document.source(it).to_owned()).collect();
            rows.insert(position.min(rows.len()), document.fit(code, ""));
            let clause = Self::clauses(document, self.node()).first().map(|&start| text.part(start..self.inner.end));
            rows.extend(clause.map(str::to_owned));
            return self.set(&rows.join("\n"));
        }
        let beside =
            |&statement: &Node, side| lines::insert(document, &braced::extent_of(document, statement), side, code, gap);
        let clause = Self::clauses(document, self.node()).first().copied();
        Ok(self.whole(match (all.get(position), all.last(), clause) {
            (Some(next), ..) => Change::from(beside(next, Side::Before)),
            (None, Some(last), _) => beside(last, Side::After).into(),
            (None, None, Some(clause)) => {
                let indent = format!("{}{}", self.outer_indent(), document.unit());
                let new = Replacement::insert(text.line_start(clause), document.fit(code, &indent));
                new.between(indent, "\n").shaped(Shape::Items).into()
            }
            (None, None, None) => self.braces().insert(None, code, 0),
        }))
    }
}

impl<'a> Body<'a> for Ended<'a> {
    fn statements(&self) -> Vec<Node<'a>> {
        Some(self.node()).filter(|&node| node != self.owner).map(|it| statements(self.document, it)).unwrap_or_default()
    }

    fn set(&self, code: &str) -> Result<Change> {
        let (document, text, braces) = (self.document, &*self.document.text, self.braces());
        let beside = text.part(self.inner.start..braces.content().start.min(text.line_end(self.inner.start))).trim();
        let rest = code.trim_start().strip_prefix(beside).filter(|rest| !beside.is_empty() && rest.ends_line(0));
        let code = rest.unwrap_or(code);
        if self.is_on_one_line() {
            let row =
                self.statements().first().zip(self.statements().last()).map(|(a, b)| a.start_byte()..b.end_byte());
            let row = row.filter(|_| Self::clauses(document, self.node()).is_empty());
            match row {
                _ if code.trim().is_empty() => return Ok(self.whole(Replacement::new(self.inner.clone(), "; "))),
                Some(row) if document.language.fits_inline(code) => {
                    return Ok(self.whole(Replacement::new(row, code.trim()).shaped(Shape::Items)));
                }
                _ => {}
            }
        }
        let (content, indent) = (braces.content(), braces.indent());
        let Some(placed) = self.with_clauses(code, &indent)? else { return Ok(self.whole(braces.fill(code))) };
        let is_apart = !content.is_empty() && text.begins_line(content.start) && text.ends_line(content.end);
        let new = match is_apart {
            true => Replacement::new(text.line_start(content.start)..content.end, placed),
            false => Replacement::new(braces.inner(), placed).between("\n", format!("\n{}", self.outer_indent())),
        };
        Ok(self.whole(new.shaped(Shape::Items)))
    }

    fn insert(&self, position: usize, code: &str) -> Result<Change> {
        self.insert_apart(position, code, 0)
    }

    fn remove(&self, position: usize) -> Change {
        let Some(&statement) = self.statements().get(position) else { return Change::default() };
        self.whole(lines::remove(&self.document.text, &braced::extent_of(self.document, statement)))
    }
}
