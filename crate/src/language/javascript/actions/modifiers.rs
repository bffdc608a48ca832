//! Keywords that stand before a declaration, in the order that the language demands.

use tree_sitter::Node;

use super::types::note_untouched_overloads;
use crate::document::Document;
use crate::edit::{Action, Change, FUNCTIONS, Replacement, SymbolAction, Target};
use crate::error::Result;
use crate::symbols::Kind;
use crate::syntax::NodeExt;
use crate::text::Text;

pub const SET_ASYNC: Action = SymbolAction::new(FUNCTIONS, set_async).named("set_async");

const ORDER: &[&str] =
    &["declare", "public", "protected", "private", "static", "abstract", "override", "readonly", "accessor", "async"];

/// Turns one modifier of `node` on or off.
pub fn set_modifier(document: &Document, node: Node, keyword: &str, on: bool) -> Change {
    let name = ["name", "property", "pattern", "parameter"].iter().find_map(|field| node.field(field));
    let rank = |word: &str| ORDER.iter().position(|known| *known == word);
    let rank_of = |part: &Node| rank(document.source(*part)).filter(|_| Some(*part) != name);
    let parts: Vec<Node> = node.parts().into_iter().filter(|part| part.kind() != "decorator").collect();
    let present =
        parts.iter().take_while(|part| rank_of(part).is_some()).find(|part| document.source(**part) == keyword);
    match (present, on) {
        (Some(part), false) => Replacement::delete(part.start_byte()..document.text.skip_space(part.end_byte())).into(),
        (None, true) => {
            let next = parts.iter().find(|part| rank_of(part).is_none_or(|other| Some(other) > rank(keyword)));
            Replacement::insert(next.unwrap_or(&node).start_byte(), format!("{keyword} ")).into()
        }
        _ => Change::nothing(format!("it is {}{keyword} already", if on { "" } else { "not " })),
    }
}

fn set_async(target: &Target) -> Result<Change> {
    let (document, function, on) = (target.document, target.function()?, target.operation.flag()?);
    if matches!(target.symbol.kind, Kind::Constructor | Kind::Getter | Kind::Setter)
        || function.kind() == "class_static_block"
    {
        return Err(target.unsupported("cannot be async. The action takes: function, arrow_function, method."));
    }
    if on && target.symbol.is_signature && !target.symbol.numbered {
        return Err(target.unsupported("is a signature with no body. Give it a Promise type with set_return_type."));
    }
    Ok(note_untouched_overloads(target, set_modifier(document, function, "async", on)))
}
