//! Which files import which.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use text::error::Result;
use workspace::{Resolver, Scope, Sources};

use crate::store::Source;
use crate::{View, rules};

fn resolved(view: View, resolver: &Resolver, source: &Source) -> Rc<[String]> {
    let mut kept = source.file.derived.imported.borrow_mut();
    kept.take_if(|(layout, _)| *layout != view.project.layout());
    let (_, paths) = kept.get_or_insert_with(|| {
        let rules = rules::of_path(source.path);
        let resolve = |import: &String| rules?.resolve(resolver, source.path, import);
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
    let resolver = Resolver::new(Sources::of(view.project));
    let places: FxHashMap<&str, usize> = sources.iter().enumerate().map(|(place, it)| (it.path, place)).collect();
    let imported = |source: &Source| {
        resolved(view, &resolver, source).iter().filter_map(|path| places.get(path.as_str()).copied()).collect()
    };
    sources.iter().map(imported).collect()
}

pub fn importers_of(view: View, paths: Vec<String>) -> Result<Vec<String>> {
    let scope = Scope::default();
    let resolver = Resolver::new(Sources::of(view.project));
    let mut sources = Source::all(view, &scope);
    sources.retain(|source| resolved(view, &resolver, source).iter().any(|path| paths.contains(path)));
    Ok(sources.iter().map(|source| source.path.to_owned()).collect())
}
