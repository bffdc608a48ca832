//! `remove`, for the names of patterns and of `const a = 1, b = 2`.

use edit::actions::placement;
use edit::declaration::outer_node;
use edit::{Action, Change, List, Replacement, Target};
use symbols::Document;
use syntax::Node;
use syntax::javascript::nodes;
use text::{Result, Text};

pub static ACTIONS: &[Action] = &[placement::REMOVE.by(remove).named("remove")];

pub fn remove(target: &Target) -> Result<Change> {
    let (document, node) = (target.document, outer_node(target.document, target.symbol)?);
    match node.parent() {
        Some(pattern) if pattern.kind() == "array_pattern" => {
            Err(target
                .unsupported("holds a place that later names depend on. Use replace_in_body on the code around it."))
        }
        Some(declaration) if nodes::is_declaration_list(declaration) => {
            let list = List::of(document, declaration);
            let index = list.index_at(node.start_byte()).unwrap_or(usize::MAX);
            remove_declarator(document, declaration, &list, index)
        }
        _ => placement::remove(target),
    }
}

pub fn remove_declarator(document: &Document, declaration: Node, list: &List, index: usize) -> Result<Change> {
    let as_last = (index == list.items.len() - 1).then(|| remove_last_declarator(document, declaration, list));
    as_last.flatten().map_or_else(|| list.remove(index), Ok)
}

/// Where the last of several declarators has a line of its own, its `;` moves up to the one before.
fn remove_last_declarator(document: &Document, declaration: Node, list: &List) -> Option<Change> {
    let ([.., previous, last], text) = (list.items.as_slice(), &*document.text) else { return None };
    let end = document.span(declaration).end;
    let (comma, extent) = (previous.comma?, document.with_comments(&(last.span.start..end)));
    let (ending, from) = (text.part(last.span.end..end), text.skip_space_back(extent.start));
    let has_own_lines = text.begins_line(extent.start) && text.ends_line(extent.end) && matches!(ending, ";" | "");
    has_own_lines
        .then(|| vec![Replacement::new(comma..comma + 1, ending), Replacement::delete(from..extent.end)].into())
}
