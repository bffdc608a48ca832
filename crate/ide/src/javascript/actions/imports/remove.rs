//! `remove_import`, `remove_named_import` and `set_module_specifier`.

use edit::block::braced;
use edit::declaration::lacks;
use edit::{Batch, Change, List, Operation, Replacement, given};
use symbols::Document;
use syntax::Node;
use text::{Error, Result, Span, Text};

use super::{Import, module_of, steps};
use crate::javascript::refactor::analysis::with_unit;
use crate::javascript::style::Style;

/// A statement with its comments. Those that open the file are its header, unless they instruct a tool.
pub fn extent_of(document: &Document, statement: Node) -> Span {
    let own = document.span(statement);
    let extent = document.with_comments(&own);
    let above = document.text.part(extent.start..own.start);
    let opens_file = document.text.before(extent.start).trim().lines().all(|line| line.starts_with("#!"));
    let instructs = ["@ts-ignore", "@ts-expect-error", "next-line", "-ignore"]
        .iter()
        .any(|mark| syntax::comments::is_directive(above, mark));
    if opens_file && above.is_multiline() && !instructs { own.start..extent.end } else { extent }
}

pub fn remove_statement(document: &Document, statement: Node) -> Change {
    braced::remove(document, document.root(), &extent_of(document, statement))
}

pub(super) fn remove_declaration(document: &Document, import: &Import) -> Result<Change> {
    let list = List::of(document, import.statement);
    match list.index_at(import.source.start_byte()).filter(|_| import.is_require && list.items.len() > 1) {
        Some(index) => list.remove(index),
        None => Ok(remove_statement(document, import.statement)),
    }
}

/// The last binding takes the declaration with it.
fn remove_binding(document: &Document, import: &Import, local: &str) -> Result<Change> {
    if import.locals(document).len() == 1 {
        return remove_declaration(document, import);
    }
    let names = import.names(document);
    let position = names.iter().position(|(name, _)| name.local == local);
    let second = import.braces.or(import.namespace.and_then(|name| name.parent()));
    match (import.default, second, position) {
        (Some(default), Some(second), _) if document.source(default) == local => {
            Ok(Replacement::delete(default.start_byte()..second.start_byte()).into())
        }
        (Some(default), Some(second), _) if names.len() <= 1 => {
            Ok(Replacement::delete(default.end_byte()..second.end_byte()).into())
        }
        (_, Some(braces), Some(position)) => List::of(document, braces).remove(position),
        _ => Err(Error::internal("an import lacks its binding")),
    }
}

/// One change at most for each statement, since what one does depends on what the others leave.
fn for_each_statement(document: &Document, plan: impl Fn(&Import) -> Option<Result<Change>>) -> Result<Vec<Change>> {
    let mut planned: Vec<_> =
        Import::all(document).iter().filter_map(|import| Some((import.statement, plan(import)?))).collect();
    planned.dedup_by_key(|(statement, _)| *statement);
    planned.into_iter().map(|(_, change)| change).collect()
}

pub fn remove_bindings(batch: &mut Batch, operation: &Operation, path: &str, locals: &[String]) -> Result<()> {
    steps::in_rounds(batch, operation, path, |document| {
        for_each_statement(document, |import| {
            let own = import.locals(document);
            let first = own.iter().find(|local| locals.contains(local))?;
            let takes_all = own.iter().all(|local| locals.contains(local));
            Some(if takes_all { remove_declaration(document, import) } else { remove_binding(document, import, first) })
        })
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
        for_each_statement(document, |import| (import.module == module).then(|| remove_declaration(document, import)))
    })?;
    batch.notes.push(format!("{} {}", operation.action, module));
    Ok(())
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
    remove_bindings(batch, operation, &operation.path, &locals)?;
    batch.notes.push(format!("{} {}", operation.action, &locals.join(", ")));
    Ok(())
}

/// Changes a string's content, and keeps its quotes.
pub fn respell(text: &str, literal: Span, content: &str) -> Replacement {
    let quote = text.after(literal.start).chars().next().unwrap_or('"');
    Replacement::new(literal, Style { quote, semicolon: "", brace_pad: "" }.string(content))
}

/// In imports, re-exports, `require`, `import()` and import types alike.
pub fn set_module_specifier(document: &Document, operation: &Operation) -> Result<Change> {
    let (old, new) = (module_of(operation)?, super::unquoted(operation.code("the new module")?));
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
