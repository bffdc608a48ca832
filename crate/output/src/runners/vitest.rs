//! Vitest's default, verbose and dot reporters.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["vitest", ..]),
    mark: |line| match summary(line) {
        Some(["Tests", _]) => Some(Mark::End),
        _ => is_match!(r"^ (?:RUN|DEV|RERUN) ", line).then_some(Mark::Start),
    },
    summarises_on_stderr: false,
    summarises_each_target: false,
};

fn summary(line: &str) -> Option<[&str; 2]> {
    groups!(r"^ +(Test Files|Tests|Errors)  ([0-9]+ [a-z].*|no tests)$", line)
}

/// A frame is a position after an optional name, and either may hold spaces, so both readings are given.
fn places(line: &str) -> Vec<PrintedPlace> {
    if let Some(position) = line.strip_prefix("  File: ") {
        return frames::position(position).into_iter().collect();
    }
    let Some(frame) = line.strip_prefix(" ❯ ") else { return Vec::new() };
    let after_name = frame.split_once(' ').map(|(_, position)| position);
    after_name.into_iter().chain([frame]).filter_map(frames::position).collect()
}

fn failure(title: &str, body: &Lines) -> PrintedFailure {
    let title = groups!(r"^(?:\|.+?\| +)?(.+?)(?: > (.+)| \[ .+ \])?$", title);
    let [file, test] = title.unwrap_or_default();
    let said =
        lines::until(body, |line| line.starts_with(" ❯ ") || line.starts_with("  File: ") || line == "- Expected");
    let places = body.iter().flat_map(|line| places(line)).chain([PrintedPlace::new(file, "")]);
    PrintedFailure::new([test, file].into_iter().find(|name| !name.is_empty()), &lines::message(said), places)
}

fn header(line: &str) -> Option<&str> {
    let is_unhandled = || is_match!(r"^⎯+ (?:Uncaught Exception|Unhandled Rejection|Unhandled Error) ⎯+$", line);
    line.strip_prefix(" FAIL  ").or_else(|| is_unhandled().then_some(""))
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    // Tests that failed with the same error are listed together above it.
    let mut shared: &Lines = &[];
    for (title, body) in lines::blocks(lines, header, |line| line.starts_with('⎯')).rev() {
        shared = if body.is_empty() { shared } else { body };
        run.failures.push(failure(title, shared));
        // Only the lack of a diff tells a new snapshot from a changed one.
        let said = lines::message(lines::until(shared, |line| line.starts_with(" ❯ ")));
        run.lacks_snapshot |= is_match!(r"^Error: Snapshot `.*` mismatched$", &said);
    }
    run.failures.reverse();
    for line in lines {
        match summary(line) {
            Some(["Tests", summary]) => run.add_summary(lines::tally(summary)),
            Some([_, summary]) => run.has_failed |= lines::tally(summary).failed > 0,
            None if line.starts_with("No test files found, exiting with code") => run.add_empty_summary(),
            None => {}
        }
    }
    run.excuse_empty_files("No test suite found in file");
    run
}
