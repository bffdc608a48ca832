//! Which module a specifier names. What a module exports, and who uses it, is in the language's `refactor`.

mod config;
mod packages;
pub mod paths;
mod resolver;
pub mod sources;
mod specifiers;

pub use resolver::{Resolution, Resolver};
pub use sources::Sources;
pub use specifiers::{Mention, mentions};

#[derive(Default)]
pub struct Graph {
    /// Whether the SDK brought the project up to date for the call under way.
    pub has_project: bool,
    /// What the call has worked out so far, by a hash of all that it depends on. A call starts over
    /// once the SDK has read the files to change, and need not search the workspace again.
    pub renamings: rustc_hash::FxHashMap<u64, crate::language::javascript::refactor::Renaming>,
}
