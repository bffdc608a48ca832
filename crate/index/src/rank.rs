//! How well each file, and each unit in it, answers a query. BM25 at both levels, with what code adds:
//! names count for more than bodies, paths say what a file is about, and tests are rarely the answer.
//!
//! Every file is scored as a whole. The best then gain from their units, and the very best from their importers.

mod abbreviations;
mod corpus;
mod files;
mod graph;
mod name;
mod path;
mod query;
mod units;
mod weights;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

pub use self::corpus::{Corpus, Memo};
use self::path::PathNames;
pub use self::query::Query;
use self::weights::Weights;
use crate::priors::{PathMarks, priors};
use crate::store::Source;

/// How many files gain from their units,
const FINALISTS: usize = 200;
/// and how many from one another.
const LEADERS: usize = 30;
/// How many files `score` gives the units of.
const FILES_WITH_UNITS: usize = 1000;

/// What the ranking keeps of one file, for as long as it stays as it is.
#[derive(Default)]
pub struct FileMemo {
    names: OnceCell<PathNames>,
    pub marks: OnceCell<PathMarks>,
}

#[derive(Default)]
pub struct FileScore {
    pub score: f32,
    /// The units that hold a word of the query, each as a share of the file's best.
    pub units: FxHashMap<usize, f32>,
}

/// The sources, scored for one query. A place is an index into them.
pub struct Ranking<'a> {
    query: &'a Query,
    sources: &'a [Source<'a>],
    weights: Weights,
    scores: Vec<f32>,
}

impl<'a> Ranking<'a> {
    /// `imports` is as `imports::among` gives it.
    pub fn new(query: &'a Query, sources: &'a [Source<'a>], imports: &[Vec<usize>], corpus: &Corpus) -> Self {
        let (weights, tallies) = Weights::with_tallies(query, sources, corpus);
        let mut standings = priors(sources, &query.terms());
        standings.iter_mut().zip(&corpus.standings).for_each(|(prior, standing)| *prior *= standing);
        let mut by_file = tallies.chunk_by(|a, b| a.place == b.place).peekable();
        let score = |(place, (source, standing)): (usize, (&Source, &f32))| {
            let own = by_file.next_if(|tallies| tallies.first().is_some_and(|it| it.place == place));
            standing * files::as_a_whole(query, &weights, source, own.unwrap_or_default())
        };
        let scores = sources.iter().zip(&standings).enumerate().map(score).collect();
        let mut ranking = Self { query, sources, weights, scores };
        ranking.add_units(&standings);
        ranking.add_support(imports, corpus);
        ranking
    }

    fn add_units(&mut self, standings: &[f32]) {
        for place in self.best(FINALISTS, |_| true) {
            let Some((source, standing)) = self.sources.get(place).zip(standings.get(place)) else { continue };
            let gain = files::by_units(self.unit_scores(place).into_iter().map(|(_, score)| score).collect());
            if let Some(score) = self.scores.get_mut(place) {
                *score = (*score + standing * gain) * files::for_types(self.query, source.facts);
            }
        }
    }

    fn add_support(&mut self, imports: &[Vec<usize>], corpus: &Corpus) {
        let leaders: Vec<_> = self.best(LEADERS, |_| true).into_iter().map(|it| (it, self.score(it))).collect();
        for (&(place, _), factor) in leaders.iter().zip(graph::support(&leaders, imports, &corpus.importer_counts)) {
            if let Some(score) = self.scores.get_mut(place) {
                *score *= factor;
            }
        }
    }

    /// Above 0 if the file's text or path has a word of the query.
    pub fn score(&self, place: usize) -> f32 {
        self.scores.get(place).copied().unwrap_or_default()
    }

    /// The places of the best files that match and are allowed, best first.
    pub fn best(&self, most: usize, is_allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut found: Vec<(usize, f32)> = self
            .scores
            .iter()
            .copied()
            .enumerate()
            .filter(|&(place, score)| score > 0.0 && is_allowed(place))
            .collect();
        let order = |a: &(usize, f32), b: &(usize, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if most < found.len() {
            found.select_nth_unstable_by(most, order);
            found.truncate(most);
        }
        found.sort_unstable_by(order);
        found.into_iter().map(|(place, _)| place).collect()
    }

    fn unit_scores(&self, place: usize) -> Vec<(usize, f32)> {
        self.sources.get(place).map(|it| units::score(self.query, &self.weights, it.facts)).unwrap_or_default()
    }

    /// The file's units that hold a word of the query, each as a share of the best.
    pub fn units(&self, place: usize) -> FxHashMap<usize, f32> {
        let units = self.unit_scores(place);
        let best = units.iter().map(|&(_, score)| score).fold(0.0, f32::max);
        units.into_iter().map(|(unit, score)| (unit, score / best)).collect()
    }

    /// How many `units` would give, for much less work.
    pub fn unit_count(&self, place: usize) -> usize {
        self.sources.get(place).map_or(0, |it| units::count(&self.weights, it.facts))
    }
}

/// One score for each source, with units for the best. `imports` is as `imports::among` gives it.
pub fn score(query: &Query, sources: &[Source], imports: &[Vec<usize>]) -> Vec<FileScore> {
    let ranking = Ranking::new(query, sources, imports, &Corpus::new(sources, imports));
    let mut files: Vec<_> = ranking.scores.iter().map(|&score| FileScore { score, ..FileScore::default() }).collect();
    for place in ranking.best(FILES_WITH_UNITS, |_| true) {
        if let Some(file) = files.get_mut(place) {
            file.units = ranking.units(place);
        }
    }
    files
}
