//! Keeps an error from spoiling the rest of the tree, in a language that brings no masks of its own.

use text::{Result, Span, Text, overlaps};
use tree_sitter::{Node, Tree};

use crate::{Language, Mask, NodeExt, Parse, Token, TokenKind, masking, token};

/// The fill of a broken piece.
pub const BLANK: u8 = b' ';

pub fn parse(language: &Language, text: &str) -> Result<Parse> {
    let mut parse = masking::parse(language, text, |masks| Parse::masked(language, text, masks))?;
    let names = misread_names(language, text, &parse.tree);
    if !names.is_empty() {
        parse = Parse::masked(language, text, names)?;
    }
    // An open bracket swallows the pieces after it, so the one that has it is blanked.
    let mut blanks = Vec::new();
    let pieces = damaged_pieces(language, text, &parse.tree);
    let seen = Mask::apply(&parse.masks, text);
    for piece in pieces.chunk_by(|a, b| a.end == b.start).filter(|run| run.len() > 1).flatten() {
        if parse_alone(language, &seen, piece)?.root_node().has_error() {
            blanks.push(Mask { span: piece.clone(), fill: BLANK });
        }
    }
    if blanks.is_empty() { Ok(parse) } else { Parse::masked(language, text, [parse.masks, blanks].concat()) }
}

pub fn parse_alone(language: &Language, text: &[u8], piece: &Span) -> Result<Tree> {
    // A grammar may demand a final line break that the language does not.
    crate::parse(&language.grammar()?, &[text.get(piece.clone()).unwrap_or_default(), b"\n"].concat(), None)
}

/// Each of the spec's `misread_names` that heads a node with an error in it.
fn misread_names(language: &Language, text: &str, tree: &Tree) -> Vec<Mask> {
    let mut masks = Vec::new();
    crate::walk(tree.root_node(), |node, _| {
        let is_misread = |child: &Node| language.spec.syntax.misread_names.has(text.part(child.byte_range()));
        let names = node.has_error().then(|| node.parts()).into_iter().flatten().filter(is_misread);
        masks.extend(names.map(|name| Mask { span: name.byte_range(), fill: b'_' }));
        node.has_error()
    });
    masks
}

/// The top-level pieces in which the tree has an error. One starts at each keyword that begins a line with no indentation.
pub fn damaged_pieces(language: &Language, text: &str, tree: &Tree) -> Vec<Span> {
    let (root, grammar) = (tree.root_node(), tree.language());
    if !root.has_error() || language.spec.syntax.is_nested {
        return Vec::new();
    }
    let (damaged, sound): (Vec<Node>, Vec<Node>) = root.parts().into_iter().partition(|top| top.has_error());
    let is_inside_sound = |offset: usize| {
        let next = sound.get(sound.partition_point(|top| top.end_byte() <= offset));
        next.is_some_and(|top| top.start_byte() < offset) && !root.is_error()
    };
    let is_start = |token: &Token| {
        token.kind == TokenKind::Word
            && text.before(token.span.start).ends_with('\n')
            && grammar.id_for_node_kind(token.text(text), false) != 0
            && !is_inside_sound(token.span.start)
    };
    let starts = token::of_tree(language, text, root, &[], &(0..text.len()))
        .into_iter()
        .filter(is_start)
        .map(|token| token.span.start);
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let is_damaged = |piece: &Span| {
        let next = damaged.get(damaged.partition_point(|top| top.end_byte() <= piece.start));
        // What is missing between two children of the root has no node to tell where.
        root.is_error() || damaged.is_empty() || next.is_some_and(|top| overlaps(&top.byte_range(), piece))
    };
    bounds.iter().zip(bounds.iter().skip(1)).map(|(&start, &end)| start..end).filter(is_damaged).collect()
}
