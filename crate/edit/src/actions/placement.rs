//! `insert_before`, `insert_after` and `remove`: a symbol among its neighbours.

use symbols::{Document, Kind, Symbol};
use syntax::{Node, NodeExt};
use text::{Error, Result, Span, contains};

use super::parameters::Signature;
use crate::declaration::{enclosing_statement, name_node, outer_node, remove_name, shares_declaration};
use crate::{ANY, Action, Change, List, Replacement, Side, SymbolAction, Target, block};

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(ANY, |target| insert(target, Side::Before))
        .on_overload_sets()
        .reading_neighbours()
        .named("insert_before"),
    SymbolAction::new(ANY, |target| insert(target, Side::After))
        .on_overload_sets()
        .reading_neighbours()
        .named("insert_after"),
    REMOVE.named("remove"),
];
pub const REMOVE: SymbolAction = SymbolAction::new(ANY, remove).reading_neighbours().overwriting().on_overload_sets();

fn insert(target: &Target, side: Side) -> Result<Change> {
    let (document, code) = (target.document, target.operation.code("the code to insert")?);
    let step = usize::from(side == Side::After);
    if let Some((signature, index)) = Signature::with_parameter(document, target.symbol) {
        return signature.insert(index + step, code, true).map_err(|error| target.unsupported(&error.message));
    }
    let symbol = target.found.all().next().filter(|_| side == Side::Before).unwrap_or(target.symbol);
    let node = outer_node(document, symbol)?;
    let is_entry = |list: &Node| !document.language.spec.editing.statements.inner_lists.has(list.kind());
    if let Some((list, index)) = node.parent().filter(is_entry).and_then(|_| List::holding(document, node)) {
        return list.insert(index + step, code, "", true);
    }
    let (statement, block) =
        enclosing_statement(document, node).ok_or_else(|| target.unsupported("is not among statements or members."))?;
    let is_own = statement == node && !shares_declaration(document, symbol);
    let extent = if is_own { target.found.extent() } else { block::braced::extent_of(document, statement) };
    let below = if side == Side::Before { extent.start } else { extent.end };
    Ok(warn_of_counted(document, block, below, block::insert_beside(document, block, &extent, side, code)?))
}

pub fn remove(target: &Target) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    if let Some((signature, index)) = Signature::with_parameter(document, symbol) {
        return (target.hooks.remove_parameter)(&signature, index);
    }
    let own = document.node_at(&symbol.node)?;
    if let Some(link) = link_of_chain(own) {
        return Ok(Replacement::delete(link).into());
    }
    let is_part = || {
        target.unsupported(
            "is part of a larger expression or statement. Use replace_in_body, or edit the symbol around it.",
        )
    };
    let node = outer_node(document, symbol)?;
    let parent = node.parent().ok_or_else(|| Error::internal("a symbol has no parent"))?;
    if shares_declaration(document, symbol) {
        return name_node(document, symbol)
            .and_then(|name| remove_name(document, name))
            .unwrap_or_else(|| Err(is_part()));
    }
    let listed = List::holding(document, node);
    if document.language.is_block(parent) && listed.is_none() {
        let change = warn_of_dependent(target, remove_statements(document, target.found.all())?);
        return Ok(warn_of_prototypes(target, warn_of_counted(document, parent, symbol.outer.end, change)));
    }
    let (list, index) = listed.ok_or_else(is_part)?;
    list.remove(index)
}

/// Removes symbols that are statements or members, which may stand in several blocks.
pub fn remove_statements<'a>(document: &Document, symbols: impl Iterator<Item = &'a Symbol>) -> Result<Change> {
    let place = |symbol: &Symbol| {
        let block = outer_node(document, symbol)?.parent().ok_or_else(|| Error::internal("a symbol has no parent"))?;
        Ok(emptied_group(document, block).unwrap_or((block, symbol.extent.clone())))
    };
    Ok(block::remove(document, symbols.map(place).collect::<Result<Vec<_>>>()?))
}

/// The statement, with its block, of a group in parentheses that is about to lose its only item.
pub fn emptied_group<'a>(document: &Document, group: Node<'a>) -> Option<(Node<'a>, Span)> {
    let is_group = block::brackets(group).is_some_and(|span| document.part(&span).starts_with('('))
        && document.language.spec.editing.statements.placeholder.is_none();
    let (statement, block) = enclosing_statement(document, group).filter(|_| is_group && group.items().len() == 1)?;
    Some((block, document.with_comments(&document.span(statement))))
}

/// The `a = ` of `a = b = 1`, where the other name still needs the value.
fn link_of_chain(own: Node) -> Option<Span> {
    let assignment = own.parent().filter(|parent| parent.field("left") == Some(own)).unwrap_or(own);
    let value = assignment.field("right")?;
    let is_chained = [Some(value), assignment.parent()].into_iter().flatten().any(|it| it.kind() == assignment.kind());
    (is_chained && assignment.child_of_kind("=").is_some()).then(|| assignment.start_byte()..value.start_byte())
}

/// In some groups an item with no value of its own takes one from its place.
fn warn_of_counted(document: &Document, group: Node, below: usize, change: Change) -> Change {
    let is_counted = document.language.spec.editing.statements.counted_groups.has(group.kind());
    let mut later = group.items().into_iter().filter(|item| is_counted && item.start_byte() >= below);
    match later.find(|item| item.field("value").is_none()) {
        Some(item) => change.warning(format!(
            "`{}` takes its value from its place in the group, so that value may have changed, with those after it.",
            document.source(item)
        )),
        None => change,
    }
}

fn warn_of_prototypes(target: &Target, change: Change) -> Change {
    let document = target.document;
    symbols::prototypes(document, target.symbol).fold(change, |change, prototype| {
        let (path, line) = (&document.path, document.lines().line_of(prototype.outer.start));
        change.warning(format!(
            "{path}:{line}: the prototype of `{}` stays. Remove it too, unless another file defines it.",
            prototype.path
        ))
    })
}

/// Where the definitions of a name are one variable, a setter is made from its getter.
fn warn_of_dependent(target: &Target, change: Change) -> Change {
    let (document, symbol) = (target.document, target.symbol);
    let is_needed = symbol.kind == Kind::Getter && document.language.spec.editing.declarations.rebinds;
    let depends = |other: &&Symbol| other.path == symbol.path && !contains(&target.found.extent(), &other.outer);
    match document.symbols().iter().filter(|_| is_needed).find(depends) {
        Some(other) => change.warning(format!(
            "The `{}` at line {} needs the getter. Remove it too, or use remove_property.",
            other.path,
            document.lines().line_of(other.outer.start)
        )),
        None => change,
    }
}
