//! Logical lines: what Python's tokenizer ends with a NEWLINE.

use text::{Span, Text};

use super::lexer::{Lexer, is_statement_keyword};
use crate::token::{Token, TokenKind};

pub struct Line<'a> {
    text: &'a str,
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

    /// The first word, but for `async`.
    pub fn keyword(&self) -> &'a str {
        self.word(usize::from(self.word(0) == "async"))
    }

    /// Whether an indented block must follow.
    pub fn opens_block(&self) -> bool {
        self.word(self.tokens.len() - 1) == ":"
    }
}

pub fn code_tokens(text: &str) -> Vec<Token> {
    Lexer::new(text).filter(Token::is_code).collect()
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
fn line_length(text: &str, tokens: &[Token], indent: &str) -> usize {
    let (mut open, mut previous_end, mut first_level) = (0usize, None, None);
    for (index, token) in tokens.iter().enumerate() {
        if previous_end.is_some_and(|end| breaks_line(text.part(end..token.span.start))) {
            if open == 0 {
                return index;
            }
            if token.kind != TokenKind::Close && text.indent_at(token.span.start).len() <= indent.len() {
                first_level.get_or_insert(index);
            }
            if is_statement_keyword(token.text(text)) {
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

/// `tokens` are the `code_tokens` of `text`.
pub fn lines<'a>(text: &'a str, mut tokens: &'a [Token]) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    while let Some(first) = tokens.first() {
        let gap = text.part(lines.last().map_or(0, |line| line.span.end)..first.span.start);
        let indent = indent_in(gap, lines.is_empty());
        let (own, rest) = tokens.split_at(line_length(text, tokens, indent));
        let span = first.span.start..own.last().unwrap_or(first).span.end;
        lines.push(Line { text, tokens: own, span, indent });
        tokens = rest;
    }
    lines
}
