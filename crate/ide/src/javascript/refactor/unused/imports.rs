//! The imports that a file does not use.

use edit::{Change, Operation, Replacement};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use symbols::Document;
use syntax::NodeExt;
use text::Result;

use super::marks::Marks;
use super::{Reader, used_unseen};
use crate::javascript::actions::imports::{Import, remove_bindings, steps};
use crate::javascript::refactor::analysis::{Index, NodeRef, Unit, with_index};
use crate::javascript::refactor::effects::acts_on_load;
use crate::project_batch::ProjectBatch;

type Names = FxHashSet<String>;

/// The file's top-level names that it has no use for.
fn unused_names<'i>(index: &Index<'i>, unit: &'i Unit<'i>, reader: Reader) -> Names {
    let Some(unseen) = used_unseen(index, unit, reader) else { return Names::default() };
    let is_unreferenced = |name: &NodeRef| name.references().next().is_none() && name.declarations().count() == 1;
    let names = unit.top_bindings().filter(is_unreferenced).filter_map(NodeRef::name);
    names.filter(|&name| !unseen.contains(name)).map(str::to_owned).collect()
}

/// What a file needed of its imports before an action took code out of it.
#[derive(Default)]
pub struct Needs {
    unused: Names,
    values: Names,
}

impl Needs {
    pub fn of<'i>(index: &Index<'i>, unit: &'i Unit<'i>) -> Self {
        let values = unit.top_bindings().filter(|name| name.references().any(NodeRef::is_used_as_value));
        let values = values.filter_map(NodeRef::name).map(str::to_owned).collect();
        Self { unused: unused_names(index, unit, Reader::Compiler), values }
    }

    /// The names whose last use has gone since.
    pub fn freed<'i>(&self, index: &Index<'i>, unit: &'i Unit<'i>) -> Vec<String> {
        unused_names(index, unit, Reader::Compiler).into_iter().filter(|name| !self.unused.contains(name)).collect()
    }
}

/// Takes the names out of an import, and leaves the loading of its module.
fn without_names(document: &Document, import: &Import) -> Option<Replacement> {
    let (statement, start) = (import.statement, import.statement.start_byte());
    if !import.is_require {
        let clause = statement.child_of_kind("import_clause");
        return clause.map(|_| Replacement::new(start..import.source.start_byte(), "import "));
    }
    let call = statement.items().into_iter().exactly_one().ok()?.field("value")?;
    Some(Replacement::delete(start..document.span(call).start))
}

/// The names to drop, and first the change that keeps the modules which must still be loaded.
fn plan<'i>(
    index: &Index<'i>,
    document: &Document,
    before: Option<&Needs>,
    only_freed: bool,
) -> Result<(Vec<String>, Change)> {
    let (unit, imports) = (index.require(&document.path)?, Import::all(document));
    let (mut unused, marks) = (unused_names(index, unit, Reader::Anyone), Marks::of(unit));
    unused.retain(|_| !only_freed);
    unused.extend(before.into_iter().flat_map(|needs| needs.freed(index, unit)));
    unused.retain(|name| unit.top_binding(name).is_some_and(|it| !marks.allowed.meet(&it.span())));
    unused.retain(|name| !marks.exported.contains(name.as_str()));
    let is_spare = |import: &Import| {
        let locals = import.locals(document);
        !locals.is_empty() && locals.iter().all(|local| unused.contains(local))
    };
    let staying = imports.iter().filter(|import| !import.is_type && !is_spare(import));
    let mut loaded: FxHashSet<&str> = staying.map(|import| import.module).collect();
    // TypeScript leaves out an import that gives no value.
    let loads_all = !unit.semantic.source_type().is_typescript() || index.resolver.marks_types(unit.path);
    let (mut dropped, mut kept_loading) = (Vec::new(), Vec::new());
    for import in &imports {
        let mut locals = import.locals(document);
        let gave_value = before.is_some_and(|needs| locals.iter().any(|local| needs.values.contains(local)));
        let was_loaded = !import.is_type && (loads_all || import.is_require || gave_value);
        // What `...rest` holds depends on the names beside it, and a default value may be a call.
        let is_entangled =
            import.is_require && import.braces.is_some_and(|it| document.source(it).contains(['.', '(']));
        if is_entangled || !is_spare(import) && marks.expected_errors.meet(&import.statement.byte_range()) {
            continue;
        }
        let matters = || !loaded.contains(import.module) && acts_on_load(index, unit.path, import.module);
        if is_spare(import) && was_loaded && matters() {
            let Some(bare) = without_names(document, import) else { continue };
            loaded.insert(import.module);
            kept_loading.push(bare);
        }
        dropped.extend(locals.extract_if(.., |local| unused.contains(local)));
    }
    Ok((dropped, kept_loading.into()))
}

fn drop_imports(
    batch: &mut ProjectBatch,
    operation: &Operation,
    before: Option<&Needs>,
    only_freed: bool,
) -> Result<Vec<String>> {
    let (path, document) = (&*operation.path, batch.draft(&operation.path)?.document()?);
    let (dropped, kept_loading) = with_index(batch.sources()?, |index| plan(index, &document, before, only_freed))?;
    steps::apply(batch, operation, path, kept_loading)?;
    remove_bindings(batch, operation, path, &dropped)?;
    Ok(dropped)
}

/// Removes the unused imports, and gives their names.
pub fn drop_unused_imports(
    batch: &mut ProjectBatch,
    operation: &Operation,
    before: Option<&Needs>,
) -> Result<Vec<String>> {
    drop_imports(batch, operation, before, false)
}

/// Removes only the imports whose last use has gone since.
pub fn drop_freed_imports(batch: &mut ProjectBatch, operation: &Operation, before: &Needs) -> Result<()> {
    drop_imports(batch, operation, Some(before), true).map(drop)
}
