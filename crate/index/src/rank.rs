//! How well each file, and each unit in it, answers a query. BM25 at both levels, with what code adds:
//! names count for more than bodies, paths say what a file is about, and tests are rarely the answer.

use rustc_hash::FxHashMap;
use symbols::Kind;
use text::Text;

use crate::facts::mark;
use crate::priors::{popularity, priors};
use crate::store::Source;
use crate::terms::{self, Name};

/// A part of an identifier in the query, beside 1 for a whole word.
const PART_OF_WORD: f32 = 0.5;
/// Two neighbouring words as one identifier.
const JOINED_WORDS: f32 = 0.5;
/// A definition of the very name that is the whole query,
const SOLE_NAME: f32 = 1.5;
/// or that the query mentions among other words.
const MENTIONED_NAME: f32 = 0.5;
/// How much of a term's rarity is among units. The rest is among files.
const UNIT_RARITY: f32 = 0.5;
/// BM25's `b` for units.
const UNIT_LENGTH_PENALTY: f32 = 0.5;
/// BM25's `k1` for files.
const FILE_SATURATION: f32 = 2.0;
/// BM25's `b` for files.
const FILE_LENGTH_PENALTY: f32 = 0.5;
/// The query in a unit's name, beside 1 for the query in its text.
const IN_NAME: f32 = 0.7;
/// In the name of the class around it.
const IN_OWNER_NAME: f32 = 0.3;
/// A member's very name, as a share of a top-level one.
const NESTED_NAME: f32 = 0.6;
/// The query in the file's name.
const IN_FILE_NAME: f32 = 1.2;
/// In its folders.
const IN_FOLDERS: f32 = 1.0;
/// In all its text.
const IN_FILE_TEXT: f32 = 0.7;
/// In all the names that it defines.
const IN_DEFINED_NAMES: f32 = 0.8;
/// What being the most imported file adds.
const POPULARITY: f32 = 0.3;
/// A type or a signature, beside 1 for code.
const DECLARATION: f32 = 0.85;
/// In letters.
const SHORTEST_ABBREVIATION: usize = 4;
/// A word that no code has, as a share of the rarest.
const ABSENT_WORD: f32 = 0.5;
/// An abbreviation in a name, beside 1 for the word.
const ABBREVIATED: f32 = 0.7;
/// A nested function, beside 1 for one that an outline shows.
const LOCAL_FUNCTION: f32 = 0.8;
/// How many names with a term give half of what they can.
const DEFINED_SATURATION: f32 = 2.0;

const MAX_QUERY_WORDS: usize = 64;
const STOP_WORDS: &str = "a an and are as at be by do does for from how in into is it its of on or that the their \
    this to via what when where which who why with without after before";

/// What the ranking keeps of one file, for as long as it stays as it is.
#[derive(Default)]
pub struct FileMemo {
    file_name: std::cell::OnceCell<Name>,
}

/// What the ranking keeps of the project between calls.
#[derive(Default)]
pub struct Memo {}

pub struct Query {
    /// Each term with its weight.
    terms: Vec<(u32, f32)>,
    /// Words that may be a symbol's very name, and how likely.
    names: Vec<(String, f32)>,
    /// The term of each start of a word, such as `config` of "configuration", with the word's own.
    abbreviations: Vec<(u32, u32)>,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let is_stop_word = |word: &str| STOP_WORDS.split_whitespace().any(|stop| stop.eq_ignore_ascii_case(word));
        let mut words: Vec<(usize, &str)> = terms::words(text).take(MAX_QUERY_WORDS).collect();
        if words.iter().any(|(_, word)| !is_stop_word(word)) {
            words.retain(|(_, word)| !is_stop_word(word));
        }
        let mut query = Self { terms: Vec::new(), names: Vec::new(), abbreviations: Vec::new() };
        for (index, &(offset, word)) in words.iter().enumerate() {
            let parts = terms::parts(word);
            query.add(terms::term(word), 1.0);
            parts.iter().for_each(|part| query.add(terms::term(part), PART_OF_WORD));
            if parts.len() == 1 {
                let starts = (SHORTEST_ABBREVIATION..word.len().saturating_sub(2))
                    .take(4)
                    .map(|end| terms::term(word.before(end)));
                query.abbreviations.extend(starts.map(|start| (start, terms::term(word))));
            }
            // "action creator" is also `actionCreator`.
            if let Some((_, next)) = words.get(index + 1) {
                query.add(terms::term(&format!("{word}{next}")), JOINED_WORDS);
            }
            let is_code = parts.len() > 1
                || text.before(offset).ends_with(['.', '`'])
                || text.after(offset + word.len()).starts_with('(');
            if words.len() == 1 || is_code {
                query.names.push((word.to_owned(), if words.len() == 1 { SOLE_NAME } else { MENTIONED_NAME }));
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
    abbreviations: Vec<(u32, u32)>,
    usual_unit: f32,
    usual_file: f32,
}

impl Weighted {
    fn new(query: &Query, sources: &[Source]) -> Self {
        let all = || sources.iter().map(|source| &source.facts.terms);
        let units: usize = all().map(|terms| terms.lengths.iter().filter(|&&length| length > 0).count()).sum();
        let words: f32 = all().map(|terms| terms.length as f32).sum();
        let weigh = |&(term, weight): &(u32, f32)| {
            let counts = all().map(|terms| terms.units_with(term).count());
            let (in_units, in_files) = counts.fold((0, 0), |(units, files), n| (units + n, files + n.min(1)));
            let rare = rarity(in_units, units) * UNIT_RARITY + rarity(in_files, sources.len()) * (1.0 - UNIT_RARITY);
            // A word that no code has may still be in a path, or be abbreviated.
            (in_files > 0 || weight >= 1.0)
                .then_some((term, weight * if in_files > 0 { rare } else { rare * ABSENT_WORD }))
        };
        let mut terms: Vec<(u32, f32)> = query.terms.iter().filter_map(weigh).collect();
        let total: f32 = terms.iter().map(|(_, weight)| weight).sum();
        terms.iter_mut().for_each(|(_, weight)| *weight /= total);
        Self {
            terms,
            abbreviations: query.abbreviations.clone(),
            usual_unit: words / units.max(1) as f32,
            usual_file: words / sources.len().max(1) as f32,
        }
    }

    fn share_in(&self, terms: &[u32]) -> f32 {
        let is_abbreviated =
            |term: u32| self.abbreviations.iter().any(|(start, of)| *of == term && terms.contains(start));
        let credit =
            |term: u32| if terms.contains(&term) { 1.0 } else { ABBREVIATED * f32::from(is_abbreviated(term)) };
        self.terms.iter().map(|&(term, weight)| weight * credit(term)).sum()
    }

    /// How much of the query a name has, and more if the name has nothing else.
    fn fit_of_name(&self, name: &Name) -> f32 {
        let asked = name.parts.iter().filter(|&&part| self.share_in(&[part]) > 0.0).count();
        self.share_in(&name.terms) * (1.0 + asked as f32 / name.parts.len().max(1) as f32) / 2.0
    }
}

fn score_file(query: &Query, weighted: &Weighted, source: &Source) -> FileScore {
    let terms = &source.facts.terms;
    let mut units: FxHashMap<usize, f32> = FxHashMap::default();
    let mut whole = 0.0;
    for &(term, weight) in &weighted.terms {
        let mut total = 0.0;
        for (unit, count) in terms.units_with(term) {
            total += count;
            let length = terms.lengths.get(unit).copied().unwrap_or_default() as f32;
            *units.entry(unit).or_default() +=
                weight * saturated(count, length, weighted.usual_unit, 1.2, UNIT_LENGTH_PENALTY);
        }
        whole +=
            weight * saturated(total, terms.length as f32, weighted.usual_file, FILE_SATURATION, FILE_LENGTH_PENALTY);
    }
    units.remove(&source.facts.unit_count());
    let mut named: FxHashMap<u32, f32> = FxHashMap::default();
    for (unit, score) in &mut units {
        let Some((definition, words)) = source.facts.definitions.get(*unit).zip(terms.names.get(*unit)) else {
            continue;
        };
        let name = definition.name().trim_start_matches(['$', '_', '#']);
        let is_top = definition.parent.is_none();
        let exact = query
            .names
            .iter()
            .filter(|(word, _)| word.trim_start_matches('_') == name)
            .map(|(_, weight)| weight)
            .sum::<f32>();
        *score += IN_NAME * weighted.fit_of_name(words) + IN_OWNER_NAME * weighted.share_in(&words.owner);
        *score += exact * if is_top { 1.0 } else { NESTED_NAME };
        let only_declares = definition.is(mark::SIGNATURE) || matches!(definition.kind, Kind::Interface | Kind::Type);
        *score *= if only_declares { DECLARATION } else { 1.0 }
            * if definition.is(mark::LISTED) { 1.0 } else { LOCAL_FUNCTION };
        if definition.is(mark::LISTED) {
            words.terms.iter().for_each(|&term| *named.entry(term).or_default() += 1.0);
        }
    }
    let defined: f32 = weighted
        .terms
        .iter()
        .filter_map(|(term, weight)| named.get(term).map(|n| weight * n / (n + DEFINED_SATURATION)))
        .sum();
    let file_name = source.file.derived.rank.file_name.get_or_init(|| Name::of_file(source.path));
    let in_path = IN_FILE_NAME * weighted.fit_of_name(file_name) + IN_FOLDERS * weighted.share_in(&file_name.owner);
    let best = units.values().copied().fold(0.0, f32::max);
    units.values_mut().for_each(|score| *score /= best);
    FileScore { score: best + IN_FILE_TEXT * whole + IN_DEFINED_NAMES * defined + in_path, units }
}

/// One score for each source. `imports` is as `imports::among` gives it.
pub fn score(query: &Query, sources: &[Source], imports: &[Vec<usize>]) -> Vec<FileScore> {
    let weighted = Weighted::new(query, sources);
    let wanted: Vec<u32> = query.terms.iter().map(|(term, _)| *term).collect();
    let score = |((source, prior), popularity): ((&Source, f32), f32)| {
        let mut file = score_file(query, &weighted, source);
        file.score *= prior * (1.0 + POPULARITY * popularity);
        file
    };
    sources.iter().zip(priors(sources, &wanted)).zip(popularity(sources, imports)).map(score).collect()
}
