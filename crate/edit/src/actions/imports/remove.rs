//! `remove_import` and `remove_named_import`.

use symbols::Document;
use syntax::NodeExt;
use text::Result;

use super::{Imported, QUOTES, qualified};
use crate::actions::placement::emptied_group;
use crate::declaration::lacks;
use crate::{Batch, Change, Fragments, List, Operation, Replacement, block, given, run};

/// The imports that the operation names.
pub fn imports_of<'a>(document: &'a Document, operation: &Operation) -> Result<Vec<Imported<'a>>> {
    if let Some(separator) = &document.language.spec.editing.imports.separator {
        return qualified::named(document, operation, separator);
    }
    let path = operation.value("the module")?.trim_matches(QUOTES);
    let is_it = |it: &Imported| it.path == path || it.path.trim_matches(['<', '>']) == path;
    let (mut found, others): (Vec<_>, Vec<_>) = Imported::all(document).into_iter().partition(is_it);
    if found.is_empty() {
        let mut known: Vec<String> = others.iter().map(|it| it.path.to_owned()).collect();
        known.dedup();
        return Err(lacks(&operation.path, &format!("import of `{path}`"), known));
    }
    let has_name = given(&operation.name).or(given(&operation.new_code)).is_some();
    if operation.action != "remove_named_import" && !(operation.action == "remove_import" && has_name) {
        return Ok(found);
    }
    let name =
        operation.name("the imported name").or_else(|error| given(&operation.new_code).map(str::trim).ok_or(error))?;
    let known: Vec<String> = found.iter().map(|it| it.binding().to_owned()).collect();
    found.retain(|it| match known.iter().any(|binding| binding == name) {
        true => it.binding() == name,
        false => it.name.unwrap_or(it.path) == name || document.language.is_same_code(document.source(it.node), name),
    });
    if found.is_empty() { Err(lacks(path, &format!("imported name `{name}`"), known)) } else { Ok(found) }
}

/// Removes the first of `going`, with its statement if that holds no import that stays.
fn remove_first(document: &Document, going: &[Imported]) -> Result<Change> {
    let Some(first) = going.first() else { return Ok(Change::default()) };
    let beside: Vec<Imported> =
        Imported::all(document).into_iter().filter(|it| it.statement == first.statement).collect();
    if beside.iter().all(|it| going.iter().any(|gone| gone.node == it.node)) {
        let own = (first.block, block::braced::extent_of(document, first.statement));
        return Ok(block::remove(document, [emptied_group(document, first.block).unwrap_or(own)]));
    }
    if let Some(change) = qualified::remove_from_group(document, first, &beside).filter(|_| !first.segments.is_empty())
    {
        return change;
    }
    let parts = first.statement.parts();
    let index = beside.iter().position(|it| it.node == first.node).unwrap_or_default();
    if let Some(open) = parts.iter().position(|part| part.kind() == "(") {
        return List::of_parts(document, parts.get(open..).unwrap_or_default()).remove(index);
    }
    // Without parentheses the names are one line, even where a backslash breaks it.
    let span = match beside.get(index + 1) {
        Some(next) => first.node.start_byte()..next.node.start_byte(),
        None => beside.get(index.saturating_sub(1)).unwrap_or(first).node.end_byte()..first.node.end_byte(),
    };
    Ok(Replacement::delete(span).into())
}

pub fn remove_import(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let is_local = |document: &Document, it: &Imported| document.symbols().enclosing(it.node.start_byte()).is_some();
    let original = batch.draft(&operation.path)?.document()?;
    let mut wanted = imports_of(&original, operation)?;
    // A function's own import of the module is no concern of the file's.
    let spares_locals = !wanted.iter().all(|it| is_local(&original, it));
    wanted.retain(|it| !(spares_locals && is_local(&original, it)));
    let path = wanted
        .first()
        .filter(|first| first.segments.is_empty())
        .map_or(operation.value("the module")?, |first| first.path);
    loop {
        let document = batch.draft(&operation.path)?.document()?;
        let mut going = Imported::all(&document);
        going.retain(|it| {
            !(spares_locals && is_local(&document, it))
                && wanted.iter().any(|first| {
                    (first.path, &first.segments, first.binding()) == (it.path, &it.segments, it.binding())
                })
        });
        if going.is_empty() || run::apply(batch, operation, path, remove_first(&document, &going)?)?.is_empty() {
            return Ok(());
        }
    }
}
