//! The one routine that changes text, and the mapping of offsets across a change.

use super::{Span, Text};
use crate::{Error, Result};

/// `old` in the text before became `new` in the text after.
#[derive(Debug, Clone)]
pub struct Splice {
    pub old: Span,
    pub new: Span,
}

impl Splice {
    /// The one splice that makes `new` of `old`, without what they share at each end. None if they are equal.
    pub fn between(old: &str, new: &str) -> Option<Self> {
        /// Comparing chunks is many times faster than comparing bytes.
        fn shared<'a>(a: impl Iterator<Item = &'a [u8]>, b: impl Iterator<Item = &'a [u8]>, from_end: bool) -> usize {
            let mut length = 0;
            for (a, b) in a.zip(b) {
                if a != b {
                    let is_same = |(a, b): &(&u8, &u8)| a == b;
                    return length
                        + match from_end {
                            true => a.iter().rev().zip(b.iter().rev()).take_while(is_same).count(),
                            false => a.iter().zip(b).take_while(is_same).count(),
                        };
                }
                length += a.len();
            }
            length
        }
        const CHUNK: usize = 256;
        let start = old.floor_char_boundary(shared(old.as_bytes().chunks(CHUNK), new.as_bytes().chunks(CHUNK), false));
        let tail = shared(old.after(start).as_bytes().rchunks(CHUNK), new.after(start).as_bytes().rchunks(CHUNK), true);
        let old_end = old.ceil_char_boundary(old.len() - tail);
        let splice = Self { old: start..old_end, new: start..new.len() - (old.len() - old_end) };
        (!splice.old.is_empty() || !splice.new.is_empty()).then_some(splice)
    }
}

/// Applies replacements that are in source order and do not overlap.
pub fn apply(text: &str, replacements: &[(Span, String)]) -> Result<(String, Vec<Splice>)> {
    let added: usize = replacements.iter().map(|(_, new)| new.len()).sum();
    let mut result = String::with_capacity(text.len() + added);
    let mut splices = Vec::with_capacity(replacements.len());
    let kept = |span: Span| text.get(span).ok_or_else(|| Error::internal("replacements overlap"));
    let mut done = 0;
    for (old, new) in replacements {
        kept(old.clone())?;
        result.push_str(kept(done..old.start)?);
        splices.push(Splice { old: old.clone(), new: result.len()..result.len() + new.len() });
        result.push_str(new);
        done = old.end;
    }
    result.push_str(kept(done..text.len())?);
    Ok((result, splices))
}

/// Where the character at `offset` went, or None if it was replaced.
pub fn map_kept(splices: &[Splice], offset: usize) -> Option<usize> {
    let passed = splices.partition_point(|splice| splice.old.end <= offset);
    if splices.get(passed).is_some_and(|next| next.old.start <= offset) {
        return None;
    }
    Some(shift(splices, passed, offset))
}

/// Where a span went. It takes in whatever was inserted at its edges or replaced across them.
pub fn map_span(splices: &[Splice], span: &Span) -> Span {
    // Every symbol of a file is mapped after each edit, and nearly all lie clear of it.
    match (splices.first(), splices.last()) {
        (Some(first), _) if span.end < first.old.start => return span.clone(),
        (_, Some(last)) if span.start > last.old.end => {
            return shift(splices, splices.len(), span.start)..shift(splices, splices.len(), span.end);
        }
        _ => {}
    }
    let before = splices.partition_point(|splice| splice.old.start < span.start && splice.old.end <= span.start);
    let start = match splices.get(before) {
        Some(splice) if splice.old.start <= span.start => splice.new.start,
        _ => shift(splices, before, span.start),
    };
    let reached = splices.partition_point(|splice| splice.old.start < span.end || splice.old.end <= span.end);
    start..shift(splices, reached, span.end)
}

fn shift(splices: &[Splice], passed: usize, offset: usize) -> usize {
    let last = passed.checked_sub(1).and_then(|index| splices.get(index));
    last.map_or(offset, |last| last.new.end + offset.saturating_sub(last.old.end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_follow_the_change() -> Result<()> {
        let (text, splices) = apply("abcdef", &[(1..1, "XX".into()), (3..5, "Y".into())])?;
        assert_eq!(text, "aXXbcYf");
        let kept: Vec<_> = (0..6).map(|offset| map_kept(&splices, offset)).collect();
        assert_eq!(kept, [Some(0), Some(3), Some(4), None, None, Some(6)]);
        assert_eq!(map_span(&splices, &(1..3)), 1..5);
        assert_eq!(map_span(&splices, &(4..6)), 5..7);
        Ok(())
    }

    #[test]
    fn the_splice_between_two_texts_cuts_no_character() {
        let between = |old: &str, new: &str| Splice::between(old, new).map(|splice| (splice.old, splice.new));
        let long = "a".repeat(1000);
        assert_eq!(between(&format!("{long}b{long}"), &format!("{long}cd{long}")), Some((1000..1001, 1000..1002)));
        assert_eq!(between("aa", "aaa"), Some((2..2, 2..3)));
        assert_eq!(between("é", "è"), Some((0..2, 0..2)));
        assert_eq!(between("é", "ũ"), Some((0..2, 0..2)));
        assert_eq!(between("é", "é"), None);
    }

    #[test]
    fn overlapping_replacements_are_an_error() {
        assert!(apply("abcdef", &[(0..3, String::new()), (2..4, String::new())]).is_err());
    }
}
