//! A symbol or a range of lines, and the record that the caller has seen it.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use text::{ErrorCode, LineIndex, Result, Span, Text, overlaps};
use tsify::Tsify;

use crate::{FileCache, FileInput, Kind, Seen, TextFile, address, entries};

#[derive(Deserialize, Tsify)]
pub struct ReadRequest {
    pub file: FileInput,
    #[tsify(optional)]
    pub name: Option<String>,
    #[tsify(optional)]
    pub target: Option<Kind>,
    #[tsify(optional)]
    pub start_line: Option<usize>,
    #[tsify(optional)]
    pub end_line: Option<usize>,
    /// How much of the content a model will be shown, in UTF-16 units.
    pub shown_limit: usize,
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    pub content: String,
    pub version: String,
    pub start_line: usize,
    pub end_line: usize,
    pub line_count: usize,
    #[tsify(optional)]
    pub address: Option<String>,
    /// How much of the content is to be shown, in UTF-16 units: whole lines, unless one is too long.
    pub shown_length: usize,
    #[tsify(type = "Uint8Array")]
    pub seen: ByteBuf,
}

fn fitting(content: &str, limit: usize) -> &str {
    let mut units = 0;
    let past_limit = content.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > limit
    });
    match past_limit {
        Some((end, _)) if content.line_start(end) > 0 => content.before(content.line_start(end)),
        Some((end, _)) => content.before(end),
        None => content,
    }
}

fn line_range(lines: &LineIndex, first: Option<usize>, last: Option<usize>) -> Result<Span> {
    let (first, last, count) = (first.unwrap_or(1).max(1), last.unwrap_or(usize::MAX), lines.count());
    if first > count || last < first {
        let cause = if first > count { format!("the file has {count} lines") } else { format!("`end_line` is {last}") };
        return ErrorCode::InvalidInput.fail(format!("`start_line` is {first}, but {cause}. Lines count from 1."));
    }
    Ok(lines.span_of(first, last))
}

/// The extent and the whole address of what `name` means, which the caller has then seen.
fn find(file: &TextFile, name: &str, target: Option<Kind>, seen: &mut Seen) -> Result<(Span, String)> {
    if let Some(tree) = file.tree() {
        let tree = tree.map_err(|unreadable| unreadable.refusal(&file.text))?;
        let entry = formats::address::resolve(&tree, name)?;
        seen.record_entry(entry);
        return Ok((entries::extent(entry), entry.address()));
    }
    let document = file.document()?;
    let found = address::resolve(&document, name, target, |_| true)?;
    seen.record(&document, &found.extent());
    Ok((found.extent(), found.symbol.address()))
}

pub fn read_code(files: &mut FileCache, request: ReadRequest) -> Result<Reading> {
    let file = files.open_existing(&request.file.path, request.file.bytes)?;
    let (text, lines) = (&*file.text, LineIndex::new(&file.text));
    let mut seen = Seen::from_bytes(&request.file.seen.unwrap_or_default());
    let (span, address) = if let Some(name) = &request.name {
        let (extent, address) =
            find(&file, name, request.target, &mut seen).map_err(|error| error.in_file(&file.path))?;
        let start = if text.begins_line(extent.start) { text.line_start(extent.start) } else { extent.start };
        (start..extent.end, Some(address))
    } else {
        (line_range(&lines, request.start_line, request.end_line)?, None)
    };
    let content = text.part(span.clone());
    let shown = fitting(content, request.shown_limit);
    if let Some(document) = address.is_none().then(|| file.document().ok()).flatten() {
        seen.record(&document, &(span.start..span.start + shown.len()));
        for symbol in document.symbols().iter().filter(|symbol| overlaps(&symbol.outer, &span)) {
            seen.glimpse(&document, symbol);
        }
    }
    if let Some(Ok(tree)) = file.tree().filter(|_| address.is_none()) {
        seen.record_entries(&tree, &(span.start..span.start + shown.len()), &span);
    }
    let (start_line, end_line) = lines.lines_of(&span);
    Ok(Reading {
        content: content.to_owned(),
        version: file.version().to_owned(),
        start_line,
        end_line,
        line_count: lines.count(),
        address,
        shown_length: shown.encode_utf16().count(),
        seen: seen.to_bytes().into(),
    })
}
