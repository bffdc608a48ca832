//! The actions of Python: one line each here, one file to a family.

mod body;
mod code;
mod decorators;
mod docstring;
mod file;
mod fragment;
mod imports;
mod members;
mod parameters;
mod placement;
mod rename;
mod replace;
mod suite;
mod types;

use edit::Action;
use text::error::{Error, ErrorCode};

pub static ALL: &[Action] = &[
    // Whole symbols
    replace::REPLACE,
    fragment::REPLACE_IN_BODY,
    placement::INSERT_BEFORE,
    placement::INSERT_AFTER,
    placement::REMOVE,
    rename::RENAME,
    // Bodies and signatures
    body::SET_BODY,
    body::ADD_STATEMENT,
    body::INSERT_STATEMENT,
    body::REMOVE_STATEMENT,
    parameters::ADD_PARAMETER,
    parameters::REMOVE_PARAMETER,
    types::SET_RETURN_TYPE,
    types::SET_TYPE,
    types::SET_INITIALIZER,
    types::REMOVE_INITIALIZER,
    decorators::SET_ASYNC,
    decorators::ADD_DECORATOR,
    decorators::REMOVE_DECORATOR,
    docstring::ADD_JSDOC,
    docstring::REMOVE_JSDOC,
    // Members
    members::ADD_PROPERTY,
    members::ADD_METHOD,
    members::ADD_MEMBER,
    members::REMOVE_PROPERTY,
    members::REMOVE_METHOD,
    members::REMOVE_MEMBER,
    members::ADD_CONSTRUCTOR,
    members::ADD_GETTER,
    members::ADD_SETTER,
    types::SET_EXTENDS,
    types::ADD_EXTENDS,
    types::REMOVE_EXTENDS,
    // Files
    imports::ADD_IMPORT,
    imports::ADD_NAMED_IMPORT,
    imports::REMOVE_IMPORT,
    imports::REMOVE_NAMED_IMPORT,
    imports::SET_MODULE_SPECIFIER,
    file::ADD_FUNCTION,
    file::ADD_CLASS,
    file::ADD_VARIABLE,
    file::INSERT_TEXT,
];

/// `owner` has no `what` of that name, but has the `known` ones.
fn missing(owner: &str, what: &str, name: &str, known: Vec<String>) -> Error {
    let shown = known.iter().take(40).map(String::as_str).collect::<Vec<_>>().join(", ");
    let choice = if known.is_empty() { "It has none.".to_owned() } else { format!("Use one of: {shown}.") };
    let error = ErrorCode::SymbolNotFound.error(format!("`{owner}` has no {what} `{name}`. {choice}"));
    error.with(|details| details.candidates = Some(known))
}
