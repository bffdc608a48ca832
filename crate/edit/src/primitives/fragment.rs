//! Replaces text that may begin and end anywhere: in a line, in a comment, in a string.

use symbols::Document;
use syntax::fit::{Place, fit_tail};
use syntax::{Token, TokenKind};
use text::{Span, Text};

use crate::Replacement;

/// `context_start` is some place before `span`, outside the brackets that `code` may close. `exact` says that
/// the caller's anchor was the very text of `span`, so that its layout shows the caller's intent.
pub fn replace(document: &Document, context_start: usize, span: Span, code: &str, exact: bool) -> Replacement {
    let text = &*document.text;
    let core = text.trim_span(span.clone());
    let is_inline = !code.is_multiline() && !text.part(span.clone()).is_multiline() && !text.begins_line(core.start);
    if (exact && is_inline) || is_in_literal(document, span.start) {
        return Replacement::new(span, code);
    }
    if code.trim().is_empty() && text.begins_line(core.start) && text.ends_line(core.end) {
        return Replacement::delete(text.line_start(core.start)..text.next_line_start(core.end));
    }
    let (indent, new_core) = (text.indent_at(core.start), code.trim_span(0..code.len()));
    let breaks_line = exact && !text.begins_line(core.start) && code.before(new_core.start).is_multiline();
    let level = if breaks_line {
        level_after_break(document, core.start, code.indent_at(new_core.start))
    } else {
        indent.to_owned()
    };
    let place = Place { language: document.language, indent: &level, unit: document.unit() };
    let lines = code.part(code.line_start(new_core.start)..new_core.end);
    let fitted =
        match !lines.is_multiline() || (exact && !breaks_line && is_laid_out_like(lines, text.part(core.clone()))) {
            true => lines.trim_start().to_owned(),
            false => {
                let edited = [text.before(core.start), lines, text.after(core.end)].concat();
                let new = core.start..core.start + lines.len();
                let mut tokens = document.tokens_if_edited(&edited, &(context_start.min(new.start)..new.end));
                let outer = outermost_closed(&edited, &tokens, new.start).map(|opener| text.indent_at(opener));
                tokens.retain(|token| token.span.end > new.start);
                fit_tail(
                    edited.before(new.end),
                    new.start,
                    &tokens,
                    Place { indent: outer.unwrap_or(place.indent), ..place },
                )
            }
        };
    // At the edge of a line the file's white space stays; within a line the caller's counts.
    let edge = |space: &str, indent: &str| if space.is_multiline() { format!("\n{indent}") } else { space.to_owned() };
    let closes = text.after(text.skip_space(core.end)).starts_with([')', ']', '}']);
    let lead = (exact && !text.begins_line(core.start)).then(|| edge(code.before(new_core.start), &level));
    let trail = (exact && !text.ends_line(core.end))
        .then(|| edge(code.after(new_core.end), if closes { indent } else { &level }));
    let replaced = lead.as_ref().map_or(core.start, |_| span.start)..trail.as_ref().map_or(core.end, |_| span.end);
    Replacement::new(replaced, fitted).between(lead.unwrap_or_default(), trail.unwrap_or_default())
}

/// The indentation for new code that is broken off at `offset`, and came with `own`: the file's, or its own from the margin.
fn level_after_break(document: &Document, offset: usize, own: &str) -> String {
    let (text, unit) = (&*document.text, document.unit());
    let (indent, opens) = (text.indent_at(offset), text.before(offset).trim_end().ends_with(['(', '[', '{']));
    match own.strip_prefix(indent) {
        _ if own.is_empty() => indent.to_owned(),
        Some("") if !opens => indent.to_owned(),
        _ => format!("{indent}{unit}"),
    }
}

/// Where the outermost bracket opens, before `start`, that the new code closes at the start of a later line, or above
/// one. That line is the least indented, and belongs level with the bracket's own.
fn outermost_closed(edited: &str, tokens: &[Token], start: usize) -> Option<usize> {
    let (mut open, mut closed) = (Vec::new(), None);
    let last_line = tokens.last().map_or(0, |last| edited.line_start(last.span.start));
    for token in tokens {
        match token.kind {
            TokenKind::Open => open.push(token.span.start),
            TokenKind::Close => {
                let begins_later_line =
                    edited.begins_line(token.span.start) && edited.line_start(token.span.start) > start;
                let is_above_a_line = token.span.start >= start && token.span.start < last_line;
                closed =
                    open.pop().filter(|&opener| opener < start && (begins_later_line || is_above_a_line)).or(closed);
            }
            _ => {}
        }
    }
    closed
}

fn is_in_literal(document: &Document, offset: usize) -> bool {
    document.tokens(&(offset..offset + 1)).any(|token| token.kind == TokenKind::Literal && token.span.start < offset)
}

/// New code whose later lines begin where the anchor's do was written with the file's indentation.
/// That matters when the two close blocks that they did not open.
fn is_laid_out_like(new: &str, old: &str) -> bool {
    fn least_indent(code: &str) -> Option<&str> {
        let later_lines = code.lines().skip(1).filter(|line| !line.trim().is_empty());
        later_lines.map(|line| line.indent_at(0)).min_by_key(|indent| indent.len())
    }
    least_indent(old).is_some() && least_indent(new) == least_indent(old)
}
