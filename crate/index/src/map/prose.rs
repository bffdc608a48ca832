//! The names that a README, a page of the docs or a comment speaks of.

use text::{Text, is_word_byte};

use crate::facts::name_hash;

/// Tells `Session` the class from a word that begins a sentence, and `select()` from the verb.
fn is_written_as_code(before: &[u8], word: &[u8], after: Option<&u8>) -> bool {
    if before.last() == Some(&b'`') || matches!(after, Some(b'`' | b'(')) {
        return true;
    }
    let Some((first, rest)) = word.split_first() else { return false };
    let is_compound = rest.iter().any(|it| it.is_ascii_uppercase() || *it == b'_');
    is_compound && word.iter().any(u8::is_ascii_lowercase)
        || first.is_ascii_uppercase()
            && matches!(before, [.., b'.' | b':' | b'[' | b'{' | b'<'] | [.., b'a'..=b'z' | b',', b' '])
}

/// Adds the `name_hash` of each mention among the first `most_words` words, and returns how many words it read.
pub fn collect_mentions(text: &str, most_words: usize, names: &mut Vec<u32>) -> usize {
    let (bytes, mut offset, mut words) = (text.as_bytes(), 0, 0);
    while offset < bytes.len() && words < most_words {
        let start = offset;
        while bytes.get(offset).is_some_and(|&byte| is_word_byte(byte) || !byte.is_ascii()) {
            offset += 1;
        }
        if let (Some(before), Some(word @ [_, _, ..])) = (bytes.get(..start), bytes.get(start..offset)) {
            words += 1;
            if is_written_as_code(before, word, bytes.get(offset)) {
                names.push(name_hash(text.part(start..offset)));
            }
        }
        offset += 1;
    }
    words
}
