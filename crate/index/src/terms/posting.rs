//! One term in one unit, and its bytes. Most postings take one byte.
//!
//! A posting is a LEB128 number: the step from the unit before, a bit for each flag, and two bits for the count.
//! A count too large for those follows in a byte of its own.

const IN_NAME: u32 = 0b100;
const COUNT: u32 = 0b11;
const IN_OPENING: u32 = 0b1000;
const STEP_SHIFT: u32 = 4;
const MORE: u8 = 0x80;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Posting {
    pub unit: u32,
    /// From 1. It stops at 255.
    pub count: u8,
    /// The unit's own name has the term.
    pub is_in_name: bool,
    /// So have its first words.
    pub is_in_opening: bool,
}

impl Posting {
    #[inline]
    pub fn write(self, unit_before: u32, out: &mut Vec<u8>) {
        let short_count = u32::from(self.count.saturating_sub(1)).min(COUNT);
        let flags = (u32::from(self.is_in_name) * IN_NAME) | (u32::from(self.is_in_opening) * IN_OPENING);
        let mut number = (self.unit - unit_before) << STEP_SHIFT | flags | short_count;
        while number >= u32::from(MORE) {
            out.push(number as u8 | MORE);
            number >>= 7;
        }
        out.push(number as u8);
        if short_count == COUNT {
            out.push(self.count);
        }
    }
}

/// The postings of one term, by unit. Damaged bytes give wrong postings, and nothing worse.
#[derive(Clone, Default)]
pub struct Postings<'a> {
    bytes: &'a [u8],
    unit: u32,
}

impl<'a> Postings<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, unit: 0 }
    }
}

impl Iterator for Postings<'_> {
    type Item = Posting;

    #[inline]
    fn next(&mut self) -> Option<Posting> {
        let (mut number, mut shift) = (0, 0u32);
        loop {
            let byte = *self.bytes.split_off_first()?;
            number |= u32::from(byte & !MORE).checked_shl(shift)?;
            shift += 7;
            if byte < MORE {
                break;
            }
        }
        self.unit = self.unit.wrapping_add(number >> STEP_SHIFT);
        let count = if number & COUNT == COUNT { *self.bytes.split_off_first()? } else { (number & COUNT) as u8 + 1 };
        Some(Posting {
            unit: self.unit,
            count,
            is_in_name: number & IN_NAME != 0,
            is_in_opening: number & IN_OPENING != 0,
        })
    }
}
