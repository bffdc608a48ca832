//! Lists of parameters that are written in a way of their own when they are empty, or that a prototype repeats.

use symbols::{Document, Symbol};
use syntax::{Node, NodeExt};
use text::Text;

use super::parameters::Signature;
use crate::{Change, Fragments, Replacement, Shape};

/// Whether the item is no parameter, but says that there is none.
pub fn is_placeholder(document: &Document, item: Node) -> bool {
    document.language.spec.editing.parameter_lists.empty.has(document.source(item))
}

/// The change that gives a function its first parameter, where that is more than an item in a list.
pub fn add_first(signature: &Signature, code: &str) -> Option<Change> {
    let document = signature.document;
    let new = match signature.parts.list {
        Some(list) => {
            let placeholder = list.items().pop().filter(|&item| is_placeholder(document, item))?;
            Replacement::new(document.span(placeholder), code)
        }
        None => {
            let name = signature
                .function
                .field("name")
                .filter(|_| document.language.spec.editing.parameter_lists.is_optional)?;
            Replacement::insert(name.end_byte(), code).between("(", ")")
        }
    };
    Some(new.shaped(Shape::Items).into())
}

/// The change that takes a function's only parameter, where that leaves more or less than an empty list.
pub fn remove_only(signature: &Signature) -> Option<Change> {
    let (document, spec) = (signature.document, &signature.document.language.spec.editing.parameter_lists);
    let (list, [only]) = (document.span(signature.parts.list?), signature.parts.parameters.as_slice()) else {
        return None;
    };
    if spec.is_optional && document.text.ends_line(document.with_comments(&list).end) {
        return Some(Replacement::delete(document.text.skip_space_back(list.start)..list.end).into());
    }
    let placeholder = spec.empty.iter().next().filter(|word| !word.is_empty())?;
    Some(Replacement::new(document.span(only.node), placeholder).into())
}

/// The new parameters as the function takes them. A default is given once, in the prototype.
pub fn for_function(document: &Document, function: &Symbol, code: &str) -> String {
    let is_declared_elsewhere = !function.is_signature
        && document.language.spec.symbols.prototypes.is_some()
        && function.name.as_ref().is_some_and(|name| document.text.before(name.start).ends_with("::"));
    if !is_declared_elsewhere && symbols::prototypes(document, function).next().is_none() {
        return code.to_owned();
    }
    let parameters = document.language.split_at_commas(code).into_iter();
    parameters.map(|it| it.split('=').next().unwrap_or(it).trim_end()).collect::<Vec<_>>().join(", ")
}
