//! The words of code: identifiers split into their parts, in lower case, without their endings.

use rustc_hash::FxHashMap;

use super::index::Source;
use super::index::facts::{Definition, name_hash};
use crate::text::Text;

/// Longest first among those that end alike. Each has the least length of what may remain.
const ENDINGS: &[(&str, usize)] = &[
    ("ibility", 4),
    ("ability", 4),
    ("ition", 5),
    ("ion", 4),
    ("ment", 5),
    ("ing", 3),
    ("ity", 4),
    ("ible", 4),
    ("ed", 3),
    ("er", 4),
    ("or", 4),
    ("ly", 4),
];

/// Longer runs of letters are data, not words.
const MAX_WORD_BYTES: usize = 64;

/// The same for `validate`, `validates`, `validating`, `validation` and `validator`.
pub fn term(word: &str) -> u32 {
    let lower = word.to_lowercase().replace(['_', '$'], "");
    let mut stem = lower.as_str();
    let mut strip = |ending: &str, least: usize| {
        let rest = stem.strip_suffix(ending).filter(|rest| rest.len() >= least);
        stem = rest.unwrap_or(stem);
        rest.is_some()
    };
    if !["ss", "us", "is"].iter().any(|ending| lower.ends_with(ending)) {
        strip("s", 3);
    }
    // Twice, so that `rendering` ends where `render` does.
    for _ in 0..2 {
        ENDINGS.iter().any(|&(ending, least)| strip(ending, least));
    }
    for ending in ["e", "y", "i"] {
        strip(ending, 3);
    }
    strip("at", 5);
    let is_doubled = matches!(stem.as_bytes(), [_, _, .., a, b] if a == b && a.is_ascii());
    name_hash(stem.before(stem.len() - usize::from(is_doubled)))
}

/// Each identifier or word, with its offset.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_letter = |character: char| character.is_alphanumeric() || character == '_';
    let words =
        text.split(move |character| !is_letter(character)).filter(|word| (2..=MAX_WORD_BYTES).contains(&word.len()));
    words.map(move |word| (word.as_ptr() as usize - text.as_ptr() as usize, word))
}

/// `parseHTTPHeader_v2` has `parse`, `HTTP`, `Header` and `v2`.
pub fn parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for piece in word.split('_') {
        let (mut start, mut previous) = (0, ' ');
        for (offset, character) in piece.char_indices() {
            let rest = piece.after(offset + character.len_utf8());
            let ends_acronym = previous.is_uppercase() && rest.starts_with(char::is_lowercase) && rest != "s";
            if offset > 0 && character.is_uppercase() && (!previous.is_uppercase() || ends_acronym) {
                parts.push(piece.part(start..offset));
                start = offset;
            }
            previous = character;
        }
        parts.push(piece.after(start));
    }
    parts.retain(|part| part.len() > 1);
    parts
}

/// The terms of a word's parts, and of the whole if it has several.
fn terms_of_word(word: &str) -> Vec<u32> {
    let parts = parts(word);
    let whole = (parts.len() != 1).then_some(word);
    parts.into_iter().chain(whole).map(term).collect()
}

fn terms_of(text: &str) -> Vec<u32> {
    words(text).flat_map(|(_, word)| terms_of_word(word)).collect()
}

/// One term in one unit: the term, then the unit in 24 bits and the count in 8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Posting(u32, u32);

/// The terms of a symbol's or a file's name.
pub struct Name {
    pub terms: Box<[u32]>,
    /// Without those of whole identifiers.
    pub parts: Box<[u32]>,
    /// Of what it is in: the class, or the folders.
    pub owner: Box<[u32]>,
}

impl Name {
    fn new(name: &str, owner: &str) -> Self {
        let own_parts = words(name).flat_map(|(_, word)| parts(word)).map(term).collect();
        Self { terms: terms_of(name).into(), parts: own_parts, owner: terms_of(owner).into() }
    }

    fn of_file(path: &str) -> Self {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name.split('.').next().unwrap_or_default();
        let is_entry = matches!(stem, "index" | "__init__");
        Self::new(if is_entry { folders.rsplit('/').next().unwrap_or_default() } else { stem }, folders)
    }
}

/// A file's words, by the innermost unit that holds them.
pub struct Terms {
    postings: Box<[Posting]>,
    /// The number of words in each unit, and last those in none.
    pub lengths: Box<[u32]>,
    pub length: u32,
    /// By definition.
    pub names: Box<[Name]>,
    pub file_name: Name,
}

impl Terms {
    pub fn of<'a>(source: &Source<'a>) -> &'a Self {
        source.file.derived.terms.get_or_init(|| Self::count(source))
    }

    pub fn is_ready(source: &Source) -> bool {
        source.file.derived.terms.get().is_some()
    }

    fn count(Source { path, file, facts }: &Source) -> Self {
        let outside = facts.unit_count();
        let mut lengths = vec![0; outside + 1];
        let mut known: FxHashMap<&str, Vec<u32>> = FxHashMap::default();
        let mut counts: FxHashMap<(u32, u32), u32> = FxHashMap::default();
        for (offset, word) in words(&file.text) {
            let unit = facts.unit_at(offset).unwrap_or(outside);
            lengths.get_mut(unit).into_iter().for_each(|length| *length += 1);
            for &term in known.entry(word).or_insert_with(|| terms_of_word(word)).iter() {
                *counts.entry((term, unit as u32)).or_default() += 1;
            }
        }
        let posting = |((term, unit), count): ((u32, u32), u32)| Posting(term, unit << 8 | count.min(255));
        let mut postings: Vec<Posting> = counts.into_iter().map(posting).collect();
        postings.sort_unstable();
        let name = |it: &Definition| Name::new(it.name(), it.path().strip_suffix(it.name()).unwrap_or_default());
        let (names, file_name) = (facts.definitions.iter().map(name).collect(), Name::of_file(path));
        Self { postings: postings.into(), length: lengths.iter().sum(), lengths: lengths.into(), names, file_name }
    }

    /// Each unit that has the term, and how often.
    pub fn units_with(&self, term: u32) -> impl Iterator<Item = (usize, f32)> {
        let first = self.postings.partition_point(|posting| posting.0 < term);
        let postings = self.postings.iter().skip(first).take_while(move |posting| posting.0 == term);
        postings.map(|posting| ((posting.1 >> 8) as usize, (posting.1 & 255) as f32))
    }
}
