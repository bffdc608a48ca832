//! `organize_imports`: drops what is unused, merges, and sorts. Text is moved, never written anew,
//! so comments and layout stay.

use edit::{Change, Operation, Replacement};
use symbols::Document;
use syntax::NodeExt;
use text::{Result, Span, Text};
use workspace::paths::is_relative;

use super::add::extend_braces;
use super::remove::{extent_of, remove_declaration};
use super::{Import, Name, steps};
use crate::javascript::refactor::unused::drop_unused_imports;
use crate::javascript::style::Style;
use crate::project_batch::ProjectBatch;

pub fn organize_imports(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let path = &*operation.path;
    let before = batch.draft(path)?.text()?;
    let dropped = drop_unused_imports(batch, operation)?;
    while steps::edit(batch, operation, path, merge_one)? {}
    steps::edit(batch, operation, path, |document| Ok(sort_names(document)))?;
    steps::edit(batch, operation, path, |document| Ok(sort_declarations(document)))?;
    let is_same = before == batch.draft(path)?.text()?;
    batch.notes.push(match (dropped.is_empty(), is_same) {
        (_, true) => "organize_imports: no change".to_owned(),
        (true, _) => "organize_imports: sorted and merged".to_owned(),
        (false, _) => format!("organize_imports: dropped {}", dropped.join(", ")),
    });
    Ok(())
}

fn has_comments(document: &Document, span: &Span) -> bool {
    document.tokens(span).any(|token| !token.is_code())
}

fn is_plain(document: &Document, import: &Import) -> bool {
    import.is_simple(document) && (!import.is_require || import.statement.items().len() == 1)
}

/// Takes one declaration into another of the same module, if any two can be one.
fn merge_one(document: &Document) -> Result<Change> {
    let mut imports = Import::all(document);
    imports.retain(|import| is_plain(document, import) && import.namespace.is_none());
    for (index, first) in imports.iter().enumerate() {
        for second in imports.iter().skip(index + 1) {
            let is_same_kind =
                (first.module, first.is_type, first.is_require) == (second.module, second.is_type, second.is_require);
            let defaults = [first.default, second.default].iter().flatten().count();
            if !is_same_kind || defaults > usize::from(!first.is_type && !first.is_require) {
                continue;
            }
            // The one that goes would take its comments with it, and a `require` must not move down.
            let can_go = |import: &Import| !has_comments(document, &extent_of(document, import.statement));
            if can_go(second) {
                return merge(document, first, second);
            }
            if can_go(first) && !first.is_require {
                return merge(document, second, first);
            }
        }
    }
    Ok(Change::default())
}

fn merge(document: &Document, kept: &Import, gone: &Import) -> Result<Change> {
    let names: Vec<Name> = gone.names(document).into_iter().map(|(name, _)| name).collect();
    let mut change = remove_declaration(document, gone)?;
    match (kept.braces, kept.default, gone.braces) {
        (Some(braces), ..) => {
            if let Some(default) = gone.default {
                change =
                    change.and(Replacement::insert(braces.start_byte(), format!("{}, ", document.source(default))));
            }
            if !names.is_empty() {
                change = change.and(extend_braces(document, kept, &names, &Style::of(document))?);
            }
        }
        (None, Some(default), Some(braces)) => {
            change = change.and(Replacement::insert(default.end_byte(), format!(", {}", document.source(braces))))
        }
        _ => {}
    }
    Ok(change)
}

/// Puts the texts of the slots in the order of their keys.
fn permute<Key: Ord>(document: &Document, slots: Vec<(Span, Key)>) -> Vec<Replacement> {
    let places: Vec<Span> = slots.iter().map(|(span, _)| span.clone()).collect();
    let mut sorted = slots;
    sorted.sort_by(|a, b| a.1.cmp(&b.1));
    let moved = places.into_iter().zip(sorted).filter(|(place, (span, _))| place != span);
    moved.map(|(place, (span, _))| Replacement::new(place, document.part(&span)).verbatim()).collect()
}

/// A comment among the names may speak of several, so such a list keeps its order.
fn sort_names(document: &Document) -> Change {
    let is_sortable = |import: &Import| {
        is_plain(document, import) && import.braces.is_some_and(|braces| !has_comments(document, &braces.byte_range()))
    };
    let slots = |import: Import| {
        let names = import.names(document).into_iter();
        names.map(|(name, item)| (item.byte_range(), name.imported.to_lowercase())).collect()
    };
    let lists = Import::all(document).into_iter().filter(is_sortable).map(slots);
    lists.flat_map(|slots| permute(document, slots)).collect::<Vec<_>>().into()
}

/// Within each run of lines. A blank line, a side-effect import or other code ends a run.
fn sort_declarations(document: &Document) -> Change {
    let text = &*document.text;
    let mut runs: Vec<Vec<(Span, _)>> = Vec::new();
    for import in Import::all(document).iter().filter(|import| is_plain(document, import)) {
        let extent = extent_of(document, import.statement);
        if !text.begins_line(extent.start) || !text.ends_line(extent.end) {
            continue;
        }
        let key = (is_relative(import.module), import.module.replace("../", "\0").to_lowercase(), !import.is_type);
        let adjoins = |run: &&mut Vec<(Span, _)>| {
            run.last().is_some_and(|(last, _)| text.next_line_start(last.end) == text.line_start(extent.start))
        };
        match runs.last_mut().filter(adjoins) {
            Some(run) => run.push((extent, key)),
            None => runs.push(vec![(extent, key)]),
        }
    }
    runs.into_iter().flat_map(|run| permute(document, run)).collect::<Vec<_>>().into()
}
