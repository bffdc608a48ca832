//! Runs the `.scm` files of a language.
//!
//! Tree-sitter's own engine analyses the parse table for each query, which on TypeScript takes longer than
//! parsing a large file. This one only looks names up, and can match at one given node. It reads nodes, tokens,
//! `_`, fields, `!field`, `[…]`, `?`, `.`, captures, `#set!`, and `#eq?`, `#any-of?` and `#match?` with their
//! `not-` forms. There is no `*` or `+`: each child that fits gives a match of its own. Comments are never a
//! pattern's children, so they cannot break an anchor.

mod matcher;
mod parser;

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use text::{Span, overlaps};
use tree_sitter::Node;

use self::matcher::Subtree;
use self::parser::Pattern;
use crate::ParsedFile;

/// A language, the name of a query, and what its patterns must capture.
type Key = (&'static str, &'static str, &'static str);

thread_local! {
    static COMPILED: RefCell<FxHashMap<Key, &'static Query>> = RefCell::default();
}

pub struct Query {
    patterns: Vec<&'static Pattern>,
    /// The patterns that may match at a node, by its kind's id. The last entry is for errors.
    by_kind: Vec<Vec<&'static Pattern>>,
}

#[derive(Clone)]
pub struct Match<'t> {
    pattern: &'static Pattern,
    /// Each name without its `@`, outer nodes first.
    pub captures: Vec<(&'static str, Node<'t>)>,
}

impl<'t> Match<'t> {
    pub fn get(&self, capture: &str) -> Option<Node<'t>> {
        self.captures.iter().find(|(name, _)| *name == capture).map(|(_, node)| *node)
    }

    /// For `@family` or `@family.detail`: the detail, which may be empty, and the node.
    pub fn get_family(&self, family: &str) -> Option<(&'static str, Node<'t>)> {
        self.captures.iter().find_map(|&(name, node)| Some((detail(name, family)?, node)))
    }

    /// The value of `(#set! key value)`. Empty for `(#set! key)`.
    pub fn property(&self, key: &str) -> Option<&'static str> {
        self.pattern.properties.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    /// The pattern's place in the query, where inherited files come first.
    pub fn pattern_index(&self) -> usize {
        self.pattern.index
    }
}

fn detail<'a>(name: &'a str, family: &str) -> Option<&'a str> {
    name.strip_prefix(family).and_then(|rest| if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') })
}

impl ParsedFile {
    /// The language's `NAME.scm`, compiled once. It has no patterns if there is no such file.
    pub fn query(&self, name: &'static str) -> &'static Query {
        self.query_capturing(name, "")
    }

    /// As `query`, with only the patterns that capture `@family` or `@family.detail`.
    pub fn query_capturing(&self, name: &'static str, family: &'static str) -> &'static Query {
        let key = (self.language.id, name, family);
        if let Some(query) = COMPILED.with_borrow(|compiled| compiled.get(&key).copied()) {
            return query;
        }
        let grammar = self.parse.tree.language();
        let patterns = if family.is_empty() {
            // The files are part of the build, and a test compiles each of them.
            let patterns = parser::parse(self.language.query_source(name).leak(), &grammar).unwrap_or_default();
            patterns.leak().iter().collect()
        } else {
            let captures = |pattern: &&Pattern| pattern.captures.iter().any(|name| detail(name, family).is_some());
            self.query(name).patterns.iter().copied().filter(captures).collect()
        };
        let query = Box::leak(Box::new(Query::new(patterns, grammar.node_kind_count())));
        COMPILED.with_borrow_mut(|compiled| compiled.insert(key, query));
        query
    }
}

impl Query {
    fn new(patterns: Vec<&'static Pattern>, kind_count: usize) -> Self {
        let mut by_kind = vec![Vec::new(); kind_count + 1];
        for &pattern in &patterns {
            let mut kinds = pattern.root.kinds(kind_count);
            kinds.sort_unstable();
            kinds.dedup();
            for kind in kinds {
                by_kind.get_mut(kind.min(kind_count)).into_iter().for_each(|patterns| patterns.push(pattern));
            }
        }
        Self { patterns, by_kind }
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// The matches whose outermost node is `node`, in the order of their patterns.
    pub fn matches_at<'t>(&self, node: Node<'t>, text: &str) -> Vec<Match<'t>> {
        let mut found = Vec::new();
        let patterns = self.by_kind.get(usize::from(node.kind_id())).or(self.by_kind.last());
        if let Some(patterns) = patterns.filter(|patterns| !patterns.is_empty()) {
            let subtree = Subtree::new(node, None);
            patterns.iter().for_each(|pattern| matcher::run(pattern, &subtree, text, &mut found));
        }
        found
    }

    /// The matches at `root` and under it, outer nodes first.
    pub fn matches<'t>(&self, root: Node<'t>, text: &str) -> Vec<Match<'t>> {
        self.matches_in(root, &(0..usize::MAX), text)
    }

    /// As `matches`, for those whose outermost node overlaps the span.
    pub fn matches_in<'t>(&self, root: Node<'t>, span: &Span, text: &str) -> Vec<Match<'t>> {
        let mut found = Vec::new();
        crate::walk(root, |node, _| {
            let is_inside = !self.is_empty() && overlaps(&node.byte_range(), span);
            if is_inside {
                found.append(&mut self.matches_at(node, text));
            }
            is_inside
        });
        found
    }
}

#[cfg(test)]
mod tests;
