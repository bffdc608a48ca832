//! What a change did to the symbols of a file.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;
use symbols::{Document, Kind, Listing, Symbol};
use text::{Span, contains};
use tsify::Tsify;

use self::SymbolChange::*;
use super::blame::Author;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum SymbolChange {
    Added,
    Removed,
    SignatureChanged,
    BodyChanged,
}

#[derive(Serialize, Tsify)]
pub struct ChangedSymbol {
    pub address: String,
    pub kind: Kind,
    pub change: SymbolChange,
    /// In the file as it is now, or for a removed symbol as it was.
    pub line: usize,
    pub by: Author,
}

#[derive(Clone, Copy)]
struct Located<'a> {
    document: &'a Document,
    symbol: &'a Symbol,
}

impl Located<'_> {
    /// From 0.
    fn lines(self) -> Range<usize> {
        let (first, last) = self.document.lines().lines_of(&self.symbol.extent);
        first - 1..last
    }

    /// The declaration up to its body or its value.
    fn head(self) -> Span {
        let Self { document, symbol: Symbol { outer, body, .. } } = self;
        let equals = || document.tokens(outer).find(|token| token.depth == 0 && token.text(&document.text) == "=");
        outer.start..body.clone().or_else(|| Some(equals()?.span)).map_or(outer.end, |rest| rest.start)
    }

    fn differs(self, other: Self, part: fn(Self) -> Span) -> bool {
        let (mine, theirs) = (part(self), part(other));
        self.document.part(&mine) != other.document.part(&theirs)
            && self.document.fingerprint(&mine) != other.document.fingerprint(&theirs)
    }
}

fn listed(document: Option<&Document>) -> Vec<Located<'_>> {
    let Some(document) = document else { return Vec::new() };
    let listed = document.symbols().iter().filter(|symbol| symbol.listing == Listing::Always);
    listed.map(|symbol| Located { document, symbol }).collect()
}

/// The members of what was added or removed whole are left out, and so is a class whose members tell the change.
/// `author` is given a symbol's old and new lines.
pub fn changed_symbols(
    before: Option<&Document>,
    after: Option<&Document>,
    author: &dyn Fn(Range<usize>, Range<usize>) -> Author,
) -> Vec<ChangedSymbol> {
    let (old, new) = (listed(before), listed(after));
    let mut unmatched: FxHashMap<u64, Located> = old.iter().map(|&was| (was.symbol.key(), was)).collect();
    // Each with its old and its new lines.
    let mut changes: Vec<(Located, SymbolChange, Range<usize>, Range<usize>)> = Vec::new();
    for &now in &new {
        let (change, old_lines) = match unmatched.remove(&now.symbol.key()) {
            None => (Added, 0..0),
            Some(was) if was.differs(now, Located::head) => (SignatureChanged, was.lines()),
            Some(was) if was.differs(now, |it| it.symbol.extent.clone()) => (BodyChanged, was.lines()),
            Some(_) => continue,
        };
        changes.push((now, change, old_lines, now.lines()));
    }
    let removed = old.iter().filter(|was| unmatched.contains_key(&was.symbol.key()));
    changes.extend(removed.map(|&was| (was, Removed, was.lines(), 0..0)));
    changes.dedup_by(|(inner, change, ..), (outer, outer_change, ..)| {
        let is_inside = contains(&outer.symbol.outer, &inner.symbol.outer) && outer.symbol.depth < inner.symbol.depth;
        is_inside && change == outer_change && matches!(change, Added | Removed)
    });
    let has_changed_member = |owner: &Symbol| {
        let prefix = format!("{}.", owner.path);
        changes.iter().any(|(other, ..)| other.symbol.path.starts_with(&prefix))
    };
    let told = changes.iter().filter(|(it, change, ..)| *change != BodyChanged || !has_changed_member(it.symbol));
    told.map(|(Located { document, symbol }, change, old_lines, new_lines)| ChangedSymbol {
        address: symbol.address(),
        kind: symbol.kind,
        change: *change,
        line: document.lines().line_of(symbol.outer.start),
        by: author(old_lines.clone(), new_lines.clone()),
    })
    .collect()
}
