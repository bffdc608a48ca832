//! What tree-sitter's grammar allows in expressions, and Python does not.

use rustc_hash::FxHashSet;
use text::Text;
use tree_sitter::Node;

use super::{Fault, Site, has_comma, widened};
use crate::NodeExt;
use crate::python::lexer::is_keyword;
use crate::python::nodes;

pub fn fault(site: Site) -> Fault {
    let (node, text) = (site.node, site.text);
    match site.kind {
        "identifier" if is_keyword(text.part(node.byte_range())) => Some("a keyword cannot be a name"),
        "comparison_operator" if nodes::token(node, "<>").is_some() => Some("this is Python 2: write `!=` for `<>`"),
        "argument_list" | "dictionary" if node.parts().get(1)?.kind() == "," => Some("a comma with nothing before it"),
        "argument_list" => arguments(node, text),
        "for_in_clause" if has_comma(node) => Some("a generator or its iterable needs parentheses here"),
        "conditional_expression" | "lambda" => loose_operand(site),
        "await" if node.named_child(0)?.kind() == "await" => Some("the operand of `await` needs parentheses"),
        "yield" if matches!(site.parent_kind(), "list" | "set" | "tuple") => Some("`yield` needs parentheses here"),
        "named_expression" => walrus(site),
        "as_pattern" if node.field("alias").is_some() => alias(site),
        "list_splat" => star(site),
        "constrained_type" if !site.around.iter().any(|it| it.kind() == "type_parameter") => Some("a stray `:`"),
        "splat_type" => {
            let owner = site.around.iter().rev().find(|it| !it.kind().ends_with("type"))?;
            let fits = owner.kind() == "type_parameter" || nodes::parameter_head(*owner).kind() == "list_splat_pattern";
            (!fits).then_some("a starred expression cannot stand here")
        }
        _ => None,
    }
}

fn arguments(list: Node, text: &str) -> Fault {
    let (mut keywords, mut after_mapping) = (FxHashSet::default(), false);
    for argument in list.items() {
        match argument.kind() {
            "keyword_argument" if !keywords.insert(argument.field("name")?.text(text)) => {
                return Some("a keyword argument is repeated");
            }
            "keyword_argument" => {}
            "dictionary_splat" => after_mapping = true,
            _ if after_mapping => return Some("a positional argument follows `**`"),
            _ if !keywords.is_empty() && !text.after(argument.start_byte()).starts_with('*') => {
                return Some("a positional argument follows a keyword argument");
            }
            _ => {}
        }
    }
    None
}

/// A lambda or a conditional binds too loosely to be an operand.
fn loose_operand(site: Site) -> Fault {
    let (parent, around) = site.around.split_last()?;
    let is_refused = match parent.kind() {
        "for_in_clause" => true,
        "if_clause" => around.last()?.kind() != "case_clause",
        "boolean_operator" | "not_operator" => site.kind == "lambda" && parent.start_byte() < site.node.start_byte(),
        "conditional_expression" => parent.items().get(1) == Some(&site.node),
        _ => false,
    };
    is_refused.then_some("a lambda or conditional expression needs parentheses here")
}

fn walrus(site: Site) -> Fault {
    let (_, around) = widened(site, |parent| parent.start_byte() == site.node.start_byte());
    let (parent, around) = around.split_last()?;
    let fits = match parent.kind() {
        "parenthesized_expression" | "argument_list" | "list" | "set" | "tuple" | "subscript" | "decorator" => true,
        "if_statement" | "elif_clause" | "while_statement" | "match_statement" => true,
        // In an f-string, `:=` begins a format.
        "interpolation" | "format_expression" => true,
        "if_clause" => around.last()?.kind() == "case_clause",
        "with_item" => nodes::token(*around.last()?, "(").is_some(),
        kind => nodes::is_comprehension(kind),
    };
    (!fits).then_some("`:=` needs parentheses here")
}

fn alias(site: Site) -> Fault {
    let (_, around) =
        widened(site, |parent| parent.end_byte() == site.node.end_byte() && parent.kind() != "as_pattern");
    let mut kinds = around.iter().rev().map(Node::kind);
    let fits = match kinds.next()? {
        "parenthesized_expression" | "tuple" => kinds.next() == Some("with_item"),
        kind => matches!(kind, "with_item" | "except_clause"),
    };
    (!fits).then_some("`as` cannot stand here")
}

fn star(site: Site) -> Fault {
    let (_, around) = widened(site, |parent| parent.start_byte() == site.node.start_byte());
    let parent = *around.last()?;
    let fits = match parent.kind() {
        "argument_list" | "list" | "set" | "expression_list" | "pattern_list" | "subscript" | "type" => true,
        "list_pattern" | "tuple_pattern" => true,
        "tuple" | "expression_statement" | "match_statement" => has_comma(parent),
        _ => false,
    };
    (!fits).then_some("a starred expression cannot stand here")
}
