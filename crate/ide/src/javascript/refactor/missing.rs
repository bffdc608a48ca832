//! `fix_missing_imports`.

use edit::Operation;
use oxc_ast::AstKind;
use syntax::javascript::Dialect;
use text::error::Result;
use workspace::paths::is_declaration_file;

use super::analysis::{Definition, Index, NodeRef, Reach, Unit, with_index, with_unit};
use super::globals::is_global;
use super::{report, specifier};
use crate::javascript::actions::imports::{Name, Wanted, add_import, steps};
use crate::project_batch::ProjectBatch;

/// Whether a declaration is only a type, so that it is gone at run time.
pub fn is_type_only(name: NodeRef) -> bool {
    name.symbol().is_some_and(|symbol| {
        let flags = name.unit.scoping().symbol_flags(symbol);
        !flags.is_value() && !flags.is_import() || flags.is_type_import()
    })
}

/// Whether a file writes `type` on the imports of types, by its compiler's demand or by habit.
pub fn marks_types(index: &Index, unit: &Unit) -> bool {
    index.resolver.marks_types(unit.path) || unit.text.contains("import type ")
}

pub fn is_used_as_value(reference: NodeRef) -> bool {
    let AstKind::IdentifierReference(identifier) = reference.kind() else { return false };
    identifier.reference_id.get().is_some_and(|id| {
        let flags = reference.unit.scoping().get_reference(id).flags();
        flags.is_value() && !flags.is_type()
    })
}

/// Each unbound name with its uses, in source order.
fn unbound_names<'i>(index: &Index<'i>, unit: &'i Unit<'i>) -> Vec<(&'i str, Vec<NodeRef<'i>>)> {
    let mut names: Vec<(&str, Vec<NodeRef>)> = Vec::new();
    for node in unit.unbound().filter(|&node| index.definition(node) == Definition::Unknown) {
        let Some(name) = node.name().filter(|name| !is_global(name) && unit.top_binding(name).is_none()) else {
            continue;
        };
        match names.iter_mut().find(|(known, _)| *known == name) {
            Some((_, nodes)) => nodes.push(node),
            None => names.push((name, vec![node])),
        }
    }
    names
}

struct ImportCandidate<'i> {
    unit: &'i Unit<'i>,
    definition: Definition<'i>,
    is_default: bool,
}

/// The files that export the name. One that only passes on another's export does not count beside it.
fn candidates<'i>(index: &Index<'i>, units: &[&'i Unit<'i>], name: &str) -> Vec<ImportCandidate<'i>> {
    let candidate = |&unit: &&'i Unit<'i>| {
        let named = unit.exports().get(name).map(|id| (index.definition(unit.node(id)), false));
        let default = || {
            let definition = index.definition(unit.node(unit.exports().get("default").or(unit.exports().whole)?));
            matches!(definition, Definition::Declared(declared) if declared.name() == Some(name))
                .then_some((definition, true))
        };
        named.or_else(default).map(|(definition, is_default)| ImportCandidate { unit, definition, is_default })
    };
    let mut all: Vec<ImportCandidate> = units.iter().filter_map(candidate).collect();
    all.sort_by_key(
        |candidate| !matches!(candidate.definition, Definition::Declared(declared) if declared.unit.path == candidate.unit.path),
    );
    let mut distinct: Vec<ImportCandidate> = Vec::new();
    for candidate in all {
        let stem = |candidate: &ImportCandidate<'i>| workspace::paths::split_extension(candidate.unit.path).0;
        let is_known = matches!(candidate.definition, Definition::Declared(_) | Definition::Module(_));
        let is_twin = |other: &ImportCandidate<'i>| {
            stem(other) == stem(&candidate)
                && is_declaration_file(other.unit.path) != is_declaration_file(candidate.unit.path)
        };
        if !distinct.iter().any(|other| is_known && other.definition == candidate.definition || is_twin(other)) {
            distinct.push(candidate);
        }
    }
    distinct
}

fn is_ambient<'i>(index: &Index<'i>, units: &[&'i Unit<'i>], name: &str) -> bool {
    let declared = units.iter().filter(|unit| is_declaration_file(unit.path) || unit.text.contains("declare global"));
    declared
        .flat_map(|unit| unit.named(name))
        .any(|node| matches!(node.kind(), AstKind::BindingIdentifier(_)) && index.reach(node) == Reach::Global)
}

fn plan(index: &Index, path: &str) -> Result<(Vec<Wanted>, Vec<String>)> {
    let unit = index.require(path)?;
    let (mut imports, mut warnings): (Vec<Wanted>, _) = (Vec::new(), Vec::new());
    for (name, nodes) in unbound_names(index, unit) {
        let mut units = index.units_with(name);
        if is_ambient(index, &units, name) {
            continue;
        }
        units.retain(|other| other.path != path);
        let is_type = |candidate: &ImportCandidate| matches!(candidate.definition, Definition::Declared(declared) if is_type_only(declared));
        let mut found = candidates(index, &units, name);
        found.retain(|candidate| !is_type(candidate) || !nodes.iter().copied().any(is_used_as_value));
        let at = report::places(nodes.first().copied()).unwrap_or_default();
        let [candidate] = found.as_slice() else {
            let files: Vec<&str> = found.iter().map(|candidate| candidate.unit.path).collect();
            warnings.push(match files.is_empty() {
                true => format!("`{name}` ({at}) was not imported: no file of the workspace exports it. If it is from a package, use add_import."),
                false => format!("`{name}` ({at}) was not imported: it is exported by {}. Choose one with add_import.", files.join(" and ")),
            });
            continue;
        };
        let is_type = is_type(candidate) && Dialect::of_path(path).has_types() && marks_types(index, unit);
        let (resolver, file) = (index.resolver, candidate.unit.path);
        let entry = resolver.package_entry(path, file).filter(|(_, entry)| {
            !candidate.is_default
                && index.unit(entry).is_some_and(|entry| index.export(entry.path, name) == Some(candidate.definition))
        });
        let module = entry.map_or_else(|| specifier::between(index, path, file, file), |(package, _)| package);
        let mut wanted = Wanted { module, is_type, ..Wanted::default() };
        match candidate.is_default {
            true => wanted.default = Some(name.to_owned()),
            false => wanted.names.push(Name { imported: name.to_owned(), local: name.to_owned(), is_type }),
        }
        imports.push(wanted);
    }
    warnings.extend(report::skipped(index));
    Ok((imports, warnings))
}

pub fn fix_missing_imports(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let path = &*operation.path;
    let (imports, warnings) = match with_unit(&*batch.draft(path)?.document()?, |index, unit| {
        Ok(unbound_names(index, unit).is_empty() && unit.broken_at.is_none())
    })? {
        true => Default::default(),
        false => with_index(batch.sources()?, |index| plan(index, path))?,
    };
    let added: Vec<String> = imports
        .iter()
        .flat_map(|wanted| wanted.locals().map(|local| format!("{local} from {}", wanted.module)))
        .collect();
    for wanted in imports {
        steps::edit(batch, operation, path, |document| add_import(document, wanted))?;
    }
    let done = if added.is_empty() { "nothing to import".to_owned() } else { format!("imported {}", added.join(", ")) };
    batch.notes.push(format!("fix_missing_imports: {done}"));
    batch.warnings.extend(warnings);
    Ok(())
}
