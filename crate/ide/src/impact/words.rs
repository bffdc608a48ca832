//! Where some words stand in the workspace, found in one pass however many they are.

use std::cell::RefCell;
use std::rc::Rc;

use aho_corasick::AhoCorasick;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::Document;
use syntax::language;
use text::{Error, Result};
use workspace::Sources;

use crate::javascript::refactor::analysis::is_whole_word;

/// A file, and the offsets of one word in it.
pub struct Hits<'s> {
    pub path: &'s str,
    pub text: &'s Rc<str>,
    pub offsets: Vec<usize>,
}

pub struct Words<'s> {
    hits: FxHashMap<String, Vec<Hits<'s>>>,
    documents: RefCell<FxHashMap<&'s str, Option<Rc<Document>>>>,
}

impl<'s> Words<'s> {
    pub fn find<'w>(sources: &'s Sources, words: impl Iterator<Item = &'w str>) -> Result<Self> {
        let words = words.filter(|word| !word.is_empty()).unique().collect_vec();
        let searcher = AhoCorasick::new(&words).map_err(|_| Error::internal("too many names to look for"))?;
        let mut hits: FxHashMap<String, Vec<Hits>> = FxHashMap::default();
        for (path, text) in sources.files().filter(|_| !words.is_empty()) {
            let found = searcher.find_overlapping_iter(&**text).filter(|found| is_whole_word(text, found.range()));
            for (pattern, offsets) in found.map(|found| (found.pattern(), found.start())).into_group_map() {
                let word = words.get(pattern.as_usize()).copied().unwrap_or_default();
                hits.entry(word.to_owned()).or_default().push(Hits { path, text, offsets });
            }
        }
        Ok(Self { hits, documents: RefCell::default() })
    }

    pub fn of(&self, word: &str) -> &[Hits<'s>] {
        self.hits.get(word).map_or(&[], Vec::as_slice)
    }

    /// None for a file that is no code, or is past a limit.
    pub fn document(&self, hits: &Hits<'s>) -> Option<Rc<Document>> {
        let parse = || {
            let language = language::of_file(hits.path, hits.text).filter(|it| it.is_code())?;
            Document::parse(hits.path, Rc::clone(hits.text), language).ok().map(Rc::new)
        };
        self.documents.borrow_mut().entry(hits.path).or_insert_with(parse).clone()
    }
}
