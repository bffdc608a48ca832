//! Where each language's grammar comes from.

use text::error::{Error, Result};

use crate::language::Language;

impl Language {
    pub fn grammar(&self) -> Result<tree_sitter::Language> {
        self.folder.linked.map(|linked| linked()).ok_or_else(|| Error::internal("a grammar is not loaded"))
    }
}
