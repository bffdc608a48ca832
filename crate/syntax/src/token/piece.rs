//! The tokens of code that stands in no file, from a tree that is made for it.

use text::{Error, Result, Span};

use super::{Token, TokenKind, of_tree};
use crate::Language;
use crate::tree::{self, Attempt};

/// Code that could not be parsed at all, as one literal, so that nothing in it is taken for layout.
pub fn opaque(span: Span) -> Vec<Token> {
    vec![Token { kind: TokenKind::Literal, span, depth: 0, is_outdented: false }]
}

/// Parses the code alone, then in each frame of each language, until it has no error. Failing that, the parser
/// recovers in the frame in which it got furthest.
pub fn of_piece(languages: &[&Language], code: &str) -> Vec<Token> {
    if code.trim().is_empty() { Vec::new() } else { read(languages, code).unwrap_or_else(|_| opaque(0..code.len())) }
}

fn read(languages: &[&Language], code: &str) -> Result<Vec<Token>> {
    let tokens = |language: &Language, text: &str, tree: &tree_sitter::Tree, start: usize| {
        let mut tokens = of_tree(language, text, tree.root_node(), &[], &(start..start + code.len()));
        for token in &mut tokens {
            token.span = token.span.start.saturating_sub(start)..(token.span.end - start).min(code.len());
        }
        tokens
    };
    let mut furthest: Option<(usize, &Language, String, usize)> = None;
    for &language in languages {
        let frames = language.spec.syntax.frames.iter().filter_map(|frame| frame.split_once('$'));
        for (head, tail) in [("", "")].into_iter().chain(frames) {
            let head = &[&language.spec.syntax.prologue, head].concat();
            // The code may end in a line comment.
            let text = [head, code, "\n", tail].concat();
            let reached = match tree::parse_strictly(&language.grammar()?, text.as_bytes())? {
                Attempt::Parsed(tree) => return Ok(tokens(language, &text, &tree, head.len())),
                Attempt::FailedAt(offset) => offset.saturating_sub(head.len()),
            };
            if furthest.as_ref().is_none_or(|(best, ..)| reached > *best) {
                furthest = Some((reached, language, text, head.len()));
            }
        }
    }
    let (_, language, text, start) = furthest.ok_or_else(|| Error::internal("no language to parse with"))?;
    Ok(tokens(language, &text, &tree::parse(&language.grammar()?, text.as_bytes(), None)?, start))
}
