//! A batch for the actions that look at other files.

use edit::{Batch, Operation};
use text::question::Answer;
use text::{Error, ErrorCode, Result};
use workspace::{Project, Sources};

use crate::javascript::refactor::Renamings;

pub struct ProjectAction {
    pub name: &'static str,
    pub run: fn(&mut ProjectBatch, &Operation) -> Result<()>,
}

pub struct ProjectBatch<'a> {
    pub batch: Batch<'a>,
    /// None unless the SDK has brought the mirror up to date for this call.
    pub project: Option<&'a Project>,
    pub renamings: &'a mut Renamings,
    /// None if there is no language server to ask.
    pub answers: Option<&'a [Answer]>,
}

pub fn needs_context() -> Error {
    ErrorCode::NeedsContext.error("The edit needs the workspace's other files.")
}

impl<'a> ProjectBatch<'a> {
    /// Fails with `needs_context` if the mirror is not up to date. The SDK then refreshes it and
    /// plans again, so that only an edit that looks at other files pays for reading them.
    pub fn project(&self) -> Result<&'a Project> {
        self.project.ok_or_else(needs_context)
    }

    /// The workspace's files, under the call's own changes.
    pub fn sources(&self) -> Result<Sources<'a>> {
        let changed = self.drafts().iter().map(|draft| (draft.path.clone(), draft.text().ok()));
        Ok(Sources::of(self.project()?).under(changed).answered(self.answers))
    }
}

impl<'a> std::ops::Deref for ProjectBatch<'a> {
    type Target = Batch<'a>;

    fn deref(&self) -> &Batch<'a> {
        &self.batch
    }
}

impl std::ops::DerefMut for ProjectBatch<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.batch
    }
}
