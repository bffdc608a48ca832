//! What only Python has.

pub mod actions;
pub mod refactor;
pub mod references;
