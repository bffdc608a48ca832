//! pytest, at any verbosity and with any style of traceback.

use text::Text;

use super::TestRun;
use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace, frames};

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

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    let mut is_in_failures = false;
    let mut has_tracebacks = false;
    for (index, line) in lines.iter().enumerate() {
        if let Some(summary) = summary(line) {
            if summary == "no tests ran" {
                run.add_empty_summary();
            }
            run.add_summary(lines::tally(summary));
            (is_in_failures, has_tracebacks) = (false, false);
        } else if let Some([section]) = groups!(r"^=+ (.+) =+$", line) {
            is_in_failures = matches!(section, "FAILURES" | "ERRORS");
        } else if let Some(title) = title(line).filter(|_| is_in_failures) {
            let is_end = |line: &str| line.starts_with("===") || line.starts_with("---") || self::title(line).is_some();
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
