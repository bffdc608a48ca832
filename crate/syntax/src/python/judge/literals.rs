//! The rules of Python's tokenizer: strings, numbers, brackets and stray characters.

use text::Text;

use super::{Fault, Site, problem};
use crate::NodeExt;
use crate::frontend::Problem;
use crate::python::lexer::{Opening, scan_string};
use crate::python::logical::Line;
use crate::python::nodes;
use crate::token::TokenKind;

pub fn fault(site: Site) -> Fault {
    let source = site.text.part(site.node.byte_range());
    match site.kind {
        "integer" if nodes::is_masked_name(site.node, site.text) => None,
        "integer" | "float" => (!is_number(source)).then_some("invalid number"),
        "string" if Opening::of(source).is_none() => Some("invalid string prefix or quote"),
        "concatenated_string" => {
            let is_bytes = |part: &tree_sitter::Node| Opening::of(part.text(site.text)).is_some_and(|it| it.has('b'));
            let parts = site.node.items();
            (parts.iter().any(is_bytes) && !parts.iter().all(is_bytes)).then_some("bytes and text cannot be joined")
        }
        "type_conversion" if !matches!(source, "!r" | "!s" | "!a") => Some("a conversion is `!r`, `!s` or `!a`"),
        _ => None,
    }
}

fn is_number(source: &str) -> bool {
    let is_octal_of_old = source.starts_with('0')
        && source.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
        && !source.trim_matches(['0', '_']).is_empty();
    let is_hex = source.starts_with("0x") || source.starts_with("0X");
    let digit_follows = |rest: &str| rest.starts_with(|next: char| next.is_digit(if is_hex { 16 } else { 10 }));
    !is_octal_of_old && !source.ends_with(['l', 'L']) && source.split('_').skip(1).all(digit_follows)
}

/// `escape` begins after its backslash.
fn is_escape(escape: &str, string: Opening) -> bool {
    let hex = |count: usize| {
        let digits = escape.get(1..=count).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).is_some_and(|code| code <= u32::from(char::MAX))
    };
    let is_character_name = |name: &str| !name.is_empty() && !name.contains(['"', '\'', '\n']);
    match escape.as_bytes().first() {
        _ if string.has('r') => true,
        Some(b'x') => hex(2),
        _ if string.has('b') => true,
        Some(b'u') => hex(4),
        Some(b'U') => hex(8),
        Some(b'N') => {
            escape.strip_prefix("N{").and_then(|it| it.split_once('}')).is_some_and(|it| is_character_name(it.0))
        }
        _ => true,
    }
}

fn string_fault(literal: &str) -> Fault {
    let mut escapes_are_valid = true;
    let length = scan_string(literal, |at, string| {
        escapes_are_valid &= literal.after(at).strip_prefix('\\').is_none_or(|escape| is_escape(escape, string));
    });
    match length {
        None => Some("a string, or a field of an f-string, is not closed"),
        _ if !escapes_are_valid => Some("invalid escape in a string"),
        _ if !literal.is_ascii() && Opening::of(literal)?.has('b') => Some("bytes can only hold ASCII characters"),
        _ => None,
    }
}

pub fn token_problem(text: &str, line: &Line) -> Option<Problem> {
    let mut open = Vec::new();
    for token in line.tokens {
        let word = token.text(text);
        let fault = match token.kind {
            TokenKind::Literal if word.contains('\0') => Some("a null character"),
            TokenKind::Literal => string_fault(word),
            TokenKind::Open => {
                open.push(token);
                None
            }
            TokenKind::Close => {
                let pair = (open.pop().map_or("", |opening| opening.text(text)), word);
                (!matches!(pair, ("(", ")") | ("[", "]") | ("{", "}")))
                    .then_some("this bracket closes nothing of its kind")
            }
            TokenKind::Word => word.contains(['\u{200b}', '\u{2060}', '\u{feff}']).then_some("an invisible character"),
            _ => (word == "\\" || !word.bytes().all(|byte| byte.is_ascii_graphic())).then_some("a stray character"),
        };
        if let Some(message) = fault {
            return Some(problem(token.span.start, message));
        }
    }
    open.pop().map(|bracket| problem(bracket.span.start, format!("this `{}` is never closed", bracket.text(text))))
}
