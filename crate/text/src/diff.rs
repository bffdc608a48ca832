//! Unified diffs.

use std::fmt::Write;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::{Splice, Text};

const CONTEXT: usize = 3;

#[derive(Default)]
pub struct Diff {
    pub text: String,
    pub added: usize,
    pub removed: usize,
}

/// A file's permission bits before and after a change, where they are known and matter.
#[derive(Debug, Clone, Copy, Default)]
pub struct Modes {
    pub old: Option<u32>,
    pub new: Option<u32>,
}

/// The lines `old` became the lines `new`. Both count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineChange {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Each with its line ending.
pub fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// The changes, if a few lines became wholly new ones and none moved, as in a rename. No diff is then shorter.
fn rewritten_in_place(old: &[&str], new: &[&str]) -> Option<Vec<LineChange>> {
    const FEW: usize = 100;
    if old.len() != new.len() {
        return None;
    }
    let differing = old.iter().zip(new).enumerate().filter(|(_, (a, b))| a != b);
    let mut changes: Vec<LineChange> = Vec::new();
    for (nth, (line, (_, written))) in differing.enumerate() {
        if nth >= FEW || old.contains(written) {
            return None;
        }
        let start = changes.pop_if(|last| last.old.end == line).map_or(line, |last| last.old.start);
        changes.push(LineChange { old: start..line + 1, new: start..line + 1 });
    }
    Some(changes)
}

/// In order, with at least one unchanged line between any two.
pub fn line_changes(old: &[&str], new: &[&str]) -> Vec<LineChange> {
    if let Some(changes) = rewritten_in_place(old, new) {
        return changes;
    }
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old, new) = (old.get(head..).unwrap_or_default(), new.get(head..).unwrap_or_default());
    let mut changes: Vec<LineChange> = Vec::new();
    let (mut old_at, mut new_at) = (head, head);
    for op in capture_diff_slices(Algorithm::Myers, old, new) {
        let (old, new) = (old_at..old_at + op.old_range().len(), new_at..new_at + op.new_range().len());
        (old_at, new_at) = (old.end, new.end);
        match changes.last_mut() {
            _ if op.tag() == DiffTag::Equal => {}
            Some(last) if last.old.end == old.start => (last.old.end, last.new.end) = (old.end, new.end),
            _ => changes.push(LineChange { old, new }),
        }
    }
    changes
}

/// A side that is None is a file that does not exist.
pub fn unified(path: &str, before: Option<&str>, after: Option<&str>) -> Diff {
    unified_with_modes(path, before, after, Modes::default())
}

/// Git knows of two modes only.
fn git_mode(mode: Option<u32>) -> &'static str {
    if mode.is_some_and(|mode| mode & 0o100 != 0) { "100755" } else { "100644" }
}

/// The `diff --git` line, and what became of the file and its mode.
pub fn header(path: &str, existed: bool, exists: bool, modes: Modes) -> String {
    let (old, new) = (git_mode(modes.old), git_mode(modes.new.or(modes.old)));
    let fate = match (existed, exists) {
        (false, _) => format!("new file mode {new}\n"),
        (_, false) => format!("deleted file mode {old}\n"),
        _ if old != new => format!("old mode {old}\nnew mode {new}\n"),
        _ => String::new(),
    };
    format!("diff --git {} {}\n{fate}", quoted("a/", path), quoted("b/", path))
}

pub fn unified_with_modes(path: &str, before: Option<&str>, after: Option<&str>, modes: Modes) -> Diff {
    let mut diff = Diff::default();
    if before == after && (after.is_none() || git_mode(modes.old) == git_mode(modes.new.or(modes.old))) {
        return diff;
    }
    diff.text = header(path, before.is_some(), after.is_some(), modes);
    let (old_name, new_name) = (quoted("a/", path), quoted("b/", path));
    let (old, new) = (before.unwrap_or_default(), after.unwrap_or_default());
    if old != new {
        // Git ends a name that has a space with a tab.
        let tab = if path.contains(' ') { "\t" } else { "" };
        let side = |text: Option<&str>, name: &str| text.map_or("/dev/null".to_owned(), |_| format!("{name}{tab}"));
        let _ = writeln!(diff.text, "--- {}\n+++ {}", side(before, &old_name), side(after, &new_name));
        write_hunks(&mut diff, old, new);
    }
    diff
}

fn quoted(prefix: &str, path: &str) -> String {
    if !path.contains(['"', '\\', '\n', '\r', '\t']) {
        return format!("{prefix}{path}");
    }
    let escaped = path.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{prefix}{}\"", escaped.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t"))
}

/// How many bytes at each end are the same in both texts and too far from a change to be context.
fn unchanged_ends(old: &str, new: &str) -> (usize, usize) {
    let Range { start: mut head, end: mut tail_start } = Splice::between(old, new).map_or(0..0, |splice| splice.old);
    for _ in 0..=CONTEXT {
        (head, tail_start) = (old.line_start(head.saturating_sub(1)), old.next_line_start(tail_start));
    }
    (head, old.len() - tail_start)
}

fn write_hunks(diff: &mut Diff, old: &str, new: &str) {
    let (head, tail) = unchanged_ends(old, new);
    let skipped = old.line_number(head) - 1;
    let lines_of = |text| lines_between(text, head, tail);
    let (mut old_lines, new_lines) = (lines_of(old), lines_of(new));
    let changes = line_changes(&old_lines, &new_lines);
    // A hunk with too little context after it would claim, to git, to end the file.
    old_lines.extend(old.after(old.len() - tail).split_inclusive('\n').take(CONTEXT));
    let old_part = |range: Range<usize>| old_lines.get(range).unwrap_or_default();
    for hunk in changes.chunk_by(|a, b| b.old.start - a.old.end <= 2 * CONTEXT) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
        let (above, below) = (first.old.start.min(CONTEXT), (old_lines.len() - last.old.end).min(CONTEXT));
        let range = |first: &Range<usize>, last: &Range<usize>| {
            let count = above + last.end - first.start + below;
            format!("{},{count}", skipped + first.start - above + usize::from(count > 0))
        };
        let _ = writeln!(diff.text, "@@ -{} +{} @@", range(&first.old, &last.old), range(&first.new, &last.new));
        let mut done = first.old.start - above;
        for change in hunk {
            write_lines(&mut diff.text, ' ', old_part(done..change.old.start));
            write_lines(&mut diff.text, '-', old_part(change.old.clone()));
            write_lines(&mut diff.text, '+', new_lines.get(change.new.clone()).unwrap_or_default());
            diff.removed += change.old.len();
            diff.added += change.new.len();
            done = change.old.end;
        }
        write_lines(&mut diff.text, ' ', old_part(done..done + below));
    }
}

fn lines_between(text: &str, head: usize, tail: usize) -> Vec<&str> {
    lines(text.part(head..text.len() - tail))
}

fn write_lines(out: &mut String, mark: char, lines: &[&str]) {
    for line in lines {
        out.push(mark);
        out.push_str(line);
        if !line.ends_with('\n') {
            out.push_str("\n\\ No newline at end of file\n");
        }
    }
}
