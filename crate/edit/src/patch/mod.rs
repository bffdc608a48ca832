//! `apply_patch`: each file's part of a patch, or each old/new pair, is one step of a batch.

mod hunks;
mod names;
mod parse;
mod place;
mod reindent;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use symbols::{FileCache, FileInput};
use text::diff::Modes;
use text::{Encoding, ErrorCode, Result};
use tsify::Tsify;

use self::hunks::Patched;
use self::parse::{BOM, FilePatch, Mark};
use self::place::Fit;
use crate::batch::ExpectedVersion;
use crate::rewrite::{FileFacts, rewrite};
use crate::{Batch, Plan};

/// The files of one part of a patch. An added file has no `from`, and a deleted one no `to`.
#[derive(Serialize, Deserialize, Tsify)]
pub struct PatchPaths {
    #[tsify(optional)]
    pub from: Option<String>,
    #[tsify(optional)]
    pub to: Option<String>,
}

#[derive(Deserialize, Tsify)]
pub struct TextEdit {
    pub path: String,
    pub old: String,
    pub new: String,
}

#[derive(Deserialize, Tsify)]
pub struct PatchRequest {
    #[tsify(optional)]
    pub patch: Option<String>,
    /// What `patch_paths` gave, resolved.
    pub paths: Vec<PatchPaths>,
    pub edits: Vec<TextEdit>,
    pub files: Vec<FileInput>,
    pub facts: Vec<FileFacts>,
    pub expected_versions: Vec<ExpectedVersion>,
    pub allow_syntax_errors: bool,
    /// Whether the host keeps permission bits.
    pub has_modes: bool,
}

pub fn patch_paths(patch: String) -> Result<Vec<PatchPaths>> {
    Ok(parse::parse(&patch)?.into_iter().map(|file| PatchPaths { from: file.from, to: file.to }).collect())
}

pub fn plan_patch(cache: &mut FileCache, request: PatchRequest) -> Result<Plan> {
    apply_patch(cache, request)?.finish()
}

pub fn apply_patch(cache: &mut FileCache, request: PatchRequest) -> Result<Batch<'_>> {
    let mut batch = Batch::new(cache, request.files);
    for expected in &request.expected_versions {
        batch.expect_version(&expected.path, &expected.version)?;
    }
    for facts in &request.facts {
        demand_unchanged(&mut batch, facts)?;
        batch.modes.insert(facts.path.clone(), Modes { old: facts.mode, new: facts.mode });
    }
    let mut patcher = Patcher { batch, allow_syntax_errors: request.allow_syntax_errors, has_modes: request.has_modes };
    let parts = request.patch.as_deref().map(parse::parse).transpose()?.unwrap_or_default();
    for (index, (part, paths)) in parts.into_iter().zip(request.paths).enumerate() {
        let part = FilePatch { from: paths.from, to: paths.to, ..part };
        let path = part.from.as_deref().or(part.to.as_deref()).unwrap_or_default();
        patcher.batch.operation = index;
        patcher.part(&part).map_err(|error| error.in_file(path).in_operation(index))?;
    }
    for (index, edit) in request.edits.iter().enumerate() {
        patcher.batch.operation = index;
        patcher.pair(edit).map_err(|error| error.in_file(&edit.path).in_operation(index))?;
    }
    Ok(patcher.batch)
}

/// A file that has gone cannot be read again, so that alone must not bar making it anew.
fn demand_unchanged(batch: &mut Batch, facts: &FileFacts) -> Result<()> {
    let Some(read) = &facts.read_version else { return Ok(()) };
    if batch.draft(&facts.path)?.original.as_ref().is_none_or(|file| file.version() == read) {
        return Ok(());
    }
    let message =
        "Someone else changed the file since you last read it. Read it again with read_code, then redo the patch.";
    Err(ErrorCode::Stale.error(message).in_file(&facts.path))
}

fn describe(places: &[(usize, Fit)]) -> String {
    let groups = places.iter().map(|&(line, fit)| (fit, line)).into_group_map();
    let group = |(fit, lines): (Fit, Vec<usize>)| {
        let how = match fit {
            Fit::Exact => "exactly",
            Fit::Space => "ignoring layout (white space)",
            Fit::Layout => "ignoring layout (line breaks, quotes, semicolons)",
        };
        format!("matched {how} at {} {}", if lines.len() == 1 { "line" } else { "lines" }, lines.iter().join(", "))
    };
    groups.into_iter().sorted().map(group).join("; ")
}

struct Patcher<'a> {
    batch: Batch<'a>,
    allow_syntax_errors: bool,
    has_modes: bool,
}

impl Patcher<'_> {
    fn write(&mut self, path: &str, patched: &Patched) -> Result<()> {
        let draft = self.batch.draft(path)?;
        // What an earlier step broke, a later one may mend: the checker sees the end result.
        let was_whole =
            draft.original.as_ref().is_some_and(|file| file.document().is_ok_and(|old| !old.root().has_error()));
        let is_midway = was_whole && draft.document().is_ok_and(|now| now.root().has_error());
        draft.allow_syntax_errors = self.allow_syntax_errors || is_midway;
        rewrite(&mut self.batch, path, &patched.text, patched.encoding)?;
        if !patched.places.is_empty() {
            self.batch.notes.push(format!("{path}: {}", describe(&patched.places)));
        }
        Ok(())
    }

    fn pair(&mut self, TextEdit { path, old, new }: &TextEdit) -> Result<()> {
        let draft = self.batch.draft(path)?;
        let patched = if !old.trim_start_matches(BOM).is_empty() {
            hunks::apply_pair(&draft.text()?, draft.encoding(), old, new, draft.document().ok().as_deref())?
        } else if draft.text().is_ok_and(|text| !text.is_empty()) {
            return ErrorCode::AlreadyExists
                .fail("An empty `old` makes a new file, and this one exists. Give the text to replace as `old`.");
        } else {
            Patched { text: new.clone(), encoding: draft.encoding(), places: Vec::new() }
        };
        self.write(path, &patched)
    }

    fn part(&mut self, part: &FilePatch) -> Result<()> {
        let is_whole_file = |hunk: &parse::Hunk| hunk.hint == Some(0) && hunk.old_lines().is_empty();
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

    fn patched(&mut self, path: &str, part: &FilePatch) -> Result<Patched> {
        let draft = self.batch.draft(path)?;
        // Git describes a copy by the source as it was before the patch.
        let (text, encoding) = match draft.original.as_ref().filter(|_| part.is_copy) {
            Some(original) => (original.text.clone(), original.encoding),
            None => (draft.text()?, draft.encoding()),
        };
        hunks::apply_hunks(&text, encoding, &part.hunks, draft.document().ok().as_deref())
    }

    fn update(&mut self, path: &str, part: &FilePatch) -> Result<()> {
        let patched = self.patched(path, part)?;
        self.write(path, &patched)
    }

    fn add(&mut self, path: &str, part: &FilePatch) -> Result<()> {
        let mut whole = parse::Hunk::default();
        for line in part.hunks.iter().flat_map(|hunk| &hunk.lines) {
            if line.mark != Mark::Added && !line.text.is_empty() {
                return ErrorCode::InvalidInput
                    .fail("A line of the new file does not begin with `+`. Begin each line so.");
            }
            whole.lines.push(parse::Line { mark: Mark::Added, ..line.clone() });
        }
        let draft = self.batch.draft(path)?;
        draft.create(Encoding::default())?;
        let mut patched = hunks::apply_hunks("", Encoding::default(), &[whole], None)?;
        // A file that is deleted and added in one patch is rewritten, and keeps how it is saved.
        if let Some(original) =
            draft.original.as_ref().filter(|_| !patched.text.contains('\r') && !patched.encoding.bom)
        {
            hunks::check_charset(original.encoding, &original.text, &patched.text)?;
            patched.text = crate::line_edits::with_endings_of(&original.text, &patched.text);
            patched.encoding = original.encoding;
        }
        patched.places.clear();
        self.write(path, &patched)
    }

    fn delete(&mut self, path: &str, part: &FilePatch) -> Result<()> {
        if !part.hunks.is_empty() && !self.patched(path, part)?.text.trim().is_empty() {
            return ErrorCode::NoMatch
                .fail("The patch deletes the file, which has lines that the patch does not show. Read it, then delete it with `*** Delete File:`.");
        }
        self.batch.draft(path)?.delete()
    }

    fn relocate(&mut self, from: &str, to: &str, part: &FilePatch) -> Result<()> {
        let patched = self.patched(from, part)?;
        let source = self.batch.draft(from)?;
        // Only the source knows which errors are old, so a file that has some is checked there.
        let had_errors = source.document().is_ok_and(|document| !document.problems().is_empty());
        let mut seen = source.seen.clone();
        if !part.is_copy {
            self.write(from, &patched)?;
            let source = self.batch.draft(from)?;
            source.finish()?;
            seen = source.seen.clone();
            source.delete()?;
        }
        let target = self.batch.draft(to)?;
        target.create(patched.encoding)?;
        target.allow_syntax_errors = self.allow_syntax_errors || had_errors;
        rewrite(&mut self.batch, to, &patched.text, patched.encoding)?;
        self.batch.draft(to)?.seen = seen;
        let mode = self.batch.modes.get(from).and_then(|modes| modes.new);
        self.batch.modes.entry(to.to_owned()).or_default().new = mode;
        self.batch.notes.push(format!("{from}: {} to {to}", if part.is_copy { "copied" } else { "moved" }));
        Ok(())
    }

    fn set_executable(&mut self, path: &str, executable: bool, is_new: bool) {
        if is_new && !executable {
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
