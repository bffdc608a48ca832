//! The mirror of the workspace's files, its ignore rules, and which file an import names. It does not know ranking.

mod config;
pub mod listing;
mod packages;
pub mod paths;
pub mod project;
mod resolver;
pub mod scope;
mod sources;
mod specifiers;

pub use project::{Project, ProjectFile, SkippedFile};
pub use resolver::{Resolution, Resolver};
pub use scope::{Scope, ScopeInput};
pub use sources::Sources;
pub use specifiers::{Mention, mentions};
