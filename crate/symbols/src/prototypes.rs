//! A function that is declared in one place and defined in another.

use std::hash::{DefaultHasher, Hash, Hasher};

use syntax::{Node, NodeExt};
use text::Text;

use crate::{Document, Symbol, function_parts};

/// What a function has in common with its prototypes, and with none of its overloads. None where there are no prototypes.
pub(crate) fn identity(document: &Document, function: Node) -> Option<u64> {
    let spec = document.language.spec.symbols.prototypes.as_ref()?;
    let mut hasher = DefaultHasher::new();
    let Some(parts) = spec.overloads.then(|| function_parts(document, function)) else { return Some(0) };
    for parameter in &parts.parameters {
        let tokens = document.tokens(&parameter.node.byte_range()).filter(|token| token.is_code());
        let unnamed = tokens.filter(|token| parameter.name.is_none_or(|name| name.byte_range() != token.span));
        let words: Vec<&str> =
            unnamed.map(|token| token.text(&document.text)).take_while(|word| *word != "=").collect();
        // A definition may spell `std::string` as `string`.
        let is_kept =
            |&(at, word): &(usize, &&str)| !spec.ignored.has(word) && *word != "::" && words.get(at + 1) != Some(&"::");
        words.iter().enumerate().filter(is_kept).for_each(|(_, word)| word.hash(&mut hasher));
    }
    let after = parts.list.into_iter().flat_map(|list| std::iter::successors(list.next_sibling(), Node::next_sibling));
    let marks = after.filter(|node| !node.is_comment()).map(|node| document.text.part(node.byte_range()));
    marks.filter(|mark| spec.ignored.has(mark) || mark.starts_with('&')).for_each(|mark| mark.hash(&mut hasher));
    Some(hasher.finish())
}

impl Symbol {
    pub fn has_identity_of(&self, other: &Self) -> bool {
        self.identity == other.identity
    }

    pub fn is_prototype_of(&self, other: &Self) -> bool {
        self.is_signature && self.identity.is_some() && (&self.path, self.identity) == (&other.path, other.identity)
    }
}

/// The prototypes of a definition. One that is itself a prototype has none.
pub fn prototypes<'a>(document: &'a Document, definition: &'a Symbol) -> impl Iterator<Item = &'a Symbol> {
    document.symbols().iter().filter(|symbol| !definition.is_signature && symbol.is_prototype_of(definition))
}
