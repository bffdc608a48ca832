//! Every failure has a code for programs, and a message with the cause and the next step.

use serde::Serialize;
use tsify::Tsify;

use crate::question::Question;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    InvalidInput,
    NotFound,
    AlreadyExists,
    OutsideWorkspace,
    ProtectedPath,
    UnsupportedLanguage,
    UnsupportedEncoding,
    UnsupportedAction,
    SymbolNotFound,
    AmbiguousSymbol,
    NoMatch,
    AmbiguousMatch,
    SyntaxError,
    Conflict,
    Stale,
    LimitExceeded,
    NeedsContext,
    NotAllowed,
    Cancelled,
    IoError,
    Internal,
}

#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub struct ErrorDetails {
    /// Which of the call's operations failed, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Numbered lines around `line`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<String>,
    /// Addresses that the caller may have meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<String>>,
    /// With `stale`: the symbol as it is now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_code: Option<String>,
    /// That symbol's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// With this as `expected_version`, the edit needs no other read of that symbol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(rename = "EngineError")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    pub details: Box<ErrorDetails>,
    /// Files that the engine was not given. The SDK reads them and asks again.
    pub needs: Vec<String>,
    /// The SDK puts it to a language server, and asks again.
    #[tsify(optional)]
    pub question: Option<Box<Question>>,
}

impl ErrorCode {
    pub fn error(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into(), details: Box::default(), needs: Vec::new(), question: None }
    }

    pub fn fail<T>(self, message: impl Into<String>) -> Result<T> {
        Err(self.error(message))
    }
}

impl Error {
    /// For a state that the engine's own invariants rule out.
    pub fn internal(what: &str) -> Self {
        ErrorCode::Internal.error(format!(
            "The engine met a state it did not expect ({what}). Make the change another way, and report this."
        ))
    }

    /// Whether it is no failure, but a request to the SDK.
    pub fn is_request(&self) -> bool {
        !self.needs.is_empty() || self.question.is_some()
    }

    pub fn with(mut self, add: impl FnOnce(&mut ErrorDetails)) -> Self {
        add(&mut self.details);
        self
    }

    pub fn in_file(mut self, path: &str) -> Self {
        self.details.path.get_or_insert_with(|| path.to_owned());
        self
    }

    pub fn in_operation(mut self, index: usize) -> Self {
        self.details.operation_index.get_or_insert(index);
        self
    }
}
