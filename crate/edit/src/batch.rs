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
use crate::Hooks;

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

#[derive(Serialize, Tsify)]
pub struct Plan {
    pub files: Vec<PlannedFile>,
    pub diff: String,
    /// What each step did, for the result's text.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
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
        let is_here =
            |path: &&str| self.inputs.contains_key(*path) || self.drafts.iter().any(|draft| draft.path == *path);
        let needs: Vec<String> = paths.into_iter().filter(|path| !is_here(path)).map(str::to_owned).collect();
        if needs.is_empty() { Ok(()) } else { Err(Error { needs, ..Error::internal("a file was not read") }) }
    }

    pub fn draft(&mut self, path: &str) -> Result<&mut Draft> {
        self.require([path])?;
        if let Some(input) = self.inputs.remove(path) {
            let original = input.bytes.map(|bytes| self.cache.open(path, bytes.into_vec())).transpose()?;
            self.drafts.push(Draft::new(path, original, input.seen.map(|seen| Seen::from_bytes(&seen))));
        }
        let draft = self.drafts.iter_mut().find(|draft| draft.path == path);
        let draft = draft.ok_or_else(|| Error::internal("a draft is missing"))?;
        draft.operation = self.operation;
        Ok(draft)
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

    pub fn finish(self) -> Result<Plan> {
        let mut plan = Plan { files: Vec::new(), diff: String::new(), notes: self.notes, warnings: self.warnings };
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
        Ok(plan)
    }
}
