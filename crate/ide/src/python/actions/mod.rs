//! The actions that only Python has, and those that it carries out in a way of its own.

mod asynchrony;
mod bases;
mod docstring;
pub mod hooks;
mod imports;
mod members;
mod parameters;
mod replace;
#[cfg(test)]
mod tests;

use edit::block::indented::Suite;
use edit::{Action, Target};
use text::error::Result;

pub static ALL: &[Action] = &[
    replace::REPLACE.named("replace"),
    asynchrony::SET_ASYNC,
    docstring::ADD_JSDOC,
    docstring::REMOVE_JSDOC,
    members::ADD_CONSTRUCTOR,
    members::ADD_GETTER,
    members::ADD_SETTER,
    bases::SET_EXTENDS,
    bases::ADD_EXTENDS,
    bases::REMOVE_EXTENDS,
    Action::batch("add_import", imports::add_import),
    Action::batch("add_named_import", imports::add_import),
    Action::batch("remove_import", imports::remove_import),
    Action::batch("remove_named_import", imports::remove_import),
    Action::file("set_module_specifier", imports::set_module_specifier),
];

/// The body of the target, which must be a `def` or a `class`.
fn suite_of<'a>(target: &Target<'a>) -> Result<Suite<'a>> {
    let why = "is a lambda, which is only an expression. Use replace, and make it a `def` if it needs more.";
    let block = edit::actions::body::block_of(target).ok_or_else(|| target.unsupported(why))?;
    Ok(Suite::of(target.document, block))
}
