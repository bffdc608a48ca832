//! Arguments read as TypeScript or JavaScript.

use edit::{Fragments, Snippet};
use symbols::Document;
use syntax::Tokens;
use syntax::javascript::Dialect;
use text::Result;

/// Reads code in whichever dialect it is.
pub struct Js;

impl Fragments for Js {
    fn all_tokens<'a>(&self, code: &'a str) -> Tokens<'a> {
        syntax::javascript::tokens(code)
    }
}

/// The code at the `$` of a frame that is TypeScript, whatever the file is.
pub fn in_typescript(frame: &str, code: &str) -> Result<Snippet> {
    Snippet::framed("frame.ts", frame, code)
}

pub fn dialect(document: &Document) -> Dialect {
    Dialect::of_path(document.code_path())
}
