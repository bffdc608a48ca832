//! From a symbol to the nodes that declare it, and what several families ask of them.

use edit::{Change, Replacement, Target};
use symbols::{Document, Kind, Symbol};
use syntax::NodeExt;
use syntax::javascript::nodes;
use text::error::{Error, ErrorCode, Result};
use text::{Span, Text};
use tree_sitter::Node;

use super::snippet::{code_tokens, dialect};

/// The node that declares the symbol. In `let x`, that is the declarator and not its name.
pub fn declaring_node<'a>(document: &'a Document, symbol: &Symbol) -> Result<Node<'a>> {
    let node = document.node_at(&symbol.node)?;
    let declares = |parent: &Node| {
        let holds_a_name = is_field(*parent) || is_typed_parameter(*parent) || parent.kind() == "variable_declarator";
        holds_a_name && document.span(*parent) == symbol.node
    };
    Ok(node.parent().filter(declares).unwrap_or(node))
}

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
/// are read from the text, since a mask may hide some of them from the tree.
pub fn keywords(text: &str, node: Node) -> (Vec<Span>, usize) {
    let start = node.parts().into_iter().find(|part| part.kind() != "decorator").unwrap_or(node).start_byte();
    let end = name_node(node).or_else(|| node.field("parameters")).map_or(node.end_byte(), |name| name.start_byte());
    let tokens = code_tokens(text.part(start..end)).map(|token| start + token.span.start..start + token.span.end);
    let (mut words, mut rest) = (Vec::new(), end);
    for span in tokens {
        if !text.after(span.start).starts_with(char::is_alphabetic) {
            rest = span.start;
            break;
        }
        words.push(span);
    }
    (words, rest)
}

pub fn has_keyword(text: &str, node: Node, keyword: &str) -> bool {
    // Most members have no keyword, and a class may have thousands of members.
    text.part(node.byte_range()).contains(keyword)
        && keywords(text, node).0.into_iter().any(|word| text.part(word) == keyword)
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

pub fn own_name<'a>(target: &Target<'a>) -> Option<&'a str> {
    target.symbol.name.as_ref().map(|name| target.document.part(name))
}

pub fn demand_types(target: &Target) -> Result<()> {
    match dialect(target.document).has_types() {
        true => Ok(()),
        false => Err(target
            .unsupported("is in a JavaScript file, which has no syntax for that. Describe it with add_jsdoc instead.")),
    }
}

/// Makes a change to each signature of an overload set, and says what it did to each.
pub fn on_each_signature(target: &Target, edit: impl Fn(&Symbol) -> Result<(Change, String)>) -> Result<Change> {
    target.found.all().try_fold(Change::default(), |all, symbol| {
        let (mut change, what) = edit(symbol)?;
        if !target.found.overloads.is_empty() {
            change.notes = vec![format!("{}#{}: {what}", symbol.path, symbol.ordinal)];
        }
        Ok(all.and(change))
    })
}

/// Says that a change to an implementation left its overload signatures alone.
pub fn note_untouched_overloads(target: &Target, change: Change) -> Change {
    if target.found.overloads.is_empty() || change.replacements.is_empty() {
        return change;
    }
    let signatures = target.found.overloads.iter().map(|symbol| format!("{}: unchanged", symbol.address()));
    signatures
        .fold(change, Change::noting)
        .noting(format!("{}#{} (the implementation): changed", target.symbol.path, target.symbol.ordinal))
}

/// The line of the first node under `root`, and outside `except`, that `is_wanted`.
pub fn first_line_of(
    document: &Document,
    root: Node,
    except: &Span,
    is_wanted: &dyn Fn(Node) -> bool,
) -> Option<usize> {
    let mut first = None;
    syntax::walk(root, |node, _| {
        if first.is_none() && !except.contains(&node.start_byte()) && is_wanted(node) {
            first = Some(node.start_byte());
        }
        first.is_none()
    });
    first.map(|offset| document.lines().line_of(offset))
}

/// The target has no `thing` (such as "decorator `A`"), but has the `known` ones.
pub fn lacks(target: &Target, thing: &str, known: Vec<String>) -> Error {
    const MOST_LISTED: usize = 40;
    let listed = match known.get(..MOST_LISTED) {
        _ if known.is_empty() => "It has none.".to_owned(),
        Some(first) => format!("Use one of: {}, … (see outline).", first.join(", ")),
        None => format!("Use one of: {}.", known.join(", ")),
    };
    let error = ErrorCode::SymbolNotFound.error(format!("`{}` has no {thing}. {listed}", target.symbol.address()));
    error.with(|details| details.candidates = Some(known))
}
