//! Finds lines in a piece of a log, in time linear in its size whatever the pattern.

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use text::{ErrorCode, Result, Text};
use tsify::Tsify;

/// Of a long line, this many bytes on each side of the match's start are shown.
const AROUND: usize = 500;

#[derive(Deserialize, Tsify)]
pub struct LogSearchRequest {
    #[tsify(type = "Uint8Array")]
    pub bytes: ByteBuf,
    pub pattern: String,
    pub limit: usize,
}

#[derive(Serialize, Tsify)]
pub struct LogMatch {
    /// Of the line within the piece, from 0.
    pub index: usize,
    pub text: String,
}

fn around(line: &str, offset: usize) -> String {
    let start = line.floor_char_boundary(offset.saturating_sub(AROUND));
    let end = line.floor_char_boundary(start + 2 * AROUND);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), line.part(start..end), mark(end < line.len()))
}

pub fn search_log(request: LogSearchRequest) -> Result<Vec<LogMatch>> {
    let pattern = Regex::new(&request.pattern).map_err(|error| {
        ErrorCode::InvalidInput.error(format!(
            "`pattern` is not a regular expression that can be used: {error}\nEscape special characters with \\. Look-around and back-references are not supported."
        ))
    })?;
    let text = String::from_utf8_lossy(&request.bytes);
    let found = |(index, line)| Some(LogMatch { index, text: around(line, pattern.find(line)?.start()) });
    Ok(text.lines().enumerate().filter_map(found).take(request.limit).collect())
}
