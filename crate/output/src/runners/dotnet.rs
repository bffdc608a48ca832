//! dotnet test, with VSTest's console logger.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines, count};
use crate::{PrintedFailure, TestCounts, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["dotnet", "test", ..]),
    mark: |line| summary(line).map(|_| Mark::LoneSummary),
    summarises_on_stderr: false,
    summarises_each_target: true,
};

fn summary(line: &str) -> Option<TestCounts> {
    let found =
        groups!(r"^(?:Passed|Failed|Skipped)! +- Failed: +([0-9]+), Passed: +([0-9]+), Skipped: +([0-9]+),", line)
            .or_else(|| {
                groups!(r"^Test summary: total: [0-9]+, failed: ([0-9]+), succeeded: ([0-9]+), skipped: ([0-9]+)", line)
            });
    let [failed, passed, skipped] = found?.map(count);
    Some(TestCounts { passed, failed, skipped })
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::summed(lines, summary);
    let header = |line| groups!(r"^  Failed (.+) \[[<0-9][0-9a-z ]*\]$", line);
    for ([test], body) in lines::blocks(lines, header, |line| summary(line).is_some()) {
        let said =
            lines::until(body, |line| line == "  Stack Trace:").iter().filter(|line| **line != "  Error Message:");
        let places = body.iter().filter_map(|line| frames::dotnet_frame(line));
        run.failures.push(PrintedFailure::new(Some(test), &lines::message(said), places));
    }
    if lines
        .iter()
        .any(|line| line.starts_with("No test is available in ") || line.starts_with("No test matches the given"))
    {
        run.add_empty_summary();
    }
    run
}
