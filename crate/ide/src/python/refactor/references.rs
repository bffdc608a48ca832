//! `find_references` through Python's imports.

use symbols::{Document, Kind};
use text::Result;
use workspace::Sources;

use crate::python::references::project::with_modules;
use crate::references::{References, definition, in_document};
use crate::usage::Usage;

pub fn in_workspace(
    sources: &Sources,
    own: &Document,
    name: &str,
    target: Option<Kind>,
    only: Option<Usage>,
) -> Result<References> {
    with_modules(sources, |modules| {
        let (home, symbol) = modules.find(own, name, target)?;
        let mut references = Vec::new();
        if let Some(calls) =
            symbol.name.as_ref().filter(|_| symbol.kind == Kind::Constructor).and_then(|it| modules.calls_at(home, it))
        {
            for call in calls.calls.chunk_by(|a, b| a.module.path == b.module.path) {
                let places = call.iter().map(|it| (it.node.start_byte(), it.doubt)).collect();
                references.extend(
                    call.first()
                        .map(|it| in_document(it.module.document, places, only.filter(|it| *it != Usage::Calls)))
                        .unwrap_or_default(),
                );
            }
        }
        let files = if symbol.kind == Kind::Constructor {
            Default::default()
        } else {
            modules.typed_uses(home, &symbol, true)?.files
        };
        for (path, file) in files {
            let sure = file
                .sure
                .into_iter()
                .chain(file.only_imported)
                .filter(|span| path != home.path || Some(span) != symbol.name.as_ref());
            let unsure = file.uncertain.into_iter().map(|(span, reason)| (span.start, Some(reason)));
            references.extend(in_document(
                modules.require(path)?.document,
                sure.map(|span| (span.start, None)).chain(unsure).collect(),
                only,
            ));
        }
        Ok(References {
            definition: definition(home.document, 0, Some(&symbol)),
            references,
            skipped: modules.skipped(),
            searched_workspace: true,
        })
    })
}
