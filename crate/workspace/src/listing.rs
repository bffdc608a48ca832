//! Which of a folder's entries belong to the project, by its ignore files and by their names.

use ignore::gitignore::Gitignore;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use syntax::{Language, language};
use text::{Result, Text};
use tsify::Tsify;

use crate::Project;
use crate::ignore_rules::compile;
use crate::paths::file_name;

const NEVER_ENTERED: [&str; 2] = [".git", "node_modules"];

/// A JSON file with one of these in its path may be a compiler's configuration, or what one extends.
const CONFIG_PATHS: [&str; 3] = ["tsconfig", "jsconfig", "typescript-config"];
/// A JSON file of any name that is smaller than this is looked at, in case a tsconfig extends it.
pub const MAX_BASE_CONFIG_BYTES: usize = 64 * 1024;
pub(crate) const PNPM_WORKSPACE: &str = "pnpm-workspace.yaml";
/// These hold scripts that import source files.
pub const EMBEDDING_EXTENSIONS: [&str; 2] = ["astro", "mdx"];

/// Files that define functions. Those of a kind with no grammar are named by the searches that pass them over.
const CODE_EXTENSIONS: &str = "astro bash c cc cjsx clj cljs coffee cpp cs cu cxx dart elm erl ex exs f90 fs gd \
    gleam groovy h hh hpp hs ipynb java jl kt kts lua m ml mm nim php pl pm ps1 pyx r rb res rs scala sh sol \
    swift vb zig zsh";

/// These are not worth reading to find out.
const BINARY_EXTENSIONS: &str = "png jpg jpeg gif webp avif ico bmp tiff psd mp3 mp4 mov avi mkv webm wav ogg flac \
    woff woff2 ttf otf eot zip gz tgz bz2 xz zst 7z rar tar jar whl vsix pdf wasm exe dll so dylib class pyc \
    sqlite parquet npy npz onnx safetensors glb";

/// By folder, with the bytes and the case rule that they were compiled from.
pub type CompiledRules = FxHashMap<String, (Vec<ByteBuf>, bool, Gitignore)>;

#[derive(Deserialize, Tsify)]
pub struct IgnoreRules {
    pub folder: String,
    /// The content of its ignore files. A later one overrides an earlier one.
    #[tsify(type = "Uint8Array[]")]
    pub files: Vec<ByteBuf>,
}

#[derive(Deserialize, Tsify)]
pub struct ClassifyRequest {
    /// The rules of every folder above the entries.
    pub rules: Vec<IgnoreRules>,
    /// A folder's ends in `/`.
    pub paths: Vec<String>,
    /// Git's `core.ignoreCase`.
    #[serde(default)]
    #[tsify(optional)]
    pub ignores_case: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum EntryClass {
    Ignored,
    Binary,
    /// Code, or a file that imports code or says how its files find each other.
    Source,
    Other,
}

fn is_ignored(rules: &FxHashMap<&str, &Gitignore>, path: &str, is_folder: bool) -> bool {
    let nested = path.rmatch_indices('/').map(|(slash, _)| (path.before(slash), path.after(slash + 1)));
    let mut verdicts =
        nested.chain([("", path)]).filter_map(|(folder, rest)| Some(rules.get(folder)?.matched(rest, is_folder)));
    verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
}

pub(crate) fn is_json_config(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("json"))
        && (matches!(file_name(path), "package.json" | "base.json")
            || CONFIG_PATHS.iter().any(|part| path.contains(part)))
}

/// Whether the file says how a language's files find each other.
pub(crate) fn is_manifest(path: &str) -> bool {
    let names_it = |language: &Language| language.spec.search.modules.manifest() == Some(file_name(path));
    is_json_config(path) || file_name(path) == PNPM_WORKSPACE || language::all().iter().any(names_it)
}

/// Whether the file is code that no grammar reads.
pub fn lacks_grammar(path: &str) -> bool {
    let extension = language::extension(path);
    language::of_path(path).is_none() && CODE_EXTENSIONS.split(' ').any(|known| known == extension)
}

/// Only its `#!` line can tell.
fn may_be_script(entry: &str) -> bool {
    !entry.ends_with('/') && !file_name(entry).contains('.')
}

fn class_of(rules: &FxHashMap<&str, &Gitignore>, entry: &str) -> EntryClass {
    let path = entry.trim_end_matches('/');
    let name = file_name(path);
    let extension = language::extension(name);
    if NEVER_ENTERED.contains(&name) || is_ignored(rules, path, path.len() < entry.len()) {
        EntryClass::Ignored
    } else if language::of_path(name).is_some()
        || lacks_grammar(name)
        || may_be_script(entry)
        || is_manifest(path)
        || EMBEDDING_EXTENSIONS.contains(&&*extension)
    {
        EntryClass::Source
    } else if BINARY_EXTENSIONS.split(' ').any(|known| known == extension) {
        EntryClass::Binary
    } else {
        EntryClass::Other
    }
}

pub fn classify(project: &mut Project, request: ClassifyRequest) -> Result<Vec<EntryClass>> {
    let compiled = &mut project.rules;
    for IgnoreRules { folder, files } in &request.rules {
        if compiled.get(folder).is_none_or(|(known, case, _)| known != files || *case != request.ignores_case) {
            compiled
                .insert(folder.clone(), (files.clone(), request.ignores_case, compile(files, request.ignores_case)));
        }
    }
    let folders = request.rules.iter().map(|rules| rules.folder.as_str());
    let rules = folders.filter_map(|folder| Some((folder, &compiled.get(folder)?.2))).collect();
    Ok(request.paths.iter().map(|entry| class_of(&rules, entry)).collect())
}
