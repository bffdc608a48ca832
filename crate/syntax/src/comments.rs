//! Which comments belong to a piece of code.

use text::{Span, Text};

use crate::ParsedFile;

/// A comment with one of these speaks of the file or a region, whatever stands below it.
const NOT_ABOUT_THE_NEXT_LINE: &[&str] = &[
    "copyright",
    "@license",
    "licensed under",
    "spdx-",
    "@fileoverview",
    "@file ",
    "@packagedocumentation",
    "@module",
    "<reference ",
    "@ts-nocheck",
    "@ts-check",
    "@flow",
    "@jsx",
    "-environment ",
    "eslint-disable ",
    "eslint-env",
    "coding:",
    "coding=",
    "#!/",
    "frozen_string_literal:",
    "# typed:",
    "shellcheck shell",
];

fn speaks_of_the_file(comment: &str) -> bool {
    let lower = comment.to_ascii_lowercase();
    NOT_ABOUT_THE_NEXT_LINE.iter().any(|mark| lower.contains(mark))
}

fn is_region_mark(comment: &str) -> bool {
    let words = comment.trim_start_matches(['/', '#', ' ']);
    (comment.contains('#') && words.starts_with("region")) || words.starts_with("endregion")
}

/// `span` with the comments directly above it and the one that ends its last line.
/// `comment_at` gives the comment that holds a byte.
pub fn attach(file: &ParsedFile, span: &Span, comment_at: impl Fn(usize) -> Option<Span>) -> Span {
    let (text, inner_marks) = (&*file.text, &file.language.spec.syntax.inner_comments);
    let is_outer = |comment: &Span| !inner_marks.iter().any(|mark| text.after(comment.start).starts_with(mark));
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
    let is_header = |comment: &str| opens_file && speaks_of_the_file(comment);
    if let Some(index) = above
        .iter()
        .position(|comment| is_header(text.part(comment.clone())) || is_region_mark(text.part(comment.clone())))
    {
        let header = above.get(index).is_some_and(|comment| is_header(text.part(comment.clone())));
        // A header may run over many line comments; only a doc comment is sure not to be part of it.
        let marks = || file.language.spec.editing.doc_comments.marks.iter().chain(["/**"]);
        let is_doc = |comment: &&Span| marks().any(|mark| text.after(comment.start).starts_with(mark));
        let docs = above.iter().take(index).take_while(is_doc).count();
        above.truncate(if header { docs } else { index });
    }
    let next = text.skip_space(span.end);
    let trailing =
        comment_at(next).filter(|comment| !text.part(span.end..next).is_multiline() && text.ends_line(comment.end));
    above.last().unwrap_or(span).start..trailing.map_or(span.end, |comment| text.skip_space_back(comment.end))
}
