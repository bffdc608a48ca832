//! Python's unittest.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines, count};
use crate::{PrintedFailure, TestCounts, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["unittest", ..]),
    mark: |line| ran(line).map(|_| Mark::LoneSummary),
    summarises_on_stderr: true,
    summarises_each_target: false,
};

fn ran(line: &str) -> Option<[&str; 1]> {
    groups!(r"^Ran ([0-9]+) tests? in [0-9.]+s$", line)
}

/// `outcome` is as in `FAILED (failures=1, skipped=2)`.
fn counts(ran: u32, outcome: &str) -> TestCounts {
    let mut counts = TestCounts::default();
    for (name, number) in outcome.split(['(', ',', ')']).filter_map(|part| part.trim().split_once('=')) {
        let slot =
            if matches!(name, "skipped" | "expected failures") { &mut counts.skipped } else { &mut counts.failed };
        *slot = slot.saturating_add(count(number));
    }
    // Each failed subtest counts as a failure, so there may be more of them than tests.
    TestCounts::of_total(ran, counts.failed, counts.skipped)
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    let is_rule = |line: &str| line.starts_with("==========") || line.starts_with("----------");
    for (index, line) in lines.iter().enumerate() {
        let rest = lines::after(lines, index);
        if let Some([ran]) = ran(line) {
            let is_outcome = |line: &&&str| is_match!(r"^(?:OK|FAILED|NO TESTS RAN)(?: \(.*\))?$", line);
            let Some(outcome) = rest.iter().take(3).find(is_outcome) else { continue };
            run.add_summary(counts(count(ran), outcome));
            run.has_failed |= outcome.starts_with("FAILED");
            run.found_none |= ran == "0";
        } else if let Some([title]) = groups!(r"^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (.+ \(.+\).*)$", line)
            && lines.get(index.wrapping_sub(1)).is_some_and(|above| is_rule(above))
        {
            // The first line of the test's docstring may stand before the rule.
            let body = lines::until(lines::after(rest, lines::until(rest, is_rule).len()), is_rule);
            let places = body.iter().rev().filter_map(|line| frames::python_frame(line));
            run.failures.push(PrintedFailure::new(Some(title), &frames::python_message(body), places));
        }
    }
    run
}
