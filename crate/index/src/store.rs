//! Keeps each source file's facts. The SDK moves the bytes: jobs to any engine, on any thread,
//! and records back from it or from the cache.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use symbols::Document;
use symbols::skim::Skim;
use syntax::{Language, language};
use text::{Error, Result};
use tsify::Tsify;
use workspace::listing::lacks_grammar;
use workspace::project::is_minified;
use workspace::{Scope, ScopeInput, SkippedFile};

use crate::facts::Facts;
use crate::pattern::Pattern;
use crate::record::{self, HEADER, Record};
use crate::{File, View};

/// The cache is rewritten without unused records once it is this much more than twice what is in use,
const CACHE_SLACK_BYTES: usize = 1024 * 1024;
/// or, while only a part of the project is indexed, once it is this large.
const MAX_CACHE_BYTES: usize = 256 * 1024 * 1024;

enum Outcome {
    Indexed { facts: Facts, language: &'static Language, record_bytes: usize },
    Minified,
    Failed(String),
}

#[derive(Default)]
pub struct Entry {
    key: OnceCell<u64>,
    outcome: OnceCell<Outcome>,
    is_cached: Cell<bool>,
}

#[derive(Default)]
pub struct Cache {
    was_loaded: bool,
    /// Payloads from the cache that no file has claimed.
    spare: FxHashMap<u64, Vec<u8>>,
    /// The size of the cache, or none if it is missing or damaged.
    cache_bytes: Option<usize>,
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
        let Outcome::Indexed { facts, language, .. } = file.derived.entry.outcome.get()? else { return None };
        Some(Self { path, file, facts, language })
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

fn accept(path: &str, file: File, payload: &[u8]) -> bool {
    let known = record::decode_facts(payload).zip(language::of_file(path, &file.text));
    let outcome = known.map(|(facts, language)| Outcome::Indexed { facts, language, record_bytes: payload.len() + 22 });
    outcome.is_some_and(|outcome| file.derived.entry.outcome.set(outcome).is_ok())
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
pub struct Pending {
    pub files: Vec<PendingFile>,
    pub wants_cache: bool,
}

/// The selected source files that must be parsed, after the cache has given what it can.
pub fn pending(view: View, selection: IndexSelection) -> Result<Pending> {
    let scope = selection.scope.as_ref().map(Scope::new).transpose()?;
    let named = selection.paths.iter().filter(|path| scope.as_ref().is_none_or(|scope| !scope.holds(path)));
    let named = named.filter_map(|path| Some((path.as_str(), view.file(path)?)));
    let store = &mut *view.index.cache.borrow_mut();
    let (mut files, mut claimed) = (Vec::new(), Vec::new());
    for (path, file) in scope.iter().flat_map(|scope| view.files(scope)).chain(named) {
        let entry = &file.derived.entry;
        if entry.outcome.get().is_some() || language::of_file(path, &file.text).is_none() {
            continue;
        }
        if is_minified(path, &file.text) {
            entry.outcome.get_or_init(|| Outcome::Minified);
        } else if store.spare.get(&key_of(path, file)).is_some_and(|payload| accept(path, file, payload)) {
            entry.is_cached.set(true);
            claimed.push(key_of(path, file));
        } else {
            files.push(PendingFile { path: path.to_owned(), size: file.text.len() });
        }
    }
    claimed.iter().for_each(|key| drop(store.spare.remove(key)));
    Ok(Pending { files, wants_cache: !store.was_loaded })
}

/// Each file's path and text.
type Job<'a> = Vec<(&'a str, &'a str)>;

pub fn make_job(view: View, paths: Vec<String>) -> Result<ByteBuf> {
    let job: Option<Job> = paths.iter().map(|path| Some((path.as_str(), &*view.project.get(path)?.text))).collect();
    record::encode(&job.ok_or_else(|| Error::internal("a job's file is gone"))?).map(ByteBuf::from)
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct JobResult {
    pub path: String,
    #[tsify(type = "Uint8Array", optional)]
    pub payload: Option<ByteBuf>,
    #[tsify(optional)]
    pub failure: Option<String>,
}

/// `parse` gets the path and the text of a file that needs a tree. It is the caller's, since only the caller has a
/// clock to limit it by.
pub fn run_job(job: &[u8], parse: impl Fn(&str, &str) -> Result<Document>) -> Result<Vec<JobResult>> {
    let job: Job = postcard::from_bytes(job).map_err(|_| Error::internal("a job is damaged"))?;
    let index = |(path, text): (&str, &str)| {
        let skim = |language| Some(Facts::of_skim(text, language, &Skim::of(path, text, language)?));
        let skimmed = language::of_file(path, text).and_then(skim);
        let facts = skimmed.map_or_else(|| parse(path, text).map(|document| Facts::of_tree(&document)), Ok);
        let payload = facts.and_then(|facts| record::encode(&facts));
        let failure = payload.as_ref().err().and_then(|error| error.message.split(". ").next()).map(str::to_owned);
        JobResult { path: path.to_owned(), payload: payload.ok().map(ByteBuf::from), failure }
    };
    Ok(job.into_iter().map(index).collect())
}

pub fn take_results(view: View, results: Vec<JobResult>) -> Result<()> {
    for JobResult { path, payload, failure } in results {
        if let Some(file) = view.file(&path)
            && !payload.is_some_and(|payload| accept(&path, file, &payload))
        {
            let reason = failure.unwrap_or_else(|| "its symbols could not be read".to_owned());
            file.derived.entry.outcome.get_or_init(|| Outcome::Failed(reason));
        }
    }
    Ok(())
}

/// What comes before any damage is kept.
pub fn load_cache(view: View, bytes: ByteBuf) -> Result<()> {
    let store = &mut *view.index.cache.borrow_mut();
    *store = Cache { was_loaded: true, ..Cache::default() };
    let Some(mut input) = bytes.strip_prefix(HEADER.as_bytes()) else { return Ok(()) };
    while !input.is_empty() {
        let Some((record, rest)) = Record::take(input) else { return Ok(()) };
        store.spare.insert(record.key, record.payload.to_vec());
        input = rest;
    }
    store.cache_bytes = Some(bytes.len());
    Ok(())
}

#[derive(Serialize, Tsify)]
pub struct CacheWrite {
    #[tsify(type = "Uint8Array")]
    pub bytes: ByteBuf,
    /// Otherwise the bytes replace the cache.
    pub append: bool,
}

/// `is_whole` says that the whole project is indexed, so that a spare record is of no file.
pub fn save_cache(view: View, is_whole: bool) -> Result<CacheWrite> {
    let (store, everything) = (&mut *view.index.cache.borrow_mut(), Scope::default());
    let indexed = || {
        view.files(&everything).filter_map(|(path, file)| match file.derived.entry.outcome.get()? {
            Outcome::Indexed { facts, record_bytes, .. } => Some((path, file, facts, *record_bytes)),
            _ => None,
        })
    };
    let in_use: usize = indexed().map(|(.., bytes)| bytes).sum();
    let most = (2 * in_use + CACHE_SLACK_BYTES).max(if is_whole { 0 } else { MAX_CACHE_BYTES });
    let kept = store.cache_bytes.filter(|&bytes| bytes <= most);
    let mut out = if kept.is_some() { Vec::new() } else { HEADER.into() };
    let mut written = FxHashSet::default();
    for (path, file, facts, _) in indexed() {
        let was_cached = file.derived.entry.is_cached.replace(true);
        if !(was_cached && kept.is_some()) && written.insert(key_of(path, file)) {
            out.extend(record::encode(&Record::new(key_of(path, file), &record::encode(facts)?))?);
        }
    }
    if kept.is_none() {
        store.spare.clear();
    }
    store.cache_bytes = Some(kept.unwrap_or_default() + out.len());
    Ok(CacheWrite { bytes: out.into(), append: kept.is_some() })
}
