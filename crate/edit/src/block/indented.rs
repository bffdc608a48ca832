//! A block that indentation makes, and a file in a language that has such blocks.

use std::ops::Range;

use symbols::Document;
use syntax::spec::IndentedBlocks;
use syntax::{Node, NodeExt, comments};
use text::{Result, Span, Text};

use super::indented_code::{Code, is_docstring};
use crate::declaration::enclosing_statement;
use crate::{Change, Replacement, Shape, lines};

pub struct Suite<'a> {
    pub document: &'a Document,
    pub statements: Vec<Node<'a>>,
    /// Just after the header's colon. None for the module.
    pub colon: Option<usize>,
    pub header_indent: &'a str,
    /// The indentation that the statements have, or else should have.
    pub indent: String,
}

impl<'a> Suite<'a> {
    pub fn of(document: &'a Document, block: Node<'a>) -> Self {
        let (text, statements, owner) = (&*document.text, block.items(), block.parent());
        let colon = owner.and_then(|owner| owner.child_of_kind(":")).map(|colon| colon.end_byte());
        let header_indent = owner.map_or("", |owner| text.indent_at(owner.start_byte()));
        let indent = match statements.first().filter(|first| text.begins_line(first.start_byte())) {
            _ if owner.is_none() => String::new(),
            Some(first) => text.indent_at(first.start_byte()).to_owned(),
            None => format!("{header_indent}{}", document.unit()),
        };
        Self { document, statements, colon, header_indent, indent }
    }

    fn rules(&self) -> Option<&'static IndentedBlocks> {
        self.document.language.spec.editing.indented_blocks.as_ref()
    }

    pub fn code(&self, code: &str) -> Result<Code> {
        Code::statements(self.document.language, code)
    }

    pub fn is_definition(&self, statement: Node) -> bool {
        self.rules().is_some_and(|rules| rules.definitions.has(statement.kind()))
    }

    /// The statements that begin in the span.
    pub fn indices_in(&self, span: &Span) -> Range<usize> {
        let before = |offset| self.statements.partition_point(|statement| statement.start_byte() < offset);
        before(span.start)..before(span.end)
    }

    pub fn docstring(&self) -> Option<Node<'a>> {
        let (document, first) = (self.document, *self.statements.first().filter(|first| !self.is_definition(**first))?);
        let tokens = document.tokens(&first.byte_range()).filter(|token| token.is_code());
        is_docstring(self.rules()?, tokens.map(|token| token.text(&document.text))).then_some(first)
    }

    /// The index of the first statement after the docstring.
    pub fn first_code(&self) -> usize {
        usize::from(self.docstring().is_some())
    }

    /// Whether the statements stand on the header's line.
    pub fn is_inline(&self) -> bool {
        let first = self.statements.first().filter(|_| self.colon.is_some());
        first.is_some_and(|first| !self.document.text.begins_line(first.start_byte()))
    }

    /// Where the last statement ends, with the comments that close the block.
    pub fn end(&self) -> usize {
        let text = &*self.document.text;
        let last = self.statements.last().map(|&last| past_semicolon(text, self.document.span(last).end));
        self.with_inner_comments(last.or(self.colon).unwrap_or(0), self.header_indent)
    }

    /// `end`, or that of the comments below it that are indented deeper than `indent`.
    fn with_inner_comments(&self, end: usize, indent: &str) -> usize {
        let comment_end = |start| syntax::comment_at(self.document.root(), start).map(|comment| comment.end);
        comments::end_with_inner(&self.document.text, end, indent, comment_end)
    }

    /// The statement with its comments.
    pub fn extent(&self, index: usize) -> Span {
        let Some(&statement) = self.statements.get(index) else { return self.end()..self.end() };
        let (text, span) = (&*self.document.text, self.document.span(statement));
        let mut start = self.document.with_comments(&span).start;
        // A deeper comment above closes the block before.
        while start < span.start && text.indent_at(start).len() > self.indent.len() {
            start = text.skip_space(text.next_line_start(start));
        }
        let last = self.document.node_at(&(span.end.saturating_sub(1)..span.end)).ok();
        let is_compound =
            last.and_then(|last| enclosing_statement(self.document, last)).is_none_or(|it| it.0 != statement);
        let end = past_semicolon(text, span.end);
        let next = text.skip_space(end);
        let beside = syntax::comment_at(self.document.root(), next).filter(|_| !text.part(end..next).is_multiline());
        let end = beside.map_or(end, |comment| text.skip_space_back(comment.end));
        start..if is_compound { self.with_inner_comments(end, &self.indent) } else { end }
    }

    /// The blank lines that this suite, or else the file, puts before a definition.
    pub fn definition_gap(&self) -> usize {
        let is_pair = |&index: &usize| {
            self.statements.get(index - 1..=index).is_some_and(|pair| pair.iter().all(|it| self.is_definition(*it)))
        };
        let gaps = (1..self.statements.len()).filter(is_pair).take(9).map(|index| self.gap_before(index));
        let mut gaps: Vec<usize> = gaps.collect();
        gaps.sort();
        gaps.get(gaps.len() / 2).copied().unwrap_or_else(|| self.document.language.default_gap(&self.indent))
    }

    fn gap_before(&self, index: usize) -> usize {
        let (text, start) = (&*self.document.text, self.extent(index).start);
        text.part(text.skip_space_back(start)..start).matches('\n').count().saturating_sub(1)
    }

    /// The blank lines between the statement and new code beside it.
    fn gap_beside(&self, index: usize, code: &Code, is_definition: bool, is_above: bool) -> usize {
        let Some(&neighbour) = self.statements.get(index) else { return 0 };
        let imports = &self.document.language.spec.editing.imports;
        let is_import = code.lines().first().is_some_and(|line| imports.keywords.has(line.word(0)));
        let is_docstring = is_above && self.docstring() == Some(neighbour);
        let in_function =
            || neighbour.parent().and_then(|it| it.parent()).is_some_and(|it| it.field("parameters").is_some());
        match is_definition || self.is_definition(neighbour) {
            _ if is_docstring && in_function() => 0,
            true if is_docstring && self.colon.is_some() => 1,
            true => self.definition_gap(),
            false => usize::from(
                is_docstring || (self.colon.is_none() && is_import != imports.statements.has(neighbour.kind())),
            ),
        }
    }

    pub fn filler(&self) -> &'static str {
        self.rules().and_then(|rules| rules.placeholders.iter().next()).unwrap_or_default()
    }

    /// The placeholder that is all the code of a block.
    fn placeholder(&self) -> Option<Node<'a>> {
        let [only] = self.statements.get(self.first_code()..).filter(|_| self.colon.is_some())? else { return None };
        self.rules()?.placeholders.has(self.document.source(*only)).then_some(*only)
    }

    /// Moves the statements of a one-line block to a line of their own.
    fn open_up(&self) -> Change {
        let gap = self.colon.zip(self.statements.first()).filter(|_| self.is_inline());
        gap.map(|(colon, first)| Replacement::new(colon..first.start_byte(), format!("\n{}", self.indent)).into())
            .unwrap_or_default()
    }

    fn written(&self, span: Span, code: &Code) -> Replacement {
        Replacement::new(span, code.at(&self.indent, self.document.unit())).shaped(Shape::Items)
    }

    fn line_break(&self, gap: usize) -> String {
        format!("{}{}", "\n".repeat(gap + 1), self.indent)
    }

    /// Puts the code before the statement and its comments, `gap` blank lines away.
    pub fn insert_before(&self, index: usize, code: &Code, gap: usize) -> Change {
        let (text, start) = (&*self.document.text, self.extent(index).start);
        let replacement = match index.checked_sub(1) {
            Some(previous) if !text.begins_line(start) => {
                self.written(self.extent(previous).end..start, code).between(self.line_break(0), self.line_break(gap))
            }
            Some(previous) => {
                let wanted = self.gap_beside(previous, code, code.begins_with_definition(), true);
                let lacking =
                    if code.begins_with_definition() { wanted.saturating_sub(self.gap_before(index)) } else { 0 };
                self.written(text.line_start(start)..start, code)
                    .between("\n".repeat(lacking) + &self.indent, self.line_break(gap))
            }
            None => self.written(start..start, code).between("", self.line_break(gap)),
        };
        self.open_up().and(replacement)
    }

    /// Puts the code before the statement at `index`, apart from it as the file has it.
    pub fn insert_above(&self, index: usize, code: &Code) -> Change {
        self.insert_before(index, code, self.gap_beside(index, code, code.ends_with_definition(), false))
    }

    /// Puts the code after the statement and its comments.
    pub fn insert_below(&self, index: usize, code: &Code) -> Change {
        let gap = self.gap_beside(index, code, code.begins_with_definition(), true);
        self.insert_after(index, self.extent(index).end, code, gap)
    }

    /// `end` is where the statement's comments end.
    pub fn insert_after(&self, index: usize, end: usize, code: &Code, gap: usize) -> Change {
        let text = &*self.document.text;
        let has_next = index + 1 < self.statements.len();
        if has_next && !text.ends_line(end) {
            return self.insert_before(index + 1, code, 0);
        }
        let wanted = self.gap_beside(index + 1, code, code.ends_with_definition(), false);
        let next = text.skip_space(end);
        let present = text.part(end..next).matches('\n').count().saturating_sub(1);
        let needs_room = has_next && (code.ends_with_definition() || (self.colon.is_none() && present == 0));
        let trail = "\n".repeat(if needs_room { wanted.saturating_sub(present) } else { 0 });
        let end = text.line_end(end);
        self.open_up().and(self.written(end..end, code).between(self.line_break(gap), trail))
    }

    /// Makes the code the statement at `index`, or else the last. It takes the place of a lone placeholder.
    pub fn insert_at(&self, index: usize, code: &Code) -> Change {
        let text = &*self.document.text;
        if let Some(placeholder) = self.placeholder().filter(|_| code.has_statements()) {
            let span = self.document.span(placeholder);
            let is_packed = self.docstring().is_some() && self.gap_before(1) == 0 && text.begins_line(span.start);
            let gap = if is_packed { self.gap_beside(0, code, code.begins_with_definition(), true) } else { 0 };
            return match self.docstring() {
                Some(docstring) if !text.begins_line(span.start) => self
                    .open_up()
                    .and(self.written(docstring.end_byte()..span.end, code).between(self.line_break(0), "")),
                Some(_) => {
                    let lead = "\n".repeat(gap) + &self.indent;
                    self.written(text.line_start(span.start)..span.end, code).between(lead, "").into()
                }
                None => self.open_up().and(self.written(span, code)),
            };
        }
        let Some(last) = self.statements.len().checked_sub(1) else { return self.insert_first(code) };
        if index <= last {
            return self.insert_above(index, code);
        }
        let end = if self.colon.is_some() { self.end() } else { text.trim_end().len() };
        self.insert_after(last, end, code, self.gap_beside(last, code, code.begins_with_definition(), true))
    }

    /// Puts the code directly after the statement before `index`, or else first, below the file's header.
    pub fn insert_following(&self, index: usize, code: &Code) -> Change {
        let (text, start) = (&*self.document.text, self.extent(0).start);
        let is_header = |offset: usize| {
            let line = text.part(offset..text.line_end(offset));
            text.line_number(offset) <= 2 && (line.starts_with("#!") || comments::declared_coding(line).is_some())
        };
        match index.checked_sub(1) {
            Some(previous) => self.insert_below(previous, code),
            None if self.statements.is_empty() => self.insert_first(code),
            None if is_header(start) => {
                let end =
                    text.line_end(Some(text.next_line_start(start)).filter(|&next| is_header(next)).unwrap_or(start));
                self.written(end..end, code).between("\n", "\n").into()
            }
            None => self.insert_above(0, code),
        }
    }

    /// For a file with no code, or a block that an old error left empty.
    fn insert_first(&self, code: &Code) -> Change {
        let text = &*self.document.text;
        let end = if self.colon.is_some() { self.end() } else { text.trim_end().len() };
        if end == 0 {
            return self.written(0..0, code).between("", if text.is_multiline() { "" } else { "\n" }).into();
        }
        let end = text.line_end(end);
        self.written(end..end, code).between(self.line_break(usize::from(self.colon.is_none())), "").into()
    }

    /// Removes the statements at these indices, in order. A block left empty gets a placeholder.
    pub fn remove_all(&self, indices: &[usize]) -> Change {
        let text = &*self.document.text;
        let mut runs: Vec<(usize, Span)> = Vec::new();
        for (&index, extent) in indices.iter().map(|index| (index, self.extent(*index))) {
            let joined = runs.pop_if(|(_, run)| {
                text.part(run.end..extent.start).trim_matches([' ', '\t', '\r', '\n', ';']).is_empty()
            });
            runs.push(joined.map_or((index, extent.clone()), |(first, run)| (first, run.start..extent.end)));
        }
        let is_emptied = self.colon.is_some() && indices.len() == self.statements.len();
        let remove_run = |(first, run): &(usize, Span)| {
            let next = text.skip_space(run.end);
            match first.checked_sub(1).and_then(|previous| self.statements.get(previous)) {
                None if is_emptied => Replacement::new(run.clone(), self.filler()),
                _ if !text.ends_line(run.end) => Replacement::delete(run.start..text.skip_space(next + 1)),
                Some(&previous) if !text.begins_line(run.start) => {
                    Replacement::delete(self.document.span(previous).end..run.end)
                }
                _ => lines::remove(text, run),
            }
        };
        runs.iter().map(remove_run).collect::<Vec<_>>().into()
    }
}

/// Takes in a `;` that no statement follows on its line.
fn past_semicolon(text: &str, end: usize) -> usize {
    let Some(rest) = text.after(end).trim_start_matches([' ', '\t']).strip_prefix(';') else { return end };
    let is_last = rest.ends_line(0) || rest.trim_start().starts_with('#');
    if is_last { text.len() - rest.len() } else { end }
}
