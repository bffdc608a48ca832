//! The index of the project, and the searches on it.

pub mod callers;
pub mod candidates;
pub mod conditions;
pub mod imports;
pub mod index;
mod loops;
pub mod map;
mod pattern;
mod rank;
pub mod recall;
mod rules;
mod sieve;
mod standing;
mod terms;
pub mod text;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// What is worked out from one file's text, each part on first need. It goes when the text changes.
#[derive(Default)]
pub struct Derived {
    entry: index::Entry,
    terms: OnceCell<terms::Terms>,
    offers: OnceCell<Box<[map::Offer]>>,
    sieve: sieve::LazySieve,
    /// The files that it imports, and the project's layout when they were resolved.
    imported: RefCell<Option<(u32, Rc<[String]>)>>,
}

/// What the searches keep that belongs to no one file.
#[derive(Default)]
pub struct State {
    store: index::Store,
    last_pattern: RefCell<Option<Rc<pattern::Pattern>>>,
}
