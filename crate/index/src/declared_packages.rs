//! Which files use which, in languages whose files declare their packages or namespaces. Those need not follow the
//! folders, so the names that a file mentions decide.

use rustc_hash::FxHashMap;
use symbols::Kind;

use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;

/// By a package's dotted name: the `name_hash` of each thing that it holds, with the place of its file.
pub struct DeclaredPackages(FxHashMap<String, Vec<(u32, usize)>>);

fn namespaces<'a>(source: &Source<'a>) -> impl Iterator<Item = &'a str> {
    source.facts.definitions.iter().filter(|it| it.kind == Kind::Namespace).map(Definition::path)
}

/// `a.b.c`, `a.b`, `a`.
fn outwards(dotted: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(dotted), |name| Some(name.rsplit_once('.')?.0))
}

impl DeclaredPackages {
    pub fn new(sources: &[Source]) -> Self {
        let mut all: FxHashMap<String, Vec<(u32, usize)>> = FxHashMap::default();
        for (place, source) in sources.iter().enumerate().filter(|(_, it)| it.declares_packages()) {
            let (definitions, own) = (&source.facts.definitions, source.facts.package.replace('\\', "."));
            for it in definitions.iter().filter(|it| it.is(mark::LISTED) && it.kind != Kind::Namespace) {
                let package = match it.parent.and_then(|parent| definitions.get(parent)) {
                    Some(parent) if parent.kind == Kind::Namespace => parent.path(),
                    Some(_) => continue,
                    None => &own,
                };
                all.entry(package.to_owned()).or_default().push((name_hash(it.name()), place));
            }
        }
        Self(all)
    }

    /// The places of the files that the source at `place` uses.
    pub fn used_by(&self, place: usize, source: &Source) -> Vec<usize> {
        let members = |package: &str| self.0.get(package).into_iter().flatten();
        let (own, imports) = (source.facts.package.replace('\\', "."), &source.facts.imports);
        let opened = imports.iter().map(|(path, _)| path.trim_end_matches(".*"));
        let visible = opened.chain(namespaces(source).flat_map(outwards)).chain([&*own]);
        let mut used: Vec<usize> =
            visible.flat_map(members).filter(|(name, _)| source.facts.mentions(*name)).map(|(_, file)| *file).collect();
        // An import may go on into the members of what a package holds.
        for (package, name) in imports.iter().flat_map(|(path, _)| outwards(path)).filter_map(|it| it.rsplit_once('.'))
        {
            used.extend(members(package).filter(|(own, _)| *own == name_hash(name)).map(|(_, file)| file));
        }
        used.retain(|&file| file != place);
        used.sort_unstable();
        used.dedup();
        used
    }
}
