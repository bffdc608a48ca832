//! The bytes in which facts travel between threads and rest in the cache.
//!
//! A record is its key (8 bytes), its payload's checksum (8) and length (4), and the payload.

use std::hash::{DefaultHasher, Hasher};

use symbols::Kind;
use text::Span;

use crate::facts::{Definition, Facts};

/// Raise the number when the payload changes, or the rules by which symbols and imports are found.
pub const HEADER: &str = concat!("symgraft-index 1 ", env!("CARGO_PKG_VERSION"), "\n");

const KINDS: [Kind; 14] = {
    use Kind::*;
    [
        Function,
        ArrowFunction,
        Method,
        Constructor,
        Getter,
        Setter,
        Class,
        Interface,
        Type,
        Enum,
        Namespace,
        Variable,
        Constant,
        Property,
    ]
};

pub fn hash(parts: &[&[u8]]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for part in parts {
        hasher.write(part);
        hasher.write_u32(part.len() as u32);
    }
    hasher.finish()
}

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    fn number(&mut self, number: usize) {
        self.0.extend((number as u32).to_le_bytes());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len());
        self.0.extend(bytes);
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.number(items.len());
        items.iter().for_each(|item| write(self, item));
    }

    fn span(&mut self, span: &Span) {
        self.number(span.start);
        self.number(span.end);
    }

    pub fn record(&mut self, key: u64, payload: &[u8]) {
        self.0.extend(key.to_le_bytes());
        self.0.extend(hash(&[&key.to_le_bytes(), payload]).to_le_bytes());
        self.bytes(payload);
    }
}

/// Each read gives `None` on damaged input.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    fn word(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn number(&mut self) -> Option<usize> {
        self.word().map(|word| word as usize)
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        let (taken, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(taken)
    }

    pub fn text(&mut self) -> Option<&'a str> {
        std::str::from_utf8(self.bytes()?).ok()
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = self.number().filter(|&count| count <= self.0.len())?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read(self)?);
        }
        Some(items)
    }

    fn span(&mut self) -> Option<Span> {
        Some(self.number()?..self.number()?)
    }

    pub fn record(&mut self) -> Option<(u64, &'a [u8])> {
        let (key, checksum, payload) = (self.take::<8>()?, self.take()?, self.bytes()?);
        (hash(&[&key, payload]) == u64::from_le_bytes(checksum)).then(|| (u64::from_le_bytes(key), payload))
    }
}

pub fn encode(facts: &Facts) -> Vec<u8> {
    let mut out = Writer::default();
    out.list(&facts.definitions, |out, definition| {
        out.bytes(definition.address.as_bytes());
        out.number(KINDS.iter().position(|kind| *kind == definition.kind).unwrap_or_default());
        out.number(definition.marks as usize);
        out.number(definition.parent.map_or(0, |parent| parent + 1));
        out.span(&definition.span);
        out.number(definition.comment_start);
        out.bytes(definition.parameters.as_bytes());
    });
    out.list(&facts.statements, Writer::span);
    out.list(&facts.imports, |out, import| out.bytes(import.as_bytes()));
    out.list(&facts.names, |out, name| out.number(*name as usize));
    out.0
}

pub fn decode(payload: &[u8]) -> Option<Facts> {
    let mut input = Reader(payload);
    let definitions = input.list(|input| {
        Some(Definition {
            address: input.text()?.to_owned(),
            kind: *KINDS.get(input.number()?)?,
            marks: input.word()?,
            parent: input.number()?.checked_sub(1),
            span: input.span()?,
            comment_start: input.number()?,
            parameters: input.text()?.to_owned(),
        })
    })?;
    let parents_come_first = definitions.iter().enumerate().all(|(index, it)| it.parent < Some(index));
    parents_come_first.then_some(Facts {
        definitions,
        statements: input.list(Reader::span)?,
        imports: input.list(|input| input.text().map(str::to_owned))?,
        names: input.list(Reader::word)?,
    })
}
