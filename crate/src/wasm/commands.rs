//! The exports for runner output.
