//! Text into words, and identifiers into their parts.

use text::{Span, Text};

/// Longer runs of letters are data, not words.
const MAX_WORD_BYTES: usize = 64;

/// A byte in each of the eight places of a chunk.
const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

const HIGH_BITS: u64 = each(0x80);

/// Eight bytes from `at`, the first lowest, with zeros past the end.
#[inline(always)]
fn chunk_at(bytes: &[u8], at: usize) -> u64 {
    let rest = bytes.get(at..).unwrap_or_default();
    match rest.first_chunk() {
        Some(&whole) => u64::from_le_bytes(whole),
        None => rest.iter().rev().fold(0, |chunk, &byte| chunk << 8 | u64::from(byte)),
    }
}

/// The high bit of each byte that is a letter, a digit, `_` or outside ASCII.
#[inline(always)]
fn word_bytes(chunk: u64) -> u64 {
    // Adding to seven bits carries into the eighth just when a bound is passed.
    let between = |low: u64, first: u8, last: u8| (low + each(0x80 - first)) & !(low + each(0x7F - last));
    let low = chunk & !HIGH_BITS;
    (between(low | each(0x20), b'a', b'z') | between(low, b'0', b'9') | between(low, b'_', b'_') | chunk) & HIGH_BITS
}

/// Calls `take` with the place of each run of two or more `word_bytes`, and a hash of it. It reads eight bytes at a
/// time, since a branch for each byte was most of the cost of counting.
#[inline]
pub fn for_each_run(text: &str, mut take: impl FnMut(Span, u64)) {
    const ODD_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        let gap = word_bytes(chunk_at(bytes, at)).trailing_zeros() / 8;
        at += gap as usize;
        if gap == 8 {
            continue;
        }
        let (start, mut hash) = (at, 0u64);
        loop {
            let chunk = chunk_at(bytes, at);
            let length = (!word_bytes(chunk) & HIGH_BITS).trailing_zeros() / 8;
            let own = chunk & !u64::MAX.unbounded_shl(8 * length);
            hash = (hash ^ own).wrapping_mul(ODD_MULTIPLIER);
            hash ^= hash >> 32;
            at += length as usize;
            if length < 8 {
                break;
            }
        }
        if at > start + 1 {
            take(start..at, hash);
        }
    }
}

/// Each identifier or word, with its offset.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    let words = pieces.filter(|word| (2..=MAX_WORD_BYTES).contains(&word.len()));
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// `parseHTTPHeader_v2` has `parse`, `HTTP`, `Header` and `v2`.
pub fn parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for piece in word.split('_') {
        let (mut start, mut previous) = (0, ' ');
        for (offset, character) in piece.char_indices() {
            let rest = || piece.after(offset + character.len_utf8());
            let ends_acronym = || rest().starts_with(char::is_lowercase) && rest() != "s";
            if offset > 0 && character.is_uppercase() && (!previous.is_uppercase() || ends_acronym()) {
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
