//! What a patch says of one file.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Context,
    Removed,
    Added,
}

#[derive(Debug, Clone)]
pub struct Line {
    pub mark: Mark,
    pub text: String,
    /// Empty after `\ No newline at end of file`.
    pub ending: &'static str,
}

#[derive(Debug, Clone, Default)]
pub struct Hunk {
    /// How many lines stand above it, by its header.
    pub hint: Option<usize>,
    /// The lines after `@@` that lead to it, the outermost first.
    pub anchors: Vec<String>,
    /// What follows the numbers of its header: the last line above it that looked to git like a function's first.
    pub heading: Option<String>,
    pub at_end: bool,
    /// It is of the `*** Begin Patch` form, whose hunks are in the file's order.
    pub is_ordered: bool,
    /// Git wrote it and no editor has converted it, so its line endings are meant.
    pub is_from_git: bool,
    pub lines: Vec<Line>,
}

impl Hunk {
    pub fn without(&self, mark: Mark) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.mark != mark)
    }

    pub fn old_lines(&self) -> Vec<&str> {
        self.without(Mark::Added).map(|line| line.text.as_str()).collect()
    }

    /// How many lines of context it begins with, and ends with.
    pub fn margins(&self) -> (usize, usize) {
        let is_context = |line: &&Line| line.mark == Mark::Context;
        (self.lines.iter().take_while(is_context).count(), self.lines.iter().rev().take_while(is_context).count())
    }

    /// Each run of removed and added lines, with the indexes that it takes up among the old lines.
    pub fn changes(&self) -> impl Iterator<Item = (Range<usize>, &[Line])> {
        let is_context = |line: &Line| line.mark == Mark::Context;
        let mut passed = 0;
        self.lines.chunk_by(move |a, b| is_context(a) == is_context(b)).filter_map(move |run| {
            let from = passed;
            passed += run.iter().filter(|line| line.mark != Mark::Added).count();
            (!run.iter().any(is_context)).then_some((from..passed, run))
        })
    }
}

#[derive(Debug, Default)]
pub struct FilePatch {
    /// None if the file is added.
    pub from: Option<String>,
    /// None if the file is deleted.
    pub to: Option<String>,
    /// The path without its first folder, which `git apply` takes for a prefix whatever its name.
    pub unprefixed: Option<String>,
    /// Which of a series of commits it belongs to.
    pub commit: usize,
    /// Its `***` line, if that began with a space and so could be context of the hunk above.
    pub doubtful_line: Option<String>,
    /// It begins with `diff --git`.
    pub has_git_header: bool,
    pub is_copy: bool,
    /// It has an `index` line.
    pub is_from_git: bool,
    pub executable: Option<bool>,
    pub hunks: Vec<Hunk>,
}

pub const BOM: char = '\u{feff}';
