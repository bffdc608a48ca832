//! cargo nextest.

use itertools::Itertools;

use super::own_lines::{Mark, Runner};
use super::{TestRun, cargo};
use crate::lines::{self, Lines};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["cargo", "nextest", ..]),
    mark: |line| summary(line).map(|_| Mark::LoneSummary),
    summarises_on_stderr: true,
    summarises_each_target: false,
};

fn summary(line: &str) -> Option<[&str; 1]> {
    groups!(r"^     Summary \[ *[0-9.]+s\] [0-9/]+ tests? run: (.+)$", line)
}

fn status(line: &str) -> Option<[&str; 2]> {
    groups!(r"^ +(?:TRY [0-9]+ )?([A-Z+-]+) \[[ >]*[0-9.]+s\] (?:\([^)]*\) )?[^ ]+ (.+)$", line)
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    for [summary] in lines.iter().filter_map(|line| summary(line)) {
        run.add_summary(lines::tally(summary));
    }
    let is_failure =
        |status: &str| status.contains("FAIL") || status.starts_with("SIG") || matches!(status, "TIMEOUT" | "ABORT");
    let failed =
        lines::blocks(lines, status, |line| line.starts_with("────")).filter(|([status, _], _)| is_failure(status));
    // They are listed again below the summary.
    for ([status, test], body) in failed.unique_by(|([_, test], _)| *test) {
        let said =
            body.iter().map(|line| line.trim_start()).skip_while(|line| !line.starts_with("thread '")).collect_vec();
        run.failures.push(if said.is_empty() { cargo::failure(test, &[status]) } else { cargo::failure(test, &said) });
    }
    run
}
