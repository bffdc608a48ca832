//! What an edit does to YAML's aliases. One that would lose its anchor refuses the edit; one that follows is named.

use formats::address::Segment;
use formats::{Anchor, Entry};
use itertools::Itertools;
use text::{ErrorCode, Result, Span, Text, contains};

const LINES_SHOWN: usize = 10;

/// The lines of the aliases that stand outside `lost`.
fn lines_of_aliases(text: &str, anchor: &Anchor, lost: &Span) -> Option<String> {
    let outside = anchor.aliases.iter().filter(|&alias| !lost.contains(alias)).collect_vec();
    let lines = outside.iter().take(LINES_SHOWN).map(|&&alias| text.line_number(alias)).join(", ");
    let more = if outside.len() > LINES_SHOWN { " and more" } else { "" };
    (!outside.is_empty()).then(|| format!("{} {lines}{more}", if outside.len() == 1 { "line" } else { "lines" }))
}

/// For a `value` that replaces the entry's, or with none, a new key in it. Returns the warnings.
pub fn check(path: &str, entry: Entry, value: Option<&String>) -> Result<Vec<String>> {
    let lost = if value.is_some() { entry.value.clone() } else { 0..0 };
    let stays = |anchor: &Anchor| {
        let name = entry.tree.text.part(anchor.span.clone());
        entry.anchor().is_some_and(|own| own.span == anchor.span)
            && value.is_some_and(|it| !it.trim_start().starts_with('&'))
            || value.is_some_and(|value| value.split_whitespace().any(|word| word == name))
    };
    follow(path, entry, &lost, stays)
}

pub fn check_removal(path: &str, entry: Entry) -> Result<Vec<String>> {
    follow(path, entry, &entry.span, |_| false)
}

fn follow(path: &str, entry: Entry, lost: &Span, stays: impl Fn(&Anchor) -> bool) -> Result<Vec<String>> {
    let text = &*entry.tree.text;
    let inside = entry.tree.anchors.iter().filter(|anchor| contains(lost, &anchor.span));
    let around = entry.ancestors().filter_map(Entry::anchor).filter(|anchor| !contains(lost, &anchor.span));
    let mut warnings = Vec::new();
    for anchor in inside.chain(around) {
        let Some(lines) = lines_of_aliases(text, anchor, lost) else { continue };
        let name = text.part(anchor.span.clone());
        if contains(lost, &anchor.span) && !stays(anchor) {
            return ErrorCode::Conflict.fail(format!(
                "The anchor `{name}` would be lost, and is used at {lines}. Keep it, or change those aliases first."
            ));
        }
        warnings.push(format!("{path}: the change also reaches each alias of `{name}`, at {lines}."));
    }
    Ok(warnings)
}

/// A merge is shallow, so a new map would hide all of the one that `parent` inherits.
pub fn refuse_shadowing(parent: Entry, missing: &[Segment]) -> Result<()> {
    let [first, _, ..] = missing else { return Ok(()) };
    let (mut maps, mut done) = (vec![parent], 0);
    while let Some(&map) = maps.get(done) {
        if let Some(inherited) = map.children().find(|child| child.name() == Some(&first.name)) {
            return ErrorCode::Conflict.fail(format!(
                "`{}` comes from `{}` by a merge, and a new one would hide all of it. Set the key there, or set the whole of `{0}` here.",
                first.name,
                inherited.address()
            ));
        }
        let merges = map.children().filter(|child| child.name() == Some("<<"));
        let merged = merges.flat_map(|merge| merge.children().chain([merge])).filter_map(Entry::aliased);
        let unseen = merged.filter(|it| !maps.contains(it)).collect_vec();
        maps.extend(unseen);
        done += 1;
    }
    Ok(())
}
