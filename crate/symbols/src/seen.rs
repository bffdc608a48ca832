//! What the caller last saw of each symbol of one file.
//!
//! The SDK holds it between calls as opaque bytes, so that it outlives a replaced engine.

use rustc_hash::FxHashMap;
use text::{Error, ErrorCode, Result, Span, Splice, Text, contains, overlaps, splice, touches};

use crate::{Document, Symbol};

/// From a symbol's key to its fingerprint.
#[derive(Clone, Default)]
pub struct Seen(pub(crate) FxHashMap<u64, u64>);

fn print_of(document: &Document, symbol: &Symbol) -> u64 {
    document.fingerprint(&symbol.extent)
}

pub(crate) fn stale(address: &str, text: &str, extent: &Span) -> Error {
    let message = format!(
        "`{address}` has changed since you last saw it. Read it again with read_code by name, then redo the edit on the new code."
    );
    ErrorCode::Stale.error(message).with(|details| {
        details.address = Some(address.to_owned());
        details.line = Some(text.line_number(extent.start));
        details.current_code = Some(text.part(extent.clone()).to_owned());
    })
}

impl Seen {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let pairs = bytes.as_chunks::<8>().0.as_chunks::<2>().0;
        Self(pairs.iter().map(|&[key, print]| (u64::from_le_bytes(key), u64::from_le_bytes(print))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let pairs: Vec<_> = self.0.iter().map(|(key, print)| [key.to_le_bytes(), print.to_le_bytes()]).collect();
        pairs.as_flattened().as_flattened().to_vec()
    }

    /// The caller has seen every symbol that lies whole in `span`.
    pub fn record(&mut self, document: &Document, span: &Span) {
        let symbols = document.symbols();
        let from_start = symbols.iter().skip(symbols.partition_point(|symbol| symbol.outer.start < span.start));
        let begun = from_start.take_while(|symbol| symbol.outer.start <= span.end);
        for symbol in begun.filter(|symbol| contains(span, &symbol.outer)) {
            self.0.insert(symbol.key(), print_of(document, symbol));
        }
    }

    /// The caller may have seen some of this symbol. That protects it, but clears no staleness.
    pub fn glimpse(&mut self, document: &Document, symbol: &Symbol) {
        self.0.entry(symbol.key()).or_insert_with(|| print_of(document, symbol));
    }

    /// Fails if the symbol is not as the caller last saw it.
    pub fn demand_fresh(&self, document: &Document, symbol: &Symbol) -> Result<()> {
        if self.0.get(&symbol.key()).is_none_or(|&seen| seen == print_of(document, symbol)) {
            return Ok(());
        }
        Err(stale(&symbol.address(), &document.text, &symbol.extent))
    }

    /// As `demand_fresh`, for each symbol in `within` that loses code when `replaced` goes.
    pub fn demand_fresh_under(&self, document: &Document, within: &Span, replaced: &Span) -> Result<()> {
        let at_risk = |symbol: &&Symbol| {
            contains(within, &symbol.outer) && overlaps(&symbol.outer, replaced) && !replaced.is_empty()
        };
        document.symbols().iter().filter(at_risk).try_for_each(|symbol| self.demand_fresh(document, symbol))
    }

    /// Carries the memory over the caller's own edit. What was fresh stays fresh and what was stale
    /// stays stale, also where the edit changes addresses; what the edit wrote is seen.
    pub fn follow(&mut self, before: &Document, after: &Document, splices: &[Splice]) {
        let mut carried = Vec::new();
        if !self.0.is_empty() {
            for old in before.symbols().iter() {
                let Some(mut print) = self.0.remove(&old.key()) else { continue };
                let Some(new) = counterpart(old, after, splices) else { continue };
                let changed = touching(splices, &old.extent).next().is_some() || new.extent.len() != old.extent.len();
                if changed && print == print_of(before, old) {
                    print = print_of(after, new);
                }
                carried.push((new.key(), print));
            }
        }
        self.0.extend(carried);
        for splice in splices {
            self.record(after, &splice.new);
        }
    }
}

/// `splices` are in order.
fn touching<'a>(splices: &'a [Splice], span: &'a Span) -> impl Iterator<Item = &'a Splice> {
    let first = splices.partition_point(|splice| splice.old.end < span.start);
    splices.iter().skip(first).take_while(|splice| touches(&splice.old, span))
}

/// The symbol that `old` became.
pub fn counterpart<'a>(old: &Symbol, after: &'a Document, splices: &[Splice]) -> Option<&'a Symbol> {
    let symbols = after.symbols();
    let mapped = splice::map_span(splices, &old.outer);
    let kept_start = splice::map_kept(splices, old.outer.start).unwrap_or(mapped.start);
    let from = symbols.partition_point(|symbol| symbol.outer.start < mapped.start);
    let inside = || {
        symbols
            .iter()
            .skip(from)
            .take_while(|symbol| symbol.outer.start < mapped.end)
            .filter(|symbol| symbol.depth == old.depth)
    };
    let same_path = |symbol: &&Symbol| symbol.path == old.path;
    let same_place = |symbol: &&Symbol| symbol.outer.start == kept_start;
    let replaced = touching(splices, &old.outer).any(|splice| contains(&splice.old, &old.outer));
    // A symbol that was overwritten whole has no heir: what stands there now is recorded as written.
    if replaced || after.text.part(mapped.clone()).is_empty() {
        return None;
    }
    inside()
        .filter(same_place)
        .find(same_path)
        .or_else(|| inside().find(same_path))
        .or_else(|| inside().find(same_place))
}
