//! The mirror of the workspace's files, its ignore rules, and which file an import names. It does not know ranking.

mod ignore_rules;
mod imports;
pub mod inquiry;
mod javascript;
pub mod listing;
mod module_tree;
mod package_folders;
pub mod paths;
pub mod project;
pub mod python;
pub mod scope;
mod search_paths;
mod sources;

pub use imports::ImportResolver;
pub use javascript::mentions::{Mention, mentions};
pub use javascript::{Resolution, Resolver};
pub use project::{Project, ProjectFile, SkippedFile};
pub use scope::{Scope, ScopeInput};
pub use sources::Sources;
