//! Splits Python into rough tokens. It never fails, and an f-string is one token.

use text::Text;

use crate::token::{Token, TokenKind};

const OPERATORS: &[&str] = &[
    "...", "**=", "//=", ">>=", "<<=", "->", ":=", "==", "!=", "<=", ">=", "**", "//", "<<", ">>", "+=", "-=", "*=",
    "/=", "%=", "@=", "&=", "|=", "^=",
];
/// Above CPython's own limit. It keeps an unclosed field from reading the rest of the file.
const MAX_NESTED_FIELDS: usize = 400;
const STRING_PREFIXES: &[&str] = &["r", "u", "b", "f", "t", "br", "rb", "fr", "rf", "tr", "rt"];

pub fn is_keyword(word: &str) -> bool {
    is_statement_keyword(word)
        || matches!(word, "False" | "None" | "True" | "and" | "as" | "async" | "await" | "else" | "for" | "from")
        || matches!(word, "if" | "import" | "in" | "is" | "lambda" | "not" | "or" | "yield")
}

/// A keyword that can never stand inside brackets.
pub fn is_statement_keyword(word: &str) -> bool {
    matches!(word, "assert" | "break" | "class" | "continue" | "def" | "del" | "elif" | "except" | "finally")
        || matches!(word, "global" | "import" | "nonlocal" | "pass" | "raise" | "return" | "try" | "while" | "with")
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || (!character.is_ascii() && !character.is_whitespace())
}

pub fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(is_word_character) && !word.starts_with(char::is_numeric) && !is_keyword(word)
}

/// How a string literal opens.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub prefix: &'a str,
    pub quote: &'a str,
}

impl<'a> Opening<'a> {
    pub fn of(code: &'a str) -> Option<Self> {
        let prefix = code.before(code.bytes().take(3).position(|byte| byte == b'"' || byte == b'\'')?);
        let is_known = prefix.is_empty() || STRING_PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(prefix));
        let rest = code.after(prefix.len());
        let length = if rest.starts_with("\"\"\"") || rest.starts_with("'''") { 3 } else { 1 };
        is_known.then(|| Self { prefix, quote: rest.before(length) })
    }

    pub fn has(self, letter: char) -> bool {
        self.prefix.chars().any(|own| own.eq_ignore_ascii_case(&letter))
    }

    pub fn has_fields(self) -> bool {
        self.has('f') || self.has('t')
    }

    pub fn width(self) -> usize {
        self.prefix.len() + self.quote.len()
    }
}

#[derive(Clone, Copy)]
enum Inside<'a> {
    Text(Opening<'a>),
    /// A replacement field, with the brackets that are open in it.
    Field(Opening<'a>, usize),
    FormatSpec(Opening<'a>),
}

/// The length of the literal at the start of `code`, or None if it is not closed. `on_text` gets the
/// offset of each backslash in its text and of each line break in a format, with the string it is in.
pub fn scan_string<'a>(code: &'a str, mut on_text: impl FnMut(usize, Opening<'a>)) -> Option<usize> {
    let opening = Opening::of(code)?;
    let (mut inside, mut outer, mut at) = (Inside::Text(opening), Vec::new(), opening.width());
    loop {
        let rest = code.as_bytes().get(at..)?;
        let byte = *rest.first().filter(|_| outer.len() < MAX_NESTED_FIELDS)?;
        let mut step = 1;
        match (inside, byte) {
            (Inside::Text(string) | Inside::FormatSpec(string), b'\\') => {
                on_text(at, string);
                step = match rest {
                    [_, b'N', b'{', ..] if string.has_fields() && !string.has('r') => {
                        rest.iter().position(|byte| matches!(byte, b'}' | b'\n'))? + 1
                    }
                    [_, b'{' | b'}', ..] => 1,
                    [_, b'\r', b'\n', ..] => 3,
                    _ => 2,
                };
            }
            (Inside::Text(string), b'"' | b'\'') if rest.starts_with(string.quote.as_bytes()) => {
                step = string.quote.len();
                let Some(around) = outer.pop() else { return Some(at + step) };
                inside = around;
            }
            (Inside::FormatSpec(string), _) if rest.starts_with(string.quote.as_bytes()) => return None,
            (Inside::Text(string), b'\n') if string.quote.len() == 1 => return None,
            (Inside::FormatSpec(string), b'\n') => on_text(at, string),
            (Inside::Text(_), b'{') if rest.starts_with(b"{{") => step = 2,
            (Inside::Text(string) | Inside::FormatSpec(string), b'{') if string.has_fields() => {
                outer.push(std::mem::replace(&mut inside, Inside::Field(string, 0)));
            }
            (Inside::Field(_, 0) | Inside::FormatSpec(_), b'}') => inside = outer.pop()?,
            (Inside::Field(string, 0), b':') => inside = Inside::FormatSpec(string),
            (Inside::Field(string, open), b'(' | b'[' | b'{') => inside = Inside::Field(string, open + 1),
            (Inside::Field(string, open), b')' | b']' | b'}') => inside = Inside::Field(string, open.checked_sub(1)?),
            (Inside::Field(..), b'#') => step = memchr::memchr(b'\n', rest)?,
            (Inside::Field(..), b'"' | b'\'' | b'a'..=b'z' | b'A'..=b'Z') => match Opening::of(code.after(at)) {
                Some(nested) => {
                    outer.push(std::mem::replace(&mut inside, Inside::Text(nested)));
                    step = nested.width();
                }
                None => {
                    step = rest.iter().position(|byte| !byte.is_ascii_alphanumeric())?;
                    // The field was never closed, and this is the code after the string.
                    if is_statement_keyword(code.part(at..at + step)) && code.begins_line(at) {
                        return None;
                    }
                }
            },
            _ => {}
        }
        at += step;
    }
}

pub struct Lexer<'a> {
    code: &'a str,
    offset: usize,
    depth: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(code: &'a str) -> Self {
        Self { code, offset: 0, depth: 0 }
    }

    /// A backslash that joins two lines is white space.
    fn skip_space(&mut self) {
        loop {
            self.offset += match self.code.as_bytes().get(self.offset..) {
                Some([b' ' | b'\t' | b'\n' | b'\r' | b'\x0c', ..]) => 1,
                Some([b'\\', b'\n', ..] | [b'\\', b'\r', b'\n', ..]) => 2,
                _ => return,
            };
        }
    }
}

fn read(rest: &str, first: char) -> (TokenKind, usize) {
    match first {
        '#' => (TokenKind::Comment, rest.line_end(0)),
        '(' | '[' | '{' => (TokenKind::Open, 1),
        ')' | ']' | '}' => (TokenKind::Close, 1),
        ',' | ';' => (TokenKind::Punctuation, 1),
        _ if is_word_character(first) || first == '"' || first == '\'' => match Opening::of(rest) {
            Some(opening) => {
                let unclosed = || if opening.quote.len() == 3 { rest.len() } else { rest.line_end(0) };
                (TokenKind::Literal, scan_string(rest, |_, _| {}).unwrap_or_else(unclosed))
            }
            None => (TokenKind::Word, rest.find(|next| !is_word_character(next)).unwrap_or(rest.len())),
        },
        _ => {
            let may_go_on = matches!(rest.as_bytes().get(1), Some(b'=' | b'.' | b'*' | b'/' | b'<' | b'>'));
            let operator = may_go_on.then(|| OPERATORS.iter().find(|operator| rest.starts_with(**operator))).flatten();
            (TokenKind::Punctuation, operator.map_or(first.len_utf8(), |operator| operator.len()))
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.skip_space();
        let rest = self.code.get(self.offset..)?;
        let depth_before = self.depth;
        let (kind, length) = read(rest, rest.chars().next()?);
        match kind {
            TokenKind::Open => self.depth += 1,
            TokenKind::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.offset += length;
        Some(Token { kind, span: self.offset - length..self.offset, depth: self.depth.min(depth_before) })
    }
}
