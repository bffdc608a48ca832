//! Python. Tree-sitter gives the tree and judges the syntax, with the checks added that it lacks.

mod actions;
mod essence;
mod judge;
pub mod lexer;
mod logical;
mod masks;
pub mod nodes;
mod references;
mod scopes;
mod symbols;

use tree_sitter::Node;

use super::{Essence, Language, Parse, Problem, limits};
use crate::document::Document;
use crate::edit::Action;
use crate::error::Result;
use crate::symbols::{Collected, Symbol};
use crate::text::Span;
use crate::text::splice::Splice;
use crate::text::token::Tokens;

pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        Box::new(lexer::Lexer::new(code))
    }

    fn parse(&self, _path: &str, text: &str) -> Result<Parse> {
        limits::check(text, self.tokens(text))?;
        masks::parse(text, None)
    }

    fn reparse(&self, before: &Document, text: &str, splices: &[Splice]) -> Result<Parse> {
        limits::check_edit(before, text, splices)?;
        masks::parse(text, Some((before, splices)))
    }

    fn problems(&self, document: &Document) -> Vec<Problem> {
        judge::problems(document)
    }

    fn collect_symbols(&self, document: &Document, node: Node, owner: Option<&Symbol>) -> Collected {
        symbols::collect(&document.text, node, owner)
    }

    fn parameters(&self, document: &Document, function: &Symbol) -> Vec<Symbol> {
        symbols::parameters(document, function)
    }

    fn uses_in_file(&self, document: &Document, symbol: &Symbol) -> Option<(Vec<Span>, Vec<Span>)> {
        let mut found = references::Finder::new(document).of(symbol).unwrap_or_default();
        found.sure.retain(|span| Some(span) != symbol.name.as_ref());
        Some((found.sure, found.uncertain))
    }

    fn essence<'a>(&self, node: Node, text: &'a str) -> Essence<'a> {
        essence::of(node, text)
    }

    fn is_container(&self, node: Node) -> bool {
        nodes::is_block(node)
            || matches!(node.kind(), "parameters" | "lambda_parameters" | "argument_list" | "type_parameter")
            || nodes::is_import(node)
    }

    fn constructor_name(&self) -> &'static str {
        symbols::CONSTRUCTOR
    }

    fn default_unit(&self) -> &'static str {
        "    "
    }

    fn default_gap(&self, indent: &str) -> usize {
        if indent.is_empty() { 2 } else { 1 }
    }

    fn actions(&self) -> &'static [&'static [Action]] {
        static FAMILIES: [&[Action]; 1] = [actions::ALL];
        &FAMILIES
    }
}
