//! A symbol's declaration on one line, without its body.

use syntax::TokenKind;
use text::{Text, on_one_line, shorten};

use crate::{Document, Kind, Symbol};

const MAX_CHARACTERS: usize = 240;

pub fn signature(document: &Document, symbol: &Symbol) -> String {
    // The node with an interface's braces may have its keyword too.
    let keyword = |body| document.part(body).find('{').filter(|_| symbol.kind == Kind::Interface).unwrap_or(0);
    let end = symbol.body.as_ref().map_or(symbol.outer.end, |body| body.start + keyword(body));
    let head = document.text.before(end.min(symbol.outer.start + 8 * MAX_CHARACTERS));
    let mut line = String::new();
    let mut previous: Option<(TokenKind, usize)> = None;
    for token in document.tokens(&(symbol.outer.start..head.len())).filter(|token| token.is_code()) {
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
