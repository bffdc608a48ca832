//! Where each language's grammar comes from. Native builds link them all. The wasm links those
//! that are `builtin`, and asks its host for each other one when it is first needed.

use std::cell::{Cell, RefCell};

use text::{Error, Result};

use crate::Language;

/// Gives the grammar of the language with this id, or does not return. Callers may pass over a file
/// that fails to parse, so a missing grammar must never reach them as an error.
pub type GrammarLoader = fn(&str) -> tree_sitter::Language;

thread_local! {
    static LOADER: Cell<Option<GrammarLoader>> = const { Cell::new(None) };
    static LOADED: RefCell<Vec<(&'static str, tree_sitter::Language)>> = const { RefCell::new(Vec::new()) };
}

pub fn set_grammar_loader(loader: GrammarLoader) {
    LOADER.set(Some(loader));
}

impl Language {
    pub fn grammar(&self) -> Result<tree_sitter::Language> {
        if let Some(linked) = self.folder.linked {
            return Ok(linked());
        }
        LOADED.with_borrow_mut(|loaded| {
            if let Some((_, grammar)) = loaded.iter().find(|(id, _)| *id == self.id) {
                return Ok(grammar.clone());
            }
            let grammar = LOADER.get().ok_or_else(|| Error::internal("nothing loads grammars"))?(self.id);
            loaded.push((self.id, grammar.clone()));
            Ok(grammar)
        })
    }
}
