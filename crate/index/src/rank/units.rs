//! How well each unit of one file answers the query.

use symbols::Kind;

use super::Query;
use super::name::Name;
use super::weights::{Weights, saturated};
use crate::facts::{Definition, Facts, mark};
use crate::priors::{TEST_PRIOR, is_inline_test};
use crate::terms::Vocabulary;

/// BM25's `k1` for units.
const UNIT_SATURATION: f32 = 1.5;
/// BM25's `b` for units.
const UNIT_LENGTH_PENALTY: f32 = 0.5;
/// A word in the signature or at the start of the doc comment counts as so many more.
const IN_OPENING: f32 = 2.0;
/// The query in a unit's name, beside 1 for the query in its text.
const IN_NAME: f32 = 0.6;
/// In the name of the class around it.
const IN_OWNER_NAME: f32 = 0.2;
/// A member's very name, as a share of a top-level one.
const NESTED_NAME: f32 = 0.6;
/// A type or a signature, beside 1 for code.
const DECLARATION: f32 = 0.85;
/// A constant or a variable.
const VALUE: f32 = 0.8;
/// A nested function, beside 1 for one that an outline shows.
const LOCAL_FUNCTION: f32 = 0.8;
/// A definition of so many bytes counts for half: a getter names a thing, but the work is done elsewhere.
const TRIVIAL_BYTES: f32 = 50.0;

/// How many units hold a word of the query.
pub fn count(weights: &Weights, facts: &Facts) -> usize {
    let mut holds = vec![false; facts.unit_count()];
    for &(term, _) in weights.words.iter().flat_map(|word| &word.forms) {
        for posting in facts.terms.postings(term).unwrap_or_default() {
            if let Some(holds) = holds.get_mut(posting.unit as usize) {
                *holds = true;
            }
        }
    }
    holds.into_iter().filter(|&holds| holds).count()
}

/// Each unit that holds a word of the query, in order, with its score by its text alone.
fn by_text(weights: &Weights, facts: &Facts) -> Vec<(usize, f32)> {
    let (mut scores, mut counts) = (vec![0.0; facts.unit_count()], vec![0.0; facts.unit_count()]);
    for word in &weights.words {
        let mut holders = Vec::new();
        for &(term, credit) in &word.forms {
            for posting in facts.terms.postings(term).unwrap_or_default() {
                let Some(count) = counts.get_mut(posting.unit as usize) else { continue };
                *count += credit * (f32::from(posting.count) + IN_OPENING * f32::from(posting.is_in_opening));
                holders.push(posting.unit as usize);
            }
        }
        for unit in holders {
            let Some((count, score)) = counts.get_mut(unit).zip(scores.get_mut(unit)) else { continue };
            let length = facts.terms.unit_length(unit) / weights.usual_unit;
            *score += word.weight * saturated(std::mem::take(count), length, UNIT_SATURATION, UNIT_LENGTH_PENALTY);
        }
    }
    scores.into_iter().enumerate().filter(|&(_, score)| score > 0.0).collect()
}

/// Whether nothing but a namespace is around it.
pub fn is_top_level(definition: &Definition, facts: &Facts) -> bool {
    definition.parent.and_then(|parent| facts.definitions.get(parent)).is_none_or(|it| it.kind == Kind::Namespace)
}

pub fn is_type(definition: &Definition) -> bool {
    matches!(definition.kind, Kind::Interface | Kind::Type)
}

/// How likely it is that the query asks for just this name.
fn exactness(query: &Query, name: &str) -> f32 {
    let name = name.trim_start_matches(['$', '_', '#']);
    query.names.iter().filter(|(word, _)| word.trim_start_matches('_') == name).map(|(_, weight)| weight).sum()
}

/// What is left to a definition of its kind, whatever the query.
fn standing(definition: &Definition) -> f32 {
    let is_value = matches!(definition.kind, Kind::Variable | Kind::Constant) && !definition.is(mark::FUNCTION);
    let penalties = [
        (definition.is(mark::SIGNATURE) || is_type(definition), DECLARATION),
        (is_value, VALUE),
        (!definition.is(mark::LISTED), LOCAL_FUNCTION),
    ];
    penalties.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product()
}

/// The same units as `by_text`, with what their names and kinds add.
pub fn score(query: &Query, weights: &Weights, facts: &Facts) -> Vec<(usize, f32)> {
    let mut units = by_text(weights, facts);
    Vocabulary::with(|vocabulary| {
        for (unit, score) in &mut units {
            let Some(definition) = facts.definitions.get(*unit) else { continue };
            let mut outwards = definition.path().rsplit('.');
            let (name, owner) = (outwards.next().unwrap_or_default(), outwards.next().unwrap_or_default());
            let words = Name::new(name, vocabulary);
            *score += IN_NAME * words.fit(words.share(weights), weights);
            *score += IN_OWNER_NAME * Name::new(owner, vocabulary).share(weights);
            let bytes = definition.span.len().max(1) as f32;
            *score *= bytes / (bytes + TRIVIAL_BYTES);
            *score += exactness(query, name) * if is_top_level(definition, facts) { 1.0 } else { NESTED_NAME };
            *score *= standing(definition);
            *score *= if is_inline_test(definition) && !query.wants_tests { TEST_PRIOR } else { 1.0 };
        }
    });
    units
}
