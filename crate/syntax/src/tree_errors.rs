//! The syntax errors of a language that has no checker: the ERROR and MISSING nodes of its tree.

use text::{Span, Text, overlaps, shorten};
use tree_sitter::Node;

use crate::frontend::Problem;
use crate::token::{Token, TokenKind};
use crate::{NodeExt, ParsedFile};

/// Recovery from an error can reach far, so each top-level piece near one is parsed again alone.
/// What is said of a piece then depends on no other.
pub fn find(file: &ParsedFile) -> Vec<Problem> {
    let mut problems = Vec::new();
    if !file.root().has_error() {
        return problems;
    }
    let damaged: Vec<Span> = match file.root().is_error() {
        true => Vec::from_iter(Some(0..file.text.len())),
        false => file.root().parts().iter().filter(|top| top.has_error()).map(Node::byte_range).collect(),
    };
    for piece in pieces(file).into_iter().filter(|piece| damaged.iter().any(|it| overlaps(it, piece))) {
        let code = file.part(&piece);
        if let Ok(tree) = crate::parse(&file.parse.tree.language(), code.as_bytes(), None) {
            let shifted = |found: Problem| Problem { offset: piece.start + found.offset, ..found };
            problems.extend(errors_under(tree.root_node(), code).into_iter().map(shifted));
        }
    }
    if problems.is_empty() { errors_under(file.root(), &file.text) } else { problems }
}

/// The file, cut before each keyword that begins a line with no indentation.
fn pieces(file: &ParsedFile) -> Vec<Span> {
    let (text, grammar) = (&*file.text, file.parse.tree.language());
    let is_start = |token: &Token| {
        token.kind == TokenKind::Word
            && text.before(token.span.start).ends_with('\n')
            && grammar.id_for_node_kind(token.text(text), false) != 0
    };
    let starts = file.tokens(&(0..text.len())).filter(is_start).map(|token| token.span.start);
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    bounds.iter().zip(bounds.iter().skip(1)).map(|(&start, &end)| start..end).collect()
}

fn errors_under(root: Node, text: &str) -> Vec<Problem> {
    let unexpected = |node: Node| {
        let word = shorten(text.part(node.byte_range()).split_whitespace().next().unwrap_or_default(), 40);
        Problem { offset: node.start_byte(), message: format!("Unexpected `{word}`") }
    };
    let mut problems = Vec::new();
    crate::walk(root, |node, _| {
        if node.is_missing() {
            let what = if node.is_named() { node.kind().replace('_', " ") } else { format!("`{}`", node.kind()) };
            // On the last code, so that the error stays put when text is added after it.
            let offset = text.floor_char_boundary(text.skip_space_back(node.start_byte()).saturating_sub(1));
            problems.push(Problem { offset, message: format!("Expected {what}") });
        } else if node.is_error() {
            // A long ERROR is mostly whole statements. Each token that is in none is an error of its own.
            let stray: Vec<Node> = node.parts().into_iter().filter(|part| part.child_count() == 0).collect();
            problems.extend(stray.is_empty().then_some(node).into_iter().chain(stray).map(unexpected));
        } else if node.has_error() && !node.children(&mut node.walk()).any(|child| child.has_error()) {
            // What is missing has no visible node.
            problems.push(Problem { offset: node.start_byte(), message: "Incomplete code".to_owned() });
        }
        node.has_error()
    });
    problems.sort_by_key(|problem| problem.offset);
    problems.dedup();
    problems
}
