//! One walk from a language's `symbols.scm` to its symbols. docs/queries.md lists the captures and properties.

use rustc_hash::FxHashMap;
use syntax::{Match, Node, NodeExt, Query, comments};
use text::{Span, Text, on_one_line};

use crate::address::quote;
use crate::extension::{self, Extension};
use crate::{Document, Kind, Listing, Symbol, parts, prototypes};

/// The matches that have one node as their `@definition`. A later pattern overrides an earlier one.
#[derive(Clone, Default)]
struct Definition<'t> {
    matches: Vec<Match<'t>>,
    /// Its name, if it is one of the names of a `@pattern`.
    element: Option<Node<'t>>,
}

impl<'t> Definition<'t> {
    fn add(&mut self, found: Match<'t>) {
        if let Err(index) = self.matches.binary_search_by_key(&found.pattern_index(), Match::pattern_index) {
            self.matches.insert(index, found);
        }
    }

    fn get(&self, capture: &str) -> Option<Node<'t>> {
        self.matches.iter().rev().find_map(|found| found.get(capture))
    }

    fn property(&self, key: &str) -> Option<&'static str> {
        self.matches.iter().rev().find_map(|found| found.property(key))
    }

    fn kind(&self) -> Option<Kind> {
        self.matches.iter().rev().find_map(|found| Kind::named(found.get_family("definition")?.0))
    }
}

/// How much of a value the declaration before it stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// All: the value is no symbol of its own.
    Whole,
    /// The value is a function in a wrapping call. It is a symbol too, but what it holds is the declaration's.
    Wrapped,
}

pub struct Walker<'t> {
    pub document: &'t Document,
    pub ancestors: Vec<Node<'t>>,
    /// By node id.
    pub claims: FxHashMap<usize, Claim>,
    query: &'static Query,
    /// The definitions that the walk has yet to reach, by node id.
    pending: FxHashMap<usize, Definition<'t>>,
    /// The symbols that the walk is in, each with the depth of its node.
    owners: Vec<(usize, Symbol)>,
    symbols: Vec<Symbol>,
    comments: Vec<Span>,
}

/// The symbols under `root`, which is the file's or else the body of `owner`. Of its children, only those that
/// begin `within` are read.
pub fn collect<'t>(document: &'t Document, root: Node<'t>, owner: Option<Symbol>, within: &Span) -> Vec<Symbol> {
    let mut walker = Walker {
        document,
        ancestors: Vec::new(),
        claims: FxHashMap::default(),
        query: document.query_capturing("symbols", "definition"),
        pending: FxHashMap::default(),
        owners: owner.map(|owner| (0, owner)).into_iter().collect(),
        symbols: Vec::new(),
        comments: Vec::new(),
    };
    let mut extension = extension::of(document.language);
    syntax::walk(root, |node, depth| {
        let is_wanted = depth != 1 || within.contains(&node.start_byte()) || node.is_comment();
        is_wanted && node.is_named() && walker.enter(node, depth, &mut *extension)
    });
    let Walker { mut symbols, comments, .. } = walker;
    let comment_at = |offset: usize| comments::holding(&comments, offset);
    for symbol in &mut symbols {
        // An extension may have widened the end, as over the comments that close an indented body.
        let own = symbol.outer.start..symbol.outer.end.max(symbol.extent.end);
        symbol.extent = comments::attach(&document.text, Some(document.language), &own, comment_at);
    }
    symbols
}

impl<'t> Walker<'t> {
    /// The symbol that the walk is directly in.
    pub fn owner(&self) -> Option<&Symbol> {
        self.owners.last().map(|(_, owner)| owner)
    }

    pub fn ancestor(&self, up: usize) -> Option<Node<'t>> {
        self.ancestors.iter().rev().nth(up).copied()
    }

    pub fn path_to(&self, segment: &str) -> String {
        self.owner().map_or_else(|| segment.to_owned(), |owner| [&owner.path, segment].join("."))
    }

    /// Returns whether there may be symbols under the node.
    fn enter(&mut self, node: Node<'t>, depth: usize, extension: &mut dyn Extension) -> bool {
        if node.is_comment() {
            if self.document.language.spec.syntax.comments.has(node.kind()) {
                self.comments.push(syntax::comment_span(node));
            }
            return false;
        }
        let previous_sibling = self.ancestors.get(depth).copied();
        self.ancestors.truncate(depth);
        while self.owners.pop_if(|(level, _)| *level > depth).is_some() {}
        self.ancestors.push(node);
        if let Some(definition) = self.definition_at(node) {
            self.define(node, definition, previous_sibling, extension);
        }
        true
    }

    fn definition_at(&mut self, node: Node<'t>) -> Option<Definition<'t>> {
        for found in self.query.matches_at(node, &self.document.text) {
            if let Some((_, defined)) = found.get_family("definition") {
                self.pending.entry(defined.id()).or_default().add(found);
            }
        }
        self.pending.remove(&node.id()).filter(|_| self.claims.get(&node.id()) != Some(&Claim::Whole))
    }

    fn define(
        &mut self,
        mut node: Node<'t>,
        mut definition: Definition<'t>,
        previous_sibling: Option<Node<'t>>,
        extension: &mut dyn Extension,
    ) -> Option<()> {
        if let Some(pattern) = definition.get("pattern").filter(|_| definition.element.is_none()) {
            for (element, name) in parts::elements(self.document, pattern) {
                self.pending.insert(element.id(), Definition { element: Some(name), ..definition.clone() });
            }
            return None;
        }
        // The symbol opens here, so that it owns what its decorators hold.
        if let Some(wrapped) = definition.get("wrapped") {
            self.definition_at(wrapped)?.matches.into_iter().for_each(|found| definition.add(found));
            self.claims.insert(wrapped.id(), Claim::Whole);
            node = wrapped;
        }
        let mut symbol = self.symbol(node, &definition, extension)?;
        symbol.outer = self.outer(&symbol, &definition, previous_sibling);
        let value = definition.get("value").filter(|_| definition.element.is_none());
        let claim = value.and_then(|value| self.stand_for(&mut symbol, extension.value(value)?));
        let is_local = matches!(symbol.kind, Kind::Variable | Kind::Constant)
            && self.owner().is_some_and(|owner| owner.function.is_some());
        if symbol.binding.is_none() && (is_local || definition.property("listing") == Some("never")) {
            symbol.listing = Listing::Never;
        }
        if let Some(rule) = definition.property("rule") {
            extension.apply(rule, self, node, &mut symbol)?;
        }
        if self.claims.get(&node.id()) != Some(&Claim::Wrapped) && definition.property("owns") != Some("false") {
            self.open(&mut symbol, &definition);
        }
        self.claims.extend(claim);
        self.symbols.push(symbol);
        Some(())
    }

    /// Makes the symbol the owner of what the walk meets next.
    fn open(&mut self, symbol: &mut Symbol, definition: &Definition<'t>) {
        let mut level = self.ancestors.len();
        match definition.property("owns") {
            Some("rest") => {
                level -= 1;
                symbol.outer.end = self.ancestor(1).map_or(symbol.outer.end, |block| self.document.span(block).end);
            }
            Some("for_parent") => symbol.extends = self.owner().map(|owner| owner.path.clone()),
            _ => symbol.extends = definition.get("extended").map(|it| self.path_to(&self.name_of(it)).into()),
        }
        let mut owner = symbol.clone();
        symbol.extends.iter().for_each(|path| owner.set_path(path));
        self.owners.push((level, owner));
    }

    fn name_of(&self, node: Node<'t>) -> String {
        on_one_line(self.document.source(parts::name_in(self.document, node).unwrap_or(node)))
    }

    /// The template, with the name in each `{capture}`.
    fn filled(&self, template: &str, definition: &Definition<'t>) -> String {
        let part = |(index, part): (usize, &str)| match definition.get(part).filter(|_| index % 2 == 1) {
            Some(node) => self.name_of(node),
            None => part.to_owned(),
        };
        template.split(['{', '}']).enumerate().map(part).collect()
    }

    fn symbol(&self, node: Node<'t>, definition: &Definition<'t>, extension: &dyn Extension) -> Option<Symbol> {
        let (document, text) = (self.document, &*self.document.text);
        let is_in_class = self.owner().is_some_and(|owner| owner.kind == Kind::Class);
        let own_kind = definition.kind().filter(|_| definition.property("skip") != Some("true"))?;
        let kind = definition.property("in_class").filter(|_| is_in_class).and_then(Kind::named).unwrap_or(own_kind);
        let written = definition.get("name").filter(|_| definition.element.is_none());
        let written = written.and_then(|name| parts::qualified_name(document, name));
        let name = definition.element.or(written.as_ref().map(|it| it.name));
        // A name that is written as a literal has a mark before it.
        let mark = usize::from(definition.property("marked").is_some());
        let anonymous = definition.property("anonymous");
        let mut segment = match (name, definition.get("callee")) {
            (Some(name), _) => match definition.property("marked") {
                Some("") => extension.segment(name, text)?.after(mark).to_owned(),
                _ => extension.segment(name, text)?,
            },
            (_, Some(callee)) => {
                let title = definition.get("title").map(|title| match document.source(title) {
                    literal if literal.starts_with(['"', '\'', '`']) => quote(literal),
                    name => quote(&format!("\"{}\"", name.trim_start_matches(':'))),
                });
                format!("{}({})", document.source(callee), title.unwrap_or_default())
            }
            _ => self.filled(anonymous.or(definition.property("name"))?, definition),
        };
        if let Some(written) = written.filter(|it| !it.qualifiers.is_empty() || !it.prefix.is_empty()) {
            let qualifiers: String = written.qualifiers.iter().flat_map(|it| [document.source(*it), "."]).collect();
            segment = [&qualifiers, written.prefix, &segment].concat();
        }
        if let Some(owner) = definition.get("owner").and_then(|owner| parts::name_in(document, owner)) {
            segment = format!("{}.{segment}", document.source(owner));
        }
        let mut symbol = Symbol::inside(self.owner(), &segment, kind, document.span(node));
        if anonymous.is_some() || definition.property("listing") == Some("with_all") {
            symbol.listing = Listing::WithAll;
        }
        symbol.name = name.map(|name| name.start_byte() + mark..name.end_byte());
        symbol.binding = definition.property("binding").and_then(Kind::named);
        symbol.body = self.body(definition);
        if kind.is_function() {
            symbol.function = Some(symbol.node.clone());
            symbol.is_signature = definition.get("body").is_none() || definition.property("signature").is_some();
            symbol.identity = prototypes::identity(document, node);
        }
        Some(symbol)
    }

    /// A block without brackets may begin with a comment, or be empty.
    fn body(&self, definition: &Definition<'t>) -> Option<Span> {
        let body = definition.get("body")?;
        if let Some(span) = parts::ended_body(self.document, body) {
            return Some(span);
        }
        let mut span = self.document.span(body);
        if body.child(0).is_some_and(|first| first.is_comment()) {
            span.start = body.parts().first()?.start_byte();
        }
        (!span.is_empty()).then_some(span)
    }

    fn outer(&self, symbol: &Symbol, definition: &Definition<'t>, previous_sibling: Option<Node<'t>>) -> Span {
        let (document, text) = (self.document, &*self.document.text);
        let wrappers = &document.language.spec.symbols.wrappers;
        let own = definition.get("outer");
        let mut around = self.ancestors.iter().rev().copied().skip_while(|node| own.is_some_and(|own| own != *node));
        let own = around.next();
        let wrapper = around.take_while(|node| wrappers.has(node.kind())).last();
        let mut span = match wrapper.filter(|_| definition.property("anonymous").is_none()).or(own) {
            Some(node) if node.byte_range() != symbol.node => document.span(node),
            _ => symbol.node.clone(),
        };
        let before = std::iter::successors(previous_sibling, |node| {
            std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling).find(|it| !it.is_comment())
        });
        if let Some(separators) = definition.property("separators") {
            let first_decorator = before.take_while(|&node| parts::is_decorator(document, node)).last();
            span.start = first_decorator.map_or(span.start, |decorator| decorator.start_byte());
            let next = text.skip_space(span.end);
            if text.after(next).starts_with(|it| separators.contains(it)) && !text.part(span.end..next).is_multiline() {
                span.end = next + 1;
            }
        }
        if definition.property("anonymous").is_some() { span } else { document.whole(&span) }
    }

    /// Lets the symbol stand for its value, if that is a function, a class or has a body of members.
    fn stand_for(&self, symbol: &mut Symbol, (value, claim): (Node<'t>, Claim)) -> Option<(usize, Claim)> {
        let mut matches = self.query.matches_at(value, &self.document.text);
        matches.retain(|found| found.get_family("definition").is_some_and(|(_, defined)| defined == value));
        let definition = Definition { matches, element: None };
        definition.property("anonymous")?;
        symbol.body = self.body(&definition);
        let kind = definition.kind();
        symbol.function = kind.filter(|kind| kind.is_function()).map(|_| self.document.span(value));
        if let Some(kind) = kind.filter(|_| claim == Claim::Whole) {
            symbol.binding = Some(std::mem::replace(&mut symbol.kind, kind));
        }
        Some((value.id(), claim))
    }
}
