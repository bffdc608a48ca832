//! The actions that only TypeScript and JavaScript have, and those that they carry out in a way of their own.

mod arrow;
mod commonjs;
mod declaration;
mod exports;
mod file;
mod heritage;
pub mod hooks;
pub mod imports;
mod interface;
mod members;
mod modifiers;
mod parameters;
pub mod remove;
mod replace;
mod signatures;
mod snippet;
pub mod structure;
#[cfg(test)]
mod tests;
mod types;
mod unwrap;
mod values;
mod variables;

use edit::Action;

pub static ALL: &[&[Action]] = &[
    exports::ACTIONS,
    file::ACTIONS,
    imports::ACTIONS,
    interface::ACTIONS,
    members::ACTIONS,
    modifiers::ACTIONS,
    parameters::ACTIONS,
    remove::ACTIONS,
    replace::ACTIONS,
    signatures::ACTIONS,
    types::ACTIONS,
    unwrap::ACTIONS,
    values::ACTIONS,
    variables::ACTIONS,
];
