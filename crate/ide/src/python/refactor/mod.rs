//! The actions on Python that cross files.

mod call_sites;
pub mod deletion;
mod imports;
pub mod moved_files;
pub mod references;
mod relocate;
mod rename;

use edit::UncertainPlace;

use super::references::project::{Module, Modules};
use crate::project_batch::ProjectAction;

pub static ALL: &[ProjectAction] = &[
    ProjectAction { name: "rename_global", run: rename::run },
    ProjectAction { name: "move", run: relocate::run },
    ProjectAction { name: "change_signature", run: call_sites::change_signature },
    crate::safe_delete::ACTION,
];

fn place(module: &Module, offset: usize, reason: &str) -> UncertainPlace {
    UncertainPlace::at(module.path, &module.document.text, offset, reason)
}

fn unsearched(modules: &Modules) -> Vec<UncertainPlace> {
    modules.skipped().iter().map(|it| UncertainPlace::unsearched(&it.path, &it.reason)).collect()
}
