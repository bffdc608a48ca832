//! The files of the whole workspace, as the SDK mirrors them into the engine.

#[derive(Default)]
pub struct Project {}
