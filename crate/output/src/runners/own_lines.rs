//! Tells a runner's own lines from those like them that a test printed.
//!
//! A line is blanked only on evidence, since dropping a real summary could hide a failure. The evidence is a section
//! of captured output, a later summary of the same run, or a command line that names all that it runs.

use std::ops::Range;

use itertools::Itertools;

use super::{cargo, dotnet, go, jest, jvm, mocha, nextest, node_test, phpunit, pytest, ruby, unittest, vitest};
use crate::lines::Lines;
use crate::shell::Steps;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Begins a run.
    Start,
    /// The summary that ends a run.
    End,
    /// The summary of a style that prints no start.
    LoneSummary,
}

pub struct Runner {
    /// Takes a step's words, from the program's name on.
    pub is_started_by: fn(&[&str]) -> bool,
    pub mark: fn(&str) -> Option<Mark>,
    pub summarises_on_stderr: bool,
    /// One invocation prints several summaries.
    pub summarises_each_target: bool,
}

const RUNNERS: [Runner; 15] = [
    node_test::RUNNER,
    vitest::RUNNER,
    jest::RUNNER,
    mocha::RUNNER,
    pytest::RUNNER,
    unittest::RUNNER,
    cargo::RUNNER,
    nextest::RUNNER,
    go::RUNNER,
    jvm::MAVEN,
    jvm::GRADLE,
    dotnet::RUNNER,
    ruby::RSPEC,
    ruby::MINITEST,
    phpunit::RUNNER,
];

fn blank(lines: &mut Lines, range: Range<usize>) {
    lines.get_mut(range).unwrap_or_default().fill("");
}

/// Without what a runner quotes as a test's output.
pub fn without_captured<'a>(lines: &Lines<'a>, stderr_start: usize) -> Vec<&'a str> {
    let mut lines = lines.to_vec();
    let (stdout, stderr) = lines.split_at_mut_checked(stderr_start).unwrap_or_default();
    for stream in [stdout, stderr] {
        for range in pytest::captured(stream) {
            blank(stream, range);
        }
        // The panic's message stands among what cargo captured, and must stay.
        for range in cargo::captured(stream) {
            let marked = |line: &&mut &str| RUNNERS.iter().any(|runner| (runner.mark)(line).is_some());
            stream.get_mut(range).unwrap_or_default().iter_mut().filter(marked).for_each(|line| *line = "");
        }
    }
    lines
}

/// The summaries between a run's start and its last summary.
fn inside_runs(runner: &Runner, lines: &Lines, stderr_start: usize) -> Vec<usize> {
    let (mut printed, mut so_far) = (Vec::new(), Vec::new());
    // Runs in parallel are open at once.
    let mut open = 0;
    let mut last_end = None;
    for (index, line) in lines.iter().enumerate() {
        if index == stderr_start || line.starts_with("[cut: ") {
            (open, last_end, so_far) = (0, None, Vec::new());
        }
        match (runner.mark)(line) {
            Some(Mark::Start) => (open, last_end, so_far) = (open + 1, None, Vec::new()),
            Some(Mark::LoneSummary) if open > 0 => so_far.push(index),
            Some(Mark::End) if open > 0 => {
                printed.append(&mut so_far);
                (open, last_end) = (open - 1, Some(index));
            }
            Some(Mark::End) => printed.extend(last_end.as_mut().map(|end| std::mem::replace(end, index))),
            _ => {}
        }
    }
    printed
}

/// The summaries that no step of the command can have printed.
fn beyond_steps(steps: &[Vec<&str>], lines: &Lines, stderr_start: usize) -> Vec<usize> {
    let runs = RUNNERS.iter().map(|runner| {
        let is_summary = |line: &&str| (runner.mark)(line).is_some_and(|mark| mark != Mark::Start);
        let starts = steps.iter().filter(|step| (runner.is_started_by)(step)).count();
        (runner, starts, lines.iter().positions(is_summary).collect_vec())
    });
    let runs = runs.collect_vec();
    // A runner without a summary may have a reporter that words it as another runner does.
    let is_plain = runs.iter().all(|(_, starts, summaries)| *starts == 0 || !summaries.is_empty());
    if !is_plain || steps.is_empty() || runs.iter().map(|(_, starts, _)| starts).sum::<usize>() != steps.len() {
        return Vec::new();
    }
    let beyond = |(runner, starts, mut summaries): (&Runner, usize, Vec<usize>)| {
        if starts > 1 || (starts == 1 && runner.summarises_each_target) {
            summaries.clear();
        } else if starts == 1 {
            summaries.sort_by_key(|index| (*index >= stderr_start) == runner.summarises_on_stderr);
            summaries.pop();
        }
        summaries
    };
    runs.into_iter().flat_map(beyond).collect()
}

/// Without the summaries that tests printed as they ran.
pub fn without_printed_summaries<'a>(lines: &Lines<'a>, stderr_start: usize, steps: &Steps) -> Vec<&'a str> {
    let mut printed = beyond_steps(&steps.programs, lines, stderr_start);
    if !steps.may_hide_starts {
        printed.extend(RUNNERS.iter().flat_map(|runner| inside_runs(runner, lines, stderr_start)));
    }
    let mut own = lines.to_vec();
    for index in printed {
        // Jest and Vitest count the files on the line above.
        let has_files =
            lines.get(index.wrapping_sub(1)).is_some_and(|line| is_match!(r"^ *Test (?:Suites:|Files )", line));
        blank(&mut own, index - usize::from(has_files)..index + 1);
    }
    own
}
