//! The files that are no programs: JSON, YAML and TOML by key, Markdown by heading, CSS by selector.
//! Each is read by a parser that gives offsets, into one kind of tree. None has a grammar, and none is indexed.

pub mod address;
mod css;
mod json;
mod markdown;
mod toml;
mod tree;
mod yaml;

use std::rc::Rc;

use text::{Error, ErrorCode, Text, excerpt};

pub use self::markdown::link_labels;
pub use self::tree::{Anchor, Entry, Flaw, Form, Key, Tree, hash};

/// A tree takes some tens of times the size of its text.
const MAX_BYTES: usize = 4 * 1024 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
    Toml,
    Markdown,
    Css,
}

impl Format {
    pub fn of_path(path: &str) -> Option<Self> {
        let name = file_name(path);
        match (name.as_str(), name.rsplit_once('.').map_or("", |(_, extension)| extension)) {
            (_, "json" | "jsonc" | "webmanifest" | "code-workspace" | "swcrc" | "jshintrc") => Some(Self::Json),
            ("composer.lock" | "pipfile.lock" | "flake.lock", _) => Some(Self::Json),
            (_, "yaml" | "yml" | "cff" | "clang-format" | "clang-tidy") => Some(Self::Yaml),
            (_, "toml") | ("pipfile" | "cargo.lock" | "poetry.lock" | "uv.lock", _) => Some(Self::Toml),
            (_, "md" | "markdown" | "mdx") => Some(Self::Markdown),
            (_, "css") => Some(Self::Css),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Yaml => "YAML",
            Self::Toml => "TOML",
            Self::Markdown => "Markdown",
            Self::Css => "CSS",
        }
    }

    /// Whether its entries are keys with values, and not sections with bodies.
    pub fn has_keys(self) -> bool {
        matches!(self, Self::Json | Self::Yaml | Self::Toml)
    }

    /// `path` decides how strict JSON must be.
    pub fn parse(self, path: &str, text: Rc<str>) -> Result<Tree, Unreadable> {
        if text.len() > MAX_BYTES {
            return Err(Unreadable::TooLarge);
        }
        let mut tree = Tree::new(self, Rc::clone(&text));
        match self {
            Self::Json => json::read(&mut tree, &text, path)?,
            Self::Yaml => yaml::read(&mut tree, &text)?,
            Self::Toml => toml::read(&mut tree, &text)?,
            Self::Markdown => markdown::read(&mut tree, &text),
            Self::Css => css::read(&mut tree, &text)?,
        }
        Ok(tree.finished())
    }
}

/// In lower case.
fn file_name(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase()
}

/// Why a text has no tree.
#[derive(Debug, Clone)]
pub enum Unreadable {
    Invalid { offset: usize, cause: String },
    TooLarge,
    TooDeep,
}

impl Unreadable {
    fn invalid(offset: usize, cause: impl ToString) -> Self {
        Self::Invalid { offset, cause: cause.to_string() }
    }

    /// For a call that needs the tree of `text`.
    pub fn refusal(&self, text: &str) -> Error {
        let limit = match self {
            Self::TooLarge => "larger than the limit of 4 MiB",
            Self::TooDeep => "nested deeper than the limit",
            Self::Invalid { offset, cause } => {
                let line = text.line_number(*offset);
                let message = format!(
                    "The file does not parse, at line {line}: {cause}. Read it by lines with read_code, and change it with apply_patch."
                );
                return ErrorCode::SyntaxError.error(message).with(|details| {
                    details.line = Some(line);
                    details.excerpt = Some(excerpt(text, *offset));
                });
            }
        };
        ErrorCode::LimitExceeded.error(format!(
            "The file is {limit} for addresses. Read it by lines with read_code, and change it with apply_patch."
        ))
    }
}
