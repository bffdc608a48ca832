//! A class, interface, enum, type literal or object literal, as a row of members.

use edit::actions::members::{Member, Owner};
use edit::declaration::declaring_node;
use symbols::{Document, Kind, Symbol, ecma_names as names};
use syntax::javascript::nodes::{is_function_value, unwrapped};
use syntax::{Node, NodeExt, value_of};
use text::{Text, on_one_line};

use crate::javascript::actions::declaration::{has_keyword, is_field, is_method, name_node};

/// Whether the member is a property whose value or type is a function.
fn holds_function(member: Node) -> bool {
    let declared = member.field("type").and_then(|annotation| annotation.items().first().copied());
    declared.is_some_and(|node| node.kind() == "function_type")
        || value_of(member)
            .map(unwrapped)
            .is_some_and(|value| is_function_value(value) || value.kind() == "call_expression")
        || member.kind() == "shorthand_property_identifier"
}

pub fn members<'a>(document: &Document, body: Node<'a>) -> Vec<Member<'a>> {
    let text = &*document.text;
    let (mut members, mut decorated_from): (Vec<Member>, _) = (Vec::new(), None);
    for part in body.parts() {
        let span = part.span(text);
        if part.kind() == "decorator" {
            decorated_from.get_or_insert(span.start);
        } else if part.is_named() {
            let (name, kind) = describe(document, part);
            let span = decorated_from.take().unwrap_or(span.start)..span.end;
            let (is_static, holds_function) = (has_keyword(document, part, "static"), holds_function(part));
            let is_signature = is_method(part) && part.field("body").is_none();
            members.push(Member { node: part, name, kind, is_static, is_signature, holds_function, span });
        } else if matches!(text.part(span.clone()), ";" | ",")
            && !document.language.is_list(body)
            && !text.begins_line(span.start)
        {
            members.last_mut().into_iter().for_each(|last| last.span.end = span.end);
        }
    }
    members
}

fn describe(document: &Document, node: Node) -> (String, Kind) {
    let text = &*document.text;
    let is_data = is_field(node) || matches!(node.kind(), "pair" | "enum_assignment");
    let is_bare = matches!(node.kind(), "property_identifier" | "shorthand_property_identifier" | "string");
    let name = if is_bare { Some(node) } else { name_node(node).filter(|_| is_data || is_method(node)) };
    let Some(name) = name.map(|name| names::key(name, text)) else {
        let head = node.field("type").map_or(node.end_byte(), |annotation| annotation.start_byte());
        return (on_one_line(text.part(node.start_byte()..head)), Kind::Function);
    };
    let kind = match is_method(node) {
        false => Kind::Property,
        true if has_keyword(document, node, "get") => Kind::Getter,
        true if has_keyword(document, node, "set") => Kind::Setter,
        true if name == "constructor" => Kind::Constructor,
        true => Kind::Method,
    };
    (name, kind)
}

/// The one literal in a type such as `Base & Readonly<{ … }>`, or a value such as `Object.freeze({ … })`.
fn sole_literal(node: Node) -> Option<Node> {
    let (mut found, mut pending) = (Vec::new(), vec![node]);
    while let Some(node) = pending.pop().map(unwrapped) {
        match node.kind() {
            "object" | "object_type" => found.push(node),
            "type_annotation" | "intersection_type" | "parenthesized_type" | "generic_type" | "type_arguments"
            | "arguments" => {
                pending.extend(node.items());
            }
            "call_expression" | "new_expression" => pending.extend(node.field("arguments")),
            _ => {}
        }
    }
    found.pop().filter(|_| found.is_empty())
}

/// The node whose children are the symbol's members.
pub fn of<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    if symbol.function.is_some() && symbol.binding.is_some() || symbol.kind == Kind::Namespace {
        return None;
    }
    if let Some(body) = symbol.body.as_ref().filter(|_| symbol.function.is_none()) {
        return document.node_at(body).ok();
    }
    let own = declaring_node(document, symbol).ok().filter(|own| !is_method(*own))?;
    let (value, annotation) =
        (value_of(own).or(Some(own)).and_then(sole_literal), own.field("type").and_then(sole_literal));
    if symbol.kind == Kind::Parameter { annotation.or(value) } else { value.or(annotation) }
}

/// Whether the owner's members are signatures, with no bodies and no values.
pub fn is_type(owner: &Owner) -> bool {
    owner.list.is_some_and(|list| matches!(list.kind(), "interface_body" | "object_type"))
}
