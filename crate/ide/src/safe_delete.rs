//! `safe_delete`. It waits for the end of its batch, so that any other operation may take the last use away.

use std::rc::Rc;

use edit::run::locate;
use edit::{ANY, Change, List, Operation, SymbolAction, UncertainPlace, block};
use itertools::Itertools;
use symbols::{Document, Symbol};
use syntax::NodeExt;
use text::{Error, ErrorCode, Result, Span, Text};

use crate::javascript::actions::imports::steps;
use crate::project_batch::{ProjectAction, ProjectBatch};
use crate::{ast_edit, javascript, python};

pub const NAME: &str = "safe_delete";
/// It has nothing to do until `run_all`.
pub const ACTION: ProjectAction = ProjectAction { name: NAME, run: |_, _| Ok(()) };

/// Where a symbol is named outside its own declaration.
#[derive(Default)]
pub struct Mentions {
    pub uses: Vec<UncertainPlace>,
    pub uncertain: Vec<UncertainPlace>,
    /// Its imports and exports, which go with it.
    pub listings: Vec<UncertainPlace>,
}

pub type Removal<'a> = &'a dyn Fn(&mut ProjectBatch) -> Result<()>;

pub struct Rules {
    pub mentions: fn(&ProjectBatch, &Document, &Symbol) -> Result<Mentions>,
    /// Takes the import or export at the offset away.
    pub unlist: fn(&Document, usize) -> Result<Change>,
    /// Runs the removal, and then drops the imports that only the removed code used.
    pub tidying: fn(&mut ProjectBatch, &Operation, Removal) -> Result<()>,
}

/// Removes the list's item at the offset, or else its whole statement, which also goes with the last name of an import or export.
pub fn remove_item(document: &Document, offset: usize) -> Result<Change> {
    let node = document.node_at(&(offset..offset + 1))?;
    let (statement, holder) = edit::declaration::enclosing_statement(document, node)
        .ok_or_else(|| Error::internal("a name is in no statement"))?;
    let item = node.ancestors().take_while(|it| *it != statement).find(|it| {
        it.parent().is_some_and(|list| document.language.is_list(list) || matches!(list.kind(), "list" | "tuple"))
    });
    let list = item.and_then(|it| it.parent()).map(|node| (List::of(document, node), node.kind()));
    match list.as_ref().and_then(|(list, kind)| Some((list, list.index_at(offset)?, *kind))) {
        Some((list, index, kind))
            if list.items.len() > 1 || kind != "export_clause" || statement.field("source").is_none() =>
        {
            list.remove(index)
        }
        None if node.ancestors().any(|it| it.kind() == "expression_list") => ErrorCode::Conflict
            .fail("It is listed in a tuple with no parentheses. Take it out of that with apply_patch first."),
        _ => Ok(block::remove(document, [(holder, document.with_comments(&document.span(statement)))])),
    }
}

struct Doomed<'o> {
    index: usize,
    operation: &'o Operation,
    document: Rc<Document>,
    symbol: Symbol,
    extent: Span,
    rules: &'static Rules,
}

fn find<'o>(batch: &mut ProjectBatch, index: usize, operation: &'o Operation) -> Result<Doomed<'o>> {
    batch.operation = index;
    let (document, found) =
        locate(batch, operation, &SymbolAction::new(ANY, |_| Ok(Change::default())).on_overload_sets())?;
    if found.symbol.kind == symbols::Kind::Parameter {
        return ErrorCode::UnsupportedAction
            .fail("safe_delete does not take a parameter. Use change_signature, which takes its arguments away too.");
    }
    let rules = if workspace::paths::is_script(&document.path) {
        &javascript::refactor::deletion::RULES
    } else {
        &python::refactor::deletion::RULES
    };
    Ok(Doomed { index, operation, extent: found.extent(), symbol: found.symbol, document, rules })
}

fn refusal(doomed: &Doomed, uses: &[UncertainPlace]) -> Error {
    const MOST_SHOWN: usize = 20;
    let shown = uses
        .iter()
        .take(MOST_SHOWN)
        .map(|it| format!("{}:{}: {}", it.path, it.line, text::shorten(it.text.trim(), 120)))
        .join("\n");
    let more = if uses.len() > MOST_SHOWN {
        format!("\nand {} more, which find_references lists", uses.len() - MOST_SHOWN)
    } else {
        String::new()
    };
    let message = format!(
        "`{}` is still used. Take these uses away, in this call or before it:\n{shown}{more}",
        doomed.symbol.address()
    );
    ErrorCode::Conflict.error(message).in_file(&doomed.operation.path).in_operation(doomed.index)
}

/// Carries out each `safe_delete` among the operations. A use inside one of their symbols does not count.
pub fn run_all(batch: &mut ProjectBatch, operations: &[Operation]) -> Result<()> {
    let own = operations.iter().enumerate().filter(|(_, it)| it.action == NAME);
    let all: Vec<Doomed> = own
        .map(|(index, it)| find(batch, index, it).map_err(|error| error.in_file(&it.path).in_operation(index)))
        .try_collect()?;
    let stays = |place: &UncertainPlace| {
        !all.iter().any(|it| it.document.path == place.path && place.offset.is_some_and(|at| it.extent.contains(&at)))
    };
    let mut listings = Vec::new();
    for doomed in &all {
        let mentions = (doomed.rules.mentions)(batch, &doomed.document, &doomed.symbol)?;
        let uses = mentions
            .uses
            .into_iter()
            .filter(stays)
            .dedup_by(|a, b| (&a.path, a.line) == (&b.path, b.line))
            .collect_vec();
        if !uses.is_empty() {
            return Err(refusal(doomed, &uses));
        }
        batch.leave(mentions.uncertain.into_iter().filter(stays));
        listings.extend(mentions.listings.into_iter().filter(stays).filter_map(|it| Some((it.offset?, it, doomed))));
    }
    batch.require(listings.iter().map(|(_, it, _)| &*it.path))?;
    // From the end of each file, so that the earlier offsets hold.
    listings.sort_by(|a, b| (&b.1.path, b.0).cmp(&(&a.1.path, a.0)));
    listings.dedup_by(|a, b| (&a.1.path, a.0) == (&b.1.path, b.0));
    for (offset, place, _) in &listings {
        let text = batch.draft(&place.path)?.text()?;
        if UncertainPlace::at(&place.path, &text, *offset, "").text != place.text || text.after(*offset).is_empty() {
            return Err(ErrorCode::Stale
                .error("The file changed while the edit was being planned. Make the call again.")
                .in_file(&place.path));
        }
    }
    for (offset, place, doomed) in &listings {
        steps::edit(batch, doomed.operation, &place.path, |document| (doomed.rules.unlist)(document, *offset))?;
    }
    for Doomed { index, operation, rules, .. } in &all {
        batch.operation = *index;
        let removal = Operation { action: "remove".into(), ..(*operation).clone() };
        (rules.tidying)(batch, operation, &|batch| ast_edit::run(batch, &removal))
            .map_err(|error| error.in_file(&operation.path).in_operation(*index))?;
    }
    Ok(())
}
