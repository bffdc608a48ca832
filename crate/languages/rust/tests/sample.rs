//! A sample.
use std::{fmt::{self, Write as W}, io::*};
mod tax;

/// A cart.
#[derive(Debug)]
pub struct Cart<T> where T: Copy {
    pub items: Vec<T>,
}

enum Gear { Low, High { ratio: u8 } }

trait Total {
    const ZERO: u32;
    fn total(&self) -> u32;
}

impl<T: Copy> Total for Cart<T> {
    const ZERO: u32 = 0;

    fn total(&self) -> u32 {
        let (mut sum, step) = (Self::ZERO, |x: u32| x + 1);
        let Cart { items } = self;
        for item in 0.. {
            sum += step(item);
            if sum > 9 { break; }
        }
        match tax::rate(items.len()) {
            Err(error) => panic!("{error}"),
            Ok(rate) => sum * rate,
        }
    }
}
