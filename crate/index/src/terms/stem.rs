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
    ("able", 4),
    ("ed", 3),
    ("ery", 5),
    ("er", 4),
    ("or", 4),
    ("ly", 4),
];

/// Ends of stems that differ between a noun and its verb: `resolution` and `resolve`.
const NOUN_ENDS: &[(&str, &str)] = &[
    ("ific", "if"),
    ("script", "scrib"),
    ("solut", "solv"),
    ("convers", "convert"),
    ("cept", "ceiv"),
    ("sumpt", "sum"),
    ("clus", "clud"),
    ("duct", "duc"),
    ("mis", "mit"),
    ("pans", "pand"),
    ("tens", "tend"),
    ("enc", "ent"),
    ("registr", "regist"),
    ("alis", "aliz"),
];

/// The plain form of a word whose ending does not give it away.
fn regular(word: &str) -> &str {
    match word {
        "built" => "build",
        "caught" => "catch",
        "children" => "child",
        "chosen" => "choose",
        "drawn" => "draw",
        "found" => "find",
        "frozen" => "freeze",
        "held" => "hold",
        "hidden" => "hide",
        "indices" => "index",
        "kept" => "keep",
        "matrices" => "matrix",
        "sent" => "send",
        "shown" => "show",
        "stolen" => "steal",
        "taken" => "take",
        "thrown" => "throw",
        "vertices" => "vertex",
        "woken" => "wake",
        "written" | "wrote" => "write",
        _ => word,
    }
}

/// The last letter rules most endings out, for less than a comparison of strings costs.
#[inline(always)]
fn without<'a>(word: &'a str, ending: &str) -> Option<&'a str> {
    if word.as_bytes().last() == ending.as_bytes().last() { word.strip_suffix(ending) } else { None }
}

/// The same for `validate`, `validates`, `validating`, `validation` and `validator`.
pub fn stem(word: &str) -> String {
    let mut lower = if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_lowercase() };
    if word.bytes().any(|byte| matches!(byte, b'_' | b'$')) {
        lower.retain(|letter| !matches!(letter, '_' | '$'));
    }
    let mut stem = regular(&lower);
    let is_plural = !["ss", "us", "is"].iter().any(|ending| stem.ends_with(ending));
    let mut strip = |ending: &str, least: usize| {
        let rest = without(stem, ending).filter(|rest| rest.len() >= least);
        stem = rest.unwrap_or(stem);
        rest.is_some()
    };
    if is_plural {
        strip("s", 3);
    }
    // Twice, so that `rendering` ends where `render` does.
    for _ in 0..2 {
        if !ENDINGS.iter().any(|&(ending, least)| strip(ending, least)) {
            break;
        }
    }
    for ending in ["e", "y", "i"] {
        strip(ending, 3);
    }
    strip("at", 5);
    let is_doubled = matches!(stem.as_bytes(), [_, _, .., a, b] if a == b && a.is_ascii());
    let stem = stem.before(stem.len() - usize::from(is_doubled));
    let verb = NOUN_ENDS.iter().find_map(|(noun, verb)| Some([without(stem, noun)?, verb].concat()));
    verb.unwrap_or_else(|| stem.to_owned())
}

pub fn term(word: &str) -> u32 {
    name_hash(&stem(word))
}
