//! The other files that a move touches.

use edit::primitives::list::List;
use edit::{Batch, Change, Operation};
use oxc_ast::AstKind;
use symbols::Document;
use text::error::Result;
use workspace::paths::is_relative;

use super::Export;
use super::plan::Move;
use crate::javascript::actions::imports::{
    Import, Name, Reexport, Wanted, add_import_like, add_reexport, remove_bindings, remove_statement, respell, steps,
};
use crate::javascript::refactor::analysis::{Definition, NodeRef, Unit, word_offsets};
use crate::javascript::refactor::conflicts::conflict;
use crate::javascript::refactor::report::place;
use crate::javascript::refactor::specifier;

pub struct Importer {
    pub path: String,
    /// As it was read.
    pub text: String,
    /// The specifier of the source, and that of the destination.
    pub old: String,
    pub new: String,
    /// Whether it has an `export *` that will no longer bring the name.
    pub is_barrel: bool,
}

#[derive(Default)]
pub struct Importers {
    pub files: Vec<Importer>,
    /// A place that reaches the name through the source as a whole, so that the source must go on exporting it.
    pub kept_for: Option<String>,
    /// Whether the source exports it by a list, apart from its declaration.
    pub is_listed: bool,
    /// Whether a file names the source for another reason than to import names from it.
    pub is_still_imported: bool,
}

/// The modules whose names a module passes on, itself included.
fn starred_from<'i>(step: &Move<'_, 'i>, module: &'i str) -> Vec<&'i str> {
    let (mut modules, mut next) = (vec![module], 0);
    while let Some(&path) = modules.get(next) {
        let starred = step.index.unit(path).into_iter().flat_map(|unit| step.index.starred(unit));
        let new: Vec<_> = starred.filter(|path| !modules.contains(path)).collect();
        modules.extend(new);
        next += 1;
    }
    modules
}

/// Fails if a new export of `module` would meet another of that name in some `export *`.
pub fn check_barrels<'i>(step: &Move<'_, 'i>, module: &str, name: &str, definition: Definition<'i>) -> Result<()> {
    for barrel in step.index.barrels().into_iter().filter(|barrel| barrel.exports().get(name).is_none()) {
        let other = step
            .index
            .export_sites(barrel.path, name)
            .into_iter()
            .find(|&site| step.index.definition(site) != definition);
        if let Some(other) = other.filter(|_| starred_from(step, barrel.path).contains(&module)) {
            return conflict(
                other,
                format!(
                    "{} would export `{name}` twice: from {module}, and from {}. Rename one of the two first.",
                    barrel.path,
                    place(other)
                ),
            );
        }
    }
    Ok(())
}

enum ImportKind {
    ByName,
    Star,
    /// As one object, of which it may read the name.
    Whole,
    Nothing,
}

fn import_kind<'i>(step: &Move<'_, 'i>, specifier: NodeRef<'i>, exported: &str) -> ImportKind {
    let (unit, parent) = (specifier.unit, specifier.parent());
    let is_mentioned = || word_offsets(unit.text, exported).any(|offset| !specifier.span().contains(&offset));
    let has_it = |holder: NodeRef<'i>| holder.descendants().any(|node| node.name().is_some() && step.means_it(node));
    let as_object = |holder: NodeRef<'i>| {
        let mut references =
            holder.descendants().filter_map(NodeRef::symbol).flat_map(|symbol| unit.references(symbol));
        let is_passed_on = matches!(holder.parent().parent().kind(), AstKind::ExportDeclaration(_))
            || references.any(|node| {
                matches!(node.parent().kind(), AstKind::ExportSpecifier(_) | AstKind::ExportDefaultDeclaration(_))
            });
        if is_passed_on || is_mentioned() { ImportKind::Whole } else { ImportKind::Nothing }
    };
    let declarator = parent.with_wrappers().parent();
    match (parent.kind(), declarator.kind()) {
        (AstKind::ExportAllDeclaration(export), _) if export.exported.is_some() => ImportKind::Whole,
        (AstKind::ExportAllDeclaration(_), _) if exported != "default" => ImportKind::Star,
        (AstKind::ImportDeclaration(_) | AstKind::ExportFromDeclaration(_), _) => {
            let namespace =
                parent.descendants().find(|node| matches!(node.kind(), AstKind::ImportNamespaceSpecifier(_)));
            let default = parent
                .descendants()
                .find(|node| step.is_commonjs && matches!(node.kind(), AstKind::ImportDefaultSpecifier(_)));
            match namespace.or(default).map(as_object) {
                Some(ImportKind::Whole) => ImportKind::Whole,
                _ if has_it(parent) => ImportKind::ByName,
                _ => ImportKind::Nothing,
            }
        }
        (AstKind::CallExpression(_), AstKind::VariableDeclarator(declared))
            if declared.id.is_object_pattern() && declarator.top_statement() == declarator.parent() =>
        {
            if has_it(declarator) { ImportKind::ByName } else { ImportKind::Nothing }
        }
        (_, AstKind::VariableDeclarator(_)) => as_object(declarator),
        _ if unit.exports().stars.contains(&specifier.id) || is_mentioned() => ImportKind::Whole,
        _ => ImportKind::Nothing,
    }
}

pub fn plan(step: &Move, export: Export) -> Result<Importers> {
    let (index, source, destination) = (step.index, step.source.path, step.destination.path);
    let exported = if export == Export::Default { "default" } else { step.name };
    let mut importers = Importers::default();
    if export != Export::Default {
        check_barrels(step, destination, exported, Definition::Declared(step.declaration))?;
    }
    if export == Export::None {
        return Ok(importers);
    }
    // Names any file that holds the name and cannot be parsed.
    index.units_with(step.name);
    importers.kept_for = index.escapes(|module| module == source).first().map(|&node| place(node));
    for unit in index.importers(|_| true, |module| module == source).into_iter().filter(|unit| unit.path != source) {
        if let Some(at) = unit.unparsed_offsets(exported).first() {
            importers.kept_for = Some(format!("{}:{}", unit.path, text::Text::line_number(unit.text, *at)));
        }
        for specifier in
            unit.nodes().filter(|&node| node.is_specifier() && index.module(node) == Definition::Module(source))
        {
            let old = specifier.name().unwrap_or_default();
            importers.is_still_imported |= !matches!(import_kind(step, specifier, exported), ImportKind::ByName);
            let is_barrel = match (import_kind(step, specifier, exported), new_specifier(step, unit, old)) {
                (ImportKind::Nothing, _) => continue,
                (ImportKind::Whole, _) | (_, None) => {
                    importers.kept_for.get_or_insert_with(|| place(specifier));
                    continue;
                }
                (ImportKind::Star, _)
                    if unit.exports().get(exported).is_some()
                        || starred_from(step, unit.path).contains(&destination) =>
                {
                    continue;
                }
                (taking, _) => matches!(taking, ImportKind::Star),
            };
            let new = new_specifier(step, unit, old).unwrap_or_default();
            importers.files.push(Importer {
                path: unit.path.to_owned(),
                text: unit.text.to_owned(),
                old: old.to_owned(),
                new,
                is_barrel,
            });
        }
    }
    let is_kept = importers.kept_for.is_some();
    importers.files.retain(|importer| !(importer.is_barrel && is_kept));
    Ok(importers)
}

/// None if the file is in another package, and has no name for the destination.
fn new_specifier(step: &Move, unit: &Unit, old: &str) -> Option<String> {
    let (resolver, destination) = (step.index.resolver, step.destination.path);
    let by_habit = || specifier::between(step.index, unit.path, destination, step.source.path);
    if is_relative(old) {
        return Some(by_habit());
    }
    let can_be_relative = resolver.share_package(unit.path, destination);
    resolver
        .alias_like(unit.path, old, step.source.path, destination)
        .or_else(|| Some(by_habit()).filter(|new| can_be_relative || !is_relative(new)))
}

fn reexported<'a>(document: &'a Document, module: &str, name: &str) -> Option<(Reexport<'a>, usize, Name)> {
    Reexport::all(document).into_iter().filter(|export| export.module == module).find_map(|export| {
        let (index, found) = export.names(document).into_iter().enumerate().find(|(_, item)| item.imported == name)?;
        Some((export, index, found))
    })
}

/// Takes one `export { name } from` out, and gives what to add in its place.
fn take_reexport(
    document: &Document,
    importer: &Importer,
    name: &str,
    is_home: bool,
) -> Result<Option<(Change, Option<Wanted>)>> {
    let Some((export, index, item)) = reexported(document, &importer.old, name) else { return Ok(None) };
    let (is_alone, is_own) = (export.names(document).len() == 1, is_home && item.local == name);
    let wanted =
        Wanted { module: importer.new.clone(), is_type: export.is_type, names: vec![item], ..Wanted::default() };
    Ok(Some(match export.braces {
        _ if is_alone && !is_own => (respell(&document.text, export.source.byte_range(), &importer.new).into(), None),
        Some(braces) if !is_alone => (List::of(document, braces).remove(index)?, Some(wanted).filter(|_| !is_own)),
        _ => (remove_statement(document, export.statement), None),
    }))
}

/// Points a file's imports and re-exports of `name` at the destination. `is_home` says that it is the destination.
pub fn update(
    batch: &mut Batch,
    operation: &Operation,
    importer: &Importer,
    name: &str,
    is_type: bool,
    is_home: bool,
) -> Result<()> {
    let path = &*importer.path;
    if importer.is_barrel {
        let names = vec![Name { imported: name.to_owned(), local: name.to_owned(), is_type }];
        let wanted = Wanted { module: importer.new.clone(), names, is_type, ..Wanted::default() };
        return steps::edit(batch, operation, path, |document| add_reexport(document, wanted, document)).map(drop);
    }
    while let Some((change, wanted)) = take_reexport(&*batch.draft(path)?.document()?, importer, name, is_home)? {
        steps::apply(batch, operation, path, change)?;
        if let Some(wanted) = wanted {
            steps::edit(batch, operation, path, |document| add_reexport(document, wanted, document))?;
        }
    }
    loop {
        let document = batch.draft(path)?.document()?;
        let imports = Import::all(&document);
        let local_in = |import: &Import| match import.default.filter(|_| name == "default" && !import.is_require) {
            Some(default) => Some(document.source(default).to_owned()),
            None => {
                import.names(&document).into_iter().find(|(item, _)| item.imported == name).map(|(item, _)| item.local)
            }
        };
        let found = imports
            .iter()
            .filter(|import| import.module == importer.old)
            .find_map(|import| Some((import, local_in(import)?)));
        let Some((import, local)) = found else { return Ok(()) };
        let can_merge =
            name != "default" && imports.iter().any(|other| other.module == importer.new && other.braces.is_some());
        if import.locals(&document).len() == 1 && !can_merge {
            steps::apply(
                batch,
                operation,
                path,
                respell(&document.text, import.source.byte_range(), &importer.new).into(),
            )?;
            continue;
        }
        let wanted = import.only(&document, &local, &importer.new);
        remove_bindings(batch, operation, path, &[local])?;
        steps::edit(batch, operation, path, |now| add_import_like(now, wanted, &document))?;
    }
}
