//! Reads unified diffs and the `*** Begin Patch` form, with whatever prose or fence is around them.

use std::ops::Range;

use text::{ErrorCode, Result, Text, shorten};

use super::names;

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
    pub at_end: bool,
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
    pub is_copy: bool,
    /// It has an `index` line.
    pub is_from_git: bool,
    pub executable: Option<bool>,
    pub hunks: Vec<Hunk>,
}

pub const BOM: char = '\u{feff}';

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

fn opens_patch(line: &str) -> bool {
    ["*** Begin Patch", "diff --git ", "--- "].iter().any(|start| line.starts_with(start)) || directive(line).is_some()
}

/// A line such as `*** Update File: path`.
fn directive(line: &str) -> Option<(&'static str, String)> {
    let (name, path) = line.strip_prefix("*** ")?.split_once(':')?;
    let known = ["Add File", "Update File", "Delete File", "Move to"];
    Some((known.into_iter().find(|known| known.eq_ignore_ascii_case(name))?, names::unquoted(path)))
}

/// From `-12,3 +12,4`: the lines above the hunk, and how many it has before and after.
fn numbers(header: &str) -> Option<(usize, usize, usize)> {
    let range = |word: &str| {
        let (start, count) = word.split_once(',').unwrap_or((word, "1"));
        Some((start.parse::<u32>().ok()? as usize, count.parse::<u32>().ok()? as usize))
    };
    let mut words = header.split([' ', '@']).filter(|word| !word.is_empty());
    let (start, old) = range(words.next()?.strip_prefix('-')?)?;
    let (_, new) = range(words.next()?.strip_prefix('+')?)?;
    Some((if old == 0 { start } else { start.saturating_sub(1) }, old, new))
}

/// From `class A`, `class A @@` or `... @@ class A`. A stand-in for numbers, such as `-x,y +x,y @@`, is none.
fn anchor(header: &str) -> Option<String> {
    let is_code = |part: &&str| part.contains(char::is_alphabetic) && !(part.starts_with('-') && part.contains(" +"));
    header.rsplit("@@").map(str::trim).find(is_code).map(str::to_owned)
}

struct Parser<'a> {
    /// Without their `\n`.
    lines: Vec<&'a str>,
    at: usize,
    in_envelope: bool,
    in_fence: bool,
    /// The patch was saved with CRLF.
    is_converted: bool,
}

pub fn parse(patch: &str) -> Result<Vec<FilePatch>> {
    let patch = patch.trim_start_matches(BOM);
    let ending = if patch.contains('\n') { '\n' } else { '\r' };
    let mut lines: Vec<&str> = patch.strip_suffix(ending).unwrap_or(patch).split(ending).collect();
    // The first header shows whether the whole patch was indented, or saved with CRLF.
    let first = lines.iter().copied().find(|line| opens_patch(line.trim_start())).unwrap_or_default();
    let is_converted = first.ends_with('\r');
    for line in &mut lines {
        *line = line.strip_prefix(first.indent_at(0)).unwrap_or(line);
        *line = line.strip_suffix('\r').filter(|_| is_converted).unwrap_or(line);
    }
    let files = Parser { lines, at: 0, in_envelope: false, in_fence: false, is_converted }.files()?;
    if files.is_empty() {
        return ErrorCode::InvalidInput.fail(
            "The patch names no file. Begin it with `--- a/path` and `+++ b/path`, or with `*** Begin Patch` and `*** Update File: path`; or use `edits`.",
        );
    }
    Ok(files)
}

impl<'a> Parser<'a> {
    fn line(&self, index: usize) -> &'a str {
        self.lines.get(index).copied().unwrap_or_default()
    }

    fn fail<T>(&self, cause: &str) -> Result<T> {
        let line = shorten(self.line(self.at).trim_end(), 80);
        ErrorCode::InvalidInput.fail(format!("Line {} of the patch, `{line}`, {cause}", self.at + 1))
    }

    fn has_names(&self, index: usize) -> bool {
        self.line(index).starts_with("--- ") && self.line(index + 1).starts_with("+++ ")
    }

    fn files(mut self) -> Result<Vec<FilePatch>> {
        let mut files: Vec<FilePatch> = Vec::new();
        while self.at < self.lines.len() {
            let line = self.line(self.at).trim_end();
            if let Some((name, path)) = directive(line) {
                files.push(self.envelope_file(name, path)?);
            } else if line.starts_with("diff --git ") || self.has_names(self.at) {
                files.push(self.unified_file()?);
            } else if line.starts_with("@@") {
                let Some(file) = files.last_mut() else {
                    return self.fail("begins a hunk of no file. Put `--- a/path` and `+++ b/path` above it.");
                };
                self.hunks(file)?;
            } else if line.starts_with("Binary files ") || line.starts_with("diff --cc ") {
                return self.fail("stands for a change that is no text patch. Make that change with run_command.");
            } else {
                match line.strip_prefix("*** ").map(|rest| rest.trim_end_matches([' ', '*'])) {
                    Some("Begin Patch") => self.in_envelope = true,
                    Some("End Patch") => self.in_envelope = false,
                    _ if self.in_envelope && !line.is_empty() => {
                        return self
                            .fail("is not known. Use `*** Add File:`, `*** Update File:` or `*** Delete File:`.");
                    }
                    _ => self.in_fence ^= is_fence(line.trim_start()),
                }
                self.at += 1;
            }
        }
        if self.in_envelope {
            return ErrorCode::InvalidInput
                .fail("The patch has no `*** End Patch`, so it may have been cut short. Send it whole.");
        }
        Ok(files)
    }

    fn envelope_file(&mut self, name: &str, path: String) -> Result<FilePatch> {
        if name == "Move to" || path.is_empty() {
            return self.fail("has no file. Write `*** Update File: path`, then any `*** Move to: path`.");
        }
        let (from, to) = ((name != "Add File").then(|| path.clone()), (name != "Delete File").then_some(path));
        let mut file = FilePatch { from, to, ..FilePatch::default() };
        self.at += 1;
        if let Some(("Move to", path)) = directive(self.line(self.at)).filter(|_| name == "Update File") {
            file.to = Some(path);
            self.at += 1;
        }
        if self.has_names(self.at) {
            self.at += 2;
        }
        self.hunks(&mut file)?;
        Ok(file)
    }

    fn unified_file(&mut self) -> Result<FilePatch> {
        let mut file = FilePatch::default();
        if let Some(pair) = self.line(self.at).strip_prefix("diff --git ") {
            if let Some((old, new)) = names::pair(pair) {
                (file.from, file.to) = names::paths(Some(&old), Some(&new));
            }
            self.at += 1;
            while self.git_header(&mut file)? {
                self.at += 1;
            }
        }
        if self.has_names(self.at) {
            let side = |index: usize| names::side(self.line(index).after(4));
            let (from, to) = names::paths(side(self.at).as_deref(), side(self.at + 1).as_deref());
            // Git's own header has told the prefixes from the paths already.
            let agreed = |known: Option<String>, named: Option<String>| {
                named.map(|named| {
                    known.filter(|known| named.ends_with(known) || known.ends_with(&named)).unwrap_or(named)
                })
            };
            (file.from, file.to) = (agreed(file.from, from), agreed(file.to, to));
            self.at += 2;
        }
        if file.from.is_none() && file.to.is_none() {
            return self.fail("follows a header that names no file. Write `--- a/path` and `+++ b/path`.");
        }
        self.hunks(&mut file)?;
        Ok(file)
    }

    /// Whether the line is one of those that git writes under `diff --git`.
    fn git_header(&self, file: &mut FilePatch) -> Result<bool> {
        let line = self.line(self.at).trim_end();
        let after = |starts: &[&str]| starts.iter().find_map(|start| line.strip_prefix(start));
        let is_about_mode = after(&["new ", "old ", "deleted ", "index "]).is_some();
        if line == "GIT binary patch" || (is_about_mode && (line.ends_with(" 120000") || line.ends_with(" 160000"))) {
            return self
                .fail("is about a binary file, a symbolic link or a submodule. Apply that part with `git apply`.");
        }
        if let Some(mode) = after(&["new mode ", "new file mode "]) {
            file.executable = Some(u32::from_str_radix(mode, 8).is_ok_and(|mode| mode & 0o100 != 0));
            file.from = file.from.take().filter(|_| line.starts_with("new mode"));
        } else if line.starts_with("deleted file mode") {
            file.to = None;
        } else if let Some(name) = after(&["rename from ", "copy from "]) {
            (file.from, file.is_copy) = (Some(names::unquoted(name)), line.starts_with("copy"));
        } else if let Some(name) = after(&["rename to ", "copy to "]) {
            file.to = Some(names::unquoted(name));
        } else {
            file.is_from_git |= line.starts_with("index ") && !self.is_converted;
            return Ok(after(&["old mode ", "index ", "similarity index ", "dissimilarity index "]).is_some());
        }
        Ok(true)
    }

    fn begins_part(&self, index: usize) -> bool {
        let line = self.line(index);
        // A removed `-- x` above an added `++ y` looks like a header, so there must be more to tell by.
        let is_header = || {
            let is_prefixed = line.starts_with("--- a/") && self.line(index + 1).starts_with("+++ b/");
            self.has_names(index) && (is_prefixed || self.line(index + 2).starts_with("@@"))
        };
        ["@@", "*** ", "diff -", "Binary files "].iter().any(|start| line.starts_with(start)) || is_header()
    }

    /// A fence that is not a line of the file, written without its leading space.
    fn closes_fence(&self, index: usize) -> bool {
        let next = || (index + 1..self.lines.len()).find(|&later| is_fence(self.line(later)));
        let may_close = self.in_fence && !self.in_envelope && !self.line(index + 1).starts_with(['+', '-']);
        may_close && is_fence(self.line(index)) && next().is_none_or(|next| self.begins_part(next + 1))
    }

    fn hunks(&mut self, file: &mut FilePatch) -> Result<()> {
        let mut anchors = Vec::new();
        loop {
            let header = self.line(self.at).strip_prefix("@@");
            let numbers = header.and_then(numbers);
            if let Some(header) = header {
                anchors.extend(anchor(header).filter(|_| numbers.is_none()));
                self.at += 1;
            }
            let lines = self.body(numbers.map(|(_, old, new)| (old, new)), file.from.is_none());
            let at_end = self.line(self.at).trim_end() == "*** End of File";
            self.at += usize::from(at_end);
            if !lines.is_empty() {
                let only_adds = lines.iter().all(|line| line.mark == Mark::Added);
                let at_end = at_end || (self.in_envelope && only_adds && anchors.is_empty() && numbers.is_none());
                let (hint, anchors) = (numbers.map(|(above, ..)| above), std::mem::take(&mut anchors));
                file.hunks.push(Hunk { hint, anchors, at_end, is_from_git: file.is_from_git, lines });
            }
            if !self.line(self.at).starts_with("@@") {
                break;
            }
        }
        if file.hunks.is_empty() && file.from == file.to && file.executable.is_none() {
            let message = "The patch names the file but has no hunk for it. Add its `-` and `+` lines.";
            return Err(ErrorCode::InvalidInput.error(message).in_file(file.to.as_deref().unwrap_or_default()));
        }
        Ok(())
    }

    /// Counts are not trusted to end a hunk: that would drop the changes after them in silence.
    fn body(&mut self, counts: Option<(usize, usize)>, is_new_file: bool) -> Vec<Line> {
        let mut body: Vec<Line> = Vec::new();
        // `sure` lines belong to the hunk; any after them are blank, or prose.
        let (mut old, mut new, mut sure, mut in_prose) = (0, 0, 0, false);
        while self.at < self.lines.len() && !self.begins_part(self.at) && !self.closes_fence(self.at) {
            let raw = self.line(self.at);
            let is_complete = counts == Some((old, new));
            // `git format-patch` signs off with this line and its version.
            if raw == "-- " && self.line(self.at + 1).starts_with(|first: char| first.is_ascii_digit()) {
                break;
            }
            self.at += 1;
            if let Some(last) = body.last_mut().filter(|_| raw.starts_with("\\ ")) {
                last.text.push_str(last.ending.trim_end_matches('\n'));
                last.ending = "";
                continue;
            }
            let (content, ending) = raw.strip_suffix('\r').map_or((raw, "\n"), |content| (content, "\r\n"));
            let (mark, text) = match content.split_at_checked(1) {
                Some(("+", text)) => (Mark::Added, text),
                Some(("-", text)) => (Mark::Removed, text),
                Some((" ", text)) => (Mark::Context, text),
                _ => (Mark::Context, content),
            };
            let is_bare = text.len() == content.len();
            let must_be_content = self.in_envelope || (is_new_file && counts.is_some() && !is_complete);
            in_prose = mark == Mark::Context && (in_prose || (is_bare && !text.is_empty() && !must_be_content));
            body.push(Line { mark, text: text.to_owned(), ending });
            old += usize::from(mark != Mark::Added);
            new += usize::from(mark != Mark::Removed);
            let is_padding = content.is_empty() || (is_complete && content.trim().is_empty());
            if !in_prose && (!is_padding || counts == Some((old, new))) {
                sure = body.len();
            }
        }
        body.truncate(sure);
        body
    }
}
