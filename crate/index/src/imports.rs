//! Which files import which.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::language::extension;
use text::Result;
use workspace::paths::folder_of;
use workspace::{ImportResolver, Scope, Sources};

use crate::View;
use crate::declared_packages::DeclaredPackages;
use crate::packages::Packages;
use crate::store::Source;

fn resolved(view: View, resolver: &mut ImportResolver, source: &Source) -> Rc<[String]> {
    let mut kept = source.file.derived.imported.borrow_mut();
    kept.take_if(|(layout, _)| *layout != view.project.layout());
    let (_, paths) = kept.get_or_insert_with(|| {
        let resolve = |(from, name): &(String, String)| resolver.resolve(source.language, source.path, from, name);
        let mut paths: Vec<String> = source.facts.imports.iter().filter_map(resolve).collect();
        paths.sort();
        paths.dedup();
        paths.retain(|path| path != source.path);
        (view.project.layout(), paths.into())
    });
    Rc::clone(paths)
}

/// For each source, the places in `sources` of those that it imports.
pub(crate) type Links = Rc<[Vec<usize>]>;

/// The last links, with the project's layout and the revision of each source that they are of.
#[derive(Default)]
pub(crate) struct Memo(RefCell<Option<(u32, Vec<u32>, Links)>>);

pub(crate) fn among(view: View, sources: &[Source]) -> Links {
    let revisions = || sources.iter().map(|source| source.file.revision);
    let mut kept = view.index.links.0.borrow_mut();
    kept.take_if(|(layout, known, _)| *layout != view.project.layout() || !known.iter().copied().eq(revisions()));
    Rc::clone(&kept.get_or_insert_with(|| (view.project.layout(), revisions().collect(), link(view, sources))).2)
}

fn link(view: View, sources: &[Source]) -> Links {
    let (mut resolver, packages) = (ImportResolver::new(Sources::of(view.project)), Packages::new(sources));
    let declared = DeclaredPackages::new(sources);
    let places: FxHashMap<&str, usize> = sources.iter().enumerate().map(|(place, it)| (it.path, place)).collect();
    let imported = |(place, source): (usize, &Source)| {
        let paths = resolved(view, &mut resolver, source);
        match source.is_in_package_folder() {
            true => packages.used_by(place, source, &paths),
            false if source.declares_packages() => declared.used_by(place, source),
            false => paths.iter().filter_map(|path| places.get(path.as_str()).copied()).collect(),
        }
    };
    sources.iter().enumerate().map(imported).collect()
}

/// The files that import any of `paths`, directly or through others, the nearest first.
pub fn dependents_of(view: View, paths: Vec<String>) -> Result<Vec<String>> {
    let scope = Scope::default();
    let sources = Source::all(view, &scope);
    // The files of one package use each other with no import, so they stand or fall together.
    let unit_of = |source: &Source<'_>| match source.is_in_package_folder() {
        true => format!("{}/*.{}", folder_of(source.path), extension(source.path)),
        false => source.path.to_owned(),
    };
    let mut importers: FxHashMap<String, Vec<&Source>> = FxHashMap::default();
    for (source, imported) in sources.iter().zip(&*among(view, &sources)) {
        for file in imported.iter().filter_map(|&place| sources.get(place)).chain([source]) {
            importers.entry(unit_of(file)).or_default().push(source);
        }
    }
    let mut seen: FxHashSet<&str> = paths.iter().map(String::as_str).collect();
    let mut pending: VecDeque<&Source> = sources.iter().filter(|it| seen.contains(it.path)).collect();
    let mut found = Vec::new();
    while let Some(source) = pending.pop_front() {
        for importer in importers.remove(&unit_of(source)).into_iter().flatten().filter(|it| seen.insert(it.path)) {
            found.push(importer.path.to_owned());
            pending.push_back(importer);
        }
    }
    Ok(found)
}
