//! Tokens: the leaves of a tree.

mod leaves;
mod piece;

use text::{Span, Text};

pub(crate) use self::leaves::of_tree;
pub(crate) use self::piece::{of_piece, opaque};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    /// A string, a regular expression, or the text of a template. Its white space is content.
    Literal,
    Comment,
    Open,
    Close,
    Punctuation,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// How many brackets are open around it. A bracket has the depth of its outside.
    pub depth: usize,
    /// A line that it begins stands one level left of the code around, as a label does.
    pub is_outdented: bool,
}

impl Token {
    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        source.part(self.span.clone())
    }

    pub fn is_code(&self) -> bool {
        self.kind != TokenKind::Comment
    }

    pub fn ends_value(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Literal | TokenKind::Close)
    }
}

/// Gives tokens their depths as they come.
#[derive(Default)]
pub(crate) struct TokenList {
    pub tokens: Vec<Token>,
    pub depth: usize,
}

impl TokenList {
    pub fn push(&mut self, kind: TokenKind, span: Span) {
        self.depth = self.depth.saturating_sub(usize::from(kind == TokenKind::Close));
        self.tokens.push(Token { kind, span, depth: self.depth, is_outdented: false });
        self.depth += usize::from(kind == TokenKind::Open);
    }
}

impl TokenKind {
    /// For a token that is neither a literal nor a comment.
    pub(crate) fn of_code(source: &str) -> Self {
        match source {
            "(" | "[" | "{" => Self::Open,
            ")" | "]" | "}" => Self::Close,
            _ if source.contains(is_word_character) => Self::Word,
            _ => Self::Punctuation,
        }
    }
}

pub type Tokens<'a> = Box<dyn Iterator<Item = Token> + 'a>;

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || matches!(character, '_' | '$' | '#')
        || (!character.is_ascii() && !character.is_whitespace())
}

/// Whether the code closes every bracket that it opens, and no other.
pub fn is_balanced(tokens: impl Iterator<Item = Token>) -> bool {
    let mut open = 0usize;
    for token in tokens {
        match token.kind {
            TokenKind::Open => open += 1,
            TokenKind::Close if open == 0 => return false,
            TokenKind::Close => open -= 1,
            _ => {}
        }
    }
    open == 0
}

/// A string's content without its quotes or their escapes, so that quote style does not count.
pub fn without_quote_style(literal: &str) -> String {
    let unquoted = ['"', '\''].iter().find_map(|&quote| literal.strip_prefix(quote)?.strip_suffix(quote));
    let Some(content) = unquoted else { return literal.replace("\r\n", "\n") };
    let mut plain = String::from('"');
    let mut characters = content.chars().filter(|&character| character != '\r');
    while let Some(character) = characters.next() {
        match (character == '\\').then(|| characters.next()).flatten() {
            Some(quote @ ('"' | '\'')) => plain.push(quote),
            Some(escaped) => plain.extend(['\\', escaped]),
            None => plain.push(character),
        }
    }
    plain
}

#[cfg(test)]
mod tests;
