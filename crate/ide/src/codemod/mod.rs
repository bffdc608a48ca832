//! `replace_all`: every match of a pattern, in many files at once.

mod lines;
mod parentheses;
mod rewriter;
mod template;

use edit::{Batch, Change, Operation, Plan, UncertainPlace};
use itertools::Itertools;
use serde::Deserialize;
use symbols::{FileCache, FileInput};
use syntax::structural::StructuralPattern;
use text::{ErrorCode, Result};
use tsify::Tsify;
use workspace::{Project, SkippedFile};

use self::lines::LineReplacer;
use crate::impact;
use crate::javascript::actions::imports::steps;

#[derive(Deserialize, Tsify)]
pub struct ReplaceRequest {
    pub pattern: String,
    pub replacement: String,
    pub literal: bool,
    pub structural: bool,
    pub ignore_case: bool,
    #[tsify(optional)]
    pub expected_count: Option<usize>,
    pub allow_syntax_errors: bool,
    /// The files that may match.
    pub paths: Vec<String>,
    /// Those that could not be searched.
    pub skipped: Vec<SkippedFile>,
    pub files: Vec<FileInput>,
}

enum Replacer {
    Lines(LineReplacer),
    Structure(StructuralPattern),
}

impl Replacer {
    fn new(request: &ReplaceRequest) -> Result<Self> {
        if !request.structural {
            return LineReplacer::new(request).map(Self::Lines);
        }
        let pattern = StructuralPattern::new(&request.pattern)?;
        template::demand_known_variables(&pattern, &request.replacement)?;
        Ok(Self::Structure(pattern))
    }

    /// The number of matches in the file, and what to make of them.
    fn plan(&self, batch: &mut Batch, path: &str, replacement: &str) -> Result<(usize, Change)> {
        let draft = batch.draft(path)?;
        let pattern = match self {
            _ if !draft.exists() => return Ok((0, Change::default())),
            Self::Lines(replacer) => return replacer.plan(&draft.text()?),
            Self::Structure(pattern) => pattern,
        };
        let document = match draft.document() {
            Ok(document) => document,
            Err(error) => {
                batch.leave([UncertainPlace::unsearched(path, &error.message)]);
                return Ok((0, Change::default()));
            }
        };
        let found = pattern.find(&document);
        let blind = pattern.blind_spots(&document, &found).into_iter();
        batch.leave(blind.map(|(at, why)| UncertainPlace::at(path, &document.text, at, why)));
        Ok((found.len(), rewriter::rewrite(&document, pattern, replacement, &found)?))
    }
}

fn demand_count(counts: &[(&str, usize)], expected: Option<usize>) -> Result<usize> {
    const MOST_NAMED: usize = 100;
    let count = counts.iter().map(|(_, count)| count).sum();
    if count == 0 {
        return ErrorCode::NoMatch.fail("The pattern matches nothing, so nothing was changed. Try it with search_text, and check `path` and `glob`.");
    }
    let Some(expected) = expected.filter(|&expected| expected != count) else { return Ok(count) };
    let named = counts.iter().take(MOST_NAMED).map(|(path, count)| format!("{path} {count}")).join(", ");
    let more = if counts.len() > MOST_NAMED { ", and more files" } else { "" };
    ErrorCode::Conflict.fail(format!(
        "There are {count} matches, and you expected {expected}, so nothing was changed: {named}{more}. See them with search_text."
    ))
}

/// A match may not be in a symbol that someone else has changed since the caller saw it.
fn demand_fresh(batch: &mut Batch, path: &str, change: &Change) -> Result<()> {
    let draft = batch.draft(path)?;
    let Some(document) = (!draft.seen.is_empty()).then(|| draft.document().ok()).flatten() else { return Ok(()) };
    let around = change.replacements.iter().filter_map(|it| document.symbols().enclosing(it.span.start));
    around.dedup_by(|a, b| a.outer == b.outer).try_for_each(|symbol| draft.seen.demand_fresh(&document, symbol))
}

/// Fails with `needs_context` if it must look at other files, and has no `project`.
pub fn plan_replace(files: &mut FileCache, project: Option<&Project>, mut request: ReplaceRequest) -> Result<Plan> {
    let replacer = Replacer::new(&request)?;
    let mut batch = Batch::new(files, std::mem::take(&mut request.files));
    let (mut counts, mut changes) = (Vec::new(), Vec::new());
    for path in &request.paths {
        let (count, change) = replacer.plan(&mut batch, path, &request.replacement).map_err(|it| it.in_file(path))?;
        if count > 0 {
            counts.push((path.as_str(), count));
            changes.push((path, change));
        }
    }
    let count = demand_count(&counts, request.expected_count)?;
    let operation =
        Operation { action: "replace_all".into(), new_code: Some(request.replacement.clone()), ..Operation::default() };
    for (path, change) in changes {
        demand_fresh(&mut batch, path, &change).map_err(|error| error.in_file(path))?;
        batch.draft(path)?.allow_syntax_errors = request.allow_syntax_errors;
        // Text is written as it is given, where code gets the semicolons that its place needs.
        steps::apply(&mut batch, &operation, path, Change { only_renames: !request.structural, ..change })?;
    }
    batch.leave(request.skipped.iter().map(|it| UncertainPlace::unsearched(&it.path, &it.reason)));
    let mut plan = impact::finish(batch, project, &[])?;
    plan.files.retain(|file| file.changed || counts.iter().any(|(path, _)| *path == file.path));
    Ok(Plan { count: Some(count), ..plan })
}
