//! Statements and members put into a block, or taken out of it.

use edit::primitives::lines::{self, Braces, Side};
use edit::{Change, Replacement, Shape};
use symbols::Document;
use syntax::NodeExt;
use text::{Span, Text};
use tree_sitter::Node;

use super::seams;
use super::snippet::{code_end, fits_inline, without_separator};

/// Puts `code` on lines of its own beside `extent`, which is among the statements of `block`.
pub fn insert_beside(document: &Document, block: Node, extent: &Span, side: Side, code: &str, gap: usize) -> Change {
    let offset = if side == Side::Before { extent.start } else { extent.end };
    let (code, guard) = seams::separate(document, block, &(offset..offset), code);
    Change::from(lines::insert(document, extent, side, &code, gap)).and(guard)
}

/// Adds a one-liner to a block such as `{ a; b }`, before `next` or else last, so that the block
/// stays on its line. None if the block or the code is of another shape.
pub fn insert_inline(
    document: &Document,
    block: Node,
    next: Option<usize>,
    code: &str,
    separator: &str,
) -> Option<Change> {
    let (span, code) = (document.span(block), code.trim());
    let content = Braces::new(document, &span, span.start).content();
    let old = document.part(&content);
    if document.part(&span).is_multiline() || code_end(old) == 0 || !fits_inline(code) || code_end(code) < code.len() {
        return None;
    }
    let is_open = |code: &str| seams::lacks_semicolon(code) && !code.ends_with(',') || ends_in_type(block, code);
    let closed = |code: &str| if is_open(code) { format!("{code}{separator}") } else { code.to_owned() };
    let end = content.start + code_end(old);
    let change: Change = match next {
        Some(offset) => Replacement::insert(offset, closed(code)).between("", " ").shaped(Shape::Items).into(),
        // The last item shows whether a separator ends the row.
        None if is_open(old.before(code_end(old))) => vec![
            Replacement::insert(end, separator),
            Replacement::insert(content.end, without_separator(code)).between(" ", "").shaped(Shape::Items),
        ]
        .into(),
        None => Replacement::insert(content.end, closed(code)).between(" ", "").shaped(Shape::Items).into(),
    };
    Some(change.keeping(span, Shape::Node))
}

/// In a type, a closing brace ends no member.
fn ends_in_type(block: Node, code: &str) -> bool {
    matches!(block.kind(), "object_type" | "interface_body") && code.ends_with('}')
}

/// Removes whole statements or members of `block`, given with their comments.
pub fn remove_from_block(document: &Document, block: Node, extent: &Span) -> Change {
    let (text, span) = (&*document.text, document.span(block));
    let inside = text.trim_span(span.start + 1..span.end.saturating_sub(1));
    let has_braces = document.source(block).starts_with('{') && block.kind() != "program";
    if inside == *extent && has_braces {
        return Braces::new(document, &span, span.start).fill("");
    }
    let removed = document.part(extent);
    let removed = removed.before(code_end(removed));
    let is_open = (seams::lacks_semicolon(removed) && !removed.ends_with(',')) || ends_in_type(block, removed);
    let previous = block.parts().into_iter().rfind(|part| part.start_byte() < extent.start);
    let previous_end = previous.map_or(0, |part| document.span(part).end);
    let is_inline = !document.part(&span).is_multiline();
    // Where no separator followed the last item, none follows the new last one.
    let separators: &[char] = if is_inline { &[';', ','] } else { &[','] };
    let is_last = has_braces && text.skip_space(extent.end) + 1 == span.end;
    let spare = (is_last && is_open && text.before(previous_end).ends_with(separators))
        .then(|| Replacement::delete(previous_end - 1..previous_end));
    let removal = match is_last && is_inline {
        true => Replacement::delete(text.skip_space_back(extent.start)..extent.end),
        false => lines::remove(text, extent),
    };
    Change::from(spare.into_iter().chain([removal]).collect::<Vec<_>>())
        .and(seams::separate(document, block, extent, "").1)
}

/// As `remove_from_block`, for several extents in source order. Those that stand together go as one.
pub fn remove_all(document: &Document, block: Node, extents: impl Iterator<Item = Span>) -> Change {
    let mut runs: Vec<Span> = Vec::new();
    for extent in extents {
        let joined = runs.pop_if(|run| document.text.part(run.end..extent.start).trim().is_empty());
        runs.push(joined.map_or(extent.start, |run| run.start)..extent.end);
    }
    runs.iter().fold(Change::default(), |change, run| change.and(remove_from_block(document, block, run)))
}

/// The statement with its comments, and with the `;` that guards its line in code without semicolons.
pub fn extent_of(document: &Document, statement: Node) -> Span {
    let span = document.span(statement);
    let has_guard = document.text.before(span.start).ends_with(';') && document.text.begins_line(span.start - 1);
    document.with_comments(&(span.start - usize::from(has_guard)..span.end))
}

pub fn statements(block: Node) -> Vec<Node> {
    block.items().into_iter().filter(|item| !matches!(item.kind(), "empty_statement" | "hash_bang_line")).collect()
}
