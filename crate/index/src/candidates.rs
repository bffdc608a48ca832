//! The shortlist of a code search: whole functions, classes, types and constants, best first.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use syntax::language;
use text::Result;
use tsify::Tsify;
use workspace::project::is_minified;
use workspace::{Scope, ScopeInput, SkippedFile};

use crate::pattern::{Pattern, PatternInput};
use crate::priors::priors;
use crate::rank::{self, FileScore, Query};
use crate::store::{Source, skipped_sources};
use crate::{View, imports};

/// Each further unit of a file counts for this much less, so that one file does not fill the list.
const REPEAT_DECAY: f32 = 2.0;

/// One unit of one file, for as long as the file stays as it is.
#[derive(Clone, Serialize, Deserialize, Tsify)]
pub struct UnitRef {
    pub path: String,
    pub unit: usize,
}

#[derive(Deserialize, Tsify)]
pub struct ShortlistRequest {
    pub scope: ScopeInput,
    #[tsify(optional)]
    pub pattern: Option<PatternInput>,
    #[tsify(optional)]
    pub query: Option<String>,
    pub max_files: usize,
    pub max_units: usize,
}

#[derive(Default, Serialize, Tsify)]
pub struct Shortlist {
    pub units: Vec<UnitRef>,
    /// One for each unit.
    pub scores: Vec<f32>,
    /// How many source files were searched.
    pub searched: usize,
    /// How many files with candidates `max_files` left out, and how many candidates `max_units` did.
    pub files_left_out: usize,
    pub units_left_out: usize,
    /// Lines that match in imports and comments, outside any unit.
    pub loose_hits: usize,
    pub skipped: Vec<SkippedFile>,
}

/// Keeps the units that the pattern hits. A unit whose own name matches comes first, then those with more hits.
fn narrow(
    pattern: &Pattern,
    source: &Source,
    prior: f32,
    ranked: Option<FileScore>,
    loose_hits: &mut usize,
) -> FileScore {
    let mut units: FxHashMap<usize, f32> = FxHashMap::default();
    for hit in pattern.lines(source.file) {
        // A line may hold several units, and a match may begin in the indentation before one.
        let mut hit_units: Vec<usize> =
            pattern.places_in(&source.file.text, &hit.line).filter_map(|at| source.facts.unit_at(at)).collect();
        hit_units.dedup();
        *loose_hits += usize::from(hit_units.is_empty());
        hit_units.into_iter().for_each(|unit| *units.entry(unit).or_default() += 1.0);
    }
    for (unit, score) in &mut units {
        let is_named = source.facts.definitions.get(*unit).is_some_and(|it| pattern.is_match(it.name()));
        *score = prior * (1.0 + f32::from(is_named) + *score / (*score + 2.0));
        if let Some(ranked) = &ranked {
            *score = *score / 100.0 + ranked.score * ranked.units.get(unit).copied().unwrap_or(0.1);
        }
    }
    FileScore { score: 1.0, units }
}

/// A file that matches only by its path or its opening comment is stood for by its first unit.
fn with_a_unit(mut file: FileScore, source: &Source) -> FileScore {
    if file.score > 0.0 && file.units.is_empty() && source.facts.unit_count() > 0 {
        file.units.insert(0, 1.0);
    }
    file
}

fn best_first(scored: &mut [(f32, usize, usize)]) {
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
}

pub fn shortlist(view: View, request: ShortlistRequest) -> Result<Shortlist> {
    let scope = Scope::new(&request.scope)?;
    let pattern = request.pattern.as_ref().map(|input| Pattern::of(view, input)).transpose()?;
    let sources = Source::all(view, &scope);
    let skipped = skipped_sources(view, &scope, pattern.as_deref());
    let mut list = Shortlist { searched: sources.len(), skipped, ..Default::default() };
    let rank = |query: &str| rank::score(&Query::new(query), &sources, &imports::among(view, &sources));
    let mut ranked = request.query.as_deref().map(rank).into_iter().flatten();
    let mut files = Vec::new();
    for ((place, source), prior) in sources.iter().enumerate().zip(priors(&sources, &[])) {
        let file = match &pattern {
            Some(pattern) => narrow(pattern, source, prior, ranked.next(), &mut list.loose_hits),
            None => with_a_unit(ranked.next().unwrap_or_default(), source),
        };
        let best = file.units.values().map(|share| file.score * share).reduce(f32::max);
        files.extend(best.map(|best| (best, place, file)));
    }
    files.sort_by(|a, b| b.0.total_cmp(&a.0));
    list.files_left_out = files.len().saturating_sub(request.max_files);
    let mut scored = Vec::new();
    for (_, place, file) in files.iter().take(request.max_files) {
        let mut units: Vec<_> = file.units.iter().map(|(&unit, share)| (file.score * share, *place, unit)).collect();
        best_first(&mut units);
        let decay = |nth: usize| if request.query.is_some() { 1.0 / (1.0 + REPEAT_DECAY * nth as f32) } else { 1.0 };
        scored
            .extend(units.into_iter().enumerate().map(|(nth, (score, place, unit))| (score * decay(nth), place, unit)));
    }
    best_first(&mut scored);
    list.units_left_out = scored.len().saturating_sub(request.max_units);
    let unit_ref =
        |&(_, place, unit): &(f32, usize, usize)| Some(UnitRef { path: sources.get(place)?.path.to_owned(), unit });
    list.units = scored.iter().take(request.max_units).filter_map(unit_ref).collect();
    list.scores = scored.iter().take(request.max_units).map(|&(score, ..)| score).collect();
    for (path, file) in
        view.files(&scope).filter(|(path, _)| Source::at(view, path).is_none() && language::of_path(path).is_some())
    {
        let is_hit = pattern.as_ref().is_some_and(|pattern| pattern.lines(file).next().is_some());
        if is_hit && is_minified(path, &file.text) {
            let reason = "it matches, but is minified; search_text shows the place".to_owned();
            list.skipped.push(SkippedFile { path: path.to_owned(), reason });
        }
    }
    Ok(list)
}
