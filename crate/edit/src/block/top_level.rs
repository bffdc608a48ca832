//! Where a file's own declarations stand, which may be inside a header's guard, and before what must stay last.

use symbols::Document;
use syntax::Node;
use text::Text;

use super::{braced, statements};
use crate::{Change, Side, lines};

/// The root, then each `@top` of `symbols.scm` in the one before it.
pub fn top_levels<'a>(document: &'a Document) -> Vec<Node<'a>> {
    let query = document.query_capturing("symbols", "top");
    std::iter::successors(Some(document.root()), |&outer| query.matches_at(outer, &document.text).pop()?.get("top"))
        .collect()
}

/// Puts `code` after the file's last statement. A definition also goes before each `@epilogue`, which may need it.
pub fn insert_last(document: &Document, code: &str, is_definition: bool) -> Change {
    let (text, top) = (&*document.text, top_levels(document).pop().unwrap_or(document.root()));
    let (mut all, query) = (statements(document, top), document.query_capturing("symbols", "epilogue"));
    let mut epilogue = None;
    while let Some(last) = all.pop_if(|last| is_definition && !query.matches_at(*last, text).is_empty()) {
        epilogue = Some(last);
    }
    let is_followed = |extent: &text::Span| {
        let is_apart =
            |node: &Node| node.start_byte() >= extent.end && !document.language.spec.syntax.comments.has(node.kind());
        top.parent().is_some() || top.named_children(&mut top.walk()).any(|node| is_apart(&node))
    };
    let extent_of = |node: Node| braced::extent_of(document, node);
    let (extent, side) = match (all.last().copied().map(extent_of).filter(is_followed), epilogue) {
        (Some(last), _) => (last, Side::After),
        (None, Some(first)) => (extent_of(first), Side::Before),
        (None, None) => return braced::append(document, code),
    };
    let is_long = code.trim().is_multiline() || document.part(&extent).is_multiline();
    let gap = lines::gap_for(document, &extent, side, code).max(usize::from(is_long));
    braced::insert_beside(document, top, &extent, side, code, gap)
}
