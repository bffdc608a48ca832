//! Keeps each source file's facts, and knows which files have none yet.

pub mod cache;
pub mod jobs;
mod record;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use symbols::Document;
use syntax::{Language, language};
use text::Result;
use tsify::Tsify;
use workspace::listing::lacks_grammar;
use workspace::project::is_minified;
use workspace::{Scope, ScopeInput, SkippedFile};

use crate::facts::Facts;
use crate::pattern::Pattern;
use crate::{File, View};

/// How much text one call looks up in the cache.
const CLAIMED_AT_ONCE: usize = 8 * 1024 * 1024;

struct Indexed {
    facts: Facts,
    record_bytes: usize,
}

impl Indexed {
    fn decode(payload: &[u8]) -> Option<Rc<Self>> {
        let facts = postcard::from_bytes(payload).ok().filter(Facts::is_sound)?;
        Some(Rc::new(Self { facts, record_bytes: payload.len() + record::MOST_FRAME_BYTES }))
    }
}

enum Outcome {
    Indexed(Rc<Indexed>, &'static Language),
    Minified,
    Failed(String),
}

#[derive(Default)]
pub struct Entry {
    key: OnceCell<u64>,
    outcome: OnceCell<Outcome>,
    is_cached: Cell<bool>,
}

impl Entry {
    fn record_bytes(&self) -> usize {
        if let Some(Outcome::Indexed(indexed, _)) = self.outcome.get() { indexed.record_bytes } else { 0 }
    }
}

/// An indexed file.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub path: &'a str,
    pub file: File<'a>,
    pub facts: &'a Facts,
    pub language: &'static Language,
}

impl<'a> Source<'a> {
    fn new(path: &'a str, file: File<'a>) -> Option<Self> {
        let Outcome::Indexed(indexed, language) = file.derived.entry.outcome.get()? else { return None };
        Some(Self { path, file, facts: &indexed.facts, language })
    }

    pub fn at(view: View<'a>, path: &'a str) -> Option<Self> {
        Self::new(path, view.file(path)?)
    }

    /// Sorted by path.
    pub fn all(view: View<'a>, scope: &'a Scope) -> Vec<Self> {
        view.files(scope).filter_map(|(path, file)| Self::new(path, file)).collect()
    }

    pub fn parse(&self) -> Result<Document> {
        Document::parse(self.path, self.file.text.clone(), self.language)
    }
}

/// One entry for each kind of code that has no grammar, by its first file. With a pattern, only files that match count.
fn kinds_without_grammar(view: View, scope: &Scope, pattern: Option<&Pattern>) -> Vec<SkippedFile> {
    let mut kinds: BTreeMap<String, (&str, usize)> = BTreeMap::new();
    for (path, file) in
        view.files(scope).filter(|(path, file)| file.derived.entry.outcome.get().is_none() && lacks_grammar(path))
    {
        if pattern.is_none_or(|pattern| pattern.lines(file).next().is_some()) {
            kinds.entry(language::extension(path)).or_insert((path, 0)).1 += 1;
        }
    }
    let describe = |(extension, (path, count)): (String, (&str, usize))| {
        let more = if count > 1 { format!(", here and in {} more", count - 1) } else { String::new() };
        SkippedFile { path: path.to_owned(), reason: format!("no grammar reads .{extension}{more}; use search_text") }
    };
    kinds.into_iter().map(describe).collect()
}

/// The code in scope that could not be read or parsed.
pub(crate) fn skipped_sources(view: View, scope: &Scope, pattern: Option<&Pattern>) -> Vec<SkippedFile> {
    let mut skipped = scope.skipped(view.project);
    skipped.retain(|it| it.path.ends_with('/') || language::of_path(&it.path).is_some() || lacks_grammar(&it.path));
    skipped.extend(view.files(scope).filter_map(|(path, file)| match file.derived.entry.outcome.get()? {
        Outcome::Failed(reason) => Some(SkippedFile { path: path.to_owned(), reason: reason.clone() }),
        _ => None,
    }));
    skipped.extend(kinds_without_grammar(view, scope, pattern));
    skipped
}

fn key_of(path: &str, file: File) -> u64 {
    let kind = || format!("{} {}", language::extension(path), language::of_path(path).map_or("", |it| it.id));
    *file.derived.entry.key.get_or_init(|| record::key(&kind(), &file.text))
}

#[derive(Deserialize, Tsify)]
pub struct IndexSelection {
    #[tsify(optional)]
    pub scope: Option<ScopeInput>,
    pub paths: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct PendingFile {
    pub path: String,
    pub size: usize,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "next", rename_all = "snake_case")]
pub enum Pending {
    Nothing,
    LoadCache,
    /// More files are to be looked up in the cache.
    AskAgain,
    Parse {
        files: Vec<PendingFile>,
    },
}

/// What must be done before the selected source files are indexed.
pub fn pending(view: View, selection: IndexSelection) -> Result<Pending> {
    let scope = selection.scope.as_ref().map(Scope::new).transpose()?;
    let named = selection.paths.iter().filter(|path| scope.as_ref().is_none_or(|scope| !scope.holds(path)));
    let named = named.filter_map(|path| Some((path.as_str(), view.file(path)?)));
    let cache = &mut *view.index.cache.borrow_mut();
    let (mut files, mut looked_up) = (Vec::new(), 0);
    for (path, file) in scope.iter().flat_map(|scope| view.files(scope)).chain(named) {
        let entry = &file.derived.entry;
        let Some(language) = entry.outcome.get().is_none().then(|| language::of_file(path, &file.text)).flatten()
        else {
            continue;
        };
        if !cache.was_loaded {
            return Ok(Pending::LoadCache);
        }
        if entry.key.get().is_none() {
            if looked_up > CLAIMED_AT_ONCE {
                return Ok(Pending::AskAgain);
            }
            looked_up += file.text.len();
            if is_minified(path, &file.text) {
                entry.outcome.get_or_init(|| Outcome::Minified);
                continue;
            }
        }
        match cache.claim(key_of(path, file)) {
            Some(indexed) => entry.is_cached.set(entry.outcome.set(Outcome::Indexed(indexed, language)).is_ok()),
            None => files.push((path, file.text.len())),
        }
    }
    let files: Vec<_> = files.into_iter().map(|(path, size)| PendingFile { path: path.to_owned(), size }).collect();
    Ok(if files.is_empty() { Pending::Nothing } else { Pending::Parse { files } })
}
