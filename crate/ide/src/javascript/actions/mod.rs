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

pub static ALL: &[Action] = &[
    // Whole symbols
    replace::REPLACE.named("replace"),
    remove::REMOVE,
    unwrap::UNWRAP,
    interface::EXTRACT_INTERFACE,
    // Signatures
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
    // Members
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
    file::ADD_NAMESPACE,
];
