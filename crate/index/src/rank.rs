//! How well each file, and each unit in it, answers a query. BM25 at both levels, with what code adds:
//! names count for more than bodies, paths say what a file is about, and tests are rarely the answer.
//!
//! Every file is scored as a whole. Only the best then have their units scored, and gain that of their best unit.

mod name;
mod query;
mod units;
mod weights;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use self::name::PathNames;
pub use self::query::Query;
use self::weights::{Tally, Weights, saturated};
use crate::priors::{PathMarks, popularity, priors};
use crate::store::Source;

/// How many files gain the score of their best unit.
const FINALISTS: usize = 200;
/// How many files `score` gives the units of. No map shows more.
const FILES_WITH_UNITS: usize = 1000;

/// BM25's `k1` for files.
const FILE_SATURATION: f32 = 2.0;
/// BM25's `b` for files.
const FILE_LENGTH_PENALTY: f32 = 0.5;
/// The query in the file's name, beside 1 for the query in a unit's text.
const IN_FILE_NAME: f32 = 1.2;
/// In its folders.
const IN_FOLDERS: f32 = 1.0;
/// In all its text.
const IN_FILE_TEXT: f32 = 0.7;
/// In all the names that it defines.
const IN_DEFINED_NAMES: f32 = 0.8;
/// How many names with a term give half of what they can.
const DEFINED_SATURATION: f32 = 2.0;
/// What being the most imported file adds.
const POPULARITY: f32 = 0.3;

/// What the ranking keeps of one file, for as long as it stays as it is.
#[derive(Default)]
pub struct FileMemo {
    names: OnceCell<PathNames>,
    pub marks: OnceCell<PathMarks>,
}

/// What the ranking keeps of the project between calls.
#[derive(Default)]
pub struct Memo {}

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

fn score_as_a_whole(weights: &Weights, source: &Source, tallies: &[Tally]) -> f32 {
    let length = source.facts.terms.length as f32 / weights.usual_file;
    let in_text = tallies.iter().filter_map(|tally| {
        let (_, weight) = weights.terms.get(tally.term as usize)?;
        let in_text = saturated(tally.count, length, FILE_SATURATION, FILE_LENGTH_PENALTY);
        Some(weight * (IN_FILE_TEXT * in_text + IN_DEFINED_NAMES * tally.names / (tally.names + DEFINED_SATURATION)))
    });
    let names = source.file.derived.rank.names.get_or_init(|| PathNames::new(source.path));
    in_text.sum::<f32>() + IN_FILE_NAME * names.file.fit(weights) + IN_FOLDERS * weights.share_in(&names.folders.terms)
}

fn best_of(units: &[(usize, f32)]) -> f32 {
    units.iter().map(|&(_, score)| score).fold(0.0, f32::max)
}

impl<'a> Ranking<'a> {
    /// `imports` is as `imports::among` gives it.
    pub fn new(query: &'a Query, sources: &'a [Source<'a>], imports: &[Vec<usize>]) -> Self {
        let (weights, tallies) = Weights::with_tallies(query, sources);
        let wanted: Vec<u32> = query.terms.iter().map(|(term, _)| *term).collect();
        let standings: Vec<f32> = std::iter::zip(priors(sources, &wanted), popularity(sources, imports))
            .map(|(prior, popularity)| prior * (1.0 + POPULARITY * popularity))
            .collect();
        let mut by_file = tallies.chunk_by(|a, b| a.place == b.place).peekable();
        let score = |(place, (source, standing)): (usize, (&Source, &f32))| {
            let own = by_file.next_if(|tallies| tallies.first().is_some_and(|it| it.place as usize == place));
            standing * score_as_a_whole(&weights, source, own.unwrap_or_default())
        };
        let scores = sources.iter().zip(&standings).enumerate().map(score).collect();
        let mut ranking = Self { query, sources, weights, scores };
        for place in ranking.best(FINALISTS, |_| true) {
            let best = best_of(&ranking.unit_scores(place));
            if let Some((score, standing)) = ranking.scores.get_mut(place).zip(standings.get(place)) {
                *score += standing * best;
            }
        }
        ranking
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
        let best = best_of(&units);
        units.into_iter().map(|(unit, score)| (unit, score / best)).collect()
    }

    /// How many `units` would give, for much less work.
    pub fn unit_count(&self, place: usize) -> usize {
        self.sources.get(place).map_or(0, |it| units::by_text(&self.weights, it.facts).len())
    }
}

/// One score for each source, with units for the best. `imports` is as `imports::among` gives it.
pub fn score(query: &Query, sources: &[Source], imports: &[Vec<usize>]) -> Vec<FileScore> {
    let ranking = Ranking::new(query, sources, imports);
    let mut files: Vec<_> = ranking.scores.iter().map(|&score| FileScore { score, ..FileScore::default() }).collect();
    for place in ranking.best(FILES_WITH_UNITS, |_| true) {
        if let Some(file) = files.get_mut(place) {
            file.units = ranking.units(place);
        }
    }
    files
}
