//! A file's imports, by its language's `imports.scm`.

use tree_sitter::Node;

use crate::{Match, ParsedFile};

/// A statement that takes several names gives one of these for each.
pub struct Import<'t> {
    /// `@import`: the statement, or the item of a group.
    pub node: Node<'t>,
    /// `@import.source`: where from, with any quotes.
    pub source: Node<'t>,
    /// `@import.name`: what is taken. None for the whole module.
    pub name: Option<Node<'t>>,
    /// `@import.alias`: what this file calls it.
    pub alias: Option<Node<'t>>,
}

impl<'t> Import<'t> {
    pub fn of(found: &Match<'t>) -> Option<Self> {
        let (name, alias) = (found.get("import.name"), found.get("import.alias"));
        Some(Self { node: found.get("import")?, source: found.get("import.source")?, name, alias })
    }

    /// The source without its quotes.
    pub fn path<'f>(&self, file: &'f ParsedFile) -> &'f str {
        file.part(&self.source.byte_range()).trim_matches(['"', '\'', '`'])
    }
}

impl ParsedFile {
    /// At any depth, in source order.
    pub fn imports(&self) -> Vec<Import<'_>> {
        self.query("imports").matches(self.root(), &self.text).iter().filter_map(Import::of).collect()
    }
}
