//! TypeScript and JavaScript. Tree-sitter gives the tree; oxc judges the syntax.

mod essence;
pub mod judge;
pub mod lexer;
mod masks;
pub mod nodes;
mod oversights;

use text::Span;
use text::error::Result;
use text::splice::Splice;
use tree_sitter::Node;

use super::limits;
use crate::ParsedFile;
use crate::frontend::{Essence, Frontend, Parse, Problem};
use crate::token::Tokens;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    TypeScript,
    Tsx,
    JavaScript,
}

pub static TYPESCRIPT: Dialect = Dialect::TypeScript;
pub static TSX: Dialect = Dialect::Tsx;
pub static JAVASCRIPT: Dialect = Dialect::JavaScript;

impl Dialect {
    pub fn of_path(path: &str) -> Self {
        match crate::language::extension(path).as_str() {
            "ts" | "mts" | "cts" => Self::TypeScript,
            "tsx" => Self::Tsx,
            _ => Self::JavaScript,
        }
    }

    pub fn has_types(self) -> bool {
        self != Self::JavaScript
    }

    pub fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
            Self::Tsx => tree_sitter_typescript::LANGUAGE_TSX.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
        }
    }
}

impl Frontend for Dialect {
    fn tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        Box::new(lexer::Lexer::new(code))
    }

    fn parse(&self, path: &str, text: &str) -> Result<Parse> {
        limits::check(text, self.tokens(text))?;
        masks::parse(*self, path, text)
    }

    fn reparse(&self, before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
        limits::check_edit(before, text, splices)?;
        masks::reparse(*self, before, text, splices)
    }

    fn problems(&self, document: &ParsedFile) -> Vec<Problem> {
        judge::problems(document)
    }

    fn is_valid(&self, path: &str, text: &str) -> bool {
        judge::is_valid(text, judge::source_type(path))
    }

    fn body_is_valid(&self, document: &ParsedFile, body: &Span) -> bool {
        judge::body_is_valid(document, body)
    }

    fn essence<'a>(&self, node: Node, text: &'a str) -> Essence<'a> {
        essence::of(node, text)
    }
}

/// The tokens of a piece of code that stands in no file.
pub fn tokens(code: &str) -> Tokens<'_> {
    TYPESCRIPT.tokens(code)
}
