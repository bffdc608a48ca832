//! Splits JavaScript into rough tokens. It never fails, and it takes JSX text for code.

use text::{Text, ascii_run, is_among, is_word_byte};

pub use crate::token::is_word_character;
use crate::token::{Token, TokenKind};

const BEFORE_AN_EXPRESSION: &[&str] = &[
    "return", "typeof", "case", "in", "of", "void", "delete", "throw", "yield", "await", "else", "from", "import",
    "default",
];

pub struct Lexer<'a> {
    code: &'a str,
    offset: usize,
    depth: usize,
    /// The depth inside each open `${`.
    substitutions: Vec<usize>,
    after_value: bool,
}

fn word_length(rest: &str) -> usize {
    let plain = ascii_run(rest.as_bytes(), is_word_byte);
    match rest.as_bytes().get(plain) {
        Some(b'$' | b'#' | 0x80..) => rest.find(|next| !is_word_character(next)).unwrap_or(rest.len()),
        _ => plain,
    }
}

fn block_comment_length(rest: &str) -> usize {
    let closes = |&slash: &usize| slash > 2 && rest.as_bytes().get(slash - 1) == Some(&b'*');
    memchr::memchr_iter(b'/', rest.as_bytes()).find(closes).map_or(rest.len(), |slash| slash + 1)
}

fn operator_length(rest: &str) -> usize {
    match rest.as_bytes() {
        [b'.', b'.', b'.', ..] | [b'=' | b'!', b'=', b'=', ..] => 3,
        [b'=', b'>' | b'=', ..] | [b'!', b'=', ..] | [b'?', b'.', ..] => 2,
        [first @ (b'&' | b'|' | b'?' | b'+' | b'-' | b'*'), second, ..] if first == second => 2,
        _ => rest.ceil_char_boundary(1),
    }
}

impl<'a> Lexer<'a> {
    pub fn new(code: &'a str) -> Self {
        Self { code, offset: 0, depth: 0, substitutions: Vec::new(), after_value: false }
    }

    /// From a backtick, or the `}` of a substitution, to the next backtick or `${`.
    fn template(&mut self, rest: &str) -> usize {
        let mut bytes = rest.bytes().enumerate().skip(1);
        while let Some((index, byte)) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'`' => return index + 1,
                b'$' if rest.after(index).starts_with("${") => {
                    self.depth += 1;
                    self.substitutions.push(self.depth);
                    return index + 2;
                }
                _ => {}
            }
        }
        rest.len()
    }

    /// None if the line ends first, as after an apostrophe in JSX text. Only a JSX attribute's
    /// value may hold a bare line break.
    fn string(&self, rest: &str, quote: u8) -> Option<usize> {
        let before = self.code.before(self.offset);
        let is_attribute = before.strip_suffix('=').is_some_and(|name| name.ends_with(is_word_character));
        if self.after_value && before.ends_with(char::is_alphabetic) {
            return None;
        }
        let mut bytes = rest.bytes().enumerate().skip(1);
        while let Some((index, byte)) = bytes.next() {
            match byte {
                b'\\' if rest.after(index).starts_with("\\\r\n") => drop(bytes.nth(1)),
                b'\\' => drop(bytes.next()),
                b'\n' if !is_attribute => return None,
                _ if byte == quote => return Some(index + 1),
                _ => {}
            }
        }
        None
    }

    fn regex(&self, rest: &str) -> Option<usize> {
        const LONGEST: usize = 20_000;
        if self.after_value
            || self.code.before(self.offset).ends_with('<')
            || rest.starts_with("/>") && !rest.before(4).contains(">/")
        {
            return None;
        }
        let mut in_class = false;
        let mut bytes = rest.bytes().enumerate().skip(1).take(LONGEST);
        while let Some((index, byte)) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'\n' => return None,
                b'[' | b']' => in_class = byte == b'[',
                b'/' if !in_class => return Some(index + 1),
                _ => {}
            }
        }
        None
    }

    fn read(&mut self, rest: &str, first: char) -> (TokenKind, usize) {
        let literal =
            |length: Option<usize>| length.map_or((TokenKind::Punctuation, 1), |length| (TokenKind::Literal, length));
        match first {
            '/' if rest.starts_with("//") => (TokenKind::Comment, rest.line_end(0)),
            '/' if rest.starts_with("/*") => (TokenKind::Comment, block_comment_length(rest)),
            '/' => literal(self.regex(rest)),
            '"' => literal(self.string(rest, b'"')),
            '\'' => literal(self.string(rest, b'\'')),
            '`' => (TokenKind::Literal, self.template(rest)),
            '}' if self.substitutions.pop_if(|depth| *depth == self.depth).is_some() => {
                self.depth = self.depth.saturating_sub(1);
                (TokenKind::Literal, self.template(rest))
            }
            '(' | '[' | '{' => (TokenKind::Open, 1),
            ')' | ']' | '}' => (TokenKind::Close, 1),
            _ if is_word_character(first) => (TokenKind::Word, word_length(rest)),
            _ => (TokenKind::Punctuation, operator_length(rest)),
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.offset = self.code.skip_space(self.offset);
        let rest = self.code.after(self.offset);
        let depth_before = self.depth;
        let (kind, length) = self.read(rest, rest.chars().next()?);
        let word = rest.before(length);
        match kind {
            TokenKind::Open => self.depth += 1,
            TokenKind::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.after_value = match kind {
            TokenKind::Comment => self.after_value,
            TokenKind::Word => !is_among(word, BEFORE_AN_EXPRESSION),
            TokenKind::Literal => !word.ends_with("${"),
            TokenKind::Close => true,
            TokenKind::Open => false,
            TokenKind::Punctuation => self.after_value && matches!(word.as_bytes(), b"++" | b"--" | b"!"),
        };
        self.offset += length;
        Some(Token { kind, span: self.offset - length..self.offset, depth: self.depth.min(depth_before) })
    }
}
