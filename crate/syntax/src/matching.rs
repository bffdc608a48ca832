//! Finds a piece of code in a span: exactly, or else ignoring layout.

use std::borrow::Cow;

use text::{Span, Text, on_one_line};

use super::token::{TokenKind, without_quote_style};
use crate::language::Language;

pub struct Matches {
    pub spans: Vec<Span>,
    pub exact: bool,
}

pub fn find(text: &str, within: &Span, needle: &str, language: &Language) -> Matches {
    let haystack = text.part(within.clone());
    let place = |spans: Vec<Span>, exact| {
        let spans = spans.into_iter().map(|span| span.start + within.start..span.end + within.start);
        Matches { spans: spans.collect(), exact }
    };
    let with_lf = needle.replace("\r\n", "\n");
    let mut spans = find_exactly(haystack, &with_lf);
    if with_lf.is_multiline() {
        let with_crlf = find_exactly(haystack, &with_lf.replace('\n', "\r\n"));
        spans.retain(|span| !with_crlf.iter().any(|other| other.end == span.end));
        spans.extend(with_crlf);
    }
    if spans.is_empty() { place(find_tokens(haystack, needle, language), false) } else { place(spans, true) }
}

/// Occurrences that overlap count too: `aa` is ambiguous in `aaa`.
fn find_exactly(haystack: &str, needle: &str) -> Vec<Span> {
    const ENOUGH: usize = 1000;
    let finder = memchr::memmem::Finder::new(needle);
    let find_from = |from: usize| Some(from + finder.find(haystack.as_bytes().get(from..)?)?);
    let starts = std::iter::successors(find_from(0), |&start| find_from(start + 1));
    starts.take(ENOUGH).map(|start| start..start + needle.len()).collect()
}

/// The tokens that are not layout, each in a form free of it.
pub fn essentials<'a>(code: &'a str, tokens: crate::token::Tokens) -> Vec<(Cow<'a, str>, Span)> {
    let mut kept: Vec<(Cow<str>, Span)> = Vec::new();
    for token in tokens {
        let text = token.text(code);
        if token.kind == TokenKind::Close {
            kept.pop_if(|(last, _)| last == ",");
        }
        let form = match token.kind {
            TokenKind::Literal => without_quote_style(text).into(),
            TokenKind::Comment => on_one_line(text).into(),
            _ if text == ";" => continue,
            _ => text.into(),
        };
        kept.push((form, token.span));
    }
    kept
}

fn find_tokens(haystack: &str, needle: &str, language: &Language) -> Vec<Span> {
    let (all, wanted) = (essentials(haystack, language.tokens(haystack)), essentials(needle, language.tokens(needle)));
    if wanted.is_empty() {
        return Vec::new();
    }
    let takes_semicolon = needle.trim_end().ends_with(';');
    let equal = |window: &&[(Cow<str>, Span)]| window.iter().zip(&wanted).all(|(a, b)| a.0 == b.0);
    let span_of = |window: &[(Cow<str>, Span)]| {
        let (start, end) = (window.first()?.1.start, window.last()?.1.end);
        let has_semicolon = haystack.after(end).starts_with(';');
        // `return a;` must not match the start of `return a + b`.
        let ends_statement = has_semicolon
            || haystack.ends_line(end)
            || language
                .tokens(haystack.after(end))
                .next()
                .is_some_and(|next| !next.is_code() || next.kind == TokenKind::Close);
        (!takes_semicolon || ends_statement).then(|| start..end + usize::from(takes_semicolon && has_semicolon))
    };
    all.windows(wanted.len()).filter(equal).filter_map(span_of).collect()
}

/// The start of the line in `within` that is most like the needle's first line.
pub fn nearest_line(text: &str, within: &Span, needle: &str) -> Option<usize> {
    let wanted = needle.trim().lines().next()?.before(200);
    let mut offset = within.start;
    let scored = text.part(within.clone()).split_inclusive('\n').map(|line| {
        offset += line.len();
        (strsim::sorensen_dice(wanted, line.trim().before(200)), offset - line.len())
    });
    scored
        .filter(|&(score, _)| score > 0.3)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
        .map(|(_, start)| start)
}
