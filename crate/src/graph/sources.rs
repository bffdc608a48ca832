//! The workspace's files as one step of a call sees them: the mirror, under the call's own changes.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::edit::Batch;
use crate::error::{ErrorCode, Result};
use crate::project::{Project, SkippedFile};

#[derive(Default)]
pub struct Sources<'p> {
    project: Option<&'p Project>,
    /// None is a file that the call deleted.
    changed: BTreeMap<String, Option<Rc<str>>>,
}

impl<'p> Sources<'p> {
    pub fn of(project: &'p Project) -> Self {
        Self { project: Some(project), changed: BTreeMap::new() }
    }

    /// Fails with `needs_context` if the mirror is not up to date. The SDK then refreshes it and
    /// plans again, so that only an edit that looks at other files pays for reading them.
    pub fn of_batch(batch: &'p Batch) -> Result<Self> {
        if !batch.engine.graph.has_project {
            return ErrorCode::NeedsContext.fail("The edit needs the workspace's other files.");
        }
        let changed = batch.drafts().iter().map(|draft| (draft.path.clone(), draft.text().ok())).collect();
        Ok(Self { project: Some(&batch.engine.project), changed })
    }

    pub fn with(mut self, path: &str, text: &Rc<str>) -> Self {
        self.changed.insert(path.to_owned(), Some(Rc::clone(text)));
        self
    }

    pub fn text(&self, path: &str) -> Option<&Rc<str>> {
        self.changed.get(path).map_or_else(|| Some(&self.project?.get(path)?.text), Option::as_ref)
    }

    /// In no particular order.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Rc<str>)> {
        let mirrored = self.project.into_iter().flat_map(Project::files).map(|(path, file)| (path, &file.text));
        let changed = self.changed.iter().filter_map(|(path, text)| Some((path.as_str(), text.as_ref()?)));
        mirrored.filter(|(path, _)| !self.changed.contains_key(*path)).chain(changed)
    }

    pub fn unread(&self) -> impl Iterator<Item = SkippedFile> {
        self.project.into_iter().flat_map(Project::skipped)
    }
}
