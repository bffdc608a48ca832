//! TypeScript and JavaScript. Tree-sitter gives the tree; oxc judges the syntax.

pub mod actions;
mod essence;
pub mod judge;
pub mod lexer;
mod masks;
pub mod names;
pub mod nodes;
mod oversights;
pub mod refactor;
pub mod style;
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
        match super::extension(path).as_str() {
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

impl Language for Dialect {
    fn name(&self) -> &'static str {
        if self.has_types() { "TypeScript" } else { "JavaScript" }
    }

    fn tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        Box::new(lexer::Lexer::new(code))
    }

    fn parse(&self, path: &str, text: &str) -> Result<Parse> {
        limits::check(text, self.tokens(text))?;
        masks::parse(*self, path, text)
    }

    fn reparse(&self, before: &Document, text: &str, splices: &[Splice]) -> Result<Parse> {
        limits::check_edit(before, text, splices)?;
        masks::reparse(*self, before, text, splices)
    }

    fn problems(&self, document: &Document) -> Vec<Problem> {
        judge::problems(document)
    }

    fn is_valid(&self, path: &str, text: &str) -> bool {
        judge::is_valid(text, judge::source_type(path))
    }

    fn body_is_valid(&self, document: &Document, body: &Span) -> bool {
        judge::body_is_valid(document, body)
    }

    fn collect_symbols(&self, document: &Document, node: Node, owner: Option<&Symbol>) -> Collected {
        symbols::collect(&document.text, node, owner)
    }

    fn parameters(&self, document: &Document, function: &Symbol) -> Vec<Symbol> {
        symbols::parameters(document, function)
    }

    fn essence<'a>(&self, node: Node, text: &'a str) -> Essence<'a> {
        essence::of(node, text)
    }

    fn is_container(&self, node: Node) -> bool {
        nodes::is_block(node) || nodes::is_list(node)
    }

    fn constructor_name(&self) -> &'static str {
        "constructor"
    }

    fn default_unit(&self) -> &'static str {
        "  "
    }

    fn actions(&self) -> &'static [&'static [Action]] {
        static FAMILIES: [&[Action]; 3] = [actions::ALL, actions::imports::ALL, refactor::ALL];
        &FAMILIES
    }
}
