//! What finding a module reads of the workspace: its paths, its configuration, and the links that installing
//! its packages would make. It owns all that, as `oxc_resolver` demands.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use fast_glob::glob_match;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value, json};
use text::Text;

use crate::Sources;
use crate::listing::{MAX_BASE_CONFIG_BYTES, PNPM_WORKSPACE, is_json_config};
use crate::paths::{file_name, folder_of, folders_above, inside, is_relative, join};
use crate::scope::is_under;

/// Where a link to a package from a registry leads. No file has such a path, and the package exports nothing.
const REGISTRY: &str = "\0registry";

pub struct Manifest {
    pub json: Value,
    pub with_sources: OnceLock<Map<String, Value>>,
}

#[derive(Default)]
pub struct Snapshot {
    pub files: FxHashSet<String>,
    pub folders: FxHashSet<String>,
    folder_names: OnceLock<FxHashSet<String>>,
    /// The files that may configure the compiler. None is one that does not parse.
    pub configs: BTreeMap<String, Option<Value>>,
    /// Each package.json, by its folder.
    pub packages: BTreeMap<String, Manifest>,
    /// From `FOLDER/node_modules/NAME` to a package's folder.
    pub links: FxHashMap<String, String>,
}

/// JSON that may have comments and trailing commas. An empty file is an empty object.
fn parse_json(text: &str) -> Option<Value> {
    let mut text = text.trim_start_matches('\u{feff}').to_owned();
    json_strip_comments::strip(&mut text).ok()?;
    if text.trim().is_empty() { Some(json!({})) } else { serde_json::from_str(&text).ok().filter(Value::is_object) }
}

/// A string, or the strings anywhere in an array or object.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(entries) => entries.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

fn dependencies(manifest: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let fields = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];
    fields.into_iter().filter_map(|field| manifest.get(field)?.as_object()).flatten()
}

fn link_path(folder: &str, name: &str) -> String {
    inside(folder, &format!("node_modules/{name}"))
}

impl Snapshot {
    pub fn of(sources: &Sources) -> Self {
        let mut snapshot = Self::default();
        for (path, text) in sources.files() {
            snapshot.files.insert(path.to_owned());
            snapshot.add_folders_above(path);
            let has_key = |key: &&str| text.len() < MAX_BASE_CONFIG_BYTES && text.contains(key);
            let is_base = || path.ends_with(".json") && ["\"compilerOptions\"", "\"extends\""].iter().any(has_key);
            if is_json_config(path) || is_base() {
                match parse_json(text) {
                    Some(json) if file_name(path) == "package.json" => snapshot.add_package(folder_of(path), json),
                    json => drop(snapshot.configs.insert(path.to_owned(), json)),
                }
            }
        }
        snapshot.add_bases(sources);
        let links = snapshot.install(sources);
        links.keys().for_each(|link| snapshot.add_folders_above(link));
        snapshot.folders.insert(REGISTRY.to_owned());
        snapshot.add_package(REGISTRY, json!({ "exports": { ".": null, "./*": null } }));
        Self { links, ..snapshot }
    }

    /// For each base that a configuration names by a relative path, the files that it may be.
    fn bases_of(&self, config: &str) -> Vec<Vec<String>> {
        let bases = self.configs.get(config).and_then(|json| json.as_ref()?.get("extends")).map(strings);
        let bases = bases.into_iter().flatten().map(|base| base.replace('\\', "/")).filter(|base| is_relative(base));
        let spellings = |path: String| [format!("{path}.json"), inside(&path, "tsconfig.json"), path];
        bases.map(|base| join(folder_of(config), &base).into_iter().flat_map(spellings).collect()).collect()
    }

    /// A base that is named by its path is one, whatever it is called and however large.
    fn add_bases(&mut self, sources: &Sources) {
        let mut pending: Vec<String> = self.configs.keys().cloned().collect();
        while let Some(config) = pending.pop() {
            for base in self.bases_of(&config).into_iter().flatten() {
                let Some(text) = sources.text(&base).filter(|_| !self.configs.contains_key(&base)) else { continue };
                self.configs.insert(base.clone(), parse_json(text));
                pending.push(base);
            }
        }
    }

    /// Whether the configuration extends a file that is not here: one above the root, or a generated one that is ignored.
    pub fn lacks_a_base(&self, config: &str) -> bool {
        self.bases_of(config).iter().any(|files| !files.iter().any(|file| self.configs.contains_key(file)))
    }

    /// Whether a package.json above the file lists the package that the specifier begins with.
    pub fn declares(&self, from: &str, specifier: &str) -> bool {
        let manifests = folders_above(from).filter_map(|folder| self.packages.get(folder));
        let mut names = manifests.flat_map(|manifest| dependencies(&manifest.json)).map(|(name, _)| name);
        names.any(|name| !name.is_empty() && is_under(specifier, name))
    }

    fn add_package(&mut self, folder: &str, json: Value) {
        self.packages.insert(folder.to_owned(), Manifest { json, with_sources: OnceLock::new() });
    }

    fn add_folders_above(&mut self, path: &str) {
        for folder in folders_above(path) {
            if self.folders.contains(folder) {
                break;
            }
            self.folders.insert(folder.to_owned());
        }
    }

    /// Whether a workspace above the package lists it.
    fn is_member(&self, package: &str, sources: &Sources) -> bool {
        folders_above(package).any(|root| {
            let npm = self.packages.get(root).and_then(|manifest| manifest.json.get("workspaces")).map(strings);
            let pnpm = sources.text(&inside(root, PNPM_WORKSPACE)).into_iter().flat_map(|text| text.lines());
            let pnpm = pnpm.filter_map(|line| line.trim().strip_prefix('-')?.split_whitespace().next());
            let mut globs = npm.into_iter().flatten().chain(pnpm.map(|glob| glob.trim_matches(['"', '\''])));
            let fits = |glob: &&str| join(root, glob.trim_start_matches('!')).is_some_and(|it| glob_match(it, package));
            globs.rfind(fits).is_some_and(|glob| !glob.starts_with('!'))
        })
    }

    /// Every package is linked at the root by its own name, and beside each that gives it another.
    fn install(&self, sources: &Sources) -> FxHashMap<String, String> {
        let mut named: FxHashMap<&str, &str> = FxHashMap::default();
        for (folder, manifest) in &self.packages {
            let Some(name) = manifest.json.get("name").and_then(Value::as_str) else { continue };
            let known = named.entry(name).or_insert(folder);
            if *known != folder {
                *known = std::cmp::min_by_key(*known, folder, |it| (!self.is_member(it, sources), it.len()));
            }
        }
        let target = |folder: &str, range: &str| {
            let (protocol, rest) = range.split_once(':')?;
            let name = rest.rfind('@').filter(|&at| at > 0).map_or(rest, |at| rest.before(at));
            let by_name = named.get(name).map(|&folder| folder.to_owned());
            match protocol {
                "npm" => by_name.or(Some(REGISTRY.to_owned())),
                "workspace" if !rest.starts_with('.') => by_name,
                "workspace" | "file" | "link" | "portal" => join(folder, rest).filter(|it| self.folders.contains(it)),
                _ => None,
            }
        };
        let mut links: FxHashMap<_, _> = named.iter().map(|(name, &to)| (link_path("", name), to.to_owned())).collect();
        for (folder, manifest) in &self.packages {
            for (name, range) in dependencies(&manifest.json) {
                links.extend(range.as_str().and_then(|it| target(folder, it)).map(|to| (link_path(folder, name), to)));
            }
        }
        links
    }

    /// The path with its links followed.
    pub fn real<'a>(&self, path: &'a str) -> Cow<'a, str> {
        if !path.contains("node_modules/") {
            return path.into();
        }
        let enter = |folder: String, name: &str| {
            let path = inside(&folder, name);
            self.links.get(&path).cloned().unwrap_or(path)
        };
        path.split('/').fold(String::new(), enter).into()
    }

    /// The folder of the workspace's package whose name begins the specifier, and the rest of the specifier.
    pub fn dependency<'s>(&self, from_folder: &str, specifier: &'s str) -> Option<(&str, &'s str)> {
        let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
        let (name, rest) = specifier.split_at_checked(end.map_or(specifier.len(), |(slash, _)| slash))?;
        let mut folders = [from_folder].into_iter().chain(folders_above(from_folder));
        let folder = folders.find_map(|folder| self.links.get(&link_path(folder, name)))?;
        (folder != REGISTRY).then_some((folder, rest))
    }

    pub fn has_folder_named(&self, name: &str) -> bool {
        let real = self.folders.iter().filter(|folder| !folder.contains("node_modules"));
        self.folder_names.get_or_init(|| real.map(|folder| file_name(folder).to_owned()).collect()).contains(name)
    }
}
