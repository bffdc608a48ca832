//! How well a symbol's or a file's name fits the query.

use smallvec::SmallVec;

use super::weights::Weights;
use crate::terms::Vocabulary;

pub struct Name {
    pub terms: SmallVec<[u32; 8]>,
    /// Without those of whole identifiers.
    parts: SmallVec<[u32; 8]>,
}

impl Name {
    pub fn new(text: &str, vocabulary: &mut Vocabulary) -> Self {
        let mut name = Self { terms: SmallVec::new(), parts: SmallVec::new() };
        vocabulary.read(text, |pieces| {
            name.terms.extend(pieces.iter().map(|piece| piece.term));
            name.parts.extend(pieces.iter().filter(|piece| piece.is_part).map(|piece| piece.term));
        });
        name
    }

    /// How much of the query it has, and more if it has nothing else.
    pub fn fit(&self, weights: &Weights) -> f32 {
        let share = weights.share_in(&self.terms);
        if share == 0.0 {
            return 0.0;
        }
        let asked = self.parts.iter().filter(|&&part| weights.share_in(&[part]) > 0.0).count();
        share * (1.0 + asked as f32 / self.parts.len().max(1) as f32) / 2.0
    }
}

pub struct PathNames {
    pub file: Name,
    pub folders: Name,
}

impl PathNames {
    pub fn new(path: &str) -> Self {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name.split('.').next().unwrap_or_default();
        let is_entry = matches!(stem, "index" | "__init__");
        let stem = if is_entry { folders.rsplit('/').next().unwrap_or_default() } else { stem };
        Vocabulary::with(|known| Self { file: Name::new(stem, known), folders: Name::new(folders, known) })
    }
}
