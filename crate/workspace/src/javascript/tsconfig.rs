//! Which tsconfig.json or jsconfig.json a file belongs to, and a resolver that follows it.
//!
//! `oxc_resolver` can find that file too, but only for an absolute path, and in wasm no path is one.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use oxc_resolver::{ResolveOptions, ResolverGeneric, TsConfig, TsconfigDiscovery, TsconfigOptions, TsconfigReferences};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use super::file_system::{EntryPoints, SnapshotFs, mounted, unmounted};
use super::snapshot::{Snapshot, strings};
use crate::paths::{SCRIPT_EXTENSIONS, file_name, folder_of, folders_above, inside, join, split_extension};
use crate::scope::is_under;

/// In one list of `extends`.
const MAX_BASES: usize = 16;

type Oxc = ResolverGeneric<SnapshotFs>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Syntax {
    Import,
    Require,
}

/// What bears on finding modules, in the types that `oxc_resolver` demands: it refuses a whole file for one slip.
pub fn well_typed(json: &Value) -> String {
    let keep = |from: Option<&Value>, keys: &[&str], is_list: bool| -> Map<String, Value> {
        let entries = from.and_then(Value::as_object).into_iter().flatten();
        let typed = |value: &Value| match value {
            Value::Null => Value::Null,
            _ if is_list => strings(value).into(),
            _ => value.as_str().into(),
        };
        let wanted = entries.filter(|(key, _)| keys.is_empty() || keys.contains(&key.as_str()));
        wanted.map(|(key, value)| (key.clone(), typed(value))).collect()
    };
    let written = json.get("compilerOptions");
    let mut options = keep(written, &["rootDirs", "customConditions", "moduleSuffixes"], true);
    options.extend(keep(written, &["baseUrl", "outDir", "declarationDir"], false));
    if let Some(paths) = written.and_then(|options| options.get("paths")) {
        let table = keep(Some(paths), &[], true).into_iter().filter(|(_, targets)| !targets.is_null());
        options.insert("paths".to_owned(), table.collect());
    }
    let mut config = keep(Some(json), &["extends", "files", "include", "exclude"], true);
    config.get_mut("extends").and_then(Value::as_array_mut).into_iter().for_each(|bases| bases.truncate(MAX_BASES));
    config.insert("compilerOptions".to_owned(), options.into());
    Value::Object(config).to_string().replace("\\\\", "/")
}

/// A configuration file over those that it extends.
#[derive(Default)]
struct Merged<'a> {
    config: Arc<TsConfig>,
    /// Each file with its content, the one that wins first.
    chain: Vec<(String, Option<&'a Value>)>,
}

impl<'a> Merged<'a> {
    fn read(snapshot: &'a Arc<Snapshot>, path: &str) -> Option<Self> {
        snapshot.configs.get(path)?;
        let options = ResolveOptions { node_path: false, ..ResolveOptions::default() };
        let oxc = Oxc::new_with_file_system(SnapshotFs::of(snapshot, EntryPoints::AsWritten), options);
        let config = oxc.resolve_tsconfig(mounted(path)).ok()?;
        // Each base is listed before its own bases, and of two side by side the later wins.
        let mut bases: Vec<&PathBuf> = Vec::new();
        for base in config.extended_paths() {
            let extends_it =
                |other: &&PathBuf| oxc.resolve_tsconfig(other).is_ok_and(|it| it.extended_paths().contains(base));
            bases.insert(bases.iter().rposition(extends_it).map_or(0, |heir| heir + 1), base);
        }
        let paths = [path.to_owned()].into_iter().chain(bases.into_iter().filter_map(|base| unmounted(base)));
        let chain = paths.filter_map(|path| snapshot.configs.get(&path).map(|json| (path, json.as_ref()))).collect();
        Some(Self { config, chain })
    }

    /// With the folder of the file that sets it.
    fn option(&self, name: &str) -> Option<(&'a Value, &str)> {
        self.chain.iter().find_map(|(path, json)| Some(((*json)?.get("compilerOptions")?.get(name)?, folder_of(path))))
    }

    fn keyword(&self, name: &str) -> Option<String> {
        Some(self.option(name)?.0.as_str()?.to_ascii_lowercase())
    }
}

/// Where the package's own configurations write, each with the folder that they compile, from the package's folder.
pub fn output_folders(snapshot: &Arc<Snapshot>, package: &str) -> Vec<(String, String)> {
    let from_package = |path: String| is_under(&path, package).then(|| join("", path.get(package.len()..)?)).flatten();
    let mut pairs = Vec::new();
    for name in ["tsconfig.build.json", "tsconfig.lib.json", "tsconfig.json"] {
        let Some(merged) = Merged::read(snapshot, &inside(package, name)) else { continue };
        let written =
            merged.option("rootDir").and_then(|(root, folder)| match root.as_str()?.strip_prefix("${configDir}") {
                Some(rest) => join(package, rest),
                None => join(folder, root.as_str()?),
            });
        let roots = written.and_then(from_package).map_or_else(|| vec!["src".to_owned(), String::new()], |it| vec![it]);
        let options = &merged.config.compiler_options;
        for output in [&options.out_dir, &options.declaration_dir].into_iter().flatten() {
            let output = unmounted(output).and_then(from_package);
            pairs.extend(roots.iter().filter_map(|root| Some((output.clone()?, root.clone()))));
        }
    }
    pairs
}

/// The globs for `include` or `exclude`, where only `*` and `?` are special and a pattern may name a folder.
fn globs(patterns: &[PathBuf], may_be_folder: fn(&str) -> bool) -> Vec<String> {
    let escape = |pattern: String| ['[', '{', '!'].iter().fold(pattern, |it, c| it.replace(*c, &format!("\\{c}")));
    let with_content = |it: String| may_be_folder(file_name(&it)).then(|| inside(&it, "**")).into_iter().chain([it]);
    patterns.iter().filter_map(|it| unmounted(it)).map(escape).flat_map(with_content).collect()
}

#[derive(Default)]
pub struct Tsconfig {
    /// None for the files that have no configuration.
    path: Option<String>,
    snapshot: Arc<Snapshot>,
    config: Arc<TsConfig>,
    files: FxHashSet<String>,
    include: Vec<String>,
    exclude: Vec<String>,
    references: Vec<String>,
    /// Those of its files that do not parse.
    malformed: Vec<String>,
    ignores_exports: bool,
    /// Whether it resolves as Node does: relative imports must name an extension, and a file may be CommonJS.
    pub is_node_next: bool,
    /// Whether a type must be imported with `type`.
    pub marks_types: bool,
    /// For `import`, and for `require`.
    resolvers: OnceCell<[Oxc; 2]>,
    resolved: RefCell<FxHashMap<(String, String, Syntax), Option<String>>>,
}

impl Tsconfig {
    fn read(snapshot: &Arc<Snapshot>, path: &str) -> Option<Self> {
        let (merged, folder) = (Merged::read(snapshot, path)?, folder_of(path));
        let references = merged.chain.first().and_then(|(_, json)| (*json)?.get("references")).map(strings);
        let in_folder =
            |path: String| if snapshot.configs.contains_key(&path) { path } else { inside(&path, "tsconfig.json") };
        let mode = merged.keyword("moduleResolution").or_else(|| merged.keyword("module")).unwrap_or_default();
        let TsConfig { files, include, exclude, .. } = &*merged.config;
        let everything = if files.is_none() { vec![mounted(folder)] } else { Vec::new() };
        Some(Self {
            path: Some(path.to_owned()),
            snapshot: Arc::clone(snapshot),
            files: files.iter().flatten().filter_map(|file| unmounted(file)).collect(),
            include: globs(include.as_ref().unwrap_or(&everything), |name| !name.contains(['*', '?'])),
            exclude: globs(exclude.as_deref().unwrap_or_default(), |_| true),
            references: references.into_iter().flatten().filter_map(|it| join(folder, it)).map(in_folder).collect(),
            malformed: merged.chain.iter().filter(|(_, json)| json.is_none()).map(|(path, _)| path.clone()).collect(),
            ignores_exports: matches!(&*mode, "node" | "node10" | "commonjs"),
            is_node_next: matches!(&*mode, "node16" | "node18" | "node20" | "nodenext"),
            marks_types: merged.option("verbatimModuleSyntax").is_some_and(|(value, _)| value == true),
            config: merged.config,
            ..Self::default()
        })
    }

    fn includes(&self, path: &str) -> bool {
        let fits = |globs: &[String]| globs.iter().any(|glob| fast_glob::glob_match(glob, path));
        self.files.contains(path) || fits(&self.include) && !fits(&self.exclude)
    }

    pub fn has_aliases(&self) -> bool {
        self.config.compiler_options.paths.is_some() || self.config.compiler_options.base_url.is_some()
    }

    fn resolver(&self, syntax: Syntax) -> &Oxc {
        let [import, require] = self.resolvers.get_or_init(|| {
            let manual = |path: &String| TsconfigOptions {
                config_file: mounted(path),
                references: TsconfigReferences::Disabled,
            };
            let scripts = SCRIPT_EXTENSIONS.iter().rev().flat_map(|it| [(*it).to_owned(), it.to_ascii_uppercase()]);
            let options = |condition: &str| ResolveOptions {
                tsconfig: self.path.as_ref().map(|path| TsconfigDiscovery::Manual(manual(path))),
                condition_names: [condition]
                    .into_iter()
                    .chain(self.is_node_next.then_some("node"))
                    .map(str::to_owned)
                    .collect(),
                extensions: scripts.clone().collect(),
                extension_alias: vec![(
                    ".js".to_owned(),
                    [".ts", ".tsx", ".js", ".TS", ".TSX", ".JS"].map(str::to_owned).into(),
                )],
                symlinks: false,
                node_path: false,
                ..ResolveOptions::default()
            };
            let entry_points =
                if self.ignores_exports { EntryPoints::SourcesWithoutExports } else { EntryPoints::Sources };
            let import = Oxc::new_with_file_system(SnapshotFs::of(&self.snapshot, entry_points), options("import"));
            let require = import.clone_with_options(options("require"));
            [import, require]
        });
        if syntax == Syntax::Import { import } else { require }
    }

    pub fn resolve_relative(&self, folder: &str, specifier: &str) -> Option<String> {
        let path = join(folder, specifier)?;
        // From the root, so that all the importers of a file ask one question.
        let found = self.resolve("", &format!("./{path}"), Syntax::Import);
        let names_a_folder = matches!(file_name(specifier), "" | "." | "..");
        match found {
            Some(file) if names_a_folder && (file == path || !is_under(&file, &path)) => {
                self.resolve("", &format!("./{}", inside(&path, "index")), Syntax::Import)
            }
            None if self.config.compiler_options.root_dirs.is_some() => self.resolve(folder, specifier, Syntax::Import),
            found => found,
        }
    }

    pub fn resolve(&self, folder: &str, specifier: &str, syntax: Syntax) -> Option<String> {
        let search = || {
            // What follows `?` or `#` is for a bundler, and makes another module of the file.
            let is_plain = |found: &oxc_resolver::Resolution| found.query().is_none() && found.fragment().is_none();
            let (oxc, folder) = (self.resolver(syntax), mounted(folder));
            let by_typescript = oxc.resolve_dts(folder.join("_"), specifier).ok().filter(is_plain);
            // A bundler also follows `rootDirs`, and finds a stylesheet, or an .mjs file by its stem.
            let found = by_typescript.or_else(|| oxc.resolve(&folder, specifier).ok().filter(is_plain))?;
            let path = unmounted(found.path()).filter(|path| !self.is_hidden_by_paths(specifier, path))?;
            Some(self.snapshot.real(&path).into_owned())
        };
        self.resolved
            .borrow_mut()
            .entry((folder.to_owned(), specifier.to_owned(), syntax))
            .or_insert_with(search)
            .clone()
    }

    /// Once a pattern of `paths` fits, TypeScript does not go on to `baseUrl`, as `oxc_resolver` does.
    fn is_hidden_by_paths(&self, specifier: &str, found: &str) -> bool {
        let leads_there =
            |start: &PathBuf| unmounted(start).is_some_and(|it| found.starts_with(split_extension(&it).0));
        let options = &self.config.compiler_options;
        let Some(base) = options.base_url.as_ref().filter(|_| options.paths.is_some() && !specifier.starts_with('.'))
        else {
            return false;
        };
        leads_there(&base.join(specifier))
            && !self.config.resolve_path_alias_or_base_url(specifier).iter().any(leads_there)
    }
}

pub struct Tsconfigs {
    snapshot: Arc<Snapshot>,
    read: RefCell<FxHashMap<String, Option<Rc<Tsconfig>>>>,
    none: Rc<Tsconfig>,
}

impl Tsconfigs {
    pub fn new(snapshot: &Arc<Snapshot>) -> Self {
        let none = Rc::new(Tsconfig { snapshot: Arc::clone(snapshot), ..Tsconfig::default() });
        Self { snapshot: Arc::clone(snapshot), read: RefCell::default(), none }
    }

    /// What holds for a file with no configuration.
    pub fn none(&self) -> &Tsconfig {
        &self.none
    }

    fn get(&self, path: &str) -> Option<Rc<Tsconfig>> {
        self.snapshot.configs.get(path)?;
        let read = || Tsconfig::read(&self.snapshot, path).map(Rc::new);
        self.read.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// As an editor finds it: the nearest that includes the file, after the projects that it refers to.
    pub fn owner_of(&self, path: &str) -> Rc<Tsconfig> {
        let mut names = ["tsconfig.json", "jsconfig.json"];
        names.rotate_left(usize::from(split_extension(path).1.contains("js")));
        let is_above = |config: &str| is_under(path, folder_of(config));
        let (mut seen, mut around) = (FxHashSet::default(), Vec::new());
        for nearest in folders_above(path).flat_map(|folder| names.map(|name| inside(folder, name))) {
            let Some(nearest) = self.get(&nearest) else { continue };
            let is_included = nearest.includes(path);
            let mut pending = VecDeque::from([Rc::clone(&nearest)]);
            while let Some(config) = pending.pop_front() {
                let unseen = |it: &&String| (!is_included || is_above(it)) && seen.insert((*it).clone());
                for reference in config.references.iter().filter(unseen).filter_map(|it| self.get(it)) {
                    if reference.includes(path) {
                        return reference;
                    }
                    pending.push_back(reference);
                }
                around.extend(Some(config).filter(|it| it.path.as_deref().is_some_and(is_above)));
            }
            if is_included {
                return nearest;
            }
        }
        // A file that no project includes, such as a test, is mostly written for the one around it.
        Rc::clone(around.iter().find(|config| config.has_aliases()).or(around.first()).unwrap_or(&self.none))
    }

    pub fn malformed(&self) -> Vec<String> {
        self.read.borrow().values().flatten().flat_map(|config| config.malformed.clone()).collect()
    }
}
