//! `fix_missing_imports`.

use edit::Operation;
use oxc_ast::AstKind;
use syntax::javascript::Dialect;
use text::error::Result;
use workspace::paths::is_declaration_file;

use super::analysis::{Index, Meaning, Reach, Spot, Unit, with_index, with_unit};
use super::globals::is_global;
use super::{report, specifier};
use crate::javascript::actions::imports::{Name, Wanted, add_import, steps};
use crate::project_batch::ProjectBatch;

/// Whether a declaration is only a type, so that it is gone at run time.
pub fn is_type_only(name: Spot) -> bool {
    name.symbol().is_some_and(|symbol| {
        let flags = name.unit.scoping().symbol_flags(symbol);
        !flags.is_value() && !flags.is_import() || flags.is_type_import()
    })
}

/// Whether a file writes `type` on the imports of types, by its compiler's demand or by habit.
pub fn marks_types(index: &Index, unit: &Unit) -> bool {
    index.resolver.marks_types(unit.path) || unit.text.contains("import type ")
}

pub fn is_used_as_value(reference: Spot) -> bool {
    let AstKind::IdentifierReference(identifier) = reference.kind() else { return false };
    identifier.reference_id.get().is_some_and(|id| {
        let flags = reference.unit.scoping().get_reference(id).flags();
        flags.is_value() && !flags.is_type()
    })
}

/// Each unbound name with its uses, in source order.
fn unbound_names<'i>(index: &Index<'i>, unit: &'i Unit<'i>) -> Vec<(&'i str, Vec<Spot<'i>>)> {
    let mut names: Vec<(&str, Vec<Spot>)> = Vec::new();
    for spot in unit.unbound().filter(|&spot| index.meaning(spot) == Meaning::Unknown) {
        let Some(name) = spot.name().filter(|name| !is_global(name) && unit.top_binding(name).is_none()) else {
            continue;
        };
        match names.iter_mut().find(|(known, _)| *known == name) {
            Some((_, spots)) => spots.push(spot),
            None => names.push((name, vec![spot])),
        }
    }
    names
}

struct Offer<'i> {
    unit: &'i Unit<'i>,
    meaning: Meaning<'i>,
    is_default: bool,
}

/// The files that export the name. One that only passes on another's export does not count beside it.
fn offers<'i>(index: &Index<'i>, units: &[&'i Unit<'i>], name: &str) -> Vec<Offer<'i>> {
    let offer = |&unit: &&'i Unit<'i>| {
        let named = unit.exports().get(name).map(|id| (index.meaning(unit.spot(id)), false));
        let default = || {
            let meaning = index.meaning(unit.spot(unit.exports().get("default").or(unit.exports().whole)?));
            matches!(meaning, Meaning::Declared(declared) if declared.name() == Some(name)).then_some((meaning, true))
        };
        named.or_else(default).map(|(meaning, is_default)| Offer { unit, meaning, is_default })
    };
    let mut all: Vec<Offer> = units.iter().filter_map(offer).collect();
    all.sort_by_key(
        |offer| !matches!(offer.meaning, Meaning::Declared(declared) if declared.unit.path == offer.unit.path),
    );
    let mut distinct: Vec<Offer> = Vec::new();
    for offer in all {
        let stem = |offer: &Offer<'i>| workspace::paths::split_extension(offer.unit.path).0;
        let is_known = matches!(offer.meaning, Meaning::Declared(_) | Meaning::Module(_));
        let is_twin = |other: &Offer<'i>| {
            stem(other) == stem(&offer) && is_declaration_file(other.unit.path) != is_declaration_file(offer.unit.path)
        };
        if !distinct.iter().any(|other| is_known && other.meaning == offer.meaning || is_twin(other)) {
            distinct.push(offer);
        }
    }
    distinct
}

fn is_ambient<'i>(index: &Index<'i>, units: &[&'i Unit<'i>], name: &str) -> bool {
    let declared = units.iter().filter(|unit| is_declaration_file(unit.path) || unit.text.contains("declare global"));
    declared
        .flat_map(|unit| unit.named(name))
        .any(|spot| matches!(spot.kind(), AstKind::BindingIdentifier(_)) && index.reach(spot) == Reach::Global)
}

fn plan(index: &Index, path: &str) -> Result<(Vec<Wanted>, Vec<String>)> {
    let unit = index.require(path)?;
    let (mut imports, mut warnings): (Vec<Wanted>, _) = (Vec::new(), Vec::new());
    for (name, spots) in unbound_names(index, unit) {
        let mut units = index.units_with(name);
        if is_ambient(index, &units, name) {
            continue;
        }
        units.retain(|other| other.path != path);
        let is_type = |offer: &Offer| matches!(offer.meaning, Meaning::Declared(declared) if is_type_only(declared));
        let mut found = offers(index, &units, name);
        found.retain(|offer| !is_type(offer) || !spots.iter().copied().any(is_used_as_value));
        let at = report::places(spots.first().copied()).unwrap_or_default();
        let [offer] = found.as_slice() else {
            let files: Vec<&str> = found.iter().map(|offer| offer.unit.path).collect();
            warnings.push(match files.is_empty() {
                true => format!("`{name}` ({at}) was not imported: no file of the workspace exports it. If it is from a package, use add_import."),
                false => format!("`{name}` ({at}) was not imported: it is exported by {}. Choose one with add_import.", files.join(" and ")),
            });
            continue;
        };
        let is_type = is_type(offer) && Dialect::of_path(path).has_types() && marks_types(index, unit);
        let (resolver, file) = (index.resolver, offer.unit.path);
        let entry = resolver.package_entry(path, file).filter(|(_, entry)| {
            !offer.is_default
                && index.unit(entry).is_some_and(|entry| index.export(entry.path, name) == Some(offer.meaning))
        });
        let module = entry.map_or_else(|| specifier::between(index, path, file, file), |(package, _)| package);
        let mut wanted = Wanted { module, is_type, ..Wanted::default() };
        match offer.is_default {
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
