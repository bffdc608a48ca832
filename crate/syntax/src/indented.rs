//! The logical lines of a language whose blocks are made by indentation, and the rules that they keep.

use std::cmp::Ordering;

use text::{Span, Text};

use crate::spec::IndentedSpec;
use crate::{Language, Problem, Token, TokenKind};

pub struct Line<'a> {
    text: &'a str,
    spec: &'a IndentedSpec,
    /// Never empty, and without comments.
    pub tokens: &'a [Token],
    pub span: Span,
    pub indent: &'a str,
}

impl<'a> Line<'a> {
    /// The text of a token, or "" past the end.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text(self.text))
    }

    /// The first word, but for a modifier.
    pub fn keyword(&self) -> &'a str {
        self.word(usize::from(self.spec.modifiers.has(self.word(0))))
    }

    pub fn begins_with_statement_keyword(&self) -> bool {
        self.spec.statement_keywords.has(self.word(0))
    }

    /// Whether an indented block must follow.
    pub fn opens_block(&self) -> bool {
        self.word(self.tokens.len() - 1) == self.spec.opener
    }
}

/// Whether the white space and comments between two tokens hold a line break that no backslash joins.
fn breaks_line(gap: &str) -> bool {
    gap.len() > usize::from(gap == " ")
        && gap.split_inclusive('\n').any(|line| line.ends_with('\n') && line.trim() != "\\")
}

/// A form feed sets the column back to zero, and a backslash may stand between it and the code.
fn indent_in(gap: &str, is_first: bool) -> &str {
    let mut start = gap.line_start(gap.len());
    while start > 0 && gap.part(gap.line_start(start - 1)..start).trim() == "\\" {
        let joined = gap.line_start(start - 1);
        if (joined == 0 && !is_first) || gap.indent_at(joined).is_empty() {
            break;
        }
        start = joined;
    }
    gap.part(start..gap.line_end(start)).rsplit('\x0c').next().unwrap_or_default().indent_at(0)
}

/// How many of the tokens make one line. A bracket that is never closed reaches only as far as the
/// deeper indentation does, so that one error leaves the rest of the file readable.
fn line_length(spec: &IndentedSpec, text: &str, tokens: &[Token], indent: &str) -> usize {
    let (mut open, mut previous_end, mut first_level) = (0usize, None, None);
    for (index, token) in tokens.iter().enumerate() {
        if previous_end.is_some_and(|end| breaks_line(text.part(end..token.span.start))) {
            if open == 0 {
                return index;
            }
            if token.kind != TokenKind::Close && text.indent_at(token.span.start).len() <= indent.len() {
                first_level.get_or_insert(index);
            }
            if spec.statement_keywords.has(token.text(text)) {
                return first_level.unwrap_or(index);
            }
        }
        match token.kind {
            TokenKind::Open => open += 1,
            TokenKind::Close => open = open.saturating_sub(1),
            _ => {}
        }
        previous_end = Some(token.span.end);
    }
    first_level.filter(|_| open > 0).unwrap_or(tokens.len())
}

/// `tokens` are those of `text`, but for its comments.
pub fn lines<'a>(language: &'a Language, text: &'a str, mut tokens: &'a [Token]) -> Vec<Line<'a>> {
    let spec = &language.spec.syntax.indented;
    let mut lines: Vec<Line> = Vec::new();
    while let Some(first) = tokens.first() {
        let gap = text.part(lines.last().map_or(0, |line| line.span.end)..first.span.start);
        let indent = indent_in(gap, lines.is_empty());
        let (own, rest) = tokens.split_at(line_length(spec, text, tokens, indent));
        let span = first.span.start..own.last().unwrap_or(first).span.end;
        lines.push(Line { text, spec, tokens: own, span, indent });
        tokens = rest;
    }
    lines
}

pub(crate) fn column(indent: &str) -> usize {
    indent.bytes().fold(0, |column, byte| if byte == b'\t' { column / 8 * 8 + 8 } else { column + 1 })
}

/// None if the answer depends on the width of a tab.
fn compare(a: &str, b: &str) -> Option<Ordering> {
    Some(column(a).cmp(&column(b))).filter(|&order| order == a.len().cmp(&b.len()))
}

fn problem(line: &Line, message: &str) -> Problem {
    Problem::new(line.span.start, message)
}

/// `base` is the indentation of the outermost lines.
pub fn problems(lines: &[Line], base: &str) -> Vec<Problem> {
    let (mut found, mut levels) = (Vec::new(), vec![base]);
    let mut header: Option<&Line> = None;
    for line in lines {
        let mut has_left = false;
        while levels.len() > 1 && levels.pop_if(|level| column(level) > column(line.indent)).is_some() {
            has_left = true;
        }
        let order = compare(line.indent, levels.last().unwrap_or(&base));
        let message = match order {
            None => Some("inconsistent use of tabs and spaces in indentation"),
            Some(Ordering::Equal) => None,
            Some(Ordering::Greater) if !has_left && header.is_none() => Some("unexpected indent"),
            Some(Ordering::Greater) if !has_left => {
                (Some(levels.len()) == line.spec.max_levels).then_some("too many levels of indentation")
            }
            Some(_) => Some("the indentation matches no outer level"),
        };
        found.extend(message.map(|message| problem(line, message)));
        if let Some(header) = header.filter(|_| has_left || order.is_some_and(Ordering::is_le)) {
            found.push(problem(header, "expected an indented block after this line"));
        }
        if order == Some(Ordering::Greater) {
            levels.push(line.indent);
        }
        header = line.opens_block().then_some(line);
    }
    found.extend(header.map(|header| problem(header, "expected an indented block after this line")));
    found
}
