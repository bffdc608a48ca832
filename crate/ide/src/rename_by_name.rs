//! `rename_global` where no rule of the language is known to cross files: other files' uses are found by name alone,
//! unless a language server knows them.

use edit::run::run_action;
use edit::{Change, Operation, Replacement, UncertainPlace, actions};
use itertools::Itertools;
use symbols::address;
use text::{ErrorCode, Result, Span};
use workspace::inquiry::Inquiry;

use crate::impact::places;
use crate::javascript::actions::imports::steps;
use crate::project_batch::{ProjectAction, ProjectBatch};
use crate::references::{files_with, namesakes_elsewhere, spots};
use crate::rename_by_server;

pub static ACTIONS: &[ProjectAction] = &[ProjectAction { name: "rename_global", run }];

fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let (document, new) = (batch.draft(&operation.path)?.document()?, operation.value("the new name")?);
    let hooks = batch.hooks(document.language);
    let first = actions::rename::first_of_one_variable(&document, operation, hooks);
    let name = first.as_deref().map_or_else(|| operation.name("the symbol's address, as outline gives it"), Ok)?;
    let symbol = address::resolve(&document, name, operation.target, |_| true)?.symbol;
    let found = (hooks.finder)(&document).references(&symbol).unwrap_or_default();
    let (old, sources) = (symbol.name.as_ref().map_or("", |name| document.part(name)), batch.sources()?);
    let (others, skipped) = if found.is_public() && !old.is_empty() {
        namesakes_elsewhere(&sources, &document, old)
    } else {
        Default::default()
    };
    let own = symbol.name.as_ref().map_or(0, |name| name.start);
    let here = found.sure.iter().chain(&found.uncertain).map(|span| (&*document.path, span.start));
    let inquiry = Inquiry {
        subject: (&document.path, own),
        new_name: Some(new),
        known: vec![(&document.path, own)],
        doubts: here.chain(spots(&others)).collect(),
        files: files_with(&sources, &document, old),
        ..Inquiry::default()
    };
    let is_name = !old.is_empty() && old != new && (hooks.finder)(&document).is_name(new);
    if let Some(reply) = if is_name { inquiry.ask(&sources)? } else { None } {
        // Not every server looks for a name that is taken.
        if let Some((span, why)) =
            actions::rename::clash(&*(hooks.finder)(&document), &found, &(own..own + old.len()), new)
        {
            let line = document.lines().line_of(span.start);
            let message = format!("`{old}` cannot be renamed to `{new}`: {why}, at line {line}. Choose another name.");
            return Err(ErrorCode::Conflict.error(message).with(|details| details.line = Some(line)));
        }
        batch.leave(skipped.iter().map(|it| UncertainPlace::unsearched(&it.path, &it.reason)));
        return rename_by_server::apply(batch, operation, &sources, &inquiry, old, reply);
    }
    let lines =
        others.iter().flat_map(|(file, offsets)| offsets.iter().map(|&it| (&*file.path, file.lines().line_of(it))));
    let listed = places::at_most(20, lines);
    if !batch.includes_uncertain {
        let uses = listed.map_or("No other file has the name.".to_owned(), |at| format!("It stands at {at}."));
        return ErrorCode::UnsupportedAction.fail(format!(
            "In {}, uses in other files are found by name alone, so all are uncertain. {uses} Add `include_uncertain: true` to change them all, or use rename for this file.",
            document.language.name()
        ));
    }
    batch.require(others.iter().map(|(file, _)| &*file.path))?;
    batch.leave(skipped.iter().map(|it| UncertainPlace::unsearched(&it.path, &it.reason)));
    let sigils = &document.language.spec.symbols.sigils;
    let bare = old.trim_start_matches(|it| sigils.contains(it));
    let respell = |span: Span| {
        Replacement::new(span.end - bare.len()..span.end, new.trim_start_matches(|it| sigils.contains(it)))
    };
    let mut count = 0;
    for (file, offsets) in &others {
        steps::demand_text(batch, &file.path, &file.text)?;
        let replacements = offsets.iter().map(|&start| respell(start..start + old.len())).collect_vec();
        count += replacements.len();
        steps::apply(batch, operation, &file.path, Change::from(replacements))?;
    }
    run_action(batch, operation, &actions::rename::WITH_UNCERTAIN)?;
    batch.notes.extend(listed.map(|at| format!("{count} more were changed by name alone: {at}")));
    Ok(())
}
