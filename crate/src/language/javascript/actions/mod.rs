//! The actions of TypeScript and JavaScript: one line each here, one file to a family.

mod body;
pub mod imports;
mod modifiers;
mod parameters;
pub mod placement;
pub mod replace;
pub mod seams;
mod types;

use crate::edit::{Action, actions};

pub static ALL: &[Action] = &[
    // Whole symbols
    replace::REPLACE,
    actions::REPLACE_IN_BODY,
    placement::INSERT_BEFORE,
    placement::INSERT_AFTER,
    placement::REMOVE,
    // Bodies and signatures
    body::SET_BODY,
    body::ADD_STATEMENT,
    body::INSERT_STATEMENT,
    body::REMOVE_STATEMENT,
    parameters::ADD_PARAMETER,
    parameters::REMOVE_PARAMETER,
    types::SET_RETURN_TYPE,
    modifiers::SET_ASYNC,
];
