//! `replace_in_body` where indentation is meaning: the text is found, and this gives new statements their levels.

use std::cmp::Ordering;

use syntax::{Language, TokenKind};
use text::indent::width;
use text::{ErrorCode, Result, Span, Text};

use super::indented_code::Code;
use crate::{Change, Shape, Target};

/// The code, with its first line where the caller took it to be. That line often comes without
/// its indentation, while the later ones have either the file's or their own from the margin.
fn with_first_indent(language: &'static Language, code: &str, indent: &str) -> Code {
    let code = Code::fragment(language, code);
    let lines = code.lines();
    let is_absolute = match lines.as_slice() {
        _ if !code.text.indent_at(0).is_empty() || lines.iter().skip(1).any(|line| line.indent.is_empty()) => false,
        [first, ..] if first.span.start > 0 => !first.indent.is_empty(),
        // Its later lines are inside brackets.
        [_] => false,
        [first, second, ..] if first.opens_block() => {
            second.indent.len() > indent.len() && second.indent.starts_with(indent)
        }
        _ => true,
    };
    if is_absolute { Code::fragment(language, &format!("{indent}{}", code.text)) } else { code }
}

/// Whether each line goes deeper than the one before it, stays, or comes out.
fn steps(code: &Code) -> Vec<Ordering> {
    let lines = code.lines();
    lines.iter().zip(lines.iter().skip(1)).map(|(a, b)| width(b.indent).cmp(&width(a.indent))).collect()
}

pub fn relevel(target: &Target, mut change: Change) -> Result<Change> {
    let (document, text, operation) = (target.document, &*target.document.text, target.operation);
    let language = document.language;
    // No bracket ends a body, so a line with too little indentation would leave it unnoticed.
    if let Some(body) = target.symbol.body.as_ref().filter(|_| crate::actions::body::block_of(target).is_some()) {
        let is_in_body = change.replacements.iter().all(|it| text.skip_space(it.span.start) >= body.start);
        change.keeps = vec![(target.symbol.extent.clone(), if is_in_body { Shape::Node } else { Shape::Items })];
    }
    let Some(replacement) = change.replacements.first_mut() else { return Ok(change) };
    let old: Span = text.trim_span(replacement.span.clone());
    let at = document.tokens(&(target.symbol.extent.start..old.end)).find(|token| token.span.end > old.start);
    let is_inside = at.is_some_and(|it| {
        it.depth > 0 || it.kind == TokenKind::Close || (it.kind == TokenKind::Literal && it.span.start < old.start)
    });
    if is_inside {
        return Ok(change);
    }
    let indent = text.indent_at(old.start);
    let (anchor, found) = (operation.value.as_deref().unwrap_or_default(), text.part(old.clone()));
    if crate::operation::given(&operation.value_end).is_none() && !found.replace("\r\n", "\n").contains(anchor.trim()) {
        let (wanted, present) = (
            steps(&with_first_indent(language, anchor, indent)),
            steps(&Code::fragment(language, &format!("{indent}{found}"))),
        );
        if wanted.len() == present.len() && wanted != present {
            return ErrorCode::NoMatch.fail(format!(
                "`value` is in `{}` only with its statements in other blocks. Read the symbol, and copy the text with its indentation.",
                target.symbol.address()
            ));
        }
    }
    let code = with_first_indent(language, operation.new_code.as_deref().unwrap_or_default(), indent);
    let opens_body = crate::actions::body::block_of(target).is_some()
        && target.symbol.body.as_ref().is_some_and(|body| body.start == old.start);
    let code = if opens_body { code.into_body() } else { code };
    let has_levels = (opens_body && code.begins_with_docstring())
        || code.lines().len() > 1
        || code.lines().first().is_some_and(|first| code.text.line_start(first.span.start) > 0);
    let own = code.text.indent_at(0);
    // The same line at another depth is the caller's wish to move it into or out of a block.
    let (given, new) =
        (Code::fragment(language, anchor), Code::fragment(language, operation.new_code.as_deref().unwrap_or_default()));
    let is_shifted = text.begins_line(old.start)
        && given.text.indent_at(0) == indent
        && !new.text.indent_at(0).is_empty()
        && new.text.indent_at(0) != indent
        && given.text.lines().next().map(str::trim) == new.text.lines().next().map(str::trim);
    if is_shifted {
        (replacement.span.start, replacement.code) = (text.line_start(old.start), code.text.clone());
    } else if has_levels {
        replacement.code = code.moved(own, indent, document.unit()).trim_start_matches([' ', '\t']).to_owned();
    }
    Ok(change)
}
