//! From a Python import to a file.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Sources;
use crate::paths::{folder_of, folders_above, inside};

/// Any folder may be on the search path, so only a name that no file or folder has is surely from elsewhere.
pub fn is_external(sources: &Sources, written: &str) -> bool {
    let mut parts = written.split('.');
    let has_name = |name: &str| sources.files().any(|(path, _)| path.split(['/', '.']).any(|part| part == name));
    !written.starts_with('.') && !parts.any(has_name)
}

/// For one question. `Modules` is for many.
pub fn resolve(sources: &Sources, importer: &str, written: &str, name: &str) -> Option<String> {
    Modules::default().resolve(sources, importer, written, name)
}

fn module_file(sources: &Sources, folder: &str, module: &str) -> Option<String> {
    let parts = [folder].into_iter().chain(module.split('.')).filter(|part| !part.is_empty());
    let stem = parts.collect::<Vec<_>>().join("/");
    let own = [".py", ".pyi", ".PY"].iter().filter(|_| !module.is_empty()).map(|ending| [&stem, *ending].concat());
    [inside(&stem, "__init__.py")].into_iter().chain(own).find(|path| sources.text(path).is_some())
}

fn is_package(sources: &Sources, folder: &str) -> bool {
    module_file(sources, folder, "").is_some()
}

/// In `from module import name`, the name may be a module too.
fn find(sources: &Sources, folder: &str, module: &str, name: &str) -> Option<String> {
    let inner = (!name.is_empty()).then(|| module_file(sources, folder, &[module, ".", name].concat()));
    inner.flatten().or_else(|| module_file(sources, folder, module))
}

/// Keeps its answers, since most files of a project search the same folders for the same modules.
#[derive(Default)]
pub(crate) struct Modules {
    /// By the importer's folder.
    search_paths: RefCell<FxHashMap<String, Rc<[String]>>>,
    /// By folder, module and name.
    found: RefCell<FxHashMap<String, Option<String>>>,
}

impl Modules {
    /// A package's own folder is not on it, but a script's is.
    fn search_path(&self, sources: &Sources, importer: &str) -> Rc<[String]> {
        let search = || {
            let folders = folders_above(importer).filter(|folder| folder.is_empty() || !is_package(sources, folder));
            let with_source = |folder: &str| Some(inside(folder, "src")).filter(|it| sources.has_folder(it));
            folders.flat_map(|folder| [folder.to_owned()].into_iter().chain(with_source(folder))).collect()
        };
        Rc::clone(self.search_paths.borrow_mut().entry(folder_of(importer).to_owned()).or_insert_with(search))
    }

    pub fn resolve(&self, sources: &Sources, importer: &str, written: &str, name: &str) -> Option<String> {
        let module = written.trim_start_matches('.');
        let find = |folder: &str, module: &str| {
            let mut found = self.found.borrow_mut();
            found
                .entry([folder, module, name].join("\0"))
                .or_insert_with(|| find(sources, folder, module, name))
                .clone()
        };
        match (written.len() - module.len()).checked_sub(1) {
            Some(levels) => find(folders_above(importer).nth(levels)?, module),
            None => (self.search_path(sources, importer).iter().find_map(|folder| find(folder, module)))
                // When the workspace's root is itself a package, its modules name it first.
                .or_else(|| find("", module.split_once('.').filter(|_| is_package(sources, ""))?.1)),
        }
    }
}
