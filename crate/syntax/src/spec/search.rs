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
    /// A file declares its package or namespaces, whose names other files use by an import, or by being in it too.
    Packages,
    /// A module is a file, and those in it are the files of its folder.
    Tree(ModuleTree),
    /// An import is a file's path, from the importer's folder or from a search path, and may leave out the `extension`.
    Paths {
        #[serde(default)]
        extension: String,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModuleTree {
    pub extension: String,
    /// The file that stands for its folder, and those that stand for the root of a tree.
    pub index: String,
    pub roots: Names,
    /// The words for the root, the parent and the module itself.
    pub root: String,
    pub parent: String,
    pub own: String,
    /// Another tree is known by the word after `keyword` in its `manifest`, and is in the `folder` beside that.
    pub manifest: String,
    pub keyword: String,
    pub folder: String,
}

impl Modules {
    /// The name of the files that say how others find each other.
    pub fn manifest(&self) -> Option<&str> {
        match self {
            Self::Folders { manifest, .. } | Self::Tree(ModuleTree { manifest, .. }) => Some(manifest),
            _ => None,
        }
    }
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
