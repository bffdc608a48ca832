//! How well one file answers the query.

use symbols::Kind;

use super::Query;
use super::path::PathNames;
use super::units::{is_top_level, is_type};
use super::weights::{Tally, Weights, saturated};
use crate::facts::Facts;
use crate::store::Source;

/// BM25's `k1` and `b` for a file's text,
const TEXT_SATURATION: f32 = 3.0;
const TEXT_LENGTH_PENALTY: f32 = 0.6;
/// and for the names and the openings of its units.
const HEAD_SATURATION: f32 = 2.0;
const HEAD_LENGTH_PENALTY: f32 = 0.3;
/// The query in all its text, beside 1 for the query in its folders.
const IN_TEXT: f32 = 1.2;
/// In the names that it defines.
const IN_NAMES: f32 = 0.8;
/// In its signatures and the first words of its doc comments.
const IN_OPENINGS: f32 = 0.6;
/// The score of its best unit,
const BEST_UNIT: f32 = 0.7;
/// and of each of the next three.
const NEXT_UNIT: f32 = 0.1;
/// What a file of nothing but types loses.
const ONLY_TYPES: f32 = 0.4;

/// By its text and its path. `tallies` are its own.
pub fn as_a_whole(query: &Query, weights: &Weights, source: &Source, tallies: &[Tally]) -> f32 {
    let length = source.facts.terms.length as f32 / weights.usual_file;
    let in_heads = |count: f32| saturated(count, length, HEAD_SATURATION, HEAD_LENGTH_PENALTY);
    let of_word = |tally: &Tally| {
        let in_text = IN_TEXT * saturated(tally.count, length, TEXT_SATURATION, TEXT_LENGTH_PENALTY);
        let weight = weights.words.get(tally.word).map_or(0.0, |word| word.weight);
        weight * (in_text + IN_NAMES * in_heads(tally.names) + IN_OPENINGS * in_heads(tally.openings))
    };
    let path = source.file.derived.rank.names.get_or_init(|| PathNames::new(source.path));
    tallies.iter().map(of_word).sum::<f32>() + path.score(query, weights)
}

/// What the scores of its units add.
pub fn by_units(mut scores: Vec<f32>) -> f32 {
    scores.sort_unstable_by(|a, b| b.total_cmp(a));
    scores.iter().zip([BEST_UNIT, NEXT_UNIT, NEXT_UNIT, NEXT_UNIT]).map(|(score, weight)| score * weight).sum()
}

/// 1, or less by how much of the file declares types, unless the query may want one.
pub fn for_types(query: &Query, facts: &Facts) -> f32 {
    if query.may_want_type {
        return 1.0;
    }
    let (mut types, mut all) = (0.0, 1.0);
    for definition in facts.definitions.iter().filter(|it| it.kind != Kind::Namespace && is_top_level(it, facts)) {
        all += definition.span.len() as f32;
        types += definition.span.len() as f32 * f32::from(is_type(definition));
    }
    1.0 - ONLY_TYPES * types / all
}
