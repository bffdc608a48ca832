//! Refuses code that is nested too deeply for a recursive parser, before any parser sees it.

use text::error::{ErrorCode, Result};
use text::splice::{self, Splice};
use text::{Text, is_among};

use crate::token::{TokenKind, Tokens, is_balanced};
use crate::{NodeExt, ParsedFile};

/// Each is above what the contract promises (200 and 1,000), to leave room for the code around.
const MAX_NESTING: usize = 256;
const MAX_CHAIN: usize = 2_500;
/// A chain of `|` is mostly a union type, which may be a long list of names and is flat to oxc.
const MAX_UNION: usize = 20_000;

/// The chains under way inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// Between operands.
    operators: usize,
    /// On one operand: prefixes, members and calls.
    steps: usize,
    branches: usize,
    bars: usize,
}

const WORD_OPERATORS: &[&str] = &["and", "or", "not", "in", "is", "as", "instanceof", "typeof", "void", "await", "new"];

pub fn check(text: &str, tokens: Tokens) -> Result<()> {
    check_within(0, text, tokens)
}

fn check_within(open_brackets: usize, text: &str, tokens: Tokens) -> Result<()> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    let (mut previous, mut after_value, mut after_member) = ("".as_bytes(), false, false);
    for token in tokens.filter(|token| token.is_code()) {
        // As bytes, a word is matched with no call for each pattern.
        let written = token.text(text);
        let word = written.as_bytes();
        let is_member = matches!(previous, b".");
        let is_operator = token.kind == TokenKind::Punctuation || (!is_member && is_among(written, WORD_OPERATORS));
        let next_expression = Level { branches: level.branches, ..Level::default() };
        match (token.kind, word) {
            (TokenKind::Open, _) => {
                level.steps += usize::from(after_value && !after_member && !matches!(word, b"{"));
                outer.push(std::mem::take(&mut level));
            }
            (TokenKind::Close, _) => level = outer.pop().unwrap_or_default(),
            // The text of a template, with the `${` and `}` around a substitution.
            (TokenKind::Literal, [b'}', .., b'$', b'{']) => level = next_expression,
            (TokenKind::Literal, [b'}', ..]) => level = outer.pop().unwrap_or_default(),
            (TokenKind::Literal, [.., b'$', b'{']) => outer.push(std::mem::take(&mut level)),
            (_, b"," | b";" | b"@") => level = next_expression,
            // The end of a JSX element.
            (_, b"/" | b">") if matches!((previous, word), (b"<", b"/") | (b"/", b">")) => level = next_expression,
            (_, b"else" | b"elif") => level = Level { branches: level.branches + 1, ..next_expression },
            (_, b"if") if !matches!(previous, b"else") => level = Level::default(),
            (_, b"|") => (level.bars, level.steps) = (level.bars + 1, 0),
            _ if is_operator && (!after_value || matches!(word, b"." | b"?." | b"!")) => level.steps += 1,
            _ if is_operator => (level.operators, level.steps) = (level.operators + 1, 0),
            // Two values in a row are two statements.
            _ if after_value => level = next_expression,
            _ => {}
        }
        let what = if open_brackets + outer.len() > MAX_NESTING {
            format!("Brackets are nested deeper than the limit of {MAX_NESTING}")
        } else if level.operators.max(level.steps).max(level.branches) > MAX_CHAIN || level.bars > MAX_UNION {
            format!("A chain of operators, calls or `else if`s is longer than the limit of {MAX_CHAIN}")
        } else {
            after_member = is_member && token.kind == TokenKind::Word;
            (previous, after_value) = (word, token.ends_value() && !is_operator);
            continue;
        };
        let line = text.line_number(token.span.start);
        let error =
            ErrorCode::LimitExceeded.error(format!("{what}, at line {line}. Split that code into smaller parts."));
        return Err(error.with(|details| details.line = Some(line)));
    }
    Ok(())
}

/// Whether the edit stays between the braces of one function, and is within the limits there.
fn fits_its_body(before: &ParsedFile, text: &str, splices: &[Splice]) -> Option<bool> {
    let changed = splices.first()?.old.start.saturating_sub(1)..splices.last()?.old.end + 1;
    let body = &before.node_at(&changed).ok()?.ancestors().find(|node| node.kind() == "statement_block")?.byte_range();
    let code = text.part(splice::map_span(splices, body));
    let inside = code.strip_prefix('{')?.strip_suffix('}').filter(|_| !before.root().has_error())?;
    // No more brackets can be open than the tree has levels. `ancestors` would go down from the root for each one.
    let node = before.node_at(body).ok()?;
    let levels =
        std::iter::successors(Some(before.root()), |above| above.child_with_descendant(node).filter(|it| *it != node));
    let tokens = || before.language.tokens(inside);
    Some(is_balanced(tokens()) && check_within(levels.count() + 1, inside, tokens()).is_ok())
}

/// As `check`, for an edited text. Only the body or the top-level statements that changed are read again.
pub fn check_edit(before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<()> {
    if fits_its_body(before, text, splices) == Some(true) {
        return Ok(());
    }
    let start_of = |offset: usize| {
        before.root().first_child_for_byte(offset.saturating_sub(1)).map_or(0, |node| node.start_byte().min(offset))
    };
    let end_of =
        |offset: usize| before.root().first_child_for_byte(offset).map_or(before.text.len(), |node| node.end_byte());
    let changed =
        splices.first().zip(splices.last()).map(|(first, last)| start_of(first.old.start)..end_of(last.old.end));
    let part = text.part(splice::map_span(splices, &changed.unwrap_or_default()));
    // The second check gives the error its line in the whole file.
    check(part, before.language.tokens(part)).or_else(|_| check(text, before.language.tokens(text)))
}
