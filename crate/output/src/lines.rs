//! What the readers share: lines, blocks of lines and counts.

use itertools::Itertools;
use regex::Regex;

use crate::TestCounts;

/// No runner says anything of use further into a line.
const MAX_LINE_BYTES: usize = 2000;
const MAX_BLOCK_LINES: usize = 2000;
const MESSAGE_LINES: usize = 8;

pub type Lines<'a> = [&'a str];

/// A group that took no part in the match is empty.
pub fn groups<'a, const N: usize>(pattern: Option<&Regex>, text: &'a str) -> Option<[&'a str; N]> {
    debug_assert!(pattern.is_some_and(|pattern| pattern.captures_len() == N + 1), "a bad pattern: {pattern:?}");
    let found = pattern.filter(|pattern| pattern.is_match(text))?.captures(text)?;
    Some(std::array::from_fn(|index| found.get(index + 1).map_or("", |group| group.as_str())))
}

/// pnpm and Turborepo put the package and the script before each line.
fn without_task_prefix(line: &str) -> &str {
    let task = groups!(r"^[@a-z0-9./_-]+[ :](?:test|lint|build|check|type-?check)[a-z:-]*:(?: (.*))?$", line);
    task.map_or(line, |[rest]| rest)
}

pub fn of<'a>(stdout: &'a str, stderr: &'a str) -> Vec<&'a str> {
    let start = |line: &'a str| line.get(..line.floor_char_boundary(MAX_LINE_BYTES)).unwrap_or_default();
    stdout.lines().chain([""]).chain(stderr.lines()).map(|line| without_task_prefix(start(line).trim_end())).collect()
}

pub fn after<'a, 'b>(lines: &'b Lines<'a>, index: usize) -> &'b Lines<'a> {
    lines.get(index + 1..).unwrap_or_default()
}

pub fn until<'a, 'b>(lines: &'b Lines<'a>, is_end: impl Fn(&str) -> bool) -> &'b Lines<'a> {
    let length = lines.iter().take(MAX_BLOCK_LINES).take_while(|line| !is_end(line)).count();
    lines.get(..length).unwrap_or_default()
}

/// What `header` reads from each line that it knows, with the lines up to the next header.
pub fn sections<'a, T>(lines: &'a Lines, header: impl Fn(&'a str) -> Option<T>) -> Vec<(T, &'a Lines<'a>)> {
    let is_body = |index: &usize| lines.get(*index).is_some_and(|line| header(line).is_none());
    let body = |start: usize| lines.get(start..start + (start..).take_while(is_body).count()).unwrap_or_default();
    lines.iter().enumerate().filter_map(|(index, line)| Some((header(line)?, body(index + 1)))).collect()
}

/// As `sections`, each cut at the first line that `is_end`.
pub fn blocks<'a, T>(
    lines: &'a Lines,
    header: impl Fn(&'a str) -> Option<T>,
    is_end: impl Fn(&str) -> bool,
) -> impl DoubleEndedIterator<Item = (T, &'a Lines<'a>)> {
    sections(lines, header).into_iter().map(move |(header, body)| (header, until(body, &is_end)))
}

/// The first lines that say something, as one.
pub fn message<'a>(lines: impl IntoIterator<Item = &'a &'a str>) -> String {
    lines.into_iter().map(|line| line.trim()).filter(|line| !line.is_empty()).take(MESSAGE_LINES).join(" ")
}

/// A count too large to hold is still more than none.
pub fn count(digits: &str) -> u32 {
    digits.parse().unwrap_or(if digits.is_empty() { 0 } else { u32::MAX })
}

/// Reads a summary such as `2 failed, 1 passed | 3 skipped`, which most runners word alike.
pub fn tally(summary: &str) -> TestCounts {
    let mut counts = TestCounts::default();
    for part in summary.split([',', '|', ';']) {
        let Some([number, word]) = groups!(r"^ *([0-9]+) ([a-z]+)", part) else { continue };
        let slot = match word {
            // Vitest's "expected fail".
            "passed" | "xpassed" | "expected" => &mut counts.passed,
            // nextest's "timed out" and "exec failed".
            "failed" | "error" | "errors" | "timed" | "exec" => &mut counts.failed,
            "skipped" | "todo" | "pending" | "ignored" | "xfailed" => &mut counts.skipped,
            _ => continue,
        };
        *slot = slot.saturating_add(count(number));
    }
    counts
}
