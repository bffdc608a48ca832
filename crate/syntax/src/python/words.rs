//! What a word of Python is: a keyword, a name, or the opening of a string.

use text::Text;

const KEYWORDS: &[&str] = &[
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
    "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
    "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
];
const STRING_PREFIXES: &[&str] = &["r", "u", "b", "f", "t", "br", "rb", "fr", "rf", "tr", "rt"];

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word)
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || (!character.is_ascii() && !character.is_whitespace())
}

pub fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(is_word_character) && !word.starts_with(char::is_numeric) && !is_keyword(word)
}

/// How a string literal opens.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub prefix: &'a str,
    pub quote: &'a str,
}

impl<'a> Opening<'a> {
    pub fn of(code: &'a str) -> Option<Self> {
        let prefix = code.before(code.bytes().take(3).position(|byte| byte == b'"' || byte == b'\'')?);
        let is_known = prefix.is_empty() || STRING_PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(prefix));
        let rest = code.after(prefix.len());
        let length = if rest.starts_with("\"\"\"") || rest.starts_with("'''") { 3 } else { 1 };
        is_known.then(|| Self { prefix, quote: rest.before(length) })
    }

    pub fn has(self, letter: char) -> bool {
        self.prefix.chars().any(|own| own.eq_ignore_ascii_case(&letter))
    }

    pub fn has_fields(self) -> bool {
        self.has('f') || self.has('t')
    }

    pub fn width(self) -> usize {
        self.prefix.len() + self.quote.len()
    }
}
