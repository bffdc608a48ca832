//! Which tsconfig.json or jsconfig.json a file belongs to, and a resolver that follows it.
//!
//! `oxc_resolver` can find that file too, but only for an absolute path, and in wasm no path is one.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use oxc_resolver::{
    CompilerOptions, ResolveOptions, ResolverGeneric, TsConfig, TsconfigDiscovery, TsconfigOptions, TsconfigReferences,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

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
    let list = |value: Option<&Value>| value.map(|it| if it.is_null() { Value::Null } else { strings(it).into() });
    let option = |key: &str| json.get("compilerOptions")?.get(key);
    let text = |key: &str| option(key).map(|it| it.as_str().into());
    let table =
        |paths: &Value| paths.as_object().into_iter().flatten().map(|(key, to)| (key.clone(), strings(to))).collect();
    let options = [
        ("baseUrl", text("baseUrl")),
        ("outDir", text("outDir")),
        ("declarationDir", text("declarationDir")),
        ("module", text("module")),
        ("rootDirs", list(option("rootDirs"))),
        ("customConditions", list(option("customConditions"))),
        ("moduleSuffixes", list(option("moduleSuffixes"))),
        ("paths", option("paths").map(table)),
        ("verbatimModuleSyntax", option("verbatimModuleSyntax").map(|it| it.as_bool().into())),
        // It follows `extends` only for the options that it knows, so two others go by names that it has no use for.
        ("target", text("moduleResolution")),
        ("jsx", text("rootDir")),
    ];
    let object =
        |entries: &[(&str, Option<Value>)]| entries.iter().filter_map(|(key, it)| Some((*key, it.clone()?))).collect();
    let config: Value = object(&[
        ("extends", json.get("extends").map(|bases| strings(bases).into_iter().take(MAX_BASES).collect())),
        ("files", list(json.get("files"))),
        ("include", list(json.get("include"))),
        ("exclude", list(json.get("exclude"))),
        ("compilerOptions", Some(object(&options))),
    ]);
    config.to_string().replace("\\\\", "/")
}

/// A configuration file over those that it extends.
fn load(snapshot: &Arc<Snapshot>, path: &str) -> Option<Arc<TsConfig>> {
    snapshot.configs.get(path)?;
    let options = ResolveOptions { node_path: false, ..ResolveOptions::default() };
    Oxc::new_with_file_system(SnapshotFs::of(snapshot, EntryPoints::AsWritten), options)
        .resolve_tsconfig(mounted(path))
        .ok()
}

/// Where the package's own configurations write, each with the folder that they compile, from the package's folder.
pub fn output_folders(snapshot: &Arc<Snapshot>, package: &str) -> Vec<(String, String)> {
    let names = ["tsconfig.build.json", "tsconfig.lib.json", "tsconfig.json"];
    let mut pairs = Vec::new();
    for config in names.iter().filter_map(|name| load(snapshot, &inside(package, name))) {
        let CompilerOptions { out_dir, declaration_dir, jsx: root_dir, .. } = &config.compiler_options;
        let roots = root_dir.as_deref().map_or(vec!["src", ""], |root| vec![root.trim_start_matches("${configDir}")]);
        for output in [out_dir, declaration_dir].into_iter().flatten() {
            let output = output.strip_prefix(mounted(package)).ok().and_then(|it| join("", it.to_str()?));
            pairs.extend(roots.iter().filter_map(|root| output.clone().zip(join("", root))));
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
    ignores_exports: bool,
    /// Whether it resolves as Node does: relative imports must name an extension, and a file may be CommonJS.
    pub is_node_next: bool,
    /// Whether a type must be imported with `type`.
    pub marks_types: bool,
    /// Whether it may have aliases that cannot be read.
    pub lacks_a_base: bool,
    /// For `import`, and for `require`.
    resolvers: OnceCell<[Oxc; 2]>,
    resolved: RefCell<FxHashMap<(String, String, Syntax), Option<String>>>,
}

impl Tsconfig {
    fn read(snapshot: &Arc<Snapshot>, path: &str) -> Option<Self> {
        let (config, folder) = (load(snapshot, path)?, folder_of(path));
        let references = snapshot.configs.get(path)?.as_ref().and_then(|json| json.get("references")).map(strings);
        let in_folder =
            |path: String| if snapshot.configs.contains_key(&path) { path } else { inside(&path, "tsconfig.json") };
        let TsConfig { files, include, exclude, compiler_options, .. } = &*config;
        let CompilerOptions { target: module_resolution, module, verbatim_module_syntax, .. } = compiler_options;
        let mode = module_resolution.as_ref().or(module.as_ref()).map(|it| it.to_ascii_lowercase()).unwrap_or_default();
        let everything = if files.is_none() { vec![mounted(folder)] } else { Vec::new() };
        let is_lacking = |base: &PathBuf| unmounted(base).is_some_and(|base| snapshot.lacks_a_base(&base));
        Some(Self {
            lacks_a_base: snapshot.lacks_a_base(path) || config.extended_paths().iter().any(is_lacking),
            path: Some(path.to_owned()),
            snapshot: Arc::clone(snapshot),
            files: files.iter().flatten().filter_map(|file| unmounted(file)).collect(),
            include: globs(include.as_ref().unwrap_or(&everything), |name| !name.contains(['*', '?'])),
            exclude: globs(exclude.as_deref().unwrap_or_default(), |_| true),
            references: references.into_iter().flatten().filter_map(|it| join(folder, it)).map(in_folder).collect(),
            ignores_exports: matches!(&*mode, "node" | "node10" | "commonjs"),
            is_node_next: matches!(&*mode, "node16" | "node18" | "node20" | "nodenext"),
            marks_types: *verbatim_module_syntax == Some(true),
            config,
            ..Self::default()
        })
    }

    fn includes(&self, path: &str) -> bool {
        let fits = |globs: &[String]| globs.iter().any(|glob| fast_glob::glob_match(glob, path));
        self.files.contains(path) || fits(&self.include) && !fits(&self.exclude)
    }

    pub fn option(&self, key: &str) -> Option<&str> {
        let bases = self.config.extended_paths().iter().filter_map(|path| unmounted(path));
        let mut paths = self.path.clone().into_iter().chain(bases);
        let of = |path: String| {
            self.snapshot.configs.get(&*self.snapshot.real(&path))?.as_ref()?.get("compilerOptions")?.get(key)
        };
        paths.find_map(of)?.as_str()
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

    /// Most imports name the first file that the compiler would try, which is much quicker to see than to search for.
    fn plain_answer(&self, path: &str, specifier: &str) -> Option<String> {
        let is_plain = !specifier.contains(['?', '#']) && !matches!(file_name(specifier), "" | "." | "..");
        (is_plain && self.config.compiler_options.module_suffixes.is_none()).then_some(())?;
        let (stem, endings): (&str, &[&str]) = match path.rsplit_once('.').filter(|_| file_name(path).contains('.')) {
            Some((stem, "js")) => (stem, &[".ts", ".tsx", ".d.ts", ".js"]),
            Some((stem, "ts")) => (stem, &[".ts"]),
            Some(_) => return None,
            None => (path, &[".ts", ".tsx"]),
        };
        endings.iter().map(|ending| [stem, ending].concat()).find(|file| self.snapshot.files.contains(file))
    }

    pub fn resolve_relative(&self, folder: &str, specifier: &str) -> Option<String> {
        let path = join(folder, specifier)?;
        if let Some(file) = self.plain_answer(&path, specifier) {
            return Some(file);
        }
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

/// The configurations that were needed so far.
pub struct Tsconfigs {
    pub snapshot: Arc<Snapshot>,
    /// What holds for a file with no configuration.
    pub none: Rc<Tsconfig>,
    read: RefCell<FxHashMap<String, Option<Rc<Tsconfig>>>>,
    /// By importing file.
    owners: RefCell<FxHashMap<String, Rc<Tsconfig>>>,
}

impl Tsconfigs {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        let none = Rc::new(Tsconfig { snapshot: Arc::clone(&snapshot), ..Tsconfig::default() });
        Self { snapshot, none, read: RefCell::default(), owners: RefCell::default() }
    }

    pub fn owner_of(&self, path: &str) -> Rc<Tsconfig> {
        Rc::clone(self.owners.borrow_mut().entry(path.to_owned()).or_insert_with(|| self.find_owner(path)))
    }

    fn get(&self, path: &str) -> Option<Rc<Tsconfig>> {
        self.snapshot.configs.get(path)?;
        let read = || Tsconfig::read(&self.snapshot, path).map(Rc::new);
        self.read.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// As an editor finds it: the nearest that includes the file, after the projects that it refers to.
    fn find_owner(&self, path: &str) -> Rc<Tsconfig> {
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

    /// Whether the file is one of them, or one that they extend.
    pub fn has_read(&self, path: &str) -> bool {
        let extends_it = |it: &Rc<Tsconfig>| it.config.extended_paths().contains(&mounted(path));
        self.read.borrow().contains_key(path) || self.read.borrow().values().flatten().any(extends_it)
    }
}
