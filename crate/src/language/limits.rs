//! Refuses code that is nested too deeply for a recursive parser, before any parser sees it.

use crate::document::Document;
use crate::error::{ErrorCode, Result};
use crate::text::Text;
use crate::text::splice::{self, Splice};
use crate::text::token::{TokenKind, Tokens};

/// Each is above what the contract promises (200 and 1,000), to leave room for the code around.
const MAX_NESTING: usize = 256;
const MAX_CHAIN: usize = 2_500;

#[derive(Default)]
struct Level {
    links: usize,
    branches: usize,
}

pub fn check(text: &str, tokens: Tokens) -> Result<()> {
    let mut outer: Vec<Level> = Vec::new();
    let mut level = Level::default();
    let (mut previous, mut after_value, mut after_member) = ("", false, false);
    for token in tokens.filter(|token| token.is_code()) {
        let word = token.text(text);
        match token.kind {
            TokenKind::Open => {
                level.links += usize::from(after_value && !after_member && word != "{");
                outer.push(std::mem::take(&mut level));
            }
            TokenKind::Close => level = outer.pop().unwrap_or_default(),
            TokenKind::Punctuation => match word {
                "," | ";" => level.links = 0,
                // Angle brackets and slashes are mostly JSX, and bars mostly a flat union type.
                "<" | ">" | "/" | "=" | ":" | "|" | "@" => {}
                _ => level.links += 1,
            },
            _ if word == "else" || word == "elif" => level = Level { links: 0, branches: level.branches + 1 },
            _ if word == "if" && previous != "else" => level = Level::default(),
            // Two values in a row are two statements.
            _ if after_value && !matches!(word, "and" | "or" | "not") && !matches!(previous, "and" | "or" | "not") => {
                level.links = 0
            }
            _ => {}
        }
        let what = if outer.len() > MAX_NESTING {
            format!("Brackets are nested deeper than the limit of {MAX_NESTING}")
        } else if level.links.max(level.branches) > MAX_CHAIN {
            format!("A chain of operators, calls or `else if`s is longer than the limit of {MAX_CHAIN}")
        } else {
            after_member = previous == "." && token.kind == TokenKind::Word;
            (previous, after_value) = (word, token.ends_value());
            continue;
        };
        let line = text.line_number(token.span.start);
        let error =
            ErrorCode::LimitExceeded.error(format!("{what}, at line {line}. Split that code into smaller parts."));
        return Err(error.with(|details| details.line = Some(line)));
    }
    Ok(())
}

/// As `check`, for an edited text. Only the top-level statements that changed are read again.
pub fn check_edit(before: &Document, text: &str, splices: &[Splice]) -> Result<()> {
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
