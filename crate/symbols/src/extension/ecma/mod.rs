//! In JavaScript and TypeScript, expressions declare things too: assignments, object literals and callbacks.

pub mod callbacks;
pub mod names;

use syntax::javascript::nodes::{is_function_value, unwrapped};
use syntax::{Node, NodeExt};
use text::Text;

use super::Extension;
use crate::walker::{Claim, Walker};
use crate::{Kind, Listing, Symbol};

pub(super) struct Ecma;

impl Extension for Ecma {
    fn reads_statements_alone(&self, _language: &syntax::Language) -> bool {
        true
    }

    fn segment(&self, name: Node, text: &str) -> Option<String> {
        // A masked call signature reads as a property.
        (!text.after(name.start_byte()).starts_with(['<', '('])).then(|| names::key(name, text))
    }

    fn value<'t>(&self, value: Node<'t>) -> Option<(Node<'t>, Claim)> {
        let mut value = unwrapped(value);
        if matches!(value.kind(), "call_expression" | "new_expression") {
            return Some((sole_function(value)?, Claim::Wrapped));
        }
        while value.kind() == "assignment_expression" {
            value = unwrapped(value.field("right")?);
        }
        Some((value, Claim::Whole))
    }

    fn apply<'t>(&mut self, rule: &str, walker: &Walker<'t>, node: Node<'t>, symbol: &mut Symbol) -> Option<()> {
        match rule {
            "assignment" => assignment(walker, node, symbol)?,
            "entry" => entry(walker, symbol)?,
            "callback" => callbacks::name(walker, node, symbol),
            _ => (symbol.node, symbol.binding) = (walker.document.span(node.field("value")?), None),
        }
        Some(())
    }
}

/// The one function in a value such as `memo(forwardRef(() => …))`.
fn sole_function(value: Node) -> Option<Node> {
    let (mut found, mut pending) = (Vec::new(), vec![value]);
    while let Some(node) = pending.pop().map(unwrapped).filter(|_| found.len() < 2) {
        match node.kind() {
            _ if is_function_value(node) => found.push(node),
            "call_expression" | "new_expression" => {
                pending.extend(node.field("arguments").map(NodeExt::items).unwrap_or_default())
            }
            _ => {}
        }
    }
    found.pop().filter(|_| found.is_empty())
}

/// Data is a symbol only in an object that has a name.
fn entry(walker: &Walker, symbol: &mut Symbol) -> Option<()> {
    let is_in_named_object = walker.claims.contains_key(&walker.ancestor(1)?.id());
    list_entry(symbol, is_in_named_object);
    (is_in_named_object || symbol.body.is_some()).then_some(())
}

/// Data is never listed.
pub(crate) fn list_entry(symbol: &mut Symbol, is_in_named_object: bool) {
    if symbol.function.is_none() && symbol.binding.is_none() {
        symbol.listing = Listing::Never;
    } else if !is_in_named_object {
        symbol.listing = Listing::WithAll;
    }
}

/// `total = items.reduce(…)` declares nothing, and would only make `total` ambiguous.
pub(crate) fn assignment_declares(symbol: &Symbol, is_chain: bool) -> bool {
    let is_top_property = symbol.depth == 0 && symbol.kind == Kind::Property;
    symbol.body.is_some() && (is_top_property || symbol.binding.is_some() || is_chain)
}

pub(crate) fn is_exported(path: &str) -> bool {
    path.starts_with("exports.") || path.starts_with("module.exports")
}

fn assignment(walker: &Walker, node: Node, symbol: &mut Symbol) -> Option<()> {
    let is_assignment = |right: Node| unwrapped(right).kind() == "assignment_expression";
    let declares = assignment_declares(symbol, symbol.body.is_some() && node.field("right").is_some_and(is_assignment));
    let left = node.field("left").filter(|_| declares || symbol.depth == 0)?;
    let path = names::dotted(left, &walker.document.text)?;
    symbol.set_path(&walker.path_to(&path));
    symbol.name = Some(left.field("property").unwrap_or(left).byte_range());
    symbol.listing = walker.owner().map_or(Listing::Always, Symbol::inner_listing);
    (declares || is_exported(&path)).then_some(())
}
