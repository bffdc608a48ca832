//! Questions about the nodes of tree-sitter's Python grammar.

use text::Text;
use tree_sitter::Node;

use super::Opening;
use crate::NodeExt;

pub const CONSTRUCTOR: &str = "__init__";

fn is_block(node: Node) -> bool {
    matches!(node.kind(), "module" | "block")
}

/// The function or class under its decorators, or else the node itself.
pub fn definition(statement: Node) -> Node {
    statement.field("definition").unwrap_or(statement)
}

/// The statement that is or holds the node.
pub fn statement_of(node: Node) -> Option<Node> {
    let path: Vec<Node> = node.ancestors().collect();
    path.iter()
        .zip(path.iter().skip(1))
        .find(|(own, parent)| is_block(**parent) && !is_block(**own))
        .map(|(own, _)| *own)
}

pub fn decorators(statement: Node) -> Vec<Node> {
    statement.items().into_iter().filter(|item| item.kind() == "decorator").collect()
}

/// `app.get` of `@app.get("/")`.
pub fn decorator_name<'a>(decorator: Node, text: &'a str) -> &'a str {
    let expression = decorator.items().into_iter().next();
    expression.map_or("", |expression| expression.field("function").unwrap_or(expression).text(text))
}

/// Whether the node, as a target, only holds other targets.
pub fn is_target_group(node: Node) -> bool {
    matches!(node.kind(), "pattern_list" | "tuple_pattern" | "list_pattern" | "list_splat_pattern" | "list_splat")
        || matches!(
            node.kind(),
            "tuple" | "list" | "expression_list" | "parenthesized_expression" | "as_pattern_target"
        )
}

/// The assignments of a statement: several for `a = b = 1`.
pub fn assignments(statement: Node) -> Vec<Node> {
    let is_assignment = |node: &Node| node.kind() == "assignment";
    let first = statement.named_child(0).filter(|_| statement.kind() == "expression_statement").filter(is_assignment);
    std::iter::successors(first, |assignment| assignment.field("right").filter(is_assignment)).collect()
}

pub fn is_docstring(statement: Node, text: &str) -> bool {
    let is_text = |string: &Node| {
        Opening::of(text.after(string.start_byte())).is_some_and(|opening| !opening.has_fields() && !opening.has('b'))
    };
    let mut parts = if statement.kind() == "expression_statement" { statement.parts() } else { Vec::new() };
    loop {
        match parts.as_slice() {
            [only] if only.kind() == "parenthesized_expression" => parts = only.items(),
            [only] if only.kind() == "concatenated_string" => return only.items().iter().all(is_text),
            [only] => return only.kind() == "string" && is_text(only),
            _ => return false,
        }
    }
}
