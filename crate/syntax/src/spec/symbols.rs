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
    /// Keywords of the grammar that can be names all the same.
    pub soft_keywords: Names,
    /// What an address may have in the place of a dot.
    pub path_marks: Names,
    /// Marks with which a name may begin. A rename keeps the old one's.
    pub sigils: String,
    /// What a name may hold besides letters, digits and `_`.
    pub name_characters: String,
    /// Top-level names that the language itself calls.
    pub entry_points: Names,
    /// Present if a function may be declared apart from its definition.
    pub prototypes: Option<Prototypes>,
    /// The optional Rust that its queries' rules are in.
    pub extension: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prototypes {
    /// Whether functions of one name differ by the types of their parameters.
    pub overloads: bool,
    /// Words that a prototype and its definition need not agree in, among their parameters.
    pub ignored: Names,
}
