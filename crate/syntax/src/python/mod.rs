//! Python. Tree-sitter gives the tree and judges the syntax, with the checks added that it lacks.

mod canonical;
pub mod judge;
pub mod lexer;
pub mod logical;
mod masks;
pub mod nodes;
pub mod scopes;

use text::error::Result;
use text::splice::Splice;
use tree_sitter::Node;

use super::limits;
use crate::ParsedFile;
use crate::frontend::{CanonicalForm, Frontend, Parse, Problem};
use crate::language::Language;
use crate::token::Tokens;

pub struct Python;

impl Frontend for Python {
    fn tokens<'a>(&self, _: &Language, code: &'a str) -> Tokens<'a> {
        Box::new(lexer::Lexer::new(code))
    }

    fn parse(&self, language: &Language, _path: &str, text: &str) -> Result<Parse> {
        limits::check(text, language.tokens(text))?;
        masks::parse(text, None)
    }

    fn reparse(&self, before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
        limits::check_edit(before, text, splices)?;
        masks::parse(text, Some((before, splices)))
    }

    fn problems(&self, document: &ParsedFile) -> Vec<Problem> {
        judge::problems(document)
    }

    fn canonical_form<'a>(&self, file: &'a ParsedFile, node: Node) -> CanonicalForm<'a> {
        canonical::of(node, &file.text)
    }
}

/// The tokens of a piece of code that stands in no file.
pub fn tokens(code: &str) -> Tokens<'_> {
    Box::new(lexer::Lexer::new(code))
}
