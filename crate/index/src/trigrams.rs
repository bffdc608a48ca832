//! Which runs of three characters each block of a file holds, so that a search reads few blocks.

use std::cell::{Cell, OnceCell};

use memchr::memmem;
use regex_syntax::hir::{Class, Hir, HirKind};
use text::{Span, Text};

const BLOCK_BYTES: usize = 8 * 1024;
const BIT_COUNT_LOG: u32 = 13;
type Bits = [u8; 1 << (BIT_COUNT_LOG - 3)];

/// The Kelvin sign and the long s, which match `k` and `s` when case is ignored.
const FOLDED_TO_ASCII: [&str; 2] = ["\u{212A}", "\u{17F}"];

/// Each run's bit. Case does not count.
fn bits_of(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let mut window = 0u32;
    let bits = bytes.iter().map(move |byte| {
        window = (window << 8 | u32::from(byte | 0x20)) & 0xFF_FFFF;
        (window.wrapping_mul(0x9E37_79B1) >> (32 - BIT_COUNT_LOG)) as usize
    });
    bits.skip(2)
}

/// What a block must hold for a pattern to match in it.
pub enum TrigramQuery {
    Bit(usize),
    All(Vec<TrigramQuery>),
    OneOf(Vec<TrigramQuery>),
}

/// The bytes that this part of a pattern always matches, but for case.
fn fixed_bytes(hir: &Hir) -> Option<Vec<u8>> {
    match hir.kind() {
        HirKind::Literal(literal) => Some(literal.0.to_vec()),
        HirKind::Class(Class::Unicode(class)) => {
            let members = class.iter().flat_map(|range| range.start()..=range.end());
            let mut members = members.filter(|member| !FOLDED_TO_ASCII.iter().any(|it| it.starts_with(*member)));
            let first = members.next().filter(char::is_ascii)?;
            members.all(|member| member.eq_ignore_ascii_case(&first)).then(|| vec![first as u8])
        }
        _ => None,
    }
}

impl TrigramQuery {
    pub fn of(hir: &Hir) -> Self {
        match hir.kind() {
            HirKind::Literal(literal) => Self::All(bits_of(&literal.0).map(Self::Bit).collect()),
            HirKind::Repetition(repetition) if repetition.min > 0 => Self::of(&repetition.sub),
            HirKind::Alternation(parts) => Self::OneOf(parts.iter().map(Self::of).collect()),
            HirKind::Concat(parts) => {
                let (mut needs, mut run) = (Vec::new(), Vec::new());
                for part in parts {
                    if let Some(bytes) = fixed_bytes(part) {
                        run.extend(bytes);
                    } else {
                        needs.extend(bits_of(&std::mem::take(&mut run)).map(Self::Bit));
                        needs.push(Self::of(part));
                    }
                }
                needs.extend(bits_of(&run).map(Self::Bit));
                Self::All(needs)
            }
            _ => Self::All(Vec::new()),
        }
    }

    fn is_met_by(&self, bits: &Bits) -> bool {
        match self {
            Self::Bit(bit) => bits.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 == 1),
            Self::All(needs) => needs.iter().all(|need| need.is_met_by(bits)),
            Self::OneOf(needs) => needs.iter().any(|need| need.is_met_by(bits)),
        }
    }
}

fn trigrams_in(block: &[u8]) -> Bits {
    if !block.is_ascii() && FOLDED_TO_ASCII.iter().any(|it| memmem::find(block, it.as_bytes()).is_some()) {
        return [u8::MAX; _];
    }
    let mut bits: Bits = [0; _];
    for bit in bits_of(block) {
        if let Some(byte) = bits.get_mut(bit / 8) {
            *byte |= 1 << (bit % 8);
        }
    }
    bits
}

/// Built at a file's second search, since one search alone is quicker without.
#[derive(Default)]
pub struct TrigramFilter {
    was_searched: Cell<bool>,
    blocks: OnceCell<Box<[(Span, Bits)]>>,
}

impl TrigramFilter {
    /// Runs of whole lines.
    pub fn blocks_that_may_hold(&self, need: &TrigramQuery, text: &str) -> Vec<Span> {
        if !self.was_searched.replace(true) || text.len() < size_of::<Bits>() || need.is_met_by(&[0; _]) {
            return std::iter::once(0..text.len()).collect();
        }
        let blocks = self.blocks.get_or_init(|| {
            let after = |start: usize| (start < text.len()).then(|| start..text.next_line_start(start + BLOCK_BYTES));
            let spans = std::iter::successors(after(0), |span| after(span.end));
            spans.map(|span| (span.clone(), trigrams_in(text.part(span).as_bytes()))).collect()
        });
        blocks.iter().filter(|(_, bits)| need.is_met_by(bits)).map(|(span, _)| span.clone()).collect()
    }
}
