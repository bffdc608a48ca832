//! The actions that need scopes or the module graph.

#![allow(
    clippy::mutable_key_type,
    reason = "a `NodeRef` is hashed by its file's address and its node, which never change"
)]

pub mod analysis;
mod call_sites;
mod conflicts;
mod contracts;
pub mod deletion;
mod doc_names;
mod doc_tags;
pub mod effects;
mod globals;
pub(crate) mod impact;
mod jsx;
mod missing;
pub mod moved_files;
pub mod references;
mod relocate;
mod rename;
mod report;
pub mod scripts;
mod specifier;
mod subject;
pub mod unused;

/// What a call has worked out so far, by a hash of all that it depends on. A call starts over
/// once the SDK has read the files to change, and need not search the workspace again.
pub type Renamings = rustc_hash::FxHashMap<u64, rename::Renaming>;

use super::actions::{imports, structure};
use crate::project_batch::ProjectAction;

pub static ALL: &[ProjectAction] = &[
    ProjectAction { name: "rename", run: rename::run },
    ProjectAction { name: "rename_global", run: rename::run },
    ProjectAction { name: "move", run: relocate::run },
    ProjectAction { name: "change_signature", run: call_sites::change_signature },
    crate::safe_delete::ACTION,
    ProjectAction { name: "fix_missing_imports", run: missing::fix_missing_imports },
    ProjectAction { name: "fix_unused", run: unused::fix_unused },
    ProjectAction { name: "organize_imports", run: imports::organize_imports },
    ProjectAction { name: "set_structure", run: structure::set_structure },
];
