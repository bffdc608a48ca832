//! Each language's actions: the shared ones, under any that its own Rust brings.

use edit::{Action, Hooks};
use itertools::Itertools;
use syntax::Language;

use crate::project_batch::ProjectAction;
use crate::{file_actions, javascript, python, rename_by_name};

struct Extension {
    hooks: &'static Hooks,
    actions: &'static [&'static [Action]],
    project_actions: &'static [ProjectAction],
}

static JAVASCRIPT: Extension = Extension {
    hooks: &javascript::actions::hooks::HOOKS,
    actions: javascript::actions::ALL,
    project_actions: javascript::refactor::ALL,
};
static PYTHON: Extension =
    Extension { hooks: &python::actions::HOOKS, actions: python::actions::ALL, project_actions: python::refactor::ALL };
static NONE: Extension = Extension { hooks: &Hooks::NONE, actions: &[], project_actions: rename_by_name::ACTIONS };

fn extension(language: &Language) -> &'static Extension {
    match language.id {
        "javascript" | "typescript" | "tsx" | "vue" | "svelte" => &JAVASCRIPT,
        "python" => &PYTHON,
        _ => &NONE,
    }
}

pub fn is_ecma(language: &Language) -> bool {
    std::ptr::eq(extension(language), &JAVASCRIPT)
}

pub fn hooks(language: &Language) -> &'static Hooks {
    extension(language).hooks
}

/// The actions on one file. Of two with one name, the first counts.
pub fn actions(language: &Language) -> impl Iterator<Item = &'static Action> {
    extension(language).actions.iter().copied().flatten().chain(edit::actions::of(language))
}

/// The actions that may look at other files.
pub fn project_actions(language: &Language) -> &'static [ProjectAction] {
    extension(language).project_actions
}

/// As a model reads them in the schema: the most used first, and each family together. Any other follows.
const SCHEMA_ORDER: &str = "replace replace_in_body insert_before insert_after remove rename rename_global move \
    change_signature safe_delete move_file delete_file unwrap \
    extract_interface set_structure set_body add_statement insert_statement remove_statement \
    add_parameter remove_parameter set_return_type set_type set_initializer remove_initializer \
    add_type_parameter add_overload set_async set_generator set_export set_default_export set_abstract \
    set_static set_readonly set_optional set_overrides set_ambient set_const_enum set_scope \
    set_declaration_kind add_decorator remove_decorator add_jsdoc remove_jsdoc add_property add_method \
    add_member remove_property remove_method remove_member set_value add_constructor add_getter \
    add_setter set_extends add_extends remove_extends add_implements remove_implements create_file \
    add_import add_named_import remove_import remove_named_import set_module_specifier \
    add_export_declaration add_named_reexport add_function add_class add_interface add_type_alias \
    add_enum add_variable add_namespace insert_text organize_imports fix_missing_imports fix_unused";

/// Those of any language, and those that take any file.
pub fn all_action_names() -> Vec<&'static str> {
    let names = syntax::language::all()
        .iter()
        .flat_map(action_names)
        .chain(["create_file"])
        .chain(file_actions::NAMES)
        .unique();
    names.sorted_by_key(|name| SCHEMA_ORDER.split(' ').position(|known| known == *name).unwrap_or(usize::MAX)).collect()
}

/// In alphabetical order.
pub fn action_names(language: &Language) -> Vec<&'static str> {
    let across_files = project_actions(language).iter().map(|action| action.name);
    actions(language).map(|action| action.name).chain(across_files).sorted().dedup().collect()
}
