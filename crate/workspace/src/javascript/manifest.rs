//! Points a package.json at its sources. Its entry points name build output, which is not what gets edited,
//! and which the mirror seldom holds.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::snapshot::{Snapshot, strings};
use super::tsconfig::output_folders;
use crate::paths::{SCRIPT_EXTENSIONS, is_declaration_file, join, split_extension};

/// Folders of build output by custom. An entry point there stands for its namesake in `src`.
const OUTPUT_FOLDERS: &[&str] = &["dist", "lib", "build", "out", "esm", "cjs", "es", "types"];

struct Package<'a> {
    snapshot: &'a Snapshot,
    folder: &'a str,
    /// Each `outDir` with its `rootDir`, from the package's folder.
    outputs: Vec<(String, String)>,
}

fn has_subpaths(table: &Value) -> bool {
    table.as_object().is_some_and(|table| table.keys().any(|key| key.starts_with(['.', '#'])))
}

impl Package<'_> {
    /// What the target may have been built from. The resolver tries TypeScript's extensions for JavaScript's.
    fn sources_of(&self, target: &str) -> Vec<String> {
        let (stem, extension) = split_extension(target.trim_start_matches("./"));
        if extension.is_empty() && stem.contains('.') || !target.starts_with("./") {
            return Vec::new();
        }
        let configured = self.outputs.iter().filter_map(|(output, root)| {
            stem.strip_prefix(output).filter(|rest| rest.starts_with('/')).and_then(|rest| join(root, rest))
        });
        let rest = stem.split('/').skip_while(|name| OUTPUT_FOLDERS.contains(name)).collect::<Vec<_>>().join("/");
        let customary = (rest != stem).then(|| join("src", &rest)).flatten();
        let spellings = |stem: String| [".js", ".mjs", ".cjs", "/index.js"].map(|end| format!("./{stem}{end}"));
        configured.chain(customary).flat_map(spellings).collect()
    }

    /// Each target becomes a list with its sources first. The resolver takes the first that exists.
    fn redirect(&self, entry: &mut Value) {
        match entry {
            Value::String(target) => *entry = self.sources_of(target).into_iter().chain([target.clone()]).collect(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.redirect(item)),
            Value::Object(conditions) => conditions.values_mut().for_each(|item| self.redirect(item)),
            _ => {}
        }
    }

    /// When no condition that TypeScript knows leads to a file, another may: `source`, or `browser`.
    fn redirect_entry(&self, entry: &mut Value) {
        self.redirect(entry);
        if entry.is_object() {
            let others: Value = strings(entry).into();
            *entry = Value::Array(vec![entry.take(), others]);
        }
    }

    fn redirect_table(&self, table: &mut Value) {
        if has_subpaths(table) {
            table.as_object_mut().into_iter().flatten().for_each(|(_, entry)| self.redirect_entry(entry));
        } else {
            self.redirect_entry(table);
        }
    }

    fn has(&self, target: &str) -> bool {
        join(self.folder, target).is_some_and(|path| {
            let stem = split_extension(&path).0;
            let is_file = |extension: &&str| self.snapshot.files.contains(&format!("{stem}{extension}"));
            SCRIPT_EXTENSIONS.iter().any(is_file) || self.snapshot.folders.contains(&path)
        })
    }

    /// The best that exists of all that the manifest names as its main file.
    fn main(&self, manifest: &Value) -> Option<String> {
        let exported = manifest.get("exports").and_then(|it| if has_subpaths(it) { it.get(".") } else { Some(it) });
        let fields = ["source", "typings", "types", "main", "module"].iter().filter_map(|field| manifest.get(field));
        let mut targets: Vec<String> =
            fields.flat_map(strings).map(|it| format!("./{}", it.trim_start_matches("./"))).collect();
        targets.sort_by_key(|target| (!target.contains("src/"), is_declaration_file(target)));
        targets.extend(exported.into_iter().flat_map(strings).map(str::to_owned));
        let sources = targets.iter().flat_map(|target| self.sources_of(target));
        sources.chain(targets.iter().cloned()).find(|target| self.has(target))
    }
}

pub fn with_sources(snapshot: &Arc<Snapshot>, folder: &str, written: &Value) -> Map<String, Value> {
    let package = Package { snapshot, folder, outputs: output_folders(snapshot, folder) };
    let mut manifest = Map::new();
    for key in ["name", "tsconfig", "typesVersions", "imports", "exports"] {
        let Some(mut value) = written.get(key).filter(|value| !value.is_null()).cloned() else { continue };
        if matches!(key, "imports" | "exports") {
            package.redirect_table(&mut value);
        }
        manifest.insert(key.to_owned(), value);
    }
    manifest.extend(package.main(written).map(|main| ("main".to_owned(), main.into())));
    manifest
}
