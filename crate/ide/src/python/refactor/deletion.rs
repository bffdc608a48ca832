//! What `safe_delete` must know of Python.

use edit::{Change, Operation};
use symbols::{Document, Kind, Symbol};
use text::{ErrorCode, Result, Span};

use super::imports::{drop_freed, remove_at, used_imports};
use super::{place, unsearched};
use crate::project_batch::ProjectBatch;
use crate::python::references::project::{Subject, with_modules};
use crate::safe_delete::{Mentions, Removal, Rules, remove_item};

pub static RULES: Rules = Rules { mentions, unlist, tidying };

fn mentions(batch: &ProjectBatch, document: &Document, symbol: &Symbol) -> Result<Mentions> {
    if symbol.kind == Kind::Constructor {
        return ErrorCode::UnsupportedAction
            .fail("A constructor is used wherever its class is. Use remove, or change_signature.");
    }
    with_modules(&batch.sources()?, |modules| {
        let (home, mut found) = (modules.require(&document.path)?, Mentions::default());
        let uses = modules.typed_uses(home, symbol, true)?;
        if let Subject::Member(id) = modules.subject(home, symbol) {
            let base = modules.library_base(&uses.family, id.word);
            let reason = base.map(|base| format!("it may override a member of `{base}`"));
            found
                .uncertain
                .extend(reason.map(|it| edit::UncertainPlace { offset: None, ..place(home, symbol.node.start, &it) }));
        }
        for (path, file) in uses.files {
            let module = modules.require(path)?;
            let listing = |span: &Span| match module.import_at(span.start) {
                Some(import) => Some(import.node.start_byte()).filter(|_| !file.other_imports.contains(span)),
                None => module.listed(module.document.part(span)).contains(span).then_some(span.start),
            };
            for span in file.sure.iter().chain(&file.only_imported) {
                match listing(span) {
                    Some(offset) => found.listings.push(place(module, offset, "")),
                    None => found.uses.push(place(module, span.start, "")),
                }
            }
            found.uncertain.extend(file.uncertain.iter().map(|(span, reason)| place(module, span.start, reason)));
        }
        found.uncertain.extend(unsearched(modules));
        Ok(found)
    })
}

fn unlist(document: &Document, offset: usize) -> Result<Change> {
    remove_at(document, offset).map_or_else(|| remove_item(document, offset), Ok)
}

fn tidying(batch: &mut ProjectBatch, operation: &Operation, remove: Removal) -> Result<()> {
    let used = used_imports(&*batch.draft(&operation.path)?.document()?);
    remove(batch)?;
    drop_freed(batch, operation, &operation.path, &used)
}
