//! Where the query's words are, and so how much each one says.

use super::corpus::Corpus;
use super::query::{Query, Word};
use crate::store::Source;
use crate::terms::Terms;

/// A word that no code has, as a share of the rarest. It may still be in a path.
const ABSENT_WORD: f32 = 0.5;
/// How many files are warmed at once.
const BATCH: usize = 16;

/// One word of the query in one file.
#[derive(Default)]
pub struct Tally {
    pub place: usize,
    /// Its index in `Weights::words`.
    pub word: usize,
    pub count: f32,
    /// How many units have it,
    units: f32,
    /// how many in their names,
    pub names: f32,
    /// and how many in their first words.
    pub openings: f32,
}

impl Tally {
    fn of(word: &Word, terms: &Terms) -> Self {
        let mut tally = Self::default();
        for &(term, credit) in &word.forms {
            let Some(postings) = terms.postings(term) else { continue };
            let (mut count, mut units, mut names, mut openings) = (0u32, 0u32, 0u32, 0u32);
            for posting in postings {
                count = count.saturating_add(u32::from(posting.count));
                units += 1;
                names += u32::from(posting.is_in_name);
                openings += u32::from(posting.is_in_opening);
            }
            tally.count += credit * count as f32;
            tally.units += credit * units as f32;
            tally.names += credit * names as f32;
            tally.openings += credit * openings as f32;
        }
        tally
    }
}

/// The query's words, weighted by how few units have them. The weights add up to 1.
pub struct Weights {
    pub words: Vec<Word>,
    /// Lengths, in words.
    pub usual_unit: f32,
    pub usual_file: f32,
}

fn rarity(holders: f32, all: f32) -> f32 {
    (1.0 + ((all - holders).max(0.0) + 0.5) / (holders + 0.5)).ln()
}

/// BM25's share for a count, from 0 to 1. `length` is as a multiple of the usual one.
pub fn saturated(count: f32, length: f32, k: f32, b: f32) -> f32 {
    count / (count + k * (1.0 - b + b * length))
}

/// In a large project, most of a query's time goes in waiting for memory. This waits for many files at once.
fn warm(sources: &[Source]) {
    std::hint::black_box(sources.iter().fold(0, |read, source| read ^ source.facts.terms.length));
    sources.iter().for_each(|source| source.facts.terms.warm());
}

impl Weights {
    /// The tallies are in the order of the sources.
    pub fn with_tallies(query: &Query, sources: &[Source], corpus: &Corpus) -> (Self, Vec<Tally>) {
        let (mut tallies, mut holders) = (Vec::with_capacity(sources.len()), vec![0.0; query.words.len()]);
        for (place, source) in sources.iter().enumerate() {
            if place % BATCH == 0 {
                warm(sources.get(place..place + BATCH).unwrap_or_default());
            }
            let terms = &source.facts.terms;
            for (index, (word, holders)) in query.words.iter().zip(&mut holders).enumerate() {
                let tally = Tally::of(word, terms);
                if tally.count > 0.0 {
                    *holders += tally.units;
                    tallies.push(Tally { place, word: index, ..tally });
                }
            }
        }
        let mut words = query.words.clone();
        for (word, &holders) in words.iter_mut().zip(&holders) {
            let presence = if holders > 0.0 { 1.0 } else { ABSENT_WORD * f32::from(!word.stem.is_empty()) };
            word.weight *= presence * rarity(holders, corpus.units);
        }
        let total = words.iter().map(|word| word.weight).sum::<f32>().max(f32::MIN_POSITIVE);
        words.iter_mut().for_each(|word| word.weight /= total);
        (Self { words, usual_unit: corpus.usual_unit, usual_file: corpus.usual_file }, tallies)
    }
}
