//! What a package.json shows to other packages, and what it takes from them.

use serde_json::Value;

use super::Resolver;
use super::manifest::with_sources;
use super::snapshot::strings;
use super::tsconfig::Syntax;
use crate::paths::{folder_of, folders_above, inside, join, split_extension};

const DEPENDENCY_FIELDS: [&str; 4] = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

/// What the `*` of a manifest's target stands for, or `""`, if the target names the file.
fn matched<'a>(folder: &str, target: &str, path: &'a str) -> Option<&'a str> {
    let (target, stem) = (join(folder, target)?, split_extension(path).0);
    let (wanted, extension) = split_extension(&target);
    match wanted.split_once('*') {
        Some((head, "")) if extension.is_empty() => path.strip_prefix(head),
        Some((head, tail)) => stem.strip_prefix(head)?.strip_suffix(tail),
        None => (stem == wanted || stem == inside(wanted, "index")).then_some(""),
    }
}

/// `@scope/name` of `@scope/name/file`.
fn package_in(specifier: &str) -> &str {
    let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    end.and_then(|(slash, _)| specifier.get(..slash)).unwrap_or(specifier)
}

impl Resolver<'_> {
    /// The package.json that makes the file an entry point, and the specifier by which other packages reach it.
    pub fn entry_point(&self, path: &str) -> Option<(String, String)> {
        let ((folder, written), name) = (self.package_of(path)?, self.package_name(path)?);
        let manifest = with_sources(&self.tsconfigs().snapshot, folder, written);
        let find = |entry: &Value| strings(entry).into_iter().find_map(|target| matched(folder, target, path));
        let subpath = match manifest.get("exports") {
            Some(Value::Object(table)) if table.keys().any(|key| key.starts_with('.')) => {
                table.iter().find_map(|(key, entry)| Some(key.trim_start_matches('.').replace('*', find(entry)?)))?
            }
            Some(entry) => find(entry)?.to_owned(),
            None => {
                let main = manifest.get("main").cloned().unwrap_or("index".into());
                let others = ["main", "module", "browser", "types"].into_iter().filter_map(|field| written.get(field));
                others.chain([&main]).find_map(find)?.to_owned()
            }
        };
        Some((inside(folder, "package.json"), format!("{name}{subpath}")))
    }

    /// Whether the specifier goes into a package of the workspace by a path that its `exports` do not offer.
    pub(super) fn is_hidden_subpath(&self, from: &str, specifier: &str) -> bool {
        let package = self.snapshot().dependency(folder_of(from), specifier);
        let manifest = package.and_then(|(folder, _)| self.snapshot().packages.get(folder));
        let (own, scope) = (self.tsconfigs().owner_of(from), self.package_of(from).map_or("", |(folder, _)| folder));
        let resolves = |syntax| {
            own.resolve(scope, specifier, syntax).is_some() && own.has_aliases()
                || self.tsconfigs().none.resolve(scope, specifier, syntax).is_some()
        };
        manifest.is_some_and(|it| it.json.get("exports").is_some())
            && !resolves(Syntax::Import)
            && !resolves(Syntax::Require)
    }

    /// The package that the specifier names, if `model` has it at hand or the workspace makes it, but no
    /// package.json above `from` asks for it.
    pub fn missing_dependency<'s>(&self, from: &str, specifier: &'s str, model: &str) -> Option<&'s str> {
        let (name, snapshot) = (package_in(specifier), self.snapshot());
        let has_it = |path: &str| {
            let mut manifests = folders_above(path).filter_map(|folder| snapshot.packages.get(folder));
            self.package_name(path) == Some(name)
                || manifests.any(|it| {
                    DEPENDENCY_FIELDS
                        .iter()
                        .any(|field| it.json.get(field).is_some_and(|list| list.get(name).is_some()))
                })
        };
        let is_known = has_it(model) || snapshot.dependency(folder_of(from), specifier).is_some();
        (is_known && self.package_name(from).is_some() && !has_it(from)).then_some(name)
    }
}
