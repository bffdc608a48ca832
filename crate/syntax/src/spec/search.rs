//! What the index must know beyond `imports.scm` and `roles.scm`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Names;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SearchSpec {
    pub modules: Modules,
    /// What the map writes before a definition, by its kind. A kind that is not here has its own name.
    pub keywords: BTreeMap<String, String>,
    /// A definition that begins with one of these is meant for other files.
    pub public_prefixes: Names,
    pub capitals: Capitals,
    /// How the names of test files end.
    pub test_suffixes: Names,
}

/// How an import names files.
#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Modules {
    #[default]
    None,
    Typescript,
    Python,
    /// A package is a folder, whose files see each other with no import. An import path begins with the word
    /// after `keyword` in a file called `manifest`, which stands for that file's folder.
    Folders {
        manifest: String,
        keyword: String,
    },
    /// An import is a file's path, from the importer's folder or from a search path, and may leave out the `extension`.
    Paths {
        #[serde(default)]
        extension: String,
    },
}

/// What a name says by beginning with a capital.
#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Capitals {
    #[default]
    Nothing,
    /// By custom it is meant for other files.
    Public,
    /// Other packages see no name without one.
    Exported,
}

impl SearchSpec {
    pub fn is_test(&self, path: &str) -> bool {
        self.test_suffixes.iter().any(|suffix| path.ends_with(suffix))
    }

    pub fn has_package_folders(&self) -> bool {
        matches!(self.modules, Modules::Folders { .. })
    }
}
