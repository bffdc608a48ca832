//! go test, and the errors of the compiler and go vet.

use itertools::Itertools;

use super::own_lines::{Mark, Runner};
use super::{Errors, TestRun};
use crate::lines::{self, Lines};
use crate::shell::Steps;
use crate::{PrintedFailure, PrintedPlace, TestCounts};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["go", "test", ..]),
    mark: |line| summary(line).map(|_| Mark::LoneSummary),
    summarises_on_stderr: false,
    summarises_each_target: true,
};

/// A package's outcome, its import path and any remark.
fn summary(line: &str) -> Option<[&str; 3]> {
    groups!(r"^(ok|FAIL|\?) *\t([^\t ]+)[\t ](.*)$", line)
}

fn outcome(line: &str) -> Option<[&str; 3]> {
    groups!(r"^( *)--- (PASS|FAIL|SKIP): (.+) \([0-9.]+s\)$", line)
}

fn failure(package: &str, test: Option<&str>, body: &Lines) -> PrintedFailure {
    if let Some(index) = body.iter().position(|line| line.starts_with("panic: ") || line.starts_with("fatal error: ")) {
        let frames = body.iter().filter_map(|line| groups!(r"^\t(.+\.go):([0-9]+)(?: \+0x.*)?$", line));
        let places = frames.map(|[path, line]| PrintedPlace::new(path, line));
        return PrintedFailure::new(test, &lines::message(body.get(index)), places);
    }
    let logged = |line| groups!(r"^ +([^ ]+\.go):([0-9]+):(.*)$", line);
    let Some(([file, line, first], rest)) = lines::sections(body, logged).pop() else {
        return PrintedFailure::new(test, &lines::message(body), []);
    };
    let rest = lines::until(rest, |line| !line.starts_with("        "));
    // A file is named without its folder, which is some end of the import path.
    let folders = [package].into_iter().chain(package.match_indices('/').filter_map(|(at, _)| package.get(at + 1..)));
    let paths =
        folders.filter(|folder| !folder.is_empty()).map(|folder| format!("{folder}/{file}")).chain([file.to_owned()]);
    PrintedFailure::new(test, &lines::message([first].iter().chain(rest)), paths.map(|it| PrintedPlace::new(&it, line)))
}

fn failures(package: &str, lines: &Lines) -> Vec<PrintedFailure> {
    let is_end = |line: &str| line == "FAIL" || line.starts_with("=== ") || outcome(line).is_some();
    // With -v, what a test logs comes before its outcome.
    let started = |line| groups!(r"^=== (?:RUN|CONT|NAME) +(.+)$", line).map(|[test]| test);
    let logs = lines::blocks(lines, started, is_end).into_group_map();
    let failed = lines::blocks(lines, outcome, is_end).filter(|([_, outcome, _], _)| *outcome == "FAIL").collect_vec();
    let mut failures = Vec::new();
    for (index, ([indent, _, test], below)) in failed.iter().enumerate() {
        let body = logs.get(test).into_iter().flatten().chain([below]).flat_map(|it| it.iter().copied()).collect_vec();
        let has_subtests = failed.get(index + 1).is_some_and(|([inner, ..], _)| inner.len() > indent.len());
        if !has_subtests || !body.is_empty() {
            failures.push(failure(package, Some(test), &body));
        }
    }
    if failures.is_empty() && lines.iter().any(|line| line.starts_with("panic: ") || line.starts_with("fatal error: "))
    {
        failures.push(failure(package, None, lines));
    }
    failures
}

/// Only `-v` names the tests that passed. Subtests are not counted.
fn counts(lines: &Lines, has_passed: bool) -> Option<TestCounts> {
    let outcomes = lines.iter().filter_map(|line| outcome(line)).filter(|[indent, ..]| indent.is_empty());
    let outcomes = outcomes.map(|[_, outcome, _]| outcome).counts();
    let of = |name| outcomes.get(name).map_or(0, |count| u32::try_from(*count).unwrap_or(u32::MAX));
    let counts =
        TestCounts { passed: of("PASS"), failed: if has_passed { 0 } else { of("FAIL") }, skipped: of("SKIP") };
    (!outcomes.is_empty() && lines.iter().any(|line| line.starts_with("=== RUN "))).then_some(counts)
}

pub fn read(lines: &Lines, steps: &Steps, has_succeeded: bool) -> TestRun {
    let is_known_to_pass = has_succeeded && steps.programs.iter().all(|words| (RUNNER.is_started_by)(words));
    let (mut run, mut has_packages) = (TestRun::default(), false);
    for part in lines.split_inclusive(|line| summary(line).is_some()) {
        let Some([outcome, package, remark]) = part.last().and_then(|line| summary(line)) else {
            // The run goes on, or was stopped.
            run.failures.extend(
                part.iter()
                    .any(|line| line.starts_with("--- FAIL: "))
                    .then(|| failures("", part))
                    .into_iter()
                    .flatten(),
            );
            continue;
        };
        let has_failed = outcome == "FAIL" && !is_known_to_pass;
        has_packages = true;
        match counts(part, !has_failed) {
            Some(counts) => run.add_summary(counts),
            None => run.has_passed |= outcome == "ok" && !remark.contains("[no test"),
        }
        if has_failed {
            run.has_failed = true;
            run.failures.extend(failures(package, part.split_last().map_or(part, |(_, above)| above)));
        }
    }
    if has_packages && !run.has_passed && !run.has_failed && run.counts.is_none() {
        run.add_empty_summary();
    }
    run
}

/// The compiler and the linters print alike, but only the compiler's errors stand under a plain `# package`.
pub fn errors(lines: &Lines, steps: &Steps) -> Errors {
    let stopped_tests = lines.iter().any(|line| line.ends_with(" [build failed]"));
    let vets = steps.arguments.contains(&"vet");
    let (mut errors, mut is_compiling) = (Errors::default(), false);
    for text in lines {
        if let Some(package) = text.strip_prefix("# ") {
            is_compiling = !package.starts_with('[') && !vets;
        } else if let Some([vet, path, line, message]) =
            groups!(r"^(vet: )?([^ \t].*?\.go):([0-9]+):[0-9]+: (.+)$", text)
            && !message.starts_with("no required module")
        {
            let is_build = is_compiling || stopped_tests || !vet.is_empty() || message.contains(" is not in std");
            let list = if is_build { &mut errors.build } else { &mut errors.lint };
            list.push(PrintedFailure::new(None, message, [PrintedPlace::new(path, line)]));
        }
    }
    errors
}
