//! The actions that need scopes or the module graph.

use crate::edit::Action;

pub static ALL: &[Action] = &[];
