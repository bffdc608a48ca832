//! Which files matter most: PageRank over imports, and over the names that one file takes from another.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::facts::{mark, name_hash};
use crate::store::Source;
use crate::terms;

const DAMPING: f32 = 0.85;
const ROUNDS: usize = 20;
/// A name that more files define says nothing about which is meant.
const MAX_DEFINERS: usize = 4;

/// For each file, the files that it depends on, and how much.
pub struct Graph(Vec<Vec<(usize, f32)>>);

/// A name that a file defines at its top level.
#[derive(Clone, Copy)]
pub struct DefinedName {
    name: u32,
    /// A name such as `get` or `value` is often a local's, or another library's.
    is_distinctive: bool,
}

fn defined_names<'a>(source: &Source<'a>) -> &'a [DefinedName] {
    let defined = |name: &str| DefinedName {
        name: name_hash(name),
        is_distinctive: name.starts_with(char::is_uppercase) && name.len() > 2 || terms::parts(name).len() > 1,
    };
    let listed = source.facts.definitions.iter().filter(|it| it.parent.is_none() && it.is(mark::LISTED));
    let listed = listed.filter(|it| source.receiver_of(it).is_none());
    source.file.derived.map.defined_names.get_or_init(|| listed.map(|it| defined(it.name())).collect())
}

struct Definers {
    files: SmallVec<[usize; 1]>,
    is_distinctive: bool,
}

fn definers(sources: &[Source]) -> FxHashMap<u32, Definers> {
    let mut all = FxHashMap::default();
    all.reserve(sources.iter().map(|source| defined_names(source).len()).sum());
    for (place, source) in sources.iter().enumerate() {
        for &DefinedName { name, is_distinctive } in defined_names(source) {
            let known = all.entry(name).or_insert(Definers { files: SmallVec::new(), is_distinctive });
            if known.files.last() != Some(&place) {
                known.files.push(place);
            }
        }
    }
    all
}

impl Graph {
    pub fn new(sources: &[Source], imports: &[Vec<usize>]) -> Self {
        let definers = definers(sources);
        let edges = |(place, (source, imported)): (usize, (&Source, &Vec<usize>))| {
            let mut weights: FxHashMap<usize, f32> = imported.iter().map(|&file| (file, 1.0)).collect();
            for known in source.facts.names.iter().filter_map(|name| definers.get(name)) {
                let files = known.files.as_slice();
                let defines = |file: &usize| files.binary_search(file).is_ok();
                if defines(&place) {
                    continue;
                }
                if let Some(&file) = imported.iter().take(64).find(|file| defines(file)) {
                    *weights.entry(file).or_default() += 1.0;
                } else if known.is_distinctive && files.len() <= MAX_DEFINERS && !source.is_in_package_folder() {
                    // Through a re-export, or a global. A package's names are reached by neither.
                    let reached =
                        files.iter().filter(|&&file| sources.get(file).is_some_and(|it| !it.is_in_package_folder()));
                    reached.for_each(|&file| *weights.entry(file).or_default() += 0.5 / files.len() as f32);
                }
            }
            let total: f32 = weights.values().map(|weight| weight.sqrt()).sum();
            // A file with one import does not pass all that it has to it.
            weights.into_iter().map(|(file, weight)| (file, weight.sqrt() / (total + 1.0))).collect()
        };
        Self(sources.iter().zip(imports).enumerate().map(edges).collect())
    }

    /// `interest` is each file's own worth, before others vouch for it.
    pub fn rank(&self, interest: &[f32]) -> Vec<f32> {
        let mut ranks = interest.to_vec();
        for _ in 0..ROUNDS {
            let mut next = interest.to_vec();
            for (edges, rank) in self.0.iter().zip(&ranks) {
                for &(file, share) in edges {
                    if let Some(it) = next.get_mut(file) {
                        *it += DAMPING * rank * share;
                    }
                }
            }
            ranks = next;
        }
        ranks
    }

    /// For each file, those that depend on it.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.0.len()];
        for (user, edges) in self.0.iter().enumerate() {
            edges.iter().for_each(|&(file, _)| users.get_mut(file).into_iter().for_each(|it| it.push(user)));
        }
        users
    }
}
