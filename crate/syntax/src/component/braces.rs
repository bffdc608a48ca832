//! Where the JavaScript in Svelte's braces ends, and where its parts are. No parser can tell: only some of it is code.

use text::{Span, Text, is_word_byte};

/// Calls `visit` with each offset from `start` on that is in no bracket, string, comment or regular expression.
/// Gives the offset of the first `}` that closes nothing.
fn walk(text: &str, start: usize, mut visit: impl FnMut(usize)) -> Option<usize> {
    let (bytes, mut open, mut at, mut previous) = (text.as_bytes(), Vec::new(), start, b'a');
    while let Some(&byte) = bytes.get(at) {
        let next = bytes.get(at + 1).copied();
        let mut end = at + 1;
        if open.is_empty() && byte != b'}' {
            visit(at);
        }
        match (byte, next) {
            (b'\\', _) => end += 1,
            (b'`', _) if open.last() == Some(&b'`') => drop(open.pop()),
            (b'$', Some(b'{')) if open.last() == Some(&b'`') => {
                open.push(b'{');
                end += 1;
            }
            _ if open.last() == Some(&b'`') => {}
            (b'`' | b'(' | b'[' | b'{', _) => open.push(byte),
            (b'}', _) if open.is_empty() => return Some(at),
            (b')' | b']' | b'}', _) => drop(open.pop()),
            (b'"' | b'\'', _) => end = literal_end(bytes, at)?,
            (b'/', Some(b'/')) => end = text.next_line_start(at),
            (b'/', Some(b'*')) => end = at + text.after(at + 2).find("*/")? + 4,
            (b'/', _) if at == start || b"(,=:[&|?{;>".contains(&previous) || follows_negation(text, at) => {
                end = literal_end(bytes, at)?;
            }
            _ => {}
        }
        previous = if byte.is_ascii_whitespace() { previous } else { byte };
        at = end;
    }
    None
}

/// As in `!/a/.test(b)` and `#if /a/.test(b)`, but not in `a! / b`.
fn follows_negation(text: &str, at: usize) -> bool {
    let head = text.before(at).trim_end();
    let is_operand = |code: &str| code.bytes().next_back().is_some_and(|it| is_word_byte(it) || b")]".contains(&it));
    head.strip_suffix('!').is_some_and(|code| !is_operand(code)) || head.ends_with("#if") || head.ends_with(" if")
}

/// Of the string or regular expression that begins at the offset.
fn literal_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (quote, mut at, mut is_in_class) = (*bytes.get(start)?, start + 1, false);
    loop {
        match *bytes.get(at)? {
            b'\\' => at += 1,
            b'\n' => return None,
            byte @ (b'[' | b']') if quote == b'/' => is_in_class = byte == b'[',
            byte if byte == quote && !is_in_class => return Some(at + 1),
            _ => {}
        }
        at += 1;
    }
}

/// The inside of the braces that open at the offset.
pub fn inside(text: &str, brace: usize) -> Option<Span> {
    let rest = text.after(brace + 1).trim_start();
    let ends_block = rest.strip_prefix('/').is_some_and(|rest| {
        let word = rest.trim_start_matches(|it: char| it.is_ascii_lowercase());
        word.len() < rest.len() && word.trim_start().starts_with('}')
    });
    let start = text.len() - rest.len();
    Some(start..walk(text, start + usize::from(ends_block), |_| {})?)
}

/// Each place in the span where the word or sign stands outside all brackets.
pub fn outermost(text: &str, span: &Span, mark: &str) -> Vec<usize> {
    let (mut found, bytes, is_word) = (Vec::new(), text.as_bytes(), mark.bytes().all(is_word_byte));
    let is_apart = |at: usize| {
        bytes.get(at.wrapping_sub(1)).is_some_and(u8::is_ascii_whitespace)
            && !bytes.get(at + mark.len()).copied().is_some_and(is_word_byte)
    };
    walk(text.before(span.end), span.start, |at| {
        if text.part(at..span.end).starts_with(mark) && (!is_word || is_apart(at)) {
            found.push(at);
        }
    });
    found
}
