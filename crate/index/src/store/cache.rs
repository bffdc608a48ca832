//! The facts that rest on disk. They come and go a slice at a time, so that neither holds the caller's thread for
//! long, or needs a second copy of the whole.

use std::rc::{Rc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use text::Result;
use tsify::Tsify;
use workspace::Scope;

use super::record::{self, HEADER, Record};
use super::{Indexed, Source, key_of};
use crate::View;

/// The cache is rewritten without unused records once it is this much more than twice what is in use,
const SLACK_BYTES: usize = 1024 * 1024;
/// or, while only a part of the project is indexed, once it is this large.
const MAX_BYTES: usize = 256 * 1024 * 1024;
const WRITTEN_AT_ONCE: usize = 2 * 1024 * 1024;

enum Stored {
    Unclaimed(Box<[u8]>),
    /// Another file may have the same text.
    Claimed(Weak<Indexed>),
}

#[derive(Default)]
pub struct Cache {
    pub(super) was_loaded: bool,
    records: FxHashMap<u64, Stored>,
    /// Its size, or none if it is missing or damaged.
    bytes: Option<usize>,
}

impl Cache {
    pub(super) fn claim(&mut self, key: u64) -> Option<Rc<Indexed>> {
        let stored = self.records.get_mut(&key)?;
        let indexed = match stored {
            Stored::Unclaimed(payload) => Indexed::decode(payload)?,
            Stored::Claimed(indexed) => indexed.upgrade()?,
        };
        *stored = Stored::Claimed(Rc::downgrade(&indexed));
        Some(indexed)
    }
}

#[derive(Deserialize, Tsify)]
pub struct CacheSlice {
    #[tsify(type = "Uint8Array")]
    pub bytes: ByteBuf,
    pub offset: usize,
    pub is_last: bool,
}

/// Gives the offset of the next slice, or none at the end. What comes before any damage is kept.
pub fn load(view: View, slice: CacheSlice) -> Result<Option<usize>> {
    let cache = &mut *view.index.cache.borrow_mut();
    let mut input = slice.bytes.as_slice();
    if slice.offset == 0 {
        let rest = input.strip_prefix(HEADER.as_bytes());
        *cache = Cache { was_loaded: rest.is_none(), ..Cache::default() };
        let Some(rest) = rest else { return Ok(None) };
        input = rest;
    }
    while let Some((record, rest)) = Record::take(input) {
        cache.records.insert(record.key, Stored::Unclaimed(record.payload.into()));
        input = rest;
    }
    let end = slice.offset + slice.bytes.len() - input.len();
    cache.was_loaded = slice.is_last;
    cache.bytes = (slice.is_last && input.is_empty()).then_some(end);
    Ok((!slice.is_last).then_some(end))
}

#[derive(Serialize, Tsify)]
pub struct CacheWrite {
    #[tsify(type = "Uint8Array")]
    pub bytes: ByteBuf,
    /// Otherwise the bytes replace the cache.
    pub append: bool,
    pub has_more: bool,
}

/// `is_whole` says that the whole project is indexed, so that an unclaimed record is of no file.
pub fn save(view: View, is_whole: bool) -> Result<CacheWrite> {
    let (cache, everything) = (&mut *view.index.cache.borrow_mut(), Scope::default());
    let sources = Source::all(view, &everything);
    let in_use: usize = sources.iter().map(|source| source.file.derived.entry.record_bytes()).sum();
    let most = (2 * in_use + SLACK_BYTES).max(if is_whole { 0 } else { MAX_BYTES });
    let kept = cache.bytes.filter(|&bytes| bytes <= most);
    let (mut out, mut written) = (Vec::new(), FxHashSet::default());
    if kept.is_none() {
        out.extend(HEADER.as_bytes());
        cache.records.clear();
        sources.iter().for_each(|source| source.file.derived.entry.is_cached.set(false));
    }
    let mut unsaved = sources.iter().filter(|source| !source.file.derived.entry.is_cached.get()).peekable();
    while let Some(source) = unsaved.next_if(|_| out.len() < WRITTEN_AT_ONCE) {
        source.file.derived.entry.is_cached.set(true);
        let key = key_of(source.path, source.file);
        if written.insert(key) {
            out.extend(record::encode(&Record::new(key, &record::encode(source.facts)?))?);
        }
    }
    cache.bytes = Some(kept.unwrap_or_default() + out.len());
    Ok(CacheWrite { bytes: out.into(), append: kept.is_some(), has_more: unsaved.peek().is_some() })
}
