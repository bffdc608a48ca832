//! What the nodes of a declaration are, in these grammars.

use edit::declaration::declaring_node;
use edit::{Change, Replacement, Target};
use symbols::{Document, Kind, Symbol};
use syntax::javascript::nodes;
use syntax::{Node, NodeExt};
use text::{Error, Result, Span, Text};

use super::snippet::dialect;

/// The groups of `kept_keywords` in the spec.
pub const EXPORT: usize = 0;
pub const DECLARE: usize = 1;

/// The class, interface, enum or namespace that the symbol is or holds.
pub fn body_owner<'a>(target: &Target<'a>) -> Result<Node<'a>> {
    let body = target.symbol.body.as_ref().ok_or_else(|| target.unsupported("has no body."))?;
    target.document.node_at(body)?.parent().ok_or_else(|| Error::internal("a body has no owner"))
}

pub fn is_field(node: Node) -> bool {
    matches!(node.kind(), "public_field_definition" | "field_definition" | "property_signature")
}

pub fn is_method(node: Node) -> bool {
    matches!(node.kind(), "method_definition" | "method_signature" | "abstract_method_signature")
}

pub fn is_typed_parameter(node: Node) -> bool {
    matches!(node.kind(), "required_parameter" | "optional_parameter")
}

pub fn is_class_member(node: Node) -> bool {
    (is_field(node) || is_method(node)) && node.parent().is_some_and(|parent| parent.kind() == "class_body")
}

/// The name, key or pattern of a declaring node.
pub fn name_node(node: Node) -> Option<Node> {
    ["name", "property", "key", "pattern", "parameter"].iter().find_map(|field| node.field(field))
}

/// The words before the node's name and after its decorators, and then where the rest begins. They
/// are read from the tokens, since a mask may hide some of them from the tree.
pub fn keywords(document: &Document, node: Node) -> (Vec<Span>, usize) {
    let start = node.parts().into_iter().find(|part| part.kind() != "decorator").unwrap_or(node).start_byte();
    let end = name_node(node).or_else(|| node.field("parameters")).map_or(node.end_byte(), |name| name.start_byte());
    let tokens =
        document.tokens(&(start..end)).filter(|token| token.is_code() && token.span.end <= end).map(|token| token.span);
    let (mut words, mut rest) = (Vec::new(), end);
    for span in tokens {
        if !document.text.after(span.start).starts_with(char::is_alphabetic) {
            rest = span.start;
            break;
        }
        words.push(span);
    }
    (words, rest)
}

pub fn has_keyword(document: &Document, node: Node, keyword: &str) -> bool {
    // Most members have no keyword, and a class may have thousands of members.
    let head = node.start_byte()..name_node(node).or_else(|| node.field("parameters")).unwrap_or(node).end_byte();
    document.part(&head).contains(keyword)
        && keywords(document, node).0.iter().any(|word| document.part(word) == keyword)
}

/// Where an annotation goes: after the name and its `?` or `!`.
pub fn name_end(document: &Document, node: Node) -> usize {
    let mark = node.child_of_kind("?").or_else(|| node.child_of_kind("!"));
    document.span(mark.or_else(|| name_node(node)).unwrap_or(node)).end
}

/// Puts `change` within new parentheses, if `node` is the bare parameter of `x => x`.
pub fn parenthesized(document: &Document, node: Node, change: impl Into<Change>) -> Change {
    if node.parent().and_then(|arrow| arrow.field("parameter")) != Some(node) {
        return change.into();
    }
    let span = document.span(node);
    Change::from(Replacement::insert(span.start, "(")).and(change).and(Replacement::insert(span.end, ")"))
}

/// The statement that declares the symbol, with its `export` and `declare`. None for a member, a
/// parameter, an assignment or a callback.
pub fn declaring_statement<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    let own = declaring_node(document, symbol).ok().filter(|_| symbol.kind != Kind::Parameter)?;
    let is_default = own.parent().is_some_and(|parent| parent.kind() == "export_statement");
    let is_declaration = own.kind().ends_with("_declaration")
        || matches!(own.kind(), "function_signature" | "internal_module" | "module");
    let inner = if is_declaration || is_default { own } else { declarator_of(own)?.parent()? };
    let is_wrapper = |node: &Node| {
        *node == inner || matches!(node.kind(), "export_statement" | "ambient_declaration" | "expression_statement")
    };
    inner.ancestors().take_while(is_wrapper).last().filter(|statement| statement.parent().is_some_and(nodes::is_block))
}

/// The declarator that the node is, or in whose pattern it stands.
pub fn declarator_of(node: Node) -> Option<Node> {
    let outside =
        node.ancestors().find(|node| !node.parent().is_some_and(|parent| parent.kind().ends_with("_pattern")))?;
    let declarator = if outside.kind().ends_with("_pattern") { outside.parent()? } else { outside };
    (declarator.kind() == "variable_declarator").then_some(declarator)
}

pub fn demand_types(target: &Target) -> Result<()> {
    match dialect(target.document).has_types() {
        true => Ok(()),
        false => Err(target
            .unsupported("is in a JavaScript file, which has no syntax for that. Describe it with add_jsdoc instead.")),
    }
}
