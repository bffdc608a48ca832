//! Maven's Surefire and Gradle.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines, count};
use crate::{PrintedFailure, PrintedPlace, TestCounts, frames};

pub const MAVEN: Runner = Runner {
    is_started_by: |words| matches!(words, ["mvn" | "mvnw", ..]),
    mark: |line| (unlevelled(line) == " T E S T S").then_some(Mark::Start).or(maven_summary(line).map(|_| Mark::End)),
    summarises_on_stderr: false,
    summarises_each_target: true,
};

pub const GRADLE: Runner = Runner {
    is_started_by: |words| matches!(words, ["gradle" | "gradlew", ..]),
    mark: |line| {
        (gradle_summary(line).is_some() || line.starts_with("BUILD SUCCESSFUL in ")).then_some(Mark::LoneSummary)
    },
    summarises_on_stderr: true,
    summarises_each_target: true,
};

fn unlevelled(line: &str) -> &str {
    ["[INFO] ", "[WARNING] ", "[ERROR] "].iter().find_map(|level| line.strip_prefix(level)).unwrap_or(line)
}

/// A module's total. The line for one class goes on with its time.
fn maven_summary(line: &str) -> Option<TestCounts> {
    let found = groups!(
        r"^Tests run: ([0-9]+), Failures: ([0-9]+), Errors: ([0-9]+), Skipped: ([0-9]+)(?:, Flakes: [0-9]+)?$",
        unlevelled(line)
    );
    let [total, failures, errors, skipped] = found?.map(count);
    Some(TestCounts::of_total(total, failures.saturating_add(errors), skipped))
}

pub fn read_maven(lines: &Lines) -> TestRun {
    let mut run = TestRun::summed(lines, maven_summary);
    let header = |line| groups!(r"^(.+?)(?: --| ) Time elapsed: .* <<< (?:FAILURE|ERROR)!$", unlevelled(line));
    for ([test], body) in lines::blocks(lines, header, |line| line.starts_with('[') || maven_summary(line).is_some()) {
        let message = lines::message(lines::until(body, |line| line.starts_with("\tat ")));
        run.failures.push(PrintedFailure::new(
            Some(test),
            &message,
            body.iter().filter_map(|it| frames::jvm_frame(it)),
        ));
    }
    let found_none =
        |line: &&str| is_match!(r"^\[[A-Z]+\] (?:No tests to run|Tests are skipped|Failed .*: No tests )", line);
    if run.counts.is_none() && lines.iter().any(found_none) {
        run.add_empty_summary();
    }
    run
}

fn gradle_summary(line: &str) -> Option<TestCounts> {
    let found = groups!(r"^([0-9]+) tests? completed, ([0-9]+) failed(?:, ([0-9]+) skipped)?$", line);
    found.map(|found| found.map(count)).map(|[total, failed, skipped]| TestCounts::of_total(total, failed, skipped))
}

/// Gradle counts tests only if one failed.
pub fn read_gradle(lines: &Lines) -> TestRun {
    let mut run = TestRun::summed(lines, gradle_summary);
    let header = |line| groups!(r"^([^ >].* > .+) FAILED$", line);
    for ([test], body) in lines::blocks(lines, header, |line| !line.is_empty() && !line.starts_with("    ")) {
        let short = body.iter().filter_map(|line| groups!(r" at ([^ ]+\.[a-z]+):([0-9]+)$", line));
        let short = short.map(|[file, line]| PrintedPlace::new(file, line));
        let message = lines::message(lines::until(body, |line| line.trim_start().starts_with("at ")));
        let places = body.iter().filter_map(|line| frames::jvm_frame(line)).chain(short);
        run.failures.push(PrintedFailure::new(Some(test), &message, places));
    }
    let tasks = lines.iter().filter_map(|line| {
        groups!(r"^> Task (?:[^ ]*):(?:test|integrationTest|jvmTest|test[A-Za-z]+UnitTest)(?: ([A-Z-]+))?$", line)
    });
    let states: Vec<_> = tasks.map(|[state]| state).collect();
    let has_succeeded = lines.iter().any(|line| line.starts_with("BUILD SUCCESSFUL in "));
    run.has_passed = has_succeeded && states.iter().any(|state| matches!(*state, "" | "UP-TO-DATE" | "FROM-CACHE"));
    let matched_none = lines.iter().any(|line| line.starts_with("> No tests found for given includes"));
    if matched_none || (has_succeeded && !run.has_passed && states.contains(&"NO-SOURCE")) {
        run.add_empty_summary();
    }
    run
}
