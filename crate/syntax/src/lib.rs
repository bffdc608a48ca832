//! From text to trees, tokens and syntax errors, in each language. It does not know what a symbol is.

mod checker;
pub mod comments;
pub mod component;
mod extent;
pub mod fit;
pub mod frontend;
mod grammar;
pub mod imports;
pub mod indented;
pub mod javascript;
pub mod language;
pub mod limits;
mod masking;
pub mod matching;
mod parsed_file;
pub mod python;
pub mod query;
mod recovery;
pub mod spec;
pub mod structural;
pub mod token;
mod tree;

pub use frontend::{CanonicalForm, Frontend, Mask, Parse, Problem};
pub use grammar::set_grammar_loader;
pub use language::Language;
pub use parsed_file::ParsedFile;
pub use query::{Match, Query};
pub use token::{Token, TokenKind, Tokens, is_balanced, is_word_character, without_quote_style};
pub use tree::*;
pub use tree_sitter::Node;
