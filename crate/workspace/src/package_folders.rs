//! Imports in a language whose packages are folders.

use rustc_hash::FxHashMap;
use text::Text;

use crate::Sources;
use crate::paths::{file_name, folder_of, folders_above, is_relative, join};
use crate::scope::is_under;

/// From the import path that a manifest declares to the folders of the manifests that do.
pub struct PackageRoots(FxHashMap<String, Vec<String>>);

/// The word after the keyword, which begins a line.
fn declared<'t>(manifest: &'t str, keyword: &str) -> Option<&'t str> {
    let mut rests = manifest.lines().filter_map(|line| line.trim().strip_prefix(keyword));
    let rest = rests.find(|rest| rest.starts_with([' ', '\t', '"']))?;
    rest.split("//").next()?.split([' ', '\t', '"', '`']).find(|word| !word.is_empty())
}

impl PackageRoots {
    pub fn new(sources: &Sources, manifest: &str, keyword: &str) -> Self {
        let mut roots: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for (path, text) in sources.files().filter(|(path, _)| file_name(path) == manifest) {
            let Some(root) = declared(text, keyword) else { continue };
            roots.entry(root.to_owned()).or_default().push(folder_of(path).to_owned());
        }
        Self(roots)
    }

    /// The package's folder. The longest root that begins the import path counts, and the importer's own first.
    pub fn resolve(&self, sources: &Sources, importer: &str, import: &str) -> Option<String> {
        if is_relative(import) {
            return join(folder_of(importer), import);
        }
        if self.0.is_empty() {
            // The manifest is above the workspace, so only the end of an import path can be known.
            let mut tails = import.match_indices('/').map(|(slash, _)| import.after(slash + 1));
            return tails.find(|tail| sources.has_folder(tail)).map(str::to_owned);
        }
        [import].into_iter().chain(folders_above(import)).find_map(|root| {
            let folder = self.0.get(root)?.iter().max_by_key(|it| (is_under(importer, it), it.len()))?;
            join(folder, import.strip_prefix(root)?)
        })
    }
}
