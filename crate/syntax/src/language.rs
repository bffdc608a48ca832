//! The table of languages, one for each folder of `crate/languages`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use text::{Error, ErrorCode, Result, Text};
use tree_sitter::Node;

use crate::frontend::GrammarOnly;
use crate::spec::Spec;
use crate::{Frontend, Tokens, javascript, python};

/// A language's folder, as the build script read it.
pub(crate) struct Folder {
    id: &'static str,
    /// As JSON.
    spec: &'static str,
    queries: &'static [(&'static str, &'static str)],
    pub linked: Option<fn() -> tree_sitter::Language>,
}

static FOLDERS: &[Folder] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let read = |folder: &'static Folder| {
        let frontend: &dyn Frontend = match folder.id {
            "typescript" | "tsx" | "javascript" => &javascript::JavaScript,
            "python" => &python::Python,
            _ => &GrammarOnly,
        };
        Some(Language { id: folder.id, spec: serde_json::from_str(folder.spec).ok()?, frontend, folder })
    };
    FOLDERS.iter().filter_map(read).collect()
});

pub struct Language {
    /// The name of its folder, and of its grammar.
    pub id: &'static str,
    pub spec: Spec,
    pub frontend: &'static dyn Frontend,
    pub(crate) folder: &'static Folder,
}

impl Language {
    pub fn name(&self) -> &str {
        &self.spec.name
    }

    /// Whether its files may use what the other's declare.
    pub fn shares_names_with(&self, other: &Self) -> bool {
        self.id == other.id || self.spec.family.is_some() && self.spec.family == other.spec.family
    }

    /// The text of `NAME.scm`, after that of the folders which it inherits. Empty if it has none.
    pub fn query_source(&self, name: &str) -> String {
        self.folder.queries.iter().filter(|(own, _)| *own == name).map(|(_, source)| *source).collect()
    }

    /// The tokens of code that stands in no file. For text that does, `ParsedFile::tokens` is exact, and parses nothing.
    pub fn tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        Box::new(self.frontend.tokens(self, code).into_iter())
    }

    /// Whether its files are programs, with names that other code uses.
    pub fn is_code(&self) -> bool {
        self.folder.queries.iter().any(|(name, _)| *name == "roles")
    }

    /// Whether the node's children are statements or members.
    pub fn is_block(&self, node: Node) -> bool {
        self.spec.syntax.blocks.has(node.kind())
    }

    /// Whether the node's children are items between commas.
    pub fn is_list(&self, node: Node) -> bool {
        self.spec.syntax.lists.has(node.kind())
    }

    pub fn is_container(&self, node: Node) -> bool {
        self.is_block(node) || self.is_list(node)
    }

    /// The blank lines between two definitions at this indentation, for a file that shows none.
    pub fn default_gap(&self, indent: &str) -> usize {
        self.spec.editing.top_level_gap.filter(|_| indent.is_empty()).unwrap_or(1)
    }
}

pub fn all() -> &'static [Language] {
    &LANGUAGES
}

pub fn by_id(id: &str) -> Result<&'static Language> {
    all().iter().find(|language| language.id == id).ok_or_else(|| Error::internal("a language has no folder"))
}

/// In lower case.
pub fn extension(path: &str) -> String {
    path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

pub fn of_path(path: &str) -> Option<&'static Language> {
    /// By `.extension` and by `/name`.
    static BY_ENDING: LazyLock<FxHashMap<String, &Language>> = LazyLock::new(|| {
        let endings = |language: &'static Language| {
            let extensions = language.spec.extensions.iter().map(|extension| format!(".{extension}"));
            extensions
                .chain(language.spec.file_names.iter().map(|name| format!("/{name}")))
                .map(move |it| (it, language))
        };
        all().iter().rev().flat_map(endings).collect()
    });
    let name = path.rsplit('/').next().unwrap_or_default();
    let by_extension = name.rfind('.').and_then(|dot| BY_ENDING.get(&name.after(dot).to_ascii_lowercase()));
    by_extension.or_else(|| BY_ENDING.get(&["/", name].concat())).copied()
}

/// As `of_path`, or else by the text's `#!` line.
pub fn of_file(path: &str, text: &str) -> Option<&'static Language> {
    of_path(path).or_else(|| {
        let words = text.strip_prefix("#!")?.lines().next()?.split_whitespace();
        let mut programs = words.filter(|word| !word.starts_with('-')).filter_map(|word| word.rsplit('/').next());
        let program = programs.find(|program| *program != "env" && !program.contains('='))?;
        let unversioned = program.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
        all().iter().find(|language| language.spec.interpreters.has(unversioned))
    })
}

pub fn require_for(path: &str, text: &str) -> Result<&'static Language> {
    of_file(path, text).map_or_else(|| require(path), Ok)
}

pub fn require(path: &str) -> Result<&'static Language> {
    of_path(path).ok_or_else(|| {
        let known: Vec<_> = all().iter().flat_map(|it| &it.spec.extensions).map(|it| format!(".{it}")).collect();
        ErrorCode::UnsupportedLanguage.error(format!(
            "Code is known only in {} files; JSON, YAML, TOML, Markdown and CSS have an outline and edits, but no references. Read this one by lines with read_code, and change it with apply_patch.",
            known.join(" ")
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spec_is_valid() {
        for folder in FOLDERS {
            assert_eq!(serde_json::from_str::<Spec>(folder.spec).err().map(|it| it.to_string()), None, "{}", folder.id);
        }
    }
}
