//! What in Python is layout: quotes, trailing commas, and the parentheses that formatters add.
//! Indentation counts through the blocks that it makes.

use text::{Text, on_one_line};
use tree_sitter::Node;

use super::{Opening, nodes};
use crate::{CanonicalForm, NodeExt, without_quote_style};

pub fn of<'a>(node: Node, text: &'a str) -> CanonicalForm<'a> {
    let source = text.part(node.byte_range());
    match node.kind() {
        // `a[1,]` is not `a[1]`.
        "," if text.after(text.skip_space(node.end_byte())).starts_with(']') => match node.parent() {
            Some(parent) if parent.kind() == "subscript" && parent.items().len() == 2 => CanonicalForm::Structure,
            _ => CanonicalForm::Layout,
        },
        "," if node.parent().is_some_and(|it| it.kind() == "expression_statement") => CanonicalForm::Structure,
        // A masked star.
        "(" if source == "*" => CanonicalForm::Token(source.into()),
        ";" | "," | "(" | ")" => CanonicalForm::Layout,
        "parenthesized_expression" => CanonicalForm::Children,
        "string" => {
            let is_doc = node.parent().is_some_and(|statement| nodes::is_docstring(statement, text));
            CanonicalForm::Token(string(source, is_doc).into())
        }
        _ if node.child_count() == 0 => CanonicalForm::Token(source.into()),
        _ => CanonicalForm::Structure,
    }
}

/// Formatters re-indent a docstring, but no other string.
fn string(literal: &str, is_doc: bool) -> String {
    let Some(opening) = Opening::of(literal) else { return literal.to_owned() };
    let content = literal.part(opening.width()..literal.len().saturating_sub(opening.quote.len()));
    let content = if opening.has('r') {
        content.replace("\r\n", "\n")
    } else {
        without_quote_style(&format!("\"{content}\"")).after(1).to_owned()
    };
    let prefix = opening.prefix.to_ascii_lowercase().replace('u', "");
    format!("{prefix}\"{}", if is_doc { on_one_line(&content) } else { content })
}
