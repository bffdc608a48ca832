//! Gives a hunk's new lines the file's indentation, where its old lines showed another.

use syntax::ParsedFile;
use syntax::token::{Token, TokenKind};
use text::splice::Splice;
use text::{Span, Text, indent};

use super::parse::{Hunk, Mark};
use super::place::{Fit, Placement, Placer};

/// An old line's indentation in the hunk and in the file.
struct Pair<'a> {
    /// Its index among the hunk's lines.
    at: usize,
    given: &'a str,
    real: &'a str,
    is_removed: bool,
}

fn pairs<'a>(hunk: &'a Hunk, placement: &Placement, file: &Placer<'a>) -> Vec<Pair<'a>> {
    let old = hunk.lines.iter().enumerate().filter(|(_, line)| line.mark != Mark::Added);
    let pair = |(nth, (at, line)): (usize, (usize, &'a super::parse::Line))| {
        let real = *file.lines.get(placement.line_of(nth))?;
        let is_aligned = placement.fit != Fit::Layout || nth == 0 || placement.line_of(nth) != placement.line_of(0);
        let is_removed = line.mark == Mark::Removed;
        (is_aligned && !line.text.trim().is_empty() && !real.trim().is_empty()).then(|| Pair {
            at,
            given: line.text.indent_at(0),
            real: real.indent_at(0),
            is_removed,
        })
    };
    old.enumerate().filter_map(pair).collect()
}

/// `fitted`, but for its lines that begin inside a literal, where white space is content: those are as in `given`.
/// The two are the file's new text, and differ only in indentation.
pub fn sparing_literals(file: Option<&ParsedFile>, given: &str, fitted: String) -> String {
    let Some((file, differing)) = file.zip(Splice::between(given, &fitted)) else { return fitted };
    let within: Span = given.line_start(differing.old.start).saturating_sub(1)..differing.old.end + 1;
    let mut literals: Vec<Token> = file.tokens_if_edited(given, &(within.start..within.end.min(given.len())));
    literals.retain(|token| token.kind == TokenKind::Literal);
    let mut offset = 0;
    let choose = |(own, moved): (&'_ str, &'_ str)| {
        let next = literals.get(literals.partition_point(|literal| literal.span.end <= offset));
        let is_content = next.is_some_and(|literal| literal.span.start < offset);
        offset += own.len();
        if is_content { own } else { moved }.to_owned()
    };
    given.split_inclusive('\n').zip(fitted.split_inclusive('\n')).map(choose).collect()
}

/// The text of each of the hunk's lines, with the added ones fitted, in literals too.
pub fn fitted(hunk: &Hunk, placement: &Placement, file: &Placer) -> Vec<String> {
    let mut texts: Vec<String> = hunk.lines.iter().map(|line| line.text.clone()).collect();
    let pairs = pairs(hunk, placement, file);
    if pairs.iter().all(|pair| pair.given == pair.real) {
        return texts;
    }
    let new_side: String = hunk.without(Mark::Removed).flat_map(|line| [line.text.as_str(), "\n"]).collect();
    let unit = indent::detect_unit(file.text);
    let (given_unit, real_unit) = match (indent::detect_unit(&new_side), unit) {
        (Some(given), Some(real)) => (indent::width(given), real),
        (None, Some(real)) => (indent::width(real), real),
        _ => (1, " "),
    };
    let new_lines = hunk.lines.iter().enumerate().filter(|(_, line)| line.mark != Mark::Removed);
    for (at, line) in new_lines {
        let width = indent::width(line.text.indent_at(0));
        let distance =
            |pair: &&Pair| (indent::width(pair.given).abs_diff(width), !pair.is_removed, pair.at.abs_diff(at));
        let (Some(model), Some(text)) = (pairs.iter().min_by_key(distance), texts.get_mut(at)) else { continue };
        if line.mark != Mark::Added || line.text.trim().is_empty() {
            continue;
        }
        let from = indent::width(model.given);
        let (levels, rest) = (width.abs_diff(from) / given_unit.max(1), width.abs_diff(from) % given_unit.max(1));
        let step = real_unit.repeat(levels) + &" ".repeat(rest);
        let indentation = if width >= from {
            format!("{}{step}", model.real)
        } else {
            model.real.before(model.real.len().saturating_sub(step.len())).to_owned()
        };
        *text = indentation + line.text.trim_start_matches([' ', '\t']);
    }
    texts
}
