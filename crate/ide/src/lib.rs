//! Actions particular to a language; references, renames and moves; review.

pub mod ast_edit;
mod impact;
pub mod javascript;
pub mod languages;
pub mod patch;
mod project_batch;
mod python;
pub mod references;
pub mod review;
pub mod steps;
#[cfg(test)]
mod testing;
