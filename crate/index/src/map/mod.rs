//! The repository map: the files and symbols that matter most, within a budget of tokens.

mod graph;
mod section;
mod tokens;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};
use text::{Result, shorten};
use tsify::Tsify;
use workspace::scope::is_under;
use workspace::{Scope, ScopeInput, SkippedFile};

use self::graph::Graph;
use self::section::Section;
use crate::priors::priors;
use crate::rank::{self, FileScore, Query};
use crate::store::{Source, skipped_sources};
use crate::{View, imports};

/// What the map keeps of one file, for as long as it stays as it is.
#[derive(Default)]
pub struct FileMemo {
    defined_names: std::cell::OnceCell<Box<[graph::DefinedName]>>,
}

/// What the map keeps of the project between calls.
#[derive(Default)]
pub struct Memo {}

/// A file's share of the tokens grows with its priority, once it has had about this many.
const ENTRY_TOKENS: f32 = 30.0;
/// The map is full after this many things in a row did not fit.
const MAX_MISSES: usize = 40;

#[derive(Deserialize, Tsify)]
pub struct MapRequest {
    pub scope: ScopeInput,
    /// Files or folders.
    pub focus: Vec<String>,
    #[tsify(optional)]
    pub query: Option<String>,
    pub max_tokens: usize,
    pub max_bytes: usize,
}

#[derive(Serialize, Tsify)]
pub struct RepoMap {
    pub text: String,
    pub files: Vec<String>,
    pub omitted_files: usize,
    /// In the files that are shown.
    pub omitted_symbols: usize,
    pub skipped: Vec<SkippedFile>,
}

/// The files of a project, with all that decides their place in the map.
struct Ranking<'a> {
    sources: Vec<Source<'a>>,
    /// Each file's priority and place in `sources`, the highest first.
    order: Vec<(f32, usize)>,
    users: Vec<Vec<usize>>,
    relevance: Vec<FileScore>,
}

fn scaled(values: Vec<f32>) -> Vec<f32> {
    let most = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    values.into_iter().map(|value| value / most).collect()
}

impl<'a> Ranking<'a> {
    fn new(sources: Vec<Source<'a>>, imports: &[Vec<usize>], request: &MapRequest) -> Self {
        let graph = Graph::new(&sources, imports);
        let priors = priors(&sources, &[]);
        let relevance = request.query.as_deref().map(|query| rank::score(&Query::new(query), &sources, imports));
        let relevance = relevance.unwrap_or_default();
        let asked =
            scaled((0..sources.len()).map(|place| relevance.get(place).map_or(0.0, |it| it.score.powi(3))).collect());
        let focused: Vec<bool> =
            sources.iter().map(|it| request.focus.iter().any(|path| is_under(it.path, path))).collect();
        let mut is_imported = vec![false; sources.len()];
        for &place in imports.iter().zip(&focused).filter(|(_, is)| **is).flat_map(|(imported, _)| imported) {
            is_imported.get_mut(place).into_iter().for_each(|it| *it = true);
        }
        let bias: Vec<f32> = focused.iter().zip(&asked).map(|(&is, asked)| f32::from(is) + asked).collect();
        let is_biased = bias.iter().any(|&it| it > 0.0);
        let (general, near) = (scaled(graph.rank(&priors)), scaled(if is_biased { graph.rank(&bias) } else { bias }));
        let users = graph.users();
        let priority = |place: usize| {
            let at = |values: &[f32]| values.get(place).copied().unwrap_or_default();
            let is = |flags: &[bool], place: usize| flags.get(place) == Some(&true);
            let uses_focus = imports.get(place).is_some_and(|imported| imported.iter().any(|&it| is(&focused, it)));
            let general = at(&general).sqrt() * at(&priors);
            let worth = match is_biased {
                true => 0.1 * general + 0.2 * at(&near).sqrt() + 0.1 * f32::from(uses_focus) + 0.6 * at(&asked),
                false => general,
            };
            // Worth is at most 1, so the focus and then its imports come before all else.
            worth + if is(&focused, place) { 3.0 } else { f32::from(is(&is_imported, place)) }
        };
        let mut order: Vec<(f32, usize)> = (0..sources.len()).map(|place| (priority(place), place)).collect();
        order.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        Self { sources, order, users, relevance }
    }

    fn section(&self, nth: usize) -> Option<Section<'a>> {
        let &(_, place) = self.order.get(nth)?;
        let users: Vec<&Source> = self.users.get(place)?.iter().filter_map(|&user| self.sources.get(user)).collect();
        let none = FileScore::default();
        Some(Section::new(self.sources.get(place)?, &users, &self.relevance.get(place).unwrap_or(&none).units))
    }

    /// Every file with every symbol, if that fits.
    fn whole(&self, mut budget: Budget) -> Option<Vec<Section<'a>>> {
        let fitting = |nth: usize| {
            let mut section = self.section(nth)?;
            section.show_all();
            budget.take(Budget::cost(&section.render())).then_some(section)
        };
        (0..self.order.len()).map(fitting).collect()
    }

    /// Gives the next symbol to whichever file has had the least for its priority.
    fn fill(&self, mut budget: Budget) -> Vec<Section<'a>> {
        // Positive floats order as their bits do.
        let claim = |nth: usize, spent: f32| {
            let priority = self.order.get(nth)?.0;
            let urgency = if priority > 1.0 && spent == 0.0 { priority } else { priority / (ENTRY_TOKENS + spent) };
            Some((urgency.to_bits(), Reverse(nth)))
        };
        let mut sections: Vec<Option<(Section, f32)>> = Vec::new();
        let mut claims: BinaryHeap<_> = claim(0, 0.0).into_iter().collect();
        let mut misses = 0;
        while let Some((_, Reverse(nth))) = claims.pop().filter(|_| misses < MAX_MISSES) {
            let fitted = if let Some(Some((section, spent))) = sections.get_mut(nth) {
                let Some(item) = section.grow() else { continue };
                let cost = section.cost_of(item);
                let fits = budget.take(cost);
                if fits {
                    *spent += cost.0 / section.weight
                } else {
                    section.take_back(item)
                }
                fits
            } else {
                claims.extend(claim(nth + 1, 0.0));
                sections.push(self.section(nth).and_then(|mut section| {
                    let path = Budget::cost(&section.render());
                    let first = section.grow().map_or((0.0, 0), |item| section.cost_of(item));
                    let spent = (path.0 + first.0) / section.weight;
                    budget.take((path.0 + first.0, path.1 + first.1)).then_some((section, spent))
                }));
                sections.last().is_some_and(Option::is_some)
            };
            misses = if fitted { 0 } else { misses + 1 };
            if let Some(Some((_, spent))) =
                sections.get(nth).filter(|it| it.as_ref().is_some_and(|it| !it.0.is_exhausted()))
            {
                claims.extend(claim(nth, *spent));
            }
        }
        sections.into_iter().flatten().map(|(section, _)| section).collect()
    }
}

/// What is left of the budget, in tokens and in bytes.
#[derive(Clone, Copy)]
struct Budget(f32, usize);

impl Budget {
    fn cost(text: &str) -> (f32, usize) {
        (tokens::estimate(text), text.len())
    }

    fn take(&mut self, (tokens, bytes): (f32, usize)) -> bool {
        let fits = tokens <= self.0 && bytes <= self.1;
        if fits {
            *self = Self(self.0 - tokens, self.1 - bytes);
        }
        fits
    }
}

/// What the map leaves out, in each of three lengths.
fn omissions(files: usize, symbols: usize) -> [String; 3] {
    let noun = if files == 1 { "file" } else { "files" };
    [
        format!(
            "[left out: {files} more {noun}, and {symbols} symbols of the files marked …; give path, focus or query, or raise max_tokens]"
        ),
        format!("[left out: {files} {noun}, {symbols} symbols]"),
        format!("[{files} more {noun}]"),
    ]
}

fn skip_notes(skipped: &[SkippedFile]) -> [String; 3] {
    let named = |most: usize, with_reason: bool| {
        let name = |it: &SkippedFile| match with_reason {
            true => format!("{} ({})", shorten(&it.path, 200), shorten(&it.reason, 120)),
            false => shorten(&it.path, 200),
        };
        let mut names: Vec<String> = skipped.iter().take(most).map(name).collect();
        names.extend((skipped.len() > most).then(|| format!("{} more", skipped.len() - most)));
        format!("[skipped: {}]\n", names.join(", "))
    };
    [named(5, true), named(2, false), format!("[{} skipped]\n", skipped.len())]
}

/// The longest wording that takes at most a third of the budget, or else the shortest that fits at all.
fn reserve(wordings: &[String; 3], budget: &mut Budget) -> Option<usize> {
    let is_modest = |wording: &String| tokens::estimate(wording) * 3.0 <= budget.0;
    let choice = wordings.iter().position(is_modest).unwrap_or(2);
    budget.take(Budget::cost(wordings.get(choice)?)).then_some(choice)
}

pub fn repo_map(view: View, request: MapRequest) -> Result<RepoMap> {
    let scope = Scope::new(&request.scope)?;
    let mut sources = Source::all(view, &scope);
    sources.extend(request.focus.iter().filter(|path| !scope.holds(path)).filter_map(|path| Source::at(view, path)));
    let (total, imports) = (sources.len(), imports::among(view, &sources));
    let ranking = Ranking::new(sources, &imports, &request);
    let skipped = skipped_sources(view, &scope, None);

    let mut budget = Budget(tokens::safe_budget(request.max_tokens), request.max_bytes);
    let notes = skip_notes(&skipped);
    let note = (!skipped.is_empty()).then(|| notes.get(reserve(&notes, &mut budget)?)).flatten();
    let (sections, wording) = match ranking.whole(budget) {
        Some(sections) => (sections, None),
        None => {
            let wording = reserve(&omissions(total, 999_999), &mut budget);
            (ranking.fill(budget), wording)
        }
    };
    let (omitted_files, omitted_symbols) = (total - sections.len(), sections.iter().map(Section::hidden).sum());
    let mut text: String = sections.iter().map(Section::render).chain(note.cloned()).collect();
    text.extend(wording.and_then(|choice| omissions(omitted_files, omitted_symbols).into_iter().nth(choice)));
    let files = sections.iter().map(|section| section.path.to_owned()).collect();
    Ok(RepoMap { text: text.trim_end().to_owned(), files, omitted_files, omitted_symbols, skipped })
}
