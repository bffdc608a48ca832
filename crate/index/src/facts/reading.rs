//! Works out a file's facts: from a skim where its language has one, and else from its tree.

use rustc_hash::FxHashSet;
use symbols::skim::{Skim, Statement};
use symbols::{Document, Kind};
use syntax::imports::Import;
use syntax::spec::Modules;
use syntax::{Language, NodeExt, is_word_character};
use text::contains;

use super::definitions::{Heads, definitions};
use super::{Facts, name_hash};
use crate::terms::Terms;

impl Facts {
    pub fn of_skim(text: &str, language: &Language, skim: &Skim) -> Self {
        let mut facts = Self { definitions: definitions(text, language, &skim.symbols, skim), ..Self::default() };
        facts.imports.extend(skim.imports.iter().map(|&(source, name)| (source.to_owned(), name.to_owned())));
        facts.finish(text, &skim.statements, skim.names.iter().map(|name| name_hash(name)).collect())
    }

    pub fn of_tree(document: &Document) -> Self {
        let (text, inert) = (&*document.text, document.query_capturing("roles", "inert"));
        let definitions = definitions(text, document.language, document.symbols(), document as &dyn Heads);
        let mut facts = Self { definitions, ..Self::default() };
        let names = facts.read_names_and_imports(document);
        let statement = |node| Statement {
            span: document.span(node),
            keywords_at: node.start_byte(),
            is_inert: !inert.matches_at(node, text).is_empty(),
        };
        facts.finish(text, &document.root().items().into_iter().map(statement).collect::<Vec<_>>(), names)
    }

    fn finish(mut self, text: &str, statements: &[Statement], names: FxHashSet<u32>) -> Self {
        for Statement { span, is_inert, .. } in statements {
            if !is_inert && !self.around(span.start).any(|(_, definition)| contains(&definition.span, span)) {
                self.statements.push(span.clone());
            }
        }
        self.imports.dedup();
        self.names.extend(names);
        self.names.sort_unstable();
        self.terms = Terms::count(text, &self);
        self
    }

    /// Both in one walk, since a walk of every node is much of the cost of indexing.
    fn read_names_and_imports(&mut self, document: &Document) -> FxHashSet<u32> {
        let (spec, imports) = (&document.language.spec, document.query("imports"));
        let grammar = document.parse.tree.language();
        let literals: Vec<u16> = spec.syntax.literals.iter().map(|kind| grammar.id_for_node_kind(kind, true)).collect();
        let (mut names, mut pending) = (FxHashSet::default(), vec![document.root()]);
        while let Some(root) = pending.pop() {
            syntax::walk(root, |node, _| {
                if literals.contains(&node.kind_id()) {
                    let parts = if node.named_child_count() > 0 { node.items() } else { Vec::new() };
                    pending.extend(parts.into_iter().filter(|part| spec.syntax.interpolations.has(part.kind())));
                    return false;
                }
                if node.child_count() == 0 {
                    let word = document.part(&node.byte_range());
                    let is_name = word.starts_with(|first: char| is_word_character(first) && !first.is_ascii_digit());
                    names.extend((is_name && !node.is_extra()).then(|| name_hash(word)));
                    return false;
                }
                for found in imports.matches_at(node, &document.text) {
                    found.get("package").into_iter().for_each(|name| self.package = document.source(name).to_owned());
                    self.imports
                        .extend(found.get("module").map(|name| (document.source(name).to_owned(), String::new())));
                    let Some(import) = Import::of(&found) else { continue };
                    if spec.editing.imports.separator.is_some() {
                        self.imports.push((self.dotted(document, &import), String::new()));
                        continue;
                    }
                    let name = import.name.filter(|_| matches!(spec.search.modules, Modules::Python));
                    self.imports
                        .push((import.path(document).to_owned(), name.map_or("", |it| document.source(it)).to_owned()));
                }
                true
            });
        }
        names
    }

    /// A qualified name, as seen from the file's top level.
    fn dotted(&self, document: &Document, import: &Import) -> String {
        let mut segments = import.segments(document);
        if let (Modules::Tree(tree), Some(first)) = (&document.language.spec.search.modules, segments.first_mut())
            && *first == tree.parent
            && self.around(import.node.start_byte()).any(|(_, it)| it.kind == Kind::Namespace)
        {
            *first = &tree.own;
        }
        segments.join(".")
    }
}
