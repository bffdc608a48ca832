//! Text that reads the same: with plain or typographic quotes, dashes and spaces, and accents composed or not.

use syntax::matching::occurrences;
use text::{Span, Text};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub fn folded(text: &str) -> String {
    let plain = |character| match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201b}' => '\'',
        '\u{201c}'..='\u{201f}' => '"',
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    };
    if text.is_ascii() { text.to_owned() } else { text.nfd().map(plain).collect() }
}

/// Each character with the accents that follow it.
fn letters(text: &str) -> Vec<&str> {
    let starts = text.char_indices().filter(|&(at, character)| at > 0 && !is_combining_mark(character));
    let mut start = 0;
    let ends = starts.map(|(at, _)| at).chain((!text.is_empty()).then_some(text.len()));
    ends.map(|end| text.part(std::mem::replace(&mut start, end)..end)).collect()
}

/// Finds `old` in any spelling. Gives only the part of each place that `new` changes, and what that part becomes,
/// so that the rest keeps the file's spelling.
pub fn find_change<'a>(text: &str, old: &str, new: &'a str, limit: usize) -> (Vec<Span>, &'a str) {
    if text.is_ascii() && old.is_ascii() {
        return (Vec::new(), new);
    }
    let (old_letters, new_letters) = (letters(old), letters(new));
    let length = |(a, b): (&&str, &&str)| (a == b).then_some(a.len());
    let head: usize = old_letters.iter().zip(&new_letters).map_while(length).sum();
    let (old_rest, new_rest) = (letters(old.after(head)), letters(new.after(head)));
    let tail: usize = old_rest.iter().rev().zip(new_rest.iter().rev()).map_while(length).sum();

    let (mut plain, mut offsets, mut at) = (String::new(), vec![(0, 0)], 0);
    for letter in letters(text) {
        if letter.is_ascii() {
            plain.push_str(letter)
        } else {
            plain.push_str(&folded(letter))
        }
        at += letter.len();
        offsets.push((plain.len(), at));
    }
    let real = |offset: usize| Some(offsets.get(offsets.binary_search_by_key(&offset, |it| it.0).ok()?)?.1);
    let (skipped, spared) = (folded(old.before(head)).len(), folded(old.after(old.len() - tail)).len());
    let changed = |span: Span| {
        real(span.start).and(real(span.end))?;
        Some(real(span.start + skipped)?..real(span.end - spared)?)
    };
    let spans = occurrences(&plain, &folded(old), usize::MAX).into_iter().filter_map(changed).take(limit);
    (spans.collect(), new.part(head..new.len() - tail))
}
