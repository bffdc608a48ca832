//! The words of code: identifiers split into their parts, in lower case, without their endings. Each file has an
//! inverted index of its own, so a change to one file touches no other.

mod count;
mod posting;
mod split;
mod stem;
#[cfg(test)]
mod tests;
mod vocabulary;

use serde::{Deserialize, Serialize};

pub use self::posting::Postings;
pub use self::split::{parts, words};
pub use self::stem::{stem, term};
pub use self::vocabulary::Vocabulary;

/// A file's words, by the innermost unit that holds them. Those in none have the number after the last unit.
/// It is searched as it is stored. Numbers are little-endian.
#[derive(Default, Serialize, Deserialize)]
pub struct Terms {
    /// Sorted, four bytes each.
    #[serde(with = "serde_bytes")]
    terms: Box<[u8]>,
    /// For each term, where its postings end: two bytes each, or four if two are too few.
    #[serde(with = "serde_bytes")]
    ends: Box<[u8]>,
    #[serde(with = "serde_bytes")]
    postings: Box<[u8]>,
    /// For each unit, its `packed_length`.
    #[serde(with = "serde_bytes")]
    lengths: Box<[u8]>,
    /// In words.
    pub length: u32,
    /// How many units have any word.
    pub worded_units: u32,
}

/// A number of words in one byte: twice its root, which is exact enough for ranking.
fn packed_length(words: u32) -> u8 {
    (2.0 * (words as f32).sqrt()).round() as u8
}

impl Terms {
    /// About how many words a unit has.
    pub fn unit_length(&self, unit: usize) -> f32 {
        let root = f32::from(self.lengths.get(unit).copied().unwrap_or_default()) / 2.0;
        root * root
    }

    /// The units that have the term, if any has.
    #[inline]
    pub fn postings(&self, term: u32) -> Option<Postings<'_>> {
        let place = self.place_of(term)?;
        let start = place.checked_sub(1).map_or(Some(0), |before| self.end(before))?;
        self.postings.get(start..self.end(place)?).map(Postings::new)
    }

    /// Brings a small index into the processor's cache. Wasm cannot prefetch, but reads that no branch waits for
    /// overlap, as those of a search do not.
    #[inline]
    pub fn warm(&self) {
        const LINE_BYTES: usize = 64;
        const MOST_BYTES: usize = 2048;
        let mut read = 0;
        for bytes in [&self.terms, &self.ends, &self.postings] {
            let mut at = 0;
            while let Some(byte) = bytes.get(at).filter(|_| at < MOST_BYTES) {
                read ^= byte;
                at += LINE_BYTES;
            }
        }
        std::hint::black_box(read);
    }

    /// Terms are hashes, and so evenly spread: each is a few steps from where its value says. That reads less
    /// memory than a binary search, which counts when every file is asked.
    #[inline]
    fn place_of(&self, term: u32) -> Option<usize> {
        let (terms, _) = self.terms.as_chunks();
        let at = |place: usize| terms.get(place).map(|&bytes| u32::from_le_bytes(bytes));
        let mut place = ((u64::from(term) * terms.len() as u64) >> 32) as usize;
        while at(place)? > term {
            place = place.checked_sub(1)?;
        }
        while at(place)? < term {
            place += 1;
        }
        (at(place)? == term).then_some(place)
    }

    fn has_short_ends(&self) -> bool {
        self.postings.len() <= usize::from(u16::MAX)
    }

    fn end(&self, place: usize) -> Option<usize> {
        Some(match self.has_short_ends() {
            true => usize::from(u16::from_le_bytes(*self.ends.as_chunks().0.get(place)?)),
            false => u32::from_le_bytes(*self.ends.as_chunks().0.get(place)?) as usize,
        })
    }
}
