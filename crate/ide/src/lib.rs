//! Actions particular to a language; references, renames and moves; review.

pub mod ast_edit;
pub mod engine;
pub mod graph;
pub mod javascript;
pub mod observe;
pub mod project;
mod project_batch;
mod python;
pub mod review;
pub mod search;
