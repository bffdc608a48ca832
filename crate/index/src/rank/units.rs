//! How well each unit of one file answers the query.

use symbols::Kind;

use super::Query;
use super::name::Name;
use super::weights::{Weights, saturated};
use crate::facts::{Definition, Facts, mark};
use crate::terms::Vocabulary;

/// BM25's `k1` for units.
const UNIT_SATURATION: f32 = 1.2;
/// BM25's `b` for units.
const UNIT_LENGTH_PENALTY: f32 = 0.5;
/// The query in a unit's name, beside 1 for the query in its text.
const IN_NAME: f32 = 0.7;
/// In the name of the class around it.
const IN_OWNER_NAME: f32 = 0.3;
/// A member's very name, as a share of a top-level one.
const NESTED_NAME: f32 = 0.6;
/// A type or a signature, beside 1 for code.
const DECLARATION: f32 = 0.85;
/// A nested function, beside 1 for one that an outline shows.
const LOCAL_FUNCTION: f32 = 0.8;

/// Each unit that holds a word of the query, in order, with its score by its text alone.
pub fn by_text(weights: &Weights, facts: &Facts) -> Vec<(usize, f32)> {
    let mut scores = vec![0.0; facts.unit_count()];
    for &(term, weight) in &weights.terms {
        for posting in facts.terms.postings(term).unwrap_or_default() {
            let length = facts.terms.unit_length(posting.unit as usize) / weights.usual_unit;
            if let Some(score) = scores.get_mut(posting.unit as usize) {
                *score += weight * saturated(f32::from(posting.count), length, UNIT_SATURATION, UNIT_LENGTH_PENALTY);
            }
        }
    }
    scores.into_iter().enumerate().filter(|&(_, score)| score > 0.0).collect()
}

/// What its being the very name that the query has is worth.
fn exactness(query: &Query, definition: &Definition, name: &str) -> f32 {
    let name = name.trim_start_matches(['$', '_', '#']);
    let same = query.names.iter().filter(|(word, _)| word.trim_start_matches('_') == name);
    same.map(|(_, weight)| weight).sum::<f32>() * if definition.parent.is_none() { 1.0 } else { NESTED_NAME }
}

fn standing(definition: &Definition) -> f32 {
    let only_declares = definition.is(mark::SIGNATURE) || matches!(definition.kind, Kind::Interface | Kind::Type);
    (if only_declares { DECLARATION } else { 1.0 }) * if definition.is(mark::LISTED) { 1.0 } else { LOCAL_FUNCTION }
}

/// The same units as `by_text`, with what their names and kinds add.
pub fn score(query: &Query, weights: &Weights, facts: &Facts) -> Vec<(usize, f32)> {
    let mut units = by_text(weights, facts);
    Vocabulary::with(|vocabulary| {
        for (unit, score) in &mut units {
            let Some(definition) = facts.definitions.get(*unit) else { continue };
            let (owner, name) = definition.path().rsplit_once('.').unwrap_or(("", definition.path()));
            *score += IN_NAME * Name::new(name, vocabulary).fit(weights)
                + IN_OWNER_NAME * weights.share_in(&Name::new(owner, vocabulary).terms)
                + exactness(query, definition, name);
            *score *= standing(definition);
        }
    });
    units
}
