//! What only TypeScript and JavaScript have.

pub mod actions;
pub mod refactor;
pub mod style;
