//! Braces that an edit writes or opens up, placed as the file places them.

use symbols::Document;
use text::{Span, Text};

use crate::{Replacement, Shape};

/// Whether most of the file's bodies that span lines have their opening brace on a line of its own.
fn is_allman(document: &Document) -> bool {
    if !document.language.spec.editing.allman_braces {
        return false;
    }
    let bodies = document.symbols().iter().filter_map(|symbol| symbol.body.as_ref());
    let braced = bodies.filter(|body| document.part(body).starts_with('{') && document.part(body).is_multiline());
    braced.map(|body| if document.text.begins_line(body.start) { 1 } else { -1 }).sum::<i64>() > 0
}

/// What moves the opening brace of a one-line block below its header, if the file would have it there.
pub fn lower_brace(document: &Document, brace: usize) -> Option<Replacement> {
    let text = &*document.text;
    let lowered = || Replacement::new(text.skip_space_back(brace)..brace, format!("\n{}", text.indent_at(brace)));
    (!text.begins_line(brace) && is_allman(document)).then(lowered)
}

/// A block in the place of `span`, for a header at `indent`. `content` is fitted one level further in.
pub fn new_braces(document: &Document, span: &Span, indent: &str, content: &str) -> Replacement {
    let start = document.text.skip_space_back(span.start);
    let follows_comment = syntax::comment_at(document.root(), start.saturating_sub(1)).is_some();
    let block = match content.is_empty() {
        true => format!("{{\n{indent}}}"),
        false => format!("{{\n{indent}{}{content}\n{indent}}}", document.unit()),
    };
    let lead = if follows_comment || is_allman(document) { format!("\n{indent}") } else { " ".to_owned() };
    Replacement::new(start..span.end, block).between(lead, "").shaped(Shape::Node)
}

/// The brace of a block that is not written yet, with the space before it.
pub fn opening(document: &Document, indent: &str) -> String {
    if is_allman(document) { format!("\n{indent}{{") } else { " {".to_owned() }
}
