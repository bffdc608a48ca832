//! The shared `rename`, with a warning of each use that it leaves in another file.

use edit::Operation;
use edit::run::run_action;
use symbols::address;
use text::Result;

use crate::project_batch::{ProjectAction, ProjectBatch};
use crate::references::in_other_files;

const MOST_WARNINGS: usize = 20;

pub static ACTIONS: &[ProjectAction] = &[ProjectAction { name: "rename", run: rename }];

fn rename(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let document = batch.draft(&operation.path)?.document()?;
    run_action(batch, operation, &edit::actions::RENAME)?;
    let found = address::resolve(&document, operation.name("the symbol")?, operation.target, |_| true);
    let finder = (batch.hooks(document.language).finder)(&document);
    let public = found.ok().filter(|found| finder.references(&found.symbol).is_some_and(|it| it.is_public()));
    let old = public.and_then(|found| found.symbol.name).map(|name| document.part(&name));
    let Some(old) = old.filter(|&old| operation.value("the new name").is_ok_and(|new| new != old)) else {
        return Ok(());
    };
    let (uses, unread) = in_other_files(&batch.sources()?, &document, old);
    let listed = uses.iter().take(MOST_WARNINGS);
    batch.warnings.extend(listed.map(|it| {
        format!("{}:{}: this `{old}` was left, and may mean the renamed one: {}", it.path, it.line, it.text)
    }));
    if uses.len() > MOST_WARNINGS {
        batch.warnings.push(format!("{} more lines have `{old}`. search_text lists them.", uses.len() - MOST_WARNINGS));
    }
    batch.warnings.extend(unread.iter().map(|it| format!("{} was not searched for `{old}`: {}.", it.path, it.reason)));
    Ok(())
}
