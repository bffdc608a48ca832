//! Where a Python function is declared and called, for `change_signature`.

use edit::Operation;
use symbols::{Document, Symbol};
use text::{Error, Result};

use super::{place, unsearched};
use crate::project_batch::ProjectBatch;
use crate::python::references::project::with_modules;
use crate::signature::{self, Site, Sites};

pub fn change_signature(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    signature::run(batch, operation, find)
}

fn find(batch: &ProjectBatch, document: &Document, symbol: &Symbol) -> Result<Sites> {
    with_modules(&batch.sources()?, |modules| {
        let home = modules.require(&document.path)?;
        let found = symbol.name.as_ref().and_then(|name| modules.typed_calls_at(home, name));
        let (found, mut sites) = (found.ok_or_else(|| Error::internal("a function has no scope"))?, Sites::default());
        found.request.map_or(Ok(()), Err)?;
        for (module, offset) in found.declarations {
            sites.add(module.path, &module.document.text, Site::Declaration(offset));
        }
        for call in found.calls {
            let site = Site::Call { span: call.node.byte_range(), extra: 0, has_receiver: call.has_receiver };
            match call.doubt.filter(|_| !batch.includes_uncertain) {
                None => sites.add(call.module.path, &call.module.document.text, site),
                Some(reason) => sites.left.push(place(call.module, call.node.start_byte(), reason)),
            }
        }
        sites.left.extend(found.others.into_iter().map(|(module, offset, reason)| place(module, offset, reason)));
        sites.left.extend(unsearched(modules));
        Ok(sites)
    })
}
