//! The allocator. Each `memory.grow` costs the JavaScript engine a new buffer and often a garbage
//! collection, so the heap grows in large steps. Pages take no real memory until they are written.

use core::alloc::Layout;
use core::arch::wasm32::{memory_grow, memory_size};
use core::ptr::NonNull;

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

const PAGE: usize = 64 * 1024;

#[global_allocator]
static HEAP: TalcSyncCell<Steps, WasmBinning> = TalcSyncCell::new_wasm(Steps { end: None });

#[derive(Debug)]
struct Steps {
    end: Option<NonNull<u8>>,
}

// SAFETY: `acquire` does not allocate.
unsafe impl Source for Steps {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        // One page makes up for the rounding, and one holds the allocator's own records.
        let needed = (layout.size() + layout.align()) / PAGE + 2;
        let grow = |pages: usize| Some((memory_grow::<0>(pages), pages)).filter(|&(first, _)| first != usize::MAX);
        let (first, pages) = grow(needed.max(memory_size::<0>() / 4)).or_else(|| grow(needed)).ok_or(())?;
        // The very last page has no address after it.
        let (base, end) = (first * PAGE, (first + pages).checked_mul(PAGE).ok_or(())?);
        // SAFETY: the new pages are nobody else's, and `extend` gets the end that talc last returned.
        talc.source.end = match talc.source.end {
            Some(old) if old.as_ptr() as usize == base => Some(unsafe { talc.extend(old, end as *mut u8) }),
            _ => Some(unsafe { talc.claim(base as *mut u8, end - base) }.ok_or(())?),
        };
        Ok(())
    }
}
