//! `rename` and `rename_global`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use edit::{Operation, Replacement, UncertainPlace};
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use oxc_syntax::identifier::is_identifier_name;
use oxc_syntax::keyword::is_reserved_keyword;
use rustc_hash::FxHashSet;
use symbols::{Document, Kind};
use text::{ErrorCode, Result, Span};

use super::analysis::{Definition, Index, NodeRef, Reach, Uses, with_index, with_unit};
use super::subject::Subject;
use super::{conflicts, contracts, doc_tags, report};
use crate::javascript::actions::imports::steps;
use crate::project_batch::ProjectBatch;

const GLOBAL: &str = "rename_global";

#[derive(Clone, Default)]
pub struct Renaming {
    /// By path: the text that was read, and what to change in it.
    files: BTreeMap<String, (String, Vec<Replacement>)>,
    note: String,
    warnings: Vec<String>,
    left: Vec<UncertainPlace>,
}

pub fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let is_global = operation.action == GLOBAL;
    let (document, includes_uncertain) = (batch.draft(&operation.path)?.document()?, batch.includes_uncertain);
    let alone = with_unit(&document, |index, _| {
        let (subject, new) = read(index, &document, operation)?;
        let is_confined = index.reach(subject.node) == Reach::File && !(is_global && is_passed_on(index, subject.node));
        is_confined.then(|| plan(index, &subject, &new, is_global, includes_uncertain)).transpose()
    })?;
    let renaming = alone.map_or_else(|| plan_in_project(batch, &document, operation), Ok)?;
    batch.require(renaming.files.keys().map(String::as_str))?;
    if is_global {
        batch.leave(renaming.left);
    }
    for (path, (text, replacements)) in renaming.files {
        steps::demand_text(batch, &path, &text)?;
        steps::apply(batch, operation, &path, edit::Change { only_renames: true, ..replacements.into() })?;
    }
    batch.notes.push(format!("{} {}", operation.action, renaming.note));
    batch.warnings.extend(renaming.warnings);
    Ok(())
}

fn plan_in_project(batch: &mut ProjectBatch, document: &Document, operation: &Operation) -> Result<Renaming> {
    let sources = batch.sources()?;
    let drafts: Vec<_> = batch.drafts().iter().map(|draft| (&draft.path, draft.text().ok())).collect();
    let question = (
        &operation.path,
        &operation.name,
        operation.target,
        &operation.value,
        &operation.action,
        batch.includes_uncertain,
        batch.answers.is_some(),
    );
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((batch.project()?.revision(), drafts, question));
    if let Some(known) = batch.renamings.get(&key) {
        return Ok(known.clone());
    }
    let renaming = with_index(sources, |index| {
        let (subject, new) = read(index, document, operation)?;
        plan(index, &subject, &new, operation.action == GLOBAL, batch.includes_uncertain)
    })?;
    batch.renamings.insert(key, renaming.clone());
    Ok(renaming)
}

/// Whether a binding only stands for something that another file declares.
fn is_passed_on<'i>(index: &Index<'i>, node: NodeRef<'i>) -> bool {
    index.definition(node).declared().is_none() || node.initializer().is_some_and(NodeRef::is_required)
}

fn read<'i>(index: &Index<'i>, document: &Document, operation: &Operation) -> Result<(Subject<'i>, String)> {
    let address = operation.name("the symbol's address, as outline gives it")?;
    let (subject, symbol) = Subject::find(index, document, address, operation.target)?;
    let given = operation.value("the new name")?;
    if subject.node.name().is_none() || symbol.is_some_and(|symbol| symbol.kind == Kind::Constructor) {
        return ErrorCode::UnsupportedAction.fail(format!(
            "{} does not apply to `{address}`: it has no name of its own. It takes any named function, class, type, variable, member or parameter.",
            operation.action
        ));
    }
    let is_private = subject.name.starts_with('#');
    let bare = if is_private { given.strip_prefix('#').unwrap_or(given) } else { given };
    let is_member = subject.node.symbol().is_none() && subject.declaration.symbol().is_none();
    if !is_identifier_name(bare) || (!is_member && is_reserved_keyword(bare)) || (is_member && bare == "constructor") {
        return ErrorCode::InvalidInput.fail(format!(
            "`{given}` cannot be the name of `{address}`. Give an identifier that is no reserved word."
        ));
    }
    Ok((subject, if is_private { format!("#{bare}") } else { bare.to_owned() }))
}

/// Counts as sure each uncertain use that is the name itself. One that declares a member brings that member's uses.
fn take_uncertain<'i>(index: &Index<'i>, uses: &mut Uses<'i>, name: &'i str) {
    let named = uses.uncertain.extract_if(.., |it| it.node.is_some_and(|node| node.name() == Some(name)));
    let mut taken: Vec<NodeRef> = named.filter_map(|it| it.node).collect();
    taken.extend(index.lookalikes(&uses.sure.iter().copied().collect(), name));
    let mut known: FxHashSet<NodeRef> = uses.sure.iter().copied().collect();
    for node in taken {
        let declares = !known.contains(&node) && node.symbol().is_none() && index.is_declaration(node);
        let theirs = if declares { index.uses(node, name, false).sure } else { Vec::new() };
        uses.sure.extend(theirs.into_iter().chain([node]).filter(|&it| known.insert(it)));
    }
    uses.sure.sort_by_key(|node| (node.unit.path, node.span().start));
}

fn plan<'i>(
    index: &Index<'i>,
    subject: &Subject<'i>,
    new: &str,
    is_global: bool,
    includes_uncertain: bool,
) -> Result<Renaming> {
    let (old, unit) = (subject.name, subject.node.unit);
    if old == new {
        return Ok(Renaming { note: format!("{old}: it has that name already"), ..Renaming::default() });
    }
    // A name that this file chose for an import is its own affair.
    let is_alias = subject.node.symbol().is_some()
        && (subject.declaration.name() != Some(old) || !is_global && subject.declaration.unit.path != unit.path);
    let binding = subject.node.symbol().filter(|_| {
        is_alias
            || index.definition(subject.node) != Definition::Declared(subject.declaration)
            || !is_global && index.reach(subject.node) != Reach::Member
    });
    let keeps_public_name = |symbol| {
        index.reach(subject.node) != Reach::Global && unit.export(old).is_none_or(|site| site.symbol() != Some(symbol))
    };
    let mut uses = match binding.filter(|&symbol| keeps_public_name(symbol)) {
        Some(_) => Uses::of_unparsed(unit, old),
        None if is_global => index.typed_uses(subject.declaration, old, false)?,
        None => index.uses(subject.declaration, old, false),
    };
    if includes_uncertain && binding.is_none() {
        take_uncertain(index, &mut uses, old);
    }
    let (mut renamed, left): (Vec<_>, Vec<_>) =
        uses.sure.iter().partition(|node| is_global || node.unit.path == unit.path);
    if binding.is_some() {
        renamed = unit.named(old);
        renamed.retain(|&node| node.predicate_parameter().unwrap_or(node).symbol() == binding);
    }
    conflicts::check(index, &renamed, old, new)?;
    let lookalikes = index.lookalikes(&renamed.iter().chain(&left).copied().collect(), old);

    let keys: Vec<_> =
        renamed.iter().copied().filter(|&it| it.mock_of_key().is_none() && index.reach(it) == Reach::Member).collect();
    let needs = contracts::of_renamed(index, &keys, old);

    let (mut renaming, hits) = (Renaming::default(), renamed.iter().copied().collect());
    for node in renamed {
        let (unit, (span, text)) = (node.unit, rewrite(node, &hits, new));
        let (_, replacements) =
            renaming.files.entry(unit.path.to_owned()).or_insert_with(|| (unit.text.to_owned(), Vec::new()));
        // Both halves of a shorthand give the same replacement.
        if replacements.last().is_none_or(|last| last.span != span) {
            replacements.push(Replacement::new(span, text));
        }
        replacements.extend(doc_tags::of_parameter(node).into_iter().flatten().map(|tag| Replacement::new(tag, new)));
    }
    let count: usize = renaming.files.values().map(|(_, replacements)| replacements.len()).sum();
    renaming.note = format!("{old} to {new}: {count} {}", if count == 1 { "place" } else { "places" });
    if binding.is_some_and(keeps_public_name) && unit.export(old).is_some() {
        renaming.note += &format!("; it is still exported as `{old}`, which rename_global would change too");
    }
    renaming.left.extend(report::left(&uses.uncertain).chain(report::unsearched(index)));
    renaming.left.extend(lookalikes.iter().map(|&it| report::left_at(it, report::LOOKALIKE)));
    renaming.left.extend(needs.iter().map(|need| report::left_at(subject.node, need)));
    let unchanged =
        |places| format!("Other files still use the name `{old}`: {places}. rename_global changes those too.");
    let alike = |places| {
        format!("`{old}` was not renamed in types that fit its owner without saying so: {places}. Check these.")
    };
    renaming.warnings.extend(report::places(left).map(unchanged));
    renaming
        .warnings
        .extend(report::uncertain_uses(&uses.uncertain, &format!("`{old}` was not renamed where it may be meant")));
    renaming.warnings.extend(report::places(lookalikes).map(alike));
    renaming.warnings.extend(needs.iter().map(|need| format!("`{old}` was renamed, but {need}.")));
    renaming.warnings.extend(report::skipped(index));
    Ok(renaming)
}

/// The two names of an import, an export or a property, which a shorthand writes as one.
fn pair_around(node: NodeRef) -> Option<(NodeRef, NodeRef, &'static str)> {
    let has_default = node.parent().is(AssignmentPattern) && node.parent().first_child() == node;
    let item = if has_default { node.parent().parent() } else { node.parent() };
    let (second, link) = match item.kind() {
        AstKind::ImportSpecifier(item) => (item.local.node_id(), " as "),
        AstKind::ExportSpecifier(item) => (item.exported.node_id(), " as "),
        AstKind::ObjectProperty(item) if item.shorthand => (item.value.node_id(), ": "),
        AstKind::BindingProperty(item) if item.shorthand => (item.value.get_binding_identifier()?.node_id(), ": "),
        _ => return None,
    };
    Some((item.first_child(), node.to(second), link))
}

fn rewrite<'i>(node: NodeRef<'i>, hits: &FxHashSet<NodeRef<'i>>, new: &str) -> (Span, String) {
    let joined = |first: &str, link: &str, second: &str| {
        if first == second { first.to_owned() } else { format!("{first}{link}{second}") }
    };
    if let Some(Ok(respelled)) = node.unit.template.respell(node.unit.text, node.span(), new) {
        return respelled;
    }
    let property = [node, node.parent()].into_iter().find(|it| it.is(AssignmentTargetPropertyIdentifier));
    if let Some(property) = property.filter(|property| property.span().start == node.span().start) {
        let variable = property.first_child();
        let name = |part| if hits.contains(&part) { new } else { variable.name().unwrap_or_default() };
        return (variable.span(), joined(name(property), ": ", name(variable)));
    }
    if let Some((first, second, link)) = pair_around(node) {
        let name = |part: NodeRef<'i>| if hits.contains(&part) { new } else { part.source() };
        let says_it_twice =
            name(first) == name(second) && first.source() != second.source() && !node.parent().source().contains('/');
        if first.span() == second.span() || says_it_twice {
            return (first.span().start..second.span().end, joined(name(first), link, name(second)));
        }
    }
    let span = node.span();
    (if node.is_string() { span.start + 1..span.end - 1 } else { span }, new.to_owned())
}

#[cfg(test)]
mod tests;
