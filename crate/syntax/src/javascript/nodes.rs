//! What the grammars' node kinds mean.

use tree_sitter::Node;

use crate::{NodeExt, language};

/// As `Language::is_block`, which says the same in each dialect.
pub fn is_block(node: Node) -> bool {
    language::by_id("javascript").is_ok_and(|language| language.is_block(node))
}

pub fn is_list(node: Node) -> bool {
    language::by_id("javascript").is_ok_and(|language| language.is_list(node))
}

pub fn is_declaration_list(node: Node) -> bool {
    matches!(node.kind(), "lexical_declaration" | "variable_declaration" | "using_declaration")
}

pub fn is_function_value(node: Node) -> bool {
    matches!(node.kind(), "arrow_function" | "function_expression" | "generator_function")
}

/// The expression inside any parentheses, `as`, `satisfies`, `!` and `<T>`.
pub fn unwrapped(mut node: Node) -> Node {
    loop {
        let inner = match node.kind() {
            "parenthesized_expression" | "as_expression" | "satisfies_expression" | "non_null_expression" => {
                node.items().first().copied()
            }
            "type_assertion" => node.items().last().copied(),
            _ => None,
        };
        match inner {
            Some(inner) => node = inner,
            None => return node,
        }
    }
}

/// The statement or member that holds the node, or is it.
pub fn enclosing_statement(node: Node) -> Option<Node> {
    node.ancestors().find(|node| node.parent().is_some_and(is_block))
}

/// The name or pattern that a parameter binds, without `...`, its type or its default.
pub fn parameter_pattern(parameter: Node) -> Node {
    let inner = match parameter.kind() {
        "required_parameter" | "optional_parameter" => parameter.field("pattern"),
        "assignment_pattern" | "object_assignment_pattern" => parameter.field("left"),
        "pair_pattern" => parameter.field("value"),
        "rest_pattern" => parameter.items().first().copied(),
        _ => None,
    };
    inner.map_or(parameter, parameter_pattern)
}

/// A function's parameters, also the bare one of `x => x`.
pub fn parameters(function: Node) -> Vec<Node> {
    let listed = function.field("parameters").map(NodeExt::items);
    listed.or_else(|| function.field("parameter").map(|bare| vec![bare])).unwrap_or_default()
}

/// The content of a string literal, as written.
pub fn string_content<'a>(string: Node, text: &'a str) -> &'a str {
    text.get(string.start_byte() + 1..string.end_byte().saturating_sub(1)).unwrap_or_default()
}
