//! A class, interface, enum, type literal or object literal, as a row of members.

use edit::Target;
use symbols::ecma_names as names;
use symbols::{Document, Kind, Symbol};
use syntax::NodeExt;
use syntax::javascript::nodes::{is_function_value, unwrapped, value_of};
use text::error::Result;
use text::{Span, Text, on_one_line};
use tree_sitter::Node;

use crate::javascript::actions::declaration::{declaring_node, has_keyword, is_field, is_method, name_node};

pub struct Member<'a> {
    pub node: Node<'a>,
    pub name: String,
    /// `Property` for data; `Function` for what has no name, such as an index signature or a spread.
    pub kind: Kind,
    pub is_static: bool,
    /// With its decorators, and with its separator unless it is in a list.
    pub span: Span,
}

impl Member<'_> {
    pub fn is_signature(&self) -> bool {
        is_method(self.node) && self.node.field("body").is_none()
    }

    /// Whether it is a property whose value or type is a function.
    pub fn holds_function(&self) -> bool {
        let declared = self.node.field("type").and_then(|annotation| annotation.items().first().copied());
        declared.is_some_and(|node| node.kind() == "function_type")
            || value_of(self.node)
                .map(unwrapped)
                .is_some_and(|value| is_function_value(value) || value.kind() == "call_expression")
            || self.node.kind() == "shorthand_property_identifier"
    }
}

/// The members of a body in `text`, which is a file's or a snippet's.
pub fn members_of<'a>(body: Node<'a>, text: &str) -> Vec<Member<'a>> {
    let (mut members, mut decorated_from): (Vec<Member>, _) = (Vec::new(), None);
    for part in body.parts() {
        let span = part.span(text);
        if part.kind() == "decorator" {
            decorated_from.get_or_insert(span.start);
        } else if part.is_named() {
            let (name, kind) = describe(part, text);
            let span = decorated_from.take().unwrap_or(span.start)..span.end;
            members.push(Member { node: part, name, kind, is_static: has_keyword(text, part, "static"), span });
        } else if matches!(part.kind(), ";" | ",") && !is_list(body) && !text.begins_line(span.start) {
            members.last_mut().into_iter().for_each(|last| last.span.end = span.end);
        }
    }
    members
}

fn describe(node: Node, text: &str) -> (String, Kind) {
    let is_data = is_field(node) || matches!(node.kind(), "pair" | "enum_assignment");
    let is_bare = matches!(node.kind(), "property_identifier" | "shorthand_property_identifier" | "string");
    let name = if is_bare { Some(node) } else { name_node(node).filter(|_| is_data || is_method(node)) };
    let Some(name) = name.map(|name| names::key(name, text)) else {
        let head = node.field("type").map_or(node.end_byte(), |annotation| annotation.start_byte());
        return (on_one_line(text.part(node.start_byte()..head)), Kind::Function);
    };
    let kind = match is_method(node) {
        false => Kind::Property,
        true if has_keyword(text, node, "get") => Kind::Getter,
        true if has_keyword(text, node, "set") => Kind::Setter,
        true if name == "constructor" => Kind::Constructor,
        true => Kind::Method,
    };
    (name, kind)
}

/// Whether commas, and only commas, stand between the members.
pub fn is_list(body: Node) -> bool {
    matches!(body.kind(), "object" | "enum_body")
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
pub fn body_of<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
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

pub struct Owner<'a> {
    pub body: Node<'a>,
    pub members: Vec<Member<'a>>,
}

impl<'a> Owner<'a> {
    pub fn of(target: &Target<'a>) -> Result<Self> {
        let body = body_of(target.document, target.symbol).ok_or_else(|| {
            target.unsupported(
                "has no one list of members. The action takes: class, interface, enum, or a type, variable, constant or property that is one literal in braces.",
            )
        })?;
        Ok(Self { body, members: members_of(body, &target.document.text) })
    }

    pub fn is_class(&self) -> bool {
        self.body.kind() == "class_body"
    }

    /// Whether its members are signatures, with no bodies and no values.
    pub fn is_type(&self) -> bool {
        matches!(self.body.kind(), "interface_body" | "object_type")
    }

    /// A member's name as `members` has it, from the name that a caller gave.
    pub fn key(given: &str) -> String {
        let quoted = ['"', '\''].iter().find_map(|&quote| given.strip_prefix(quote)?.strip_suffix(quote));
        on_one_line(quoted.unwrap_or(given)).replace('\'', "\"")
    }

    pub fn named(&self, given: &str) -> Vec<&Member<'a>> {
        let key = Self::key(given);
        let is_it = |name: &str| name == key || (name.starts_with(['"', '[']) && Self::key(name) == key);
        self.members.iter().filter(|member| is_it(&member.name)).collect()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.members.iter().map(|member| text::shorten(&member.name, 80)).collect();
        names.dedup();
        names
    }
}
