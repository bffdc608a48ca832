//! Parameters, with Python's marks: `/`, `*`, `*args` and `**kwargs`.

use edit::actions::parameters::{NewParameter, Signature};
use edit::{Change, List, Replacement, Shape};
use text::{Error, Result};

/// The mark that the parameter is or begins with, or else "name".
fn kind_of(code: &str) -> &str {
    match code {
        "/" | "*" => code,
        _ if code.starts_with("**") => "**",
        _ if code.starts_with('*') => "*args",
        _ => "name",
    }
}

pub fn insert(signature: &Signature, position: usize, new: &NewParameter) -> Result<Change> {
    let is_args = kind_of(new.code.split(',').next().unwrap_or_default().trim()) == "*args";
    let bare_star = signature.parts.parameters.iter().find(|it| is_args && signature.document.source(it.node) == "*");
    let written = match (bare_star, signature.parts.list) {
        (Some(star), _) => Replacement::new(star.node.byte_range(), new.code),
        (None, Some(_)) => return signature.insert(position, new.code, true),
        (None, None) => {
            Replacement::insert(signature.function.start_byte() + "lambda".len(), new.code).between(" ", "")
        }
    };
    Ok(written.shaped(Shape::Items).into())
}

/// Removes a parameter, with a `*` or `/` that it alone gave a meaning.
pub fn remove(signature: &Signature, index: usize) -> Result<Change> {
    let (document, node) = (signature.document, signature.parts.list.ok_or_else(|| Error::internal("no parameters"))?);
    let mut list = List::of(document, node);
    let kind = |index: Option<usize>| {
        index.and_then(|index| list.items.get(index)).map_or("", |it| kind_of(document.part(&it.span)))
    };
    let first = match (kind(index.checked_sub(1)), kind(Some(index)), kind(Some(index + 1))) {
        // What follows stays keyword-only.
        (_, "*args", "name") => {
            let star = list.items.get(index).map(|it| Replacement::new(it.span.clone(), "*").into());
            return Ok(star.unwrap_or_default());
        }
        ("*", _, "" | "**") => Some(index - 1),
        ("", _, "/") => Some(index),
        _ => None,
    };
    if let Some(first) = first {
        let second = list.items.remove(first + 1);
        let joined = list.items.get_mut(first).ok_or_else(|| Error::internal("no such parameter"))?;
        (joined.span.end, joined.comma) = (second.span.end, second.comma);
    }
    match node.parent().filter(|lambda| lambda.kind() == "lambda" && list.items.len() == 1) {
        Some(lambda) => Ok(Replacement::delete(lambda.start_byte() + "lambda".len()..node.end_byte()).into()),
        None => list.remove(first.unwrap_or(index)),
    }
}
