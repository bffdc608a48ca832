//! The term of a word: a hash of what its forms have in common.

use text::Text;

use crate::facts::name_hash;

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

/// The same for `validate`, `validates`, `validating`, `validation` and `validator`.
pub fn term(word: &str) -> u32 {
    let mut lower = word.to_lowercase();
    lower.retain(|letter| !matches!(letter, '_' | '$'));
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
