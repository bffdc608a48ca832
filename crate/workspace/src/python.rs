//! From a Python import to a file.

use crate::Sources;
use crate::paths::{folders_above, inside};

fn module_file(sources: &Sources, folder: &str, module: &str) -> Option<String> {
    let parts = [folder].into_iter().chain(module.split('.')).filter(|part| !part.is_empty());
    let stem = parts.collect::<Vec<_>>().join("/");
    let own = [".py", ".pyi", ".PY"].iter().filter(|_| !module.is_empty()).map(|ending| format!("{stem}{ending}"));
    [inside(&stem, "__init__.py")].into_iter().chain(own).find(|path| sources.text(path).is_some())
}

/// Any folder may be on the search path, so only a name that no file or folder has is surely from elsewhere.
pub fn is_external(sources: &Sources, written: &str) -> bool {
    let mut parts = written.split('.');
    let has_name = |name: &str| sources.files().any(|(path, _)| path.split(['/', '.']).any(|part| part == name));
    !written.starts_with('.') && !parts.any(has_name)
}

/// In `from written import name`, the name may be a module too.
pub fn resolve(sources: &Sources, importer: &str, written: &str, name: &str) -> Option<String> {
    let module = written.trim_start_matches('.');
    let find = |folder: &str, module: &str| {
        let inner = (!name.is_empty()).then(|| module_file(sources, folder, &format!("{module}.{name}")));
        inner.flatten().or_else(|| module_file(sources, folder, module))
    };
    let is_package = |folder: &str| module_file(sources, folder, "").is_some();
    match (written.len() - module.len()).checked_sub(1) {
        Some(levels) => find(folders_above(importer).nth(levels)?, module),
        // A package's own folder is not on the search path, but a script's is.
        None => folders_above(importer)
            .filter(|folder| folder.is_empty() || !is_package(folder))
            .find_map(|folder| find(folder, module).or_else(|| find(&inside(folder, "src"), module)))
            // When the workspace's root is itself a package, its modules name it first.
            .or_else(|| find("", module.split_once('.').filter(|_| is_package(""))?.1)),
    }
}
