//! A parsed file with its symbols, which are found on first need.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use syntax::{Language, ParsedFile};
use text::{Result, Span, Splice};

use crate::{Symbols, fingerprint};

pub struct Document {
    parsed: ParsedFile,
    symbols: OnceCell<Symbols>,
    fingerprints: RefCell<FxHashMap<Span, u64>>,
}

impl std::ops::Deref for Document {
    type Target = ParsedFile;

    fn deref(&self) -> &ParsedFile {
        &self.parsed
    }
}

impl Document {
    pub fn parse(path: &str, text: Rc<str>, language: &'static Language) -> Result<Self> {
        ParsedFile::parse(path, text, language).map(Self::new)
    }

    fn new(parsed: ParsedFile) -> Self {
        Self { parsed, symbols: OnceCell::new(), fingerprints: RefCell::default() }
    }

    /// The document that `splices` made of this one, parsed incrementally.
    pub fn edited(&self, text: Rc<str>, splices: &[Splice]) -> Result<Self> {
        let mut edited = Self::new(self.parsed.edited(text, splices)?);
        let known = self.symbols.get().filter(|_| self.component.is_none());
        let symbols = known.and_then(|symbols| symbols.after_edit(self, &edited, splices));
        edited.symbols = symbols.map_or_else(OnceCell::new, OnceCell::from);
        Ok(edited)
    }

    pub fn symbols(&self) -> &Symbols {
        self.symbols.get_or_init(|| Symbols::of(self))
    }

    /// A hash of the code in the span that layout does not change.
    pub fn fingerprint(&self, span: &Span) -> u64 {
        *self.fingerprints.borrow_mut().entry(span.clone()).or_insert_with(|| fingerprint::of(self, span))
    }
}
