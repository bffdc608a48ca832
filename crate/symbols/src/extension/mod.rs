//! The optional Rust of a language, for what its `symbols.scm` cannot say.

pub mod ecma;
pub mod python;

use syntax::{Language, Node};
use text::Text;

use crate::Symbol;
use crate::walker::{Claim, Walker};

pub(crate) trait Extension {
    /// What a `@name` gives to an address. None if it names no symbol.
    fn segment(&self, name: Node, text: &str) -> Option<String> {
        Some(text.part(name.byte_range()).to_owned())
    }

    /// The node in a `@value` that its symbol may stand for.
    fn value<'t>(&self, value: Node<'t>) -> Option<(Node<'t>, Claim)> {
        Some((value, Claim::Whole))
    }

    /// Whether the symbols of a top-level statement depend on no other statement.
    fn reads_statements_alone(&self, _language: &Language) -> bool {
        false
    }

    /// Runs `(#set! rule NAME)` on a finished symbol. None drops the symbol.
    fn apply<'t>(&mut self, _rule: &str, _walker: &Walker<'t>, _node: Node<'t>, _symbol: &mut Symbol) -> Option<()> {
        Some(())
    }
}

struct QueriesOnly;

impl Extension for QueriesOnly {
    /// A decorator may be a statement of its own.
    fn reads_statements_alone(&self, language: &Language) -> bool {
        language.spec.editing.decorators.mark.is_none()
    }
}

pub(crate) fn of(language: &Language) -> Box<dyn Extension> {
    match language.spec.symbols.extension.as_str() {
        "ecma" => Box::new(ecma::Ecma),
        "python" => Box::<python::Python>::default(),
        _ => Box::new(QueriesOnly),
    }
}
