//! What a patch and an undo share: giving a file a whole new text.

use serde::Deserialize;
use text::{Encoding, LineIndex, Result, Text, diff};
use tsify::Tsify;

use crate::{Batch, Change, Replacement};

/// What the SDK knows of a file that a patch or an undo names.
#[derive(Deserialize, Tsify)]
pub struct FileFacts {
    pub path: String,
    /// Its permission bits, if it exists and the host has them.
    #[tsify(optional)]
    pub mode: Option<u32>,
    /// The version that the caller last read.
    #[tsify(optional)]
    pub read_version: Option<String>,
}

/// Makes the file exist with this text. Only the lines that differ are replaced, so that the
/// caller's memory of the other symbols is kept as it is, fresh or stale.
pub(crate) fn rewrite(batch: &mut Batch, path: &str, new: &str, encoding: Encoding) -> Result<()> {
    let draft = batch.draft(path)?;
    if draft.exists() && draft.encoding() != encoding {
        let seen = draft.seen.clone();
        draft.delete()?;
        draft.seen = seen;
    }
    if !draft.exists() {
        draft.create(encoding)?;
    }
    let old = draft.text()?;
    let (old_index, new_index) = (LineIndex::new(&old), LineIndex::new(new));
    let replacements = diff::line_changes(&diff::lines(&old), &diff::lines(new)).into_iter().map(|change| {
        let code = new.part(new_index.span_of(change.new.start + 1, change.new.end));
        Replacement::new(old_index.span_of(change.old.start + 1, change.old.end), code).verbatim()
    });
    batch.apply(path, Change::from(replacements.collect::<Vec<_>>())).map(drop)
}
