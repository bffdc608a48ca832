//! `apply_patch`: each file's part of a patch, or each old/new pair, is one step of a batch.

mod blocks;
mod haystack;
mod hunks;
mod message;
mod miss;
mod names;
mod parse;
mod part;
mod patcher;
mod place;
mod reindent;
mod spelling;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use symbols::{FileCache, FileInput};
use text::diff::Modes;
use text::{ErrorCode, Result};
use tsify::Tsify;

use self::part::FilePatch;
use self::patcher::Patcher;
use crate::batch::ExpectedVersion;
use crate::rewrite::FileFacts;
use crate::{Batch, Plan};

/// The files of one part of a patch. An added file has no `from`, and a deleted one no `to`.
#[derive(Serialize, Deserialize, Tsify)]
pub struct PatchPaths {
    #[tsify(optional)]
    pub from: Option<String>,
    #[tsify(optional)]
    pub to: Option<String>,
    /// The file that is meant if `from` does not exist and this one does.
    #[tsify(optional)]
    pub unprefixed: Option<String>,
}

#[derive(Deserialize, Tsify)]
pub struct TextEdit {
    pub path: String,
    pub old: String,
    pub new: String,
    #[tsify(optional)]
    pub replace_all: Option<bool>,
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
    Ok(parse::parse(&patch)?
        .into_iter()
        .map(|file| PatchPaths { from: file.from, to: file.to, unprefixed: file.unprefixed })
        .collect())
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
    let parts = request.patch.as_deref().map(parse::parse).transpose()?.unwrap_or_default();
    let resolved = |(part, paths): (FilePatch, PatchPaths)| FilePatch { from: paths.from, to: paths.to, ..part };
    let mut patcher = Patcher::new(batch, request.allow_syntax_errors, request.has_modes);
    patcher.parts(&parts.into_iter().zip(request.paths).map(resolved).collect::<Vec<_>>())?;
    for (index, edit) in request.edits.iter().enumerate() {
        patcher.batch.operation = index;
        patcher.pair(edit).map_err(|error| error.in_file(&edit.path).in_operation(index))?;
    }
    Ok(patcher.batch)
}

/// A file that has gone cannot be read again, so that alone must not bar making it anew.
pub fn demand_unchanged(batch: &mut Batch, facts: &FileFacts) -> Result<()> {
    let Some(read) = &facts.read_version else { return Ok(()) };
    if batch.is_binary(&facts.path)?
        || batch.draft(&facts.path)?.original.as_ref().is_none_or(|file| file.version() == read)
    {
        return Ok(());
    }
    let message = "A command or someone else changed the file since you last read it. Read it again with read_code, then redo the edit.";
    Err(ErrorCode::Stale.error(message).in_file(&facts.path))
}
