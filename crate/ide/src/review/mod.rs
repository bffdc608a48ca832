//! `review_changes` for one file: its diff, its changed symbols, and who changed what.

mod blame;
mod changed;
mod changed_entries;

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use symbols::{FileCache, FileInput, TextFile};
use text::diff::{self, Modes};
use text::{Charset, Result, encoding};
use tsify::Tsify;

use crate::review::blame::{Author, Blame, together};
use crate::review::changed::{ChangedSymbol, changed_symbols};
use crate::review::changed_entries::changed_entries;

#[derive(Deserialize, Tsify)]
pub struct FileState {
    /// Absent if the file did not exist.
    #[tsify(type = "Uint8Array", optional)]
    pub bytes: Option<ByteBuf>,
    /// Who made it of the state before.
    pub by: Author,
}

#[derive(Deserialize, Tsify)]
pub struct ReviewRequest {
    pub path: String,
    /// From the one to compare with, to the present one.
    pub states: Vec<FileState>,
    #[tsify(optional)]
    pub old_mode: Option<u32>,
    #[tsify(optional)]
    pub mode: Option<u32>,
}

#[derive(Default, Serialize, Tsify)]
pub struct FileReview {
    /// Of the decoded text. Empty for a binary file.
    pub diff: String,
    /// Given if `diff` does not show the file's own bytes: the lines with which a binary patch begins.
    #[tsify(optional)]
    pub binary_header: Option<String>,
    pub is_binary: bool,
    pub added_lines: usize,
    pub removed_lines: usize,
    pub by: Author,
    pub symbols: Vec<ChangedSymbol>,
    /// The first and last line, in the present file, of each change in which someone else had a hand.
    pub others_lines: Vec<(usize, usize)>,
    pub overwritten: Vec<String>,
}

type State = Option<Rc<TextFile>>;

fn lines_of(state: &State) -> Vec<&str> {
    diff::lines(state.as_ref().map_or("", |file| &file.text))
}

/// Whether git, given the lines of `diff`, finds them in the file's bytes.
fn shows_bytes(file: &TextFile, diff: &str) -> bool {
    let hunks = diff.split_once("\n@@").map_or("", |(_, hunks)| hunks);
    match file.encoding.charset {
        Charset::Utf8 => true,
        Charset::DamagedUtf8 => {
            hunks.chars().all(|it| text::encoding::stray_byte(it).is_none())
                && !file.encoding.bom
                && !file.encoding.cr_only
        }
        Charset::Legacy => hunks.is_ascii() && !file.encoding.bom && !file.encoding.cr_only,
        Charset::Utf16Le | Charset::Utf16Be => false,
    }
}

pub fn review_file(files: &mut FileCache, request: ReviewRequest) -> Result<FileReview> {
    let (path, modes) = (&request.path, Modes { old: request.old_mode, new: request.mode });
    let exists = |state: Option<&FileState>| state.is_some_and(|state| state.bytes.is_some());
    let header = diff::header(path, exists(request.states.first()), exists(request.states.last()), modes);
    let is_same = request.states.first().map(|state| &state.bytes) == request.states.last().map(|state| &state.bytes);
    let anyone = together(request.states.iter().skip(1).map(|state| state.by)).unwrap_or_default();
    let last = request.states.len().saturating_sub(1);
    let mut states: Vec<(Result<State>, Author)> = Vec::new();
    for (index, FileState { bytes, by }) in request.states.into_iter().enumerate() {
        // Only the present state is worth a place among the engine's parsed files.
        let mut open = |bytes: Vec<u8>| {
            if index == last { files.open(path, bytes) } else { TextFile::decode(path, bytes).map(Rc::new) }
        };
        states.push((bytes.map(|bytes| open(bytes.into_vec())).transpose(), by));
    }
    let mut review = FileReview {
        diff: if is_same { diff::unified_with_modes(path, Some(""), Some(""), modes).text } else { String::new() },
        binary_header: (!is_same).then_some(header),
        is_binary: true,
        by: anyone,
        ..FileReview::default()
    };
    let (Some((Ok(before), _)), Some((Ok(after), _))) = (states.first(), states.last()) else { return Ok(review) };
    let [old, new] = [before, after].map(|state| state.as_deref().map(TextFile::text_for_diff));
    let diff = diff::unified_with_modes(path, old, new, modes);
    if [before, after].into_iter().flatten().all(|file| shows_bytes(file, &diff.text)) && !diff.text.is_empty() {
        review.binary_header = None;
    }
    (review.diff, review.added_lines, review.removed_lines, review.is_binary) =
        (diff.text, diff.added, diff.removed, false);

    let later = states.iter().skip(1).map(|(state, by)| (state.as_ref().map(lines_of).unwrap_or_default(), *by));
    let blame = Blame::of(lines_of(before), later);
    let changes = diff::line_changes(&lines_of(before), &lines_of(after));
    let within = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
    let author = |old: Range<usize>, new: Range<usize>| {
        together(changes.iter().flat_map(|change| blame.authors(within(&change.old, &old), within(&change.new, &new))))
    };
    review.by = author(0..usize::MAX, 0..usize::MAX).unwrap_or(anyone);
    for change in &changes {
        if blame.authors(change.old.clone(), change.new.clone()).any(|by| matches!(by, Author::Others | Author::Both)) {
            review.others_lines.push((change.new.start + 1, change.new.end.max(change.new.start + 1)));
        }
    }
    let parse = |state: &State| state.as_ref().map(|file| file.document()).transpose();
    if let (false, Ok(before), Ok(after)) = (changes.is_empty(), parse(before), parse(after)) {
        review.symbols =
            changed_symbols(before.as_deref(), after.as_deref(), &|old, new| author(old, new).unwrap_or(review.by));
    }
    let tree = |state: &State| state.as_ref().and_then(|file| file.tree()).transpose();
    if let (true, Ok(before), Ok(after)) = (review.symbols.is_empty(), tree(before), tree(after)) {
        review.symbols =
            changed_entries(before.as_deref(), after.as_deref(), &|old, new| author(old, new).unwrap_or(review.by));
    }
    review.overwritten = blame.overwritten;
    Ok(review)
}

/// A file's text, without its BOM.
pub fn decode_text(file: FileInput) -> Result<String> {
    let decoded = encoding::decode(&file.bytes.unwrap_or_default());
    decoded.map(|(text, _)| text).map_err(|error| error.in_file(&file.path))
}
