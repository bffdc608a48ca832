//! The drafts of one call, and the plan that they give the host to commit.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use symbols::{FileCache, FileInput, Seen, TextFile};
use syntax::Language;
use text::diff::{self, Modes};
use text::{Error, ErrorCode, Result, Splice};
use tsify::Tsify;

use super::Change;
use super::draft::Draft;
use crate::whole_files::Binary;
use crate::{Hooks, UncertainPlace};

#[derive(Serialize, Tsify)]
pub struct PlannedFile {
    pub path: String,
    /// Absent if the file is to be deleted, and so is `version`.
    #[tsify(type = "Uint8Array", optional)]
    pub bytes: Option<ByteBuf>,
    #[tsify(optional)]
    pub version: Option<String>,
    /// Absent if the file is new, and empty if the caller has never seen it.
    #[tsify(optional)]
    pub old_version: Option<String>,
    /// The permission bits to give it. Absent if they stay, or are a new file's usual ones.
    #[tsify(optional)]
    pub mode: Option<u32>,
    pub changed: bool,
    pub added_lines: usize,
    pub removed_lines: usize,
    /// What the caller has seen of the file, once the plan is committed.
    #[tsify(type = "Uint8Array")]
    pub seen: ByteBuf,
}

#[derive(Default, Serialize, Tsify)]
pub struct Plan {
    pub files: Vec<PlannedFile>,
    pub diff: String,
    /// What each step did, for the result's text.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// Absent unless the edit follows uses across files.
    #[tsify(optional)]
    pub uncertain: Option<Vec<UncertainPlace>>,
    /// How many matches `replace_all` had.
    #[tsify(optional)]
    pub count: Option<usize>,
}

#[derive(Deserialize, Tsify)]
pub struct ExpectedVersion {
    pub path: String,
    pub version: String,
}

pub struct Batch<'a> {
    cache: &'a mut FileCache,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// The index of the operation under way.
    pub operation: usize,
    /// By path, for a call that moves, deletes or restores files, or changes their modes.
    pub modes: BTreeMap<String, Modes>,
    /// Whether uses that are only uncertain are changed too.
    pub includes_uncertain: bool,
    /// None until an action follows uses across files. Each has the number of steps that its file had taken.
    uncertain: Option<Vec<(usize, UncertainPlace)>>,
    binaries: BTreeMap<String, Binary>,
    hooks_of: fn(&Language) -> &'static Hooks,
    inputs: BTreeMap<String, FileInput>,
    drafts: Vec<Draft>,
}

impl<'a> Batch<'a> {
    pub fn new(cache: &'a mut FileCache, files: Vec<FileInput>) -> Self {
        let inputs = files.into_iter().map(|file| (file.path.clone(), file)).collect();
        Self {
            cache,
            notes: Vec::new(),
            warnings: Vec::new(),
            operation: 0,
            modes: BTreeMap::new(),
            includes_uncertain: false,
            uncertain: None,
            binaries: BTreeMap::new(),
            hooks_of: |_| &Hooks::NONE,
            inputs,
            drafts: Vec::new(),
        }
    }

    pub fn with_hooks(self, hooks_of: fn(&Language) -> &'static Hooks) -> Self {
        Self { hooks_of, ..self }
    }

    pub fn hooks(&self, language: &Language) -> &'static Hooks {
        (self.hooks_of)(language)
    }

    /// The drafts so far, which hold the call's changes.
    pub fn drafts(&self) -> &[Draft] {
        &self.drafts
    }

    /// Ends the attempt if the SDK has yet to read some of these. It then reads them all, and
    /// plans the call again, so ask for many files at once.
    pub fn require<'p>(&self, paths: impl IntoIterator<Item = &'p str>) -> Result<()> {
        let is_here = |path: &&str| {
            self.inputs.contains_key(*path)
                || self.binaries.contains_key(*path)
                || self.drafts.iter().any(|draft| draft.path == *path)
        };
        let needs: Vec<String> = paths.into_iter().filter(|path| !is_here(path)).map(str::to_owned).collect();
        if needs.is_empty() { Ok(()) } else { Err(Error { needs, ..Error::internal("a file was not read") }) }
    }

    pub fn draft(&mut self, path: &str) -> Result<&mut Draft> {
        self.require([path])?;
        if self.binaries.contains_key(path) {
            let message = "This call has a binary file at that path. Make the change in a call of its own.";
            return Err(ErrorCode::UnsupportedEncoding.error(message).in_file(path));
        }
        if let Some(input) = self.inputs.remove(path) {
            let original = input.bytes.map(|bytes| self.cache.open(path, bytes.into_vec())).transpose()?;
            self.drafts.push(Draft::new(path, original, input.seen.map(|seen| Seen::from_bytes(&seen))));
        }
        let draft = self.drafts.iter_mut().find(|draft| draft.path == path);
        let draft = draft.ok_or_else(|| Error::internal("a draft is missing"))?;
        draft.operation = self.operation;
        Ok(draft)
    }

    pub fn is_binary(&self, path: &str) -> Result<bool> {
        self.require([path])?;
        let unread = self.inputs.get(path).and_then(|input| input.bytes.as_ref());
        Ok(self.binaries.contains_key(path) || unread.is_some_and(|bytes| text::encoding::decode(bytes).is_err()))
    }

    /// The file as bytes alone. It must not have been opened as text.
    pub(crate) fn binary(&mut self, path: &str) -> Result<&mut Binary> {
        self.require([path])?;
        let is_blank = |draft: &mut Draft| draft.path == path && draft.original.is_none() && !draft.exists();
        let was_absent = self.drafts.extract_if(.., is_blank).count() > 0;
        if let Some(bytes) = self.inputs.remove(path).map(|input| input.bytes).or(was_absent.then_some(None)) {
            self.binaries.insert(path.to_owned(), Binary { before: bytes.clone(), after: bytes });
        }
        let message = "This call has a text file at that path. Make the change in a call of its own.";
        self.binaries.get_mut(path).ok_or_else(|| ErrorCode::AlreadyExists.error(message).in_file(path))
    }

    /// The paths of the binary files that the call has moved or deleted, each with whether it exists now.
    pub fn binaries(&self) -> impl Iterator<Item = (&str, bool)> {
        self.binaries.iter().map(|(path, binary)| (path.as_str(), binary.after.is_some()))
    }

    /// Says that the action follows uses across files, and where it may have left some, in the files as they are now.
    pub fn leave(&mut self, places: impl IntoIterator<Item = UncertainPlace>) {
        let steps_of = |path: &str| self.drafts.iter().find(|draft| draft.path == path).map_or(0, Draft::step_count);
        let places: Vec<_> = places.into_iter().map(|place| (steps_of(&place.path), place)).collect();
        self.uncertain.get_or_insert_default().extend(places);
    }

    /// Each at the line that it has after the call.
    fn uncertain_now(&mut self) -> Option<Vec<UncertainPlace>> {
        let now = |(steps, place): (usize, UncertainPlace)| {
            let draft = self.drafts.iter().find(|draft| draft.path == place.path && draft.exists());
            let Some((draft, offset)) = draft.zip(place.offset) else { return Some(place) };
            Some(UncertainPlace::at(&place.path, &draft.text().ok()?, draft.offset_now(steps, offset), place.reason))
        };
        Some(self.uncertain.take()?.into_iter().filter_map(now).collect())
    }

    /// As `draft`, for a look that is no part of any operation.
    pub fn draft_as_it_is(&mut self, path: &str) -> Result<&mut Draft> {
        self.drafts.iter_mut().find(|draft| draft.path == path).ok_or_else(|| Error::internal("a draft is missing"))
    }

    pub fn apply(&mut self, path: &str, change: Change) -> Result<Vec<Splice>> {
        let splices = self.draft(path)?.apply(&change).map_err(|error| error.in_file(path))?;
        self.notes.extend(change.notes);
        self.warnings.extend(change.warnings);
        Ok(splices)
    }

    /// Fails unless the file had this version when the call began. A prefix will do.
    pub fn expect_version(&mut self, path: &str, expected: &str) -> Result<()> {
        const SHORTEST_PREFIX: usize = 6;
        let expected = expected.trim().to_ascii_lowercase();
        if expected.len() < SHORTEST_PREFIX || !expected.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return ErrorCode::InvalidInput.fail(format!("A version is a file's SHA-256 in hex, or at least its first {SHORTEST_PREFIX} digits. Copy it from read_code or outline."));
        }
        let now = match self.draft(path)?.original.as_deref().map(TextFile::version) {
            Some(version) if version.starts_with(&expected) => return Ok(()),
            Some(version) => format!("is at version {version:.12}"),
            None => "does not exist".to_owned(),
        };
        let message = format!("The file {now}, and you expected {expected:.12}. Read it again, then redo the edit.");
        Err(ErrorCode::Stale.error(message).in_file(path))
    }

    pub fn finish(mut self) -> Result<Plan> {
        let uncertain = self.uncertain_now();
        let mut plan = Plan { notes: self.notes, warnings: self.warnings, uncertain, ..Plan::default() };
        for draft in &self.drafts {
            let (before, after) = (draft.original.as_deref(), draft.finish()?);
            if let Some(after) = &after {
                plan.warnings.extend(crate::entries::gate::check(draft, after, &self.drafts)?);
            }
            let modes = self.modes.get(&draft.path).copied().unwrap_or_default();
            let mode = modes.new.filter(|_| after.is_some() && modes.new != modes.old);
            let changed = mode.is_some() || before.map(|file| &file.bytes) != after.as_ref().map(|file| &file.bytes);
            let diff = diff::unified_with_modes(
                &draft.path,
                before.map(TextFile::text_for_diff),
                after.as_deref().map(TextFile::text_for_diff),
                modes,
            );
            plan.diff.push_str(&diff.text);
            plan.files.push(PlannedFile {
                path: draft.path.clone(),
                bytes: after.as_ref().map(|file| ByteBuf::from(file.bytes.clone())),
                version: after.as_ref().map(|file| file.version().to_owned()),
                old_version: before.map(|file| if draft.was_seen { file.version().to_owned() } else { String::new() }),
                mode,
                changed,
                added_lines: diff.added,
                removed_lines: diff.removed,
                seen: draft.seen.to_bytes().into(),
            });
            if let Some(after) = after.filter(|_| changed) {
                self.cache.keep(Rc::clone(&after));
            }
        }
        for (path, binary) in self.binaries {
            let modes = self.modes.get(&path).copied().unwrap_or_default();
            let (file, diff) = binary.planned(path, modes);
            plan.diff.push_str(&diff);
            plan.files.push(file);
        }
        Ok(plan)
    }
}
