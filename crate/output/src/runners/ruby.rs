//! RSpec and Minitest.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines, count};
use crate::{PrintedFailure, PrintedPlace, TestCounts, frames};

pub const RSPEC: Runner = Runner {
    is_started_by: |words| matches!(words, ["rspec", ..]),
    mark: |line| rspec_summary(line).map(|_| Mark::LoneSummary),
    summarises_on_stderr: false,
    summarises_each_target: false,
};

pub const MINITEST: Runner = Runner {
    is_started_by: |words| {
        matches!(words, ["rails", "test", ..]) || matches!(words, ["ruby", .., file] if file.ends_with("_test.rb"))
    },
    mark: |line| (line == "# Running:").then_some(Mark::Start).or(minitest_summary(line).map(|_| Mark::End)),
    summarises_on_stderr: false,
    summarises_each_target: false,
};

fn failure(test: &str, body: &Lines, stated: Option<PrintedPlace>) -> PrintedFailure {
    let said = lines::until(body, |line| frames::ruby_frame(line).is_some());
    // RSpec quotes the line of code first.
    let said = said.iter().filter(|line| said.len() == 1 || !line.trim_start().starts_with("Failure/Error:"));
    let places = stated.into_iter().chain(body.iter().filter_map(|line| frames::ruby_frame(line)));
    PrintedFailure::new(Some(test), &lines::message(said), places)
}

fn rspec_summary(line: &str) -> Option<TestCounts> {
    let found = groups!(
        r"^([0-9]+) examples?, ([0-9]+) failures?(?:, ([0-9]+) pending)?(?:, [0-9]+ errors? occurred .*)?$",
        line
    );
    found.map(|found| found.map(count)).map(|[total, failed, skipped]| TestCounts::of_total(total, failed, skipped))
}

pub fn read_rspec(lines: &Lines) -> TestRun {
    let mut run = TestRun::summed(lines, rspec_summary);
    run.has_failed |= lines.iter().any(|line| line.ends_with(" outside of examples") && rspec_summary(line).is_some());
    let is_end = |line: &str| line.starts_with("Finished in ") || line == "No examples found.";
    for (_, listed) in lines::sections(lines, |line| (line == "Failures:").then_some(())) {
        let blocks = lines::blocks(listed, |line| groups!(r"^  [0-9]+\) (.+)$", line), is_end);
        run.failures.extend(blocks.map(|([test], body)| failure(test, body, None)));
    }
    let outside = lines::blocks(lines, |line| groups!(r"^An error occurred (.+)\.$", line), is_end);
    run.failures.extend(outside.map(|([when], body)| failure(when, body, None)));
    run
}

fn minitest_summary(line: &str) -> Option<TestCounts> {
    let found = groups!(
        r"^([0-9]+) (?:runs|tests), [0-9]+ assertions, ([0-9]+) failures, ([0-9]+) errors, ([0-9]+) skips$",
        line
    );
    let [total, failures, errors, skipped] = found?.map(count);
    Some(TestCounts::of_total(total, failures.saturating_add(errors), skipped))
}

pub fn read_minitest(lines: &Lines) -> TestRun {
    let mut run = TestRun::summed(lines, minitest_summary);
    // Rails does not number them, and says how to rerun each.
    let header = |line| groups!(r"^(?: +[0-9]+\) )?(Failure|Error|Skipped):$", line);
    let is_end = |line: &str| minitest_summary(line).is_some() || line.contains("rails test ");
    for ([kind], body) in lines::blocks(lines, header, is_end) {
        let title = body.first().and_then(|title| groups!(r"^([^ ].*#.+?)(?: \[(.+):([0-9]+)\])?:$", title));
        if let Some([test, path, line]) = title.filter(|_| kind != "Skipped") {
            run.failures.push(failure(test, lines::after(body, 0), Some(PrintedPlace::new(path, line))));
        }
    }
    run
}
