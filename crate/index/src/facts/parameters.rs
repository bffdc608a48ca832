//! A function's parameters and return type, as the map shows them.

use serde::{Deserialize, Serialize};
use symbols::skim::Head;
use text::{Span, Text};

/// A longer list of parameters is shown by their names alone,
const MAX_BYTES: usize = 100;
/// and by no more of them than this.
const MAX_NAMES: usize = 8;

/// Lines join with a space, but none goes just inside round, square or angle brackets.
fn on_one_line(code: &str) -> String {
    let mut line = String::new();
    for part in code.lines().map(str::trim).filter(|part| !part.is_empty()) {
        if part.starts_with([')', ']', '>', '}']) && line.ends_with(',') {
            line.pop();
        }
        if !line.is_empty() && !line.ends_with(['(', '[', '<']) && !part.starts_with([')', ']', '>']) {
            line.push(' ');
        }
        line.push_str(part);
    }
    let is_loose = line.as_bytes().windows(2).any(|pair| matches!(pair, b"( " | b" )" | b"  " | [b'\t', _]));
    if is_loose { text::on_one_line(&line).replace("( ", "(").replace(" )", ")") } else { line }
}

#[derive(Serialize, Deserialize)]
pub enum Parameters {
    /// As they stand in the file, which most do. That spares the index a copy.
    Written(Span),
    Shortened(Box<str>),
}

impl Parameters {
    pub const NONE: Self = Self::Written(0..0);

    pub fn of(text: &str, head: &Head, comments: &[Span]) -> Self {
        let line = shown(text, head, comments);
        match text.after(head.span.start).starts_with(&line) {
            true => Self::Written(head.span.start..head.span.start + line.len()),
            false => Self::Shortened(line.into()),
        }
    }

    /// `text` is the file's.
    pub fn line<'a>(&'a self, text: &'a str) -> &'a str {
        match self {
            Self::Written(span) => text.part(span.clone()),
            Self::Shortened(line) => line,
        }
    }
}

fn shown(text: &str, head: &Head, comments: &[Span]) -> String {
    let starts = [head.span.start].into_iter().chain(comments.iter().map(|comment| comment.end));
    let ends = comments.iter().map(|comment| comment.start).chain([head.span.end]);
    let line = on_one_line(&starts.zip(ends).map(|(start, end)| text.part(start..end)).collect::<String>());
    let written = line.trim_end_matches("=>").trim_end_matches([';', ',', ':', '=', ' ']);
    if (1..=MAX_BYTES).contains(&written.len()) {
        return written.to_owned();
    }
    let mut names: Vec<&str> = head.names.iter().take(MAX_NAMES).map(|name| text.part(name.clone())).collect();
    if head.names.len() > MAX_NAMES || names.is_empty() && !written.is_empty() && !written.starts_with("()") {
        names.push("…");
    }
    format!("({})", names.join(", "))
}
