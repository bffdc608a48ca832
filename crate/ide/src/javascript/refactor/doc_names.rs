//! The names in doc comments. In JavaScript those in types are the compiler's to resolve, as any other.

use syntax::is_word_character;
use text::{Span, Text};

use super::analysis::{Unit, range};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// In the type of a tag: `@param {Cart}`.
    Type,
    /// `{@link Cart}`.
    Link,
    /// What a `@typedef` or a `@callback` declares.
    Declared,
    /// Anything else between braces.
    Other,
}

pub struct DocName<'i> {
    pub name: &'i str,
    pub offset: usize,
    pub role: Role,
}

/// Each word of the text, with its offset.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = text.split(|it| !is_word_character(it)).filter(|word| !word.is_empty());
    words.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

pub fn doc_comments<'u>(unit: &'u Unit) -> impl Iterator<Item = Span> + 'u {
    let comments = unit.semantic.comments().iter().map(|comment| range(comment.span));
    comments.filter(|span| unit.text.after(span.start).starts_with("/**"))
}

fn names_in(comment: &str, start: usize) -> Vec<DocName<'_>> {
    let (mut names, mut done, mut depth, mut is_quoted) = (Vec::new(), 0, 0_usize, false);
    // The last tag, and whether no word has followed it outside braces.
    let (mut tag, mut follows_tag) = ("", false);
    for (at, name) in words(comment) {
        let gap = comment.part(std::mem::replace(&mut done, at + name.len())..at);
        depth = (depth + gap.matches('{').count()).saturating_sub(gap.matches('}').count());
        is_quoted = depth > 0 && is_quoted != (gap.matches(['"', '\'']).count() % 2 == 1);
        if gap.ends_with('@') && !is_quoted {
            (tag, follows_tag) = (name, true);
            continue;
        }
        let is_member = gap.ends_with('.') && !gap.ends_with("...");
        let is_key = comment.after(done).trim_start_matches('?').starts_with(':');
        let role = match tag {
            _ if !follows_tag || is_member || is_quoted || is_key => Role::Other,
            "link" | "linkcode" | "linkplain" | "see" => Role::Link,
            "typedef" | "callback" if depth == 0 => Role::Declared,
            "extends" | "augments" | "implements" | "type" => Role::Type,
            "example" | "import" | "default" => Role::Other,
            _ if depth > 0 => Role::Type,
            _ => Role::Other,
        };
        follows_tag &= depth > 0 && role != Role::Link;
        if role != Role::Other || depth > 0 && !tag.is_empty() {
            names.push(DocName { name, offset: start + at, role });
        }
    }
    names
}

pub fn doc_names<'i>(unit: &Unit<'i>) -> Vec<DocName<'i>> {
    doc_comments(unit).flat_map(|span| names_in(unit.text.part(span.clone()), span.start)).collect()
}

/// Whether the compiler reads the file's JSDoc types.
pub fn has_doc_types(unit: &Unit) -> bool {
    unit.semantic.source_type().is_javascript()
}
