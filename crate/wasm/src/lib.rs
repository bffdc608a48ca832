//! The engine's exports, as a wasm module.

#[cfg(target_arch = "wasm32")]
mod heap;

pub use symgraft::*;
