//! The symbol that holds a line.

use serde::Deserialize;
use text::{Result, Text};
use tsify::Tsify;

use crate::{Document, FileCache, FileInput, Symbol};

#[derive(Deserialize, Tsify)]
pub struct AddressAtLineRequest {
    pub file: FileInput,
    pub line: usize,
}

pub fn address_at_line(files: &mut FileCache, request: AddressAtLineRequest) -> Result<Option<String>> {
    let document = files.open_existing(&request.file.path, request.file.bytes)?.document()?;
    Ok(address_at(&document, request.line))
}

#[derive(Deserialize, Tsify)]
pub struct AddressesAtLinesRequest {
    pub file: FileInput,
    pub lines: Vec<usize>,
}

/// An empty string stands for a line that is in no symbol.
pub fn addresses_at_lines(files: &mut FileCache, request: AddressesAtLinesRequest) -> Result<Vec<String>> {
    let document = files.open_existing(&request.file.path, request.file.bytes)?.document()?;
    Ok(request.lines.iter().map(|&line| address_at(&document, line).unwrap_or_default()).collect())
}

fn address_at(document: &Document, line: usize) -> Option<String> {
    (1..=document.lines().count()).contains(&line).then_some(())?;
    let code = document.text.trim_span(document.lines().span_of(line, line));
    // A callback's symbol may begin after the start of its first line.
    let at_middle = || document.symbols().enclosing(code.start.midpoint(code.end));
    document.symbols().enclosing(code.start).or_else(at_middle).map(Symbol::address)
}
