//! Text into words, and identifiers into their parts.

use text::Text;

/// Longer runs of letters are data, not words.
const MAX_WORD_BYTES: usize = 64;

/// For each byte, whether it may be in a word. A table is faster here than comparisons.
static MAY_BE_IN_WORD: [bool; 256] = {
    let mut table = [true; 256];
    let (mut byte, mut rest) = (0u8, table.as_mut_slice());
    while let ([first, later @ ..], true) = (rest, byte.is_ascii()) {
        *first = byte.is_ascii_alphanumeric() || byte == b'_';
        (byte, rest) = (byte + 1, later);
    }
    table
};

/// Calls `take` with the place of each run of letters, digits, `_` and characters outside ASCII, and a hash of it.
/// Counting spends most of its time here, so it is one plain loop.
#[inline]
pub fn for_each_run(text: &str, mut take: impl FnMut(text::Span, u64)) {
    const FNV_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const FNV_PRIME: u64 = 0x0100_0000_01B3;
    let bytes = text.as_bytes();
    let in_word = |at: usize| bytes.get(at).filter(|&&byte| MAY_BE_IN_WORD.get(usize::from(byte)) == Some(&true));
    let mut at = 0;
    while at < bytes.len() {
        let (start, mut hash) = (at, FNV_BASIS);
        while let Some(&byte) = in_word(at) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
            at += 1;
        }
        if at > start + 1 {
            take(start..at, hash);
        }
        at += 1;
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
