//! Gives a hunk's new lines the file's indentation, where its old lines showed another.

use syntax::token::TokenKind;
use text::{LineIndex, Text, indent};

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

/// For each line of the new side, whether it begins inside a string, where white space is content.
fn inside_literals(new_side: &str, file: &Placer) -> Vec<bool> {
    let index = LineIndex::new(new_side);
    let mut inside = vec![false; index.count()];
    for token in file.language.iter().flat_map(|language| language.tokens(new_side)) {
        if token.kind == TokenKind::Literal {
            let (first, last) = (index.line_of(token.span.start), index.line_of(token.span.end));
            inside.iter_mut().take(last).skip(first).for_each(|line| *line = true);
        }
    }
    inside
}

/// The text of each of the hunk's lines, with the added ones fitted.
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
    for ((at, line), is_content) in new_lines.zip(inside_literals(&new_side, file)) {
        let width = indent::width(line.text.indent_at(0));
        let distance =
            |pair: &&Pair| (indent::width(pair.given).abs_diff(width), !pair.is_removed, pair.at.abs_diff(at));
        let (Some(model), Some(text)) = (pairs.iter().min_by_key(distance), texts.get_mut(at)) else { continue };
        if line.mark != Mark::Added || is_content || line.text.trim().is_empty() {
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
