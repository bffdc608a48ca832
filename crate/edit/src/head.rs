//! The comments, decorators and keywords before a declaration, read from its tokens.

use symbols::Document;
use syntax::{Language, Token, TokenKind, Tokens};
use text::{Span, Text};

use crate::Fragments;

/// Each part includes the white space after it. One that is absent is empty, at its place.
pub struct Head {
    pub comments: Span,
    pub decorators: Span,
    /// A doc comment between the decorators and the declaration.
    pub late_comments: Span,
    /// One for each group of the spec's `kept_keywords`.
    pub keywords: Vec<Span>,
    /// Where the declaration itself begins.
    pub end: usize,
}

impl Head {
    /// The head with which the span begins.
    pub fn of(document: &Document, span: &Span) -> Self {
        Self::from_tokens(document.language, document.text.before(span.end), span.start, document.tokens(span))
    }

    /// The head with which new code begins.
    pub fn read(language: &Language, code: &str) -> Self {
        Self::from_tokens(language, code, 0, language.tokens(code))
    }

    /// The group of keywords that is at this index in the spec.
    pub fn keyword(&self, group: usize) -> Span {
        self.keywords.get(group).cloned().unwrap_or(self.end..self.end)
    }

    fn from_tokens(language: &Language, text: &str, start: usize, tokens: Tokens) -> Self {
        let spec = &language.spec.editing;
        let groups = &spec.declarations.kept_keywords;
        let mut tokens = tokens.filter(Token::is_code).peekable();
        let next_start = |token: Option<&Token>| token.map_or(text.len(), |token| token.span.start);
        let first = next_start(tokens.peek());
        let (decorators, keywords) = (first..first, vec![0..0; groups.len()]);
        let mut head = Self { comments: start..first, decorators, late_comments: 0..0, keywords, end: first };
        let (mark, is_bracketed) =
            (spec.decorators.mark.as_deref().unwrap_or_default(), !spec.decorators.close.is_empty());
        while let Some(token) = tokens.next() {
            let word = token.text(text);
            let mut take = |wanted: &dyn Fn(&Token) -> bool| tokens.next_if(wanted).is_some();
            let is_a_name =
                text.after(text.skip_space(token.span.end)).starts_with(['(', ':', '=', '?', '<', ';', '!']);
            let group = groups.iter().zip(&mut head.keywords).find(|(group, _)| group.iter().next() == Some(word));
            let part = match group.filter(|_| !is_a_name) {
                Some((group, part)) => {
                    take(&|next| group.has(next.text(text)));
                    part
                }
                None if is_bracketed && text.after(token.span.start).starts_with(mark) => {
                    let is_mark = |next: &Token| next.span.start < token.span.start + mark.len();
                    while take(&|next| is_mark(next) || next.depth > 0 || next.kind == TokenKind::Close) {}
                    &mut head.decorators
                }
                None if mark != word => break,
                None if spec.decorators.own_lines => {
                    let continues = |next: &Token| next.depth > 0 || next.kind == TokenKind::Close;
                    while take(&|next| continues(next) || !text.begins_line(next.span.start)) {}
                    &mut head.decorators
                }
                None => {
                    while take(&|next| next.kind == TokenKind::Word)
                        && take(&|next| matches!(next.text(text), "." | ":"))
                    {}
                    if take(&|next| next.text(text) == "<") {
                        while take(&|next| next.depth > 0 || next.text(text) != "(") {}
                    }
                    while take(&|next| next.text(text) == "(" || next.depth > 0 || next.kind == TokenKind::Close) {}
                    &mut head.decorators
                }
            };
            head.end = next_start(tokens.peek());
            *part = if Span::is_empty(part) { token.span.start } else { part.start }..head.end;
        }
        let may_be_late = spec.decorators.on_any && !head.decorators.is_empty();
        let late = may_be_late.then(|| late_doc(language, text, &head.decorators)).flatten();
        head.decorators.end = late.unwrap_or(head.decorators.end);
        head.late_comments = late.unwrap_or(head.end)..head.end;
        let mut next = head.end;
        for part in head.keywords.iter_mut().rev() {
            *part = if Span::is_empty(part) { next..next } else { part.clone() };
            next = part.start;
        }
        head
    }
}

/// Where a doc comment begins that follows the last of the decorators, on a line of its own.
fn late_doc(language: &Language, text: &str, decorators: &Span) -> Option<usize> {
    let (code, spec) = (text.part(decorators.clone()), &language.spec.editing.doc_comments);
    spec.openers().find(|mark| code.contains(mark))?;
    let after = text.skip_space(text.next_line_start(decorators.start + language.code_end(code)));
    (after < decorators.end && spec.openers().any(|mark| text.after(after).starts_with(mark))).then_some(after)
}
