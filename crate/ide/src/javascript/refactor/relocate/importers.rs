//! The other files that a move touches.

use edit::{Batch, Change, List, Operation};
use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use symbols::Document;
use text::{Result, Text};
use workspace::paths::is_relative;

use super::plan::{Plan, Planner};
use crate::javascript::actions::imports::{
    Import, Reexport, Wanted, add_import_like, add_reexport, remove_bindings, remove_statement, respell, steps,
};
use crate::javascript::refactor::analysis::{NodeRef, Unit, word_offsets};
use crate::javascript::refactor::specifier;

pub struct Importer {
    pub path: String,
    /// As it was read.
    pub text: String,
    /// The specifier of the source, and that of the destination.
    old: String,
    new: String,
    /// Whether it has an `export *` that will no longer bring the name.
    is_barrel: bool,
    is_destination: bool,
}

/// How an import or a re-export of the source takes the moved name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ImportKind {
    ByName,
    Star,
    /// As one object, of which it may read the name.
    Whole,
}

impl<'i> Planner<'_, 'i> {
    /// None if it does not take the name.
    fn import_kind(&self, specifier: NodeRef<'i>) -> Option<ImportKind> {
        let (unit, import, exported) = (specifier.unit, specifier.parent(), &*self.plan.exported_as);
        let is_mentioned = || word_offsets(unit.text, exported).any(|offset| !specifier.span().contains(&offset));
        let by_name = |holder: NodeRef<'i>| {
            holder.descendants().any(|node| node.name().is_some() && self.means_it(node)).then_some(ImportKind::ByName)
        };
        let as_object = |holder: NodeRef<'i>| {
            let mut references = holder.descendants().flat_map(NodeRef::references);
            let is_passed_on = holder.parent().parent().is(ExportDeclaration)
                || references.any(|node| node.parent().is_any(&[ExportSpecifier, ExportDefaultDeclaration]));
            (is_passed_on || is_mentioned()).then_some(ImportKind::Whole)
        };
        let holder = import.with_wrappers().parent();
        match import.kind() {
            AstKind::ExportAllDeclaration(export) if export.exported.is_some() => Some(ImportKind::Whole),
            AstKind::ExportAllDeclaration(_) if exported != "default" => Some(ImportKind::Star),
            AstKind::ImportDeclaration(_) | AstKind::ExportFromDeclaration(_) => {
                let item = |kind| import.descendants().find(|node| node.is(kind));
                let object =
                    item(ImportNamespaceSpecifier).or(item(ImportDefaultSpecifier).filter(|_| self.is_commonjs));
                object.and_then(as_object).or_else(|| by_name(import))
            }
            _ if holder.is(VariableDeclarator) => {
                let is_destructured = import.is(CallExpression) && holder.first_child().is(ObjectPattern);
                if is_destructured && holder.top_statement() == holder.parent() {
                    by_name(holder)
                } else {
                    as_object(holder)
                }
            }
            _ => (unit.stars().any(|star| star == specifier) || is_mentioned()).then_some(ImportKind::Whole),
        }
    }

    pub fn find_importers(&mut self) {
        let (index, source, destination) = (self.index, self.source.path, self.destination.path);
        // Names any file that holds the name and cannot be parsed.
        index.units_with(&self.moved.name);
        let mut kept_for = index.escapes(|module| module == source).first().map(NodeRef::to_string);
        let importers = index.importers(|_| true, |module| module == source);
        for unit in importers.into_iter().filter(|unit| unit.path != source) {
            if let Some(&at) = unit.unparsed_offsets(&self.plan.exported_as).first() {
                kept_for = Some(format!("{}:{}", unit.path, unit.text.line_number(at)));
            }
            let has_it_anyway = |name: &str| unit.export(name).is_some() || index.passes_on(unit.path, destination);
            for specifier in index.specifiers_of(unit, source) {
                let (kind, old) = (self.import_kind(specifier), specifier.name().unwrap_or_default());
                self.plan.is_source_still_imported |= kind != Some(ImportKind::ByName);
                match (kind, self.new_specifier(unit, old)) {
                    (None, _) => {}
                    (Some(ImportKind::Whole), _) | (_, None) => kept_for = kept_for.or(Some(specifier.to_string())),
                    (Some(ImportKind::Star), _) if has_it_anyway(&self.plan.exported_as) => {}
                    (_, Some(new)) => {
                        let [path, text, old] = [unit.path, unit.text, old].map(str::to_owned);
                        let (is_barrel, is_destination) = (kind == Some(ImportKind::Star), path == destination);
                        self.plan.importers.push(Importer { path, text, old, new, is_barrel, is_destination });
                    }
                }
            }
        }
        self.plan.importers.retain(|importer| !(importer.is_barrel && kept_for.is_some()));
        self.plan.kept_for = kept_for;
    }

    /// None if the file is in another package, and has no name for the destination.
    fn new_specifier(&self, unit: &Unit, old: &str) -> Option<String> {
        let (resolver, source, destination) = (self.index.resolver, self.source.path, self.destination.path);
        let by_habit = || Some(specifier::between(self.index, unit.path, destination, source));
        if is_relative(old) {
            return by_habit();
        }
        let may_do = |new: &String| resolver.share_package(unit.path, destination) || !is_relative(new);
        resolver.alias_like(unit.path, old, source, destination).or_else(|| by_habit().filter(may_do))
    }
}

impl Importer {
    /// Takes one `export { name } from` out, and gives what to add in its place.
    fn take_reexport(&self, document: &Document, name: &str) -> Result<Option<(Change, Option<Wanted>)>> {
        let item_in =
            |export: &Reexport| export.names(document).into_iter().find_position(|item| item.imported == name);
        let mut of_source = Reexport::all(document).into_iter().filter(|export| export.module == self.old);
        let Some(((index, item), export)) = of_source.find_map(|it| Some((item_in(&it)?, it))) else { return Ok(None) };
        let (is_alone, is_own) = (export.names(document).len() == 1, self.is_destination && item.local == name);
        let wanted =
            Wanted { module: self.new.clone(), is_type: export.is_type, names: vec![item], ..Wanted::default() };
        Ok(Some(match export.braces {
            _ if is_alone && !is_own => (respell(&document.text, export.source.byte_range(), &self.new).into(), None),
            Some(braces) if !is_alone => (List::of(document, braces).remove(index)?, Some(wanted).filter(|_| !is_own)),
            _ => (remove_statement(document, export.statement), None),
        }))
    }

    /// Points its imports and re-exports of the name at the destination.
    pub fn update(&self, batch: &mut Batch, operation: &Operation, plan: &Plan) -> Result<()> {
        let (path, name) = (&*self.path, &*plan.exported_as);
        let reexport = |batch: &mut Batch, wanted| {
            steps::edit(batch, operation, path, |document| add_reexport(document, wanted, document)).map(drop)
        };
        if self.is_barrel {
            return reexport(batch, specifier::in_braces(&self.new, name, name, plan.is_type));
        }
        while let Some((change, wanted)) = self.take_reexport(&*batch.draft(path)?.document()?, name)? {
            steps::apply(batch, operation, path, change)?;
            wanted.map_or(Ok(()), |wanted| reexport(batch, wanted))?;
        }
        loop {
            let document = batch.draft(path)?.document()?;
            let imports = Import::all(&document);
            let local_in = |import: &Import| match import.default.filter(|_| name == "default" && !import.is_require) {
                Some(default) => Some(document.source(default).to_owned()),
                None => Some(import.names(&document).into_iter().find(|(item, _)| item.imported == name)?.0.local),
            };
            let mut of_source = imports.iter().filter(|import| import.module == self.old);
            let Some((import, local)) = of_source.find_map(|it| Some((it, local_in(it)?))) else { return Ok(()) };
            let can_merge = name != "default" && imports.iter().any(|it| it.module == self.new && it.braces.is_some());
            if import.locals(&document).len() == 1 && !can_merge {
                let respelled = respell(&document.text, import.source.byte_range(), &self.new);
                steps::apply(batch, operation, path, respelled.into())?;
            } else {
                let wanted = import.only(&document, &local, &self.new);
                remove_bindings(batch, operation, path, &[local])?;
                steps::edit(batch, operation, path, |now| add_import_like(now, wanted, &document))?;
            }
        }
    }
}
