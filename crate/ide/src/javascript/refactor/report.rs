//! Places in the workspace, as a warning names them.

use std::collections::{BTreeMap, BTreeSet};

use text::Text;

use super::analysis::{Index, NodeRef, Uses};

const MAX_PLACES: usize = 200;

pub fn line_of(node: NodeRef) -> usize {
    node.unit.text.line_number(node.span().start)
}

pub fn place(node: NodeRef) -> String {
    format!("{}:{}", node.unit.path, line_of(node))
}

fn listed(places: BTreeSet<(&str, usize)>) -> String {
    let shown: Vec<_> = places.iter().take(MAX_PLACES).map(|(path, line)| format!("{path}:{line}")).collect();
    match places.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{}, and {more} more", shown.join(", ")),
    }
}

/// `a.ts:3, b.ts:1`, or None if there are none.
pub fn places<'i>(nodes: impl IntoIterator<Item = NodeRef<'i>>) -> Option<String> {
    let places: BTreeSet<_> = nodes.into_iter().map(|node| (node.unit.path, line_of(node))).collect();
    (!places.is_empty()).then(|| listed(places))
}

/// One warning for each cause of uncertainty. `what` begins the sentence.
pub fn uncertain_uses(uses: &Uses, what: &str) -> Vec<String> {
    let mut by_reason: BTreeMap<&str, BTreeSet<_>> = BTreeMap::new();
    for it in &uses.uncertain {
        by_reason.entry(it.reason).or_default().insert((it.unit.path, it.unit.text.line_number(it.offset)));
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
