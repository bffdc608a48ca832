//! `move` in Python: a top-level declaration goes to another module, and every import follows.

mod plan;

use edit::actions::imports::Imported;
use edit::run::locate;
use edit::{ANY, Change, Operation, SymbolAction, block};
use itertools::Itertools;
use symbols::Document;
use syntax::NodeExt;
use text::{ErrorCode, Result};

use self::plan::Wanted;
use super::imports::{drop_freed, remove_at, used_imports};
use crate::ast_edit;
use crate::javascript::actions::imports::steps;
use crate::project_batch::ProjectBatch;
use crate::python::references::project::{is_python, with_modules};

fn import(batch: &mut ProjectBatch, path: &str, (module, item): &Wanted) -> Result<()> {
    let noted = batch.notes.len();
    let operation = Operation {
        path: path.to_owned(),
        action: "add_import".into(),
        value: Some(module.clone()),
        new_code: item.clone(),
        ..Operation::default()
    };
    ast_edit::run(batch, &operation).map_err(|error| error.in_file(path))?;
    batch.notes.truncate(noted);
    Ok(())
}

/// Above the first statement that has the name, and else last, but above `if __name__ == "__main__":`.
fn arrival(document: &Document, name: &str, code: &str) -> Result<Change> {
    let statements = block::statements(document, document.root());
    let comes_after = |it: &syntax::Node| {
        let source = document.source(*it);
        let has_name = !it.kind().contains("import")
            && !source.starts_with("__all__")
            && document.tokens(&it.byte_range()).any(|token| token.text(&document.text) == name);
        has_name || source.starts_with("if __name__")
    };
    block::insert_in_file(document, statements.iter().position(comes_after).unwrap_or(statements.len()), code)
}

pub fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let (source, found) =
        locate(batch, operation, &SymbolAction::new(ANY, |_| Ok(Change::default())).on_overload_sets())?;
    let (to, symbol) = (operation.value("the destination file")?, &found.symbol);
    let statement = source.node_at(&symbol.outer)?.ancestors().find(|it| it.parent() == Some(source.root()));
    let is_whole = statement.is_some_and(|it| source.span(it) == symbol.outer)
        && !edit::declaration::shares_declaration(&source, symbol);
    let Some(name) = symbol.name.as_ref().filter(|_| symbol.depth == 0 && is_whole).map(|it| source.part(it)) else {
        return ErrorCode::UnsupportedAction.fail(format!("move does not apply to `{}`. It takes a function, class or variable that is a top-level statement of its own.", symbol.address()));
    };
    if to == source.path || !is_python(to) {
        return ErrorCode::InvalidInput
            .fail("`value` must be another Python file. Give its path from the root, with its extension.");
    }
    let draft = batch.draft(to)?;
    if !draft.exists() {
        draft.create(Default::default())?;
    }
    let plan = with_modules(&batch.sources()?, |modules| plan::plan(modules, &source.path, to, name, &found))?;
    batch.require(plan.importers.iter().map(|(path, ..)| path.as_str()))?;
    batch.leave(plan.left);
    for (path, text, replacements, wanted) in plan.importers {
        steps::demand_text(batch, &path, &text)?;
        let (used, own) =
            (used_imports(&*batch.draft(&path)?.document()?), Operation { path: path.clone(), ..operation.clone() });
        steps::apply(batch, operation, &path, replacements.into())?;
        wanted.iter().try_for_each(|it| import(batch, &path, it))?;
        if path != to {
            drop_freed(batch, &own, &path, &used)?;
        }
    }
    if plan.superseded.is_some() {
        let own = |document: &Document| {
            Imported::all(document)
                .iter()
                .find(|it| it.name == Some(name) && it.alias.is_none())
                .map(|it| it.node.start_byte())
        };
        steps::edit(batch, operation, to, |document| {
            Ok(own(document).and_then(|at| remove_at(document, at)).unwrap_or_default())
        })?;
    }
    let types = plan.type_imports.iter().map(|it| format!("{}{it}\n", source.unit())).join("");
    let guard = if types.is_empty() { String::new() } else { format!("if TYPE_CHECKING:\n{types}\n\n") };
    let code = guard + &source.part(&found.extent()).replace("\r\n", "\n");
    steps::edit(batch, operation, to, |document| arrival(document, name, &code))?;
    let for_types = (!types.is_empty()).then(|| ("typing".to_owned(), Some("TYPE_CHECKING".to_owned())));
    plan.needs.iter().chain(&for_types).unique().try_for_each(|it| import(batch, to, it))?;

    let (used, noted) = (used_imports(&source), batch.notes.len());
    ast_edit::run(batch, &Operation { action: "remove".into(), value: None, ..operation.clone() })?;
    batch.notes.truncate(noted);
    plan.back.iter().try_for_each(|it| import(batch, &source.path, it))?;
    drop_freed(batch, operation, &source.path, &used)?;
    let back = plan.back.map(|_| format!("; {} imports it back", source.path)).unwrap_or_default();
    batch.notes.push(format!("move {name} to {to}{back}"));
    Ok(())
}
