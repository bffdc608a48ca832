//! The imports of a file, by the language's `imports.scm`.

mod add;
mod include;
mod qualified;
mod remove;

pub use include::{after_includes, are_includes};
pub use remove::imports_of;
use symbols::Document;
use syntax::Node;

use crate::Action;
use crate::declaration::enclosing_statement;

pub static ACTIONS: &[Action] = &[
    Action::file("add_import", |document, it| match &document.language.spec.editing.imports.separator {
        Some(separator) => qualified::add(document, it, separator),
        None if are_includes(document) => include::add(document, it),
        None => add::add_import(document, it),
    }),
    Action::batch("remove_import", remove::remove_import),
    Action::batch("remove_named_import", remove::remove_import),
];

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// One thing that the file imports. A statement may hold several.
pub struct Imported<'a> {
    /// The statement, or the item of a group, and the block or group that it is in.
    pub statement: Node<'a>,
    pub block: Node<'a>,
    /// Its own part of that: `a`, `a as b` or `b "a"`.
    pub node: Node<'a>,
    pub source: Node<'a>,
    pub path: &'a str,
    /// What is taken from there, unless that is the whole module.
    pub name: Option<&'a str>,
    pub alias: Option<&'a str>,
    /// The parts of its whole name, if imports are qualified names.
    pub segments: Vec<&'a str>,
}

impl<'a> Imported<'a> {
    pub fn all(document: &'a Document) -> Vec<Self> {
        let read = |import: syntax::imports::Import<'a>| {
            let (statement, block) = enclosing_statement(document, import.node)?;
            let node = import.alias.and_then(|alias| alias.parent()).or(import.name).unwrap_or(import.source);
            let [name, alias] = [import.name, import.alias].map(|part| part.map(|part| document.source(part)));
            // It binds no name.
            let binds_none = are_includes(document) || document.language.spec.editing.imports.opens_namespace;
            let (alias, segments) = (alias.or(binds_none.then_some("")), import.segments(document));
            let (name, path) = (segments.last().copied().or(name), import.path(document));
            Some(Self { statement, block, node, source: import.source, path, name, alias, segments })
        };
        let mut all: Vec<Self> = document.imports().into_iter().filter_map(read).collect();
        all.sort_by_key(|it| it.node.start_byte());
        all
    }

    pub fn binding(&self) -> &'a str {
        self.alias.or(self.name).unwrap_or_else(|| binding_of(self.path))
    }
}

/// The name by which a file knows a module that it imports whole: `url` of `net/url/v2`, `os` of `os.path`.
pub fn binding_of(path: &str) -> &str {
    let is_version = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    path.rsplit('/').find(|part| !is_version(part)).and_then(|last| last.split('.').next()).unwrap_or(path)
}
