//! A method that is defined outside its class, under a qualified name.

use symbols::{Document, Symbol};
use text::{ErrorCode, Result};

use crate::block::{self, braced};
use crate::declaration::{enclosing_statement, outer_node};
use crate::{Change, Operation, Side, Snippet};

/// The change that adds one, if the code is one. It follows the class's last such method, or else the class.
pub(super) fn add(document: &Document, operation: &Operation, code: &str) -> Result<Option<Change>> {
    if document.language.spec.symbols.prototypes.is_none() {
        return Ok(None);
    }
    let snippet = Snippet::like(document, "$", code)?;
    let new = snippet.declared().into_iter().find(|it| it.function.is_some() && it.body.is_some());
    let Some((new, (class, _))) = new.and_then(|new| Some((new, new.path.rsplit_once('.')?))) else { return Ok(None) };
    let ends_with = |path: &str, tail: &str| format!(".{path}").ends_with(&format!(".{tail}"));
    let name = operation.name("the class")?.replace("::", ".");
    if !ends_with(&name, class) && !ends_with(class, &name) && !ends_with(&name, &new.path) {
        return ErrorCode::InvalidInput
            .fail(format!("`newCode` defines `{}`, which is no method of `{name}`.", new.path));
    }
    let symbols = document.symbols();
    let mut twins = symbols.iter().filter(|old| ends_with(&old.path, &new.path) && old.has_identity_of(new));
    if let Some(old) = twins.clone().find(|old| !old.is_signature) {
        let line = document.lines().line_of(old.outer.start);
        return ErrorCode::Conflict
            .fail(format!("`{}` is defined already, at line {line}. Use replace on it.", old.path));
    }
    let is_outside = |old: &&Symbol| {
        old.function.is_some()
            && old.path.rsplit_once('.').is_some_and(|(owner, _)| {
                ends_with(owner, class) && symbols.parent(old).is_none_or(|parent| *parent.path != *owner)
            })
    };
    let own = symbols.iter().find(|old| old.function.is_none() && ends_with(&old.path, class));
    let last = symbols.iter().rfind(is_outside).or(own).map(|last| outer_node(document, last)).transpose()?;
    let change = match last.and_then(|last| enclosing_statement(document, last)) {
        Some((last, block)) => {
            braced::insert_beside(document, block, &braced::extent_of(document, last), Side::After, code, 1)
        }
        None => block::insert_last(document, code, true),
    };
    let undeclared = own.filter(|_| twins.next().is_none()).map(|own| document.lines().line_of(own.outer.start));
    Ok(Some(undeclared.into_iter().fold(change, |change, line| {
        change.warning(format!(
            "{}:{line}: the class does not declare `{}`. Add its prototype with add_method.",
            document.path, new.path
        ))
    })))
}
