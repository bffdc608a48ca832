//! Compares code as a search saw it with the file as it is now.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use symbols::{Document, FileCache, FileInput, Seen, TextFile};
use syntax::NodeExt;
use text::{Result, Text};
use tsify::Tsify;

use crate::conditions::source_span;

#[derive(Deserialize, Tsify)]
pub struct SeenSource {
    pub address: String,
    pub start_line: usize,
    pub source: String,
}

#[derive(Deserialize, Tsify)]
pub struct RecheckRequest {
    pub file: FileInput,
    /// The file's version when the sources were seen.
    pub version: String,
    pub sources: Vec<SeenSource>,
}

/// Whether the code stands whole on the same lines. Lines that were added to its end count as a change.
fn is_in_place(file: &TextFile, seen: &SeenSource) -> bool {
    let Ok(document) = file.document() else { return false };
    let (text, lines) = (&*file.text, document.lines());
    let symbols = document.symbols().iter().filter(|it| it.address() == seen.address).map(|it| it.outer.clone());
    let statements = document.root().items().into_iter().map(|node| document.span(node));
    let mut spans = symbols.chain(statements);
    spans.any(|span| lines.line_of(span.start) == seen.start_line && text.part(source_span(text, &span)) == seen.source)
}

/// For each source, whether it is as it was.
pub fn recheck(request: RecheckRequest) -> Result<Vec<bool>> {
    let file = request.file.bytes.and_then(|bytes| TextFile::decode(&request.file.path, bytes.into_vec()).ok());
    let is_same = |seen| file.as_ref().is_some_and(|file| file.version() == request.version || is_in_place(file, seen));
    Ok(request.sources.iter().map(is_same).collect())
}

#[derive(Deserialize, Tsify)]
pub struct RecallRequest {
    pub file: FileInput,
    pub seen: SeenSource,
}

#[derive(Serialize, Tsify)]
pub struct Recalled {
    pub version: String,
    /// Where the symbol begins now, if it is still there.
    #[tsify(optional)]
    pub line: Option<usize>,
    pub is_same: bool,
    #[tsify(type = "Uint8Array")]
    pub seen: ByteBuf,
}

/// Records that the caller has seen the old source, so that an edit of a symbol that has changed since is stale.
pub fn mark_as_seen(files: &mut FileCache, request: RecallRequest) -> Result<Recalled> {
    let file = files.open_existing(&request.file.path, request.file.bytes)?;
    let (document, text, old) = (file.document()?, &*file.text, &request.seen);
    let mut seen = Seen::from_bytes(&request.file.seen.unwrap_or_default());
    let line_of = |offset: usize| document.lines().line_of(offset);
    let namesakes = document.symbols().iter().filter(|symbol| symbol.address() == old.address);
    let symbol = namesakes.min_by_key(|symbol| line_of(symbol.outer.start).abs_diff(old.start_line));
    let span = symbol.map(|symbol| source_span(text, &symbol.outer));
    let is_same = span.as_ref().map_or_else(|| is_in_place(&file, old), |span| text.part(span.clone()) == old.source);
    match &span {
        Some(span) if is_same => seen.record(&document, span),
        Some(span) => {
            let as_it_was = [text.before(span.start), &old.source, text.after(span.end)].concat();
            let before = Document::parse(&file.path, as_it_was.into(), document.language)?;
            seen.record(&before, &(span.start..span.start + old.source.len()));
        }
        None => {}
    }
    let line = span.map(|span| line_of(span.start)).or(is_same.then_some(old.start_line));
    Ok(Recalled { version: file.version().to_owned(), line, is_same, seen: seen.to_bytes().into() })
}
