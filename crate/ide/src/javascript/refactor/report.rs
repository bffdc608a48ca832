//! Places in the workspace, as a warning names them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use text::Text;

use super::analysis::{Index, NodeRef, Uses};

const MAX_PLACES: usize = 200;

fn listed(places: BTreeSet<(&str, usize)>) -> String {
    let shown = places.iter().take(MAX_PLACES).map(|(path, line)| format!("{path}:{line}")).join(", ");
    if places.len() > MAX_PLACES { format!("{shown}, and {} more", places.len() - MAX_PLACES) } else { shown }
}

/// `a.ts:3, b.ts:1`, or None if there are none.
pub fn places<'i>(nodes: impl IntoIterator<Item = NodeRef<'i>>) -> Option<String> {
    let places: BTreeSet<_> = nodes.into_iter().map(|node| (node.unit.path, node.line())).collect();
    (!places.is_empty()).then(|| listed(places))
}

/// One warning for each cause of uncertainty. `what` begins the sentence.
pub fn uncertain_uses(uses: &Uses, what: &str) -> Vec<String> {
    let mut by_reason: BTreeMap<&str, BTreeSet<_>> = BTreeMap::new();
    for it in &uses.uncertain {
        by_reason.entry(it.reason).or_default().insert((it.unit.path, it.unit.text.line_number(it.offset)));
    }
    let warning = |(reason, places)| format!("{what}, as {reason}: {}. Check these.", listed(places));
    by_reason.into_iter().map(warning).collect()
}

pub fn skipped(index: &Index) -> Vec<String> {
    let files = index.skipped().into_iter();
    files.map(|file| format!("{} was not fully searched: {}. Check it.", file.path, file.reason)).collect()
}
