//! Jest's default and verbose reporters.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["jest", ..]),
    mark: |line| matches!(summary(line), Some(["Tests", _])).then_some(Mark::LoneSummary),
    summarises_on_stderr: true,
    summarises_each_target: false,
};

fn summary(line: &str) -> Option<[&str; 2]> {
    groups!(r"^(Tests|Test Suites): +(.*[0-9]+ total)$", line)
}

fn is_code_frame(line: &str) -> bool {
    is_match!(r"^ +(?:> +)?[0-9]+ \|", line)
}

fn failure(file: &str, title: &str, body: &Lines) -> PrintedFailure {
    // A file that does not parse gets a page of advice before the cause.
    let cause = body.iter().position(|line| line.trim() == "Details:").map_or(body, |index| lines::after(body, index));
    let message = frames::javascript_message(lines::until(cause, is_code_frame));
    let unparsed = groups!(r"^SyntaxError: (.+?): .*\(([0-9]+):[0-9]+\)", &message);
    let unparsed = unparsed.map(|[path, line]| PrintedPlace::new(path, line));
    let places = unparsed.into_iter().chain(frames::javascript(body)).chain([PrintedPlace::new(file, "")]);
    PrintedFailure::new(Some(title), &message, places)
}

pub fn read(lines: &Lines) -> TestRun {
    let mut run = TestRun::default();
    let mut file = "";
    for (index, line) in lines.iter().enumerate() {
        if let Some([path]) = groups!(r"^ ?FAIL +(.+?)(?: \([0-9.]+ m?s.*\))?$", line) {
            file = path;
        } else if let Some(title) = line.strip_prefix("  ● ").filter(|title| *title != "Console" && !file.is_empty())
        {
            let is_end = |line: &str| !line.is_empty() && !line.starts_with("   ");
            run.failures.push(failure(file, title, lines::until(lines::after(lines, index), is_end)));
        } else if let Some([what, summary]) = summary(line) {
            match what {
                "Tests" => run.add_summary(lines::tally(summary)),
                _ => run.has_failed |= lines::tally(summary).failed > 0,
            }
        } else if is_match!(r"^No tests found(?:, exiting with code| related to files)", line) {
            run.add_empty_summary();
        }
    }
    run.lacks_snapshot = lines.iter().any(|line| line.starts_with("    New snapshot was not written."));
    run.excuse_empty_files("must contain at least one test");
    run
}
