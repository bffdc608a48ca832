//! What stops a program before it can check anything, whichever runner it is.

use itertools::Itertools;

use crate::lines::{self, Lines};
use crate::{PrintedFailure, PrintedPlace, frames};

/// How far a trace may lie from its error's line.
const NEAR: usize = 40;

/// node:test passes on what a test file printed as TAP comments.
fn uncommented(line: &str) -> &str {
    line.strip_prefix("# ").unwrap_or(line)
}

/// Node prints where an uncaught error arose as `path:line`, above the code and the error.
fn banner(line: &str) -> Option<PrintedPlace> {
    let found = groups!(r"^(?: Exception during run: )?((?:file:|/|[A-Za-z]:\\).+):([0-9]+)$", line);
    found.map(|[path, line]| PrintedPlace::new(path, line))
}

fn failure_at(lines: &Lines, index: usize) -> PrintedFailure {
    let above = || lines.iter().take(index).rev().take(NEAR).map(|line| uncommented(line));
    let below = lines::after(lines, index).iter().take(NEAR).map(|line| uncommented(line));
    let stack: Vec<_> =
        below.skip_while(|line| !frames::is_v8_frame(line)).take_while(|line| frames::is_v8_frame(line)).collect();
    let traceback = above().take_while(|line| line.starts_with(' ')).filter_map(frames::python_frame);
    let own = groups!(r"^([^ ].*?\.(?:go|rb)):([0-9]+):", lines.get(index).unwrap_or(&""));
    let own = own.map(|[path, line]| PrintedPlace::new(path, line));
    let places =
        own.into_iter().chain(above().take(5).filter_map(banner)).chain(traceback).chain(frames::javascript(&stack));
    PrintedFailure::new(None, lines.get(index).map_or("", |line| uncommented(line)), places)
}

/// A failure for each line that `tells_of_one`, with the places of the trace beside it.
pub fn failures(lines: &Lines, tells_of_one: fn(&str) -> bool) -> Vec<PrintedFailure> {
    lines.iter().copied().positions(tells_of_one).map(|index| failure_at(lines, index)).collect()
}

pub fn missing_command(line: &str) -> Option<&str> {
    let [name] = groups!(r"^[^ ]+: (?:line )?(?:[0-9]+: )?(?:exec: )?(.+): command not found$", line)
        .or_else(|| groups!(r"^[^ ]+: (?:line )?[0-9]+: (?:exec: )?(.+): not found$", line))
        .or_else(|| groups!(r"^(?:zsh:[0-9]*:? command not found: |error: no such command: `)([^`]+)", line))
        .or_else(|| groups!(r"^'(.+)' is not recognized as an internal or external command", line))
        .or_else(|| {
            groups!(r#"^(?:npm (?:error|ERR!)|error) (?:Missing script:|Command) "(.+)"(?: not found.*)?$"#, line)
        })?;
    Some(name)
}

fn missing_import(line: &str) -> Option<&str> {
    let [name] = groups!(
        r#"(?:Cannot find (?:module|package)|Failed to resolve import|No module named|no matching package named|cannot load such file --|no required module provides package|Could not find (?:artifact|gem)) (?:['"`]|&apos;|&quot;)?([^ '"`;&]+)"#,
        line
    )?;
    (!line.contains("error TS")).then_some(name)
}

/// A path names a file of the project, which no installation brings.
fn is_path(name: &str) -> bool {
    name.starts_with(['.', '/', '#', '~']) || name.starts_with("@/") || name.contains(":\\")
}

pub fn missing_package(line: &str) -> Option<&str> {
    missing_import(line).filter(|name| !is_path(name))
}

/// Node says the same of a script that it was told to run, which it names by its whole path.
pub fn missing_file(line: &str) -> Option<&str> {
    let is_import = |name: &str| {
        !(name.starts_with('/') || name.contains(":\\")) || !line.ends_with('\'') || line.contains(" from ")
    };
    missing_import(line).filter(|name| is_path(name) && is_import(name))
}

pub fn is_syntax_error(line: &str) -> bool {
    is_match!(r"^(?:Syntax|Indentation|Tab)Error(?:\[.*\])?: ", uncommented(line))
}

pub fn is_uncaught_error(line: &str) -> bool {
    is_match!(r"^(?: Exception during run: )?[A-Za-z_.]*(?:Error|Exception)(?: ?\[.*\])?(?::|$)", uncommented(line))
}
