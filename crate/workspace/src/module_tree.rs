//! Imports in a language whose modules are a tree of files.

use rustc_hash::FxHashMap;
use syntax::spec::ModuleTree;

use crate::Sources;
use crate::paths::{file_name, folder_of, folders_above, inside};

/// The folder of each tree, by the names that its manifest gives it.
pub struct Trees(FxHashMap<String, String>);

impl Trees {
    pub fn new(sources: &Sources, spec: &ModuleTree) -> Self {
        let mut manifests: Vec<_> = sources.files().filter(|(path, _)| file_name(path) == spec.manifest).collect();
        manifests.sort_unstable();
        let mut trees = FxHashMap::default();
        for (path, text) in manifests {
            let values =
                text.lines().filter_map(|line| line.strip_prefix(&spec.keyword)?.trim_start().strip_prefix('='));
            for name in values.filter_map(|value| value.split(['"', '\'']).nth(1)) {
                trees.insert(name.replace('-', "_"), inside(folder_of(path), &spec.folder));
            }
        }
        Self(trees)
    }

    /// The file of the last module that the dotted path names. A module is known here by the folder of those in it.
    pub fn resolve(&self, sources: &Sources, spec: &ModuleTree, importer: &str, path: &str) -> Option<String> {
        let existing = |stem: &str| Some(format!("{stem}.{}", spec.extension)).filter(|it| sources.text(it).is_some());
        let root_in = |folder: &str| spec.roots.iter().find_map(|name| existing(&inside(folder, name)));
        let file_of = |module: &str| existing(module).or_else(|| existing(&inside(module, &spec.index)));
        let (stem, folder) = (importer.rsplit_once('.')?.0, folder_of(importer));
        let root = folders_above(importer).find(|folder| root_in(folder).is_some());
        // A file that is in no tree, such as a test, is the root of its own.
        let is_index = file_name(stem) == spec.index || spec.roots.has(file_name(stem)) || root.is_none();
        let own = if is_index { folder } else { stem };
        let first = path.split('.').next()?;
        let (mut module, known) = match first {
            _ if first == spec.root => (root?.to_owned(), 1),
            _ if first == spec.own => (own.to_owned(), 1),
            _ if first == spec.parent || file_of(&inside(own, first)).is_some() => (own.to_owned(), 0),
            _ => (self.0.get(first)?.clone(), 1),
        };
        for segment in path.split('.').skip(known) {
            let child = inside(&module, segment);
            module = match segment == spec.parent {
                true => folder_of(&module).to_owned(),
                false if file_of(&child).is_some() => child,
                false => break,
            };
        }
        root_in(&module).or_else(|| file_of(&module))
    }
}
