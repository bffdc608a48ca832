//! Statements and members put into a block, or taken out of it. Brackets make a block, or indentation does.

pub(crate) mod boundaries;
pub mod braced;
pub mod components;
mod ended;
mod expression;
mod indented;
mod indented_body;
mod indented_code;
pub(crate) mod indented_fragment;
pub mod new_braces;
pub mod semicolons;
mod top_level;

pub use ended::Ended;
pub(crate) use expression::Expression;
pub use indented::Suite;
pub use indented_code::Code;
pub use top_level::{insert_last, top_levels};

use symbols::Document;
use syntax::{Node, NodeExt};
use text::{Result, Span};

use crate::{Change, Side, lines};

/// The statements of a function. A docstring is none of them.
pub trait Body<'a> {
    fn statements(&self) -> Vec<Node<'a>>;

    /// The position for a statement that is to run last: before an expression that gives the result.
    fn end(&self) -> usize {
        usize::MAX
    }

    /// Makes `code` all that it holds.
    fn set(&self, code: &str) -> Result<Change>;

    /// Inserts before the statement at `position`, or else last.
    fn insert(&self, position: usize, code: &str) -> Result<Change>;

    fn remove(&self, position: usize) -> Change;
}

pub type AnyBody<'a> = Box<dyn Body<'a> + 'a>;

pub fn is_indented(document: &Document) -> bool {
    document.language.spec.editing.indented_blocks.is_some()
}

/// `header` is where the construct that owns the block begins.
pub fn body<'a>(document: &'a Document, block: Node<'a>, header: usize) -> AnyBody<'a> {
    if let Some(ended) = Ended::of(document, block) {
        return Box::new(ended);
    }
    match is_indented(document) {
        true => Box::new(Suite::of(document, block)),
        false => Box::new(braced::Braced::of(document, block, header)),
    }
}

/// From the node's opening bracket to its closing one.
pub fn brackets(node: Node) -> Option<Span> {
    let close = node.child(node.child_count().checked_sub(1)?);
    let open = node.children(&mut node.walk()).take(3).find(|child| matches!(child.kind(), "{" | "("))?;
    let close = close.filter(|last| matches!(last.kind(), "}" | ")")).or_else(|| node.parts().pop())?;
    matches!(close.kind(), "}" | ")").then(|| open.start_byte()..close.end_byte())
}

pub fn statements<'a>(document: &Document, block: Node<'a>) -> Vec<Node<'a>> {
    let spec = &document.language.spec.editing.statements;
    let unlisted = |item: Node<'a>| if spec.lists.has(item.kind()) { item.items() } else { vec![item] };
    block.items().into_iter().flat_map(unlisted).filter(|item| !spec.uncounted.has(item.kind())).collect()
}

/// Whole statements or members as they should read when their first line stands at `indent`.
pub fn fit(document: &Document, code: &str, indent: &str) -> Result<String> {
    Ok(match is_indented(document) {
        true => Code::statements(document.language, code)?.at(indent, document.unit()),
        false => document.fit(code, indent),
    })
}

/// Puts `code` beside `extent`, which is whole statements of `block`, as far from it as the file has it.
pub fn insert_beside(document: &Document, block: Node, extent: &Span, side: Side, code: &str) -> Result<Change> {
    if !is_indented(document) {
        let gap = lines::gap_for(document, extent, side, code);
        return Ok(braced::insert_beside(document, block, extent, side, code, gap));
    }
    let (suite, code) = (Suite::of(document, block), Code::statements(document.language, code)?);
    let indices = suite.indices_in(extent);
    Ok(match side {
        Side::Before => suite.insert_above(indices.start, &code),
        Side::After => suite.insert_below(indices.end.saturating_sub(1), &code),
    })
}

/// Puts `code` before the file's statement at `position`, or else at the end of the file.
pub fn insert_in_file(document: &Document, position: usize, code: &str) -> Result<Change> {
    let root = document.root();
    if is_indented(document) {
        return Ok(Suite::of(document, root).insert_at(position, &Code::statements(document.language, code)?));
    }
    match statements(document, root).get(position) {
        Some(&next) => insert_beside(document, root, &braced::extent_of(document, next), Side::Before, code),
        None => Ok(insert_last(document, code, false)),
    }
}

/// Removes whole statements or members, each given with its comments and its block, in source order.
pub fn remove<'a>(document: &'a Document, extents: impl IntoIterator<Item = (Node<'a>, Span)>) -> Change {
    let mut by_block: Vec<(Node, Vec<Span>)> = Vec::new();
    for (block, extent) in extents {
        match by_block.iter_mut().find(|(known, _)| *known == block) {
            Some((_, extents)) => extents.push(extent),
            None => by_block.push((block, vec![extent])),
        }
    }
    let remove_from = |(block, extents): (Node<'a>, Vec<Span>)| match is_indented(document) {
        true => {
            let suite = Suite::of(document, block);
            suite.remove_all(&extents.iter().flat_map(|extent| suite.indices_in(extent)).collect::<Vec<_>>())
        }
        false => braced::remove_all(document, block, extents),
    };
    by_block.into_iter().map(remove_from).fold(Change::default(), Change::and)
}
