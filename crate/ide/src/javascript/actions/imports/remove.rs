//! `remove_import`, `remove_named_import` and `set_module_specifier`.

use edit::declaration::lacks;
use edit::{Batch, Change, List, Operation, Replacement, given};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use symbols::Document;
use syntax::NodeExt;
use text::{Error, Result, Span, Text};

use super::{Import, extent_of, module_of, remove_statements, steps};
use crate::javascript::refactor::analysis::with_unit;
use crate::javascript::style::Style;

/// Removes whole imports, given in source order. Several `require`s may share a statement.
pub(super) fn remove_declarations(document: &Document, imports: &[&Import]) -> Result<Vec<Change>> {
    let (mut statements, mut changes) = (Vec::new(), Vec::new());
    for group in imports.chunk_by(|a, b| a.statement == b.statement) {
        let Some(&&Import { statement, is_require, .. }) = group.first() else { continue };
        if !is_require || group.len() == statement.items().len() {
            statements.push((document.root(), extent_of(document, statement)));
            continue;
        }
        let list = List::of(document, statement);
        for import in group {
            changes.push(list.remove(list.items.partition_point(|it| it.span.end <= import.source.start_byte()))?);
        }
    }
    changes.extend(remove_statements(document, statements.into_iter()));
    Ok(changes)
}

/// Removes some of an import's bindings, but not all.
fn remove_some(document: &Document, import: &Import, locals: &FxHashSet<&str>) -> Result<Vec<Change>> {
    let names = import.names(document);
    let positions = names.iter().positions(|(name, _)| locals.contains(&*name.local)).collect_vec();
    let second = import.braces.or(import.namespace.and_then(|name| name.parent()));
    match (import.default, second) {
        (Some(default), Some(second)) if locals.contains(document.source(default)) => {
            Ok(vec![Replacement::delete(default.start_byte()..second.start_byte()).into()])
        }
        (Some(default), Some(second)) if positions.len() == names.len() => {
            Ok(vec![Replacement::delete(default.end_byte()..second.end_byte()).into()])
        }
        (_, Some(braces)) => {
            let list = List::of(document, braces);
            positions.into_iter().map(|position| list.remove(position)).collect()
        }
        _ => Err(Error::internal("an import lacks its binding")),
    }
}

/// Removes the binding that begins at the offset.
pub fn without_binding(document: &Document, import: &Import, offset: usize) -> Result<Change> {
    let named = import
        .names(document)
        .into_iter()
        .find(|(_, node)| node.byte_range().contains(&offset))
        .map(|(name, _)| name.local);
    let local = named.or_else(|| Some(document.source(import.default?).to_owned())).unwrap_or_default();
    let changes = match import.locals(document).len() {
        0 | 1 => remove_declarations(document, &[import])?,
        _ => remove_some(document, import, &FxHashSet::from_iter([local.as_str()]))?,
    };
    Ok(changes.into_iter().fold(Change::default(), Change::and))
}

/// The last binding takes the declaration with it.
pub fn remove_bindings(batch: &mut Batch, operation: &Operation, path: &str, locals: &[String]) -> Result<()> {
    let locals: FxHashSet<&str> = locals.iter().map(String::as_str).collect();
    steps::in_rounds(batch, operation, path, |document| {
        let (imports, mut whole, mut changes) = (Import::all(document), Vec::new(), Vec::new());
        for import in &imports {
            let own = import.locals(document);
            match own.iter().filter(|local| locals.contains(local.as_str())).count() {
                0 => {}
                count if count == own.len() => whole.push(import),
                _ => changes.extend(remove_some(document, import, &locals)?),
            }
        }
        changes.extend(remove_declarations(document, &whole)?);
        Ok(changes)
    })
}

fn not_imported(document: &Document, module: &str, mut known: Vec<String>) -> Error {
    known.dedup();
    lacks(&document.path, &format!("import of `{module}`"), known)
}

fn imports_of<'a>(document: &'a Document, module: &str) -> Result<Vec<Import<'a>>> {
    let (same, others): (Vec<_>, Vec<_>) =
        Import::all(document).into_iter().partition(|import| import.module == module);
    if same.is_empty() {
        Err(not_imported(document, module, others.iter().map(|import| import.module.to_owned()).collect()))
    } else {
        Ok(same)
    }
}

pub fn remove_import(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let (document, module) = (batch.draft(&operation.path)?.document()?, module_of(operation)?);
    imports_of(&document, module)?;
    steps::in_rounds(batch, operation, &operation.path, |document| {
        remove_declarations(document, &Import::all(document).iter().filter(|it| it.module == module).collect_vec())
    })
}

pub fn remove_named_import(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let (document, module) = (batch.draft(&operation.path)?.document()?, module_of(operation)?);
    let imports = imports_of(&document, module)?;
    let written = given(&operation.name)
        .or(given(&operation.new_code))
        .map_or_else(|| operation.name("the binding to remove"), Ok)?;
    let mut wanted = super::Wanted::default();
    wanted.read_names(written)?;
    let bound: Vec<String> = imports.iter().flat_map(|import| import.locals(&document)).collect();
    let local_of = |name: &String| {
        let mut names = imports.iter().flat_map(|import| import.names(&document));
        let renamed = names.find(|(other, _)| other.imported == *name).map(|(other, _)| other.local);
        let missing = || lacks(module, &format!("imported name `{name}`"), bound.clone());
        bound.contains(name).then(|| name.clone()).or(renamed).ok_or_else(missing)
    };
    let locals = wanted.locals().map(local_of).collect::<Result<Vec<_>>>()?;
    remove_bindings(batch, operation, &operation.path, &locals)
}

/// Changes a string's content, and keeps its quotes.
pub fn respell(text: &str, literal: Span, content: &str) -> Replacement {
    let quote = text.after(literal.start).chars().next().unwrap_or('"');
    Replacement::new(literal, Style { quote, semicolon: "", brace_pad: "" }.string(content))
}

/// In imports, re-exports, `require`, `import()` and import types alike.
pub fn set_module_specifier(document: &Document, operation: &Operation) -> Result<Change> {
    let (old, new) = (module_of(operation)?, super::plain_module(operation.code("the new module")?)?);
    with_unit(document, |_, unit| {
        let (same, others): (Vec<_>, Vec<_>) =
            unit.nodes().filter(|node| node.is_specifier()).partition(|node| node.name() == Some(old));
        if same.is_empty() {
            return Err(not_imported(
                document,
                old,
                others.iter().filter_map(|node| node.name()).map(str::to_owned).collect(),
            ));
        }
        Ok(same.iter().map(|node| respell(unit.text, node.span(), new)).collect::<Vec<_>>().into())
    })
}
