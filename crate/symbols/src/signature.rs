//! A symbol's declaration on one line, without its body.

use syntax::TokenKind;
use text::{Text, on_one_line, shorten};

use crate::{Document, Kind, Symbol, decorators};

const MAX_CHARACTERS: usize = 240;
const MAX_DECORATOR_BYTES: usize = 80;

/// Where any declaration may have decorators, long ones would crowd it out.
fn start_of(document: &Document, symbol: &Symbol) -> usize {
    let has_head = symbol.name.as_ref().is_some_and(|name| name.start > symbol.outer.start + MAX_DECORATOR_BYTES);
    let may_be_long = has_head && document.language.spec.editing.decorators.on_any;
    let last = may_be_long.then(|| decorators(document, symbol).pop()).flatten();
    let is_own_line = |end: &usize| *end > symbol.outer.start + MAX_DECORATOR_BYTES && document.text.ends_line(*end);
    last.map(|last| last.end).filter(is_own_line).unwrap_or(symbol.outer.start)
}

pub fn signature(document: &Document, symbol: &Symbol) -> String {
    // The node with an interface's braces may have its keyword too.
    let keyword = |body| document.part(body).find('{').filter(|_| symbol.kind == Kind::Interface).unwrap_or(0);
    let end = symbol.body.as_ref().map_or(symbol.outer.end, |body| body.start + keyword(body));
    let start = start_of(document, symbol);
    let head = document.text.before(end.min(start + 8 * MAX_CHARACTERS));
    let mut line = String::new();
    let mut previous: Option<(TokenKind, usize)> = None;
    for token in document.tokens(&(start..head.len())).filter(|token| token.is_code()) {
        if let Some((kind, end)) = previous {
            let gap = head.part(end..token.span.start);
            let hugs = gap.is_multiline()
                && (kind == TokenKind::Open
                    || token.kind == TokenKind::Close
                    || line.ends_with('<')
                    || token.text(head) == ">");
            if hugs && line.ends_with(',') {
                line.pop();
            }
            if !gap.is_empty() && (!hugs || line.ends_with('{') || token.text(head) == "}") {
                line.push(' ');
            }
        }
        line.push_str(head.after(token.span.start).before(token.span.len()));
        previous = Some((token.kind, token.span.end));
    }
    let line = on_one_line(&line);
    shorten(line.trim_end_matches([';', ',', ':', '=', ' ']), MAX_CHARACTERS)
}
