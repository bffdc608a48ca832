//! What a query asks for.

use text::Text;

use super::abbreviations::other_forms;
use crate::terms::{self, term};

/// A part of an identifier in the query, beside 1 for a whole word.
const PART_OF_WORD: f32 = 0.5;
/// Two neighbouring words as one identifier.
const JOINED_WORDS: f32 = 0.4;
/// A definition of the very name that is the whole query,
const SOLE_NAME: f32 = 1.5;
/// or that the query mentions among other words.
const MENTIONED_NAME: f32 = 0.5;
/// A known abbreviation, or what it stands for, beside 1 for the word as it was asked.
const ABBREVIATION: f32 = 0.7;
/// The shortest start of a word that may abbreviate it, in letters.
const SHORTEST_START: usize = 4;

const MAX_QUERY_WORDS: usize = 64;
const STOP_WORDS: &str = "a an and are as at be by do does for from how in into is it its of on or that the their \
    this to via what when where which who why with without after before between whether during through across \
    than them they there these those was were been being should would could about but";
const WORDS_FOR_TYPES: [&str; 5] = ["type", "interface", "trait", "protocol", "signature"];

/// One thing that the query asks for.
#[derive(Clone, Default)]
pub struct Word {
    pub weight: f32,
    /// Its own term and then those that may stand for it, each with how surely.
    pub forms: Vec<(u32, f32)>,
    /// The terms of its first letters, such as `navig`. They are guesses, so only names are searched for them.
    pub starts: Vec<u32>,
    /// Empty for two words joined.
    pub stem: String,
}

impl Word {
    fn new(text: &str, weight: f32) -> Self {
        let others = other_forms(term(text)).into_iter().map(|other| (other, ABBREVIATION));
        let forms = [(term(text), 1.0)].into_iter().chain(others).collect();
        let longest_start = if terms::parts(text).len() == 1 { text.len().saturating_sub(2) } else { 0 };
        let starts = (SHORTEST_START..longest_start).take(4).map(|end| term(text.before(end))).collect();
        Self { weight, forms, starts, stem: terms::stem(text) }
    }

    /// "action creator" is also `actionCreator`.
    fn joined(first: &str, second: &str) -> Self {
        Self { weight: JOINED_WORDS, forms: vec![(term(&[first, second].concat()), 1.0)], ..Self::default() }
    }

    pub fn term(&self) -> u32 {
        self.forms.first().map_or(0, |&(term, _)| term)
    }
}

#[derive(Default)]
pub struct Query {
    pub(super) words: Vec<Word>,
    /// Words that may be a symbol's very name, and how likely.
    pub(super) names: Vec<(String, f32)>,
    /// Whether a type may well be the answer, as it is not to a question about how something works.
    pub(super) may_want_type: bool,
    /// Whether it has the word "test".
    pub(super) wants_tests: bool,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let is_stop_word = |word: &str| STOP_WORDS.split(' ').any(|stop| stop.eq_ignore_ascii_case(word));
        let mut words: Vec<(usize, &str)> = terms::words(text).take(MAX_QUERY_WORDS).collect();
        // In `Stream.from`, every word is a name.
        let is_one_name = !text.trim().contains(char::is_whitespace);
        if !is_one_name && words.iter().any(|(_, word)| !is_stop_word(word)) {
            words.retain(|(_, word)| !is_stop_word(word));
        }
        let mut query = Self::default();
        for (index, &(offset, word)) in words.iter().enumerate() {
            let parts = terms::parts(word);
            query.add(Word::new(word, 1.0));
            parts.iter().for_each(|part| query.add(Word::new(part, PART_OF_WORD)));
            if let Some((_, next)) = words.get(index + 1) {
                query.add(Word::joined(word, next));
            }
            let is_code = parts.len() > 1
                || text.before(offset).ends_with(['.', '`', ':', '#'])
                || text.after(offset + word.len()).starts_with('(');
            if words.len() == 1 || is_code {
                query.names.push((word.to_owned(), if words.len() == 1 { SOLE_NAME } else { MENTIONED_NAME }));
            }
        }
        let terms = query.terms();
        let has = |word: &str| terms.contains(&term(word));
        query.may_want_type = is_one_name || words.len() == 1 || WORDS_FOR_TYPES.into_iter().any(has);
        query.wants_tests = has("test");
        query
    }

    pub(super) fn terms(&self) -> Vec<u32> {
        self.words.iter().map(Word::term).collect()
    }

    fn add(&mut self, word: Word) {
        match self.words.iter_mut().find(|known| known.term() == word.term()) {
            Some(known) => known.weight = known.weight.max(word.weight),
            None => self.words.push(word),
        }
    }
}
