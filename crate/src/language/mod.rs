//! A language is a module: its grammar, its judge, its symbol rules, its layout and its actions.

pub mod javascript;
pub mod limits;
pub mod python;

use std::borrow::Cow;

use tree_sitter::{Node, Tree};

use crate::document::Document;
use crate::edit::Action;
use crate::error::{ErrorCode, Result};
use crate::symbols::{Collected, Symbol};
use crate::text::Span;
use crate::text::splice::Splice;
use crate::text::token::Tokens;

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

pub trait Language: Sync {
    fn name(&self) -> &'static str;

    fn tokens<'a>(&self, code: &'a str) -> Tokens<'a>;

    /// Checks the limits first, so that nothing later can exhaust the stack.
    fn parse(&self, path: &str, text: &str) -> Result<Parse>;

    /// As `parse`, for the `text` that `splices` made of `before`.
    fn reparse(&self, before: &Document, text: &str, splices: &[Splice]) -> Result<Parse>;

    /// Every syntax error: one must not hide another that stands elsewhere.
    fn problems(&self, document: &Document) -> Vec<Problem>;

    /// A proof, with no tree, that a text within the limits has no error. False means unknown.
    fn is_valid(&self, _path: &str, _text: &str) -> bool {
        false
    }

    /// A quick proof that an edit inside one function's body added no error. False means unknown.
    fn body_is_valid(&self, _document: &Document, _body: &Span) -> bool {
        false
    }

    /// The symbols and comments under `node`, which is the root or else the body of `owner`.
    fn collect_symbols(&self, document: &Document, node: Node, owner: Option<&Symbol>) -> Collected;

    /// The function's parameters, each with its name, for `fn.param` addresses.
    fn parameters(&self, document: &Document, function: &Symbol) -> Vec<Symbol>;

    /// Where the symbol's name is used in its own file: the sure places, then those that only types
    /// could decide. None if the module graph knows better.
    fn uses_in_file(&self, _document: &Document, _symbol: &Symbol) -> Option<(Vec<Span>, Vec<Span>)> {
        None
    }

    fn essence<'a>(&self, node: Node, text: &'a str) -> Essence<'a>;

    /// Whether the node's children are a run of statements, members or list items.
    fn is_container(&self, node: Node) -> bool;

    fn constructor_name(&self) -> &'static str;

    /// One level of indentation, for a file that shows none.
    fn default_unit(&self) -> &'static str;

    /// The blank lines between two definitions at this indentation, for a file that shows none.
    fn default_gap(&self, _indent: &str) -> usize {
        1
    }

    /// By family.
    fn actions(&self) -> &'static [&'static [Action]];
}

static BY_EXTENSION: &[(&str, &dyn Language)] = &[
    ("ts", &javascript::TYPESCRIPT),
    ("tsx", &javascript::TSX),
    ("mts", &javascript::TYPESCRIPT),
    ("cts", &javascript::TYPESCRIPT),
    ("js", &javascript::JAVASCRIPT),
    ("jsx", &javascript::JAVASCRIPT),
    ("mjs", &javascript::JAVASCRIPT),
    ("cjs", &javascript::JAVASCRIPT),
    ("py", &python::Python),
    ("pyi", &python::Python),
];

/// In lower case.
pub fn extension(path: &str) -> String {
    path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

pub fn of_path(path: &str) -> Option<&'static dyn Language> {
    let extension = extension(path);
    BY_EXTENSION.iter().find(|(known, _)| *known == extension).map(|&(_, language)| language)
}

pub fn require(path: &str) -> Result<&'static dyn Language> {
    of_path(path).ok_or_else(|| {
        let known: Vec<_> = BY_EXTENSION.iter().map(|(extension, _)| format!(".{extension}")).collect();
        ErrorCode::UnsupportedLanguage.error(format!(
            "Symbols are known only in {} files. Read this one by lines with read_code, and change it with apply_patch.",
            known.join(" ")
        ))
    })
}
