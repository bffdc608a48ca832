//! Which of a folder's entries belong to the project, by its ignore files and by their names.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use syntax::{Language, language};
use text::{Result, Text, encoding};
use tsify::Tsify;

use crate::Project;
use crate::paths::file_name;

const NEVER_ENTERED: [&str; 2] = [".git", "node_modules"];

/// A JSON file with one of these in its path may be a compiler's configuration, or what one extends.
const CONFIG_PATHS: [&str; 3] = ["tsconfig", "jsconfig", "typescript-config"];
pub(crate) const PNPM_WORKSPACE: &str = "pnpm-workspace.yaml";
/// These hold scripts that import source files.
pub const EMBEDDING_EXTENSIONS: [&str; 4] = ["vue", "svelte", "astro", "mdx"];

/// These are not worth reading to find out.
const BINARY_EXTENSIONS: &str = "png jpg jpeg gif webp avif ico bmp tiff psd mp3 mp4 mov avi mkv webm wav ogg flac \
    woff woff2 ttf otf eot zip gz tgz bz2 xz zst 7z rar tar jar whl vsix pdf wasm exe dll so dylib class pyc \
    sqlite parquet npy npz onnx safetensors glb";

/// By folder, with the bytes that they were compiled from.
pub type CompiledRules = FxHashMap<String, (Vec<ByteBuf>, Gitignore)>;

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
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum EntryClass {
    Ignored,
    Binary,
    /// In a known language, or a file that imports such files or says how they find each other.
    Source,
    Other,
}

fn compile(files: &[ByteBuf]) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    for (text, _) in files.iter().filter_map(|bytes| encoding::decode(bytes).ok()) {
        for line in text.lines() {
            // Git also passes over a line that is no pattern.
            let _ = builder.add_line(None, line);
        }
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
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
        if compiled.get(folder).is_none_or(|(known, _)| known != files) {
            compiled.insert(folder.clone(), (files.clone(), compile(files)));
        }
    }
    let folders = request.rules.iter().map(|rules| rules.folder.as_str());
    let rules = folders.filter_map(|folder| Some((folder, &compiled.get(folder)?.1))).collect();
    Ok(request.paths.iter().map(|entry| class_of(&rules, entry)).collect())
}
