//! The other files that a move touches.

use edit::block::braced::insert_beside;
use edit::{Batch, Change, List, Operation, Side};
use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use symbols::Document;
use text::{Result, Text};
use workspace::paths::is_relative;

use super::plan::{Plan, Planner};
use crate::javascript::actions::imports::{
    Import, Reexport, Wanted, add_import_like, add_reexport, bare_import, extent_of, remove_bindings, remove_statement,
    respell, steps,
};
use crate::javascript::refactor::analysis::{NodeRef, Unit, word_offsets};
use crate::javascript::refactor::specifier;

pub struct Importer {
    pub path: String,
    /// As it was read.
    pub text: String,
    /// The specifier of the source, and that of the destination.
    old: String,
    pub new: String,
    /// Whether it has an `export *` that will no longer bring the name.
    is_barrel: bool,
    pub is_destination: bool,
    /// Whether it must go on loading the source, for that file's side effects.
    keeps_loading: bool,
}

/// How an import or a re-export of the source takes the moved name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ImportKind {
    ByName,
    Star,
    /// As one object, of which it may read the name.
    Whole,
}

fn is_type_import(import: NodeRef) -> bool {
    match import.kind() {
        AstKind::ImportDeclaration(own) => own.import_kind.is_type(),
        AstKind::ExportFromDeclaration(own) => own.export_kind.is_type(),
        _ => import.is(TSImportType),
    }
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

    /// Whether the import will still load the source once it no longer takes the moved name.
    fn still_loads(&self, specifier: NodeRef<'i>) -> bool {
        let import = specifier.parent();
        let holder = Some(import.with_wrappers().parent()).filter(|it| it.is(VariableDeclarator)).unwrap_or(import);
        let kinds = [ImportSpecifier, ImportDefaultSpecifier, ExportSpecifier, BindingProperty];
        let items = holder.descendants().filter(|node| node.is_any(&kinds)).collect_vec();
        let is_other_value = |item: &NodeRef<'i>| {
            let name = if item.is(ImportDefaultSpecifier) { Some("default") } else { item.first_child().name() };
            let is_idle = item
                .descendants()
                .any(|it| it.is(BindingIdentifier) && !it.references().any(NodeRef::is_used_as_value));
            name != Some(&self.plan.exported_as) && !(is_idle && item.unit.semantic.source_type().is_typescript())
        };
        !is_type_import(import) && (items.is_empty() || items.iter().any(is_other_value))
    }

    /// Under `mock`, which covers the name, the importers stay with the source.
    pub fn find_importers(&mut self, mock: Option<NodeRef<'i>>) {
        let (index, source, destination) = (self.index, self.source.path, self.destination.path);
        // Names any file that holds the name and cannot be parsed.
        index.units_with(&self.moved.name);
        index.note_foreign_importers(source, &self.moved.name, self.plan.exported_as == "default");
        let importers = index.importers(|_| true, |module| module == source);
        let by_mock = mock.map(|at| format!("the mock at {at}"));
        let by_object = || index.escapes(|module| module == source).first().map(NodeRef::to_string);
        self.plan.kept_for = by_mock.or_else(by_object).or_else(|| self.outside_reader(!importers.is_empty()));
        let effect = (!self.plan.is_type && !importers.is_empty()).then(|| self.effect_left_behind()).flatten();
        for unit in importers.into_iter().filter(|unit| unit.path != source) {
            if let Some(&at) = unit.unparsed_offsets(&self.plan.exported_as).first() {
                self.plan.keep_for(format!("{}:{}", unit.path, unit.text.line_number(at)));
            }
            self.follow_doc_imports(unit);
            let specifiers = index.specifiers_of(unit, source);
            let stops_loading = effect.is_some() && !specifiers.iter().any(|&it| self.still_loads(it));
            let has_it_anyway = |name: &str| unit.export(name).is_some() || index.passes_on(unit.path, destination);
            for specifier in specifiers {
                let (kind, old) = (self.import_kind(specifier), specifier.name().unwrap_or_default());
                self.plan.is_source_still_imported |= kind != Some(ImportKind::ByName);
                match (kind, self.new_specifier(unit, old)) {
                    (None, _) => {}
                    (Some(ImportKind::Whole), _) | (_, None) => self.plan.keep_for(specifier.to_string()),
                    _ if mock.is_some() && unit.path != destination => {}
                    (Some(ImportKind::Star), _) if has_it_anyway(&self.plan.exported_as) => {}
                    (_, Some(new)) => {
                        let [path, text, old] = [unit.path, unit.text, old].map(str::to_owned);
                        let (is_barrel, is_destination) = (kind == Some(ImportKind::Star), path == destination);
                        let keeps_loading = stops_loading && !is_type_import(specifier.parent());
                        self.plan.importers.push(Importer {
                            path,
                            text,
                            old,
                            new,
                            is_barrel,
                            is_destination,
                            keeps_loading,
                        });
                    }
                }
            }
        }
        let is_kept = self.plan.kept_for.is_some();
        self.plan.importers.retain(|importer| !(importer.is_barrel && is_kept));
        if let Some(effect) = effect {
            self.report_loading(effect);
        }
    }

    fn report_loading(&mut self, effect: NodeRef<'i>) {
        let (plan, source) = (&mut self.plan, self.source.path);
        // The destination cannot load the source first if that needs the moved code.
        for own in plan.importers.iter_mut().filter(|it| it.is_destination && it.keeps_loading) {
            own.keeps_loading = false;
            plan.warnings.push(format!(
                "{} may no longer load {source}, whose code from {effect} has side effects. Check that.",
                own.path
            ));
        }
        if plan.importers.iter().any(|importer| importer.keeps_loading) {
            plan.is_source_still_imported = true;
            plan.notes.push(format!("importers still load {source}, for the side effects of the code from {effect}"));
        }
    }

    /// None if the file is in another package, and has no name for the destination.
    pub fn new_specifier(&self, unit: &Unit, old: &str) -> Option<String> {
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

    /// An import of the source for its effects, where the first one stands.
    fn load_source(&self, document: &Document) -> Change {
        let imports =
            Import::all(document).into_iter().map(|it| (it.module, it.statement, it.bound(document).is_empty()));
        let reexports = Reexport::all(document).into_iter().map(|it| (it.module, it.statement, false));
        let own = imports.chain(reexports).filter(|(module, ..)| *module == self.old).collect_vec();
        let Some(&(_, first, _)) = own.first().filter(|_| own.iter().all(|(.., is_bare)| !is_bare)) else {
            return Change::default();
        };
        let code = bare_import(&self.old, document);
        insert_beside(document, document.root(), &extent_of(document, first), Side::Before, &code, 0)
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
        if self.keeps_loading {
            steps::edit(batch, operation, path, |document| Ok(self.load_source(document)))?;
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
                let wanted = import.only(&document, |name| name == local, &self.new);
                remove_bindings(batch, operation, path, &[local])?;
                steps::edit(batch, operation, path, |now| add_import_like(now, wanted, &document))?;
            }
        }
    }
}
