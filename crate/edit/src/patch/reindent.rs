//! Gives a hunk's new lines the file's indentation, where its old lines showed another.

use itertools::Itertools;
use symbols::Document;
use syntax::{Token, TokenKind};
use text::{Span, Splice, Text, indent};

use super::haystack::{Fit, Haystack};
use super::part::{Hunk, Line, Mark};
use super::place::Placement;

/// An old line's indentation in the hunk and in the file.
struct Pair<'a> {
    /// Its index among the hunk's lines.
    at: usize,
    given: &'a str,
    real: &'a str,
    is_removed: bool,
}

fn pairs<'a>(hunk: &'a Hunk, placement: &Placement, file: &'a Haystack) -> Vec<Pair<'a>> {
    let old = hunk.lines.iter().enumerate().filter(|(_, line)| line.mark != Mark::Added);
    let pairs = old.enumerate().filter_map(|(nth, (at, line))| {
        let is_aligned = placement.fit != Fit::Layout || nth == 0 || placement.line_of(nth) != placement.line_of(0);
        let indentation = |text: &'a str| (is_aligned && !text.trim().is_empty()).then(|| text.indent_at(0));
        let (given, real) = (indentation(&line.text)?, indentation(file.lines.get(placement.line_of(nth))?)?);
        Some(Pair { at, given, real, is_removed: line.mark == Mark::Removed })
    });
    pairs.collect()
}

/// `fitted`, but for its lines that begin inside a literal, where white space is content: those are as in `given`.
/// The two are the file's new text, and differ only in indentation.
pub fn sparing_literals(file: Option<&Document>, given: &str, fitted: String) -> String {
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

/// The hunk with its added lines fitted, in literals too.
pub fn fitted(hunk: &Hunk, placement: &Placement, file: &Haystack) -> Hunk {
    let (mut fitted, pairs) = (hunk.clone(), pairs(hunk, placement, file));
    if pairs.iter().all(|pair| pair.given == pair.real) {
        return fitted;
    }
    let new_side: String = hunk.without(Mark::Removed).flat_map(|line| [line.text.as_str(), "\n"]).collect();
    let (given_unit, real_unit) = match file.indent_unit() {
        Some(real) => (indent::width(indent::detect_unit(&new_side).unwrap_or(real)).max(1), real),
        None => (1, " "),
    };
    let alike = pairs.iter().into_group_map_by(|pair| (indent::width(pair.given), pair.is_removed));
    let is_new_code = |line: &Line| line.mark == Mark::Added && !line.text.trim().is_empty();
    for (at, line) in fitted.lines.iter_mut().enumerate().filter(|(_, line)| is_new_code(line)) {
        let width = indent::width(line.text.indent_at(0));
        let offset_from = |pair: &Pair| indent::width(pair.given).abs_diff(width);
        let distance = |pair: &&Pair| (offset_from(pair), !pair.is_removed, pair.at.abs_diff(at), pair.at);
        let neighbours = alike.values().flat_map(|group| {
            group.iter().skip(group.partition_point(|pair| pair.at < at).saturating_sub(1)).take(2).copied()
        });
        let Some(model) = neighbours.min_by_key(distance) else { continue };
        let step = real_unit.repeat(offset_from(model) / given_unit) + &" ".repeat(offset_from(model) % given_unit);
        let indentation = match width >= indent::width(model.given) {
            true => format!("{}{step}", model.real),
            false => model.real.before(model.real.len().saturating_sub(step.len())).to_owned(),
        };
        line.text = indentation + line.text.trim_start_matches([' ', '\t']);
    }
    fitted
}
