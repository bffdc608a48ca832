//! `fix_missing_imports`.

use edit::Operation;
use itertools::Itertools;
use oxc_ast::AstType::{BindingIdentifier, UnaryExpression};
use rustc_hash::FxHashSet;
use text::{Result, Text};
use workspace::paths::is_declaration_file;

use super::analysis::{Definition, Index, NodeRef, Reach, Unit, range, with_index, with_unit};
use super::doc_names::words;
use super::globals::is_global;
use super::scripts::loss_as_module;
use super::{report, specifier};
use crate::javascript::actions::imports::{Wanted, add_imports, comment_words, steps};
use crate::project_batch::ProjectBatch;

/// The uses of names that nothing in the file or in the runtime declares.
fn undeclared<'i>(index: &Index<'i>, unit: &'i Unit<'i>) -> Vec<NodeRef<'i>> {
    // The author takes a name for a global by `/* global name */`, or by asking `typeof name` whether it is there.
    let comments = unit.semantic.comments().iter().map(|comment| unit.text.part(range(comment.span)));
    let lists =
        comments.filter(|it| it.starts_with("/*") && matches!(comment_words(it).next(), Some("global" | "globals")));
    let is_probe = |node: &NodeRef| node.is(UnaryExpression) && node.source().starts_with("typeof");
    let probed = unit.nodes().filter(is_probe).filter_map(|node| node.first_child().name());
    let expected: FxHashSet<&str> = lists.flat_map(words).map(|(_, name)| name).chain(probed).collect();
    let is_missing = |name| !is_global(name) && !expected.contains(name) && unit.top_binding(name).is_none();
    let unknown = unit.nodes().filter(|&node| node.is_unbound() && index.definition(node) == Definition::Unknown);
    unknown.filter(|&node| node.name().is_some_and(is_missing) && !unit.may_provide(node)).collect()
}

struct Candidate<'i> {
    unit: &'i Unit<'i>,
    exported_as: &'i str,
    definition: Definition<'i>,
}

/// The files that export the name. One that only passes on another's export does not count beside it.
fn candidates<'i>(index: &Index<'i>, units: &[&'i Unit<'i>], name: &'i str) -> Vec<Candidate<'i>> {
    let candidate = |&unit: &&'i Unit<'i>| {
        if let Some(site) = unit.export(name) {
            return Some(Candidate { unit, exported_as: name, definition: index.definition(site) });
        }
        let definition = index.definition(unit.export("default").or(unit.whole_export())?);
        (definition.declared()?.name()? == name).then_some(Candidate { unit, exported_as: "default", definition })
    };
    let passes_it_on = |it: &Candidate| it.definition.declared().is_none_or(|name| name.unit.path != it.unit.path);
    let mut distinct: Vec<Candidate> = Vec::new();
    for one in units.iter().filter_map(candidate).sorted_by_key(passes_it_on) {
        let is_known = matches!(one.definition, Definition::Declared(_) | Definition::Module(_));
        let is_same = |other: &Candidate<'i>| is_known && other.definition == one.definition;
        if !distinct.iter().any(|other| is_same(other) || other.unit.is_twin_of(one.unit)) {
            distinct.push(one);
        }
    }
    distinct
}

fn is_ambient<'i>(index: &Index<'i>, units: &[&'i Unit<'i>], name: &str, is_in_script: bool) -> bool {
    let is_seen = |unit: &Unit| is_in_script || is_declaration_file(unit.path) || unit.text.contains("declare global");
    let declaring = units.iter().filter(|unit| is_seen(unit));
    let mut names = declaring.flat_map(|unit| unit.named(name));
    names.any(|node| node.is(BindingIdentifier) && index.reach(node) == Reach::Global)
}

fn plan<'i>(index: &Index<'i>, path: &str) -> Result<(Vec<Wanted>, Vec<String>)> {
    let unit = index.require(path)?;
    let (uses, mut imports, mut warnings) = (undeclared(index, unit), Vec::new(), Vec::new());
    let is_script = unit.is_script();
    for (name, at) in uses.iter().filter_map(|node| Some((node.name()?, node))).unique_by(|&(name, _)| name) {
        let mut units = index.units_with(name);
        if is_ambient(index, &units, name, is_script) {
            continue;
        }
        units.retain(|other| other.path != path);
        let is_type = |candidate: &Candidate| candidate.definition.declared().is_some_and(NodeRef::is_type_only);
        let needs_value = uses.iter().any(|node| node.name() == Some(name) && node.is_used_as_value());
        let mut found = candidates(index, &units, name);
        found.retain(|candidate| !(needs_value && is_type(candidate)));
        let [candidate] = found.as_slice() else {
            let why = match found.iter().map(|candidate| candidate.unit.path).join(" and ").as_str() {
                "" => "no file of the workspace exports it. If it is from a package, use add_import".to_owned(),
                files => format!("it is exported by {files}. Choose one with add_import"),
            };
            warnings.push(format!("`{name}` ({at}) was not imported: {why}."));
            continue;
        };
        let is_type =
            is_type(candidate) && unit.semantic.source_type().is_typescript() && specifier::marks_types(index, unit);
        let Candidate { unit: Unit { path: file, .. }, exported_as, definition } = *candidate;
        let gives_it = |entry: &'i Unit<'i>| index.export(entry.path, name) == Some(definition);
        let module = match index.resolver.package_entry(path, file) {
            Some((package, entry)) if exported_as == name && index.unit(&entry).is_some_and(gives_it) => package,
            _ => specifier::between(index, path, file, file),
        };
        imports.push(specifier::import_of(&module, exported_as, name, is_type));
    }
    let loss = (!imports.is_empty()).then(|| loss_as_module(index, unit)).flatten();
    warnings.extend(loss.map(|loss| format!("The import makes {path} a module, but {loss}. Check that.")));
    warnings.extend(report::skipped(index));
    Ok((imports, warnings))
}

pub fn fix_missing_imports(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let path = &*operation.path;
    let document = batch.draft(path)?.document()?;
    steps::demand_parsed(&document)?;
    let is_whole = with_unit(&document, |index, unit| Ok(undeclared(index, unit).is_empty()))?;
    let (imports, warnings) =
        if is_whole { Default::default() } else { with_index(batch.sources()?, |index| plan(index, path))? };
    let added =
        imports.iter().map(|wanted| format!("{} from {}", wanted.locals().join(", "), wanted.module)).join(", ");
    add_imports(batch, operation, path, imports, &document)?;
    let done = if added.is_empty() { "nothing to import".to_owned() } else { format!("imported {added}") };
    batch.notes.push(format!("fix_missing_imports: {done}"));
    batch.warnings.extend(warnings);
    Ok(())
}
