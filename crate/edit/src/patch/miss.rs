//! The errors for a hunk that has no place, or several.

use itertools::Itertools;
use syntax::matching;
use text::{Error, ErrorCode, Text, on_one_line, shorten};

use super::haystack::Haystack;

pub const LISTED_PLACES: usize = 10;

/// `lines` count from 0.
pub fn ambiguous(what: &str, lines: impl IntoIterator<Item = usize>) -> Error {
    let lines = lines.into_iter().map(|line| line + 1).collect_vec();
    let shown = lines.iter().take(LISTED_PLACES).join(", ");
    let more = if lines.len() > LISTED_PLACES { ", …" } else { "" };
    let message = format!(
        "{what} fits more than one place, at lines {shown}{more}. Add lines of context that only one of them has."
    );
    ErrorCode::AmbiguousMatch.error(message).with(|details| details.line = lines.first().copied())
}

/// For a hunk that fits only at `line`, where it may not go. `why` says where that is, and what to do.
pub fn misplaced(what: &str, line: usize, why: &str) -> Error {
    let message = format!("{what} fits only at line {}, {why}", line + 1);
    ErrorCode::NoMatch.error(message).with(|details| details.line = Some(line + 1))
}

/// The error for lines that are nowhere in the file, with the text that is most like them.
pub fn miss(file: &Haystack, old: &[&str], what: &str) -> Error {
    const SHOWN_LINES: usize = 12;
    let spaced = file.contents.iter().map(|line| on_one_line(line)).collect_vec();
    let wanted: Vec<String> = old.iter().take(50).map(|line| on_one_line(line)).collect();
    let score = |start: usize| {
        let pairs = spaced.iter().skip(start).zip(&wanted);
        pairs.filter(|(a, b)| a == b).map(|(line, _)| line.len().min(40)).sum::<usize>()
    };
    let best = (0..file.lines.len()).rev().max_by_key(|&start| score(start)).filter(|&start| score(start) > 2);
    let alike = || matching::nearest_line(file.text, &(0..file.text.len()), &old.join("\n"));
    let Some(start) = best.or_else(|| alike().map(|offset| file.text.line_number(offset) - 1)) else {
        return ErrorCode::NoMatch.error(format!(
            "{what} matches nothing, and nothing in the file is like `{}`. Read the file, and copy its lines.",
            shorten(wanted.iter().find(|line| !line.is_empty()).map_or("", String::as_str), 120)
        ));
    };
    let differs = |(nth, line): &(usize, &&str)| spaced.get(start + nth) != Some(&on_one_line(line));
    let (nth, line) = old.iter().enumerate().find(differs).map_or((0, ""), |(nth, line)| (nth, *line));
    let first = start + nth.saturating_sub(SHOWN_LINES / 2);
    let shown = file.contents.iter().enumerate().skip(first).take((start + old.len() + 1 - first).min(SHOWN_LINES));
    let render = |(index, line): (usize, &&str)| {
        format!("{}{:>4} | {}", if index == start + nth { '>' } else { ' ' }, index + 1, shorten(line, 200))
    };
    let lacking =
        if line.trim().is_empty() { "a blank line".to_owned() } else { format!("`{}`", shorten(line.trim(), 120)) };
    let message = format!(
        "{what} matches nothing. The nearest text is at line {}, but lacks {lacking}. Copy the lines as they are in the file.",
        start + 1
    );
    ErrorCode::NoMatch.error(message).with(|details| {
        details.line = Some(start + 1);
        details.excerpt = Some(shown.map(render).join("\n"));
    })
}
