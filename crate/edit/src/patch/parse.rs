//! Reads unified diffs and the `*** Begin Patch` form, with whatever prose or fence is around them.

use text::{ErrorCode, Result, Text, shorten};

use super::part::{BOM, FilePatch, Hunk, Line, Mark};
use super::{message, names};

const EMPTY_BLOB_INDEX: &str = "index e69de29";

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

fn opens_patch(line: &str) -> bool {
    ["*** Begin Patch", "diff --git ", "--- "].iter().any(|start| line.starts_with(start)) || directive(line).is_some()
}

/// A line such as `*** Update File: path`.
fn directive(line: &str) -> Option<(&'static str, String)> {
    let (name, path) = line.trim_start().strip_prefix("*** ")?.split_once(':')?;
    let known = ["Add File", "Update File", "Delete File", "Move to"];
    Some((known.into_iter().find(|known| known.eq_ignore_ascii_case(name))?, names::unquoted(path)))
}

/// `End Patch` of `*** End Patch`.
fn marker(line: &str) -> Option<&str> {
    line.trim().strip_prefix("*** ").map(|rest| rest.trim_end_matches([' ', '*']))
}

/// The folder of `cd folder && apply_patch <<EOF`.
fn working_folder(line: &str) -> Option<&str> {
    let (folder, command) = line.strip_prefix("cd ")?.split_once("&&")?;
    let is_applied = ["apply_patch", "applypatch"].iter().any(|name| command.trim_start().starts_with(name));
    is_applied.then(|| folder.trim().trim_matches(['"', '\'']))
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

/// What a file's header says of how to read its hunks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Header {
    /// `*** Update File:` and its like.
    Directive,
    /// Only `---` and `+++`.
    Names,
    /// It has a `diff` line, as the next file's then has.
    Command,
}

#[derive(Default)]
struct Parser<'a> {
    /// Without their `\n`.
    lines: Vec<&'a str>,
    at: usize,
    in_envelope: bool,
    in_fence: bool,
    in_mail: bool,
    /// Where the last `*** End Patch` is.
    last_end: Option<usize>,
    folder: Option<&'a str>,
    /// The patch was saved with CRLF.
    is_converted: bool,
}

pub fn parse(patch: &str) -> Result<Vec<FilePatch>> {
    let patch = patch.trim_start_matches(BOM);
    let ending = if patch.contains('\n') { '\n' } else { '\r' };
    let mut lines: Vec<&str> = patch.strip_suffix(ending).unwrap_or(patch).split(ending).collect();
    // The first header shows whether the whole patch was indented, or saved with CRLF.
    let mut rest = lines.iter().copied().skip_while(|line| !opens_patch(line.trim_start()) && !message::begins(line));
    let first = rest.next().unwrap_or_default();
    let is_converted = first.ends_with('\r');
    let change = rest.find(|line| line.trim_start().starts_with(['@', '+', '-']));
    let indent = Some(first.indent_at(0)).filter(|indent| change.is_none_or(|line| line.starts_with(indent)));
    for line in &mut lines {
        *line = line.strip_prefix(indent.unwrap_or_default()).unwrap_or(line);
        *line = line.strip_suffix('\r').filter(|_| is_converted).unwrap_or(line);
    }
    let last_end = lines.iter().rposition(|line| marker(line) == Some("End Patch"));
    let files = Parser { lines, last_end, is_converted, ..Parser::default() }.files()?;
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

    fn opens_file(&self, index: usize) -> bool {
        let line = self.line(index);
        let is_merge = line.starts_with("diff --cc ");
        is_merge
            || if line.starts_with("--- ") {
                self.has_names(index)
            } else {
                opens_patch(line) && !line.starts_with(' ')
            }
    }

    fn in_folder(&self, path: String) -> String {
        self.folder.filter(|_| !path.starts_with('/')).map(|folder| format!("{folder}/{path}")).unwrap_or(path)
    }

    fn files(mut self) -> Result<Vec<FilePatch>> {
        let mut files: Vec<FilePatch> = Vec::new();
        let mut commit = 0;
        while self.at < self.lines.len() {
            let line = self.line(self.at).trim_end();
            if let Some((name, path)) = directive(line).filter(|_| self.in_envelope || line.starts_with('*')) {
                files.push(self.envelope_file(name, path)?);
            } else if line.starts_with("diff --git ") || self.has_names(self.at) {
                files.push(FilePatch { commit, ..self.unified_file()? });
            } else if !self.in_envelope && message::begins(line) {
                (commit, self.in_mail) = (commit + 1, message::begins_mail(line));
                self.at = message::end(&self.lines, self.at, |index| self.opens_file(index));
            } else if !files.is_empty() && self.line(self.at) == message::SIGNATURE {
                self.at = message::signature_end(&self.lines, self.at);
            } else if line.starts_with("@@") {
                let Some(file) = files.last_mut() else {
                    return self.fail("begins a hunk of no file. Put `--- a/path` and `+++ b/path` above it.");
                };
                self.hunks(file, Header::Names)?;
            } else if line.starts_with("Binary files ") || line.starts_with("diff --cc ") {
                return self.fail("stands for a change that is no text patch. Make that change with run_command.");
            } else {
                self.folder = working_folder(line).or(self.folder);
                match marker(line) {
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
        let (line, path) = (self.line(self.at), self.in_folder(path));
        let doubtful_line = line.starts_with(' ').then(|| line.trim().to_owned());
        let (from, to) = ((name != "Add File").then(|| path.clone()), (name != "Delete File").then_some(path));
        let mut file = FilePatch { from, to, doubtful_line, ..FilePatch::default() };
        self.at += 1;
        if let Some(("Move to", path)) = directive(self.line(self.at)).filter(|_| name == "Update File") {
            file.to = Some(self.in_folder(path));
            self.at += 1;
        }
        if self.has_names(self.at) {
            self.at += 2;
        }
        self.hunks(&mut file, Header::Directive)?;
        Ok(file)
    }

    fn unified_file(&mut self) -> Result<FilePatch> {
        let mut file = FilePatch::default();
        let follows_command = self.at.checked_sub(1).is_some_and(|above| self.line(above).starts_with("diff "));
        if let Some(pair) = self.line(self.at).strip_prefix("diff --git ") {
            if let Some((old, new)) = names::pair(pair) {
                let (from, to) = names::paths(&old, &new, true);
                (file.from, file.to) = (Some(from), Some(to));
            }
            file.has_git_header = true;
            self.at += 1;
            while self.git_header(&mut file, pair)? {
                self.at += 1;
            }
        }
        let has_usual_prefix = self.line(self.at).starts_with("--- a/");
        if self.has_names(self.at) {
            let (old, new) = (self.line(self.at).after(4), self.line(self.at + 1).after(4));
            let (from, to) = names::sides(old, new, follows_command);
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
        let is_moved = file.has_git_header && file.to.is_some() && file.from != file.to;
        if let Some((from, to)) = file.from.as_deref().zip(file.to.as_deref().or(file.from.as_deref())) {
            file.unprefixed =
                names::shared_after_prefix(from, to).filter(|_| !has_usual_prefix && !is_moved).map(str::to_owned);
        }
        let header = if file.has_git_header || follows_command { Header::Command } else { Header::Names };
        self.hunks(&mut file, header)?;
        Ok(file)
    }

    /// Whether the line is one of those that git writes under `diff --git`.
    fn git_header(&self, file: &mut FilePatch, pair: &str) -> Result<bool> {
        let line = self.line(self.at).trim_end();
        // White space at the end is part of the name only if the `diff --git` line has it too.
        let whole = |name: &str| {
            let padded = format!("{name}{}", self.line(self.at).after(line.len()));
            if padded != name && format!("{pair} ").contains(&format!("{padded} ")) {
                padded
            } else {
                names::unquoted(name)
            }
        };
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
            (file.from, file.is_copy) = (Some(whole(name)), line.starts_with("copy"));
        } else if let Some(name) = after(&["rename to ", "copy to "]) {
            file.to = Some(whole(name));
        } else {
            // Git shows no hunk for an empty file. This one makes sure that it still is empty.
            if file.to.is_none() && line.starts_with(EMPTY_BLOB_INDEX) {
                file.hunks.push(Hunk { at_end: true, ..Hunk::default() });
            }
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

    /// Whether a `***` line with white space before it is the patch's own. In a hunk it could be context, and
    /// what follows it tells.
    fn is_padded_directive(&self, index: usize, may_be_context: bool) -> bool {
        let line = self.line(index);
        let is_plain = !may_be_context || !line.starts_with(' ');
        let below = || (index + 1..self.lines.len()).find(|&later| !self.line(later).trim().is_empty());
        let next = || below().map_or("", |later| self.line(later));
        let ends_part = || next().starts_with("*** ") || directive(next()).is_some() || below() == self.last_end;
        let ends_hunk = || next().starts_with("@@") || ends_part();
        match (directive(line), marker(line)) {
            (Some(("Add File", _)), _) => is_plain || next().starts_with('+') || ends_part(),
            (Some(("Delete File", _)), _) => is_plain || ends_part(),
            (Some(("Update File", _)), _) => is_plain || ends_hunk() || next().starts_with(['+', '-']),
            (_, Some("End of File")) => is_plain || ends_hunk(),
            (_, Some("End Patch")) => is_plain || self.last_end == Some(index),
            _ => false,
        }
    }

    /// Whether the line is the first after a hunk. `is_complete` says whether the hunk has the lines that its header
    /// counts, if it has counts.
    fn ends_body(&self, header: Header, is_complete: Option<bool>, may_be_context: bool) -> bool {
        let line = self.line(self.at);
        if self.in_envelope && self.is_padded_directive(self.at, may_be_context) {
            return true;
        }
        let is_removal = header == Header::Command && is_complete == Some(false)
            || header == Header::Directive && self.in_envelope && !self.line(self.at + 2).starts_with("@@ -");
        let is_signed = line == message::SIGNATURE
            && !self.in_envelope
            && (self.line(self.at + 1).starts_with(|first: char| first.is_ascii_digit())
                || is_complete == Some(true)
                    && (self.in_mail || !self.line(self.at + 1).starts_with([' ', '+', '-', '@'])));
        let is_message = is_complete == Some(true)
            && !self.in_envelope
            && (message::begins(line) || self.in_mail && !line.starts_with([' ', '+', '-', '\\']));
        is_signed
            || is_message
            || self.begins_part(self.at) && !(is_removal && line.starts_with('-'))
            || self.closes_fence(self.at)
    }

    /// A fence that is not a line of the file, written without its leading space.
    fn closes_fence(&self, index: usize) -> bool {
        let next = || (index + 1..self.lines.len()).find(|&later| is_fence(self.line(later)));
        let may_close = self.in_fence && !self.in_envelope && !self.line(index + 1).starts_with(['+', '-']);
        may_close && is_fence(self.line(index)) && next().is_none_or(|next| self.begins_part(next + 1))
    }

    fn hunks(&mut self, file: &mut FilePatch, form: Header) -> Result<()> {
        let mut anchors = Vec::new();
        loop {
            let header = self.line(self.at).strip_prefix("@@");
            let numbers = header.and_then(numbers);
            if let Some(header) = header {
                anchors.extend(anchor(header).filter(|_| numbers.is_none()));
                self.at += 1;
            }
            let no_hunk = (header.is_none() && form == Header::Command).then_some((0, 0));
            let lines = self.body(numbers.map(|(_, old, new)| (old, new)).or(no_hunk), file, form);
            let at_end = marker(self.line(self.at)) == Some("End of File");
            self.at += usize::from(at_end);
            if !lines.is_empty() {
                let only_adds = lines.iter().all(|line| line.mark == Mark::Added);
                let heading = numbers.and(header).and_then(|header| anchor(header.split_once("@@")?.1));
                file.hunks.push(Hunk {
                    hint: numbers.map(|(above, ..)| above),
                    heading,
                    at_end: at_end || (self.in_envelope && only_adds && anchors.is_empty() && numbers.is_none()),
                    anchors: std::mem::take(&mut anchors),
                    is_ordered: form == Header::Directive && numbers.is_none(),
                    is_from_git: file.is_from_git,
                    lines,
                });
            }
            while at_end && self.lines.get(self.at).is_some_and(|line| line.is_empty()) {
                self.at += 1;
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
    fn body(&mut self, counts: Option<(usize, usize)>, file: &FilePatch, form: Header) -> Vec<Line> {
        let (is_new_file, is_update) = (file.from.is_none(), file.from.is_some() && file.to.is_some());
        let mut body: Vec<Line> = Vec::new();
        // `sure` lines belong to the hunk; any after them are blank, or prose.
        let (mut old, mut new, mut sure, mut in_prose) = (0, 0, 0, false);
        let mut is_complete = false;
        while self.at < self.lines.len() {
            let raw = self.line(self.at);
            is_complete = counts == Some((old, new)) || is_complete && self.line(self.at - 1).is_empty();
            if self.ends_body(form, counts.map(|_| is_complete), is_update) {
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
