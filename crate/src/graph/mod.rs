//! Which module imports what from which.

#[derive(Default)]
pub struct Graph {}
