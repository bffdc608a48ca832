//! Each language's actions: the shared ones, under any that its own Rust brings.

use edit::{Action, Hooks};
use syntax::Language;

use crate::project_batch::ProjectAction;
use crate::{javascript, python, rename};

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
    Extension { hooks: &python::actions::HOOKS, actions: python::actions::ALL, project_actions: &[] };
static NONE: Extension = Extension { hooks: &Hooks::NONE, actions: &[], project_actions: rename::ACTIONS };

fn extension(language: &Language) -> &'static Extension {
    match language.id {
        "javascript" | "typescript" | "tsx" => &JAVASCRIPT,
        "python" => &PYTHON,
        _ => &NONE,
    }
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

/// In alphabetical order.
pub fn action_names(language: &Language) -> Vec<&'static str> {
    let across_files = project_actions(language).iter().map(|action| action.name);
    let mut names: Vec<_> = actions(language).map(|action| action.name).chain(across_files).collect();
    names.sort_unstable();
    names.dedup();
    names
}
