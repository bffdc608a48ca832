//! pytest, at any verbosity and with any style of traceback.

use std::ops::Range;

use text::Text;

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["pytest" | "py.test", ..]),
    mark,
    summarises_on_stderr: false,
    summarises_each_target: false,
};

fn place(line: &str) -> Option<PrintedPlace> {
    let own = groups!(r"^([^ >].*\.py):([0-9]+):(?: |$)", line);
    frames::python_frame(line).or_else(|| own.map(|[path, line]| PrintedPlace::new(path, line)))
}

fn failure(title: &str, body: &Lines) -> PrintedFailure {
    // With chained exceptions, the last one is the failure.
    let is_marked = |line: &&str| *line == "E" || line.starts_with("E ");
    let marked = body.split(|line| !is_marked(line)).rfind(|run| !run.is_empty()).unwrap_or_default();
    let said = lines::message(&marked.iter().map(|line| line.after(1)).collect::<Vec<_>>());
    let message = if said.is_empty() { frames::python_message(body) } else { said };
    PrintedFailure::new(Some(title), &message, body.iter().rev().filter_map(|line| place(line)))
}

/// The short summary, which is all there is with `--tb=no`.
fn listed(line: &str) -> Option<PrintedFailure> {
    let [path, test, message] = groups!(r"^(?:FAILED|ERROR) (.+?\.py)(?:::(.+?))?(?: - (.*))?$", line)?;
    Some(PrintedFailure::new(Some(if test.is_empty() { path } else { test }), message, [PrintedPlace::new(path, "")]))
}

fn summary(line: &str) -> Option<&str> {
    let pattern = groups!(
        r"^(?:=+ )?(no tests ran|[0-9]+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(?:, [0-9]+ [a-z ]+)*) in [0-9.]+(?:s| seconds)(?: \(.*\))?(?: =+)?$",
        line
    );
    pattern.map(|[summary]| summary)
}

fn mark(line: &str) -> Option<Mark> {
    match summary(line) {
        Some(_) => Some(if line.starts_with('=') { Mark::End } else { Mark::LoneSummary }),
        None => is_match!(r"^=+ test session starts =+$", line).then_some(Mark::Start),
    }
}

fn resumes_report(line: &str) -> bool {
    title(line).is_some()
        || is_match!(r"^=+ (?:FAILURES|ERRORS|X?PASSES|XFAILURES|warnings summary|short test summary info) =+$", line)
}

/// The sections of captured output, which may hold whole sessions. With `-rP` or `-rN`, the summary follows the last.
pub fn captured(lines: &Lines) -> Vec<Range<usize>> {
    let mut sections = Vec::new();
    let mut rest = lines.iter().enumerate();
    while let Some((header, _)) = rest.find(|(_, line)| is_match!(r"^-+ Captured [a-z ]+ -+$", line)) {
        let (mut end, mut sessions) = (None, 0);
        for (index, line) in rest.by_ref() {
            match mark(line) {
                _ if line.starts_with("[cut: ") => break,
                Some(Mark::Start) if end.is_some() => break,
                Some(Mark::Start) => sessions += 1,
                Some(Mark::End) if sessions > 0 => sessions -= 1,
                _ if sessions > 0 => {}
                Some(_) => end = Some(index),
                // The progress of a next run, which is all the start that `-q` prints.
                None if end.is_some() && line.ends_with("%]") => break,
                None if resumes_report(line) => {
                    end = Some(index);
                    break;
                }
                None => {}
            }
        }
        sections.extend(end.map(|end| header + 1..end));
    }
    sections
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    let mut is_in_failures = false;
    let mut has_tracebacks = false;
    let mut run_start = 0;
    for (index, line) in lines.iter().enumerate() {
        if let Some(summary) = summary(line) {
            if summary == "no tests ran" {
                run.add_empty_summary();
            }
            run.add_summary(lines::tally(summary));
            (is_in_failures, has_tracebacks, run_start) = (false, false, run.failures.len());
        } else if let Some([section]) = groups!(r"^=+ (.+) =+$", line) {
            is_in_failures = matches!(section, "FAILURES" | "ERRORS");
        } else if let Some(title) = title(line).filter(|_| is_in_failures) {
            let is_end = |line: &str| line.starts_with("===") || line.starts_with("---") || self::title(line).is_some();
            if !has_tracebacks {
                // What looked like the short summary before the first traceback was a test's output.
                run.failures.truncate(run_start);
            }
            run.failures.push(failure(title, lines::until(lines::after(lines, index), is_end)));
            has_tracebacks = true;
        } else if !has_tracebacks {
            run.failures.extend(listed(line));
        }
    }
    run
}

/// Not the row of `_ _ _` between the frames of one traceback.
fn title(line: &str) -> Option<&str> {
    groups!(r"^_+ (.*[^_ ].*) _+$", line).map(|[title]| title)
}
