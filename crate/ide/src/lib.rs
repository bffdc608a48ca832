//! Actions particular to a language; references, renames and moves; review.

pub mod ast_edit;
pub mod codemod;
mod file_actions;
mod impact;
mod import_statements;
pub mod javascript;
pub mod languages;
pub mod leads;
pub mod patch;
mod project_batch;
mod python;
pub mod references;
mod rename_by_name;
mod rename_by_server;
pub mod review;
mod safe_delete;
mod signature;
pub mod steps;
#[cfg(test)]
mod testing;
mod usage;
