//! Which comments go with a statement when it is moved or removed, and which must stay where they are.

use edit::block::braced;
use edit::{Change, lines};
use itertools::Itertools;
use symbols::Document;
use syntax::Node;
use syntax::comments::{is_directive, skip_comments};
use text::{Span, Text};

const RANGE_ENDINGS: [&str; 12] =
    ["-disable", "-enable", ":disable", ":enable", "-start", "-end", ":start", ":end", ":on", ":off", "-all", "-file"];
/// These declare something of their own, or tell the compiler how to read the file.
const FREE_TAGS: [&str; 8] =
    ["@typedef", "@callback", "@import ", "@jsx", "@ts-nocheck", "@ts-check", "@flow", "<reference "];
const SUPPRESSIONS: [&str; 5] = ["@ts-expect-error", "next-line", "-ignore", "disable-line", "$FlowFixMe"];

/// The words of a comment, without its markers.
pub fn comment_words(comment: &str) -> impl Iterator<Item = &str> {
    let inside = comment.trim_start_matches('/').trim_end_matches("*/");
    inside.split(|it: char| it.is_whitespace() || it == '*').filter(|word| !word.is_empty())
}

/// Whether the comment opens or closes a range, as `eslint-disable`, `#endif` and `c8 ignore start` do.
pub fn marks_a_range(comment: &str) -> bool {
    let words = comment_words(comment).take(3).collect_vec();
    let Some(first) = words.first() else { return false };
    RANGE_ENDINGS.iter().any(|ending| first.ends_with(ending))
        || [":disable:", ":enable:"].iter().any(|middle| first.contains(middle))
        || first.strip_prefix('#').is_some_and(|word| word.starts_with(char::is_alphabetic))
        || matches!(words.as_slice(), [_, "ignore", "start" | "stop" | "end"])
}

fn stands_alone(comment: &str) -> bool {
    let declares_globals = matches!(comment_words(comment).next(), Some("exported" | "global" | "globals"));
    marks_a_range(comment)
        || FREE_TAGS.iter().any(|tag| comment.contains(tag))
        || declares_globals && comment.starts_with("/*")
}

fn comments_in(document: &Document, span: Span) -> Vec<Span> {
    let tokens = (!span.is_empty()).then(|| document.tokens(&span)).into_iter().flatten();
    tokens.filter(|token| !token.is_code()).map(|token| token.span).collect()
}

/// `extent` without the comments that are not about `code`, which lies in it.
pub fn own_extent(document: &Document, extent: &Span, code: &Span) -> Span {
    let is_free = |comment: &Span| stands_alone(document.part(comment));
    let above = comments_in(document, extent.start..code.start).into_iter().rfind(is_free);
    let is_followed = comments_in(document, code.end..extent.end).iter().any(is_free);
    let start = above.map_or(extent.start, |comment| document.text.skip_space(comment.end));
    start..if is_followed { code.end } else { extent.end }
}

fn is_suppression(comment: &str) -> bool {
    SUPPRESSIONS.iter().any(|mark| is_directive(comment, mark))
}

/// An import with its comments. Those that open the file are its header, unless they instruct a tool.
pub fn extent_of(document: &Document, statement: Node) -> Span {
    let own = document.span(statement);
    let extent = own_extent(document, &document.with_comments(&own), &own);
    let above = document.text.part(extent.start..own.start);
    let opens_file = document.code().before(extent.start).trim().lines().all(|line| line.starts_with("#!"));
    if opens_file && above.is_multiline() && !is_suppression(above) { own.start..extent.end } else { extent }
}

/// The lines that silence a tool on an import's module, for a copy of it that stands on one line.
pub fn suppressions_of(document: &Document, statement: Node) -> String {
    let comments = comments_in(document, extent_of(document, statement));
    let lines = comments.iter().map(|comment| document.part(comment)).filter(|comment| is_suppression(comment));
    lines.map(|comment| format!("{}\n", comment.replace("disable-line", "disable-next-line"))).collect()
}

pub fn remove_statement(document: &Document, statement: Node) -> Change {
    braced::remove(document, document.root(), &extent_of(document, statement))
}

/// One change for each run of statements. Each is given with its block and its extent, in source order.
pub fn remove_statements<'a>(document: &Document, statements: impl Iterator<Item = (Node<'a>, Span)>) -> Vec<Change> {
    let text = &*document.text;
    let runs = statements.coalesce(|(block, first), (other, next)| {
        let adjoins = block == other && text.part(first.end..next.start).trim().is_empty();
        if adjoins { Ok((block, first.start..next.end)) } else { Err(((block, first), (other, next))) }
    });
    let remove = |(block, run): (Node, Span)| {
        // Before a word no semicolon or brace needs care, which spares a look at all the block's statements.
        match text.after(skip_comments(text, run.end)).starts_with(syntax::is_word_character) {
            true => lines::remove(text, &run).into(),
            false => braced::remove(document, block, &run),
        }
    };
    runs.map(remove).collect()
}
