//! What a move must change, worked out before anything is changed.

use std::collections::BTreeMap;

use edit::Replacement;
use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use rustc_hash::{FxHashMap, FxHashSet};
use text::{Error, Result, Span, contains};
use workspace::paths::is_declaration_file;

use super::Moved;
use super::importers::Importer;
use crate::javascript::actions::imports::is_commonjs;
use crate::javascript::refactor::analysis::{Definition, Index, NodeRef, Unit};
use crate::javascript::refactor::conflicts::{conflict, refuse_at};
use crate::javascript::refactor::effects::is_read_on_load;
use crate::javascript::refactor::globals::is_global;
use crate::javascript::refactor::specifier::{self, marks_types};
use crate::javascript::refactor::subject::Subject;
use crate::javascript::refactor::unused::Needs;
use crate::javascript::refactor::{jsx, report};

/// A declaration that stays in the source, and that the moved code needs.
pub struct Shared {
    pub name: String,
    /// None if it has yet to be exported.
    pub exported_as: Option<String>,
    /// Whether it is gone at run time, and whether its import says `type`.
    pub is_erased: bool,
    pub is_type: bool,
}

#[derive(Default)]
pub struct Plan {
    /// If the destination has another name for it, that must go first, and the rest is not planned.
    pub alias: Option<String>,
    /// Its name, or `default`.
    pub exported_as: String,
    pub is_exported: bool,
    pub is_type: bool,
    /// Whether imports of it say `type`.
    pub is_marked_type: bool,
    /// In the source's offsets: the paths and JSDoc types inside the moved code.
    pub respelled: Vec<Replacement>,
    /// The source's imports that the moved code needs: each name, and its module as the destination must write it.
    pub carried: Vec<(String, String)>,
    pub shared: Vec<Shared>,
    /// The modules that the source imports for their effects, as the destination must write them.
    pub bare_imports: Vec<String>,
    /// The source's `declare` statements that the code needs. They say what is there, and so cannot be exported.
    pub ambient: Vec<Span>,
    /// Whether the destination must import the source for the sake of its `declare` blocks.
    pub includes_source: bool,
    /// The directives and pragmas to put at the destination's top.
    pub header: Vec<String>,
    pub source_needs: Needs,
    /// Whether the source must import the destination for the code's side effects.
    pub source_loads_it: bool,
    /// By path: a file's text as it was read, and the changes to its JSDoc types and `declare module` blocks.
    pub retargeted: BTreeMap<String, (String, Vec<Replacement>)>,
    /// Where the name stands in the source's `export { }` or `module.exports`, apart from its declaration.
    pub listed_at: Option<Span>,
    pub source_uses_it: bool,
    pub source_to_destination: String,
    pub destination_to_source: String,
    /// The destination's imports that the moved code replaces.
    pub superseded: Vec<String>,
    /// Where the destination lists the name as an export, which the moved code now says itself.
    pub listed_there: Option<Span>,
    /// What it must come after, if the destination uses it; else it goes last.
    pub goes_after: Option<Vec<String>>,
    pub importers: Vec<Importer>,
    /// A place that reaches the name through the source as a whole, so that the source must go on exporting it.
    pub kept_for: Option<String>,
    /// Whether a file names the source for another reason than to import names from it.
    pub is_source_still_imported: bool,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub left: Vec<edit::UncertainPlace>,
}

impl Plan {
    pub fn keep_for(&mut self, reader: String) {
        self.kept_for.get_or_insert(reader);
    }

    pub fn retarget(&mut self, unit: &Unit, replacement: Replacement) {
        let file = self.retargeted.entry(unit.path.to_owned()).or_insert_with(|| (unit.text.to_owned(), Vec::new()));
        file.1.push(replacement);
    }
}

pub(super) struct Planner<'s, 'i> {
    pub index: &'s Index<'i>,
    pub source: &'i Unit<'i>,
    pub destination: &'i Unit<'i>,
    pub moved: &'s Moved<'s>,
    pub declaration: NodeRef<'i>,
    pub is_commonjs: bool,
    pub plan: Plan,
}

pub(super) fn plan(index: &Index, moved: &Moved, destination: &str) -> Result<Plan> {
    let (source, destination) = (index.require(&moved.source.path)?, index.require(destination)?);
    let subject =
        Subject::of_symbol(index, source, &moved.symbol).ok_or_else(|| Error::internal("the symbol is gone"))?;
    let Subject { node, declaration, .. } = subject;
    // Of `const a = require("./m").a`, this variable moves, and not what it stands for.
    let is_passed_on = declaration.unit.path != source.path && node.symbol().or(declaration.symbol()).is_some();
    let (declaration, is_commonjs) = (if is_passed_on { node } else { declaration }, is_commonjs(moved.source));
    Planner { index, source, destination, moved, declaration, is_commonjs, plan: Plan::default() }.run()
}

/// The module that the declaration of a top-level name names.
fn module_of(name: NodeRef<'_>) -> Option<&str> {
    let holder = name.closest(&[VariableDeclarator]).unwrap_or(name.top_statement());
    holder.descendants().find(|node| node.is_specifier())?.name()
}

fn is_imported(name: NodeRef) -> bool {
    match name.closest(&[VariableDeclarator]).map(NodeRef::kind) {
        Some(AstKind::VariableDeclarator(declarator)) => {
            declarator.init.as_ref().is_some_and(|value| name.to(value.node_id()).is_required())
                && !name.is_reassigned()
        }
        _ => name.symbol_flags().is_import() && module_of(name).is_some(),
    }
}

/// A value of which a `declare` says that something else provides it.
fn is_ambient(name: NodeRef) -> bool {
    !name.is_type_only()
        && name.top_statement().source().starts_with("declare ")
        && !is_declaration_file(name.unit.path)
}

impl<'i> Planner<'_, 'i> {
    pub fn is_moved(&self, node: NodeRef) -> bool {
        node.unit.path == self.source.path && self.moved.holds(&node.span())
    }

    pub fn means_it(&self, node: NodeRef<'i>) -> bool {
        self.index.definition(node) == Definition::Declared(self.declaration)
    }

    /// The destination's first use of a global of this name.
    fn global_there(&self, name: &str) -> Option<NodeRef<'i>> {
        is_global(name).then(|| self.destination.unbound(name))?.first().copied()
    }

    fn run(mut self) -> Result<Plan> {
        let (index, source, destination, name) = (self.index, self.source, self.destination, &*self.moved.name);
        let is_alias =
            |&it: &NodeRef<'i>| self.declaration.symbol().is_some() && it.name() != Some(name) && self.means_it(it);
        if let Some(alias) = destination.top_bindings().find(is_alias).and_then(NodeRef::name) {
            return Ok(Plan { alias: Some(alias.to_owned()), ..Plan::default() });
        }
        let site = |name: &str| source.export(name).filter(|&site| self.means_it(site));
        let listed = site(name).filter(|&site| !self.is_moved(site));
        let listing = |site: NodeRef<'i>| if site.object().is_some() { site.top_statement() } else { site.parent() };
        let is_default = site("default").is_some_and(|site| self.is_moved(site));
        self.plan = Plan {
            exported_as: if is_default { "default" } else { name }.to_owned(),
            is_exported: is_default || site(name).is_some(),
            is_type: self.declaration.is_type_only(),
            is_marked_type: self.declaration.is_type_only() && marks_types(index, source),
            listed_at: listed.map(listing).map(NodeRef::span),
            source_to_destination: specifier::between(index, source.path, destination.path, source.path),
            destination_to_source: specifier::between(index, destination.path, source.path, source.path),
            source_needs: Needs::of(index, source),
            ..Plan::default()
        };
        self.check_destination()?;
        if !is_default {
            self.check_barrels(destination.path, &[(name, self.declaration)])?;
        }
        let mock = self.plan.is_exported.then(|| self.covering_mock()).flatten();
        if self.plan.is_exported {
            self.find_importers(mock);
            self.follow_augmentations();
        }
        let unlisted = self.plan.listed_at.as_ref().filter(|_| self.plan.kept_for.is_none());
        let stays = |node: &NodeRef| !self.is_moved(*node) && unlisted.is_none_or(|span| !contains(span, &node.span()));
        let staying = self.declaration.references().filter(stays).collect_vec();
        let write = staying.iter().copied().find(|node| node.is_written_to());
        let advice = ", and an import cannot be assigned. Move that code too, or leave both.";
        refuse_at(write, &format!("`{name}` is assigned"), advice)?;
        self.check_commonjs_uses(listed)?;
        self.plan.source_uses_it = !staying.is_empty() || self.is_named_by_staying_docs();
        let is_needed = self.plan.source_uses_it && !self.plan.is_exported && is_ambient(self.declaration);
        let cause = format!("`{name}` only says what exists at run time, so it cannot be imported for its use");
        refuse_at(staying.first().copied().filter(|_| is_needed), &cause, ". Declare it in both files.")?;
        let code = source.nodes().filter(|&node| self.is_moved(node)).collect_vec();
        self.check_component(&code)?;
        self.gather_needs(&code)?;
        self.rebase_paths(&code);
        self.plan.respelled.sort_by_key(|replacement| replacement.span.start);
        self.keep_effects(&code, &staying);
        self.carry_header(&code);
        self.check_scripts()?;
        self.check_new_exports()?;
        self.warn_of_packages();
        self.warn_of_mocks(mock.is_some());
        self.plan.includes_source =
            self.plan.shared.is_empty() && !source.is_script() && self.needs_ambient_blocks(&code);
        self.warn_of_cycles(&code, destination.path);
        self.warn_of_cycles(&staying, source.path);
        self.warn_of_require_cycle(&code);
        self.warn_of_import_cycle();
        self.plan.warnings.extend(report::skipped(index));
        self.plan.left.extend(report::unsearched(index));
        Ok(self.plan)
    }

    /// Code that reaches the symbol, or anything from it, through `exports` would look in the wrong module.
    fn check_commonjs_uses(&self, listed: Option<NodeRef<'i>>) -> Result<()> {
        let is_stranded = |object: &NodeRef<'i>| match object.property().filter(|&key| self.means_it(key)) {
            Some(key) => !self.is_moved(*object) && Some(key) != listed && key.name() == Some(&self.moved.name),
            None => self.is_moved(*object),
        };
        let stranded =
            self.source.nodes().filter(|node| self.is_commonjs && node.is_exports_object()).find(is_stranded);
        let advice = " would no longer be the module that holds what it names. Use a plain name there first.";
        refuse_at(stranded, &format!("`{}`", stranded.map_or("", NodeRef::source)), advice)
    }

    /// Fails if a new export of `module` would meet another of that name in some `export *`.
    fn check_barrels(&self, module: &str, exports: &[(&str, NodeRef<'i>)]) -> Result<()> {
        let index = self.index;
        let barrels = if exports.is_empty() { Vec::new() } else { index.barrels() };
        let barrels = barrels.into_iter().filter(|barrel| index.passes_on(barrel.path, module));
        for (barrel, &(name, own)) in barrels.cartesian_product(exports).filter(|(it, new)| it.export(new.0).is_none())
        {
            let mut sites = index.export_sites(barrel.path, name).into_iter();
            if let Some(other) = sites.find(|&site| index.definition(site) != Definition::Declared(own)) {
                let cause = format!("{} would export `{name}` twice: from {module}, and from {other}", barrel.path);
                return conflict(other, format!("{cause}. Rename one of the two first."));
            }
        }
        Ok(())
    }

    fn check_destination(&mut self) -> Result<()> {
        let (destination, name) = (self.destination, &*self.moved.name);
        let taken = |other, name: &str| {
            refuse_at(other, &format!("`{name}` is taken in the destination,"), ". Rename one of the two first.")
        };
        if let Some(bound) = destination.top_binding(name).filter(|_| self.declaration.symbol().is_some()) {
            taken(Some(bound).filter(|&bound| !self.means_it(bound)), name)?;
            self.plan.superseded.push(name.to_owned());
            self.plan.goes_after = Some(Vec::new());
        }
        let sites = self.index.export_sites(destination.path, &self.plan.exported_as);
        taken(sites.into_iter().find(|&site| !self.means_it(site)), &self.plan.exported_as)?;
        let is_marked = self.declaration.closest(&[ExportDeclaration]).is_some();
        let listed = destination.export(name).map(NodeRef::parent);
        self.plan.listed_there = listed.filter(|item| is_marked && item.is(ExportSpecifier)).map(NodeRef::span);
        taken(self.global_there(name), name)
    }

    fn gather_needs(&mut self, code: &[NodeRef<'i>]) -> Result<()> {
        let (source, destination) = (self.source, self.destination);
        let mut needed = Vec::new();
        for (node, name) in code.iter().filter_map(|&node| Some((node, node.name()?))) {
            if node.is_top_level() && node.symbol() != self.declaration.symbol() {
                let advice = ", which stays behind, and an import cannot be assigned. Leave the two together.";
                refuse_at(node.is_written_to().then_some(node), &format!("The code assigns `{name}`"), advice)?;
                needed.extend(node.binding());
            } else if node.is_unbound() && is_global(name) {
                let cause =
                    format!("The code uses the global `{name}`, which means something else in the destination,");
                refuse_at(destination.top_binding(name), &cause, ". Rename that first.")?;
            }
        }
        let factories = jsx::factories(self.index, source, code.iter().copied());
        // A name that is only usual for a factory may as well be some variable.
        let is_factory = |name: &NodeRef| is_imported(*name) || name.symbol_flags().is_function();
        needed.extend(factories.iter().filter_map(|name| source.top_binding(name)).filter(is_factory));
        needed.extend(self.carry_doc_types());
        needed.retain(|&name| name != self.declaration);
        let needed = needed.into_iter().sorted_by_key(|name| name.span().start).dedup();
        let staying: Vec<_> = needed.map(|name| self.provide(name)).flatten_ok().try_collect()?;
        self.share(&staying)
    }

    /// Makes one top-level name of the source mean the same in the destination. Gives it back if the source must export it.
    fn provide(&mut self, own: NodeRef<'i>) -> Result<Option<NodeRef<'i>>> {
        let (index, name) = (self.index, own.name().unwrap_or_default());
        let module = module_of(own).filter(|_| is_imported(own));
        let module = module.map(|module| specifier::rebased(index, module, self.source.path, self.destination.path));
        if let Some(there) = self.destination.top_binding(name) {
            let item = |name: NodeRef<'i>| name.parent().source().trim_start_matches("type ");
            let is_same = match index.definition(own) {
                Definition::External | Definition::Unknown => {
                    module.is_some() && module.as_deref() == module_of(there) && item(own) == item(there)
                }
                definition => definition == index.definition(there) || is_ambient(own) && is_ambient(there),
            };
            let cause = format!("The code needs `{name}`, which means something else in the destination,");
            refuse_at((!is_same).then_some(there), &cause, ". Rename one of the two first.")?;
            if !there.is_type_only() || own.is_type_only() || index.is_declaration(there) {
                self.plan.goes_after.iter_mut().for_each(|names| names.push(name.to_owned()));
                return Ok(None);
            }
            self.plan.superseded.push(name.to_owned());
        } else if !is_ambient(own) {
            let cause = format!("The code needs its own `{name}`, and the destination uses the global one,");
            refuse_at(self.global_there(name), &cause, ". Rename it first.")?;
        }
        match module {
            Some(module) => self.plan.carried.push((name.to_owned(), module)),
            None if is_ambient(own) => {
                let statement = own.top_statement();
                let types = statement.descendants().filter(|it| it.is(IdentifierReference) && it.is_top_level());
                let advice = ", so its `declare` cannot be copied. Move that type first.";
                refuse_at(types.min_by_key(|it| it.id), &format!("`{name}` has a type of this file"), advice)?;
                self.plan.ambient.push(statement.span());
            }
            None => return Ok(Some(own)),
        }
        Ok(None)
    }

    /// Fails if the two files would import each other and the code would read one of the names too early.
    fn check_cycle(&mut self, names: &[NodeRef<'i>]) -> Result<()> {
        let (source, destination) = (self.source, self.destination.path);
        let is_value = |own: &&NodeRef| !own.is_type_only() && !self.plan.is_type;
        let Some(first) = names.iter().find(is_value).and_then(|own| own.name()) else { return Ok(()) };
        let will_import = self.plan.source_uses_it || self.plan.kept_for.is_some();
        if !will_import && self.index.specifiers_of(source, destination).is_empty() {
            return Ok(());
        }
        for own in names.iter().filter(is_value) {
            let name = own.name().unwrap_or_default();
            let is_too_early = |node| self.is_commonjs || !own.symbol_flags().is_function() && is_read_on_load(node);
            let early = own.references().find(|&node| self.is_moved(node) && is_too_early(node));
            let advice = format!(", would not exist yet when the destination loads. Move `{name}` first.");
            refuse_at(early, &format!("The two files would import each other, and `{name}`, used"), &advice)?;
        }
        let cycle = format!("{} and {destination} now import each other, for `{first}`", source.path);
        self.plan.warnings.push(format!("{cycle}. Move that too to end the cycle."));
        Ok(())
    }

    fn share(&mut self, names: &[NodeRef<'i>]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        self.check_cycle(names)?;
        let (index, source) = (self.index, self.source);
        let sites = source.exports().filter_map(|(name, site)| Some((index.definition(site).declared()?, name)));
        let exported: FxHashMap<_, _> = sites.into_group_map().into_iter().collect();
        let taken: FxHashSet<&str> = index.exported_names(source.path).into_iter().collect();
        let (is_marked, mut new) = (marks_types(index, source) || marks_types(index, self.destination), Vec::new());
        for &own in names {
            let (name, is_erased) = (own.name().unwrap_or_default(), own.is_type_only());
            let exported_as = exported.get(&own).and_then(|all| all.iter().min_by_key(|&&it| it != name));
            if exported_as.is_none() {
                let cause = format!("The code needs `{name}`, which cannot be exported: that name is,");
                let other = taken.contains(name).then(|| index.export_site(source.path, name)).flatten();
                refuse_at(other, &cause, ". Rename it first.")?;
                new.push((name, own));
            }
            let (name, exported_as) = (name.to_owned(), exported_as.map(|&it| it.to_owned()));
            self.plan.shared.push(Shared { name, exported_as, is_erased, is_type: is_erased && is_marked });
        }
        self.check_barrels(source.path, &new)
    }
}
