//! The index of the project, the repository map and the searches. It does not know editing.

pub mod callers;
pub mod candidates;
pub mod conditions;
mod declared_packages;
mod facts;
pub mod imports;
pub mod lookup;
mod loops;
pub mod map;
mod packages;
pub mod passages;
mod pattern;
mod priors;
mod rank;
mod roles;
pub mod staleness;
pub mod store;
mod structural_search;
mod terms;
pub mod text_search;
mod trigrams;

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use workspace::{Project, ProjectFile, Scope};

/// What is worked out from one file's text, each part on first need.
#[derive(Default)]
struct Derived {
    entry: store::Entry,
    rank: rank::FileMemo,
    map: map::FileMemo,
    trigrams: trigrams::TrigramFilter,
    /// The files or package folders that it imports, and the project's layout when they were resolved.
    imported: RefCell<Option<(u32, Rc<[String]>)>>,
}

/// What the searches keep between calls, about one project.
#[derive(Default)]
pub struct Index {
    /// By the file's revision.
    derived: FxHashMap<u32, Box<Derived>>,
    project_revision: u32,
    cache: RefCell<store::cache::Cache>,
    links: imports::Memo,
    rank: rank::Memo,
    last_pattern: RefCell<Option<Rc<pattern::Pattern>>>,
}

impl Index {
    /// Forgets what was derived from files that have changed since the last view.
    pub fn view<'a>(&'a mut self, project: &'a Project) -> View<'a> {
        if self.project_revision != project.revision() {
            self.project_revision = project.revision();
            let mut old = std::mem::take(&mut self.derived);
            let revisions = project.files().map(|(_, file)| file.revision);
            self.derived.reserve(old.len());
            self.derived.extend(revisions.map(|revision| (revision, old.remove(&revision).unwrap_or_default())));
        }
        View { project, index: self }
    }
}

/// A project with its index, which is up to date.
#[derive(Clone, Copy)]
pub struct View<'a> {
    project: &'a Project,
    index: &'a Index,
}

/// A file of the project, with what is derived from it.
#[derive(Clone, Copy)]
struct File<'a> {
    mirrored: &'a ProjectFile,
    derived: &'a Derived,
}

impl<'a> std::ops::Deref for File<'a> {
    type Target = &'a ProjectFile;

    fn deref(&self) -> &Self::Target {
        &self.mirrored
    }
}

impl<'a> View<'a> {
    fn with_derived(self, mirrored: &'a ProjectFile) -> Option<File<'a>> {
        Some(File { mirrored, derived: self.index.derived.get(&mirrored.revision)? })
    }

    fn file(self, path: &str) -> Option<File<'a>> {
        self.with_derived(self.project.get(path)?)
    }

    fn files(self, scope: &'a Scope) -> impl Iterator<Item = (&'a str, File<'a>)> {
        self.files_from(scope, "")
    }

    /// Those whose paths do not sort before `from`.
    fn files_from(self, scope: &'a Scope, from: &'a str) -> impl Iterator<Item = (&'a str, File<'a>)> {
        scope.files_from(self.project, from).filter_map(move |(path, file)| Some((path, self.with_derived(file)?)))
    }
}
