//! node:test, with its `tap` and `spec` reporters.

use super::TestRun;
use super::own_lines::{Mark, Runner};
use crate::lines::{self, Lines, count};
use crate::{PrintedFailure, PrintedPlace, TestCounts, frames};

pub const RUNNER: Runner = Runner {
    is_started_by: |words| matches!(words, ["node" | "tsx", rest @ ..] if rest.contains(&"--test")),
    mark: |line| match summary_line(line) {
        Some(["tests", _]) => Some(if line.starts_with('#') { Mark::End } else { Mark::LoneSummary }),
        _ => line.starts_with("TAP version ").then_some(Mark::Start),
    },
    summarises_on_stderr: false,
    summarises_each_target: false,
};

/// A file with no tests in it, or one that crashed, is reported as a test with the file's path for a name.
fn is_file(name: &str) -> bool {
    is_match!(r"^(?:/.*|[A-Za-z]:\\.*|[^ ]+)\.[cm]?[jt]s$", name)
}

fn summary_line(line: &str) -> Option<[&str; 2]> {
    groups!(r"^(?:#|ℹ) (tests|suites|pass|fail|cancelled|skipped|todo) +([0-9]+)$", line)
}

/// `rest` follows the line with the number of tests.
fn summary(rest: &Lines) -> Option<TestCounts> {
    let entries: Vec<_> = rest.iter().take(6).map_while(|line| summary_line(line)).collect();
    let value = |wanted| entries.iter().find(|[name, _]| *name == wanted).map(|[_, number]| count(number));
    let sum = |a, b| value(a).unwrap_or(0).saturating_add(value(b).unwrap_or(0));
    Some(TestCounts { passed: value("pass")?, failed: sum("fail", "cancelled"), skipped: sum("skipped", "todo") })
}

/// A real test may be named after a file too, so the name must be a path that the runner would find or was given.
fn is_empty_file(line: &str, arguments: &[&str]) -> bool {
    let passed: Option<[&str; 2]> = groups!(r"^(?:ok [0-9]+ - (.+)|✔ (.+) \([0-9.]+ms\))$", line);
    let is_found = |name: &str| is_match!(r"^/|^[A-Za-z]:\\|(?:^|[/\\._-])test[/\\._-]", name);
    let is_given = |name: &str| {
        arguments.iter().map(|argument| argument.trim_start_matches("./")).any(|argument| {
            let around_glob = argument.split_once('*').zip(argument.rsplit_once('*'));
            around_glob
                .map_or(argument == name, |((start, _), (_, end))| name.starts_with(start) && name.ends_with(end))
        })
    };
    passed.is_some_and(|names| names.iter().any(|name| is_file(name) && (is_found(name) || is_given(name))))
}

fn unquoted(value: &str) -> &str {
    ['\'', '"', '`'].iter().find_map(|quote| value.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(value)
}

/// The lines of a value in the YAML below a TAP result.
fn field<'a>(yaml: &Lines<'a>, indent: usize, key: &str) -> Vec<&'a str> {
    let depth = |line: &str| line.len() - line.trim_start().len();
    let value =
        |(index, line): (usize, &&'a str)| Some((index, line.get(indent..)?.strip_prefix(key)?.strip_prefix(": ")?));
    match yaml.iter().enumerate().find_map(value) {
        Some((index, "|-")) => {
            lines::until(lines::after(yaml, index), |line| (1..=indent).contains(&depth(line))).to_vec()
        }
        Some((_, value)) => vec![unquoted(value)],
        None => Vec::new(),
    }
}

fn tap_failures(lines: &Lines) -> Vec<PrintedFailure> {
    let header = |line| groups!(r"^( *)not ok [0-9]+ - (.*)$", line);
    let failure = |([indent, name], yaml): ([&str; 2], &Lines)| {
        let field = |key| field(yaml, indent.len() + 2, key);
        if name.contains(" # TODO") || field("failureType") == ["subtestsFailed"] {
            return None;
        }
        let stack = field("stack").into_iter().filter_map(frames::v8_frame);
        let places = stack.chain(field("location").into_iter().filter_map(frames::position));
        Some(PrintedFailure::new(Some(&name.replace("\\#", "#")), &lines::message(&field("error")), places))
    };
    lines::blocks(lines, header, |line| line.trim() == "...").filter_map(failure).collect()
}

/// Node 20 prints each failure where it happens and again at the end; later versions only at the end.
fn spec_failures(lines: &Lines) -> Vec<PrintedFailure> {
    let mut failures: Vec<PrintedFailure> = Vec::new();
    let mut run_start = 0;
    for (index, line) in lines.iter().enumerate() {
        if *line == "✖ failing tests:" {
            failures.truncate(run_start);
        }
        let Some([indent, name]) = groups!(r"^( *)✖ (.+?)(?: \([0-9.]+ms\))?$", line) else { continue };
        let declared = lines.get(index.wrapping_sub(1)).and_then(|above| above.strip_prefix("test at "));
        let inside = format!("{indent}  ");
        let is_outside =
            |line: &str| !(line.is_empty() || line.starts_with(&inside)) || line.trim_start().starts_with('✖');
        let body = lines::until(lines::after(lines, index), is_outside);
        let message = frames::javascript_message(body);
        if (declared.is_none() && (message.is_empty() || !line.ends_with("ms)"))) || name.contains("ms) # ") {
            continue;
        }
        let places = frames::javascript(body).into_iter().chain(declared.and_then(frames::position));
        let file = is_file(name).then(|| PrintedPlace::new(name, ""));
        failures.push(PrintedFailure::new(Some(name), unquoted(&message), places.chain(file)));
        if declared.is_some() {
            run_start = failures.len();
        }
    }
    failures
}

pub fn read(lines: &Lines, arguments: &[&str]) -> TestRun {
    let mut run = TestRun { failures: [tap_failures(lines), spec_failures(lines)].concat(), ..TestRun::default() };
    run.has_crashed = run.failures.iter().any(|failure| failure.test.as_deref().is_some_and(is_file));
    let mut empty_files = 0;
    for (index, line) in lines.iter().enumerate() {
        if is_empty_file(line, arguments) {
            empty_files += 1;
        } else if let Some(["tests", _]) = summary_line(line)
            && let Some(counts) = summary(lines::after(lines, index))
        {
            run.add_summary(TestCounts { passed: counts.passed.saturating_sub(empty_files), ..counts });
            empty_files = 0;
        } else if is_match!(r"^Could not find '.+'$", line) {
            run.add_empty_summary();
        }
    }
    run
}
