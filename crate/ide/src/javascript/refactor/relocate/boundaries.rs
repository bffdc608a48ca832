//! What a move does to the two files as wholes: to their kind, to their packages, and to those who take all their exports.

use itertools::Itertools;
use oxc_ast::AstType::*;
use text::{ErrorCode, Result, Text};
use workspace::mentions;
use workspace::paths::{is_relative, split_extension};

use super::plan::Planner;
use crate::javascript::refactor::analysis::{NodeRef, Unit};
use crate::javascript::refactor::report;
use crate::javascript::refactor::scripts::{loss_as_module, used_as_globals};

impl<'i> Planner<'_, 'i> {
    fn gives_export(&self) -> bool {
        self.plan.is_exported || self.plan.source_uses_it
    }

    /// A script cannot import or export and still give its names to all.
    pub fn check_scripts(&mut self) -> Result<()> {
        let (index, source, plan) = (self.index, self.source, &self.plan);
        let has_imports = !(plan.carried.is_empty() && plan.shared.is_empty() && plan.bare_imports.is_empty());
        let becoming_modules = [
            (source, plan.source_uses_it || plan.source_loads_it || !plan.shared.is_empty()),
            (self.destination, self.gives_export() || has_imports),
        ];
        for (unit, _) in becoming_modules.into_iter().filter(|&(_, becomes_one)| becomes_one) {
            if let Some(loss) = loss_as_module(index, unit) {
                return ErrorCode::Conflict.fail(format!(
                    "The move would make {} a module, but {loss}. Use apply_patch, or choose files that are modules.",
                    unit.path
                ));
            }
        }
        let globals = if source.is_script() { used_as_globals(index, source) } else { Vec::new() };
        if let Some((name, path, offset)) = globals.into_iter().find(|(name, ..)| *name == self.moved.name) {
            let line = index.resolver.sources.text(path).map_or(1, |text| text.line_number(offset));
            let destination = self.destination.path;
            self.plan.warnings.push(format!(
                "`{name}` is used as a global at {path}:{line}. Check that {destination} is loaded there, as a script."
            ));
        }
        Ok(())
    }

    /// The places that use a module, or a barrel over it, as one object.
    fn uses_as_object(&self, path: &str) -> Vec<NodeRef<'i>> {
        let index = self.index;
        let has_it = |module| index.passes_on(module, path);
        let exporters =
            index.importers(|mention| mention.is_whole, |module| index.unit(module).is_some_and(|it| has_it(it.path)));
        let is_module = |node: NodeRef<'i>| index.definition(node).path().is_some_and(has_it);
        let aliases = exporters.into_iter().flat_map(Unit::exports).filter(|&(_, site)| is_module(site));
        let named = aliases
            .map(|(alias, _)| alias)
            .unique()
            .flat_map(|it| index.units_with(it).into_iter().flat_map(move |unit| unit.named(it)));
        let imported = named.filter(|it| it.parent().is(ImportSpecifier)).flat_map(|it| it.parent().descendants());
        let is_whole = |it: &NodeRef<'i>| {
            let is_passed_on = it.parent().is_any(&[ExportSpecifier, ExportDefaultDeclaration, VariableDeclarator]);
            it.property().and_then(NodeRef::key_name).is_none() && !is_passed_on && is_module(*it)
        };
        index.escapes(has_it).into_iter().chain(imported.flat_map(NodeRef::references).filter(is_whole)).collect()
    }

    /// A new export is a new member for whoever has the module as an object.
    pub fn check_new_exports(&mut self) -> Result<()> {
        let (index, plan, destination) = (self.index, &self.plan, self.destination);
        let is_new = self.gives_export() && index.export_site(destination.path, &plan.exported_as).is_none();
        let arriving = is_new.then_some((destination, &plan.exported_as, plan.is_type));
        let newly = plan.shared.iter().filter(|shared| shared.exported_as.is_none());
        let shared = newly.min_by_key(|shared| shared.is_erased).map(|it| (self.source, &it.name, it.is_erased));
        let mut warnings = Vec::new();
        for (unit, name, _) in arriving.into_iter().chain(shared).filter(|&(.., is_type)| !is_type) {
            let path = unit.path;
            let value = unit.whole_export().filter(|it| !it.is(ObjectExpression) || it.parent().is(TSExportAssignment));
            if let Some(value) = value {
                let cause = format!("{path} exports one value, at {value}");
                if value.parent().is(TSExportAssignment) {
                    return ErrorCode::Conflict
                        .fail(format!("{cause}, so it cannot also export `{name}`. Use another file."));
                }
                warnings.push(format!(
                    "{cause}, and `{name}` is now a property of that. Check that nothing inherits or lists it."
                ));
                continue;
            }
            // A barrel over both files had the name before.
            let had_it = |node: &NodeRef<'i>| {
                index.definition(*node).path().is_some_and(|module| index.export_site(module, name).is_some())
            };
            let at = report::places(self.uses_as_object(path).into_iter().filter(|it| !had_it(it)));
            warnings.extend(at.map(|at| {
                format!("{path} now exports `{name}`, and the whole module is used as an object at {at}. Check these.")
            }));
        }
        self.plan.warnings.extend(warnings);
        Ok(())
    }

    /// Why `from` cannot rely on a specifier once the packages are built or published apart.
    fn crossing(&self, from: &str, specifier: &str) -> Option<String> {
        let resolver = self.index.resolver;
        if !is_relative(specifier) {
            let package = resolver.missing_dependency(from, specifier, self.source.path)?;
            return Some(format!("{from} now imports {package}, which its package.json does not list. Add it there."));
        }
        let target = resolver.resolve(from, specifier).filter(|target| !resolver.share_package(from, target))?;
        let reaches_in = |it: &str| {
            is_relative(it) && resolver.resolve(from, it).is_some_and(|file| resolver.share_package(&file, &target))
        };
        let is_habit = mentions(resolver.sources.text(from)?).iter().any(|mention| reaches_in(mention.specifier));
        (!is_habit).then(|| format!("{from} now imports {target} by a relative path into another package. Export it from that package, and import it by the package's name."))
    }

    pub fn warn_of_packages(&mut self) {
        let (resolver, plan, source, destination) =
            (self.index.resolver, &self.plan, self.source.path, self.destination.path);
        if resolver.share_package(source, destination) {
            return;
        }
        let back = (!plan.shared.is_empty()).then_some(&plan.destination_to_source);
        let carried = plan.carried.iter().map(|(_, module)| module).chain(&plan.bare_imports).chain(back);
        let is_imported = plan.source_uses_it || plan.source_loads_it || plan.kept_for.is_some();
        let importers = plan.importers.iter().filter(|it| !it.is_destination).map(|it| (&*it.path, &it.new));
        let written = carried
            .map(|it| (destination, it))
            .chain(importers)
            .chain(is_imported.then_some((source, &plan.source_to_destination)));
        let mut warnings =
            written.unique().filter_map(|(from, specifier)| self.crossing(from, specifier)).collect_vec();
        let is_esm = resolver.is_in_esm_package(destination);
        if split_extension(destination).1 == ".js"
            && is_esm == self.is_commonjs
            && is_esm != resolver.is_in_esm_package(source)
        {
            warnings.push(format!(
                "The `type` in the package.json of {destination} does not fit the code's kind of imports."
            ));
        }
        self.plan.warnings.extend(warnings);
    }
}
