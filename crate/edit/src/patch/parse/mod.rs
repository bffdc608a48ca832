//! Reads unified diffs and the `*** Begin Patch` form, with whatever prose or fence is around them.

mod hunk_text;

use text::{ErrorCode, Result, Text, shorten};

use super::part::{BOM, FilePatch, Hunk};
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
}
