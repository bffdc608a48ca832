//! The text of each symbol, as an embedder gets it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};
use text::{Result, Text};
use tsify::Tsify;
use workspace::{Scope, ScopeInput};

use crate::facts::{Definition, mark};
use crate::priors::priors;
use crate::store::Source;
use crate::{View, terms};

/// A small model reads little more, and a symbol's start says most about it.
const TITLE_BYTES: usize = 200;
const COMMENT_BYTES: usize = 300;
const CODE_BYTES: usize = 700;
/// So that a key fits a JavaScript number.
const KEY_BITS: u32 = 53;

#[derive(Deserialize, Tsify)]
pub struct PassageFilesRequest {
    pub scope: ScopeInput,
    pub query: String,
}

#[derive(Serialize, Tsify)]
pub struct PassageFile {
    pub path: String,
    /// Its passages stay the same for as long as this does, in one engine.
    pub revision: u32,
    /// 1, or less for tests and the like.
    pub prior: f32,
}

pub fn passage_files(view: View, request: PassageFilesRequest) -> Result<Vec<PassageFile>> {
    let scope = Scope::new(&request.scope)?;
    let sources = Source::all(view, &scope);
    let wanted: Vec<u32> = terms::words(&request.query).map(|(_, word)| terms::term(word)).collect();
    let describe = |(source, prior): (&Source, f32)| PassageFile {
        path: source.path.to_owned(),
        revision: source.file.revision,
        prior,
    };
    Ok(sources.iter().zip(priors(&sources, &wanted)).map(describe).collect())
}

#[derive(Deserialize, Tsify)]
pub struct PassagesRequest {
    pub path: String,
    pub with_texts: bool,
}

/// One entry in each list for each symbol that a search can return.
#[derive(Default, Serialize, Tsify)]
pub struct Passages {
    pub units: Vec<usize>,
    /// The hash of each text.
    pub keys: Vec<f64>,
    pub texts: Vec<String>,
}

/// None for a file that is not indexed.
pub fn passages(view: View, request: PassagesRequest) -> Result<Passages> {
    let mut found = Passages::default();
    let Some(source) = Source::at(view, &request.path) else { return Ok(found) };
    for (unit, definition) in source.facts.definitions.iter().enumerate().filter(|(_, it)| it.is(mark::UNIT)) {
        let text = passage(&source, definition);
        found.units.push(unit);
        found
            .keys
            .push((BuildHasherDefault::<DefaultHasher>::default().hash_one(&text) >> (u64::BITS - KEY_BITS)) as f64);
        found.texts.extend(request.with_texts.then_some(text));
    }
    Ok(found)
}

/// Three lines: the file's and the symbol's names in words, the comment, and the code. It has no folder, line number
/// or indentation, so that code which only moves keeps its vector.
fn passage(source: &Source, definition: &Definition) -> String {
    let file_name = source.path.rsplit('/').next().unwrap_or_default();
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let names = terms::words(stem).chain(terms::words(definition.path()));
    let comment = source.file.text.part(definition.comment_start..definition.span.start);
    let is_prose = |word: &&str| word.contains(char::is_alphanumeric);

    let mut text = String::with_capacity(TITLE_BYTES + COMMENT_BYTES + CODE_BYTES);
    push_line(&mut text, names.flat_map(|(_, word)| terms::parts(word)), TITLE_BYTES);
    push_line(&mut text, comment.split_ascii_whitespace().filter(is_prose), COMMENT_BYTES);
    // The bound keeps one long run of data from being read whole.
    let code = source.file.text.part(definition.span.clone()).before(8 * CODE_BYTES);
    push_line(&mut text, code.split_ascii_whitespace(), CODE_BYTES);
    text
}

fn push_line<'a>(text: &mut String, words: impl Iterator<Item = &'a str>, most_bytes: usize) {
    let end = text.len() + most_bytes;
    let mut separator = if text.is_empty() { "" } else { "\n" };
    for word in words {
        text.push_str(separator);
        text.push_str(word.before(end.saturating_sub(text.len())));
        if text.len() >= end {
            break;
        }
        separator = " ";
    }
}
