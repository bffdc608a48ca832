//! An edit is a value: an action turns a document and an operation into a `Change`, a `Draft`
//! applies changes to one file behind the syntax gate, and a `Batch` holds the drafts of one call.

pub mod actions;
pub mod arguments;
pub mod batch;
pub mod block;
mod change;
pub mod declaration;
pub mod draft;
pub mod entries;
mod gate;
mod head;
mod hooks;
mod line_edits;
pub mod operation;
pub mod patch;
pub mod primitives;
pub mod rewrite;
pub mod run;
mod snippet;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod together;
mod uncertain;
pub mod undo;
mod whole_files;

pub use batch::{Batch, Plan};
pub use change::{Change, Replacement, Shape};
pub use head::Head;
pub use hooks::Hooks;
pub use operation::{Operation, given};
pub use primitives::lines;
pub use primitives::lines::{Braces, Side};
pub use primitives::list::{Item, List};
pub use snippet::{Fragments, Snippet, first_word, malformed};
use symbols::{Document, Found, Kind, Symbol, function_node};
use syntax::Node;
use text::{Error, ErrorCode, Result, Span};
pub use uncertain::UncertainPlace;

pub struct Action {
    pub name: &'static str,
    pub run: Run,
}

impl Action {
    pub const fn file(name: &'static str, run: fn(&Document, &Operation) -> Result<Change>) -> Self {
        Self { name, run: Run::File(run) }
    }

    pub const fn batch(name: &'static str, run: fn(&mut Batch, &Operation) -> Result<()>) -> Self {
        Self { name, run: Run::Batch(run) }
    }
}

pub enum Run {
    Symbol(SymbolAction),
    /// Works on a file, with no target.
    File(fn(&Document, &Operation) -> Result<Change>),
    /// Takes several steps, or changes several files.
    Batch(fn(&mut Batch, &Operation) -> Result<()>),
}

#[derive(Clone, Copy)]
pub struct SymbolAction {
    /// The targets on which it makes sense. Empty means any.
    pub takes: &'static [Kind],
    /// Whether it can destroy code, and so is refused on a symbol that someone else changed.
    pub overwrites: bool,
    /// Whether it can destroy members of its target, so that only a change to those makes it stale.
    pub overwrites_members: bool,
    /// Whether a plain address may stand for overloads that have no implementation.
    pub takes_overload_sets: bool,
    /// Whether what it writes depends on other symbols, so that it must see each earlier operation's result.
    pub reads_neighbours: bool,
    /// For a symbol that is no function, finds a signature in it on which the action works too.
    pub signature_in: fn(&Document, &Symbol) -> Option<Span>,
    pub run: fn(&Target) -> Result<Change>,
}

pub const ANY: &[Kind] = &[];
pub const FUNCTIONS: &[Kind] = &[Kind::Function];

impl SymbolAction {
    pub const fn new(takes: &'static [Kind], run: fn(&Target) -> Result<Change>) -> Self {
        Self {
            takes,
            overwrites: false,
            overwrites_members: false,
            takes_overload_sets: false,
            reads_neighbours: false,
            signature_in: |_, _| None,
            run,
        }
    }

    pub const fn overwriting(self) -> Self {
        Self { overwrites: true, ..self }
    }

    pub const fn overwriting_members(self) -> Self {
        Self { overwrites_members: true, ..self }
    }

    pub const fn on_overload_sets(self) -> Self {
        Self { takes_overload_sets: true, ..self }
    }

    pub const fn reading_neighbours(self) -> Self {
        Self { reads_neighbours: true, ..self }
    }

    pub const fn or_signature(self, signature_in: fn(&Document, &Symbol) -> Option<Span>) -> Self {
        Self { signature_in, ..self }
    }

    /// The same action, carried out by a language's own function.
    pub const fn by(self, run: fn(&Target) -> Result<Change>) -> Self {
        Self { run, ..self }
    }

    pub const fn named(self, name: &'static str) -> Action {
        Action { name, run: Run::Symbol(self) }
    }

    pub fn fits(&self, symbol: &Symbol) -> bool {
        self.takes.is_empty() || self.takes.iter().any(|&kind| symbol.is_a(kind))
    }
}

/// What an action on a symbol is given.
pub struct Target<'a> {
    pub document: &'a Document,
    pub operation: &'a Operation,
    pub symbol: &'a Symbol,
    pub found: &'a Found,
    pub hooks: &'a hooks::Hooks,
}

impl<'a> Target<'a> {
    /// The node of the function that the symbol is or holds.
    pub fn function(&self) -> Result<Node<'a>> {
        function_node(self.document, self.symbol)
    }

    pub fn own_name(&self) -> Option<&'a str> {
        self.symbol.name.as_ref().map(|name| self.document.part(name))
    }

    /// The action has no meaning on this symbol. `why` completes "it …" and gives the next step.
    pub fn unsupported(&self, why: &str) -> Error {
        let (action, address) = (&self.operation.action, self.symbol.address());
        ErrorCode::UnsupportedAction.error(format!("{action} does not apply to `{address}`: it {why}"))
    }
}
