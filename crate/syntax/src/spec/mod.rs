//! A language's `spec.toml`. Each section is read by one layer.

mod editing;
mod search;
mod symbols;
mod syntax;

use serde::Deserialize;

pub use self::editing::*;
pub use self::search::*;
pub use self::symbols::*;
pub use self::syntax::*;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// As people write it.
    pub name: String,
    /// In lower case, without the dot.
    pub extensions: Vec<String>,
    /// Languages of one family use each other's names.
    pub family: Option<String>,
    /// Files that are known by their whole name.
    #[serde(default)]
    pub file_names: Names,
    /// The programs that the `#!` line of a file with no extension may name.
    #[serde(default)]
    pub interpreters: Names,
    pub grammar: GrammarSpec,
    pub syntax: SyntaxSpec,
    #[serde(default)]
    pub symbols: SymbolsSpec,
    pub editing: EditingSpec,
    #[serde(default)]
    pub search: SearchSpec,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GrammarSpec {
    /// The npm package that ships it as a side module.
    pub package: String,
    /// Whether the wasm has it linked in.
    #[serde(default)]
    pub builtin: bool,
}

/// Kinds of node, or keywords.
#[derive(Default, Deserialize)]
pub struct Names(Vec<String>);

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|known| known == name)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}
