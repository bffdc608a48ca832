//! Carries out what a patch says of each file: to add, update, delete, move or copy it.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::{Document, Seen};
use text::{Encoding, ErrorCode, Result};

use super::TextEdit;
use super::haystack::Fit;
use super::hunks::{self, Original, Patched};
use super::part::{BOM, FilePatch, Hunk, Line, Mark};
use crate::rewrite::rewrite;
use crate::{Batch, Replacement};

fn describe(places: &[(usize, Fit)]) -> String {
    let groups = places.iter().map(|&(line, fit)| (fit, line)).into_group_map();
    let group = |(fit, lines): (Fit, Vec<usize>)| {
        let how = match fit {
            Fit::Exact => "exactly",
            Fit::Space => "ignoring layout (white space)",
            Fit::Spelling => "ignoring the form of quotes, dashes and accents",
            Fit::Layout => "ignoring layout (line breaks, quotes, semicolons)",
        };
        format!("matched {how} at {} {}", if lines.len() == 1 { "line" } else { "lines" }, lines.iter().join(", "))
    };
    groups.into_iter().sorted().map(group).join("; ")
}

/// A file as it was when it was taken to be moved or copied.
#[derive(Clone)]
struct Source {
    file: Original,
    seen: Seen,
    mode: Option<u32>,
}

pub struct Patcher<'a> {
    pub batch: Batch<'a>,
    allow_syntax_errors: bool,
    has_modes: bool,
    /// The files that the commit under way copies, as they were before it. Git describes a copy by that.
    copied: FxHashMap<String, Source>,
    /// The files that have made way for another, and that a later part of the commit moves or deletes.
    displaced: FxHashMap<String, Source>,
}

impl<'a> Patcher<'a> {
    pub fn new(batch: Batch<'a>, allow_syntax_errors: bool, has_modes: bool) -> Self {
        Self { batch, allow_syntax_errors, has_modes, copied: FxHashMap::default(), displaced: FxHashMap::default() }
    }

    pub fn parts(&mut self, parts: &[FilePatch]) -> Result<()> {
        for (index, part) in parts.iter().enumerate() {
            self.batch.operation = index;
            let above = index.checked_sub(1).and_then(|above| parts.get(above));
            let rest = parts.iter().skip(index).take_while(|other| other.commit == part.commit);
            let path = part.from.as_deref().or(part.to.as_deref()).unwrap_or_default();
            let carry_out = || {
                if above.is_none_or(|above| above.commit != part.commit) {
                    self.keep_copied(rest.clone())?;
                }
                self.rule_out_context(part, above)?;
                self.make_way(part, rest.skip(1))?;
                self.part(part)
            };
            carry_out().map_err(|error| error.in_file(path).in_operation(index))?;
        }
        Ok(())
    }

    fn original(&mut self, path: &str) -> Result<Original> {
        let draft = self.batch.draft(path)?;
        let (text, encoding) = (draft.text()?, draft.encoding());
        Ok(Original { path: path.to_owned(), text, encoding, parsed: draft.document().ok() })
    }

    fn source(&mut self, path: &str) -> Result<Source> {
        let mode = self.batch.modes.get(path).and_then(|modes| modes.new);
        Ok(Source { file: self.original(path)?, seen: self.batch.draft(path)?.seen.clone(), mode })
    }

    fn keep_copied<'p>(&mut self, commit: impl Iterator<Item = &'p FilePatch>) -> Result<()> {
        self.copied.clear();
        for path in commit.filter(|part| part.is_copy).filter_map(|part| part.from.as_deref()).unique() {
            if self.batch.draft(path)?.exists() {
                let source = self.source(path)?;
                self.copied.insert(path.to_owned(), source);
            }
        }
        Ok(())
    }

    /// A line of a file that quotes a patch must not be taken for an order.
    fn rule_out_context(&mut self, part: &FilePatch, above: Option<&FilePatch>) -> Result<()> {
        let updated = above.filter(|above| above.from.is_some()).and_then(|above| above.to.as_deref());
        let Some((line, path)) = part.doubtful_line.as_deref().zip(updated) else { return Ok(()) };
        if !self.batch.draft(path)?.text()?.contains(line) {
            return Ok(());
        }
        ErrorCode::InvalidInput.fail(format!(
            "`{line}` is indented, and could be a line of {path} or begin another file. Take its indentation away, or change {path} with `edits`."
        ))
    }

    /// Git lists a commit's files by name, so one may arrive at a path before the one that is there has left.
    fn make_way<'p>(&mut self, part: &FilePatch, mut later: impl Iterator<Item = &'p FilePatch>) -> Result<()> {
        let Some(to) = part.to.as_deref().filter(|_| part.has_git_header && part.from != part.to) else {
            return Ok(());
        };
        if self.batch.draft(to)?.exists()
            && !self.displaced.contains_key(to)
            && later.find(|other| other.from == part.to && !other.is_copy).is_some_and(|other| other.to != part.to)
        {
            let source = self.source(to)?;
            self.displaced.insert(to.to_owned(), source);
            self.batch.draft(to)?.delete()?;
        }
        Ok(())
    }

    fn write(&mut self, path: &str, patched: &Patched) -> Result<()> {
        let draft = self.batch.draft(path)?;
        // What an earlier step broke, a later one may mend: the checker sees the end result.
        let was_whole =
            draft.original.as_ref().is_some_and(|file| file.document().is_ok_and(|old| !old.root().has_error()));
        let is_midway = was_whole && draft.document().is_ok_and(|now| now.root().has_error());
        draft.allow_syntax_errors = self.allow_syntax_errors || is_midway;
        rewrite(&mut self.batch, path, &patched.text, patched.encoding)?;
        self.report(path, patched);
        Ok(())
    }

    fn report(&mut self, path: &str, patched: &Patched) {
        let warning = |(line, doubt): &(usize, &str)| {
            format!("{path}:{line}: a hunk went here, as with git, but {doubt}. Check the place.")
        };
        self.batch.warnings.extend(patched.doubts.iter().map(warning));
        if !patched.places.is_empty() {
            self.batch.notes.push(format!("{path}: {}", describe(&patched.places)));
        }
    }

    /// Only exact occurrences count, but for their line endings.
    fn everywhere(&mut self, path: &str, old: &str, new: &str) -> Result<Patched> {
        let file = self.original(path)?;
        let plain = old.replace("\r\n", "\n");
        let forms = [plain.replace('\n', "\r\n"), plain].into_iter().dedup().collect_vec();
        let found = forms.iter().flat_map(|form| file.text.match_indices(form.as_str()));
        let mut spans = found.map(|(start, form)| start..start + form.len()).sorted_by_key(|it| it.start).collect_vec();
        spans.dedup_by(|later, earlier| later.start < earlier.end);
        if spans.is_empty() {
            return ErrorCode::NoMatch.fail(
                "`old` is not in the file. With `replace_all` it must match exactly: read the file, and copy it.",
            );
        }
        self.batch.notes.push(format!("{path}: {} replaced", spans.len()));
        let written = spans.into_iter().map(|span| (span.clone(), Replacement::new(span, new).render(&file.text).0));
        let (text, _) = text::splice::apply(&file.text, &written.collect_vec())?;
        hunks::check_charset(file.encoding, &file.text, &text)?;
        Ok(Patched { text, encoding: file.encoding, ..Patched::default() })
    }

    pub fn pair(&mut self, TextEdit { path, old, new, replace_all }: &TextEdit) -> Result<()> {
        let draft = self.batch.draft(path)?;
        let patched = if *replace_all == Some(true) && !old.is_empty() {
            self.everywhere(path, old, new)?
        } else if !old.trim_start_matches(BOM).is_empty() {
            let mut patched = hunks::apply_pair(&self.original(path)?, old, new)?;
            // An exact match is what was asked for, and needs no word.
            patched.places.retain(|(_, fit)| *fit != Fit::Exact);
            patched
        } else if draft.text().is_ok_and(|text| !text.is_empty()) {
            return ErrorCode::AlreadyExists
                .fail("An empty `old` makes a new file, and this one exists. Give the text to replace as `old`.");
        } else {
            Patched { text: new.clone(), encoding: draft.encoding(), ..Patched::default() }
        };
        self.write(path, &patched)
    }

    fn part(&mut self, part: &FilePatch) -> Result<()> {
        let is_whole_file = |hunk: &Hunk| hunk.hint == Some(0) && hunk.old_lines().is_empty();
        let begins_empty = !part.hunks.is_empty() && part.hunks.iter().all(is_whole_file);
        match (part.from.as_deref(), part.to.as_deref()) {
            (None, Some(to)) => self.add(to, part)?,
            (Some(from), Some(to)) if from != to => self.relocate(from, to, part)?,
            (Some(path), Some(_)) if begins_empty && !self.batch.draft(path)?.exists() => self.add(path, part)?,
            (Some(path), Some(_)) => self.update(path, part)?,
            (Some(from), None) => self.delete(from, part)?,
            (None, None) => {}
        }
        if let (Some(path), Some(executable)) = (&part.to, part.executable) {
            self.set_executable(path, executable, part.from.is_none());
        }
        Ok(())
    }

    fn update(&mut self, path: &str, part: &FilePatch) -> Result<()> {
        let patched = hunks::apply_hunks(&self.original(path)?, &part.hunks)?;
        self.write(path, &patched)
    }

    fn add(&mut self, path: &str, part: &FilePatch) -> Result<()> {
        let mut whole = Hunk::default();
        for line in part.hunks.iter().flat_map(|hunk| &hunk.lines) {
            if line.mark != Mark::Added && !line.text.is_empty() {
                return ErrorCode::InvalidInput
                    .fail("A line of the new file does not begin with `+`. Begin each line so.");
            }
            whole.lines.push(Line { mark: Mark::Added, ..line.clone() });
        }
        let draft = self.batch.draft(path)?;
        let mut patched = hunks::apply_hunks(&Original::default(), &[whole])?;
        match draft.text() {
            Err(_) => draft.create(Encoding::default())?,
            // Nothing is lost if the file is blank, or says the same.
            Ok(text) if text.trim().is_empty() || text.lines().eq(patched.text.lines()) => {}
            Ok(_) => {
                return ErrorCode::AlreadyExists.fail(
                    "The file exists already. Edit it, or choose another path. To replace all of it, delete it earlier in the same patch.",
                );
            }
        }
        // A file that is deleted and added in one patch is rewritten, and keeps how it is saved.
        if let Some(original) = draft
            .original
            .as_ref()
            .filter(|_| !part.is_from_git && !patched.text.contains('\r') && !patched.encoding.bom)
        {
            hunks::check_charset(original.encoding, &original.text, &patched.text)?;
            patched.text = crate::line_edits::with_endings_of(&original.text, &patched.text);
            patched.encoding = original.encoding;
        }
        patched.places.clear();
        self.write(path, &patched)
    }

    fn delete(&mut self, path: &str, part: &FilePatch) -> Result<()> {
        let displaced = self.displaced.remove(path).map(|source| source.file);
        let is_gone = displaced.is_some();
        if !part.hunks.is_empty()
            && !hunks::apply_hunks(&displaced.map_or_else(|| self.original(path), Ok)?, &part.hunks)?
                .text
                .trim()
                .is_empty()
        {
            return ErrorCode::NoMatch
                .fail("The patch deletes the file, which has lines that the patch does not show. Read it, then delete it with `*** Delete File:`.");
        }
        if is_gone { Ok(()) } else { self.batch.draft(path)?.delete() }
    }

    fn relocate(&mut self, from: &str, to: &str, part: &FilePatch) -> Result<()> {
        let taken = if part.is_copy { self.copied.get(from).cloned() } else { self.displaced.remove(from) };
        let leaves_now = taken.is_none() && !part.is_copy;
        let Source { file, mut seen, mode } = taken.map_or_else(|| self.source(from), Ok)?;
        let patched = hunks::apply_hunks(&file, &part.hunks)?;
        // Only the source knows which errors are old, so a file that has some under both names is checked there.
        let is_broken = |document: &Document| !document.problems().is_empty();
        let as_target = || Document::parse(to, file.text.clone(), syntax::language::require(to)?);
        let had_errors = file.parsed.as_deref().is_some_and(is_broken) && as_target().is_ok_and(|it| is_broken(&it));
        if leaves_now {
            self.batch.draft(from)?.allow_syntax_errors = self.allow_syntax_errors || !had_errors;
            rewrite(&mut self.batch, from, &patched.text, patched.encoding)?;
            let source = self.batch.draft(from)?;
            if had_errors {
                source.finish()?;
            }
            seen = source.seen.clone();
            source.delete()?;
        }
        self.report(if leaves_now { from } else { to }, &patched);
        let target = self.batch.draft(to)?;
        target.create(patched.encoding)?;
        target.allow_syntax_errors = self.allow_syntax_errors || had_errors;
        rewrite(&mut self.batch, to, &patched.text, patched.encoding)?;
        self.batch.draft(to)?.seen = seen;
        self.batch.modes.entry(to.to_owned()).or_default().new = mode;
        self.batch.notes.push(format!("{from}: {} to {to}", if part.is_copy { "copied" } else { "moved" }));
        Ok(())
    }

    fn set_executable(&mut self, path: &str, executable: bool, is_new: bool) {
        if is_new && !executable && self.batch.modes.get(path).is_none_or(|modes| modes.new.is_none()) {
            return;
        }
        if !self.has_modes {
            self.batch.warnings.push(format!("The mode of {path} was not set: files have no modes here."));
            return;
        }
        let modes = self.batch.modes.entry(path.to_owned()).or_default();
        let mode = modes.new.unwrap_or(0o644);
        // Whoever may read it may run it, as git has it.
        let mode = if executable { mode | ((mode & 0o444) >> 2) } else { mode & !0o111 };
        modes.new = Some(mode);
        self.batch.notes.push(format!("{path}: mode {mode:o}"));
    }
}
