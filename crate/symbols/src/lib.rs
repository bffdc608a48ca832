//! The symbols of a document, flat and in source order.

pub mod address;
mod document;
pub mod enclosing;
pub mod entries;
mod extension;
pub mod file;
pub mod fingerprint;
mod members;
pub mod outline;
mod parts;
mod prototypes;
pub mod read_code;
pub mod references;
pub mod scopes;
pub mod seen;
pub mod signature;
pub mod skim;
pub mod unsaved;
mod walker;

pub use address::Found;
pub use document::Document;
pub use extension::ecma::names as ecma_names;
pub use file::{FileCache, FileInput, TextFile};
pub use parts::{FunctionParts, Parameter, decorators, ended_body, function_parts, name_in, parameters};
pub use prototypes::prototypes;
pub use scopes::Scopes;
pub use seen::Seen;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};
use syntax::{Node, NodeExt};
use text::{Error, Result, Span, Splice, contains, splice};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[tsify(rename = "SymbolKind")]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Function,
    ArrowFunction,
    Method,
    Constructor,
    Getter,
    Setter,
    Class,
    Interface,
    Type,
    Enum,
    Namespace,
    Variable,
    Constant,
    Property,
    Parameter,
}

impl Kind {
    fn named(name: &str) -> Option<Self> {
        // An error has a message to format, and most matches give no kind.
        (!name.is_empty()).then(|| Self::deserialize(StrDeserializer::<value::Error>::new(name)).ok())?
    }

    fn is_function(self) -> bool {
        matches!(
            self,
            Self::Function | Self::ArrowFunction | Self::Method | Self::Constructor | Self::Getter | Self::Setter
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Function => "function",
            Self::ArrowFunction => "arrow_function",
            Self::Method => "method",
            Self::Constructor => "constructor",
            Self::Getter => "getter",
            Self::Setter => "setter",
            Self::Class => "class",
            Self::Interface => "interface",
            Self::Type => "type",
            Self::Enum => "enum",
            Self::Namespace => "namespace",
            Self::Variable => "variable",
            Self::Constant => "constant",
            Self::Property => "property",
            Self::Parameter => "parameter",
        }
    }
}

/// When an outline shows a symbol. Every symbol has an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Listing {
    Always,
    /// Nested and anonymous functions.
    WithAll,
    /// Local variables and the data of object literals.
    Never,
}

#[derive(Debug, Clone)]
pub struct Symbol {
    /// The address without its `#n`.
    pub path: Rc<str>,
    pub kind: Kind,
    /// For a function or class that is the value of a variable, constant or property: which.
    pub binding: Option<Kind>,
    pub listing: Listing,
    pub name: Option<Span>,
    /// The declaring node: a function, a declarator, a member, an assignment.
    pub node: Span,
    /// `node` with what is only there for it: decorators, `export`, `const`, the final `;`.
    pub outer: Span,
    /// `outer` with its comments.
    pub extent: Span,
    /// The function that function actions reach.
    pub function: Option<Span>,
    /// The body of that function, or of the class, interface, enum, namespace or object literal.
    pub body: Option<Span>,
    /// An overload signature, or another function with no body of its own.
    pub is_signature: bool,
    /// Equal for a function and its prototypes, in a language that has those.
    identity: Option<u64>,
    /// For a block whose members are those of a type that is declared apart from it: that type's path.
    pub extends: Option<Rc<str>>,
    /// How many symbols are around it.
    pub depth: usize,
    /// Its place among the symbols with its path, from 1.
    pub ordinal: usize,
    /// Whether its address needs the `#n`.
    pub numbered: bool,
    /// The index of the symbol directly around it.
    owner: Option<usize>,
    path_hash: u64,
}

fn hash_of(path: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(path)
}

impl Symbol {
    fn new(path: &str, kind: Kind, node: Span) -> Self {
        Self {
            path: path.into(),
            kind,
            binding: None,
            listing: Listing::Always,
            name: None,
            outer: node.clone(),
            extent: node.clone(),
            node,
            function: None,
            body: None,
            is_signature: false,
            identity: None,
            extends: None,
            depth: 0,
            ordinal: 1,
            numbered: false,
            owner: None,
            path_hash: hash_of(path),
        }
    }

    /// A symbol directly in `owner`.
    fn inside(owner: Option<&Self>, segment: &str, kind: Kind, node: Span) -> Self {
        let Some(owner) = owner else { return Self::new(segment, kind, node) };
        let path = [&owner.path, ".", segment].concat();
        Self { listing: owner.inner_listing(), depth: owner.depth + 1, ..Self::new(&path, kind, node) }
    }

    /// Nothing in the symbol is listed more readily than this.
    fn inner_listing(&self) -> Listing {
        if self.function.is_some() || self.listing != Listing::Always { Listing::WithAll } else { Listing::Always }
    }

    fn set_path(&mut self, path: &str) {
        (self.path, self.path_hash) = (path.into(), hash_of(path));
    }

    pub fn address(&self) -> String {
        if self.numbered { format!("{}#{}", self.path, self.ordinal) } else { self.path.to_string() }
    }

    /// Stands for the address across versions of the file.
    pub fn key(&self) -> u64 {
        let place = if self.numbered { self.ordinal as u64 - 1 } else { 0 };
        let variant = u64::from(self.is_signature) + 2 * u64::from(self.kind == Kind::Setter);
        self.path_hash.wrapping_add(place * 4 + variant)
    }

    /// Whether it is a signature of the same function as `other`.
    pub fn is_overload_of(&self, other: &Self) -> bool {
        let is_accessor = matches!(self.kind, Kind::Getter | Kind::Setter);
        self.is_signature
            && self.identity.is_none()
            && !is_accessor
            && (&self.path, self.kind, self.owner) == (&other.path, other.kind, other.owner)
    }

    /// Whether the two are functions that the types of their parameters tell apart.
    pub fn is_told_apart_from(&self, other: &Self) -> bool {
        self.identity.zip(other.identity).is_some_and(|(own, other)| own != other)
    }

    /// Whether an operation's `target` selects it.
    pub fn is_a(&self, target: Kind) -> bool {
        let is_function = self.function.is_some();
        self.kind == target
            || self.binding == Some(target)
            || match target {
                Kind::Function => is_function,
                Kind::ArrowFunction => {
                    is_function && matches!(self.kind, Kind::Constant | Kind::Variable | Kind::Property)
                }
                Kind::Method => {
                    is_function
                        && (self.is_a(Kind::Property)
                            || matches!(self.kind, Kind::Constructor | Kind::Getter | Kind::Setter))
                }
                Kind::Variable => self.is_a(Kind::Constant),
                _ => false,
            }
    }

    fn shifted(&self, splices: &[Splice]) -> Self {
        let shift = |span: &Span| splice::map_span(splices, span);
        Self {
            name: self.name.as_ref().map(shift),
            node: shift(&self.node),
            outer: shift(&self.outer),
            extent: shift(&self.extent),
            function: self.function.as_ref().map(shift),
            body: self.body.as_ref().map(shift),
            ..self.clone()
        }
    }
}

pub struct Symbols(Vec<Symbol>);

impl std::ops::Deref for Symbols {
    type Target = [Symbol];

    fn deref(&self) -> &[Symbol] {
        &self.0
    }
}

impl Symbols {
    pub fn of(document: &Document) -> Self {
        Self::numbered(walker::collect(document, document.root(), None, &(0..usize::MAX)))
    }

    fn numbered(mut symbols: Vec<Symbol>) -> Self {
        symbols.sort_by_key(|symbol| symbol.outer.start);
        let mut groups: FxHashMap<u64, Group> = FxHashMap::with_capacity_and_hasher(symbols.len(), Default::default());
        let mut owners: Vec<usize> = Vec::new();
        for (index, symbol) in symbols.iter_mut().enumerate() {
            owners.truncate(symbol.depth);
            symbol.owner = owners.last().copied();
            owners.resize(symbol.depth + 1, index);
            symbol.ordinal = groups.entry(symbol.path_hash).or_default().add(symbol);
        }
        for symbol in &mut symbols {
            symbol.numbered = groups.get(&symbol.path_hash).is_some_and(|group| group.numbers(symbol));
        }
        Self(symbols)
    }

    /// The innermost function whose body holds every splice, clear of its first and last byte.
    pub fn function_around(&self, splices: &[Splice]) -> Option<(&Symbol, &Span)> {
        let changed = splices.first()?.old.start..splices.last()?.old.end;
        let bodies = self
            .iter()
            .filter(|symbol| symbol.function.is_some())
            .filter_map(|symbol| Some((symbol, symbol.body.as_ref()?)));
        bodies
            .filter(|(_, body)| body.start < changed.start && changed.end < body.end)
            .min_by_key(|(_, body)| body.len())
    }

    /// The symbols after an edit, from a walk of the code near it alone.
    pub fn after_edit(&self, before: &Document, after: &Document, splices: &[Splice]) -> Option<Self> {
        if before.root().has_error() || after.root().has_error() {
            return None;
        }
        self.after_edit_in_body(before, after, splices).or_else(|| self.after_edit_at_top(before, after, splices))
    }

    /// Reads the top-level statements that changed again, with a neighbour on each side, whose comments may have.
    fn after_edit_at_top(&self, before: &Document, after: &Document, splices: &[Splice]) -> Option<Self> {
        extension::of(after.language).reads_statements_alone(after.language).then_some(())?;
        let (first, last, statements) = (splices.first()?, splices.last()?, after.root().items());
        let from = statements.partition_point(|it| it.end_byte() < first.new.start).saturating_sub(1);
        let to = statements.partition_point(|it| it.start_byte() <= last.new.end) + 1;
        let start_of = |index: usize| {
            if index == 0 { 0 } else { statements.get(index).map_or(after.text.len() + 1, Node::start_byte) }
        };
        let fresh = start_of(from)..start_of(to);
        let replaced = fresh.start..fresh.end - last.new.end + last.old.end;
        let was_a_start = |offset: usize| {
            let is_start = |node: Node| node.start_byte() == offset;
            offset == 0
                || offset > before.text.len()
                || before.root().first_child_for_byte(offset).is_some_and(is_start)
        };
        (was_a_start(replaced.start) && was_a_start(replaced.end)).then_some(())?;
        // A statement's node may hold the comments above the next one.
        let mut symbols = walker::collect(after, after.root(), None, &(start_of(from.saturating_sub(1))..fresh.end));
        symbols.retain(|symbol| fresh.contains(&symbol.node.start));
        symbols.extend(self.iter().filter(|it| !replaced.contains(&it.node.start)).map(|it| it.shifted(splices)));
        Some(Self::numbered(symbols))
    }

    fn after_edit_in_body(&self, before: &Document, after: &Document, splices: &[Splice]) -> Option<Self> {
        let (owner, old_body) = self.function_around(splices)?;
        let old_node = before.outermost_at(old_body).filter(|node| before.language.is_container(*node))?;
        let node = after
            .outermost_at(&splice::map_span(splices, old_body))
            .filter(|node| node.kind_id() == old_node.kind_id())?;
        let mut symbols = Vec::with_capacity(self.len());
        symbols.extend(
            self.iter().filter(|symbol| !contains(old_body, &symbol.node)).map(|symbol| symbol.shifted(splices)),
        );
        symbols.extend(walker::collect(after, node, Some(owner.shifted(splices)), &(0..usize::MAX)));
        Some(Self::numbered(symbols))
    }

    /// The innermost symbol at `offset` that an outline can show.
    pub fn enclosing(&self, offset: usize) -> Option<&Symbol> {
        let started = self.get(..self.partition_point(|symbol| symbol.outer.start <= offset))?;
        started.iter().rfind(|symbol| symbol.listing != Listing::Never && offset < symbol.outer.end)
    }

    /// The symbol directly around this one.
    pub fn parent(&self, symbol: &Symbol) -> Option<&Symbol> {
        self.iter().rfind(|other| other.depth < symbol.depth && contains(&other.outer, &symbol.outer))
    }

    /// The symbols directly in this one.
    pub fn children<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Symbol> {
        self.iter().filter(|other| other.depth == symbol.depth + 1 && contains(&symbol.outer, &other.outer))
    }
}

/// The symbols that share a path.
#[derive(Default)]
struct Group {
    count: usize,
    signatures: usize,
    getters: usize,
    setters: usize,
    functions: usize,
    owner: Option<usize>,
    /// As with the members of an interface and a constant that share a name.
    has_several_owners: bool,
    identity: Option<u64>,
    has_several_identities: bool,
}

impl Group {
    fn add(&mut self, symbol: &Symbol) -> usize {
        match symbol.kind {
            Kind::Getter => self.getters += 1,
            Kind::Setter => self.setters += 1,
            _ if symbol.is_signature => self.signatures += 1,
            Kind::Function | Kind::Method | Kind::Constructor if self.signatures == self.count => self.functions += 1,
            _ => {}
        }
        self.has_several_owners |= self.count > 0 && self.owner != symbol.owner;
        self.has_several_identities |= self.count > 0 && self.identity != symbol.identity;
        (self.owner, self.identity) = (symbol.owner, symbol.identity);
        self.count += 1;
        self.count
    }

    /// An accessor is told from its twin by `target`, and an implementation has the plain address.
    fn numbers(&self, symbol: &Symbol) -> bool {
        if self.identity.is_some() {
            let is_the_definition = self.signatures + 1 == self.count && !symbol.is_signature;
            return self.count > 1 && (self.has_several_identities || !is_the_definition);
        }
        let accessor_pair = (self.count, self.getters, self.setters) == (2, 1, 1);
        let implementation = self.functions == 1 && self.signatures + 1 == self.count && !symbol.is_signature;
        self.count > 1 && !accessor_pair && (!implementation || self.has_several_owners)
    }
}

pub fn function_node<'a>(document: &'a Document, symbol: &Symbol) -> Result<Node<'a>> {
    document.node_at(symbol.function.as_ref().ok_or_else(|| Error::internal("the symbol is no function"))?)
}

#[cfg(test)]
mod tests;
