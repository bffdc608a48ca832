//! Python. Tree-sitter gives the tree and judges the syntax, with the checks added that it lacks.

mod essence;
pub mod judge;
pub mod lexer;
pub mod logical;
mod masks;
pub mod nodes;
pub mod scopes;

use text::Span;
use text::error::Result;
use text::splice::Splice;
use tree_sitter::Node;

use super::limits;
use crate::ParsedFile;
use crate::frontend::{Essence, Frontend, Parse, Problem};
use crate::token::Tokens;

pub struct Python;

impl Frontend for Python {
    fn tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        Box::new(lexer::Lexer::new(code))
    }

    fn parse(&self, _path: &str, text: &str) -> Result<Parse> {
        limits::check(text, self.tokens(text))?;
        masks::parse(text, None)
    }

    fn reparse(&self, before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
        limits::check_edit(before, text, splices)?;
        masks::parse(text, Some((before, splices)))
    }

    fn problems(&self, document: &ParsedFile) -> Vec<Problem> {
        judge::problems(document)
    }

    fn essence<'a>(&self, node: Node, text: &'a str) -> Essence<'a> {
        essence::of(node, text)
    }
}

/// The tokens of a piece of code that stands in no file.
pub fn tokens(code: &str) -> Tokens<'_> {
    Python.tokens(code)
}
