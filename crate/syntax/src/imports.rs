//! A file's imports, by its language's `imports.scm`.

use tree_sitter::Node;

use crate::spec::Modules;
use crate::{Match, NodeExt, ParsedFile};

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
    /// `@import.wildcard`: the mark that takes every name.
    pub wildcard: Option<Node<'t>>,
}

impl<'t> Import<'t> {
    pub fn of(found: &Match<'t>) -> Option<Self> {
        let (name, alias) = (found.get("import.name"), found.get("import.alias"));
        let wildcard = found.get("import.wildcard");
        Some(Self { node: found.get("import")?, source: found.get("import.source")?, name, alias, wildcard })
    }

    /// The source without its quotes.
    pub fn path<'f>(&self, file: &'f ParsedFile) -> &'f str {
        file.part(&self.source.byte_range()).trim_matches(['"', '\'', '`'])
    }

    /// The parts of its whole name, from each `@import.prefix` around it on. Empty unless imports are qualified names.
    pub fn segments<'f>(&self, file: &'f ParsedFile) -> Vec<&'f str> {
        let Some(separator) = &file.language.spec.editing.imports.separator else { return Vec::new() };
        let query = file.query_capturing("imports", "import.prefix");
        let prefix_of = |group| query.matches_at(group, &file.text).pop()?.get("import.prefix");
        let mut parts: Vec<Node> = self.node.ancestors().skip(1).filter_map(prefix_of).collect();
        parts.reverse();
        parts.extend([Some(self.source), self.name, self.wildcard].into_iter().flatten());
        let split = parts.into_iter().flat_map(|part| file.source(part).split(separator.as_str()));
        let mut segments: Vec<&str> = split.map(str::trim).filter(|segment| !segment.is_empty()).collect();
        // In a group, the word for a module itself stands for the prefix.
        if let (Modules::Tree(tree), true) = (&file.language.spec.search.modules, segments.len() > 1) {
            segments.pop_if(|last| *last == tree.own);
        }
        segments
    }
}

impl ParsedFile {
    /// At any depth, in source order.
    pub fn imports(&self) -> Vec<Import<'_>> {
        self.query("imports").matches(self.root(), &self.text).iter().filter_map(Import::of).collect()
    }
}
