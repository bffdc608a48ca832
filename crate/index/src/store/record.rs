//! The bytes in which facts travel between threads and rest in the cache: a header, then records, all by postcard.

use serde::{Deserialize, Serialize};
use text::{Error, Result};
use xxhash_rust::xxh64::xxh64;

/// Raise the number when `Facts` changes, or the rules by which symbols and imports are found.
pub const HEADER: &str = concat!("symgraft-index 4 ", env!("CARGO_PKG_VERSION"), "\n");

/// What a record adds to its payload.
pub const MOST_FRAME_BYTES: usize = 25;

/// The same text in another kind of file may have other facts.
pub fn key(kind: &str, text: &str) -> u64 {
    xxh64(text.as_bytes(), xxh64(kind.as_bytes(), 0))
}

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(|_| Error::internal("the index cannot be encoded"))
}

/// One file's facts in the cache.
#[derive(Serialize, Deserialize)]
pub struct Record<'a> {
    pub key: u64,
    checksum: u64,
    #[serde(with = "serde_bytes")]
    pub payload: &'a [u8],
}

impl<'a> Record<'a> {
    pub fn new(key: u64, payload: &'a [u8]) -> Self {
        Self { key, checksum: xxh64(payload, key), payload }
    }

    /// The first record and what follows it, or none if it is damaged.
    pub fn take(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        postcard::take_from_bytes::<Self>(bytes).ok().filter(|(it, _)| it.checksum == xxh64(it.payload, it.key))
    }
}
