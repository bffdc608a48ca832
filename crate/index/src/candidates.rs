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
use crate::rank::{Corpus, Query, Ranking};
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

/// A file's place among the sources, and the score of each candidate in it.
type Candidates = (usize, Vec<(usize, f32)>);

/// The units that the pattern hits. A unit whose own name matches comes first, then those with more hits.
fn hit_units(pattern: &Pattern, source: &Source, loose_hits: &mut usize) -> Vec<(usize, f32)> {
    let mut hits: FxHashMap<usize, f32> = FxHashMap::default();
    for hit in pattern.lines(source.file) {
        // A line may hold several units, and a match may begin in the indentation before one.
        let mut units: Vec<usize> =
            pattern.places_in(&source.file.text, &hit.line).filter_map(|at| source.facts.unit_at(at)).collect();
        units.dedup();
        *loose_hits += usize::from(units.is_empty());
        units.into_iter().for_each(|unit| *hits.entry(unit).or_default() += 1.0);
    }
    let score = |(unit, count): (usize, f32)| {
        let is_named = source.facts.definitions.get(unit).is_some_and(|it| pattern.is_match(it.name()));
        (unit, 1.0 + f32::from(is_named) + count / (count + 2.0))
    };
    hits.into_iter().map(score).collect()
}

/// The best files that the pattern hits. With a query, the pattern's own order only breaks ties.
fn by_pattern(
    pattern: &Pattern,
    sources: &[Source],
    ranking: Option<&Ranking>,
    max_files: usize,
    list: &mut Shortlist,
) -> Vec<Candidates> {
    let mut files = Vec::new();
    for ((place, source), prior) in sources.iter().enumerate().zip(priors(sources, &[])) {
        let mut units = hit_units(pattern, source, &mut list.loose_hits);
        units.iter_mut().for_each(|(_, score)| *score *= prior);
        if let Some(ranking) = ranking.filter(|_| !units.is_empty()) {
            let shares = ranking.units(place);
            for (unit, score) in &mut units {
                *score = *score / 100.0 + ranking.score(place) * shares.get(unit).copied().unwrap_or(0.1);
            }
        }
        files.extend(units.iter().map(|&(_, score)| score).reduce(f32::max).map(|best| (best, (place, units))));
    }
    files.sort_by(|a, b| b.0.total_cmp(&a.0));
    list.files_left_out = files.len().saturating_sub(max_files);
    files.into_iter().take(max_files).map(|(_, file)| file).collect()
}

/// The best files for the query. A file that matches only by its path or its opening comment is stood for by its
/// first unit.
fn by_query(
    ranking: &Ranking,
    sources: &[Source],
    request: &ShortlistRequest,
    list: &mut Shortlist,
) -> Vec<Candidates> {
    let has_units = |place: usize| sources.get(place).is_some_and(|it| it.facts.unit_count() > 0);
    let matching = (0..sources.len()).filter(|&place| ranking.score(place) > 0.0 && has_units(place)).count();
    list.files_left_out = matching.saturating_sub(request.max_files);
    let mut places = ranking.best(request.max_files, has_units);
    // Each file has a unit with the file's own score, so the units of later files need only be counted.
    let out_of_reach = places.split_off(request.max_units.min(places.len()));
    list.units_left_out = out_of_reach.into_iter().map(|place| ranking.unit_count(place).max(1)).sum();
    let candidates = |place: usize| {
        let (score, shares) = (ranking.score(place), ranking.units(place));
        let first = shares.is_empty().then_some((0, 1.0));
        (place, shares.into_iter().chain(first).map(|(unit, share)| (unit, score * share)).collect())
    };
    places.into_iter().map(candidates).collect()
}

/// Minified files have no units, so a match in one must be named.
fn minified_matches(view: View, scope: &Scope, pattern: &Pattern) -> Vec<SkippedFile> {
    let reason = "it matches, but is minified; search_text shows the place";
    view.files(scope)
        .filter(|(path, _)| Source::at(view, path).is_none() && language::of_path(path).is_some())
        .filter(|&(path, file)| pattern.lines(file).next().is_some() && is_minified(path, &file.text))
        .map(|(path, _)| SkippedFile { path: path.to_owned(), reason: reason.to_owned() })
        .collect()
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
    let query = request.query.as_deref().map(Query::new);
    let ranking = query.as_ref().map(|query| {
        let imports = imports::among(view, &sources);
        Ranking::new(query, &sources, &imports, &Corpus::kept(view, &request.scope, &sources, &imports))
    });
    let files = match (&pattern, &ranking) {
        (Some(pattern), _) => by_pattern(pattern, &sources, ranking.as_ref(), request.max_files, &mut list),
        (None, Some(ranking)) => by_query(ranking, &sources, &request, &mut list),
        (None, None) => Vec::new(),
    };
    let mut scored = Vec::new();
    for (place, units) in files {
        let mut units: Vec<_> = units.into_iter().map(|(unit, score)| (score, place, unit)).collect();
        best_first(&mut units);
        let decay = |nth: usize| if request.query.is_some() { 1.0 / (1.0 + REPEAT_DECAY * nth as f32) } else { 1.0 };
        scored
            .extend(units.into_iter().enumerate().map(|(nth, (score, place, unit))| (score * decay(nth), place, unit)));
    }
    best_first(&mut scored);
    list.units_left_out += scored.len().saturating_sub(request.max_units);
    let unit_ref =
        |&(_, place, unit): &(f32, usize, usize)| Some(UnitRef { path: sources.get(place)?.path.to_owned(), unit });
    list.units = scored.iter().take(request.max_units).filter_map(unit_ref).collect();
    list.scores = scored.iter().take(request.max_units).map(|&(score, ..)| score).collect();
    list.skipped.extend(pattern.iter().flat_map(|pattern| minified_matches(view, &scope, pattern)));
    Ok(list)
}
