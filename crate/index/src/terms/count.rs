//! Makes a file's `Terms`.

use std::cell::RefCell;

use text::{Span, Text};

use super::posting::Posting;
use super::vocabulary::{Piece, Vocabulary};
use super::{Terms, packed_length};
use crate::facts::Facts;
use crate::priors::is_inline_test;

thread_local! {
    /// `Counter::latest`, kept so that a small file does not pay for a list as long as the vocabulary.
    static LATEST: RefCell<Vec<u32>> = RefCell::default();
}

/// Stands for no place in `Counter::entries`.
const NOWHERE: u32 = u32::MAX;

/// So many first words of a unit hold its signature and the start of its doc comment, above or below that.
const OPENING_WORDS: u32 = 16;

struct Entry {
    posting: Posting,
    /// The place of the same term's next entry.
    next: u32,
}

/// A term of this file.
struct Chain {
    term: u32,
    number: u32,
    first: u32,
}

/// Takes the units in order, each one whole.
struct Counter {
    entries: Vec<Entry>,
    chains: Vec<Chain>,
    /// By a term's number, the place of its last entry.
    latest: Vec<u32>,
}

impl Counter {
    #[inline]
    fn add(&mut self, piece: &Piece, unit: u32, is_in_opening: bool) {
        if self.latest.len() <= piece.number as usize {
            self.latest.resize(piece.number as usize + 1, NOWHERE);
        }
        let Some(latest) = self.latest.get_mut(piece.number as usize) else { return };
        let place = self.entries.len() as u32;
        match self.entries.get_mut(*latest as usize) {
            Some(Entry { posting, .. }) if posting.unit == unit => {
                posting.count = posting.count.saturating_add(1);
                return;
            }
            Some(entry) => entry.next = place,
            None => self.chains.push(Chain { term: piece.term, number: piece.number, first: place }),
        }
        *latest = place;
        self.entries
            .push(Entry { posting: Posting { unit, count: 1, is_in_name: false, is_in_opening }, next: NOWHERE });
    }

    fn mark_as_name(&mut self, piece: &Piece, unit: u32) {
        let entry = self.latest.get(piece.number as usize).and_then(|&place| self.entries.get_mut(place as usize));
        if let Some(entry) = entry.filter(|entry| entry.posting.unit == unit) {
            entry.posting.is_in_name = true;
        }
    }

    /// Fills in the terms and their postings, and leaves `latest` as it was found.
    fn finish(mut self, terms: &mut Terms) {
        self.chains.sort_unstable_by_key(|chain| chain.term);
        let (mut postings, mut ends) = (Vec::with_capacity(2 * self.entries.len()), Vec::new());
        for chain in &self.chains {
            let (mut place, mut unit_before) = (chain.first, 0);
            while let Some(entry) = self.entries.get(place as usize) {
                entry.posting.write(unit_before, &mut postings);
                (place, unit_before) = (entry.next, entry.posting.unit);
            }
            ends.push(postings.len() as u32);
            if let Some(latest) = self.latest.get_mut(chain.number as usize) {
                *latest = NOWHERE;
            }
        }
        LATEST.set(self.latest);
        terms.postings = postings.into();
        terms.terms =
            self.chains.iter().map(|chain| chain.term.to_le_bytes()).collect::<Vec<_>>().into_flattened().into();
        terms.ends = match terms.has_short_ends() {
            true => ends.iter().map(|&end| (end as u16).to_le_bytes()).collect::<Vec<_>>().into_flattened().into(),
            false => ends.iter().map(|end| end.to_le_bytes()).collect::<Vec<_>>().into_flattened().into(),
        };
    }
}

/// The whole text in stretches, sorted by the innermost unit that holds each. Those in no unit are last.
fn stretches(text: &str, facts: &Facts) -> Vec<(usize, Span)> {
    let (mut all, mut start): (Vec<(usize, Span)>, _) = (Vec::new(), 0);
    while start < text.len() {
        let unit = facts.unit_at(start).unwrap_or(facts.unit_count());
        let end = text.ceil_char_boundary(facts.next_edge(start));
        match all.last_mut() {
            Some((last, span)) if *last == unit => span.end = end,
            _ => all.push((unit, start..end)),
        }
        start = end;
    }
    all.sort_by_key(|(unit, _)| *unit);
    all
}

impl Terms {
    pub fn count(text: &str, facts: &Facts) -> Self {
        let mut terms = Self { lengths: vec![0; facts.unit_count()].into(), ..Self::default() };
        let mut counter =
            Counter { entries: Vec::with_capacity(text.len() / 8), chains: Vec::new(), latest: LATEST.take() };
        Vocabulary::with(|vocabulary| {
            for of_unit in stretches(text, facts).chunk_by(|a, b| a.0 == b.0) {
                let Some(&(unit, _)) = of_unit.first() else { continue };
                // A file's own tests do not say what it is about.
                let definition = facts.definitions.get(unit);
                let is_test = definition.is_some_and(is_inline_test);
                let (mut length, last_of_opening) = (0, if is_test { 0 } else { OPENING_WORDS });
                for (_, span) in of_unit {
                    vocabulary.read(text.part(span.clone()), |pieces| {
                        length += 1;
                        for piece in pieces {
                            counter.add(piece, unit as u32, length <= last_of_opening);
                        }
                    });
                }
                if let Some(definition) = definition.filter(|_| !is_test) {
                    vocabulary.read(definition.name(), |pieces| {
                        pieces.iter().for_each(|piece| counter.mark_as_name(piece, unit as u32));
                    });
                }
                if let Some(packed) = terms.lengths.get_mut(unit) {
                    *packed = packed_length(length);
                }
                terms.length += length;
                terms.worded_units += u32::from(length > 0);
            }
        });
        counter.finish(&mut terms);
        terms
    }
}
