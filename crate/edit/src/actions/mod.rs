//! The actions that languages share, each written once against a language's spec and queries.

pub mod body;
pub mod decorators;
pub mod doc_comments;
pub mod file;
pub mod imports;
pub mod members;
pub mod parameters;
pub mod placement;
mod rename;
pub mod replace;
mod replace_in_body;
#[cfg(test)]
mod tests;
mod unreachable;
pub mod values;

use syntax::language::Language;

use crate::Action;

static ALL: &[Action] = &[
    // Whole symbols
    replace::REPLACE.named("replace"),
    replace_in_body::REPLACE_IN_BODY,
    placement::INSERT_BEFORE,
    placement::INSERT_AFTER,
    placement::REMOVE.named("remove"),
    rename::RENAME,
    // Bodies and signatures
    body::SET_BODY.named("set_body"),
    body::ADD_STATEMENT,
    body::INSERT_STATEMENT,
    body::REMOVE_STATEMENT,
    parameters::ADD_PARAMETER.named("add_parameter"),
    parameters::REMOVE_PARAMETER.named("remove_parameter"),
    values::SET_RETURN_TYPE.named("set_return_type"),
    values::SET_TYPE.named("set_type"),
    values::SET_INITIALIZER.named("set_initializer"),
    values::REMOVE_INITIALIZER.named("remove_initializer"),
    decorators::ADD_DECORATOR,
    decorators::REMOVE_DECORATOR,
    doc_comments::ADD_JSDOC,
    doc_comments::REMOVE_JSDOC,
    // Members
    Action::batch("add_property", members::add_member),
    Action::batch("add_method", members::add_member),
    Action::batch("add_member", members::add_member),
    Action::batch("remove_property", members::remove_member),
    Action::batch("remove_method", members::remove_member),
    Action::batch("remove_member", members::remove_member),
    // Files
    Action::file("add_import", imports::add_import),
    Action::file("remove_import", imports::remove_import),
    file::ADD_FUNCTION,
    file::ADD_CLASS,
    file::ADD_INTERFACE,
    file::ADD_TYPE_ALIAS,
    file::ADD_ENUM,
    file::ADD_VARIABLE,
    Action::batch("insert_text", file::insert_text),
];

/// The shared actions that mean something in the language.
pub fn of(language: &Language) -> impl Iterator<Item = &'static Action> {
    ALL.iter().filter(|action| !language.spec.editing.lacks.has(action.name))
}

/// What does the job of an action that a language lacks.
pub fn substitute_for(action: &str) -> &'static str {
    match action {
        "rename_global" => "rename in each file that search_text finds",
        "move" => "add_function in the new file, and remove in the old one",
        "add_named_import" | "fix_missing_imports" => "add_import",
        "remove_named_import" | "organize_imports" | "fix_unused" => "remove_import",
        "set_module_specifier" => "remove_import and add_import",
        "add_getter" | "add_setter" | "add_constructor" => "add_method or add_function",
        "add_interface" | "add_type_alias" | "add_enum" | "add_namespace" | "extract_interface" => "insert_text",
        "add_export_declaration" | "add_named_reexport" => "insert_text",
        "add_overload" => "insert_before",
        _ => "replace_in_body, or replace with the whole declaration",
    }
}
