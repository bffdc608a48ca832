//! From a specifier to a file of the workspace, as TypeScript finds it. `oxc_resolver` does the search.

mod file_system;
mod manifest;
pub mod mentions;
mod packages;
mod snapshot;
mod spelling;
mod tsconfig;

use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use self::snapshot::Snapshot;
use self::tsconfig::{Syntax, Tsconfig, Tsconfigs};
use crate::paths::{file_name, folder_of, folders_above, is_declaration_file, is_relative, split_extension};
use crate::{SkippedFile, Sources};

/// `oxc_resolver` recurses once for each folder of a path.
const MAX_SPECIFIER_BYTES: usize = 1024;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Resolution {
    File(String),
    /// A package from a registry, or a module of the runtime.
    External,
    /// It may be a file of the workspace, by a rule that is not known here: a bundler's alias, say.
    Unknown,
}

/// Keeps what it has read of configuration files, so use one for many questions.
pub struct Resolver<'p> {
    pub sources: Sources<'p>,
    tsconfigs: OnceCell<Tsconfigs>,
    /// False while every specifier was relative.
    needs_configuration: Cell<bool>,
}

impl<'p> Resolver<'p> {
    pub fn new(sources: Sources<'p>) -> Self {
        Self { sources, tsconfigs: OnceCell::new(), needs_configuration: Cell::new(false) }
    }

    fn tsconfigs(&self) -> &Tsconfigs {
        self.tsconfigs.get_or_init(|| Tsconfigs::new(Snapshot::of(&self.sources).into()))
    }

    fn snapshot(&self) -> &Snapshot {
        &self.tsconfigs().snapshot
    }

    /// The file of the workspace that `specifier` names in the file `from`.
    pub fn resolve(&self, from: &str, specifier: &str) -> Option<String> {
        let specifier = &Some(specifier).filter(|it| it.len() <= MAX_SPECIFIER_BYTES)?.replace('\\', "/");
        let tsconfig = self.tsconfigs().owner_of(from);
        let found = match is_relative(specifier) {
            true => tsconfig.resolve_relative(folder_of(from), specifier),
            false => self.resolve_bare(&tsconfig, from, specifier),
        }?;
        Some(self.implementation(from, specifier, &found).unwrap_or(found))
    }

    fn resolve_bare(&self, tsconfig: &Tsconfig, from: &str, specifier: &str) -> Option<String> {
        let scope = self.package_of(from).map_or("", |(folder, _)| folder);
        let package = self.snapshot().dependency(scope, specifier);
        if package.is_none() && !specifier.starts_with('#') && !tsconfig.has_aliases() {
            return None;
        }
        let syntax = if package.is_some() || specifier.starts_with('#') {
            self.syntax_of(tsconfig, from, specifier)
        } else {
            Syntax::Import
        };
        let plain = &self.tsconfigs().none;
        tsconfig.resolve(scope, specifier, syntax).or_else(|| plain.resolve(scope, specifier, syntax)).or_else(|| {
            // TypeScript gives up here, but a bundler or a build step may not.
            let (folder, rest) = package?;
            [format!(".{rest}"), format!("./src{rest}")].iter().find_map(|path| plain.resolve_relative(folder, path))
        })
    }

    /// How the compiler will load the module, which chooses between the conditions `import` and `require`.
    fn syntax_of(&self, tsconfig: &Tsconfig, from: &str, specifier: &str) -> Syntax {
        let is_commonjs = match split_extension(from).1.trim_start_matches(".d") {
            ".cts" | ".cjs" => true,
            ".mts" | ".mjs" => false,
            _ => tsconfig.is_node_next && !self.is_in_esm_package(from),
        };
        let text = self.sources.text(from).map_or("", |text| text);
        let is_called =
            |callee: &str| ['"', '\''].iter().any(|q| text.contains(&format!("{callee}({q}{specifier}{q}")));
        let is_required = if is_commonjs { !is_called("import") } else { is_called("require") };
        if is_required { Syntax::Require } else { Syntax::Import }
    }

    /// The JavaScript that runs, where the compiler reads its declaration or, from JavaScript, its namesake in TypeScript.
    fn implementation(&self, from: &str, specifier: &str, found: &str) -> Option<String> {
        let ((stem, extension), (named, written)) = (split_extension(found), split_extension(specifier));
        let tries: &[&str] = match extension {
            _ if written.contains("js") && split_extension(from).1.contains("js") => &[written],
            _ if is_declaration_file(specifier) || named.ends_with(".d") => &[],
            ".d.ts" => &[".js", ".jsx"],
            ".d.mts" => &[".mjs"],
            ".d.cts" => &[".cjs"],
            _ => &[],
        };
        tries.iter().map(|extension| format!("{stem}{extension}")).find(|path| self.sources.text(path).is_some())
    }

    /// As `resolve`, and says what a specifier that names no file of the workspace may be.
    pub fn classify(&self, from: &str, specifier: &str) -> Resolution {
        if let Some(path) = self.resolve(from, specifier) {
            return Resolution::File(path);
        }
        let head = specifier.split('/').next().unwrap_or_default().trim_start_matches('@');
        let names_a_folder = || specifier.contains(['/', '@']) && self.snapshot().has_folder_named(head);
        let is_package_name = head.starts_with(|first: char| first.is_ascii_alphanumeric());
        let may_be_alias = || {
            let is_known = || specifier.starts_with("node:") || self.snapshot().declares(from, specifier);
            names_a_folder() || self.tsconfigs().owner_of(from).lacks_a_base && !is_known()
        };
        match is_package_name && self.snapshot().dependency(folder_of(from), specifier).is_none() && !may_be_alias() {
            true => Resolution::External,
            false => Resolution::Unknown,
        }
    }

    /// Whether one file imports another, itself or through others.
    pub fn leads_to(&self, from: &str, to: &str) -> bool {
        let (mut pending, mut visited) = (vec![from.to_owned()], BTreeSet::new());
        while let Some(path) = pending.pop().filter(|_| !visited.contains(to)) {
            let named = self.sources.text(&path).map(|text| mentions::mentions(text)).unwrap_or_default();
            let files = named.iter().filter_map(|mention| self.resolve(&path, mention.specifier));
            pending.extend(files.filter(|file| visited.insert(file.clone())));
        }
        visited.contains(to)
    }

    /// The files on any way of imports from one file to one of some others, both ends included.
    pub fn between(&self, from: &str, ends: &[&str]) -> BTreeSet<String> {
        let (mut pending, mut importers) = (vec![from.to_owned()], BTreeMap::from([(from.to_owned(), Vec::new())]));
        while let Some(path) = pending.pop() {
            let named = self.sources.text(&path).map(|text| mentions::mentions(text)).unwrap_or_default();
            for file in named.iter().filter_map(|mention| self.resolve(&path, mention.specifier)) {
                pending.extend((!importers.contains_key(&file)).then(|| file.clone()));
                importers.entry(file).or_default().push(path.clone());
            }
        }
        let mut found = BTreeSet::new();
        pending.extend(ends.iter().map(|&end| end.to_owned()));
        while let Some(path) = pending.pop() {
            if let Some(above) = importers.remove(&path) {
                pending.extend(above);
                found.insert(path);
            }
        }
        found
    }

    /// The configuration files that were needed so far and could not be understood.
    pub fn malformed(&self) -> Vec<SkippedFile> {
        let Some(tsconfigs) = self.tsconfigs.get().filter(|_| self.needs_configuration.get()) else {
            return Vec::new();
        };
        let broken = tsconfigs.snapshot.configs.iter().filter(|(_, json)| json.is_none()).map(|(path, _)| path);
        let needed = broken.filter(|path| file_name(path) == "package.json" || tsconfigs.has_read(path));
        let reason = "it is not valid JSON, so the imports that depend on it were not followed";
        needed.map(|path| SkippedFile { path: path.clone(), reason: reason.into() }).collect()
    }

    /// Whether the compiler demands `import type` in this file.
    pub fn marks_types(&self, path: &str) -> bool {
        self.needs_configuration.set(true);
        self.tsconfigs().owner_of(path).marks_types
    }

    /// One of the `compilerOptions` that hold for the file, if it is a string.
    pub fn compiler_option(&self, path: &str, key: &str) -> Option<String> {
        self.needs_configuration.set(true);
        self.tsconfigs().owner_of(path).option(key).map(str::to_owned)
    }

    /// The folder and the content of the nearest package.json.
    fn package_of<'a>(&self, path: &'a str) -> Option<(&'a str, &Value)> {
        self.needs_configuration.set(true);
        folders_above(path).find_map(|folder| Some((folder, &self.snapshot().packages.get(folder)?.json)))
    }

    fn package_name(&self, path: &str) -> Option<&str> {
        self.package_of(path)?.1.get("name")?.as_str()
    }

    /// Whether a relative import from one to the other would stay inside a named package.
    pub fn share_package(&self, a: &str, b: &str) -> bool {
        self.package_name(a) == self.package_name(b)
    }

    /// Whether the file's package.json makes a .js file an ES module.
    pub fn is_in_esm_package(&self, path: &str) -> bool {
        self.package_of(path).and_then(|(_, manifest)| manifest.get("type")?.as_str()) == Some("module")
    }
}

#[cfg(test)]
mod tests;
