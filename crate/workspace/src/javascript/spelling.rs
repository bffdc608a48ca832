//! From a file back to a specifier that names it.

use super::Resolver;
use crate::paths::{self, folder_of, folders_above, split_extension};

impl Resolver<'_> {
    /// If `to` is in another package than `from`: that package's name, and the file that the name leads to.
    pub fn package_entry(&self, from: &str, to: &str) -> Option<(String, String)> {
        let name = self.package_name(to).filter(|_| !self.share_package(from, to))?;
        Some((name.to_owned(), self.resolve(from, name)?))
    }

    /// `like` is an alias for the file `old`. This is the same alias for the file `to`, if there is one.
    pub fn alias_like(&self, from: &str, like: &str, old: &str, to: &str) -> Option<String> {
        let mut head = like;
        for folder in folders_above(old).take(like.split('/').count()) {
            let below = self.spell(&paths::relative(folder, to), Some(like), from);
            let tries = [head, folder_of(head)].map(|head| format!("{head}{}", below.trim_start_matches('.')));
            let leads_there = |specifier: &String| {
                self.resolve(from, specifier).as_deref() == Some(to) && !self.is_hidden_subpath(from, specifier)
            };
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
            is_node_module || self.tsconfigs().owner_of(from).is_node_next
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
