//! Places in the workspace, as a warning names them.

use std::collections::BTreeSet;

use itertools::Itertools;
use workspace::SkippedFile;

const MOST_PLACES: usize = 200;

/// `a.ts:3, b.ts:1`, or None if there are none.
pub fn listed<'a>(places: impl IntoIterator<Item = (&'a str, usize)>) -> Option<String> {
    at_most(MOST_PLACES, places)
}

pub fn at_most<'a>(most: usize, places: impl IntoIterator<Item = (&'a str, usize)>) -> Option<String> {
    let places: BTreeSet<_> = places.into_iter().collect();
    let shown = places.iter().take(most).map(|(path, line)| format!("{path}:{line}")).join(", ");
    match places.len() {
        0 => None,
        count if count > most => Some(format!("{shown}, and {} more", count - most)),
        _ => Some(shown),
    }
}

pub fn not_searched(file: &SkippedFile) -> String {
    format!("{} was not fully searched: {}. Check it.", file.path, file.reason)
}
