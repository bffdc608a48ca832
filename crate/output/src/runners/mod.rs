//! One reader for each runner.

mod cargo;
mod eslint;
mod jest;
mod mocha;
mod node_test;
mod own_lines;
mod pytest;
mod tsc;
mod unittest;
mod vitest;

use super::lines::Lines;
use super::shell::Steps;
use super::{PrintedFailure, TestCounts};

#[derive(Default)]
pub struct TestRun {
    /// The sum of the summaries, if there were any.
    pub counts: Option<TestCounts>,
    pub failures: Vec<PrintedFailure>,
    /// Also true for what no count shows, such as a file that did not load.
    pub has_failed: bool,
    /// A whole file failed, and its failure does not say why.
    pub has_crashed: bool,
    /// The runner said that it found nothing to run.
    pub found_none: bool,
}

impl TestRun {
    fn add_summary(&mut self, counts: TestCounts) {
        let sum = self.counts.get_or_insert_default();
        sum.passed = sum.passed.saturating_add(counts.passed);
        sum.failed = sum.failed.saturating_add(counts.failed);
        sum.skipped = sum.skipped.saturating_add(counts.skipped);
        self.has_failed |= counts.failed > 0;
    }

    fn add_empty_summary(&mut self) {
        self.add_summary(TestCounts::default());
        self.found_none = true;
    }

    /// Some runners fail a file for holding no test. If that is all that happened, no test ran.
    fn excuse_empty_files(&mut self, complaint: &str) {
        let is_all =
            !self.failures.is_empty() && self.failures.iter().all(|failure| failure.message.contains(complaint));
        if is_all && self.counts == Some(TestCounts::default()) {
            self.has_failed = false;
            self.found_none = true;
        }
    }
}

pub fn tests(lines: &Lines, stderr_start: usize, steps: &Steps, has_succeeded: bool) -> TestRun {
    let uncaptured = own_lines::without_captured(lines, stderr_start);
    let own = own_lines::without_printed_summaries(&uncaptured, stderr_start, steps);
    let run = read(&own, &steps.arguments, has_succeeded);
    if has_succeeded || run.has_failed || own == uncaptured {
        return run;
    }
    // A test can also print after the runner's summary, so only the exit code may overrule a failure.
    Some(read(&uncaptured, &steps.arguments, has_succeeded)).filter(|all| all.has_failed).unwrap_or(run)
}

/// Lines that look like failures count only if a summary agrees, or if there is none and the command did not succeed.
fn read(lines: &Lines, arguments: &[&str], has_succeeded: bool) -> TestRun {
    let runs = [
        node_test::read(lines, arguments),
        vitest::read(lines),
        jest::read(lines),
        mocha::read(lines),
        pytest::read(lines),
        unittest::read(lines),
        cargo::read(lines),
    ];
    let is_explained = has_succeeded || runs.iter().any(|run| run.has_failed);
    let mut all = TestRun::default();
    for run in runs {
        if let Some(counts) = run.counts {
            all.add_summary(counts);
        }
        all.found_none |= run.found_none;
        if run.has_failed || (run.counts.is_none() && !run.failures.is_empty() && !is_explained) {
            all.has_failed = true;
            all.has_crashed |= run.has_crashed;
            all.failures.extend(run.failures);
        }
    }
    all
}

pub fn build_and_lint_errors(lines: &Lines) -> (Vec<PrintedFailure>, Vec<PrintedFailure>) {
    let (of_rustc, of_clippy) = cargo::errors(lines);
    ([tsc::errors(lines), of_rustc].concat(), [eslint::errors(lines), of_clippy].concat())
}
