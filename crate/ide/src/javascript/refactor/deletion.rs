//! What `safe_delete` must know of TypeScript and JavaScript.

use edit::{Change, Operation, UncertainPlace};
use oxc_ast::AstType::*;
use symbols::{Document, Kind, Symbol};
use text::{ErrorCode, Result};

use super::analysis::{NodeRef, with_index};
use super::subject::Subject;
use super::unused::{Needs, drop_freed_imports};
use super::{contracts, report};
use crate::javascript::actions::imports::{Import, steps, without_binding};
use crate::project_batch::ProjectBatch;
use crate::safe_delete::{Mentions, Removal, Rules, remove_item};

pub static RULES: Rules = Rules { mentions, unlist, tidying };

/// The import or export that the name only stands in.
fn listing_of(name: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let (item, outer) = (name.parent(), name.parent().parent());
    let is_exported = |assignment: NodeRef| {
        assignment.is(AssignmentExpression)
            && assignment.first_child().as_access().is_some_and(|(object, _)| object.is_exports_object())
    };
    let is_required = |declarator: NodeRef| {
        declarator.is(VariableDeclarator) && declarator.first_child().initializer().is_some_and(NodeRef::is_required)
    };
    match item.kind().ty() {
        ImportSpecifier | ImportDefaultSpecifier | ExportSpecifier | ExportDefaultDeclaration => Some(item),
        ObjectProperty if outer.is_whole_export() => Some(item),
        BindingProperty if is_required(outer.parent()) => Some(item),
        _ => [item, outer]
            .into_iter()
            .find(|&it| is_exported(it) && it.parent().is(ExpressionStatement) || is_required(it)),
    }
}

fn mentions(batch: &ProjectBatch, document: &Document, symbol: &Symbol) -> Result<Mentions> {
    if symbol.kind == Kind::Constructor {
        return ErrorCode::UnsupportedAction
            .fail("A constructor is used wherever its class is. Use remove, or change_signature.");
    }
    with_index(batch.sources()?, |index| {
        let (subject, _) = Subject::find(index, document, &symbol.address(), Some(symbol.kind))?;
        let uses = index.typed_uses(subject.declaration, subject.name, true)?;
        let place = report::left_at;
        let mut found = Mentions::default();
        for node in uses.sure.into_iter().filter(|&it| !subject.is_declared_by(it)) {
            match listing_of(node) {
                Some(item) => found.listings.push(place(item, "")),
                None if node.mock_of_key().is_some() => found.uncertain.push(place(node, "it is a mock of it")),
                None => found.uses.push(place(node, "")),
            }
        }
        let needs = contracts::of_renamed(
            index,
            Vec::from_iter(subject.node.owner().map(|_| subject.node)).as_slice(),
            subject.name,
        );
        let entry =
            index.resolver.entry_point(&document.path).filter(|_| subject.node.unit.export(subject.name).is_some());
        let outside =
            entry.map(|(manifest, _)| format!("{manifest} makes this file public, so other packages may use it"));
        found.uncertain.extend(
            needs.into_iter().chain(outside).map(|need| UncertainPlace { offset: None, ..place(subject.node, &need) }),
        );
        found.uncertain.extend(report::left(&uses.uncertain).chain(report::unsearched(index)));
        Ok(found)
    })
}

fn unlist(document: &Document, offset: usize) -> Result<Change> {
    match Import::all(document).iter().find(|it| it.statement.byte_range().contains(&offset)) {
        Some(import) => without_binding(document, import, offset),
        None => remove_item(document, offset),
    }
}

fn tidying(batch: &mut ProjectBatch, operation: &Operation, remove: Removal) -> Result<()> {
    steps::demand_parsed(&*batch.draft(&operation.path)?.document()?)?;
    let needs =
        with_index(batch.sources()?, |index| index.require(&operation.path).map(|unit| Needs::of(index, unit)))?;
    remove(batch)?;
    drop_freed_imports(batch, operation, &needs)
}
