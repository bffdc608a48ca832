//! Where semicolons may be left out, no action joins two statements or splits one. This looks at the finished change,
//! so it holds whatever the action wrote.

use symbols::Document;
use syntax::comments::skip_comments;
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, Text, splice};

use super::semicolons::{continues, rules};
use crate::{Change, Replacement};

/// The nodes that begin at the offset, from the smallest.
fn nodes_from(document: &Document, offset: usize) -> impl Iterator<Item = Node<'_>> {
    let first = document.node_at(&(offset..offset + 1)).ok();
    first.into_iter().flat_map(NodeExt::ancestors).take_while(move |node| node.start_byte() == offset)
}

fn begins_statement(document: &Document, offset: usize) -> bool {
    let is_item = |node: Node| node.is_named() && node.parent().is_some_and(|it| document.language.is_block(it));
    nodes_from(document, offset).any(is_item)
}

/// Whether the code at the offset is read as an operator or as arguments, for what stands before it.
fn is_joined(document: &Document, offset: usize) -> bool {
    nodes_from(document, offset).last().is_some_and(|node| {
        let is_argument = |call: Node| ["arguments", "type_arguments"].iter().any(|it| call.field(it) == Some(node));
        !node.is_named() || node.parent().is_some_and(is_argument)
    })
}

fn written(replacement: &Replacement) -> String {
    [&*replacement.lead, &replacement.code, &replacement.trail].concat()
}

/// A line break after `return` ends the statement, and its value is lost.
fn demand_unsplit(document: &Document, replacement: &Replacement) -> Result<()> {
    let (text, span, new) = (&*document.text, &replacement.span, written(replacement));
    let (head, code_start) = (text.before(span.start).trim_end_matches([' ', '\t']), skip_comments(&new, 0));
    let Some(keyword) = ["return", "yield"].into_iter().find(|keyword| head.ends_with(keyword)) else { return Ok(()) };
    let had_value = !text.ends_line(span.start) && !text.after(skip_comments(text, span.start)).starts_with([';', '}']);
    let breaks = new.before(code_start).is_multiline() && (code_start < new.len() || !text.ends_line(span.end));
    if !had_value || !breaks || document.node_at(&(head.len() - 1..head.len()))?.kind() != keyword {
        return Ok(());
    }
    let line = text.line_number(span.start);
    let message = format!(
        "A line break after the `{keyword}` at line {line} would end that statement. Begin the new code on that line, or put it in parentheses."
    );
    Err(ErrorCode::SyntaxError.error(message).with(|details| details.line = Some(line)))
}

/// Adds a `;` before each statement that the change would make a part of the one above it.
pub fn keep(document: &Document, change: &mut Change) -> Result<()> {
    let Some(rules) = rules(document) else { return Ok(()) };
    let text = &*document.text;
    change.replacements.sort_by_key(|replacement| (replacement.span.start, replacement.span.end));
    // The replacements whose own code may join, and the offsets of old code that may.
    let (mut new_code, mut old_code) = (Vec::new(), Vec::new());
    for (index, replacement) in change.replacements.iter().enumerate() {
        demand_unsplit(document, replacement)?;
        let (code, next) = (&replacement.code, skip_comments(text, replacement.span.end));
        let first = code.after(skip_comments(code, 0));
        let is_at_start = || {
            let start = skip_comments(text, replacement.span.start);
            begins_statement(document, start + usize::from(text.after(start).starts_with(';')))
        };
        if continues(rules, first) && replacement.lead.trim().is_empty() && is_at_start() {
            new_code.push(index);
        }
        if continues(rules, text.after(next)) && (begins_statement(document, next) || first.is_empty() && is_at_start())
        {
            old_code.push(next);
        }
    }
    if new_code.is_empty() && old_code.is_empty() {
        return Ok(());
    }
    let (after, splices) = change.preview(document)?;
    for (index, (replacement, splice)) in change.replacements.iter_mut().zip(&splices).enumerate() {
        if new_code.contains(&index) && is_joined(&after, skip_comments(&after.text, splice.new.start)) {
            match skip_comments(&replacement.code, 0) {
                0 => replacement.lead.push(';'),
                start => replacement.code.insert(start, ';'),
            }
        }
    }
    old_code.dedup();
    old_code.retain(|&offset| splice::map_kept(&splices, offset).is_some_and(|moved| is_joined(&after, moved)));
    change.replacements.extend(old_code.into_iter().map(|offset| Replacement::insert(offset, ";")));
    Ok(())
}
