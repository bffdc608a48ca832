//! For actions that take several steps, each on the text that the one before left.

use edit::{Batch, Change, Operation};
use symbols::Document;
use text::{ErrorCode, Result, Span, touches};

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

/// Applies changes, given in source order, until `plan` has no more. Those that come near one
/// another wait for a later round, since each is made for its neighbours as they are.
pub fn in_rounds(
    batch: &mut Batch,
    operation: &Operation,
    path: &str,
    plan: impl Fn(&Document) -> Result<Vec<Change>>,
) -> Result<()> {
    use text::Text;
    let round = |document: &Document| {
        let (mut all, mut taken): (Change, Vec<Span>) = Default::default();
        for change in plan(document)? {
            let spans = change.replacements.iter().map(|replacement| &replacement.span);
            let (start, end) = (spans.clone().map(|span| span.start).min(), spans.map(|span| span.end).max());
            let reach = document.text.skip_space_back(start.unwrap_or(0))..document.text.skip_space(end.unwrap_or(0));
            if !taken.iter().any(|other| touches(other, &reach)) {
                taken.push(reach);
                all = all.and(change);
            }
        }
        Ok(all)
    };
    while edit(batch, operation, path, round)? {}
    Ok(())
}

/// Fails if someone wrote to the file between the workspace's being read and the file's.
pub fn demand_text(batch: &mut Batch, path: &str, expected: &str) -> Result<()> {
    if batch.draft(path)?.text().is_ok_and(|text| *text == *expected) {
        return Ok(());
    }
    Err(ErrorCode::Stale.error("The file changed while the edit was being planned. Make the call again.").in_file(path))
}
