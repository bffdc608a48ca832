//! The symbol that holds a line.

use serde::Deserialize;
use text::{Result, Text};
use tsify::Tsify;

use crate::{FileCache, FileInput, Symbol};

#[derive(Deserialize, Tsify)]
pub struct AddressAtLineRequest {
    pub file: FileInput,
    pub line: usize,
}

pub fn address_at_line(files: &mut FileCache, request: AddressAtLineRequest) -> Result<Option<String>> {
    let document = files.open_existing(&request.file.path, request.file.bytes)?.document()?;
    if !(1..=document.lines().count()).contains(&request.line) {
        return Ok(None);
    }
    let code = document.text.trim_span(document.lines().span_of(request.line, request.line));
    // A callback's symbol may begin after the start of its first line.
    let at_middle = || document.symbols().enclosing(code.start.midpoint(code.end));
    Ok(document.symbols().enclosing(code.start).or_else(at_middle).map(Symbol::address))
}
