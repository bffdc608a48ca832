//! The words that are one token. The build script lays the tables out, so that nothing is built at run time.

use text::Text;

// `LETTERS` has the words in alphabetical order. `TRIPLES` has, for each two letters, a bit for each that follows them.
include!(concat!(env!("OUT_DIR"), "/vocabulary.rs"));

/// For each word: its length in one byte, its start in `LETTERS` in three, and its place in `MASKS` in two.
static WORDS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/words.bin"));

/// The forms in which a word of ASCII letters is one token: for each of `PREFIXES`, a bit for `word`, `Word` and `WORD`.
pub fn forms_of(word: &str) -> u32 {
    let (words, _) = WORDS.as_chunks::<6>();
    let found = words.binary_search_by(|&[length, low, middle, high, ..]| {
        let start = u32::from_le_bytes([low, middle, high, 0]) as usize;
        LETTERS.part(start..start + usize::from(length)).bytes().cmp(word.bytes().map(|it| it.to_ascii_lowercase()))
    });
    let Some(&[.., low, high]) = found.ok().and_then(|place| words.get(place)) else { return 0 };
    MASKS.get(usize::from(u16::from_le_bytes([low, high]))).copied().unwrap_or_default()
}

/// Whether any of the words has these three ASCII letters in a row, in either case.
pub fn is_known_triple(letters: &[u8]) -> bool {
    let &[first, second, third] = letters else { return false };
    let followers = TRIPLES.get(32 * usize::from(first % 32) + usize::from(second % 32));
    followers.is_some_and(|bits| bits >> (third % 32) & 1 == 1)
}
