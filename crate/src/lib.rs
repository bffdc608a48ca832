//! The Symgraft engine. It takes bytes and returns values: no IO, no clock.
//! `docs/architecture.md` has the map and the invariants.

pub mod changes;
pub mod document;
pub mod edit;
pub mod engine;
pub mod error;
pub mod file;
pub mod graph;
pub mod language;
pub mod observe;
mod order;
pub mod project;
pub mod search;
pub mod seen;
pub mod symbols;
pub mod syntax;
pub mod text;
pub mod tools;
mod wasm;
