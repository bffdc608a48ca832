//! The actions that need scopes or the module graph.

#![allow(
    clippy::mutable_key_type,
    reason = "a `Spot` is hashed by its file's address and its node, which never change"
)]

pub mod analysis;
mod conflicts;
mod globals;
pub mod impact;
mod missing;
pub mod references;
mod relocate;
mod rename;
mod report;
mod specifier;
mod subject;
pub mod unused;

pub use rename::Renaming;

use crate::edit::{Action, Run};

pub static ALL: &[Action] = &[
    Action { name: "rename", run: Run::Batch(rename::in_file) },
    Action { name: "rename_global", run: Run::Batch(rename::in_workspace) },
    Action { name: "move", run: Run::Batch(relocate::run) },
    Action { name: "fix_missing_imports", run: Run::Batch(missing::fix_missing_imports) },
    Action { name: "fix_unused", run: Run::Batch(unused::fix_unused) },
];
