//! What the ranking knows of the files in a scope, whatever the query.

use std::cell::RefCell;
use std::rc::Rc;

use workspace::ScopeInput;

use crate::View;
use crate::priors::popularity;
use crate::store::Source;

/// What being the most imported file adds.
const POPULARITY: f32 = 0.1;
/// Of two files that match alike, the longer does more of the work. This is the power of its length.
const SIZE: f32 = 0.05;

pub struct Corpus {
    /// How many units have any word.
    pub units: f32,
    /// Lengths, in words.
    pub usual_unit: f32,
    pub usual_file: f32,
    /// For each file, about 1, and more if it is long or much imported.
    pub standings: Vec<f32>,
    /// For each file, how many import it.
    pub importer_counts: Vec<u32>,
}

/// The project's revision, the scope's path and glob, and how many of its files are indexed.
type Key = (u32, String, Option<String>, usize);

/// What the ranking keeps of the project between calls.
#[derive(Default)]
pub struct Memo(RefCell<Option<(Key, Rc<Corpus>)>>);

impl Corpus {
    pub fn new(sources: &[Source], imports: &[Vec<usize>]) -> Self {
        let all = || sources.iter().map(|source| &source.facts.terms);
        let units: f64 = all().map(|terms| f64::from(terms.worded_units)).sum();
        let length: f64 = all().map(|terms| f64::from(terms.length)).sum();
        let usual = |count: f64| (length / count.max(1.0)).max(1.0) as f32;
        let (usual_unit, usual_file) = (usual(units), usual(sources.len() as f64));
        let for_size = all().map(|terms| ((terms.length as f32 + 1.0) / usual_file).powf(SIZE));
        let for_popularity = popularity(sources, imports).into_iter().map(|popularity| 1.0 + POPULARITY * popularity);
        let mut importer_counts = vec![0; sources.len()];
        for &place in imports.iter().flatten() {
            if let Some(count) = importer_counts.get_mut(place) {
                *count += 1;
            }
        }
        let standings = for_size.zip(for_popularity).map(|(size, popularity)| size * popularity).collect();
        Self { units: units as f32, usual_unit, usual_file, standings, importer_counts }
    }

    /// The last search's, if nothing has changed since. `sources` are all those of the scope.
    pub fn kept(view: View, scope: &ScopeInput, sources: &[Source], imports: &[Vec<usize>]) -> Rc<Self> {
        let key = (view.project.revision(), scope.path.clone(), scope.glob.clone(), sources.len());
        let mut kept = view.index.rank.0.borrow_mut();
        kept.take_if(|(known, _)| *known != key);
        Rc::clone(&kept.get_or_insert_with(|| (key, Rc::new(Self::new(sources, imports)))).1)
    }
}
