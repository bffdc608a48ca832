//! Edits of whole lines, which keep the ending of every other line.

use std::ops::Range;

use text::diff;

/// Replaces the lines `old`, counted from 0.
pub struct LineEdit {
    pub old: Range<usize>,
    /// Each with its ending.
    pub new: Vec<String>,
}

/// A line's content and its ending.
pub fn split(line: &str) -> (&str, &'static str) {
    let without = |ending| Some((line.strip_suffix(ending)?, ending));
    without("\r\n").or_else(|| without("\n")).unwrap_or((line, ""))
}

pub fn contents<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    lines.iter().map(|line| split(line).0).collect()
}

/// The ending for the `nth` line that takes the place of `old`: that of the line it replaces, or of the one above.
pub fn ending_for(lines: &[&str], old: &Range<usize>, nth: usize) -> &'static str {
    let model = (old.start + nth).min(old.end.saturating_sub(1));
    let endings = lines.iter().take(model + 1).rev().map(|line| split(line).1);
    endings.take(2).find(|ending| !ending.is_empty()).unwrap_or("\n")
}

/// `edits` are in order and do not overlap. A line with no ending gains one if another follows it.
pub fn apply(lines: &[&str], edits: &[LineEdit]) -> String {
    let mut text = String::new();
    let mut push = |line: &str, at: usize| {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push_str(ending_for(lines, &(at..at), 0));
        }
        text.push_str(line);
    };
    let mut done = 0;
    for edit in edits {
        lines.get(done..edit.old.start).unwrap_or_default().iter().for_each(|line| push(line, done));
        edit.new.iter().for_each(|line| push(line, edit.old.start));
        done = edit.old.end;
    }
    lines.get(done..).unwrap_or_default().iter().for_each(|line| push(line, done));
    text
}

/// `new`, whose lines end in LF, with the endings of `old`.
pub fn with_endings_of(old: &str, new: &str) -> String {
    if !old.contains("\r\n") {
        return new.to_owned();
    }
    let (lines, plain) = (diff::lines(old), old.replace("\r\n", "\n"));
    let new_lines = diff::lines(new);
    let edits = diff::line_changes(&diff::lines(&plain), &new_lines).into_iter().map(|change| {
        let written = new_lines.get(change.new).unwrap_or_default().iter().enumerate();
        let new = written.map(|(nth, line)| line.replace('\n', ending_for(&lines, &change.old, nth))).collect();
        LineEdit { old: change.old, new }
    });
    apply(&lines, &edits.collect::<Vec<_>>())
}
