//! Ruff's tokens as ours. They come before the tree, which needs them for its masks, and wrong indentation does not
//! upset them.

use ruff_python_ast::token::TokenKind as Ruff;
use ruff_python_ast::{ModModule, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, Parsed};
use ruff_text_size::Ranged;
use text::{Error, Result, Span, Text};

use super::Opening;
use crate::token::TokenList;
use crate::{Language, Token, TokenKind, limits};

pub fn span_of(node: &impl Ranged) -> Span {
    node.start().to_usize()..node.end().to_usize()
}

/// For a text that is known to be within the limits.
pub fn parse(text: &str) -> Result<Parsed<ModModule>> {
    let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY314);
    let parsed = ruff_python_parser::parse_unchecked(text, options).try_into_module();
    parsed.ok_or_else(|| Error::internal("a module was parsed as something else"))
}

pub fn parse_within_limits(language: &Language, text: &str) -> Result<Parsed<ModModule>> {
    check_blocks(text)?;
    limits::check_text(language, text)?;
    parse(text)
}

/// For a text whose brackets do not look deep. None if it has a syntax error, or blocks past the limit.
pub fn parse_if_sound(text: &str) -> Option<Parsed<ModModule>> {
    check_blocks(text).and_then(|()| parse(text)).ok().filter(|parsed| parsed.errors().is_empty())
}

/// Before tree-sitter too, whose scanner runs out of room at about twice the limit.
fn check_blocks(text: &str) -> Result<()> {
    let limit = limits::MAX_NESTING;
    let starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
    let Some(deep) = starts.into_iter().find(|&start| text.indent_at(start).len() >= limit) else { return Ok(()) };
    let (mut lexer, mut depth) = (ruff_python_parser::lexer::lex(text, Mode::Module), 0usize);
    while depth < limit {
        match lexer.next_token() {
            Ruff::Indent => depth += 1,
            Ruff::Dedent => depth = depth.saturating_sub(1),
            Ruff::EndOfFile => return Ok(()),
            _ => {}
        }
    }
    Err(limits::exceeded(&format!("Blocks are nested deeper than the limit of {limit}"), text, deep))
}

/// An f-string is one token, as it is in the tree.
pub fn of(parsed: &Parsed<ModModule>, text: &str) -> Vec<Token> {
    let mut list = TokenList::default();
    let mut rest = parsed.tokens().iter().peekable();
    while let Some(token) = rest.next() {
        let span = span_of(token);
        match token.kind() {
            Ruff::Indent => {}
            Ruff::Comment => list.push(TokenKind::Comment, span),
            Ruff::String => list.push(TokenKind::Literal, span),
            Ruff::FStringStart | Ruff::TStringStart => {
                let ahead = rest.clone().scan(1usize, |open, token| {
                    match token.kind() {
                        Ruff::FStringStart | Ruff::TStringStart => *open += 1,
                        Ruff::FStringEnd | Ruff::TStringEnd => *open -= 1,
                        Ruff::Newline | Ruff::Unknown | Ruff::Def | Ruff::Class => return None,
                        _ => {}
                    }
                    Some((*open, token.end().to_usize()))
                });
                let closed = ahead.into_iter().find(|&(open, _)| open == 0).map(|(_, end)| end);
                let unclosed = || if span.len() > 3 { text.len() } else { text.line_end(span.start) };
                let end = closed.unwrap_or_else(unclosed);
                while rest.next_if(|inner| inner.start().to_usize() < end).is_some() {}
                list.push(TokenKind::Literal, span.start..end);
            }
            _ => {
                let span = text.trim_span(span);
                match text.part(span.clone()) {
                    "" => {}
                    source if token.kind() == Ruff::Unknown && Opening::of(source).is_some() => {
                        list.push(TokenKind::Literal, span)
                    }
                    source => list.push(TokenKind::of_code(source), span),
                }
            }
        }
    }
    list.tokens
}
