//! Places in the workspace, as a warning names them.

use std::collections::{BTreeMap, BTreeSet};

use text::Text;

use super::analysis::{Index, Spot, Uses};

const MAX_PLACES: usize = 200;

pub fn line_of(spot: Spot) -> usize {
    spot.unit.text.line_number(spot.span().start)
}

pub fn place(spot: Spot) -> String {
    format!("{}:{}", spot.unit.path, line_of(spot))
}

fn listed(places: BTreeSet<(&str, usize)>) -> String {
    let shown: Vec<_> = places.iter().take(MAX_PLACES).map(|(path, line)| format!("{path}:{line}")).collect();
    match places.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{}, and {more} more", shown.join(", ")),
    }
}

/// `a.ts:3, b.ts:1`, or None if there are none.
pub fn places<'i>(spots: impl IntoIterator<Item = Spot<'i>>) -> Option<String> {
    let places: BTreeSet<_> = spots.into_iter().map(|spot| (spot.unit.path, line_of(spot))).collect();
    (!places.is_empty()).then(|| listed(places))
}

/// One warning for each reason to doubt. `what` begins the sentence.
pub fn doubts(uses: &Uses, what: &str) -> Vec<String> {
    let mut by_reason: BTreeMap<&str, BTreeSet<_>> = BTreeMap::new();
    for doubt in &uses.doubts {
        by_reason.entry(doubt.reason).or_default().insert((doubt.unit.path, doubt.unit.text.line_number(doubt.offset)));
    }
    by_reason
        .into_iter()
        .map(|(reason, places)| format!("{what}, as {reason}: {}. Check these.", listed(places)))
        .collect()
}

pub fn skipped(index: &Index) -> Vec<String> {
    index
        .skipped()
        .iter()
        .map(|file| format!("{} was not fully searched: {}. Check it.", file.path, file.reason))
        .collect()
}
