//! Python. Tree-sitter gives the tree, and ruff checks the syntax.

mod canonical;
mod checker;
mod masks;
pub mod nodes;
mod tokens;
mod words;

use text::{Result, Span, Splice, overlaps};
use tree_sitter::Node;

use crate::{CanonicalForm, Frontend, Language, Parse, ParsedFile, Problem, Token, Tokens, comments, language, token};

pub use self::tokens::{parse_if_sound, span_of};
pub use self::words::{Opening, is_keyword, is_name};

pub(crate) struct Python;

impl Frontend for Python {
    fn tokens(&self, language: &Language, code: &str) -> Vec<Token> {
        let parsed = tokens::parse_within_limits(language, code);
        parsed.map_or_else(|_| token::opaque(0..code.len()), |parsed| tokens::of(&parsed, code))
    }

    /// New code has yet to get its indentation, so there is no sound tree to be had.
    fn tokens_after_edit(&self, before: &ParsedFile, text: &str, _: Splice, span: &Span) -> Result<Vec<Token>> {
        Ok(before.language.tokens(text).filter(|token| overlaps(&token.span, span)).collect())
    }

    fn parse(&self, language: &Language, _path: &str, text: &str) -> Result<Parse> {
        masks::parse(language, text, None)
    }

    fn reparse(&self, before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
        masks::parse(before.language, text, Some((before, splices)))
    }

    fn problems(&self, file: &ParsedFile) -> Vec<Problem> {
        checker::problems(file.language, &file.text).unwrap_or_else(|error| vec![Problem::new(0, error.message)])
    }

    fn body_is_valid(&self, _file: &ParsedFile, _body: &Span) -> bool {
        false
    }

    fn declared_encoding<'a>(&self, text: &'a str) -> Option<&'a str> {
        let head = text.lines().take(2).take_while(|line| line.trim().is_empty() || line.trim_start().starts_with('#'));
        let is_utf8 = |name: &str| name.to_ascii_lowercase().replace(['-', '_'], "").starts_with("utf8");
        head.into_iter().find_map(comments::declared_coding).filter(|name| !is_utf8(name))
    }

    fn unreadable_from(&self, file: &ParsedFile) -> Option<usize> {
        let text = &*file.text;
        // Such a string is a broken last line, which is masked or else an error in the tree.
        let end = text.trim_end().len();
        (file.root().has_error() || file.parse.masks.iter().any(|mask| mask.span.end >= end)).then_some(())?;
        let is_long = |token: &Token| Opening::of(token.text(text)).is_some_and(|opening| opening.quote.len() == 3);
        let long: Vec<Token> = tokens(text).filter(is_long).collect();
        let last = long.last().filter(|last| last.span.end >= end && !is_string(last.text(text).trim_end()))?;
        // Each later string closes the one before it, so the fault may be far above the last.
        let first_error = file.problems().first()?.offset;
        Some(long.iter().rfind(|token| token.span.start <= first_error).unwrap_or(last).span.start)
    }

    fn canonical_form<'a>(&self, file: &'a ParsedFile, node: Node) -> CanonicalForm<'a> {
        canonical::of(node, &file.text)
    }
}

/// The tokens of a piece of code that stands in no file.
pub fn tokens(code: &str) -> Tokens<'_> {
    Box::new(language::by_id("python").into_iter().flat_map(|language| language.tokens(code)))
}

/// Whether the code is one whole string literal, and nothing else.
pub fn is_string(code: &str) -> bool {
    let is_whole = |token: Token| token.span == (0..code.len());
    Opening::of(code).is_some() && tokens(code).all(is_whole) && ruff_python_parser::parse_expression(code).is_ok()
}
