//! What the index knows of one source file. It depends on the file's text and language alone.

mod definitions;
mod parameters;
mod reading;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use symbols::Kind;
use text::{Span, Text, names};

use self::parameters::Parameters;
use crate::terms::Terms;

/// The marks that a `Definition` may have.
pub mod mark {
    pub const FUNCTION: u32 = 1;
    /// An outline shows it without `all`.
    pub const LISTED: u32 = 2;
    /// A callback or a lambda, whose address says little.
    pub const ANONYMOUS: u32 = 4;
    /// It has no body, like an overload or a method of an interface.
    pub const SIGNATURE: u32 = 8;
    pub const PUBLIC: u32 = 16;
    pub const ASYNC: u32 = 32;
    /// A search returns it whole.
    pub const UNIT: u32 = 64;
    /// Its address ends in `#n`.
    pub const NUMBERED: u32 = 128;
}

#[derive(Serialize, Deserialize)]
pub struct Definition {
    pub address: Box<str>,
    pub kind: Kind,
    pub marks: u32,
    /// The index of the definition around it.
    pub parent: Option<usize>,
    pub span: Span,
    /// Where the comments above it begin.
    pub comment_start: usize,
    /// With the return type, for a function that the map may show.
    pub parameters: Parameters,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Facts {
    /// In source order.
    pub definitions: Vec<Definition>,
    /// Top-level statements that run, and that no definition covers.
    pub statements: Vec<Span>,
    /// Each source as it is written, or a qualified name with dots, with the name that is taken from it if that may be a module too.
    pub imports: Vec<(String, String)>,
    /// The name by which its importers call its package, if it declares one.
    pub package: String,
    /// The `name_hash` of every name in its code, sorted.
    pub names: Vec<u32>,
    pub terms: Terms,
}

/// FNV-1a.
pub fn name_hash(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Definition {
    pub fn is(&self, mark: u32) -> bool {
        self.marks & mark != 0
    }

    /// The address without its `#n`.
    pub fn path(&self) -> &str {
        if self.is(mark::NUMBERED) { names::split_ordinal(&self.address).0 } else { &self.address }
    }

    pub fn name(&self) -> &str {
        let path = self.path();
        // The map and the ranking ask this of every definition, and `rsplit` is slow to start.
        path.bytes().rposition(|byte| byte == b'.').map_or(path, |dot| path.part(dot + 1..path.len()))
    }
}

impl Facts {
    /// Whether a walk from a definition to those around it ends, as it may not in a damaged record.
    pub fn is_sound(&self) -> bool {
        self.definitions.iter().enumerate().all(|(index, it)| it.parent < Some(index))
    }

    pub fn mentions(&self, name: u32) -> bool {
        self.names.binary_search(&name).is_ok()
    }

    /// The definitions that hold `offset`, innermost first, each with its index.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = (usize, &Definition)> {
        let at = |index: Option<usize>| Some((index?, self.definitions.get(index?)?));
        let last_begun = self.definitions.partition_point(|definition| definition.span.start <= offset).checked_sub(1);
        std::iter::successors(at(last_begun), move |(_, definition)| at(definition.parent))
            .filter(move |(_, definition)| offset < definition.span.end)
    }

    /// The innermost symbol, passing over callbacks that have a named one around them.
    pub fn symbol_at(&self, offset: usize) -> Option<&Definition> {
        let named = self.around(offset).find(|(_, definition)| !definition.is(mark::ANONYMOUS));
        named.or_else(|| self.around(offset).last()).map(|(_, definition)| definition)
    }

    /// Units are numbered: the definitions, then the statements. A comment counts with the code below it.
    pub fn unit_at(&self, offset: usize) -> Option<usize> {
        let next = self.definitions.get(self.definitions.partition_point(|definition| definition.span.start <= offset));
        let offset = next.filter(|next| next.comment_start <= offset).map_or(offset, |next| next.span.start);
        let defined = self.around(offset).find(|(_, definition)| definition.is(mark::UNIT)).map(|(index, _)| index);
        defined.or_else(|| {
            let index = self.statements.partition_point(|statement| statement.end <= offset);
            self.statements.get(index).filter(|it| it.start <= offset).map(|_| self.definitions.len() + index)
        })
    }

    /// The first offset after this one at which `unit_at` may give another answer.
    pub fn next_edge(&self, offset: usize) -> usize {
        let next = self.definitions.get(self.definitions.partition_point(|definition| definition.span.start <= offset));
        let statement = self.statements.get(self.statements.partition_point(|statement| statement.end <= offset));
        let ahead =
            next.map(|it| [it.comment_start, it.span.start]).into_iter().chain(statement.map(|it| [it.start, it.end]));
        let ends = self.around(offset).map(|(_, definition)| definition.span.end);
        ahead.flatten().chain(ends).filter(|&edge| edge > offset).min().unwrap_or(usize::MAX)
    }

    pub fn unit_count(&self) -> usize {
        self.definitions.len() + self.statements.len()
    }

    pub fn unit_span(&self, unit: usize) -> Option<&Span> {
        let statement = || self.statements.get(unit.checked_sub(self.definitions.len())?);
        self.definitions.get(unit).map(|definition| &definition.span).or_else(statement)
    }
}
