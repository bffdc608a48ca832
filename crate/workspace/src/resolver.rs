//! From a specifier to a file of the workspace, as TypeScript and Node find it, and back.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::Sources;
use crate::config::{Config, parse_json};
use crate::packages::Package;
use crate::paths::{self, file_name, folder_of, folders_above, is_relative, join, split_extension};
use crate::project::SkippedFile;

const TRIED_EXTENSIONS: &[&str] = &[".ts", ".tsx", ".js", ".jsx", ".d.ts", ".mts", ".mjs", ".cts", ".cjs"];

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
    configs: RefCell<FxHashMap<String, Rc<Vec<Config>>>>,
    packages: OnceCell<Vec<Package>>,
    folder_names: OnceCell<BTreeSet<String>>,
    malformed: RefCell<BTreeSet<String>>,
}

impl<'p> Resolver<'p> {
    pub fn new(sources: Sources<'p>) -> Self {
        let (configs, packages, folder_names, malformed) = Default::default();
        Self { sources, configs, packages, folder_names, malformed }
    }

    /// The file of the workspace that `specifier` names in the file `from`.
    pub fn resolve(&self, from: &str, specifier: &str) -> Option<String> {
        if is_relative(specifier) {
            let path = join(folder_of(from), specifier)?;
            let is_folder = matches!(file_name(specifier), "" | "." | "..");
            return self.as_file(from, &path).filter(|_| !is_folder).or_else(|| self.as_folder(from, &path));
        }
        let first_found = |paths: Vec<String>| {
            paths.iter().find_map(|path| self.as_file(from, path).or_else(|| self.as_folder(from, path)))
        };
        let configured = |folder: &str| {
            self.configs_in(folder).iter().find_map(|config| first_found(config.candidates(folder, specifier)))
        };
        folders_above(from).find_map(configured).or_else(|| match specifier.starts_with('#') {
            true => first_found(self.package_of(from)?.private_imports(specifier)),
            false => self.package_named(specifier).and_then(|(package, rest)| first_found(package.entry_points(rest))),
        })
    }

    /// As `resolve`, and says what a specifier that names no file of the workspace may be.
    pub fn classify(&self, from: &str, specifier: &str) -> Resolution {
        if let Some(path) = self.resolve(from, specifier) {
            return Resolution::File(path);
        }
        let head = specifier.split('/').next().unwrap_or_default().trim_start_matches('@');
        let names_a_folder = || specifier.contains(['/', '@']) && self.folder_names().contains(head);
        let is_package_name = head.starts_with(|first: char| first.is_ascii_alphanumeric());
        match is_package_name && self.package_named(specifier).is_none() && !names_a_folder() {
            true => Resolution::External,
            false => Resolution::Unknown,
        }
    }

    /// Whether one file imports another, itself or through others.
    pub fn leads_to(&self, from: &str, to: &str) -> bool {
        let (mut pending, mut visited) = (vec![from.to_owned()], BTreeSet::new());
        while let Some(path) = pending.pop().filter(|_| !visited.contains(to)) {
            let named = self.sources.text(&path).map(|text| crate::mentions(text)).unwrap_or_default();
            let files = named.iter().filter_map(|mention| self.resolve(&path, mention.specifier));
            pending.extend(files.filter(|file| visited.insert(file.clone())));
        }
        visited.contains(to)
    }

    fn as_file(&self, from: &str, path: &str) -> Option<String> {
        let (stem, extension) = split_extension(path);
        let (sources, declarations): (&[&str], &[&str]) = match extension {
            ".js" | ".jsx" => (&[".ts", ".tsx"], &[".jsx", ".d.ts"]),
            ".mjs" => (&[".mts"], &[".d.mts"]),
            ".cjs" => (&[".cts"], &[".d.cts"]),
            _ => (&[], &[]),
        };
        let with = |extension: &&str| format!("{stem}{extension}");
        // JavaScript gets the very file that it names, and TypeScript that file's source.
        let named = split_extension(from).1.contains("js").then(|| path.to_owned());
        let replaced = sources.iter().map(with).chain([path.to_owned()]).chain(declarations.iter().map(with));
        let added = TRIED_EXTENSIONS.iter().map(|extension| format!("{path}{extension}"));
        let shouted = TRIED_EXTENSIONS.iter().map(|extension| format!("{stem}{}", extension.to_ascii_uppercase()));
        named.into_iter().chain(replaced).chain(added).chain(shouted).find(|path| self.sources.text(path).is_some())
    }

    fn as_folder(&self, from: &str, folder: &str) -> Option<String> {
        let main = || {
            let package = self.packages().iter().find(|package| package.folder == folder)?;
            package.entry_points("").iter().find_map(|path| self.as_file(from, path))
        };
        self.as_file(from, &join(folder, "index")?).or_else(main)
    }

    pub(crate) fn json(&self, path: &str) -> Option<Value> {
        let parsed = parse_json(self.sources.text(path)?);
        if parsed.is_none() {
            self.malformed.borrow_mut().insert(path.to_owned());
        }
        parsed
    }

    /// The configuration files that were needed so far and could not be understood.
    pub fn malformed(&self) -> Vec<SkippedFile> {
        let reason = "it is not valid JSON, so the imports that depend on it were not followed";
        self.malformed.borrow().iter().map(|path| SkippedFile { path: path.clone(), reason: reason.into() }).collect()
    }

    fn configs_in(&self, folder: &str) -> Rc<Vec<Config>> {
        let known = self.configs.borrow().get(folder).cloned();
        known.unwrap_or_else(|| {
            let configs = Rc::new(Config::all_in(self, folder));
            self.configs.borrow_mut().insert(folder.to_owned(), Rc::clone(&configs));
            configs
        })
    }

    fn option(&self, path: &str, read: fn(&Config) -> Option<bool>) -> bool {
        let nearest = folders_above(path).map(|folder| self.configs_in(folder)).find(|configs| !configs.is_empty());
        nearest.is_some_and(|configs| configs.iter().find_map(read) == Some(true))
    }

    /// Whether the compiler demands `import type` in this file.
    pub fn marks_types(&self, path: &str) -> bool {
        self.option(path, |config| config.marks_types)
    }

    fn packages(&self) -> &[Package] {
        self.packages.get_or_init(|| {
            let manifests = self.sources.files().filter(|(path, _)| file_name(path) == "package.json");
            let read = |path: &str| Some(Package { folder: folder_of(path).to_owned(), manifest: self.json(path)? });
            manifests.filter_map(|(path, _)| read(path)).collect()
        })
    }

    fn folder_names(&self) -> &BTreeSet<String> {
        self.folder_names.get_or_init(|| {
            let names: BTreeSet<&str> = self.sources.files().flat_map(|(path, _)| folder_of(path).split('/')).collect();
            names.into_iter().map(str::to_owned).collect()
        })
    }

    /// The package whose name begins the specifier, and the rest of the specifier.
    pub(crate) fn package_named<'s>(&self, specifier: &'s str) -> Option<(&Package, &'s str)> {
        let named = self.packages().iter().filter_map(|package| {
            let rest = specifier.strip_prefix(package.name()?)?;
            (rest.is_empty() || rest.starts_with('/')).then_some((package, rest))
        });
        named.min_by_key(|(package, _)| package.folder.len())
    }

    fn package_of(&self, path: &str) -> Option<&Package> {
        folders_above(path).find_map(|folder| self.packages().iter().find(|package| package.folder == folder))
    }

    /// Whether a relative import from one to the other would stay inside a named package.
    pub fn share_package(&self, a: &str, b: &str) -> bool {
        let name = |path: &str| self.package_of(path).and_then(Package::name);
        name(a) == name(b)
    }

    /// Whether the file's package.json makes a .js file an ES module.
    pub fn is_in_esm_package(&self, path: &str) -> bool {
        self.package_of(path).and_then(|package| package.manifest.get("type")?.as_str()) == Some("module")
    }

    /// If `to` is in another package than `from`: that package's name, and the file that the name leads to.
    pub fn package_entry(&self, from: &str, to: &str) -> Option<(String, String)> {
        let name = self.package_of(to)?.name().filter(|_| !self.share_package(from, to))?;
        Some((name.to_owned(), self.resolve(from, name)?))
    }

    /// `like` is an alias for the file `old`. This is the same alias for the file `to`, if there is one.
    pub fn alias_like(&self, from: &str, like: &str, old: &str, to: &str) -> Option<String> {
        let mut head = like;
        for folder in folders_above(old).take(like.split('/').count()) {
            let below = self.spell(&paths::relative(folder, to), Some(like), from);
            let tries = [head, folder_of(head)].map(|head| format!("{head}{}", below.trim_start_matches('.')));
            let leads_there = |specifier: &String| self.resolve(from, specifier).as_deref() == Some(to);
            if let Some(found) = tries.into_iter().filter(|_| below.starts_with("./")).find(leads_there) {
                return Some(found);
            }
            head = folder_of(head);
        }
        None
    }

    /// A relative specifier for the file `to`, with the kind of extension that `like` has.
    pub fn relative_specifier(&self, from: &str, to: &str, like: Option<&str>) -> String {
        let path = paths::relative(folder_of(from), to);
        let tries = [self.spell(&path, like, from), self.spell(&path, Some("a.js"), from)];
        tries.into_iter().find(|specifier| self.resolve(from, specifier).as_deref() == Some(to)).unwrap_or(path)
    }

    fn spell(&self, path: &str, like: Option<&str>, from: &str) -> String {
        let (stem, extension) = split_extension(path);
        let emitted = match extension {
            "" => return path.to_owned(),
            ".ts" | ".tsx" | ".d.ts" => ".js",
            ".mts" | ".d.mts" => ".mjs",
            ".cts" | ".d.cts" => ".cjs",
            own => own,
        };
        let needs_extension = || {
            let is_node_module = match split_extension(from).1 {
                ".mjs" | ".mts" => true,
                ".js" => self.is_in_esm_package(from),
                _ => false,
            };
            is_node_module || self.option(from, |config| config.needs_extensions)
        };
        match like.map(|like| split_extension(like).1) {
            Some(".ts" | ".tsx" | ".mts" | ".cts") if !paths::is_declaration_file(path) => path.to_owned(),
            None | Some("") if matches!(emitted, ".js" | ".jsx") && (like.is_some() || !needs_extension()) => {
                stem.strip_suffix("/index").filter(|folder| !folder.ends_with('.')).unwrap_or(stem).to_owned()
            }
            _ => format!("{stem}{emitted}"),
        }
    }
}
