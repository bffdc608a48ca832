//! For actions that take several steps, each on the text that the one before left.

use edit::{Batch, Change, Operation};
use itertools::Itertools;
use oxc_allocator::Allocator;
use symbols::Document;
use syntax::javascript::checker;
use text::{ErrorCode, Result, Text, touches};

/// One step. It leaves no note, since the action gives one for all of them.
pub fn apply(batch: &mut Batch, operation: &Operation, path: &str, change: Change) -> Result<bool> {
    let noted = batch.notes.len();
    let splices = edit::run::apply(batch, &Operation { path: path.to_owned(), ..operation.clone() }, "", change);
    batch.notes.truncate(noted);
    Ok(!splices.map_err(|error| error.in_file(path))?.is_empty())
}

pub fn edit(
    batch: &mut Batch,
    operation: &Operation,
    path: &str,
    plan: impl FnOnce(&Document) -> Result<Change>,
) -> Result<bool> {
    let change = plan(&*batch.draft(path)?.document()?).map_err(|error| error.in_file(path))?;
    apply(batch, operation, path, change)
}

/// As many of the changes as can be made at once. Each is made for its neighbours as they are, so one that comes
/// near another must wait for a later round.
pub fn apart(document: &Document, changes: Vec<Change>) -> Change {
    let reach = |change: &Change| {
        let spans = change.replacements.iter().map(|replacement| &replacement.span);
        let (start, end) = (spans.clone().map(|span| span.start).min(), spans.map(|span| span.end).max());
        document.text.skip_space_back(start.unwrap_or(0))..document.text.skip_space(end.unwrap_or(0))
    };
    let mut changes = changes.into_iter().map(|it| (reach(&it), it)).sorted_by_key(|it| it.0.start).collect_vec();
    changes.dedup_by(|(next, _), (taken, _)| touches(taken, next));
    changes.into_iter().fold(Change::default(), |all, (_, change)| all.and(change))
}

/// Applies changes until `plan` has no more.
pub fn in_rounds(
    batch: &mut Batch,
    operation: &Operation,
    path: &str,
    plan: impl Fn(&Document) -> Result<Vec<Change>>,
) -> Result<()> {
    while edit(batch, operation, path, |document| Ok(apart(document, plan(document)?)))? {}
    Ok(())
}

/// Fails if the file does not parse, so that some of its code is unknown. A name that is declared twice hides nothing.
pub fn demand_parsed(document: &Document) -> Result<()> {
    let allocator = Allocator::default();
    let parsed = checker::parse(&allocator, document.code(), checker::source_type(document.code_path()));
    let has_error = parsed.fatal_error || parsed.diagnostics.errors().next().is_some();
    let Some(problem) = has_error.then(|| document.problems().first()).flatten() else { return Ok(()) };
    let (line, cause) = (document.lines().line_of(problem.offset), problem.message.trim_end_matches('.'));
    let message = format!(
        "An old syntax error at line {line} ({cause}) hides which names the file uses. Mend it with apply_patch first."
    );
    Err(ErrorCode::SyntaxError.error(message).in_file(&document.path).with(|details| details.line = Some(line)))
}

/// Fails if someone wrote to the file between the workspace's being read and the file's.
pub fn demand_text(batch: &mut Batch, path: &str, expected: &str) -> Result<()> {
    if batch.draft(path)?.text().is_ok_and(|text| *text == *expected) {
        return Ok(());
    }
    Err(ErrorCode::Stale.error("The file changed while the edit was being planned. Make the call again.").in_file(path))
}
