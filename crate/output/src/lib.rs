//! Reads what a command printed and says what it shows. Any text is valid input.
//!
//! Every reader sees all of the output, since one command may chain several runners. Of a huge log the
//! SDK passes both ends and the lines that `sdk/src/services/commands/key-lines.ts` picks: a new reader's
//! lines belong there too. Its `Runner` goes in `runners/own_lines.rs`, which blanks what tests printed.

/// The groups of a pattern that matches the text, as `Option<[&str; N]>`. The pattern compiles once.
macro_rules! groups {
    ($pattern:expr, $text:expr) => {{
        static PATTERN: std::sync::LazyLock<Option<regex::Regex>> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).ok());
        $crate::lines::groups(PATTERN.as_ref(), $text)
    }};
}

macro_rules! is_match {
    ($pattern:expr, $text:expr) => {
        matches!(groups!($pattern, $text), Some([]))
    };
}

mod frames;
mod lines;
pub mod log_search;
mod runners;
mod shell;
mod startup_errors;
mod verdict;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use text::{on_one_line, shorten};
use tsify::Tsify;

use crate::verdict::{Evidence, Verdict};

pub const MAX_FAILURES: usize = 50;
const MAX_PLACES: usize = 24;
const MAX_MESSAGE: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum CommandStatus {
    Exited,
    Running,
    TimedOut,
    Cancelled,
    FailedToStart,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct ObserveRequest {
    pub command: String,
    pub stdout: String,
    pub stderr: String,
    pub status: CommandStatus,
    #[tsify(optional)]
    pub exit_code: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ObservationKind {
    Passed,
    TestsFailed,
    NoTests,
    BuildFailed,
    LintFailed,
    MissingDependency,
    CommandNotFound,
    TimedOut,
    Running,
    Unknown,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct TestCounts {
    pub passed: u32,
    pub failed: u32,
    pub skipped: u32,
}

impl TestCounts {
    fn of_total(total: u32, failed: u32, skipped: u32) -> Self {
        Self { passed: total.saturating_sub(failed).saturating_sub(skipped), failed, skipped }
    }
}

/// A place as the runner printed it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Tsify)]
pub struct PrintedPlace {
    pub path: String,
    #[tsify(optional)]
    pub line: Option<u32>,
}

impl PrintedPlace {
    fn new(path: &str, line: &str) -> Self {
        Self { path: path.to_owned(), line: line.parse().ok().filter(|line| *line > 0) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Tsify)]
pub struct PrintedFailure {
    #[tsify(optional)]
    pub test: Option<String>,
    pub message: String,
    /// Best first. Only the SDK can tell which of them are files of the workspace.
    pub places: Vec<PrintedPlace>,
}

impl PrintedFailure {
    fn new(test: Option<&str>, message: &str, places: impl IntoIterator<Item = PrintedPlace>) -> Self {
        let test = test.map(|name| shorten(name.trim(), MAX_MESSAGE / 2));
        let message = shorten(&on_one_line(message), MAX_MESSAGE);
        let message = match &test {
            Some(test) if message.is_empty() => format!("{test} failed"),
            Some(test) => format!("{test}: {message}"),
            None => message,
        };
        let places = places.into_iter().filter(|place| !frames::is_foreign(&place.path)).take(MAX_PLACES).collect();
        Self { test, message, places }
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct Observed {
    pub kind: ObservationKind,
    #[tsify(optional)]
    pub tests: Option<TestCounts>,
    pub failures: Vec<PrintedFailure>,
    /// How many were found beyond `failures`.
    pub more_failures: usize,
    /// Other folders than the command's own that relative paths may start from.
    pub folders: Vec<String>,
    pub next: String,
    /// What a `missing_dependency` names. Only the SDK can tell if it was meant to be a module of the project.
    #[tsify(optional)]
    pub missing: Option<String>,
}

pub fn observe(request: &ObserveRequest) -> Observed {
    let lines = lines::of(&request.stdout, &request.stderr);
    let evidence = Evidence::gather(request, &lines);
    let Verdict { kind, next, causes, missing } = evidence.weigh();
    let read = [evidence.errors.build, evidence.tests.failures, evidence.errors.lint].concat();
    let is_untold = |cause: &&PrintedFailure| !read.iter().any(|told| told.message.contains(&cause.message));
    let mut distinct = causes.iter().take(MAX_FAILURES).filter(is_untold).chain(&read).unique();
    let failures = distinct.by_ref().take(MAX_FAILURES).cloned().collect();
    let folders = shell::folders(&request.command, &lines);
    Observed { kind, tests: evidence.tests.counts, failures, more_failures: distinct.count(), folders, next, missing }
}

#[cfg(test)]
mod tests;
