//! What in JavaScript is layout: semicolons, trailing commas, quotes, and what formatters add.

use text::{Text, on_one_line};
use tree_sitter::Node;

use crate::matching::is_significant;
use crate::{CanonicalForm, NodeExt, is_word_character, without_quote_style};

pub fn of<'a>(node: Node, text: &'a str) -> CanonicalForm<'a> {
    let source = text.part(node.byte_range());
    match node.kind() {
        // The tree's shape says all that separators and grouping do, but for an array's holes.
        "," if text.before(node.start_byte()).trim_end().ends_with([',', '[']) => CanonicalForm::Token(source.into()),
        ";" | "," | "(" | ")" => CanonicalForm::Layout,
        "empty_statement" if node.parent().is_some_and(super::nodes::is_block) => CanonicalForm::Layout,
        "parenthesized_expression" if !source.contains("?.") => CanonicalForm::Children,
        "formal_parameters" | "parenthesized_type" => CanonicalForm::Children,
        // Tree-sitter takes a namespace for an expression, so what follows it decides whether it is a statement.
        "expression_statement" if node.child(0).is_some_and(|first| first.kind() == "internal_module") => {
            CanonicalForm::Children
        }
        "required_parameter" if node.child_count() == 1 => CanonicalForm::Children,
        "string" => CanonicalForm::Token(without_quote_style(source).into()),
        "string_fragment" => CanonicalForm::Token(source.replace("\r\n", "\n").into()),
        "jsx_text" if source.trim().is_empty() && source.is_multiline() => CanonicalForm::Layout,
        "jsx_text" => CanonicalForm::Token(on_one_line(source).into()),
        // Masked code is one name to the tree.
        "type_identifier" | "property_identifier" | "identifier" if !source.chars().all(is_word_character) => {
            let significant = super::tokens(source).filter(|token| is_significant(source, token));
            let tokens: Vec<_> =
                significant.map(|token| on_one_line(&without_quote_style(token.text(source)))).collect();
            CanonicalForm::Token(tokens.join(" ").into())
        }
        _ if node.child_count() == 0 => CanonicalForm::Token(node.text(text).into()),
        _ => CanonicalForm::Structure,
    }
}
