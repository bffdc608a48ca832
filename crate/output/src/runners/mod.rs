//! One reader for each runner.

mod biome;
mod cargo;
mod compilers;
mod dotnet;
mod eslint;
mod go;
mod jest;
mod jvm;
mod mocha;
mod nextest;
mod node_test;
mod own_lines;
mod phpunit;
mod pytest;
mod reports;
mod ruby;
mod ruff;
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
    /// A runner that gives no count said that its tests passed.
    pub has_passed: bool,
    /// A test failed only because its runner writes no new snapshot in CI.
    pub lacks_snapshot: bool,
}

#[derive(Default)]
pub struct Errors {
    pub build: Vec<PrintedFailure>,
    pub lint: Vec<PrintedFailure>,
}

impl TestRun {
    pub fn has_passes(&self) -> bool {
        self.has_passed || self.counts.is_some_and(|counts| counts.passed > 0)
    }

    fn summed(lines: &Lines, summary: fn(&str) -> Option<TestCounts>) -> Self {
        let mut run = Self::default();
        lines.iter().filter_map(|line| summary(line)).for_each(|counts| run.add_summary(counts));
        run
    }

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

pub fn tests(lines: &Lines, stdout: &str, steps: &Steps, has_succeeded: bool) -> TestRun {
    let printed = printed_tests(lines, stdout.lines().count(), steps, has_succeeded);
    let mut reported = reports::read(stdout);
    reported.excuse_empty_files("No test suite found in file");
    // A report mostly repeats what its runner also printed, or is what a test printed.
    let is_silent = printed.counts.is_none() && !printed.has_passed && !printed.has_failed;
    let says_more = if is_silent {
        reported.counts.is_some() || reported.has_failed
    } else {
        reported.has_failed && !printed.has_failed && !has_succeeded
    };
    if says_more { reported } else { printed }
}

fn printed_tests(lines: &Lines, stderr_start: usize, steps: &Steps, has_succeeded: bool) -> TestRun {
    let uncaptured = own_lines::without_captured(lines, stderr_start);
    let own = own_lines::without_printed_summaries(&uncaptured, stderr_start, steps);
    let run = read(&own, steps, has_succeeded);
    if has_succeeded || run.has_failed || own == uncaptured {
        return run;
    }
    // A test can also print after the runner's summary, so only the exit code may overrule a failure.
    Some(read(&uncaptured, steps, has_succeeded)).filter(|all| all.has_failed).unwrap_or(run)
}

/// Lines that look like failures count only if a summary agrees, or if there is none and the command did not succeed.
fn read(lines: &Lines, steps: &Steps, has_succeeded: bool) -> TestRun {
    let runs = [
        node_test::read(lines, &steps.arguments),
        vitest::read(lines),
        jest::read(lines),
        mocha::read(lines),
        pytest::read(lines),
        unittest::read(lines),
        cargo::read(lines),
        nextest::read(lines),
        go::read(lines, steps, has_succeeded),
        jvm::read_maven(lines),
        jvm::read_gradle(lines),
        dotnet::read(lines),
        ruby::read_rspec(lines),
        ruby::read_minitest(lines),
        phpunit::read(lines),
    ];
    let is_explained = has_succeeded || runs.iter().any(|run| run.has_failed);
    let mut all = TestRun::default();
    for run in runs {
        if let Some(counts) = run.counts {
            all.add_summary(counts);
        }
        all.found_none |= run.found_none;
        all.has_passed |= run.has_passed;
        if run.has_failed || (run.counts.is_none() && !run.failures.is_empty() && !is_explained) {
            all.has_failed = true;
            all.has_crashed |= run.has_crashed;
            all.lacks_snapshot |= run.lacks_snapshot;
            all.failures.extend(run.failures);
        }
    }
    all
}

pub fn errors(lines: &Lines, stderr_start: usize, steps: &Steps, has_succeeded: bool) -> Errors {
    let (of_rustc, of_clippy) = cargo::errors(lines);
    // The other tools' errors look like much that a search or a test prints.
    let own = if has_succeeded { Vec::new() } else { own_lines::without_captured(lines, stderr_start) };
    let of_go = go::errors(&own, steps);
    Errors {
        build: [tsc::errors(lines), of_rustc, of_go.build, compilers::errors(&own)].concat(),
        lint: [eslint::errors(lines), of_clippy, of_go.lint, ruff::errors(&own), biome::errors(&own)].concat(),
    }
}
