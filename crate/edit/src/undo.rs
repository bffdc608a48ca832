//! `undo`: takes a change back out of a file that others may have changed since.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use serde::Deserialize;
use serde_bytes::ByteBuf;
use symbols::{Document, FileCache, FileInput, Symbol, TextFile};
use text::diff::{self, LineChange, Modes};
use text::{Error, ErrorCode, LineIndex, Result, Span, excerpt, overlaps};
use tsify::Tsify;

use crate::line_edits::{self as lines, LineEdit};
use crate::rewrite::{FileFacts, rewrite};
use crate::{Batch, Plan};

/// One change to one file. A side that is absent is a file that did not exist.
#[derive(Deserialize, Tsify)]
pub struct Revert {
    pub path: String,
    #[tsify(type = "Uint8Array", optional)]
    pub before: Option<ByteBuf>,
    #[tsify(type = "Uint8Array", optional)]
    pub after: Option<ByteBuf>,
    /// Given if the change deleted the file or set its mode.
    #[tsify(optional)]
    pub old_mode: Option<u32>,
    #[tsify(optional)]
    pub mode: Option<u32>,
}

#[derive(Deserialize, Tsify)]
pub struct UndoRequest {
    /// The newest first.
    pub reverts: Vec<Revert>,
    pub files: Vec<FileInput>,
    pub facts: Vec<FileFacts>,
}

type State = Option<Rc<TextFile>>;

fn stale(cause: &str) -> Error {
    ErrorCode::Stale.error(format!(
        "{cause}, so nothing was undone. See both changes with review_changes, and take yours back with an edit."
    ))
}

pub fn plan_undo(cache: &mut FileCache, request: UndoRequest) -> Result<Plan> {
    let mut batch = Batch::new(cache, request.files);
    let mut states: BTreeMap<String, State> = BTreeMap::new();
    let is_binary = |it: &&Revert| {
        [&it.before, &it.after].into_iter().flatten().any(|bytes| text::encoding::decode(bytes).is_err())
    };
    let binaries: BTreeSet<String> = request.reverts.iter().filter(is_binary).map(|it| it.path.clone()).collect();
    for FileFacts { path, mode, .. } in request.facts {
        if binaries.contains(&path) {
            batch.modes.insert(path, Modes { old: mode, new: mode });
            continue;
        }
        let changed_kind = |error: Error| match error.code {
            ErrorCode::UnsupportedEncoding => stale("Someone else made the file binary").in_file(&path),
            _ => error,
        };
        states.insert(path.clone(), batch.draft(&path).map_err(changed_kind)?.original.clone());
        batch.modes.insert(path, Modes { old: mode, new: mode });
    }
    for Revert { path, before, after, old_mode, mode } in request.reverts {
        if binaries.contains(&path) {
            let now = &mut batch.binary(&path)?.after;
            if *now != after && *now != before {
                return Err(stale("Someone else changed the file").in_file(&path));
            }
            *now = before;
            let modes = batch.modes.entry(path).or_default();
            modes.new = old_mode.or(modes.new);
            continue;
        }
        let decode = |bytes: Option<ByteBuf>| {
            bytes.map(|bytes| TextFile::decode(&path, bytes.into_vec()).map(Rc::new)).transpose()
        };
        let (before, after) = (decode(before)?, decode(after)?);
        let state = states.entry(path.clone()).or_default();
        let modes = batch.modes.entry(path.clone()).or_default();
        // A mode that someone else has set since stays.
        if old_mode.is_some() && (state.is_none() || modes.new == mode) {
            modes.new = old_mode;
        }
        let (reverted, is_merged) = revert(before, after, state.take()).map_err(|error| error.in_file(&path))?;
        *state = reverted;
        let note = format!("{path}: kept the later changes by someone else");
        if is_merged && !batch.notes.contains(&note) {
            batch.notes.push(note);
        }
    }
    for (path, state) in states {
        let draft = batch.draft(&path)?;
        // An earlier state is restored as it was, and a merge has been checked already.
        draft.allow_syntax_errors = true;
        match state {
            Some(file) => rewrite(&mut batch, &path, &file.text, file.encoding)?,
            None if draft.exists() => draft.delete()?,
            None => {}
        }
    }
    batch.finish()
}

/// The file without the change from `before` to `after`, and whether others' changes were kept in it.
fn revert(before: State, after: State, now: State) -> Result<(State, bool)> {
    let is_now = |state: &State| state.as_ref().map(|file| &file.bytes) == now.as_ref().map(|file| &file.bytes);
    if is_now(&after) || is_now(&before) {
        return Ok((before, false));
    }
    let (before, after, now) = match (before, after, now) {
        (Some(before), Some(after), Some(now)) => (before, after, now),
        (None, ..) => return Err(stale("Someone else changed the file that you made")),
        (_, None, _) => return Err(stale("Someone else made a new file where you deleted one")),
        (.., None) => return Err(stale("Someone else deleted the file")),
    };
    let encoding = if now.encoding == after.encoding { before.encoding } else { now.encoding };
    let merged = TextFile::encode(&now.path, merge(&before, &after, &now)?.into(), encoding, None)?;
    let errors = |file: &TextFile| file.document().map_or(0, |document| document.problems().len());
    if errors(&merged) > 0 && errors(&merged) + errors(&after).min(errors(&now)) > errors(&now) + errors(&before) {
        return Err(stale("With what someone else changed since, undoing would leave a syntax error"));
    }
    Ok((Some(Rc::new(merged)), true))
}

fn merge(before: &TextFile, after: &TextFile, now: &TextFile) -> Result<String> {
    let (before_lines, after_lines, now_lines) =
        (diff::lines(&before.text), diff::lines(&after.text), diff::lines(&now.text));
    let ours = diff::line_changes(&after_lines, &before_lines);
    // Someone who changed every line's ending has touched no code.
    let theirs = diff::line_changes(&lines::contents(&after_lines), &lines::contents(&now_lines));
    let refuse = |change: &LineChange, what: &str| {
        let offset = LineIndex::new(&now.text).span_of(change.new.start + 1, change.new.start + 1).start;
        stale(&format!("Someone else changed {what} since, at line {}", change.new.start + 1)).with(|details| {
            details.line = Some(change.new.start + 1);
            details.excerpt = Some(excerpt(&now.text, offset));
        })
    };
    let is_restored = |change: &LineChange| {
        let restored = lines::contents(before_lines.get(change.new.clone()).unwrap_or_default());
        let from = theirs.partition_point(|other| other.old.start < change.old.start);
        theirs.get(from).is_some_and(|other| {
            other.old == change.old && lines::contents(now_lines.get(other.new.clone()).unwrap_or_default()) == restored
        })
    };
    // What someone has taken back already is in nobody's way.
    let ours: Vec<LineChange> = ours.into_iter().filter(|change| !is_restored(change)).collect();
    if let (Ok(after), Ok(now)) = (after.document(), now.document())
        && let Some((function, change)) = shared_function(&after, &now, &ours, &theirs)
    {
        return Err(refuse(change, &format!("`{}`", function.address())));
    }
    let converts_endings = after.text.contains("\r\n") != now.text.contains("\r\n");
    let mut edits = Vec::new();
    for change in &ours {
        let restored = before_lines.get(change.new.clone()).unwrap_or_default();
        let passed =
            theirs.partition_point(|other| other.old.end <= change.old.start && other.old.start < change.old.end);
        if let Some(other) = theirs.get(passed).filter(|other| overlaps(&other.old, &change.old)) {
            return Err(refuse(other, "the same lines"));
        }
        let last = passed.checked_sub(1).and_then(|index| theirs.get(index));
        let start = last.map_or(change.old.start, |last| last.new.end + change.old.start - last.old.end);
        let old = start..start + change.old.len();
        let with_ending = |(nth, line): (usize, &&str)| match lines::split(line) {
            (content, ending) if converts_endings && !ending.is_empty() => {
                format!("{content}{}", lines::ending_for(&now_lines, &old, nth))
            }
            _ => (*line).to_owned(),
        };
        edits.push(LineEdit { new: restored.iter().enumerate().map(with_ending).collect(), old });
    }
    Ok(lines::apply(&now_lines, &edits))
}

/// The innermost function that holds these lines, or the gap between two lines.
fn function_at<'a>(document: &'a Document, lines: &Range<usize>) -> Option<&'a Symbol> {
    let span: Span = document.lines().span_of(lines.start + 1, lines.end);
    let holds = |symbol: &&Symbol| {
        let (first, last) = document.lines().lines_of(&symbol.outer);
        first <= lines.start + 1 && lines.end <= last
    };
    document.symbols().iter().filter(|symbol| symbol.function.is_some() && overlaps(&symbol.outer, &span)).rfind(holds)
}

/// A function that both changed, in more than layout. Their lines may depend on ours, however far apart.
fn shared_function<'a>(
    after: &'a Document,
    now: &Document,
    ours: &[LineChange],
    theirs: &'a [LineChange],
) -> Option<(&'a Symbol, &'a LineChange)> {
    let mine: Vec<u64> = ours.iter().filter_map(|change| function_at(after, &change.old)).map(Symbol::key).collect();
    let shared = theirs.iter().filter_map(|change| Some((function_at(after, &change.old)?, change)));
    shared.filter(|(function, _)| mine.contains(&function.key())).find(|(function, _)| {
        let heir = now.symbols().iter().find(|symbol| symbol.key() == function.key());
        heir.is_none_or(|heir| now.fingerprint(&heir.outer) != after.fingerprint(&function.outer))
    })
}
