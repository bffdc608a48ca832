//! What a change did to the symbols of a file.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;
use symbols::{Document, Kind, Listing, Symbol};
use text::{Span, contains};
use tsify::Tsify;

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
        let outer = &self.symbol.outer;
        let value = || {
            let mut tokens = self.document.tokens(outer);
            tokens
                .find(|token| token.depth == 0 && token.text(&self.document.text) == "=")
                .map(|token| token.span.start)
        };
        outer.start..self.symbol.body.as_ref().map(|body| body.start).or_else(value).unwrap_or(outer.end)
    }

    fn differs(self, other: Self, part: fn(Self) -> Span) -> bool {
        let (mine, theirs) = (part(self), part(other));
        self.document.part(&mine) != other.document.part(&theirs)
            && self.document.fingerprint(&mine) != other.document.fingerprint(&theirs)
    }
}

fn listed(document: Option<&Document>) -> Vec<Located<'_>> {
    let all = document
        .into_iter()
        .flat_map(|document| document.symbols().iter().map(move |symbol| Located { document, symbol }));
    all.filter(|found| found.symbol.listing == Listing::Always).collect()
}

/// The members of what was added or removed whole are left out, and so is a class whose members tell the change.
/// `author` is given a symbol's old and new lines.
pub fn changed_symbols(
    before: Option<&Document>,
    after: Option<&Document>,
    author: &dyn Fn(Range<usize>, Range<usize>) -> Author,
) -> Vec<ChangedSymbol> {
    let (old, new) = (listed(before), listed(after));
    let mut unmatched: FxHashMap<u64, usize> =
        old.iter().enumerate().map(|(index, found)| (found.symbol.key(), index)).collect();
    let mut changes: Vec<(Located, SymbolChange, Range<usize>)> = Vec::new();
    let is_covered = |changes: &[(Located, SymbolChange, Range<usize>)], found: Located, change| {
        changes.last().is_some_and(|last| {
            last.1 == change
                && contains(&last.0.symbol.outer, &found.symbol.outer)
                && last.0.symbol.depth < found.symbol.depth
        })
    };
    for &found in &new {
        match unmatched.remove(&found.symbol.key()).and_then(|index| old.get(index)) {
            None if is_covered(&changes, found, SymbolChange::Added) => {}
            None => changes.push((found, SymbolChange::Added, 0..0)),
            Some(&was) if was.differs(found, Located::head) => {
                changes.push((found, SymbolChange::SignatureChanged, was.lines()))
            }
            Some(&was) if was.differs(found, |found| found.symbol.extent.clone()) => {
                changes.push((found, SymbolChange::BodyChanged, was.lines()))
            }
            Some(_) => {}
        }
    }
    for &found in old.iter().filter(|found| unmatched.contains_key(&found.symbol.key())) {
        if !is_covered(&changes, found, SymbolChange::Removed) {
            changes.push((found, SymbolChange::Removed, found.lines()));
        }
    }
    let has_changed_member = |owner: &Symbol| {
        let is_member =
            |other: &Symbol| other.path.strip_prefix(&*owner.path).is_some_and(|rest| rest.starts_with('.'));
        changes.iter().any(|(other, ..)| is_member(other.symbol))
    };
    let told = changes
        .iter()
        .filter(|(found, change, _)| *change != SymbolChange::BodyChanged || !has_changed_member(found.symbol));
    told.map(|(found, change, old_lines)| ChangedSymbol {
        address: found.symbol.address(),
        kind: found.symbol.kind,
        change: *change,
        line: found.document.lines().line_of(found.symbol.outer.start),
        by: author(old_lines.clone(), if *change == SymbolChange::Removed { 0..0 } else { found.lines() }),
    })
    .collect()
}
