//! Each file's priority: what its best subject is worth, or how near it is to the focus and the query.

use rustc_hash::{FxHashMap, FxHashSet};
use workspace::scope::is_under;

use super::MapRequest;
use super::evidence::{Findings, Survey};
use super::graph::Graph;
use super::guides::Guides;
use super::layout::{Position, positions};
use crate::facts::{mark, name_hash};
use crate::priors::priors;
use crate::rank::{self, Query};
use crate::store::Source;

/// Enough of a file's users to tell its symbols apart.
const SAMPLED_USERS: usize = 32;
/// About as many files as a map shows.
const LEADING_FILES: usize = 64;
/// Deeper folders count as this one does.
const MAX_DEPTH: usize = 4;
/// All other priorities are at most 1, so the focus and then its imports come first.
const FOCUS_PRIORITY: f32 = 3.0;

pub struct RankedFile<'a> {
    pub source: Source<'a>,
    pub position: Position,
    pub priority: f32,
    pub is_focused: bool,
    /// What each of `source.subjects()` is worth.
    pub worths: Box<[f32]>,
    /// By unit, how well it matches the query, from 0 to 1.
    pub relevance: FxHashMap<usize, f32>,
    users: Vec<usize>,
}

pub struct Ranking<'a> {
    pub files: Vec<RankedFile<'a>>,
    /// The places of the files, by priority.
    pub order: Vec<usize>,
    pub guides: Guides,
    /// By `name_hash`, how many of the leading files define a method of that name.
    pub common_methods: FxHashMap<u32, f32>,
    /// There is a focus, or a query that something matches.
    pub is_biased: bool,
    graph: Graph,
    priors: Vec<f32>,
}

fn scaled(values: Vec<f32>) -> Vec<f32> {
    let most = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    values.into_iter().map(|value| value / most).collect()
}

fn at(values: &[f32], place: usize) -> f32 {
    values.get(place).copied().unwrap_or_default()
}

impl RankedFile<'_> {
    fn worth(&self) -> f32 {
        let Position { is_peripheral, is_entry_point, depth, .. } = self.position;
        let own = self.worths.iter().copied().fold(0.1 * (1.0 + self.users.len() as f32).sqrt(), f32::max);
        own * self.source.standing().factor
            * if is_peripheral { 0.1 } else { 1.0 }
            * if is_entry_point { 3.0 } else { 1.0 }
            / (1 << depth.min(MAX_DEPTH)) as f32
    }
}

impl<'a> Ranking<'a> {
    pub fn new(sources: Vec<Source<'a>>, imports: &[Vec<usize>], guides: Guides, request: &MapRequest) -> Self {
        let (positions, priors) = (positions(&sources, &guides), priors(&sources, &[]));
        let Findings { worths, links } = Survey::new(&sources, imports, &positions).run(&guides);
        let graph = Graph::new(imports, links);
        let scores = request.query.as_deref().map(|query| rank::score(&Query::new(query), &sources, imports));
        let (mut scores, mut asked) = (scores.into_iter().flatten(), Vec::new());
        let file = |(((source, position), worths), users): (((Source<'a>, _), _), _)| {
            let score = scores.next().unwrap_or_default();
            asked.push(score.score.powi(3));
            let is_focused = request.focus.iter().any(|path| is_under(source.path, path));
            RankedFile { source, position, priority: 0.0, is_focused, worths, relevance: score.units, users }
        };
        let mut files: Vec<_> = sources.into_iter().zip(positions).zip(worths).zip(graph.users()).map(file).collect();
        // Worths span many powers of ten. Their roots let a second file compete with the first one's lesser names.
        let general = scaled(files.iter().zip(&priors).map(|(file, prior)| file.worth().sqrt() * prior).collect());
        files.iter_mut().zip(general).for_each(|(file, priority)| file.priority = priority);
        let is_biased = files.iter().any(|it| it.is_focused) || asked.iter().any(|&it| it > 0.0);
        let mut ranking =
            Self { files, order: Vec::new(), guides, common_methods: FxHashMap::default(), is_biased, graph, priors };
        if is_biased {
            ranking.lean(imports, &scaled(asked));
        }
        ranking.order = descending(&ranking.files.iter().map(|it| it.priority).collect::<Vec<_>>());
        ranking.count_methods();
        ranking
    }

    fn count_methods(&mut self) {
        for file in self.order.iter().take(LEADING_FILES).filter_map(|&place| self.files.get(place)) {
            let methods =
                file.source.facts.definitions.iter().filter(|it| it.is(mark::FUNCTION) && it.is(mark::LISTED));
            let names: FxHashSet<u32> = methods.map(|it| name_hash(it.name())).collect();
            names.into_iter().for_each(|name| *self.common_methods.entry(name).or_default() += 1.0);
        }
    }

    fn lean(&mut self, imports: &[Vec<usize>], asked: &[f32]) {
        let focused: Vec<f32> = self.files.iter().map(|it| f32::from(it.is_focused)).collect();
        let mut imported = vec![0.0; focused.len()];
        for &place in imports.iter().zip(&self.files).filter(|(_, it)| it.is_focused).flat_map(|(places, _)| places) {
            imported.get_mut(place).into_iter().for_each(|it| *it = 1.0);
        }
        let near = scaled(self.graph.rank(&focused.iter().zip(asked).map(|(a, b)| a + b).collect::<Vec<_>>()));
        let central = self.centrality();
        for (place, (file, imports)) in self.files.iter_mut().zip(imports).enumerate() {
            let uses_focus = imports.iter().any(|&it| at(&focused, it) > 0.0);
            file.priority = 0.05 * (file.priority + at(&central, place))
                + 0.2 * at(&near, place).sqrt()
                + 0.1 * f32::from(uses_focus)
                + 0.6 * at(asked, place)
                + if file.is_focused { FOCUS_PRIORITY } else { at(&imported, place) };
        }
    }

    /// Where nothing is left out, the order is one to read in: what others build on comes first.
    pub fn reading_order(&self) -> Vec<usize> {
        if self.is_biased {
            return self.order.clone();
        }
        descending(&self.centrality())
    }

    fn centrality(&self) -> Vec<f32> {
        let ranks = self.graph.rank(&self.priors);
        scaled(ranks.iter().zip(&self.priors).map(|(rank, prior)| rank.sqrt() * prior).collect())
    }

    pub fn some_users(&self, file: &RankedFile) -> Vec<Source<'a>> {
        let sample = file.users.iter().step_by(file.users.len() / SAMPLED_USERS + 1);
        sample.filter_map(|&user| Some(self.files.get(user)?.source)).collect()
    }
}

fn descending(values: &[f32]) -> Vec<usize> {
    // Positive floats order as their bits do.
    let mut order: Vec<(u32, usize)> = values.iter().map(|value| !value.to_bits()).zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, place)| place).collect()
}
