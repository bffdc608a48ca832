//! PHPUnit.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines, count};
use crate::{PrintedFailure, TestCounts, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["phpunit", ..]),
    mark: |line| is_match!(r"^PHPUnit [0-9.]+ by ", line).then_some(Mark::Start).or(summary(line).map(|_| Mark::End)),
    summarises_on_stderr: false,
    summarises_each_target: false,
};

fn summary(line: &str) -> Option<TestCounts> {
    if line == "No tests executed!" {
        return Some(TestCounts::default());
    }
    let [total, rest] = groups!(r"^OK \(([0-9]+) tests?, [0-9]+ assertions?\)()$", line)
        .or_else(|| groups!(r"^Tests: ([0-9]+), Assertions: [0-9]+(.*)\.$", line))?;
    let sum = |names: [&str; 2]| {
        let stated = rest.split(", ").filter_map(|part| part.split_once(": ")).filter(|(name, _)| names.contains(name));
        stated.map(|(_, number)| count(number)).fold(0, u32::saturating_add)
    };
    Some(TestCounts::of_total(count(total), sum(["Errors", "Failures"]), sum(["Skipped", "Incomplete"])))
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::summed(lines, summary);
    let lists = lines::sections(lines, |line| groups!(r"^There (?:was|were) [0-9]+ (.+?)s?:$", line));
    for (_, listed) in lists.into_iter().filter(|([kind], _)| matches!(*kind, "error" | "failure")) {
        let is_end = |line: &str| matches!(line, "--" | "ERRORS!" | "FAILURES!");
        for ([test], body) in lines::blocks(listed, |line| groups!(r"^[0-9]+\) (.+)$", line), is_end) {
            let message = lines::message(lines::until(body, |line| frames::php_frame(line).is_some()));
            run.failures.push(PrintedFailure::new(
                Some(test),
                &message,
                body.iter().filter_map(|it| frames::php_frame(it)),
            ));
        }
    }
    run
}
