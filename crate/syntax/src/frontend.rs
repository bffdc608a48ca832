//! The Rust that a language may bring to its parsing: a stricter checker, and masks for what its grammar misreads.

use std::borrow::Cow;

use text::Span;
use text::error::Result;
use text::splice::Splice;
use tree_sitter::{Node, Tree};

use crate::ParsedFile;
use crate::token::Tokens;

/// Bytes that tree-sitter is shown as `fill`, because it would misread them.
#[derive(Debug, Clone)]
pub struct Mask {
    pub span: Span,
    pub fill: u8,
}

pub struct Parse {
    pub tree: Tree,
    pub masks: Vec<Mask>,
}

/// A syntax error.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub offset: usize,
    pub message: String,
}

/// What a node means once layout is set aside.
pub enum Essence<'a> {
    /// Nothing: a semicolon, a trailing comma.
    Layout,
    /// This text, and nothing below it.
    Token(Cow<'a, str>),
    /// Its kind, its place and its children.
    Structure,
    /// Only its children, as with parentheses that a formatter adds and drops.
    Children,
}

pub trait Frontend: Sync {
    fn tokens<'a>(&self, code: &'a str) -> Tokens<'a>;

    /// Checks the limits first, so that nothing later can exhaust the stack.
    fn parse(&self, path: &str, text: &str) -> Result<Parse>;

    /// As `parse`, for the `text` that `splices` made of `before`.
    fn reparse(&self, before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse>;

    /// Every syntax error: one must not hide another that stands elsewhere.
    fn problems(&self, document: &ParsedFile) -> Vec<Problem>;

    /// A proof, with no tree, that a text within the limits has no error. False means unknown.
    fn is_valid(&self, _path: &str, _text: &str) -> bool {
        false
    }

    /// A quick proof that an edit inside one function's body added no error. False means unknown.
    fn body_is_valid(&self, _document: &ParsedFile, _body: &Span) -> bool {
        false
    }

    fn essence<'a>(&self, node: Node, text: &'a str) -> Essence<'a>;
}
