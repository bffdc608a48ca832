//! `search_text` with a pattern that is code.

use syntax::structural::StructuralPattern;
use syntax::{Language, ParsedFile, language};
use text::{ErrorCode, Result};
use workspace::{Scope, SkippedFile};

use crate::View;
use crate::pattern::PatternInput;
use crate::text_search::{FileMatches, FoundLine, TextMatches, TextRequest};

/// Parsing is far slower than reading, so a call returns sooner than one for lines.
const PARSED_BYTES_PER_CALL: usize = 256 * 1024;

pub(crate) fn compile(input: &PatternInput) -> Result<StructuralPattern> {
    if input.literal || input.ignore_case {
        return ErrorCode::InvalidInput
            .fail("A structural pattern is code, so `literal` and `ignore_case` have no meaning. Leave them out.");
    }
    StructuralPattern::new(&input.source)
}

/// The language of a file that may match.
pub(crate) fn candidate(pattern: &StructuralPattern, path: &str, text: &str) -> Option<&'static Language> {
    language::of_file(path, text).filter(|_| pattern.may_match(text))
}

/// Fails if the pattern is code in none of the scope's languages. Those of likely files are tried first.
pub(crate) fn demand_readable(view: View, scope: &Scope, pattern: &StructuralPattern) -> Result<()> {
    let mut languages: Vec<(bool, &'static Language)> = Vec::new();
    for (path, file) in view.files(scope) {
        let Some(language) = language::of_file(path, &file.text) else { continue };
        let language = if syntax::component::is_component(path) { language::by_id("typescript")? } else { language };
        match languages.iter_mut().find(|(_, known)| known.id == language.id) {
            Some((is_unlikely, _)) => *is_unlikely = *is_unlikely && !pattern.may_match(&file.text),
            None => languages.push((!pattern.may_match(&file.text), language)),
        }
    }
    languages.sort_by_key(|(is_unlikely, _)| *is_unlikely);
    match languages.is_empty() || languages.iter().any(|(_, language)| pattern.parses_in(language)) {
        true => Ok(()),
        false => Err(pattern.unreadable(&languages.iter().map(|(_, it)| it.name()).collect::<Vec<_>>())),
    }
}

pub(crate) fn search(view: View, request: &TextRequest) -> Result<TextMatches> {
    let (scope, pattern) = (Scope::new(&request.scope)?, compile(&request.pattern)?);
    let mut result = TextMatches::default();
    if request.from.is_empty() {
        demand_readable(view, &scope, &pattern)?;
        result.skipped = scope.skipped(view.project);
    }
    let (mut room, mut bytes) = (request.limit, 0);
    for (path, file) in view.files_from(&scope, &request.from) {
        if bytes > PARSED_BYTES_PER_CALL || room == 0 {
            result.resume = Some(path.to_owned());
            break;
        }
        result.searched += usize::from(language::of_file(path, &file.text).is_some());
        let Some(language) = candidate(&pattern, path, &file.text) else { continue };
        bytes += file.text.len();
        let parsed = match ParsedFile::parse(path, file.text.clone(), language) {
            Ok(parsed) => parsed,
            Err(error) => {
                result.skipped.push(SkippedFile { path: path.to_owned(), reason: error.message });
                continue;
            }
        };
        let found = pattern.find(&parsed);
        let skip = |(at, why): (usize, &str)| SkippedFile {
            path: path.to_owned(),
            reason: format!("{why}, as at line {}", parsed.lines().line_of(at)),
        };
        result.skipped.extend(pattern.blind_spots(&parsed, &found).into_iter().next().map(skip));
        let describe = |found: syntax::structural::Found| {
            let (line, end_line) = parsed.lines().lines_of(&found.span);
            FoundLine {
                end_line: Some(end_line),
                ..FoundLine::of(&file.text, line, &found.span, request.context_lines)
            }
        };
        let lines: Vec<FoundLine> = found.into_iter().take(room).map(describe).collect();
        room -= lines.len();
        if !lines.is_empty() {
            result.files.push(FileMatches { path: path.to_owned(), lines });
        }
    }
    Ok(result)
}
