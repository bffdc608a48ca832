//! The files that declare a name, and the main names of each entry of a folder.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use symbols::Kind;
use syntax::{is_word_character, language};
use text::{Result, Text, names, prefer};
use tsify::Tsify;
use workspace::paths::is_declaration_file;
use workspace::{Scope, ScopeInput, SkippedFile};

use crate::View;
use crate::facts::{Definition, mark};
use crate::store::Source;

#[derive(Deserialize, Tsify)]
pub struct LookupRequest {
    pub scope: ScopeInput,
    pub name: String,
    #[tsify(optional)]
    pub target: Option<Kind>,
}

#[derive(Serialize, Tsify)]
pub struct Declaration {
    pub path: String,
    pub address: String,
    pub line: usize,
}

#[derive(Serialize, Tsify)]
pub struct Declarations {
    /// The first in each file.
    pub found: Vec<Declaration>,
    pub skipped: Vec<SkippedFile>,
}

/// The addresses that the index may have it under, each with whether it is that of the function whose parameter or
/// local it may be.
fn readings(name: &str) -> Vec<(String, bool)> {
    let path = names::split_ordinal(name).0.trim();
    let forms: Vec<String> = [path.replace('\'', "\"")].into_iter().chain(names::dotted_forms(path)).collect();
    let owners = forms.iter().filter_map(|form| Some((form.rsplit_once('.')?.0.to_owned(), true)));
    forms.iter().map(|form| (form.clone(), false)).chain(owners).collect()
}

/// Only these need to be indexed for `find_declarations`.
pub fn files_naming(view: View, request: LookupRequest) -> Result<Vec<String>> {
    let (scope, readings) = (Scope::new(&request.scope)?, readings(&request.name));
    let has_word = |text: &str, path: &String| {
        let last = path.rsplit(|it| !is_word_character(it)).find(|word| !word.is_empty());
        last.is_none_or(|word| word == "default" || word == "constructor" || text.contains(word))
    };
    let is_candidate = |path: &str, text: &str| {
        language::of_file(path, text).is_some() && readings.iter().any(|(reading, _)| has_word(text, reading))
    };
    Ok(view
        .files(&scope)
        .filter(|(path, file)| is_candidate(path, &file.text))
        .map(|(path, _)| path.to_owned())
        .collect())
}

/// A variable that only holds what `require` gives declares nothing.
fn is_import(source: &Source, definition: &Definition) -> bool {
    let code = source.file.text.part(definition.span.clone());
    matches!(definition.kind, Kind::Constant | Kind::Variable)
        && code
            .split_once('=')
            .is_some_and(|(_, value)| ["require(", "await import("].iter().any(|it| value.trim_start().starts_with(it)))
}

pub fn find_declarations(view: View, request: LookupRequest) -> Result<Declarations> {
    let scope = Scope::new(&request.scope)?;
    let sources = Source::all(view, &scope);
    let declaring = |(wanted, is_owner): &(String, bool)| {
        let is_it = |it: &&Definition| {
            let is_named =
                it.path().strip_suffix(wanted.as_str()).is_some_and(|head| head.is_empty() || head.ends_with('.'));
            is_named && (!is_owner || it.is(mark::FUNCTION))
        };
        let all =
            sources.iter().flat_map(|source| source.facts.definitions.iter().filter(is_it).map(move |it| (source, it)));
        let mut all: Vec<_> = all.filter(|(source, it)| !is_import(source, it)).collect();
        let is_of_kind = |it: &Definition, kind| it.kind == kind || kind == Kind::Function && it.is(mark::FUNCTION);
        prefer(&mut all, |(_, it)| request.target.is_none_or(|kind| is_of_kind(it, kind)));
        // As in one file, a whole address wins over a tail.
        prefer(&mut all, |(_, it)| it.path() == wanted);
        prefer(&mut all, |(_, it)| it.is(mark::LISTED));
        let is_stub = |(source, it): &(&Source, &Definition)| {
            is_declaration_file(source.path)
                || source.path.ends_with(".pyi")
                || it.is(mark::SIGNATURE) && source.language.spec.symbols.prototypes.is_some()
        };
        if all.iter().all(|(_, it)| all.first().is_some_and(|(_, first)| first.path() == it.path())) {
            prefer(&mut all, |it| !is_stub(it));
        }
        all.dedup_by_key(|(source, _)| source.path);
        Some(all).filter(|all| !all.is_empty())
    };
    let found = readings(&request.name).iter().find_map(declaring).unwrap_or_default();
    let describe = |(source, it): (&Source, &Definition)| Declaration {
        path: source.path.to_owned(),
        address: it.path().to_owned(),
        line: source.file.text.line_number(it.span.start),
    };
    Ok(Declarations { found: found.into_iter().map(describe).collect(), skipped: scope.skipped(view.project) })
}

#[derive(Default, Serialize, Tsify)]
pub struct FolderEntry {
    /// A folder's ends in `/`.
    pub path: String,
    /// How many files it is or holds.
    pub files: usize,
    /// Top-level names, the public and the long ones first.
    pub symbols: Vec<String>,
}

/// An entry's number of files, and its definitions, each with whether it is a test's.
type Gathered<'a> = (usize, Vec<(bool, &'a Definition)>);

pub fn folder_entries(view: View, scope: ScopeInput) -> Result<Vec<FolderEntry>> {
    const MOST_SYMBOLS: usize = 40;
    let scope = Scope::new(&scope)?;
    let mut entries: BTreeMap<&str, Gathered> = BTreeMap::new();
    for path in view.files(&scope).map(|(path, _)| path).chain(scope.binaries(view.project)) {
        let below = scope.path.len() + usize::from(!scope.path.is_empty());
        let own = path.after(below).find('/').map_or(path, |slash| path.before(below + slash + 1));
        let (files, definitions) = entries.entry(own).or_default();
        *files += 1;
        if let Some(source) = Source::at(view, path) {
            let is_main = |it: &&Definition| it.parent.is_none() && it.is(mark::LISTED) && !is_import(&source, it);
            let is_test = source.language.spec.search.is_test(path);
            definitions.extend(source.facts.definitions.iter().filter(is_main).map(|it| (is_test, it)));
        }
    }
    let describe = |(path, (files, mut definitions)): (&str, Gathered)| {
        definitions.sort_by_key(|(is_test, it)| (*is_test, !it.is(mark::PUBLIC), std::cmp::Reverse(it.span.len())));
        let mut symbols: Vec<String> = Vec::new();
        for (_, definition) in definitions {
            if symbols.len() < MOST_SYMBOLS && !symbols.iter().any(|known| known == definition.path()) {
                symbols.push(definition.path().to_owned());
            }
        }
        FolderEntry { path: path.to_owned(), files, symbols }
    };
    Ok(entries.into_iter().map(describe).collect())
}
