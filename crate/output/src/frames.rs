//! The places in stack traces, innermost first.

use crate::PrintedPlace;
use crate::lines::{self, Lines};

/// Code that the user did not write, and so not where to look.
pub fn is_foreign(path: &str) -> bool {
    const FOLDERS: &[&str] = &["node_modules", "site-packages", "dist-packages", ".cargo"];
    path.is_empty()
        || ["node:", "<", "[", "/rustc/"].iter().any(|start| path.starts_with(start))
        || path.split(['/', '\\']).any(|name| FOLDERS.contains(&name))
}

/// `path:line:column`
pub fn position(text: &str) -> Option<PrintedPlace> {
    groups!(r"^(.+):([0-9]+):[0-9]+$", text).map(|[path, line]| PrintedPlace::new(path, line))
}

/// A frame of V8, without its `at`: a position, alone or in brackets after a name.
pub fn v8_frame(frame: &str) -> Option<PrintedPlace> {
    let frame = frame.trim().trim_end_matches(" {");
    let bracketed = frame.strip_suffix(')').and_then(|frame| frame.split_once(" ("));
    position(bracketed.map_or(frame.trim_start_matches("async "), |(_, position)| position))
}

pub fn is_v8_frame(line: &str) -> bool {
    line.starts_with(' ') && line.trim_start().starts_with("at ")
}

pub fn javascript(lines: &Lines) -> Vec<PrintedPlace> {
    lines.iter().filter_map(|line| v8_frame(line.trim_start().strip_prefix("at ")?)).collect()
}

/// A failure's text up to its stack.
pub fn javascript_message(body: &Lines) -> String {
    lines::message(lines::until(body, is_v8_frame))
}

pub fn python_frame(line: &str) -> Option<PrintedPlace> {
    groups!(r#"^E? +File "(.+)", line ([0-9]+)"#, line).map(|[path, line]| PrintedPlace::new(path, line))
}

/// The exception, which is the first line at the margin after the last frame.
pub fn python_message(body: &Lines) -> String {
    let rest = body.iter().rposition(|line| python_frame(line).is_some()).map_or(body, |last| lines::after(body, last));
    lines::message(rest.iter().skip_while(|line| line.starts_with(' ')).take_while(|line| !line.is_empty()))
}
