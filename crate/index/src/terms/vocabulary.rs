//! The words that this thread has met. Most words of a file were in the files before it, and are not split again.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use text::Text;
use xxhash_rust::xxh64::xxh64;

use super::split::{for_each_run, parts, words};
use super::stem::term;

/// It starts afresh once it has this many words, and so stays in the processor's cache.
const MAX_WORDS: usize = 50_000;

thread_local! {
    static VOCABULARY: RefCell<Vocabulary> = RefCell::default();
}

/// A term in a word.
#[derive(Clone, Copy)]
pub struct Piece {
    pub term: u32,
    /// The terms are numbered from 0, so that a list can stand for a map of them.
    pub number: u32,
    /// Otherwise it stands for a whole identifier that has several parts.
    pub is_part: bool,
}

#[derive(Default)]
pub struct Vocabulary {
    /// By a 64-bit hash of the word, its place in `pieces`.
    words: FxHashMap<u64, Range<u32>>,
    pieces: Vec<Piece>,
    /// By a hash of a part, its term. A new word is mostly made of old parts.
    parts: FxHashMap<u64, u32>,
    numbers: FxHashMap<u32, u32>,
}

impl Vocabulary {
    /// The numbers of terms hold only within `work`.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut vocabulary = VOCABULARY.take();
        if vocabulary.words.len() > MAX_WORDS {
            vocabulary = Self::default();
        }
        let result = work(&mut vocabulary);
        VOCABULARY.set(vocabulary);
        result
    }

    /// Calls `take` with the pieces of each word of the text.
    #[inline]
    pub fn read(&mut self, text: &str, mut take: impl FnMut(&[Piece])) {
        for_each_run(text, |span, hash| {
            let place = match self.words.get(&hash) {
                Some(place) => place.clone(),
                None => self.learn(text.part(span), hash),
            };
            take(self.pieces.get(place.start as usize..place.end as usize).unwrap_or_default());
        });
    }

    #[cold]
    fn learn(&mut self, run: &str, hash: u64) -> Range<u32> {
        let start = self.pieces.len() as u32;
        for (_, word) in words(run) {
            let parts = parts(word);
            for part in &parts {
                let term = *self.parts.entry(xxh64(part.as_bytes(), 0)).or_insert_with(|| term(part));
                self.push(term, true);
            }
            if parts.len() != 1 {
                self.push(term(word), false);
            }
        }
        let place = start..self.pieces.len() as u32;
        self.words.insert(hash, place.clone());
        place
    }

    fn push(&mut self, term: u32, is_part: bool) {
        let next = self.numbers.len() as u32;
        self.pieces.push(Piece { term, number: *self.numbers.entry(term).or_insert(next), is_part });
    }
}
