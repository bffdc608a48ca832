//! The comments, decorators and keywords before a declaration, read from its tokens.

use syntax::javascript::TYPESCRIPT;
use syntax::language::Language;
use syntax::token::{Token, TokenKind};
use text::{Span, Text};

/// What stands before a declaration. Each part includes the white space after it.
#[derive(Default)]
pub struct Head {
    pub comments: Span,
    pub decorators: Span,
    pub export: Span,
    pub declare: Span,
    /// Where the declaration itself begins.
    pub end: usize,
}

impl Head {
    /// Reads the head of the declaration at `start`. A part that is absent is empty, at its place.
    pub fn read(text: &str, start: usize) -> Self {
        let code = text.after(start);
        let mut tokens = syntax::javascript::tokens(code).filter(Token::is_code).peekable();
        let next_start = |token: Option<&Token>| start + token.map_or(code.len(), |token| token.span.start);
        let first = next_start(tokens.peek());
        let mut head = Self { comments: start..first, decorators: first..first, end: first, ..Self::default() };
        while let Some(token) = tokens.next() {
            let mut take = |wanted: &dyn Fn(&Token) -> bool| tokens.next_if(wanted).is_some();
            let part = match token.text(code) {
                "@" => {
                    while take(&|next| next.kind == TokenKind::Word) && take(&|next| next.text(code) == ".") {}
                    if take(&|next| next.text(code) == "<") {
                        while take(&|next| next.depth > 0 || next.text(code) != "(") {}
                    }
                    while take(&|next| next.text(code) == "(" || next.depth > 0 || next.kind == TokenKind::Close) {}
                    &mut head.decorators
                }
                "export" if !code.after(code.skip_space(token.span.end)).starts_with(['(', ':', '=', '?']) => {
                    take(&|next| next.text(code) == "default");
                    &mut head.export
                }
                "declare" if code.after(code.skip_space(token.span.end)).starts_with(char::is_alphabetic) => {
                    &mut head.declare
                }
                _ => break,
            };
            head.end = next_start(tokens.peek());
            *part = if Span::is_empty(part) { start + token.span.start } else { part.start }..head.end;
        }
        if head.declare.is_empty() {
            head.declare = head.end..head.end;
        }
        if head.export.is_empty() {
            head.export = head.declare.start..head.declare.start;
        }
        head
    }
}
