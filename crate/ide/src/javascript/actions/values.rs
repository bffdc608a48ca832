//! `set_initializer` and `remove_initializer`.

use edit::{Action, Change, Replacement, Shape, SymbolAction, Target};
use symbols::{Document, Kind};
use syntax::NodeExt;
use syntax::javascript::nodes::value_of;
use text::Text;
use text::error::Result;
use tree_sitter::Node;

use super::declaration::{declaring_node, parenthesized};
use super::snippet::without_separator;

const VALUED: &[Kind] = &[Kind::Variable, Kind::Property, Kind::Parameter];

pub const SET_INITIALIZER: Action = SymbolAction::new(VALUED, set_initializer).overwriting().named("set_initializer");
pub const REMOVE_INITIALIZER: Action =
    SymbolAction::new(VALUED, remove_initializer).overwriting().named("remove_initializer");

/// Replaces an expression or a type that follows `=` or `:`.
pub fn replace_value(document: &Document, old: Node, code: &str) -> Replacement {
    let (text, span) = (&*document.text, document.span(old));
    if document.part(&span).replace("\r\n", "\n") == code.replace("\r\n", "\n") {
        return Replacement::new(span, code);
    }
    let operator_end = text.skip_space_back(span.start);
    let follows_operator = old.prev_sibling().is_some_and(|before| !before.is_comment());
    let is_union_by_lines = code.starts_with(['|', '&']) && code.is_multiline();
    let replacement = match text.begins_line(span.start) {
        // What was broken off for its length has no need to be, once it is short.
        true if follows_operator && document.part(&span).is_multiline() && !code.is_multiline() => {
            Replacement::new(operator_end..span.end, code).between(" ", "")
        }
        false if follows_operator && is_union_by_lines => {
            let indent = format!("{}{}", text.indent_at(span.start), document.unit());
            Replacement::new(operator_end..span.end, fit_union(document, code, &indent))
                .between(format!("\n{indent}"), "")
        }
        _ if is_union_by_lines => Replacement::new(span.clone(), fit_union(document, code, text.indent_at(span.start))),
        _ => Replacement::new(span.clone(), document.fit(code, text.indent_at(span.start))),
    };
    replacement.shaped(Shape::Node)
}

/// The first line of `| a \n | b` lost its indentation with the white space around the argument.
fn fit_union(document: &Document, code: &str, indent: &str) -> String {
    let peers = code.lines().skip(1).filter(|line| line.trim_start().starts_with(['|', '&']));
    let own = peers.map(|line| line.indent_at(0)).min_by_key(|own| own.len()).unwrap_or_default();
    document.fit(&format!("{own}{code}"), indent)
}

/// The value that a declaring node has now.
fn initializer(node: Node) -> Option<Node> {
    match node.kind() {
        "pair_pattern" => node.field("value").and_then(initializer),
        "pair"
        | "variable_declarator"
        | "public_field_definition"
        | "field_definition"
        | "enum_assignment"
        | "required_parameter"
        | "optional_parameter"
        | "assignment_pattern"
        | "object_assignment_pattern"
        | "assignment_expression"
        | "augmented_assignment_expression" => value_of(node),
        _ => None,
    }
}

/// Gives `node` this value, in the place of any that it has.
pub fn assign(document: &Document, node: Node, code: &str) -> Change {
    if let Some(old) = initializer(node) {
        return replace_value(document, old, code).into();
    }
    let end = document.span(node).end;
    let operator = if node.kind() == "shorthand_property_identifier" { ": " } else { " = " };
    let value = Replacement::insert(end, document.fit(code, document.text.indent_at(end))).between(operator, "");
    let change = parenthesized(document, node, value.shaped(Shape::Node));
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
    let code = target.operation.value("the expression")?;
    let code = without_separator(code.strip_prefix("= ").unwrap_or(code));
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
    Ok(if is_destructured { change.noting("as its default, since it is a name in a pattern") } else { change })
}

fn remove_initializer(target: &Target) -> Result<Change> {
    let document = target.document;
    let own = declaring_node(document, target.symbol)?;
    let is_default_export = own.parent().is_some_and(|parent| parent.kind() == "export_statement");
    if is_default_export || own.kind() == "pair" || own.kind().ends_with("assignment_expression") {
        return Err(target.unsupported("cannot be without its value. Use remove, or set_initializer."));
    }
    let Some((value, equals)) = initializer(own).and_then(|value| Some((value, value.parent()?.child_of_kind("=")?)))
    else {
        return Ok(Change::nothing("it has no initializer"));
    };
    let before =
        equals.prev_sibling().filter(|before| before.is_comment() && document.text.ends_line(before.end_byte()));
    let start = if before.is_some() { equals.start_byte() } else { document.text.skip_space_back(equals.start_byte()) };
    Ok(Replacement::delete(start..document.span(value).end).into())
}
