//! Actions particular to a language; references, renames and moves; review.

pub mod ast_edit;
pub mod javascript;
pub mod languages;
mod project_batch;
mod python;
pub mod references;
mod rename;
pub mod review;
#[cfg(test)]
mod testing;
