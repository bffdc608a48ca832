//! How well each file, and each unit in it, answers a query. BM25 at both levels, with what code adds:
//! names count for more than bodies, paths say what a file is about, and tests are rarely the answer.

use rustc_hash::FxHashMap;

use super::index::Source;
use super::index::facts::mark;
use super::terms::{self, Terms};
use crate::text::Text;

thread_local! { pub static TUNE: std::cell::RefCell<Vec<f32>> = std::cell::RefCell::default(); }
pub fn t(i: usize, d: f32) -> f32 {
    TUNE.with_borrow(|v| v.get(i).copied().filter(|x| !x.is_nan()).unwrap_or(d))
}

const MAX_QUERY_WORDS: usize = 64;
const STOP_WORDS: &str = "a an and are as at be by do does for from how in into is it its of on or that the their \
    this to via what when where which who why with without after before";

/// Folders and parts of file names that mark code which is about the project's code.
const ASIDES: &str = "test tests __tests__ testing spec specs e2e fixture fixtures __fixtures__ __mocks__ mocks conftest \
    example examples demo demos sample samples bench benches benchmark benchmarks stories vendor third_party";

/// Below 1 for tests, examples, declarations and files that define nothing.
pub fn standing(source: &Source, wanted: &[u32]) -> f32 {
    let path = source.path.to_lowercase();
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let marks_aside =
        |word: &str| ASIDES.split_whitespace().any(|it| it == word) && !wanted.contains(&terms::term(word));
    let in_name = name
        .split(['.', '_', '-'])
        .filter(|word| word.starts_with("test") || name.matches('.').count() > 1 || *word == "conftest");
    let is_aside = folders.split('/').chain(in_name).any(marks_aside);
    let penalties = [(is_aside, 0.3), (name.contains(".d."), 0.7), (source.facts.definitions.is_empty(), 0.5)];
    penalties.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product()
}

pub struct Query {
    /// Each term with its weight.
    terms: Vec<(u32, f32)>,
    /// Words that may be a symbol's very name, and how likely.
    names: Vec<(String, f32)>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let is_stop_word = |word: &str| STOP_WORDS.split_whitespace().any(|stop| stop.eq_ignore_ascii_case(word));
        let mut words: Vec<(usize, &str)> = terms::words(text).take(MAX_QUERY_WORDS).collect();
        if words.iter().any(|(_, word)| !is_stop_word(word)) {
            words.retain(|(_, word)| !is_stop_word(word));
        }
        let mut query = Self { terms: Vec::new(), names: Vec::new() };
        for (index, &(offset, word)) in words.iter().enumerate() {
            let parts = terms::parts(word);
            query.add(terms::term(word), 1.0);
            parts.iter().for_each(|part| query.add(terms::term(part), t(0, 0.5)));
            // "action creator" is also `actionCreator`.
            if let Some((_, next)) = words.get(index + 1) {
                query.add(terms::term(&format!("{word}{next}")), t(1, 0.5));
            }
            let is_code = parts.len() > 1
                || text.before(offset).ends_with(['.', '`'])
                || text.after(offset + word.len()).starts_with('(');
            if words.len() == 1 || is_code {
                query.names.push((word.to_owned(), if words.len() == 1 { t(2, 1.5) } else { t(3, 0.5) }));
            }
        }
        query
    }

    fn add(&mut self, term: u32, weight: f32) {
        match self.terms.iter_mut().find(|(known, _)| *known == term) {
            Some((_, known)) => *known = known.max(weight),
            None => self.terms.push((term, weight)),
        }
    }
}

#[derive(Default)]
pub struct FileScore {
    pub score: f32,
    /// The units that hold a word of the query, each as a share of the file's best.
    pub units: FxHashMap<usize, f32>,
}

fn saturated(count: f32, length: f32, usual_length: f32, k: f32, b: f32) -> f32 {
    count / (count + k * (1.0 - b + b * length / usual_length))
}

fn rarity(holders: usize, all: usize) -> f32 {
    (1.0 + (all.saturating_sub(holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln()
}

/// The query's terms, weighted by how rare they are here. The weights add up to 1.
struct Weighted {
    terms: Vec<(u32, f32)>,
    usual_unit: f32,
    usual_file: f32,
}

impl Weighted {
    fn new(query: &Query, sources: &[Source]) -> Self {
        let all = || sources.iter().map(Terms::of);
        let units: usize = all().map(|terms| terms.lengths.iter().filter(|&&length| length > 0).count()).sum();
        let words: f32 = all().map(|terms| terms.length as f32).sum();
        let weigh = |&(term, weight): &(u32, f32)| {
            let counts = all().map(|terms| terms.units_with(term).count());
            let (in_units, in_files) = counts.fold((0, 0), |(units, files), n| (units + n, files + n.min(1)));
            let in_a_path = || sources.iter().any(|source| terms::terms_of(source.path).contains(&term));
            let rare = rarity(in_units, units) * t(4, 0.5) + rarity(in_files, sources.len()) * (1.0 - t(4, 0.5));
            (in_files > 0 || weight >= 1.0 && in_a_path()).then_some((term, weight * rare))
        };
        let mut terms: Vec<(u32, f32)> = query.terms.iter().filter_map(weigh).collect();
        let total: f32 = terms.iter().map(|(_, weight)| weight).sum();
        terms.iter_mut().for_each(|(_, weight)| *weight /= total);
        Self { terms, usual_unit: words / units.max(1) as f32, usual_file: words / sources.len().max(1) as f32 }
    }

    fn share_in(&self, terms: &[u32]) -> f32 {
        self.terms.iter().filter(|(term, _)| terms.contains(term)).map(|(_, weight)| weight).sum()
    }

    /// How much of the query a name has, and more if the name has nothing else.
    fn fit_of_name(&self, name: &str) -> f32 {
        let share = self.share_in(&terms::terms_of(name));
        let parts: Vec<&str> = terms::words(name).flat_map(|(_, word)| terms::parts(word)).collect();
        let asked = parts.iter().filter(|part| self.share_in(&[terms::term(part)]) > 0.0).count();
        share * (1.0 + asked as f32 / parts.len().max(1) as f32) / 2.0
    }
}

fn score_file(query: &Query, weighted: &Weighted, source: &Source) -> FileScore {
    let terms = Terms::of(source);
    let mut units: FxHashMap<usize, f32> = FxHashMap::default();
    let mut whole = 0.0;
    for &(term, weight) in &weighted.terms {
        let mut total = 0.0;
        for (unit, count) in terms.units_with(term) {
            total += count;
            let length = terms.lengths.get(unit).copied().unwrap_or_default() as f32;
            *units.entry(unit).or_default() += weight * saturated(count, length, weighted.usual_unit, 1.2, t(5, 0.5));
        }
        whole += weight * saturated(total, terms.length as f32, weighted.usual_file, t(6, 2.0), t(7, 0.5));
    }
    units.remove(&source.facts.unit_count());
    let mut named: FxHashMap<u32, f32> = FxHashMap::default();
    for (unit, score) in &mut units {
        let Some(definition) = source.facts.definitions.get(*unit) else { continue };
        let name = definition.name().trim_start_matches(['$', '_', '#']);
        let is_top = definition.parent.is_none();
        let exact = query
            .names
            .iter()
            .filter(|(word, _)| word.trim_start_matches('_') == name)
            .map(|(_, weight)| weight)
            .sum::<f32>();
        let owner = definition.path().strip_suffix(definition.name()).unwrap_or_default();
        *score += t(8, 1.0) * weighted.fit_of_name(name) + t(9, 0.3) * weighted.share_in(&terms::terms_of(owner));
        *score += exact * if is_top { 1.0 } else { t(10, 0.6) };
        *score *= if definition.is(mark::SIGNATURE) { 0.8 } else { 1.0 };
        if definition.is(mark::LISTED) {
            terms::terms_of(name).into_iter().for_each(|term| *named.entry(term).or_default() += 1.0);
        }
    }
    let defined: f32 =
        weighted.terms.iter().filter_map(|(term, weight)| named.get(term).map(|n| weight * n / (n + 1.0))).sum();
    let (folders, name) = source.path.rsplit_once('/').unwrap_or(("", source.path));
    let stem = name.split('.').next().unwrap_or_default();
    let stem = if matches!(stem, "index" | "__init__") { folders.rsplit('/').next().unwrap_or_default() } else { stem };
    let in_path = t(11, 1.0) * weighted.fit_of_name(stem) + t(12, 0.5) * weighted.share_in(&terms::terms_of(folders));
    let best = units.values().copied().fold(0.0, f32::max);
    units.values_mut().for_each(|score| *score /= best);
    FileScore { score: best + t(13, 1.0) * whole + t(14, 0.5) * defined + in_path, units }
}

/// One score for each source. `imports` is as `imports::among` gives it.
pub fn score(query: &Query, sources: &[Source], imports: &[Vec<usize>]) -> Vec<FileScore> {
    let weighted = Weighted::new(query, sources);
    let wanted: Vec<u32> = query.terms.iter().map(|(term, _)| *term).collect();
    let mut importers = vec![0.0f32; sources.len()];
    imports.iter().flatten().for_each(|&place| importers.get_mut(place).into_iter().for_each(|count| *count += 1.0));
    let most = importers.iter().copied().fold(1.0, f32::max);
    let score = |(source, importers): (&Source, f32)| {
        let mut file = score_file(query, &weighted, source);
        if file.score > 0.0 {
            file.score *= standing(source, &wanted) * (1.0 + t(15, 0.2) * importers.ln_1p() / most.ln_1p());
        }
        file
    };
    sources.iter().zip(importers).map(score).collect()
}
