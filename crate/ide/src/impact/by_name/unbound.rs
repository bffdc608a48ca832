//! The names that a file uses, and no longer declares or imports.

use edit::actions::imports::Imported;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::scopes::{MODULE, Role};
use symbols::{Document, Scopes};

use crate::impact::{Difference, places};

/// By name: how often the file declares or imports it, and the lines on which it stands for nothing.
fn names_in(document: &Document) -> FxHashMap<&str, (usize, Vec<usize>)> {
    let (scopes, mut names) = (Scopes::of(document), FxHashMap::<&str, (usize, Vec<usize>)>::default());
    let imported = Imported::all(document).iter().map(Imported::binding).counts();
    for name in scopes.names.iter().filter(|name| name.namespace.is_empty()) {
        let is_free =
            || scopes.resolve(name) == MODULE && !scopes.binds(MODULE, name.word) && !imported.contains_key(name.word);
        let (declarations, free) =
            names.entry(name.word).or_insert_with(|| (imported.get(name.word).copied().unwrap_or(0), Vec::new()));
        match name.role {
            Role::Use | Role::Quoted => free.extend(is_free().then(|| document.lines().line_of(name.span.start))),
            _ => *declarations += 1,
        }
    }
    names
}

pub fn warnings(difference: &Difference) -> Vec<String> {
    let (was, now) = (names_in(&difference.before), names_in(&difference.after));
    let warning = |(name, (declarations, free)): (&str, (usize, Vec<usize>))| {
        was.get(name).filter(|(before, free_before)| declarations < *before && free.len() > free_before.len())?;
        let at = places::listed(free.into_iter().map(|line| (&*difference.after.path, line)))?;
        Some(format!("`{name}` is no longer declared or imported, but is still used at {at}."))
    };
    now.into_iter().filter_map(warning).sorted().collect()
}
