//! Finds a piece of code in a span: exactly, or else ignoring layout.

use text::{Span, Text};

use crate::{ParsedFile, Token, TokenKind, is_word_character, without_quote_style};

pub struct Matches {
    pub spans: Vec<Span>,
    pub exact: bool,
}

pub fn find(file: &ParsedFile, within: &Span, needle: &str) -> Matches {
    find_among(&file.text, within, needle, || file.tokens(within).collect::<Vec<_>>())
}

/// As `find`, in any text. Its tokens are asked for only if there is no exact match.
pub fn find_among<T: AsRef<[Token]>>(text: &str, within: &Span, needle: &str, tokens: impl FnOnce() -> T) -> Matches {
    const ENOUGH: usize = 1000;
    let (haystack, with_lf) = (text.part(within.clone()), needle.replace("\r\n", "\n"));
    let mut spans = occurrences(haystack, &with_lf, ENOUGH);
    if with_lf.is_multiline() {
        let with_crlf = occurrences(haystack, &with_lf.replace('\n', "\r\n"), ENOUGH);
        spans.retain(|span| !with_crlf.iter().any(|other| other.end == span.end));
        spans.extend(with_crlf);
    }
    if spans.is_empty() {
        let tokens = tokens();
        let rest =
            tokens.as_ref().iter().skip(tokens.as_ref().partition_point(|token| token.span.start < within.start));
        let inside = rest.take_while(|token| token.span.end <= within.end);
        return Matches { spans: find_ignoring_layout(text.before(within.end), inside, needle), exact: false };
    }
    Matches {
        spans: spans.iter().map(|span| within.start + span.start..within.start + span.end).collect(),
        exact: true,
    }
}

/// The first `limit`. Those that overlap count too: `aa` is ambiguous in `aaa`.
pub fn occurrences(text: &str, needle: &str, limit: usize) -> Vec<Span> {
    let finder = memchr::memmem::Finder::new(needle);
    let find_from = |from: usize| Some(from + finder.find(text.as_bytes().get(from..)?)?);
    let starts = std::iter::successors(find_from(0), |&start| find_from(start + 1));
    starts.take(limit).map(|start| start..start + needle.len()).collect()
}

/// The code after the white space, semicolons and trailing comma with which it begins.
fn skip_layout(code: &str) -> &str {
    let is_layout = |character: char| character.is_whitespace() || character == ';';
    let code = code.trim_start_matches(is_layout);
    let joined = code.strip_prefix("\\\n").map(|rest| rest.trim_start_matches(is_layout));
    let after_comma = code.strip_prefix(',').map(|rest| rest.trim_start_matches(is_layout));
    joined.or(after_comma.filter(|rest| rest.starts_with([')', ']', '}']))).unwrap_or(code)
}

/// Whether the token is more than layout.
pub(crate) fn is_significant(text: &str, token: &Token) -> bool {
    let rest = text.after(token.span.start);
    !matches!(token.text(text), "," | ";") || skip_layout(rest).len() == rest.len()
}

/// What is left of the needle, if it begins with the token in any layout.
fn strip_token<'a>(needle: &'a str, kind: TokenKind, source: &str) -> Option<&'a str> {
    match kind {
        TokenKind::Literal if source.starts_with(['"', '\'']) => {
            let quote = needle.chars().next().filter(|first| matches!(first, '"' | '\''))?;
            let wanted = without_quote_style(source);
            // An escape at most doubles a character.
            let ends = needle.before(2 * source.len()).match_indices(quote).skip(1).map(|(at, _)| at + 1);
            let mut ends = ends.filter(|&end| end >= wanted.len() && !is_escaped(needle, end - 1));
            let end = if source.starts_with("\"\"\"") || source.starts_with("'''") {
                ends.find(|&end| without_quote_style(needle.before(end)) == wanted)
            } else {
                ends.next().filter(|&end| without_quote_style(needle.before(end)) == wanted)
            };
            end.map(|end| needle.after(end))
        }
        TokenKind::Literal if source.contains('\r') => needle.strip_prefix(&source.replace("\r\n", "\n")),
        TokenKind::Comment => {
            let rest = source.split_whitespace().try_fold(needle, |rest, word| rest.trim_start().strip_prefix(word))?;
            // A line comment takes all of its line, in the needle too.
            (rest.ends_line(0) || !source.ends_with(is_word_character)).then_some(rest)
        }
        _ => needle.strip_prefix(source).filter(|rest| kind != TokenKind::Word || !rest.starts_with(is_word_character)),
    }
}

fn is_escaped(text: &str, offset: usize) -> bool {
    (offset - text.before(offset).trim_end_matches('\\').len()) % 2 == 1
}

/// The runs of `tokens` that read as the needle does. A needle may begin and end anywhere, so no parser could tell
/// its tokens: those of the text lead the way through it.
fn find_ignoring_layout<'a>(text: &str, tokens: impl Iterator<Item = &'a Token>, needle: &str) -> Vec<Span> {
    let (takes_semicolon, needle) = (needle.trim_end().ends_with(';'), needle.replace("\r\n", "\n"));
    let tokens: Vec<&Token> = tokens.filter(|token| is_significant(text, token)).collect();
    let match_at = |index: usize| {
        let (mut rest, mut run) = (skip_layout(&needle), tokens.get(index..)?.iter());
        let (start, mut end) = (run.clone().next()?.span.start, None);
        while !rest.is_empty() {
            let token = run.next()?;
            (rest, end) = (skip_layout(strip_token(rest, token.kind, token.text(text))?), Some(token.span.end));
        }
        let end = end?;
        let has_semicolon = text.after(end).starts_with(';');
        // `return a;` must not match the start of `return a + b`.
        let ends_statement = has_semicolon
            || text.ends_line(end)
            || run.next().is_some_and(|next| !next.is_code() || next.kind == TokenKind::Close);
        (!takes_semicolon || ends_statement).then(|| start..end + usize::from(takes_semicolon && has_semicolon))
    };
    (0..tokens.len()).filter_map(match_at).collect()
}

/// The start of the line in `within` that is most like the needle's first line.
pub fn nearest_line(text: &str, within: &Span, needle: &str) -> Option<usize> {
    let wanted = needle.trim().lines().next()?.before(200);
    let mut offset = within.start;
    let scored = text.part(within.clone()).split_inclusive('\n').map(|line| {
        offset += line.len();
        (strsim::sorensen_dice(wanted, line.trim().before(200)), offset - line.len())
    });
    scored
        .filter(|&(score, _)| score > 0.3)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
        .map(|(_, start)| start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(path: &str, text: &str, needle: &str) -> Vec<String> {
        let spans = find(&ParsedFile::of(path, text), &(0..text.len()), needle).spans;
        spans.into_iter().map(|span| text.part(span).to_owned()).collect()
    }

    #[test]
    fn layout_is_ignored() {
        let text = "f(\n  'a\\'b', // c  d\n  [e,],\n)\nreturn g + h";
        assert_eq!(found("a.js", text, "f(\"a'b\", // c d\n[e]);"), [text.before(30)]);
        assert_eq!(found("a.tsx", "x = <p>it's  /* a</p>; y( 1 )", "it's /* a</p>; y(1)"), ["it's  /* a</p>; y( 1 )"]);
    }

    #[test]
    fn an_empty_string_matches_in_either_quote() {
        assert_eq!(found("a.js", "f( '' )", "f(\"\")"), ["f( '' )"]);
        assert_eq!(found("a.py", "f( '', \"\"\"\"\"\" )", "f('', \"\"\"\"\"\")").len(), 1);
    }

    #[test]
    fn meaning_is_not() {
        for needle in ["return  g;", "returng", "f( 'a  b')", "f( 'a b') // c return"] {
            assert_eq!(found("a.js", "f('a b') // c\nreturn g + h", needle), [""; 0], "{needle}");
        }
    }
}
