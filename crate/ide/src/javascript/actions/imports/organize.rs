//! `organize_imports`: drops what is unused, merges, and sorts. Text is moved, never written anew,
//! so comments and layout stay.

use edit::{Change, Operation, Replacement};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use symbols::Document;
use syntax::NodeExt;
use text::{Result, Span, Text};
use workspace::paths::is_relative;

use super::add::extend_braces;
use super::extent::marks_a_range;
use super::remove::remove_declarations;
use super::{Import, Name, extent_of, steps};
use crate::javascript::refactor::analysis::with_index;
use crate::javascript::refactor::effects::acts_on_load;
use crate::javascript::refactor::unused::drop_unused_imports;
use crate::javascript::style::Style;
use crate::project_batch::ProjectBatch;

/// The modules that must keep their place in the order of loading.
type Pinned = FxHashSet<String>;

pub fn organize_imports(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let path = &*operation.path;
    let before = batch.draft(path)?.text()?;
    steps::demand_parsed(&*batch.draft(path)?.document()?)?;
    let dropped = drop_unused_imports(batch, operation, None)?;
    let document = batch.draft(path)?.document()?;
    let loaded = Import::all(&document).into_iter().filter(|import| !import.is_type).map(|import| import.module);
    let pinned: Pinned = with_index(batch.sources()?, |index| {
        loaded.unique().filter(|module| acts_on_load(index, path, module)).map(str::to_owned).collect()
    });
    while steps::edit(batch, operation, path, |document| merge_all(document, &pinned))? {}
    steps::edit(batch, operation, path, |document| Ok(sort_names(document)))?;
    steps::edit(batch, operation, path, |document| Ok(sort_declarations(document, &pinned)))?;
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

/// The imports that may be merged, by module and kind. None crosses a script's end or a comment that opens or closes
/// a range, and no `require` crosses other code, which may change what it gives.
fn mergeable<'a>(document: &'a Document) -> Vec<Vec<Import<'a>>> {
    let (mut keyed, mut done, mut range, mut run) = (Vec::new(), 0, 0, 0);
    for import in Import::all(document) {
        let gap = std::mem::replace(&mut done, import.statement.end_byte())..import.statement.start_byte();
        for token in (!document.part(&gap).trim().is_empty()).then(|| document.tokens(&gap)).into_iter().flatten() {
            range += usize::from(!token.is_code() && marks_a_range(token.text(&document.text)));
            run += usize::from(token.is_code());
        }
        range += usize::from(document.part(&gap).contains("</script"));
        run += usize::from(!is_plain(document, &import));
        let is_whole = import.namespace.is_some() || import.default.is_some() && (import.is_type || import.is_require);
        if is_plain(document, &import) && !is_whole {
            keyed.push(((import.module, import.is_type, range, import.is_require.then_some(run)), import));
        }
    }
    keyed.into_iter().into_group_map().into_values().collect()
}

/// Takes declarations into another of the same module, where they can be one.
fn merge_all(document: &Document, pinned: &Pinned) -> Result<Change> {
    let (groups, style) = (mergeable(document), Style::of(document));
    let (mut change, mut all_gone) = (Change::default(), Vec::new());
    // The one that goes would take its comments with it.
    let can_go = |import: &Import| !has_comments(document, &extent_of(document, import.statement));
    for group in groups.iter().filter(|group| group.len() > 1) {
        let Some(first) = group.first() else { continue };
        let may_move_down = !first.is_require && !pinned.contains(first.module);
        let kept = group.iter().find(|import| may_move_down && !can_go(import)).unwrap_or(first);
        let mut has_default = kept.default.is_some();
        let mut fits = |import: &Import| import.default.is_none() || !std::mem::replace(&mut has_default, true);
        let others = group.iter().filter(|import| import.statement != kept.statement && can_go(import) && fits(import));
        // Braces are taken over as they are, and get the other names in the next round.
        let gone = others.take(if kept.braces.is_some() { usize::MAX } else { 1 }).collect_vec();
        change = change.and(take_in(document, kept, &gone, &style)?);
        all_gone.extend(gone);
    }
    all_gone.sort_by_key(|import| import.statement.start_byte());
    Ok(remove_declarations(document, &all_gone)?.into_iter().fold(change, Change::and))
}

fn take_in(document: &Document, kept: &Import, gone: &[&Import], style: &Style) -> Result<Change> {
    let Some(braces) = kept.braces else {
        let added = kept.default.zip(gone.iter().find_map(|import| import.braces));
        let added =
            added.map(|(name, braces)| Replacement::insert(name.end_byte(), format!(", {}", document.source(braces))));
        return Ok(Vec::from_iter(added).into());
    };
    let default = gone.iter().find_map(|import| import.default);
    let default = default.map(|name| Replacement::insert(braces.start_byte(), format!("{}, ", document.source(name))));
    let present: FxHashSet<Name> = kept.names(document).into_iter().map(|(name, _)| name).collect();
    let names = gone.iter().flat_map(|import| import.names(document)).map(|(name, _)| name);
    let names = names.filter(|name| !present.contains(name)).unique().collect_vec();
    let extended = if names.is_empty() { Change::default() } else { extend_braces(document, kept, &names, style)? };
    Ok(extended.and(Vec::from_iter(default)))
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

/// Within each run of lines. A blank line, a range's comment, an import with side effects or other code ends a run.
fn sort_declarations(document: &Document, pinned: &Pinned) -> Change {
    let text = &*document.text;
    let mut runs: Vec<Vec<(Span, _)>> = Vec::new();
    for import in Import::all(document).iter().filter(|import| is_plain(document, import)) {
        let extent = extent_of(document, import.statement);
        if !import.is_type && pinned.contains(import.module)
            || !text.begins_line(extent.start)
            || !text.ends_line(extent.end)
        {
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
