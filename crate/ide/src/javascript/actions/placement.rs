//! `insert_before`, `insert_after` and `remove`: a symbol among its neighbours.

use edit::primitives::lines::{self, Side};
use edit::primitives::list::List;
use edit::{ANY, Action, Change, Replacement, SymbolAction, Target};
use symbols::{Document, Kind, Symbol};
use syntax::NodeExt;
use syntax::javascript::nodes::{self, enclosing_statement};
use text::error::{Error, Result};
use text::{Text, contains};
use tree_sitter::Node;

use super::blocks;

pub use super::blocks::remove_from_block;

pub const INSERT_BEFORE: Action =
    SymbolAction::new(ANY, |target| insert(target, Side::Before)).on_overload_sets().named("insert_before");
pub const INSERT_AFTER: Action =
    SymbolAction::new(ANY, |target| insert(target, Side::After)).on_overload_sets().named("insert_after");
pub const REMOVE: Action = SymbolAction::new(ANY, remove).overwriting().on_overload_sets().named("remove");

/// The symbol's largest node, which is a statement, a member, a list item or an expression.
pub fn outer_node<'a>(document: &'a Document, symbol: &Symbol) -> Result<Node<'a>> {
    let inside = document
        .node_at(&symbol.node)?
        .ancestors()
        .take_while(|node| node.parent().is_some() && contains(&symbol.outer, &document.span(*node)));
    inside.last().ok_or_else(|| Error::internal("a symbol has no node"))
}

fn insert(target: &Target, side: Side) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    let code = target.operation.code("the code to insert")?;
    let node = outer_node(document, symbol)?;
    let is_entry = |list: &Node| matches!(list.kind(), "object" | "enum_body" | "array" | "formal_parameters");
    if let Some(list) = node.parent().filter(is_entry).map(|list| List::of(document, list)) {
        let index = list.index_at(node.start_byte()).ok_or_else(|| Error::internal("an item is not in its list"))?;
        return list.insert(index + usize::from(side == Side::After), code, "", true);
    }
    let statement = enclosing_statement(node).filter(|_| symbol.kind != Kind::Parameter);
    let (statement, block) = statement
        .zip(statement.and_then(|node| node.parent()))
        .ok_or_else(|| target.unsupported("is not among statements or members."))?;
    let extent =
        if statement == node { target.found.extent() } else { document.with_comments(&document.span(statement)) };
    Ok(blocks::insert_beside(document, block, &extent, side, code, lines::gap_for(document, &extent, side, code)))
}

pub fn remove(target: &Target) -> Result<Change> {
    let document = target.document;
    let own = document.node_at(&target.symbol.node)?;
    let node = outer_node(document, target.symbol)?;
    let parent = node.parent().ok_or_else(|| Error::internal("a symbol has no parent"))?;
    // In `a = b = function …`, the other name still needs the function.
    let is_assignment = |node: Node| node.kind() == "assignment_expression";
    if let Some(value) =
        own.field("right").filter(|&value| is_assignment(own) && (is_assignment(value) || is_assignment(parent)))
    {
        return Ok(Replacement::delete(own.start_byte()..value.start_byte()).into());
    }
    if nodes::is_block(parent) {
        return Ok(blocks::remove_all(document, parent, target.found.all().map(|symbol| symbol.extent.clone())));
    }
    if parent.kind() == "array_pattern" {
        return Err(
            target.unsupported("holds a place that later names depend on. Use replace_in_body on the code around it.")
        );
    }
    if parent.kind() == "arrow_function" && target.symbol.kind == Kind::Parameter {
        return Ok(Replacement::new(target.symbol.node.clone(), "()").into());
    }
    let list = List::of(document, parent);
    match list.index_at(node.start_byte()).filter(|_| nodes::is_list(parent) || nodes::is_declaration_list(parent)) {
        Some(index) if nodes::is_declaration_list(parent) && index + 1 == list.items.len() => {
            remove_last_declarator(document, parent, &list).map_or_else(|| list.remove(index), Ok)
        }
        Some(index) => list.remove(index),
        None => Err(target
            .unsupported("is part of a larger expression or statement. Use replace, or edit the symbol around it.")),
    }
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
