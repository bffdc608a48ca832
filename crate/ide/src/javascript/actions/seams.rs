//! Where statements meet. Without a semicolon, a line that begins with a bracket or an operator
//! continues the line before it, so an edit can join two statements and still parse.

use edit::{Change, Replacement};
use symbols::Document;
use syntax::NodeExt;
use text::{Span, Text};
use tree_sitter::Node;

use super::snippet::code_tokens;

/// Whether the last statement or member of `code` is open-ended: it takes a semicolon, and has none.
pub fn lacks_semicolon(code: &str) -> bool {
    let (mut is_open, mut is_expression) = (false, false);
    let mut previous = "";
    for token in code_tokens(code).filter(|token| token.depth == 0) {
        let word = token.text(code);
        let starts_over = previous == ";" || (previous == "}" && !is_expression);
        let begins_block = matches!(word, "function" | "class" | "if" | "for" | "while" | "try" | "switch")
            && code.begins_line(token.span.start);
        let begins_expression = matches!(word, "=" | "=>" | "return" | "throw")
            || (word == "{" && matches!(previous, "export" | "default"));
        is_expression = (is_expression && !starts_over && !begins_block) || begins_expression;
        is_open = word != ";" && (word != "}" || is_expression);
        previous = word;
    }
    is_open
}

/// Where a `;` must go in `code` to keep it from continuing the code before it.
fn guard_offset(code: &str) -> Option<usize> {
    let first = code_tokens(code).next()?;
    let word = first.text(code);
    (word.starts_with(['(', '[', '`', '+', '-', '/', '*', '<']) && word != "++" && word != "--")
        .then_some(first.span.start)
}

/// Where `code` needs a `;` if it is written at `offset`, after this statement or member.
fn guard_after(document: &Document, before: Node, offset: usize, code: &str) -> Option<usize> {
    let is_closed = match before.kind() {
        // A line break ends a signature's return type before `[`.
        "abstract_method_signature" => code.trim_start().starts_with('[') && document.text.begins_line(offset),
        kind => kind == "decorator",
    };
    guard_offset(code).filter(|_| !is_closed && lacks_semicolon(document.source(before)))
}

/// The statements or members of `block` on each side of `span`.
fn neighbours<'a>(document: &Document, block: Node<'a>, span: &Span) -> (Option<Node<'a>>, Option<Node<'a>>) {
    let parts: Vec<Node> = block.parts().into_iter().filter(|part| part.is_named() || part.kind() == ";").collect();
    let before = parts.iter().rfind(|part| part.start_byte() < span.start);
    let after = parts.iter().find(|part| part.start_byte() >= span.end);
    let is_guarded = |node: &&Node| document.text.before(node.start_byte()).ends_with(';');
    (before.copied(), after.filter(|node| !is_guarded(node)).copied())
}

/// Adds the semicolons needed when `code` takes the place of `span` among the statements of `block`.
/// Returns the code to write there, and a change to make with it.
pub fn separate(document: &Document, block: Node, span: &Span, code: &str) -> (String, Change) {
    let mut code = code.to_owned();
    // In a type, a line break ends a member before `[` and `(`.
    if matches!(block.kind(), "interface_body" | "object_type") {
        return (code, Change::default());
    }
    let (before, after) = neighbours(document, block, span);
    let guard_in = |code: &str| guard_after(document, before?, span.start, code);
    if let Some(offset) = guard_in(&code) {
        code.insert(offset, ';');
    }
    let is_exposed = |node: &Node| match (code_tokens(&code).next(), document.text.after(node.start_byte())) {
        (Some(_), next) => lacks_semicolon(&code) && guard_offset(next).is_some(),
        (None, next) => guard_in(next).is_some(),
    };
    let exposed = after.filter(is_exposed);
    (code, exposed.map(|node| Replacement::insert(node.start_byte(), ";").into()).unwrap_or_default())
}

/// The `;` that a member needs if it comes to begin with `code` at `offset`, or else nothing.
pub fn guard_for(document: &Document, member: Node, offset: usize, code: &str) -> &'static str {
    let block = member.parent().filter(|parent| parent.kind() == "class_body" && offset == member.start_byte());
    let before = block.and_then(|block| neighbours(document, block, &(offset..offset)).0);
    if before.and_then(|node| guard_after(document, node, offset, code)).is_some() { ";" } else { "" }
}
