//! The places that an edit across files may have left behind.

use serde::Serialize;
use text::{Text, shorten};
use tsify::Tsify;

#[derive(Clone, Serialize, Tsify)]
pub struct UncertainPlace {
    pub path: String,
    pub line: usize,
    pub text: String,
    pub reason: String,
    /// None if it is the whole file that is in doubt.
    #[serde(skip)]
    pub offset: Option<usize>,
}

impl UncertainPlace {
    pub fn at(path: &str, text: &str, offset: usize, reason: impl Into<String>) -> Self {
        const WIDTH: usize = 200;
        let from = text.line_start(offset).max(offset.saturating_sub(WIDTH));
        Self {
            path: path.to_owned(),
            line: text.line_number(offset),
            text: shorten(text.before(text.line_end(offset)).after(from), 2 * WIDTH),
            reason: reason.into(),
            offset: Some(offset),
        }
    }

    pub fn unsearched(path: &str, cause: &str) -> Self {
        let reason = format!("it was not fully searched: {cause}");
        Self { path: path.to_owned(), line: 1, text: String::new(), reason, offset: None }
    }
}
