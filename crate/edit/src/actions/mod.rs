//! The actions that languages share, each written once against a language's spec and queries.

pub mod body;
mod declarators;
pub mod decorators;
pub mod doc_comments;
pub mod file;
pub mod imports;
pub mod members;
mod parameter_lists;
pub mod parameters;
pub mod placement;
pub mod rename;
pub mod replace;
mod replace_in_body;
pub mod supertypes;
#[cfg(test)]
mod tests;
mod unreachable;
pub mod values;

use syntax::Language;

use crate::Action;

pub use self::rename::RENAME;

static ALL: &[&[Action]] = &[
    body::ACTIONS,
    decorators::ACTIONS,
    doc_comments::ACTIONS,
    file::ACTIONS,
    imports::ACTIONS,
    members::ACTIONS,
    parameters::ACTIONS,
    placement::ACTIONS,
    &[RENAME],
    replace::ACTIONS,
    replace_in_body::ACTIONS,
    supertypes::ACTIONS,
    values::ACTIONS,
];

/// The shared actions that mean something in the language.
pub fn of(language: &Language) -> impl Iterator<Item = &'static Action> {
    let widened = decorators::ON_ANY.iter().filter(|_| language.spec.editing.decorators.on_any);
    widened.chain(ALL.iter().copied().flatten()).filter(|action| !language.spec.editing.lacks.has(action.name))
}

/// What does the job of an action that a language lacks.
pub fn substitute_for(action: &str) -> &'static str {
    match action {
        "change_signature" => {
            "add_parameter or remove_parameter, and replace_all with a structural pattern for the calls"
        }
        "safe_delete" => "remove, which warns of the uses that are left",
        "move" => "add_function in the new file, and remove in the old one",
        "add_named_import" | "fix_missing_imports" => "add_import",
        "remove_named_import" | "organize_imports" | "fix_unused" => "remove_import",
        "set_module_specifier" => "remove_import and add_import",
        "add_getter" | "add_setter" | "add_constructor" => "add_method or add_function",
        "add_interface" | "add_type_alias" | "add_enum" | "add_namespace" | "extract_interface" => "insert_text",
        "add_export_declaration" | "add_named_reexport" => "insert_text",
        "add_function" => "add_method",
        "add_overload" => "insert_before",
        _ => "replace_in_body, or replace with the whole declaration",
    }
}
