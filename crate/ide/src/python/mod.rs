//! What only Python has.

pub mod actions;
pub mod references;
