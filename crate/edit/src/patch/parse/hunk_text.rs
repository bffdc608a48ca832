//! Reads the hunks under one file's header, and tells where each ends.

use text::{ErrorCode, Result};

use super::{Header, Parser, directive, is_fence, marker};
use crate::patch::message;
use crate::patch::part::{FilePatch, Hunk, Line, Mark};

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

impl Parser<'_> {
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

    pub(super) fn hunks(&mut self, file: &mut FilePatch, form: Header) -> Result<()> {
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
