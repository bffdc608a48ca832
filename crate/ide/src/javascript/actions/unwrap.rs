//! `unwrap`: the body of a function or namespace takes its place.

use edit::block::{braced, semicolons};
use edit::declaration::outer_node;
use edit::{Action, Braces, Change, Fragments, Replacement, Shape, SymbolAction, Target};
use symbols::Kind;
use syntax::NodeExt;
use syntax::javascript::nodes;
use text::{Result, Text};

use super::declaration::{is_field, is_method};
use super::snippet::Js;
use crate::javascript::style::Style;

pub static ACTIONS: &[Action] =
    &[SymbolAction::new(&[Kind::Function, Kind::Namespace], unwrap).overwriting().named("unwrap")];

fn unwrap(target: &Target) -> Result<Change> {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    let node = outer_node(document, symbol)?;
    let is_statement = !is_method(node) && !is_field(node) && node.kind() != "class_static_block";
    let Some(block) = node.parent().filter(|parent| nodes::is_block(*parent) && is_statement) else {
        return Err(target
            .unsupported("is no statement of its own. The action takes: a function or namespace among statements."));
    };
    let body = symbol.body.clone().ok_or_else(|| target.unsupported("has no body. Use remove."))?;
    let first = target.found.overloads.first().unwrap_or(symbol);
    let (span, indent) = (first.outer.start..symbol.outer.end, text.indent_at(first.outer.start));
    let code = if document.node_at(&body)?.kind() == "statement_block" {
        let braces = Braces::new(document, &body, symbol.node.start);
        let content = braces.content();
        if content.is_empty() {
            return Ok(warn(target, braced::remove(document, block, &target.found.extent())));
        }
        format!("{}{}", braces.indent(), document.part(&content))
    } else {
        format!("{}{}{}", text.indent_at(body.start), document.part(&body), Style::of(document).semicolon)
    };
    let (mut code, guard) = semicolons::separate(document, block, &span, &document.fit(&code, indent));
    let following = text.after(symbol.outer.end);
    if !text.ends_line(symbol.outer.end) && Js.code_end(&code) < code.len() && !following.trim_start().starts_with("//")
    {
        code = format!("{code}\n{indent}");
    } else if !text.ends_line(symbol.extent.end) && semicolons::lacks_semicolon(document, &code) {
        code.push(';');
    }
    let change = Change::from(Replacement::new(span, code).shaped(Shape::Items)).and(guard);
    Ok(warn(target, change.noting_if(first.extent.start < first.outer.start, "the comment above it stays")))
}

/// Says what no longer means what it did.
fn warn(target: &Target, change: Change) -> Change {
    let address = target.symbol.address();
    let Ok(function) = target.function() else { return change };
    let Some(body) = function.field("body") else { return change };
    change.warning_if(
        !super::interface::own_returns(body).is_empty(),
        format!("A `return` of `{address}` now leaves the code around it."),
    )
}
