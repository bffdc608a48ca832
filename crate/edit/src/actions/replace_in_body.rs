//! `replace_in_body`: a piece of text within one symbol, found exactly or else ignoring layout.

use syntax::matching;
use text::{ErrorCode, Result, Span, Text, excerpt, on_one_line, shorten};

use crate::block::{indented_fragment, is_indented};
use crate::primitives::fragment;
use crate::{ANY, Action, Change, Shape, SymbolAction, Target, operation};

pub static ACTIONS: &[Action] = &[SymbolAction::new(ANY, replace_in_body).overwriting().named("replace_in_body")];

fn find_once(target: &Target, within: &Span, field: &str, needle: &str) -> Result<(Span, bool)> {
    let (document, address) = (target.document, target.symbol.address());
    let found = matching::find(document, within, needle);
    let quoted = format!("`{field}` ({})", shorten(&on_one_line(needle), 80));
    match found.spans.as_slice() {
        [span] => Ok((span.clone(), found.exact)),
        [] => {
            let nearest = matching::nearest_line(&document.text, within, needle);
            let message = format!(
                "{quoted} is not in `{address}`, even ignoring layout. Read the symbol, and copy the text from it."
            );
            Err(ErrorCode::NoMatch.error(message).with(|details| {
                details.line = nearest.map(|offset| document.lines().line_of(offset));
                details.excerpt = nearest.map(|offset| excerpt(&document.text, offset));
            }))
        }
        spans => {
            let lines: Vec<_> =
                spans.iter().take(20).map(|span| document.lines().line_of(span.start).to_string()).collect();
            let (count, lines) = (spans.len(), lines.join(", "));
            ErrorCode::AmbiguousMatch.fail(format!(
                "{quoted} is in `{address}` {count} times (lines {lines}). Add the text around it until it is unique."
            ))
        }
    }
}

fn replace_in_body(target: &Target) -> Result<Change> {
    let Target { document, operation, symbol, .. } = *target;
    operation.value("the text to replace")?;
    let anchor = operation.value.as_deref().unwrap_or_default();
    let code = operation.code_or_empty("what replaces the text; \"\" deletes it")?.replace("\r\n", "\n");
    // The comments above count only if the code has no match, since they often repeat its words.
    let (start, end) = (symbol.outer.start, symbol.extent.end);
    let find = |field, from: usize, needle| match find_once(target, &(from.max(start)..end), field, needle) {
        Err(error) if error.code == ErrorCode::NoMatch => find_once(target, &(from..end), field, needle),
        found => found,
    };
    let first_line = document.text.line_start(symbol.extent.start);
    let from = if document.text.begins_line(symbol.extent.start) { first_line } else { symbol.extent.start };
    let (mut span, mut exact) = find("value", from, anchor)?;
    if let Some(end_anchor) = operation::given(&operation.value_end) {
        let (end, end_exact) = find("valueEnd", span.end, end_anchor)?;
        (span.end, exact) = (end.end, exact && end_exact);
    }
    let change = Change::from(fragment::replace(document, symbol.extent.start, span.clone(), &code, exact));
    let is_container = |node| document.language.is_container(node);
    let is_item = document.outermost_at(&symbol.outer).and_then(|node| node.parent()).is_some_and(is_container);
    let change = match symbol.body.as_ref().filter(|body| body.start < span.start && span.end < body.end) {
        Some(body) if document.outermost_at(body).is_some_and(is_container) => {
            change.keeping(body.clone(), Shape::Node)
        }
        _ if is_item => change.keeping(symbol.outer.clone(), Shape::Items),
        _ => change,
    };
    let change = if exact { change } else { change.noting("matched ignoring layout") };
    if is_indented(document) { indented_fragment::relevel(target, change) } else { Ok(change) }
}
