//! Where the query's terms are, and so how much each one says.

use super::Query;
use crate::store::Source;

/// How much of a term's rarity is among units. The rest is among files.
const UNIT_RARITY: f32 = 0.5;
/// A word that no code has, as a share of the rarest.
const ABSENT_WORD: f32 = 0.5;
/// An abbreviation in a name, beside 1 for the word.
const ABBREVIATED: f32 = 0.7;

/// One term of the query in one file.
pub struct Tally {
    pub place: u32,
    /// Its index in `Weights::terms`.
    pub term: u32,
    pub count: f32,
    /// How many names that the file defines have it.
    pub names: f32,
}

/// The query's terms, weighted by how rare they are here. The weights add up to 1.
pub struct Weights {
    pub terms: Vec<(u32, f32)>,
    abbreviations: Vec<(u32, u32)>,
    /// In words.
    pub usual_unit: f32,
    pub usual_file: f32,
}

fn rarity(holders: u32, all: usize) -> f32 {
    (1.0 + (all.saturating_sub(holders as usize) as f32 + 0.5) / (holders as f32 + 0.5)).ln()
}

/// BM25's share for a count, from 0 to 1. `length` is as a multiple of the usual one.
pub fn saturated(count: f32, length: f32, k: f32, b: f32) -> f32 {
    count / (count + k * (1.0 - b + b * length))
}

impl Weights {
    /// The tallies are in the order of the sources.
    pub fn with_tallies(query: &Query, sources: &[Source]) -> (Self, Vec<Tally>) {
        let (mut tallies, mut holders) = (Vec::new(), vec![(0, 0); query.terms.len()]);
        let (mut units, mut words) = (0usize, 0.0);
        for (place, source) in sources.iter().enumerate() {
            let terms = &source.facts.terms;
            units = units.saturating_add(terms.worded_units as usize);
            words += terms.length as f32;
            for (index, (&(term, _), (in_units, in_files))) in query.terms.iter().zip(&mut holders).enumerate() {
                let Some(postings) = terms.postings(term) else { continue };
                let (mut count, mut names) = (0u32, 0);
                for posting in postings {
                    count = count.saturating_add(u32::from(posting.count));
                    names += u32::from(posting.is_in_name);
                    *in_units += 1;
                }
                *in_files += 1;
                tallies.push(Tally {
                    place: place as u32,
                    term: index as u32,
                    count: count as f32,
                    names: names as f32,
                });
            }
        }
        let weigh = |(&(term, weight), &(in_units, in_files)): (&(u32, f32), &(u32, u32))| {
            let rare = rarity(in_units, units) * UNIT_RARITY + rarity(in_files, sources.len()) * (1.0 - UNIT_RARITY);
            // A word that no code has may still be in a path, or be abbreviated.
            let presence = if in_files > 0 { 1.0 } else { ABSENT_WORD * f32::from(weight >= 1.0) };
            (term, weight * rare * presence)
        };
        let mut terms: Vec<(u32, f32)> = query.terms.iter().zip(&holders).map(weigh).collect();
        let total = terms.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
        terms.iter_mut().for_each(|(_, weight)| *weight /= total);
        let usual = |count: usize| (words / count.max(1) as f32).max(1.0);
        let abbreviations = query.abbreviations.clone();
        (Self { terms, abbreviations, usual_unit: usual(units), usual_file: usual(sources.len()) }, tallies)
    }

    /// How much of the query is among the terms.
    pub fn share_in(&self, terms: &[u32]) -> f32 {
        let is_abbreviated =
            |term: u32| self.abbreviations.iter().any(|(start, of)| *of == term && terms.contains(start));
        let credit =
            |term: u32| if terms.contains(&term) { 1.0 } else { ABBREVIATED * f32::from(is_abbreviated(term)) };
        self.terms.iter().map(|&(term, weight)| weight * credit(term)).sum()
    }
}
