//! The words of code: identifiers split into their parts, in lower case, without their endings.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use text::{Text, is_word_byte};

use crate::facts::{Definition, Facts, name_hash};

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
const MAX_KNOWN_WORDS: usize = 50_000;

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
    let mut end = 0;
    let run_end = move |from: usize, is_word: bool| {
        let rest = text.as_bytes().get(from..).unwrap_or_default();
        from + rest.iter().take_while(|&&byte| byte.is_ascii() && is_word_byte(byte) == is_word).count()
    };
    std::iter::from_fn(move || {
        while end < text.len() {
            let start = run_end(end, false);
            end = run_end(start, true);
            if let Some(0x80..) = text.as_bytes().get(end) {
                end =
                    text.len() - text.after(end).trim_start_matches(|it: char| it.is_alphanumeric() || it == '_').len();
            }
            match end - start {
                0 => end = text.ceil_char_boundary(end + 1),
                2..=MAX_WORD_BYTES => return Some((start, text.part(start..end))),
                _ => {}
            }
        }
        None
    })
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

/// The terms of a word's parts, then that of the whole unless it has just one.
struct Word {
    terms: Vec<u32>,
    part_count: usize,
}

thread_local! {
    /// Most words of a file were in the files before it.
    static KNOWN_WORDS: RefCell<FxHashMap<Box<str>, Rc<Word>>> = RefCell::default();
}

impl Word {
    fn of(word: &str) -> Rc<Self> {
        KNOWN_WORDS.with_borrow_mut(|known| {
            if let Some(found) = known.get(word) {
                return Rc::clone(found);
            }
            if known.len() >= MAX_KNOWN_WORDS {
                known.clear();
            }
            let parts = parts(word);
            let (part_count, whole) = (parts.len(), (parts.len() != 1).then_some(word));
            let new = Rc::new(Self { terms: parts.into_iter().chain(whole).map(term).collect(), part_count });
            known.insert(word.into(), Rc::clone(&new));
            new
        })
    }
}

/// The terms of the text's words, and then those of their parts alone.
fn terms_of(text: &str) -> (Box<[u32]>, Box<[u32]>) {
    let (mut terms, mut parts) = (Vec::new(), Vec::new());
    for word in words(text).map(|(_, word)| Word::of(word)) {
        terms.extend_from_slice(&word.terms);
        parts.extend(word.terms.iter().take(word.part_count));
    }
    (terms.into(), parts.into())
}

/// One term in one unit: the term in 32 bits, the unit in 24 and the count in 8.
type Posting = u64;

/// The terms of a symbol's or a file's name.
#[derive(Serialize, Deserialize)]
pub struct Name {
    pub terms: Box<[u32]>,
    /// Without those of whole identifiers.
    pub parts: Box<[u32]>,
    /// Of what it is in: the class, or the folders.
    pub owner: Box<[u32]>,
}

impl Name {
    fn new(name: &str, owner: &str) -> Self {
        let (terms, parts) = terms_of(name);
        Self { terms, parts, owner: terms_of(owner).0 }
    }

    pub fn of_file(path: &str) -> Self {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = name.split('.').next().unwrap_or_default();
        let is_entry = matches!(stem, "index" | "__init__");
        Self::new(if is_entry { folders.rsplit('/').next().unwrap_or_default() } else { stem }, folders)
    }
}

/// A file's words, by the innermost unit that holds them.
#[derive(Default, Serialize, Deserialize)]
pub struct Terms {
    postings: Box<[Posting]>,
    /// The number of words in each unit, and last those in none.
    pub lengths: Box<[u32]>,
    pub length: u32,
    /// By definition.
    pub names: Box<[Name]>,
}

impl Terms {
    pub fn count(text: &str, facts: &Facts) -> Self {
        let outside = facts.unit_count();
        let mut lengths = vec![0; outside + 1];
        let (mut unit, mut unit_end) = (outside, 0);
        let mut counts: FxHashMap<(u32, u32), u32> = FxHashMap::default();
        for (offset, word) in words(text) {
            if offset >= unit_end {
                (unit, unit_end) = (facts.unit_at(offset).unwrap_or(outside), facts.next_edge(offset));
            }
            lengths.get_mut(unit).into_iter().for_each(|length| *length += 1);
            for &term in &Word::of(word).terms {
                *counts.entry((term, unit as u32)).or_default() += 1;
            }
        }
        let posting = |((term, unit), count): ((u32, u32), u32)| {
            Posting::from(term) << 32 | Posting::from(unit << 8 | count.min(255))
        };
        let mut postings: Vec<Posting> = counts.into_iter().map(posting).collect();
        postings.sort_unstable();
        let name = |it: &Definition| Name::new(it.name(), it.path().strip_suffix(it.name()).unwrap_or_default());
        let names = facts.definitions.iter().map(name).collect();
        Self { postings: postings.into(), length: lengths.iter().sum(), lengths: lengths.into(), names }
    }

    /// Each unit that has the term, and how often.
    pub fn units_with(&self, term: u32) -> impl Iterator<Item = (usize, f32)> {
        let term = Posting::from(term);
        let later = self.postings.get(self.postings.partition_point(|posting| posting >> 32 < term)..);
        let postings = later.unwrap_or_default().iter().take_while(move |&posting| posting >> 32 == term);
        postings.map(|&posting| ((posting as u32 >> 8) as usize, f32::from(posting as u8)))
    }
}
