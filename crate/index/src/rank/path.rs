//! How well a file's path fits the query.

use smallvec::SmallVec;

use super::name::{GUESS, Name};
use super::query::{Query, Word};
use super::weights::Weights;
use crate::terms::Vocabulary;

/// The query in the file's name, beside 1 for the query in its folders.
const IN_FILE_NAME: f32 = 1.4;
/// A file of the very name that is asked for, as a share of what such a definition gets.
const SAME_NAME: f32 = 0.5;
/// A shorter stem is inside too many words by chance, and counts only at the start of a name.
const SHORTEST_INNER_STEM: usize = 4;

pub struct PathNames {
    file: Name,
    folders: Name,
    /// The file's name in lower case, with nothing between its words.
    letters: SmallVec<[u8; 24]>,
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !matches!(byte, b'_' | b'-')).map(|byte| byte.to_ascii_lowercase())
}

impl PathNames {
    pub fn new(path: &str) -> Self {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name.split('.').next().unwrap_or_default();
        let is_entry = matches!(stem, "index" | "__init__" | "mod");
        let stem = if is_entry { folders.rsplit('/').next().unwrap_or_default() } else { stem };
        let letters = letters(stem).collect();
        Vocabulary::with(|known| Self { file: Name::new(stem, known), folders: Name::new(folders, known), letters })
    }

    /// Names of files are often written as one word, such as `urlparse`.
    fn has_inside(&self, word: &Word) -> bool {
        let (name, stem) = (self.letters.as_slice(), word.stem.as_bytes());
        match stem.len() {
            SHORTEST_INNER_STEM.. => name
                .windows(stem.len())
                .any(|it| it.first_chunk::<SHORTEST_INNER_STEM>() == stem.first_chunk() && it == stem),
            length => length + 1 == SHORTEST_INNER_STEM && name.starts_with(stem),
        }
    }

    pub fn score(&self, query: &Query, weights: &Weights) -> f32 {
        let credit = |word: &Word| self.file.credit(word).max(GUESS * f32::from(self.has_inside(word)));
        let share = weights.words.iter().map(|word| word.weight * credit(word)).sum();
        let same = query.names.iter().filter(|(name, _)| letters(name).eq(self.letters.iter().copied()));
        IN_FILE_NAME * self.file.fit(share, weights)
            + self.folders.share(weights)
            + SAME_NAME * same.map(|(_, likelihood)| likelihood).sum::<f32>()
    }
}
