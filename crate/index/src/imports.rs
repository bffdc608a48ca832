//! Which files import which.

use std::rc::Rc;

use rustc_hash::FxHashMap;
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
pub(crate) fn among(view: View, sources: &[Source]) -> Vec<Vec<usize>> {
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

pub fn importers_of(view: View, paths: Vec<String>) -> Result<Vec<String>> {
    let (scope, mut resolver) = (Scope::default(), ImportResolver::new(Sources::of(view.project)));
    let sources = Source::all(view, &scope);
    let declared = DeclaredPackages::new(&sources);
    let importers = sources.iter().enumerate().filter(|&(place, source)| {
        if source.declares_packages() {
            let mut used = declared.used_by(place, source).into_iter().filter_map(|file| sources.get(file));
            return used.any(|file| paths.iter().any(|path| path == file.path));
        }
        let imported = resolved(view, &mut resolver, source);
        let is_in = |folder: &str, path: &str| {
            source.language.spec.extensions.contains(&extension(path)) && folder_of(path) == folder
        };
        paths.iter().any(|path| match source.is_in_package_folder() {
            true => {
                path != source.path
                    && imported.iter().map(String::as_str).chain([folder_of(source.path)]).any(|it| is_in(it, path))
            }
            false => imported.contains(path),
        })
    });
    Ok(importers.map(|(_, source)| source.path.to_owned()).collect())
}
