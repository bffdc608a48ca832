//! What a query asks for.

use text::Text;

use crate::terms;

/// A part of an identifier in the query, beside 1 for a whole word.
const PART_OF_WORD: f32 = 0.5;
/// Two neighbouring words as one identifier.
const JOINED_WORDS: f32 = 0.5;
/// A definition of the very name that is the whole query,
const SOLE_NAME: f32 = 1.5;
/// or that the query mentions among other words.
const MENTIONED_NAME: f32 = 0.5;
/// In letters.
const SHORTEST_ABBREVIATION: usize = 4;

const MAX_QUERY_WORDS: usize = 64;
const STOP_WORDS: &str = "a an and are as at be by do does for from how in into is it its of on or that the their \
    this to via what when where which who why with without after before";

pub struct Query {
    /// Each term with its weight.
    pub(super) terms: Vec<(u32, f32)>,
    /// Words that may be a symbol's very name, and how likely.
    pub(super) names: Vec<(String, f32)>,
    /// The term of each start of a word, such as `config` of "configuration", with the word's own.
    pub(super) abbreviations: Vec<(u32, u32)>,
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
