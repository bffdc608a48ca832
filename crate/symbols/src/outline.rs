//! The symbols of one file.

use serde::{Deserialize, Serialize};
use text::Result;
use tsify::Tsify;

use crate::signature::signature;
use crate::{Document, FileCache, FileInput, Kind, Listing, Symbol};

#[derive(Deserialize, Tsify)]
pub struct OutlineRequest {
    pub file: FileInput,
    pub all: bool,
}

#[derive(Serialize, Tsify)]
pub struct OutlineSymbol {
    pub address: String,
    pub kind: Kind,
    pub signature: String,
    pub start_line: usize,
    pub end_line: usize,
}

#[derive(Serialize, Tsify)]
pub struct Outline {
    pub version: String,
    pub line_count: usize,
    pub symbols: Vec<OutlineSymbol>,
    /// How many more symbols `all` would show.
    pub hidden: usize,
    /// Where the file stops making sense, if it does. Symbols near there may be missing.
    #[tsify(optional)]
    pub error_line: Option<usize>,
}

impl OutlineSymbol {
    pub fn of(document: &Document, symbol: &Symbol) -> Self {
        let (start_line, end_line) = document.lines().lines_of(&symbol.outer);
        Self {
            address: symbol.address(),
            kind: symbol.kind,
            signature: signature(document, symbol),
            start_line,
            end_line,
        }
    }
}

pub fn outline(files: &mut FileCache, request: OutlineRequest) -> Result<Outline> {
    let file = files.open_existing(&request.file.path, request.file.bytes)?;
    if let Some(tree) = file.tree() {
        return crate::entries::outline(&file, tree, request.all);
    }
    let document = file.document()?;
    let deepest = if request.all { Listing::WithAll } else { Listing::Always };
    let (shown, rest): (Vec<_>, Vec<_>) = document.symbols().iter().partition(|symbol| symbol.listing <= deepest);
    // A mask may stand over a broken line.
    let may_be_broken = document.root().has_error() || !document.parse.masks.is_empty() || document.component.is_some();
    let problem = may_be_broken.then(|| document.problems().first()).flatten();
    Ok(Outline {
        version: file.version().to_owned(),
        line_count: document.lines().count(),
        symbols: shown.into_iter().map(|symbol| OutlineSymbol::of(&document, symbol)).collect(),
        hidden: rest.iter().filter(|symbol| symbol.listing == Listing::WithAll).count(),
        error_line: problem.map(|problem| document.lines().line_of(problem.offset)),
    })
}
