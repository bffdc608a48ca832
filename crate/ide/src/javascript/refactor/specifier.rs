//! How one file should import from another, in the way that its imports are written.

use syntax::component::is_component;
use workspace::mentions;
use workspace::paths::{folder_of, is_relative, is_script, join, relative};

use super::analysis::{Index, Unit};
use crate::javascript::actions::imports::{Name, Wanted};

/// Whether a file writes `type` on the imports of types, by its compiler's demand or by habit.
pub fn marks_types(index: &Index, unit: &Unit) -> bool {
    index.resolver.marks_types(unit.path) || unit.text.contains("import type ")
}

/// `{ exported as local } from "module"`.
pub fn in_braces(module: &str, exported: &str, local: &str, is_type: bool) -> Wanted {
    let names = vec![Name { imported: exported.to_owned(), local: local.to_owned(), is_type }];
    Wanted { module: module.to_owned(), names, is_type, ..Wanted::default() }
}

/// As `in_braces`, but a default export needs none.
pub fn import_of(module: &str, exported: &str, local: &str, is_type: bool) -> Wanted {
    let named = in_braces(module, exported, local, is_type);
    if exported == "default" { Wanted { default: Some(local.to_owned()), names: Vec::new(), ..named } } else { named }
}

/// The file's specifiers that name a script of the workspace, each with that script.
fn known<'i>(index: &Index<'i>, path: &str) -> Vec<(&'i str, String)> {
    let text = index.resolver.sources.text(path).map_or("", |text| text);
    let resolved = |specifier: &'i str| {
        Some((
            specifier,
            index.resolver.resolve(path, specifier).filter(|file| is_script(file) && !is_component(file))?,
        ))
    };
    mentions(text).into_iter().filter_map(|mention| resolved(mention.specifier)).collect()
}

/// `model` is a file whose habits count if `from` shows none.
pub fn between(index: &Index, from: &str, to: &str, model: &str) -> String {
    let (resolver, own) = (index.resolver, known(index, from));
    if let Some((specifier, _)) = own.iter().find(|(_, file)| file == to) {
        return (*specifier).to_owned();
    }
    let by_package = || {
        let by_name = resolver.package_entry(from, to).filter(|(_, entry)| entry == to).map(|(name, _)| name);
        by_name.or_else(|| Some(resolver.entry_point(to).filter(|_| !resolver.share_package(from, to))?.1))
    };
    let uses_only_aliases = own.iter().all(|(specifier, _)| !is_relative(specifier));
    let by_alias =
        || own.iter().filter(|_| uses_only_aliases).find_map(|(like, file)| resolver.alias_like(from, like, file, to));
    by_package().or_else(by_alias).unwrap_or_else(|| {
        let examples = own.iter().cloned().chain(known(index, model)).chain(known(index, to));
        resolver.relative_specifier(from, to, examples.map(|(like, _)| like).find(|like| is_relative(like)))
    })
}

/// What `specifier` of the file `old` must become in the file `new` to name the same module.
pub fn rebased(index: &Index, specifier: &str, old: &str, new: &str) -> String {
    let file = index.resolver.resolve(old, specifier);
    if let Some((existing, _)) =
        file.as_ref().and_then(|file| known(index, new).into_iter().find(|(_, other)| other == file))
    {
        return existing.to_owned();
    }
    match file {
        _ if folder_of(old) == folder_of(new) => specifier.to_owned(),
        Some(file) if index.resolver.resolve(new, specifier).as_ref() == Some(&file) => specifier.to_owned(),
        Some(file) if index.resolver.package_entry(new, &file).is_some_and(|(_, entry)| entry == file) => {
            between(index, new, &file, old)
        }
        Some(file) => index.resolver.relative_specifier(new, &file, Some(specifier)),
        None if is_relative(specifier) => rebased_path(specifier, old, new),
        None => specifier.to_owned(),
    }
}

/// As `rebased`, for a relative path that need not name a file.
pub fn rebased_path(path: &str, old: &str, new: &str) -> String {
    // The path may leave the root, so both folders are set deep enough under made-up ones.
    let above = "_/".repeat(path.matches("..").count());
    let target = join(&format!("{above}{}", folder_of(old)), path).unwrap_or_default();
    relative(&format!("{above}{}", folder_of(new)), &target)
}
