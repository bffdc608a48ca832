//! A file that neither imports nor exports is a script, whose top-level names are global.

use edit::Operation;
use itertools::Itertools;
use oxc_ast::AstType::*;
use rustc_hash::FxHashSet;
use symbols::Document;
use syntax::component::is_component;
use syntax::language::extension;
use text::{Result, Text};
use workspace::paths::{is_declaration_file, is_script, split_extension};

use super::analysis::{Index, NodeRef, Unit, with_index, with_unit};
use super::doc_names::words;
use super::globals::is_global;
use crate::javascript::actions::imports::{append, has_module_syntax, steps};
use crate::javascript::style::Style;
use crate::project_batch::ProjectBatch;

/// Properties of a window that are too common as names to be taken for it elsewhere.
const WINDOW_NAMES: [&str; 14] = [
    "name", "status", "length", "event", "top", "parent", "origin", "open", "close", "closed", "focus", "stop",
    "print", "Text",
];
const TIDYING_ACTIONS: [&str; 2] = ["organize_imports", "fix_unused"];

/// The offsets and names by which a file may reach globals: as such, through `window`, or as code in a string.
fn global_uses<'i>(unit: &'i Unit<'i>) -> Vec<(usize, &'i str)> {
    let is_window = |object: NodeRef| {
        object.is(ThisExpression) || matches!(object.name(), Some("window" | "globalThis" | "self" | "parent" | "top"))
    };
    let of_node = |node: NodeRef<'i>| match node.name() {
        Some(name) if node.is_unbound() || node.object().is_some_and(is_window) => vec![(node.span().start, name)],
        _ if node.is_any(&[StringLiteral, TemplateElement]) => {
            let calls = words(node.source()).filter(|(at, word)| node.source().after(at + word.len()).starts_with('('));
            calls.map(|(at, word)| (node.span().start + at, word)).collect()
        }
        _ => Vec::new(),
    };
    unit.nodes().flat_map(of_node).collect()
}

/// The script's globals that are used where its scopes do not show it, each with the file and offset of one use.
pub fn used_as_globals<'i>(index: &Index<'i>, script: &'i Unit<'i>) -> Vec<(&'i str, &'i str, usize)> {
    let names: FxHashSet<&str> = script.top_bindings().filter_map(NodeRef::name).collect();
    let is_prose = |path: &str| ["md", "markdown", "txt", "rst", "map"].contains(&&*extension(path));
    let mut found = Vec::new();
    for (path, text) in index.resolver.sources.files().filter(|(path, _)| !is_prose(path)) {
        let mut mentions = words(text).filter(|(_, word)| names.contains(word)).peekable();
        let unit = mentions
            .peek()
            .and_then(|_| index.unit(path))
            .filter(|unit| unit.broken_at.is_none() && unit.component.is_none());
        let uses = unit.map_or_else(|| mentions.collect(), global_uses);
        found.extend(uses.into_iter().filter(|(_, name)| names.contains(name)).map(|(at, name)| (name, path, at)));
    }
    found.into_iter().unique_by(|&(name, ..)| name).collect()
}

/// What would be lost if the file, being a script, got an import or an export.
pub fn loss_as_module<'i>(index: &Index<'i>, unit: &'i Unit<'i>) -> Option<String> {
    unit.is_script().then_some(())?;
    let is_ambient = |node: &NodeRef| {
        node.is(TSExternalModuleDeclaration) || is_declaration_file(unit.path) && node.is(BindingIdentifier)
    };
    let adds_to_global = |name: &NodeRef| name.is_type_only() && name.name().is_some_and(is_global);
    if let Some(declaration) = unit.nodes().find(is_ambient).or_else(|| unit.top_bindings().find(adds_to_global)) {
        return Some(format!("what it declares at {declaration} is global"));
    }
    let (name, path, offset) = used_as_globals(index, unit).into_iter().next()?;
    let line = index.resolver.sources.text(path)?.line_number(offset);
    Some(format!("its global `{name}` is used at {path}:{line}"))
}

/// Whether the file means something else as a script, or its names meet others there.
fn needs_to_be_module<'i>(index: &Index<'i>, unit: &'i Unit<'i>, is_tidied: bool) -> bool {
    let is_for_modules = |node: NodeRef| {
        node.is_any(&[TSGlobalDeclaration, TSExternalModuleDeclaration, ImportMeta])
            || node.is(AwaitExpression) && !node.ancestors().any(NodeRef::is_function)
    };
    let names: FxHashSet<&str> = unit.top_bindings().filter_map(NodeRef::name).collect();
    let is_typescript = unit.semantic.source_type().is_typescript();
    let shares_a_name = |(&path, text): (&&str, &&str)| {
        let has_module_line = || text.lines().any(|line| line.starts_with("import ") || line.starts_with("export "));
        let may_share = path != unit.path && !has_module_line() && words(text).any(|(_, word)| names.contains(word));
        let other = may_share.then(|| index.unit(path)).flatten().filter(|other| other.is_script());
        other.is_some_and(|other| names.iter().any(|name| other.top_binding(name).is_some()))
    };
    let clashes = || {
        names.iter().any(|name| is_global(name) || WINDOW_NAMES.contains(name))
            || index.scripts.iter().any(shares_a_name)
    };
    let is_imported = || !index.importers(|_| true, |module| module == unit.path).is_empty();
    (is_typescript || !index.resolver.is_in_esm_package(unit.path))
        && (unit.nodes().any(is_for_modules)
            || is_tidied && !names.is_empty()
            || is_typescript && (clashes() || is_imported()))
}

pub fn mark_as_module(batch: &mut ProjectBatch, operation: &Operation, path: &str, model: &Document) -> Result<()> {
    let mark = format!("export {{}}{}", Style::of(model).semicolon);
    steps::edit(batch, operation, path, |document| Ok(append(document, &mark, 1))).map(drop)
}

/// Gives `export {}` to each file that the call has left with no import or export, if that matters to it.
pub fn keep_modules(batch: &mut ProjectBatch, operations: &[Operation]) -> Result<()> {
    let may_lose = |it: &&Operation| {
        let is_always_module = matches!(split_extension(&it.path).1, ".mjs" | ".mts" | ".cts" | ".d.mts" | ".d.cts");
        is_script(&it.path)
            && !is_component(&it.path)
            && !is_always_module
            && !it.action.starts_with("rename")
            && !it.action.ends_with("_file")
    };
    for operation in operations.iter().filter(may_lose).unique_by(|it| &it.path) {
        let (path, draft) = (&*operation.path, batch.draft_as_it_is(&operation.path)?);
        let (Some(original), Ok(after)) = (draft.original.clone(), draft.document()) else { continue };
        let Some(before) = original.document().ok().filter(|it| has_module_syntax(it) && !has_module_syntax(&after))
        else {
            continue;
        };
        // What became CommonJS was meant to.
        if !after.problems().is_empty() || with_unit(&after, |_, unit| Ok(unit.uses_commonjs()))? {
            continue;
        }
        let is_tidied = operations.iter().any(|it| it.path == path && TIDYING_ACTIONS.contains(&&*it.action));
        let is_needed = |index: &Index| index.unit(path).is_some_and(|it| needs_to_be_module(index, it, is_tidied));
        if with_index(batch.sources()?, is_needed) {
            mark_as_module(batch, operation, path, &before)?;
            batch.notes.push(format!("added `export {{}}`, so that {path} stays a module"));
        }
    }
    Ok(())
}
