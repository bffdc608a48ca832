//! From text to trees, tokens and syntax errors, in each language. It does not know what a symbol is.

mod checker;
pub mod comments;
pub mod fit;
pub mod frontend;
mod grammar;
pub mod imports;
pub mod indented;
pub mod javascript;
pub mod language;
pub mod limits;
pub mod matching;
mod parsed_file;
pub mod python;
pub mod query;
mod recovery;
pub mod spec;
pub mod token;
mod tree;

pub use grammar::set_grammar_loader;
pub use parsed_file::ParsedFile;
pub use tree::*;
