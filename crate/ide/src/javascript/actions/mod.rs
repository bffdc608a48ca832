//! The actions of TypeScript and JavaScript: one line each here, one file to a family.

mod blocks;
mod body;
mod commonjs;
mod declaration;
mod decorators;
mod exports;
mod file;
mod head;
mod heritage;
pub mod imports;
mod interface;
mod jsdoc;
mod members;
mod modifiers;
mod parameters;
pub mod placement;
pub mod replace;
pub mod seams;
mod signatures;
mod snippet;
pub mod structure;
mod types;
mod unwrap;
mod values;
mod variables;

use edit::{Action, actions};

pub static ALL: &[Action] = &[
    // Whole symbols
    replace::REPLACE.named("replace"),
    actions::REPLACE_IN_BODY,
    placement::INSERT_BEFORE,
    placement::INSERT_AFTER,
    placement::REMOVE,
    unwrap::UNWRAP,
    interface::EXTRACT_INTERFACE,
    // Bodies and signatures
    body::SET_BODY.named("set_body"),
    body::ADD_STATEMENT,
    body::INSERT_STATEMENT,
    body::REMOVE_STATEMENT,
    parameters::ADD_PARAMETER,
    parameters::REMOVE_PARAMETER,
    types::SET_RETURN_TYPE,
    types::SET_TYPE,
    values::SET_INITIALIZER,
    values::REMOVE_INITIALIZER,
    signatures::ADD_TYPE_PARAMETER,
    signatures::ADD_OVERLOAD,
    modifiers::SET_ASYNC,
    modifiers::SET_GENERATOR,
    exports::SET_EXPORT,
    exports::SET_DEFAULT_EXPORT,
    modifiers::SET_ABSTRACT,
    modifiers::SET_STATIC,
    modifiers::SET_READONLY,
    modifiers::SET_OPTIONAL,
    modifiers::SET_OVERRIDES,
    modifiers::SET_AMBIENT,
    modifiers::SET_CONST_ENUM,
    modifiers::SET_SCOPE,
    variables::SET_DECLARATION_KIND,
    decorators::ADD_DECORATOR,
    decorators::REMOVE_DECORATOR,
    jsdoc::ADD_JSDOC,
    jsdoc::REMOVE_JSDOC,
    // Members
    members::ADD_PROPERTY,
    members::ADD_METHOD,
    members::ADD_MEMBER,
    members::REMOVE_PROPERTY,
    members::REMOVE_METHOD,
    members::REMOVE_MEMBER,
    members::SET_VALUE,
    members::ADD_CONSTRUCTOR,
    members::ADD_GETTER,
    members::ADD_SETTER,
    heritage::SET_EXTENDS,
    heritage::ADD_EXTENDS,
    heritage::REMOVE_EXTENDS,
    heritage::ADD_IMPLEMENTS,
    heritage::REMOVE_IMPLEMENTS,
    // Files
    file::ADD_FUNCTION,
    file::ADD_CLASS,
    file::ADD_INTERFACE,
    file::ADD_TYPE_ALIAS,
    file::ADD_ENUM,
    file::ADD_VARIABLE,
    file::ADD_NAMESPACE,
    file::INSERT_TEXT,
];
