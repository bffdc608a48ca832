//! Semicolons that may be left out. Without one, a line that begins with a bracket or an operator
//! continues the line before it, so an edit can join two statements and still parse.

use symbols::Document;
use syntax::spec::Semicolons;
use syntax::{Node, NodeExt};
use text::{Span, Text};

use crate::{Change, Fragments, Replacement};

pub(super) fn rules(document: &Document) -> Option<&'static Semicolons> {
    document.language.spec.editing.semicolons.as_ref()
}

/// Whether the last statement or member of `code` is open-ended: it takes a semicolon, and has none.
pub fn lacks_semicolon(document: &Document, code: &str) -> bool {
    let Some(rules) = rules(document) else { return false };
    let (mut is_open, mut is_expression) = (false, false);
    let mut previous = "";
    for token in document.language.code_tokens(code).filter(|token| token.depth == 0) {
        let word = token.text(code);
        let starts_over = previous == ";" || (previous == "}" && !is_expression);
        let begins_block = rules.block_keywords.has(word) && code.begins_line(token.span.start);
        let begins_expression =
            rules.before_values.has(word) || (word == "{" && rules.before_braced_values.has(previous));
        is_expression = (is_expression && !starts_over && !begins_block) || begins_expression;
        is_open = word != ";" && (word != "}" || is_expression);
        previous = word;
    }
    is_open
}

/// Whether `code`, as the last member of `block`, has no separator and needs one before another on its line.
pub fn is_open_in(document: &Document, block: Node, code: &str) -> bool {
    let is_in_type = rules(document).is_some_and(|rules| rules.type_blocks.has(block.kind()));
    (!code.ends_with(',') && lacks_semicolon(document, code)) || (is_in_type && code.ends_with('}'))
}

/// Whether code that begins so, with no comment first, would continue the line before it.
pub(super) fn continues(rules: &Semicolons, code: &str) -> bool {
    code.starts_with(|first| rules.continuations.contains(first))
        && !["++", "--", "//", "/*"].iter().any(|start| code.starts_with(start))
}

/// Whether `code` needs a `;` before it, if it is written at `offset`, after this statement or member.
fn needs_guard(document: &Document, before: Option<Node>, offset: usize, code: &str) -> bool {
    let Some((rules, before)) = rules(document).zip(before) else { return false };
    let is_closed = match rules.signatures.has(before.kind()) {
        true => code.starts_with('[') && document.text.begins_line(offset),
        false => document.language.spec.editing.decorators.nodes.has(before.kind()),
    };
    continues(rules, code) && !is_closed && lacks_semicolon(document, document.source(before))
}

/// The statements or members of `block` on each side of `span`.
fn neighbours<'a>(document: &Document, block: Node<'a>, span: &Span) -> (Option<Node<'a>>, Option<Node<'a>>) {
    let parts: Vec<Node> =
        block.parts().into_iter().filter(|part| part.is_named() || document.part(&part.byte_range()) == ";").collect();
    let before = parts.iter().rfind(|part| part.start_byte() < span.start);
    let after = parts.iter().find(|part| part.start_byte() >= span.end);
    let is_guarded = |node: &&Node| document.text.before(node.start_byte()).ends_with(';');
    (before.copied(), after.filter(|node| !is_guarded(node)).copied())
}

/// Adds the semicolons needed when `code` takes the place of `span` among the statements of `block`.
/// Returns the code to write there, and a change to make with it.
pub fn separate(document: &Document, block: Node, span: &Span, code: &str) -> (String, Change) {
    let mut code = code.to_owned();
    let Some(rules) = rules(document).filter(|rules| !rules.type_blocks.has(block.kind())) else {
        return (code, Change::default());
    };
    let (before, after) = neighbours(document, block, span);
    let first = document.language.code_tokens(&code).next().map(|token| token.span.start);
    if let Some(offset) = first.filter(|&offset| needs_guard(document, before, span.start, code.after(offset))) {
        code.insert(offset, ';');
    }
    let is_exposed = |node: &Node| match (first, document.text.after(node.start_byte())) {
        (Some(_), next) => continues(rules, next) && lacks_semicolon(document, &code),
        (None, next) => needs_guard(document, before, span.start, next),
    };
    let exposed = after.filter(is_exposed);
    (code, exposed.map(|node| Replacement::insert(node.start_byte(), ";").into()).unwrap_or_default())
}

/// The `;` that a member of `block` needs if it comes to begin with `code` at `offset`, or else nothing.
pub fn guard_for(document: &Document, block: Node, offset: usize, code: &str) -> &'static str {
    if needs_guard(document, neighbours(document, block, &(offset..offset)).0, offset, code) { ";" } else { "" }
}
