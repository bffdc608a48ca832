//! `set_initializer` and `remove_initializer`, among patterns, shorthands and the marks `?` and `!`.

use edit::actions::values::{self, replace_value};
use edit::declaration::declaring_node;
use edit::{Action, Change, Replacement, Target};
use symbols::{Document, Kind};
use syntax::{Node, NodeExt};
use text::Result;

use super::declaration::parenthesized;

pub static ACTIONS: &[Action] = &[
    values::SET_INITIALIZER.by(set_initializer).named("set_initializer"),
    values::REMOVE_INITIALIZER.by(remove_initializer).named("remove_initializer"),
];

/// In `{ key: name = 1 }`, the default is the name's.
fn valued(node: Node) -> Node {
    node.field("value").filter(|_| node.kind() == "pair_pattern").unwrap_or(node)
}

/// Gives `node` this value, in the place of any that it has.
pub fn assign(document: &Document, node: Node, code: &str) -> Change {
    let operator = if node.kind() == "shorthand_property_identifier" { ": " } else { " = " };
    let change = parenthesized(document, node, values::assign(document, valued(node), operator, code));
    // Neither mark may stand beside a value.
    let mark = node.child_of_kind(if node.kind() == "optional_parameter" { "?" } else { "!" });
    match mark {
        Some(mark) => Change::from(Replacement::delete(mark.byte_range()))
            .and(change)
            .noting(format!("the value takes the place of its `{}`", mark.kind())),
        None => change,
    }
}

fn set_initializer(target: &Target) -> Result<Change> {
    let document = target.document;
    let own = declaring_node(document, target.symbol)?;
    let code = values::new_value(target)?;
    if own.parent().and_then(|parent| parent.field("value").filter(|_| parent.kind() == "export_statement"))
        == Some(own)
    {
        return Ok(replace_value(document, own, &code).into());
    }
    let is_in_signature = target.symbol.kind == Kind::Parameter
        && document.symbols().enclosing(own.start_byte()).is_some_and(|function| function.is_signature);
    if is_in_signature
        || own.kind() == "property_signature"
        || own.field("pattern").unwrap_or(own).kind() == "rest_pattern"
    {
        return Err(target.unsupported(
            "cannot have a value. The action takes: a variable, a property of a class, enum or object, or a plain parameter of a function with a body.",
        ));
    }
    let change = assign(document, own, &code);
    let is_destructured = own.parent().is_some_and(|parent| parent.kind().ends_with("_pattern"));
    Ok(change.noting_if(is_destructured, "as its default, since it is a name in a pattern"))
}

fn remove_initializer(target: &Target) -> Result<Change> {
    let document = target.document;
    let own = declaring_node(document, target.symbol)?;
    let is_default_export = own.parent().is_some_and(|parent| parent.kind() == "export_statement");
    if is_default_export || own.kind() == "pair" || own.kind().ends_with("assignment_expression") {
        return Err(target.unsupported("cannot be without its value. Use remove, or set_initializer."));
    }
    Ok(values::unassign(document, valued(own)))
}
