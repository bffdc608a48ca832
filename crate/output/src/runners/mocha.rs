//! Mocha's reporters that end in its usual epilogue, such as spec, dot and list.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines, count};
use crate::{PrintedFailure, TestCounts, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["mocha", ..]),
    mark: |line| passing(line).map(|_| Mark::LoneSummary),
    summarises_on_stderr: false,
    summarises_each_target: false,
};

fn passing(line: &str) -> Option<[&str; 1]> {
    groups!(r"^  ([0-9]+) passing \([0-9]+[a-z]+\)$", line)
}

/// The title goes on over a line for each suite, and ends in a colon.
fn failure(first: &str, body: &Lines) -> PrintedFailure {
    let title_lines = if first.ends_with(':') { 0 } else { lines::until(body, |line| line.ends_with(':')).len() + 1 };
    let (rest, body) = body.split_at_checked(title_lines).unwrap_or((&[], body));
    let title = lines::message([first].iter().chain(rest));
    let message = frames::javascript_message(lines::until(body, |line| line.trim() == "+ expected - actual"));
    PrintedFailure::new(Some(title.trim_end_matches(':')), &message, frames::javascript(body))
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    for ([passed], epilogue) in lines::sections(lines, passing) {
        let stated = |word| {
            let entries = epilogue.iter().take(2).filter_map(|line| groups!(r"^  ([0-9]+) (pending|failing)$", line));
            entries.filter(|[_, kind]| *kind == word).map(|[number, _]| count(number)).next().unwrap_or(0)
        };
        let counts = TestCounts { passed: count(passed), failed: stated("failing"), skipped: stated("pending") };
        run.add_summary(counts);
        let listed = lines::blocks(epilogue, |line| groups!(r"^  [0-9]+\) (.+)$", line), |_| false);
        run.failures.extend(listed.take(counts.failed as usize).map(|([title], body)| failure(title, body)));
    }
    if lines.iter().any(|line| line.starts_with("Error: No test files found")) {
        run.add_empty_summary();
    }
    run
}
