//! Files by glob, and lines by pattern.

use serde::{Deserialize, Serialize};
use text::{Result, Span, Text};
use tsify::Tsify;
use workspace::{Scope, ScopeInput, SkippedFile};

use crate::pattern::{LineMatch, Pattern, PatternInput};
use crate::store::Source;
use crate::{View, structural_search};

const MAX_LINE_CHARACTERS: usize = 240;
/// A call returns after about this much text, so that a search can be cancelled.
pub const BYTES_PER_CALL: usize = 8 * 1024 * 1024;

#[derive(Serialize, Tsify)]
pub struct FoundFiles {
    pub paths: Vec<String>,
    pub binaries: Vec<String>,
    pub skipped: Vec<SkippedFile>,
}

pub fn find_files(view: View, scope: ScopeInput) -> Result<FoundFiles> {
    let scope = Scope::new(&scope)?;
    Ok(FoundFiles {
        paths: view.files(&scope).map(|(path, _)| path.to_owned()).collect(),
        binaries: scope.binaries(view.project).map(str::to_owned).collect(),
        skipped: scope.skipped(view.project),
    })
}

#[derive(Deserialize, Tsify)]
pub struct TextRequest {
    pub scope: ScopeInput,
    pub pattern: PatternInput,
    pub context_lines: usize,
    pub limit: usize,
    /// The `resume` of the call before, or empty.
    pub from: String,
}

#[derive(Serialize, Tsify)]
pub struct FoundLine {
    pub line: usize,
    /// For a structural match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_line: Option<usize>,
    pub offset: usize,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Vec<String>>,
}

#[derive(Serialize, Tsify)]
pub struct FileMatches {
    pub path: String,
    pub lines: Vec<FoundLine>,
}

#[derive(Default, Serialize, Tsify)]
pub struct TextMatches {
    pub files: Vec<FileMatches>,
    pub searched: usize,
    /// Only in the first call.
    pub skipped: Vec<SkippedFile>,
    /// The path at which to go on, if the search is not over.
    #[tsify(optional)]
    pub resume: Option<String>,
}

/// The line, or as much of it as fits around the match, with each cut marked.
pub fn window(text: &str, line: &Span, found: &Span) -> String {
    let whole = text.part(line.clone());
    if whole.chars().nth(MAX_LINE_CHARACTERS).is_none() {
        return whole.to_owned();
    }
    let width = text.part(found.clone()).chars().take(MAX_LINE_CHARACTERS).count();
    let lead = text.part(line.start..found.start).char_indices().rev().take((MAX_LINE_CHARACTERS - width) / 2).last();
    let start = lead.map_or(found.start - line.start, |(start, _)| start);
    let cut = if start > 0 { "…" } else { "" };
    format!("{cut}{}", text::shorten(whole.after(start), MAX_LINE_CHARACTERS))
}

fn neighbours(text: &str, line: &Span, count: usize) -> (Vec<String>, Vec<String>) {
    let show = |start: usize| window(text, &(start..text.line_end(start)), &(start..start));
    let above = std::iter::successors(Some(line.start), |&start| Some(text.line_start(start.checked_sub(1)?)));
    let below = std::iter::successors(Some(line.start), |&start| {
        Some(text.next_line_start(start)).filter(|&next| next < text.len())
    });
    let mut before: Vec<String> = above.skip(1).take(count).map(show).collect();
    before.reverse();
    (before, below.skip(1).take(count).map(show).collect())
}

impl FoundLine {
    pub(crate) fn of(text: &str, number: usize, found: &Span, context_lines: usize) -> Self {
        let line = text.line_start(found.start)..text.line_end(found.start);
        let (before, after) = (context_lines > 0).then(|| neighbours(text, &line, context_lines)).unzip();
        // A match in the indentation belongs to the code that follows.
        let offset = found.start.max(line.start + text.indent_at(line.start).len());
        Self { line: number, end_line: None, offset, text: window(text, &line, found), before, after }
    }
}

#[derive(Deserialize, Tsify)]
pub struct MatchingRequest {
    pub scope: ScopeInput,
    pub pattern: PatternInput,
}

/// The files in which `search_text` may find something.
pub fn files_matching(view: View, request: MatchingRequest) -> Result<FoundFiles> {
    let scope = Scope::new(&request.scope)?;
    let paths = if request.pattern.structural == Some(true) {
        let pattern = structural_search::compile(&request.pattern)?;
        structural_search::demand_readable(view, &scope, &pattern)?;
        let likely = view
            .files(&scope)
            .filter(|(path, file)| structural_search::candidate(&pattern, path, &file.text).is_some());
        likely.map(|(path, _)| path.to_owned()).collect()
    } else {
        let pattern = Pattern::of(view, &request.pattern)?;
        let matching = view.files(&scope).filter(|&(_, file)| pattern.lines(file).next().is_some());
        matching.map(|(path, _)| path.to_owned()).collect()
    };
    Ok(FoundFiles { paths, binaries: Vec::new(), skipped: scope.skipped(view.project) })
}

pub fn search_text(view: View, request: TextRequest) -> Result<TextMatches> {
    if request.pattern.structural == Some(true) {
        return structural_search::search(view, &request);
    }
    let (scope, pattern) = (Scope::new(&request.scope)?, Pattern::of(view, &request.pattern)?);
    let skipped = if request.from.is_empty() { scope.skipped(view.project) } else { Vec::new() };
    let mut result = TextMatches { skipped, ..TextMatches::default() };
    let (mut room, mut bytes) = (request.limit, 0);
    for (path, file) in view.files_from(&scope, &request.from) {
        if bytes > BYTES_PER_CALL || room == 0 {
            result.resume = Some(path.to_owned());
            break;
        }
        let text = &*file.text;
        let (mut number, mut counted) = (1, 0);
        let describe = |LineMatch { line, found }| {
            number += text.part(counted..line.start).line_number(usize::MAX) - 1;
            counted = line.start;
            FoundLine::of(text, number, &found, request.context_lines)
        };
        let lines: Vec<FoundLine> = pattern.lines(file).take(room).map(describe).collect();
        (room, bytes) = (room - lines.len(), bytes + text.len());
        result.searched += 1;
        if !lines.is_empty() {
            result.files.push(FileMatches { path: path.to_owned(), lines });
        }
    }
    Ok(result)
}

#[derive(Deserialize, Tsify)]
pub struct Places {
    pub path: String,
    pub offsets: Vec<usize>,
}

/// For each offset, the address of the symbol around it, or an empty string.
pub fn addresses_at(view: View, places: Vec<Places>) -> Result<Vec<Vec<String>>> {
    let addresses = |places: &Places| {
        let facts = Source::at(view, &places.path).map(|source| source.facts);
        let address = |&offset: &usize| Some(facts?.symbol_at(offset)?.address.to_string());
        places.offsets.iter().map(|offset| address(offset).unwrap_or_default()).collect()
    };
    Ok(places.iter().map(addresses).collect())
}
