//! cargo: its tests, and the errors of rustc and Clippy.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["cargo", "test" | "t", ..]),
    mark: |line| {
        is_match!(r"^running [0-9]+ tests?$", line).then_some(Mark::Start).or(summary(line).map(|_| Mark::End))
    },
    summarises_on_stderr: false,
    summarises_each_target: true,
};

fn summary(line: &str) -> Option<[&str; 2]> {
    groups!(r"^test result: (ok|FAILED)\. (.+)$", line)
}

fn header(line: &str) -> Option<[&str; 1]> {
    groups!(r"^---- (.+) stdout ----$", line)
}

/// The lines from a test's header to the list of names that follows the last test's output.
pub fn captured(lines: &Lines) -> Vec<Range<usize>> {
    let mut start = None;
    let ended = |(index, line): (usize, &&str)| {
        if header(line).is_some() {
            start.get_or_insert(index);
        } else if line.starts_with("[cut: ") {
            start = None;
        }
        start.take_if(|_| matches!(*line, "failures:" | "successes:")).map(|start| start..index)
    };
    lines.iter().enumerate().filter_map(ended).collect()
}

pub fn failure(test: &str, body: &Lines) -> PrintedFailure {
    let panic = |(index, line): (usize, &&str)| {
        let [position] = groups!(r"^thread '.*panicked at (.+):$", line)?;
        Some((index, frames::position(position)?))
    };
    let panic = body.iter().enumerate().find_map(panic);
    let said = panic.as_ref().map_or(body, |(index, _)| lines::after(body, *index));
    let said =
        lines::until(said, |line| line == "stack backtrace:" || line.starts_with("note: run with `RUST_BACKTRACE"));
    let message = lines::message(said);
    let doctest = groups!(r"^(.+?) - .*\(line ([0-9]+)\)$", test);
    let no_panic = groups!(r"did not panic as expected at (.+):([0-9]+):[0-9]+", &message);
    let named = doctest.or(no_panic).map(|[path, line]| PrintedPlace::new(path, line));
    PrintedFailure::new(Some(test), &message, named.into_iter().chain(panic.map(|(_, place)| place)))
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    let mut untold: FxHashSet<_> = lines.iter().filter_map(|line| line.strip_prefix("    ")).collect();
    for ([test], body) in lines::blocks(lines, header, |line| line == "failures:") {
        run.failures.push(failure(test, body));
        untold.remove(test);
    }
    // With --nocapture, a panic is printed as it happens, also in a test that should panic and so passes.
    run.failures.extend(lines.iter().enumerate().filter_map(|(index, line)| {
        let [test] = groups!(r"^thread '(.+)'.* panicked at .+:$", line).filter(|[name]| untold.remove(name))?;
        Some(failure(test, lines.get(index..(index + 2).min(lines.len()))?))
    }));
    for line in lines {
        if let Some([outcome, summary]) = summary(line) {
            run.add_summary(lines::tally(summary));
            run.has_failed |= outcome == "FAILED";
        }
        // All that is said of a test binary that aborts.
        run.has_failed |= line.starts_with("error: test failed, to rerun");
    }
    run
}

/// Those of rustc, and those of Clippy.
pub fn errors(lines: &Lines) -> (Vec<PrintedFailure>, Vec<PrintedFailure>) {
    // A failed doctest quotes the compiler, and is a failed test.
    let ends_build = |line| is_match!(r"^error: (?:could not compile|aborting due to|failed to parse manifest)", line);
    if !lines.iter().copied().any(ends_build) {
        return Default::default();
    }
    let short = lines.iter().filter_map(|line| groups!(r"^(.+\.rs):([0-9]+):[0-9]+: (error.+)$", line));
    let short = short.map(|[path, line, message]| PrintedFailure::new(None, message, [PrintedPlace::new(path, line)]));
    let (mut of_rustc, mut of_clippy, mut has_located) = (short.collect_vec(), Vec::new(), false);
    let is_diagnostic = |line| is_match!(r"^error(?:\[E[0-9]+\])?: ", line).then_some(line);
    for (message, body) in lines::blocks(lines, is_diagnostic, str::is_empty) {
        let place = body.iter().take(3).find_map(|line| frames::position(line.trim_start().strip_prefix("--> ")?));
        let errors = if body.iter().any(|line| line.contains("rust-clippy")) { &mut of_clippy } else { &mut of_rustc };
        has_located |= place.is_some();
        if place.is_some() || !has_located {
            errors.push(PrintedFailure::new(None, message, place));
        }
    }
    (of_rustc, of_clippy)
}
