//! The workspace's files as one step of a call sees them: the mirror, under the call's own changes.

use std::collections::BTreeMap;
use std::rc::Rc;

use text::question::Answer;

use crate::project::{Project, SkippedFile, under};
use crate::scope::is_under;

#[derive(Clone, Default)]
pub struct Sources<'p> {
    project: Option<&'p Project>,
    /// None is a file that the call deleted.
    changed: BTreeMap<String, Option<Rc<str>>>,
    /// What a language server has said in this call. None if there is none to ask.
    pub answers: Option<&'p [Answer]>,
}

impl<'p> Sources<'p> {
    pub fn of(project: &'p Project) -> Self {
        Self { project: Some(project), ..Self::default() }
    }

    pub fn answered(self, answers: Option<&'p [Answer]>) -> Self {
        Self { answers, ..self }
    }

    pub(crate) fn changed_paths(&self) -> impl Iterator<Item = &str> {
        self.changed.keys().map(String::as_str)
    }

    pub fn under(mut self, changed: impl Iterator<Item = (String, Option<Rc<str>>)>) -> Self {
        self.changed.extend(changed);
        self
    }

    pub fn with(mut self, path: &str, text: &Rc<str>) -> Self {
        self.changed.insert(path.to_owned(), Some(Rc::clone(text)));
        self
    }

    pub fn text(&self, path: &str) -> Option<&Rc<str>> {
        self.changed.get(path).map_or_else(|| Some(&self.project?.get(path)?.text), Option::as_ref)
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.project.is_some_and(|project| under(&project.files, folder, "").next().is_some())
            || self.changed.keys().any(|path| is_under(path, folder))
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
