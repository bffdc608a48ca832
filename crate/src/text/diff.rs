//! Unified diffs.

use std::fmt::Write;

use similar::{Algorithm, DiffOp, DiffTag};

use super::Text;

const CONTEXT: usize = 3;

#[derive(Default)]
pub struct Diff {
    pub text: String,
    pub added: usize,
    pub removed: usize,
}

/// A side that is None is a file that does not exist.
pub fn unified(path: &str, before: Option<&str>, after: Option<&str>) -> Diff {
    let mut diff = Diff::default();
    if before == after {
        return diff;
    }
    let (old_name, new_name) = (quoted("a/", path), quoted("b/", path));
    let _ = writeln!(diff.text, "diff --git {old_name} {new_name}");
    match (before, after) {
        (None, _) => diff.text.push_str("new file mode 100644\n"),
        (_, None) => diff.text.push_str("deleted file mode 100644\n"),
        _ => {}
    }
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

fn common_length<'a>(a: impl Iterator<Item = &'a [u8]>, b: impl Iterator<Item = &'a [u8]>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(chunk, _)| chunk.len()).sum()
}

/// How many bytes at each end are the same in both texts and too far from a change to be context.
fn unchanged_ends(old: &str, new: &str) -> (usize, usize) {
    const CHUNK: usize = 128;
    let mut head = common_length(old.as_bytes().chunks(CHUNK), new.as_bytes().chunks(CHUNK));
    for _ in 0..=CONTEXT {
        head = old.line_start(head.saturating_sub(1));
    }
    let (old_rest, new_rest) = (old.after(head).as_bytes(), new.after(head).as_bytes());
    let mut tail_start = old.len() - common_length(old_rest.rchunks(CHUNK), new_rest.rchunks(CHUNK));
    for _ in 0..=CONTEXT {
        tail_start = old.next_line_start(tail_start);
    }
    (head, old.len() - tail_start)
}

fn write_hunks(diff: &mut Diff, old: &str, new: &str) {
    let (head, tail) = unchanged_ends(old, new);
    let skipped = old.line_number(head) - 1;
    let lines_of = |text| lines_between(text, head, tail);
    let (mut old_lines, mut new_lines) = (lines_of(old), lines_of(new));
    let mut ops = similar::capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines);
    // A hunk with too little context after it would claim, to git, to end the file.
    let has_context = |op: &DiffOp| op.tag() == DiffTag::Equal && op.old_range().len() >= CONTEXT;
    if tail > 0 && !ops.last().is_some_and(has_context) {
        let context = || old.after(old.len() - tail).split_inclusive('\n').take(CONTEXT);
        let (mut old_index, mut new_index, mut len) = (old_lines.len(), new_lines.len(), context().count());
        if let Some(last) = ops.pop_if(|op| op.tag() == DiffTag::Equal) {
            (old_index, new_index) = (last.old_range().start, last.new_range().start);
            len += last.old_range().len();
        }
        ops.push(DiffOp::Equal { old_index, new_index, len });
        old_lines.extend(context());
        new_lines.extend(context());
    }
    for hunk in similar::group_diff_ops(ops, CONTEXT) {
        let Some(first) = hunk.first() else { continue };
        let range = |start: usize, count: usize| format!("{},{count}", skipped + start + usize::from(count > 0));
        let old_range = range(first.old_range().start, hunk.iter().map(|op| op.old_range().len()).sum());
        let new_range = range(first.new_range().start, hunk.iter().map(|op| op.new_range().len()).sum());
        let _ = writeln!(diff.text, "@@ -{old_range} +{new_range} @@");
        for op in hunk {
            let old_part = old_lines.get(op.old_range()).unwrap_or_default();
            let new_part = new_lines.get(op.new_range()).unwrap_or_default();
            if op.tag() == DiffTag::Equal {
                write_lines(&mut diff.text, ' ', old_part);
            } else {
                write_lines(&mut diff.text, '-', old_part);
                write_lines(&mut diff.text, '+', new_part);
                diff.removed += old_part.len();
                diff.added += new_part.len();
            }
        }
    }
}

fn lines_between(text: &str, head: usize, tail: usize) -> Vec<&str> {
    text.part(head..text.len() - tail).split_inclusive('\n').collect()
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
