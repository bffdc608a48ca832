//! Ruff as the checker of Python's syntax.
//!
//! What ruff says after one error depends on the code that follows, so an edit there would seem to bring a new one.
//! A broken file's errors are therefore found line by line, each in the line that has it.

mod semantic;

use ruff_python_ast::ModModule;
use ruff_python_parser::Parsed;
use rustc_hash::FxHashMap;
use text::{Result, Text};

use super::{masks, tokens};
use crate::indented::{self, Line, column};
use crate::{Language, Mask, Problem, Token, TokenKind};

pub fn problems(language: &Language, text: &str) -> Result<Vec<Problem>> {
    let parsed = tokens::parse(text)?;
    let code: Vec<Token> = tokens::of(&parsed, text).into_iter().filter(Token::is_code).collect();
    let lines = indented::lines(language, text, &code);
    // Ruff takes a tab for two columns, where CPython takes it for eight.
    let mut found = indented::problems(&lines, "");
    found.extend(text.find('\0').map(|offset| Problem::new(offset, "a null character")));
    if let Some(first) = first_error(&parsed) {
        let own: FxHashMap<usize, Problem> =
            lines.iter().filter_map(|line| Some((line.span.start, problem_in(text, line)?))).collect();
        let stand_ins = masks::stand_ins(&lines, |line| own.contains_key(&line.span.start));
        let mended = String::from_utf8_lossy(&Mask::apply(&stand_ins, text)).into_owned();
        found.extend(clause_problems(&lines).into_iter().chain(semantic::problems(&tokens::parse(&mended)?, &mended)));
        // What else is said of a broken line only follows from its error.
        let line_of = |problem: &Problem| lines.get(lines.partition_point(|line| line.span.end <= problem.offset));
        found.retain(|problem| line_of(problem).is_none_or(|line| !own.contains_key(&line.span.start)));
        found.extend(own.into_values());
        found.extend(found.is_empty().then_some(first));
    } else {
        found.extend(semantic::problems(&parsed, text));
    }
    found.sort_by_key(|problem| problem.offset);
    Ok(found)
}

fn first_error(parsed: &Parsed<ModModule>) -> Option<Problem> {
    parsed.errors().first().map(|error| Problem::new(error.location.start().to_usize(), &error.error))
}

/// The error that the line has when it stands alone. No other error can move or hide that.
pub fn problem_in(text: &str, line: &Line) -> Option<Problem> {
    let (head, tail) = match line.word(0) {
        "elif" | "else" => ("if _: _\n", ""),
        "except" | "finally" => ("try: _\n", ""),
        "try" => ("", "finally: _"),
        "case" if line.opens_block() || !matches!(line.word(1), "=" | "." | ":" | "," | "") => ("match _:\n ", ""),
        "@" => ("", "def _(): _"),
        "match" if line.opens_block() => ("", " case _: _"),
        _ => ("", ""),
    };
    let body = if line.opens_block() && line.word(0) != "match" { "\n  _\n" } else { "\n" };
    let own = text.part(line.span.clone());
    let error_after = |head: &str| {
        let error = first_error(&tokens::parse(&[head, own, body, tail].concat()).ok()?)?;
        let offset = error.offset.saturating_sub(head.len()).min(own.len().saturating_sub(1));
        Some(Problem { offset: text.floor_char_boundary(line.span.start + offset), ..error })
    };
    let error = error_after(head).filter(|_| line.word(0) != "case" || error_after("").is_some())?;
    Some(unclosed_bracket(text, line).unwrap_or(error))
}

/// Ruff reports one at the token where it gave up, which may be many lines on.
fn unclosed_bracket(text: &str, line: &Line) -> Option<Problem> {
    let mut open = Vec::new();
    for token in line.tokens {
        match token.kind {
            TokenKind::Open => open.push(token),
            TokenKind::Close => drop(open.pop()),
            _ => {}
        }
    }
    open.pop().map(|bracket| Problem::new(bracket.span.start, format!("this `{}` is never closed", bracket.text(text))))
}

/// Checks each line against the one before it at its own level.
fn clause_problems(lines: &[Line]) -> Vec<Problem> {
    const NEEDS_MORE: &str = "a `try` needs an `except` or a `finally`, and a decorator needs a definition";
    let is_unfinished = |line: &&Line| matches!(line.word(0), "try" | "@");
    let (mut found, mut open) = (Vec::new(), Vec::<(&Line, bool)>::new());
    for line in lines {
        while let Some((inner, _)) = open.pop_if(|(inner, _)| column(inner.indent) > column(line.indent)) {
            found.extend(Some(inner).filter(is_unfinished).map(|inner| Problem::new(inner.span.start, NEEDS_MORE)));
        }
        let previous = open.pop_if(|(previous, _)| column(previous.indent) == column(line.indent));
        let (before, in_try) = previous.map_or(("", false), |(previous, in_try)| (previous.keyword(), in_try));
        let keyword = line.keyword();
        let continues = match keyword {
            "elif" => Some(matches!(before, "if" | "elif")),
            "else" => Some(matches!(before, "if" | "elif" | "for" | "while" | "except")),
            "except" => Some(matches!(before, "try" | "except")),
            "finally" => Some(in_try && before != "finally"),
            _ => None,
        };
        let is_decorated = before == "@" && matches!(keyword, "@" | "def" | "class");
        match (continues, previous.map(|(previous, _)| previous).filter(is_unfinished)) {
            (Some(false), _) => found
                .push(Problem::new(line.span.start, format!("this `{keyword}` continues no statement at its level"))),
            (None, Some(previous)) if !is_decorated => found.push(Problem::new(previous.span.start, NEEDS_MORE)),
            _ => {}
        }
        open.push((line, keyword == "try" || (in_try && continues.is_some())));
    }
    found.extend(
        open.into_iter()
            .map(|(line, _)| line)
            .filter(is_unfinished)
            .map(|line| Problem::new(line.span.start, NEEDS_MORE)),
    );
    found
}

#[cfg(test)]
mod tests;
