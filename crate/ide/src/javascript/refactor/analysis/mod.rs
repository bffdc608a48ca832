//! What a name stands for, across files. Files are parsed by oxc when a question first reaches them.
//! There is no type checker here: a type counts where it is written down, and the rest is unknown.

mod context;
mod definition;
mod exports;
mod index;
mod lookup;
mod members;
mod mocks;
mod node;
mod shape;
mod typed_uses;
mod unit;
mod uses;

pub use definition::Definition;
pub use index::{Index, with_index, with_unit};
pub use lookup::Lookup;
pub use node::NodeRef;
pub use unit::{Unit, is_whole_word, range, word_offsets};
pub use uses::{Reach, UncertainUse, Uses};
