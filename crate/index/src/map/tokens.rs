//! Estimates tokens from above, for the tokenizers of today's models, without carrying one.
//!
//! Text is cut where those tokenizers cut it. A piece in the vocabulary is known to be one token, and any
//! other is charged by its length and by how unlike those words it is.

use text::Text;

use super::vocabulary::{PREFIXES, forms_of, is_known_triple};

/// Runs of punctuation that are one token.
const SIGNS: &[&str] = &[
    "()\n", "):", ")\n", "()", "():", "),", "[]", "[]\n", "[],", "?:", "...", "({", "})", " =>", " ->", " =", " |",
    " {", " }", " [", " (", " …", " …\n", "…", ">\n", "]\n", ">,", ">)", ">):", " &", " *", " **", " #", " $", " _",
    " __", "__", "__,", " \"", " '",
];

/// The estimate errs high on the whole, but a few unknown words can each be one token more than it says.
pub fn safe_budget(max_tokens: usize) -> f32 {
    let tokens = max_tokens as f32;
    tokens - 0.02 * tokens - 0.4 * tokens.sqrt()
}

fn word_cost(prefix: &str, word: &str) -> f32 {
    let capitals = word.bytes().take_while(u8::is_ascii_uppercase).count();
    if capitals > 1 && capitals < word.len() {
        // `HTTPServer` mostly splits before `Server`.
        return word_cost(prefix, word.before(capitals - 1)) + word_cost("", word.after(capitals - 1)) + 0.3;
    }
    let mask = forms_of(word);
    let is_one = |prefix: &str| {
        PREFIXES.iter().position(|it| *it == prefix).is_some_and(|it| mask >> (3 * it + capitals.min(2)) & 1 == 1)
    };
    let is_default_value = prefix == "=" && matches!(word, "None" | "True" | "False");
    if is_one(prefix) || is_default_value || word.len() == 1 && matches!(prefix, "" | " ") {
        return 1.0;
    }
    if is_one("") || word.len() == 1 {
        return 2.0;
    }
    let strange = word.as_bytes().windows(3).filter(|triple| !is_known_triple(triple)).count() as f32;
    let per_letter = if capitals > 1 {
        0.42
    } else if mask != 0 {
        0.2
    } else {
        0.33
    };
    let guess = 0.8 + per_letter * word.len() as f32 + 0.42 * strange;
    guess.max(2.0).min(word.len() as f32) + if matches!(prefix, "" | " ") { 0.0 } else { 0.6 }
}

/// The length of the capitals and then the small letters at the start.
fn word_length(text: &str) -> usize {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_uppercase());
    text.len() - rest.trim_start_matches(|it: char| it.is_ascii_lowercase()).len()
}

pub fn estimate(text: &str) -> f32 {
    let (mut rest, mut total, mut after_sign) = (text, 0.0, false);
    while let Some(first) = rest.chars().next() {
        // A word takes the one character before it, unless that is the end of a run of punctuation.
        let takes_prefix =
            first.is_ascii() && !first.is_ascii_alphanumeric() && first != '\n' && (first == ' ' || !after_sign);
        let prefix = rest.before(usize::from(takes_prefix));
        let word = rest.after(prefix.len()).before(word_length(rest.after(prefix.len())));
        let (length, cost) = if !word.is_empty() {
            (prefix.len() + word.len(), word_cost(prefix, word))
        } else if first.is_ascii_digit() {
            (rest.bytes().take(3).take_while(u8::is_ascii_digit).count(), 1.0)
        } else {
            let sign = SIGNS.iter().filter(|sign| rest.starts_with(**sign)).map(|sign| sign.len()).max();
            sign.map_or((first.len_utf8(), first.len_utf8() as f32), |length| (length, 1.0))
        };
        after_sign = rest.before(length).ends_with(|it: char| it.is_ascii_punctuation());
        (rest, total) = (rest.after(length), total + cost);
    }
    total
}
