//! Which comments belong to a piece of code.

use text::{Span, Text};

use crate::Language;

/// A comment with one of these speaks of the file, whatever stands below it.
const FILE_MARKS: &[&str] = &[
    "@license",
    "@preserve",
    "@copyright",
    "licensed under",
    "spdx-",
    "@fileoverview",
    "@file",
    "@packagedocumentation",
    "@module",
    "<reference ",
    "@ts-nocheck",
    "@ts-check",
    "@flow",
    "@jsx",
    "@jsxfrag",
    "@jsximportsource",
    "@jsxruntime",
    "@jest-environment",
    "@vitest-environment",
    "eslint-disable ",
    "eslint-env",
    "frozen_string_literal:",
    "# typed:",
    "shellcheck shell",
];

/// What each line of the comment says, without the comment's own marks.
fn lines_of(comment: &str) -> impl Iterator<Item = &str> {
    comment.lines().map(|line| line.trim_start_matches(['/', '*', '#', '!', ' ', '\t']))
}

/// Where the mark stands in the text, unless it only begins a longer word.
fn find_mark(text: &str, mark: &str) -> Option<usize> {
    let runs_on =
        |at: usize| mark.ends_with(char::is_alphabetic) && text.after(at + mark.len()).starts_with(char::is_lowercase);
    text.match_indices(mark).map(|(at, _)| at).find(|&at| !runs_on(at))
}

/// Whether a line of the comment begins with a tool's instruction that holds the mark, as `prettier-ignore` holds `-ignore`.
pub fn is_directive(comment: &str, mark: &str) -> bool {
    let is_in_first_words = |line: &str| {
        find_mark(line, mark).is_some_and(|at| line.before(at).matches(' ').count() <= mark.trim().matches(' ').count())
    };
    comment.lines().any(|line| line.trim_start().starts_with(mark)) || lines_of(comment).any(is_in_first_words)
}

/// The encoding that a line such as `# -*- coding: latin-1 -*-` names.
pub fn declared_coding(line: &str) -> Option<&str> {
    let comment = line.trim_start().strip_prefix('#')?;
    comment.match_indices("coding").find_map(|(at, word)| {
        let rest = comment.after(at + word.len()).strip_prefix([':', '='])?.trim_start();
        rest.split(|it: char| !it.is_ascii_alphanumeric() && !"-_.".contains(it)).next().filter(|name| !name.is_empty())
    })
}

/// Bundlers keep such a comment, since it holds a licence.
pub fn is_banner(comment: &str) -> bool {
    comment.starts_with("/*!") || comment.starts_with("//!")
}

fn speaks_of_the_file(comment: &str) -> bool {
    let lower = comment.to_ascii_lowercase();
    let is_notice = |line: &str| {
        line.starts_with("copyright")
            || line.contains("copyright") && line.contains(|it: char| it.is_ascii_digit() || "(©".contains(it))
    };
    comment.starts_with("#!/")
        || declared_coding(comment).is_some()
        || lines_of(&lower).any(is_notice)
        || FILE_MARKS.iter().any(|mark| find_mark(&lower, mark).is_some())
}

fn is_region_mark(comment: &str) -> bool {
    let word = comment.trim_start_matches(['/', '#', ' ']).split([' ', ':', '\t', '\r']).next();
    (comment.contains('#') && word == Some("region")) || word == Some("endregion")
}

/// The offset of the next code, past white space and comments in C's style.
pub fn skip_comments(text: &str, offset: usize) -> usize {
    let mut next = text.skip_space(offset);
    loop {
        next = text.skip_space(match text.after(next).as_bytes() {
            [b'/', b'/', ..] => text.next_line_start(next),
            [b'/', b'*', ..] => text.after(next + 2).find("*/").map_or(text.len(), |length| next + length + 4),
            _ => return next,
        });
    }
}

/// `end`, or that of the comments below it that are indented deeper than `indent`, and so close its last block.
/// `comment_end` says where the comment ends that begins at an offset.
pub fn end_with_inner(text: &str, mut end: usize, indent: &str, comment_end: impl Fn(usize) -> Option<usize>) -> usize {
    let is_inner = |&start: &usize| !text.begins_line(start) || text.indent_at(start).len() > indent.len();
    while let Some(later) = Some(text.skip_space(end)).filter(is_inner).and_then(&comment_end) {
        end = text.skip_space_back(later);
    }
    end
}

/// Of comments in source order, the one that holds the byte at `offset`.
pub fn holding(comments: &[Span], offset: usize) -> Option<Span> {
    let index = comments.partition_point(|comment| comment.end <= offset);
    comments.get(index).filter(|comment| comment.start <= offset).cloned()
}

/// `span` with the comments directly above it and the one that ends its last line.
/// `comment_at` gives the comment that holds a byte. A data file has no `language`.
pub fn attach(
    text: &str,
    language: Option<&Language>,
    span: &Span,
    comment_at: impl Fn(usize) -> Option<Span>,
) -> Span {
    let inner_marks = || language.into_iter().flat_map(|it| it.spec.syntax.inner_comments.iter());
    let is_outer = |comment: &Span| !inner_marks().any(|mark| text.after(comment.start).starts_with(mark));
    let before = |offset: usize| {
        let end = text.skip_space_back(offset);
        let comment = comment_at(end.checked_sub(1)?).filter(is_outer)?;
        (text.part(end..offset).matches('\n').count() <= 1).then_some(comment)
    };
    let mut above: Vec<Span> = Vec::new();
    while let Some(comment) = before(above.last().unwrap_or(span).start) {
        above.push(comment);
    }
    // A comment after other code belongs to that code, unless it shares our line.
    above.pop_if(|top| !text.begins_line(top.start) && text.part(top.end..span.start).is_multiline());
    let opens_file = above.last().is_some_and(|top| {
        top.start < 200
            && text.before(top.start).trim().lines().all(|line| line.starts_with("#!") || line.starts_with("<?"))
    });
    let precedes_code = || {
        let is_prologue = |line: &str| line.trim_start().chars().next().is_none_or(|first| "#/*\"'".contains(first));
        above.last().is_some_and(|top| text.before(top.start).lines().all(is_prologue))
    };
    let is_header =
        |comment: &str| (opens_file && speaks_of_the_file(comment)) || (is_banner(comment) && precedes_code());
    if let Some(index) = above
        .iter()
        .position(|comment| is_header(text.part(comment.clone())) || is_region_mark(text.part(comment.clone())))
    {
        let header = above.get(index).is_some_and(|comment| is_header(text.part(comment.clone())));
        // A header may run over many line comments; only a doc comment is sure not to be part of it.
        let marks = || language.into_iter().flat_map(|it| it.spec.editing.doc_comments.marks.iter()).chain(["/**"]);
        let is_doc = |comment: &&Span| marks().any(|mark| text.after(comment.start).starts_with(mark));
        let docs = above.iter().take(index).take_while(is_doc).count();
        above.truncate(if header { docs } else { index });
    }
    let next = text.skip_space(span.end);
    let trailing =
        comment_at(next).filter(|comment| !text.part(span.end..next).is_multiline() && text.ends_line(comment.end));
    above.last().unwrap_or(span).start..trailing.map_or(span.end, |comment| text.skip_space_back(comment.end))
}
