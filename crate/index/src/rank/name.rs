//! How well a name fits the query.

use smallvec::SmallVec;

use super::query::Word;
use super::weights::Weights;
use crate::terms::Vocabulary;

/// What may be the word, abbreviated or inside a longer one, beside 1 for the word.
pub const GUESS: f32 = 0.6;

pub struct Name {
    terms: SmallVec<[u32; 8]>,
    /// Without those of whole identifiers.
    parts: SmallVec<[u32; 8]>,
}

impl Name {
    pub fn new(text: &str, vocabulary: &mut Vocabulary) -> Self {
        let mut name = Self { terms: SmallVec::new(), parts: SmallVec::new() };
        vocabulary.read(text, |pieces| {
            for piece in pieces {
                name.terms.push(piece.term);
                if piece.is_part {
                    name.parts.push(piece.term);
                }
            }
        });
        name
    }

    /// How surely it has the word, from 0 to 1.
    pub fn credit(&self, word: &Word) -> f32 {
        credit(&self.terms, word)
    }

    /// How much of the query it has.
    pub fn share(&self, weights: &Weights) -> f32 {
        weights.words.iter().map(|word| word.weight * self.credit(word)).sum()
    }

    /// A share of the query counts in full if the name has nothing else, and for half if it is mostly something else.
    pub fn fit(&self, share: f32, weights: &Weights) -> f32 {
        if share == 0.0 {
            return 0.0;
        }
        let asked = self.parts.iter().filter(|&&part| weights.words.iter().any(|word| credit(&[part], word) > 0.0));
        share * (1.0 + asked.count() as f32 / self.parts.len().max(1) as f32) / 2.0
    }
}

fn credit(terms: &[u32], word: &Word) -> f32 {
    let has = |term: u32| terms.contains(&term);
    match word.forms.iter().find(|&&(term, _)| has(term)) {
        Some(&(_, credit)) => credit,
        None => GUESS * f32::from(word.starts.iter().any(|&start| has(start))),
    }
}
