//! The actions that only Python has, and those that it carries out in a way of its own.

mod asynchrony;
mod bases;
mod docstring;
mod imports;
mod members;
mod parameters;
mod replace;
#[cfg(test)]
mod tests;

use edit::block::Suite;
use edit::{Action, Hooks, Target};
use text::Result;

use super::references::PythonFinder;

pub static ALL: &[&[Action]] =
    &[asynchrony::ACTIONS, docstring::ACTIONS, imports::ACTIONS, members::ACTIONS, replace::ACTIONS];

pub static HOOKS: Hooks = Hooks {
    insert_parameter: |signature, position, new| {
        Ok((parameters::insert(signature, position, new)?, new.code.to_owned()))
    },
    remove_parameter: parameters::remove,
    finder: |document| Box::new(PythonFinder::new(document)),
    supertypes: bases::clause,
    carry_over: docstring::carry_over,
    ..Hooks::NONE
};

/// The body of the target, which must be a `def` or a `class`.
fn suite_of<'a>(target: &Target<'a>) -> Result<Suite<'a>> {
    let why = "is a lambda, which is only an expression. Use replace, and make it a `def` if it needs more.";
    let block = edit::actions::body::block_of(target).ok_or_else(|| target.unsupported(why))?;
    Ok(Suite::of(target.document, block))
}
