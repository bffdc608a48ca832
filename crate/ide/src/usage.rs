//! What a name is used for where it stands, by the kinds of node that grammars have in common.

use serde::Deserialize;
use symbols::{Document, Kind, Symbol};
use syntax::{Node, NodeExt, is_word_character};
use text::{Span, Text};
use tsify::Tsify;

const CALLS: [&str; 7] =
    ["call", "invocation", "new_expression", "creation", "jsx_opening", "jsx_self_closing", "command"];
const QUALIFIED: [&str; 10] = [
    "member_",
    "attribute",
    "selector",
    "field_expression",
    "scope",
    "qualified",
    "navigation",
    "command_name",
    "user_type",
    "nested_identifier",
];
const WRAPPERS: [&str; 6] = [
    "parenthesized_expression",
    "non_null_expression",
    "generic_",
    "template_function",
    "template_method",
    "instantiation_expression",
];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Usage {
    Calls,
    Implementations,
}

impl Usage {
    pub(crate) fn is_at(self, document: &Document, offset: usize) -> bool {
        match self {
            Self::Calls => call_at(document, offset).is_some(),
            Self::Implementations => is_implementation(document, offset),
        }
    }
}

fn has_kind(node: Node, parts: &[&str]) -> bool {
    parts.iter().any(|part| node.kind().contains(part))
}

/// The call of the name at the offset, and its whole callee.
pub(crate) fn call_at(document: &Document, offset: usize) -> Option<(Node<'_>, Node<'_>)> {
    let mut callee = document.node_at(&(offset..offset + 1)).ok()?;
    loop {
        let parent = callee.parent()?;
        if has_kind(parent, &CALLS) && parent.kind() != "command_name" {
            let is_other_part = ["object", "receiver", "scope", "arguments", "argument"]
                .iter()
                .any(|it| parent.field(it) == Some(callee));
            return (!is_other_part).then_some((parent, callee));
        }
        let is_qualified = has_kind(parent, &QUALIFIED) && parent.end_byte() == callee.end_byte();
        callee = (is_qualified || has_kind(parent, &WRAPPERS)).then_some(parent)?;
    }
}

fn is_type(symbol: &Symbol) -> bool {
    symbol.is_a(Kind::Class) || symbol.is_a(Kind::Interface) || symbol.is_a(Kind::Enum) || symbol.extends.is_some()
}

/// The names that the header of a type has after its own, outside type arguments: its supertypes, and some keywords.
pub(crate) fn supertypes(document: &Document, symbol: &Symbol) -> Vec<Span> {
    let Some(body) = symbol.body.as_ref().filter(|_| is_type(symbol)) else { return Vec::new() };
    let start = symbol.name.as_ref().filter(|_| symbol.extends.is_none()).map_or(symbol.node.start, |name| name.end);
    let (mut names, mut depth): (Vec<Span>, usize) = (Vec::new(), 0);
    // Ruby writes `<` before a base, and never closes it.
    let has_angles = document.part(&(start..body.start)).contains('>');
    for token in document.tokens(&(start..body.start)).filter(|it| it.is_code() && it.span.start >= start) {
        match token.text(&document.text) {
            // In `impl Trait for Type`, what follows is the type itself.
            "for" | "where" => break,
            "[" => depth += 1,
            "<" if has_angles => depth += 1,
            "]" | ">" => depth = depth.saturating_sub(1),
            word if depth == 0 && word.starts_with(is_word_character) => match names.last_mut() {
                Some(last) if matches!(document.text.part(last.end..token.span.start), "." | "::") => {
                    last.end = token.span.end
                }
                _ => names.push(token.span),
            },
            _ => {}
        }
    }
    names
}

/// A member that is declared with a body, or the name of a supertype.
fn is_implementation(document: &Document, offset: usize) -> bool {
    let mut around = document.symbols().iter().filter(|symbol| symbol.outer.contains(&offset));
    around.any(|symbol| {
        let is_declared = symbol.name.as_ref().is_some_and(|name| name.start == offset) && !symbol.is_signature;
        let is_last_word =
            |name: &Span| name.contains(&offset) && document.part(&(offset..name.end)).chars().all(is_word_character);
        is_declared && symbol.extends.is_none() && symbol.path.contains('.')
            || supertypes(document, symbol).iter().any(is_last_word)
    })
}
