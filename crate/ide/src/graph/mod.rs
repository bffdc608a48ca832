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
