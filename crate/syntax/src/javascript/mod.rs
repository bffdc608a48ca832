//! TypeScript and JavaScript. Tree-sitter gives the tree; oxc checks the syntax.

mod canonical;
pub mod checker;
mod masks;
pub mod nodes;
mod tsc_errors;

use text::{Result, Span, Splice};
use tree_sitter::Node;

use crate::{CanonicalForm, Frontend, Language, Parse, ParsedFile, Problem, Tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    TypeScript,
    Tsx,
    JavaScript,
}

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
}

pub(crate) struct JavaScript;

impl Frontend for JavaScript {
    fn parse(&self, language: &Language, path: &str, text: &str) -> Result<Parse> {
        masks::parse(language, path, text)
    }

    fn reparse(&self, before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
        masks::reparse(before, text, splices)
    }

    fn problems(&self, file: &ParsedFile) -> Vec<Problem> {
        checker::problems(file)
    }

    fn is_valid(&self, path: &str, text: &str) -> bool {
        checker::is_valid(text, checker::source_type(path))
    }

    fn body_is_valid(&self, file: &ParsedFile, body: &Span) -> bool {
        checker::body_is_valid(file, body)
    }

    fn canonical_form<'a>(&self, file: &'a ParsedFile, node: Node) -> CanonicalForm<'a> {
        canonical::of(node, &file.text)
    }
}

/// The tokens of a piece of code that stands in no file.
pub fn tokens(code: &str) -> Tokens<'_> {
    // Only one grammar has JSX, and only the other has `<T>value`.
    let order = if code.contains("</") || code.contains("/>") { ["tsx", "typescript"] } else { ["typescript", "tsx"] };
    let languages: Vec<&Language> = order.into_iter().flat_map(crate::language::by_id).collect();
    Box::new(crate::token::of_piece(&languages, code).into_iter())
}
