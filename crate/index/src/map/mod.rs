//! The repository map: the files and symbols that matter most, within a budget of tokens.

mod budget;
mod definers;
mod evidence;
mod fill;
mod graph;
mod guides;
mod head;
mod layout;
mod prose;
mod ranking;
mod section;
mod standing;
mod steps;
mod subjects;
mod tokens;
mod vocabulary;

use serde::{Deserialize, Serialize};
use text::Result;
use tsify::Tsify;
use workspace::{Scope, ScopeInput, SkippedFile};

use self::budget::{Budget, omissions, reserve, skip_notes};
use self::guides::Guides;
use self::ranking::Ranking;
use self::section::Section;
pub use self::subjects::FileMemo;
use crate::store::{Source, skipped_sources};
use crate::{View, imports};

#[derive(Deserialize, Tsify)]
pub struct MapRequest {
    pub scope: ScopeInput,
    /// Files or folders.
    pub focus: Vec<String>,
    /// READMEs, pages of the docs and manifests. The project may hold others from earlier calls, which must not count.
    pub guides: Vec<String>,
    #[tsify(optional)]
    pub query: Option<String>,
    pub max_tokens: usize,
    pub max_bytes: usize,
}

#[derive(Serialize, Tsify)]
pub struct RepoMap {
    pub text: String,
    pub files: Vec<String>,
    pub omitted_files: usize,
    /// In the files that are shown.
    pub omitted_symbols: usize,
    pub skipped: Vec<SkippedFile>,
}

pub fn repo_map(view: View, request: MapRequest) -> Result<RepoMap> {
    let scope = Scope::new(&request.scope)?;
    let mut sources = Source::all(view, &scope);
    sources.extend(request.focus.iter().filter(|path| !scope.holds(path)).filter_map(|path| Source::at(view, path)));
    let (total, imports) = (sources.len(), imports::among(view, &sources));
    let ranking = Ranking::new(sources, &imports, Guides::read(view, &request.guides), &request);
    let skipped = skipped_sources(view, &scope, None);

    let mut budget = Budget::new(request.max_tokens, request.max_bytes);
    let notes = skip_notes(&skipped);
    let note = (!skipped.is_empty()).then(|| notes.get(reserve(&notes, &mut budget)?)).flatten();
    let (sections, wording) = match fill::whole(&ranking, budget) {
        Some(sections) => (sections, None),
        None => {
            let wording = reserve(&omissions(total, 999_999), &mut budget);
            (fill::best(&ranking, budget), wording)
        }
    };
    let (omitted_files, omitted_symbols) = (total - sections.len(), sections.iter().map(Section::hidden).sum());
    let wording = wording.filter(|_| omitted_files + omitted_symbols > 0);
    let mut text: String = sections.iter().map(Section::render).chain(note.cloned()).collect();
    text.extend(wording.and_then(|choice| omissions(omitted_files, omitted_symbols).into_iter().nth(choice)));
    let files = sections.iter().map(|section| section.path.to_owned()).collect();
    Ok(RepoMap { text: text.trim_end().to_owned(), files, omitted_files, omitted_symbols, skipped })
}
