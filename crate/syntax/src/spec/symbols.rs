//! What `symbols.scm` and `locals.scm` cannot say.

use serde::Deserialize;

use super::Names;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SymbolsSpec {
    /// The name that every constructor has.
    pub constructor: String,
    /// Nodes that are only there for the definition in them, and go with it.
    pub wrappers: Names,
    /// Words that nothing can be renamed to or from, though the grammar has no such keyword.
    pub reserved: Names,
    /// Top-level names that the language itself calls.
    pub entry_points: Names,
    /// The optional Rust that its queries' rules are in.
    pub extension: String,
}
