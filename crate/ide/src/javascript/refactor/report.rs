//! What a search found, as a warning names it.

use std::collections::BTreeMap;

use edit::UncertainPlace;
use itertools::Itertools;
use text::LineIndex;

use super::analysis::{Index, NodeRef, UncertainUse, Unit};
use crate::impact::places::{listed, not_searched};

pub const LOOKALIKE: &str = "its type fits the owner without saying so";

fn at_offsets<'i>(offsets: impl Iterator<Item = (&'i Unit<'i>, usize)>) -> Option<String> {
    let by_file = offsets.map(|(unit, offset)| (unit.path, (unit.text, offset))).into_group_map();
    listed(by_file.into_iter().flat_map(|(path, offsets)| {
        let lines = LineIndex::new(offsets.first().map_or("", |(text, _)| text));
        offsets.into_iter().map(move |(_, offset)| (path, lines.line_of(offset)))
    }))
}

/// `a.ts:3, b.ts:1`, or None if there are none.
pub fn places<'i>(nodes: impl IntoIterator<Item = NodeRef<'i>>) -> Option<String> {
    at_offsets(nodes.into_iter().map(|node| (node.unit, node.span().start)))
}

/// One warning for each cause of uncertainty. `what` begins the sentence.
pub fn uncertain_uses(uses: &[UncertainUse], what: &str) -> Vec<String> {
    let mut by_reason: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for it in uses {
        by_reason.entry(it.reason).or_default().push((it.unit, it.offset));
    }
    let warning = |(reason, places): (&str, Vec<_>)| {
        Some(format!("{what}, as {reason}: {}. Check these.", at_offsets(places.into_iter())?))
    };
    by_reason.into_iter().filter_map(warning).collect()
}

pub fn skipped(index: &Index) -> Vec<String> {
    index.skipped().iter().map(not_searched).collect()
}

pub fn left_at(node: NodeRef, reason: &str) -> UncertainPlace {
    UncertainPlace::at(node.unit.path, node.unit.text, node.span().start, reason)
}

pub fn left(uses: &[UncertainUse]) -> impl Iterator<Item = UncertainPlace> {
    uses.iter().map(|it| UncertainPlace::at(it.unit.path, it.unit.text, it.offset, it.reason))
}

pub fn unsearched(index: &Index) -> Vec<UncertainPlace> {
    index.skipped().iter().map(|it| UncertainPlace::unsearched(&it.path, &it.reason)).collect()
}
