//! What a move must change, worked out before anything is changed.

use edit::Replacement;
use oxc_ast::AstKind;
use oxc_semantic::SymbolId;
use text::error::Result;
use text::{Span, contains};
use workspace::paths::folder_of;

use super::importers::{self, Importers};
use super::{Export, MovedDeclaration};
use crate::javascript::actions::imports::respell;
use crate::javascript::refactor::analysis::{Definition, Index, NodeRef, Unit, is_exports_object, is_required};
use crate::javascript::refactor::conflicts::conflict;
use crate::javascript::refactor::globals::is_global;
use crate::javascript::refactor::missing::{is_type_only, is_used_as_value, marks_types};
use crate::javascript::refactor::report::{self, place};
use crate::javascript::refactor::specifier;

/// An import of the source that the moved code needs.
pub struct Carried {
    pub local: String,
    /// The module, as the destination must write it.
    pub module: String,
}

/// A declaration that stays in the source, and that the moved code needs.
pub struct Shared {
    pub name: String,
    /// None if it has yet to be exported.
    pub exported_as: Option<String>,
    pub is_type: bool,
}

#[derive(Default)]
pub struct Plan {
    /// If the destination has another name for it, that must go first, and the rest is not planned.
    pub alias: Option<String>,
    pub export: Export,
    /// Whether imports of it say `type`.
    pub is_marked_type: bool,
    pub is_type: bool,
    /// In the source's offsets: the specifiers inside the moved code.
    pub respelled: Vec<Replacement>,
    pub carried: Vec<Carried>,
    pub shared: Vec<Shared>,
    /// Where the name stands in the source's `export { }` or `module.exports`, if it is to go.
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
    pub importers: Importers,
    pub warnings: Vec<String>,
}

pub struct Move<'s, 'i> {
    pub index: &'s Index<'i>,
    pub source: &'i Unit<'i>,
    pub destination: &'i Unit<'i>,
    pub declaration: NodeRef<'i>,
    pub name: &'s str,
    pub pieces: &'s [MovedDeclaration],
    pub is_commonjs: bool,
}

/// Whether the name is read while its module loads, as opposed to in a function or a type.
fn is_read_on_load(reference: NodeRef) -> bool {
    let is_later = |around: NodeRef| {
        around.is_function() || matches!(around.kind(), AstKind::PropertyDefinition(field) if !field.r#static)
    };
    is_used_as_value(reference) && !reference.ancestors().any(is_later)
}

fn is_imported(unit: &Unit, symbol: SymbolId, name: NodeRef) -> bool {
    let flags = unit.scoping().symbol_flags(symbol);
    let declarator = name.ancestors().find_map(|around| match around.kind() {
        AstKind::VariableDeclarator(declarator) => declarator.init.as_ref().map(|value| name.to(value.node_id())),
        _ => None,
    });
    let is_plain_require = declarator.is_some_and(is_required) && !unit.scoping().symbol_is_mutated(symbol);
    ((flags.is_import() || flags.is_type_import()) && name.top_statement().descendants().any(NodeRef::is_specifier))
        || is_plain_require
}

impl<'i> Move<'_, 'i> {
    fn is_moved(&self, node: NodeRef) -> bool {
        node.unit.path == self.source.path && self.pieces.iter().any(|piece| contains(&piece.span, &node.span()))
    }

    pub fn means_it(&self, node: NodeRef<'i>) -> bool {
        self.index.definition(node) == Definition::Declared(self.declaration)
    }

    /// Another name under which the destination imports it.
    fn alias_in_destination(&self) -> Option<String> {
        let (unit, scoping) = (self.destination, self.destination.scoping());
        let mut names = scoping.iter_bindings_in(scoping.root_scope_id()).map(|symbol| unit.name_of(symbol));
        let alias = names
            .find(|&name| self.declaration.symbol().is_some() && name.name() != Some(self.name) && self.means_it(name));
        alias.and_then(NodeRef::name).map(str::to_owned)
    }

    pub fn plan(&self) -> Result<Plan> {
        let (index, source, destination) = (self.index, self.source, self.destination);
        if let alias @ Some(_) = self.alias_in_destination() {
            return Ok(Plan { alias, ..Plan::default() });
        }
        let is_type = is_type_only(self.declaration);
        let mut plan = Plan {
            is_type,
            is_marked_type: is_type && marks_types(index, source),
            source_to_destination: specifier::between(index, source.path, destination.path, source.path),
            destination_to_source: specifier::between(index, destination.path, source.path, source.path),
            ..Plan::default()
        };
        let site =
            |name: &str| source.exports().get(name).map(|id| source.node(id)).filter(|&site| self.means_it(site));
        let listed = site(self.name).filter(|&site| !self.is_moved(site));
        plan.export = match (site("default").filter(|&site| self.is_moved(site)), site(self.name)) {
            (Some(_), _) => Export::Default,
            (None, Some(_)) => Export::Named,
            (None, None) => Export::None,
        };
        self.check_destination(&mut plan)?;
        plan.importers = importers::plan(self, plan.export)?;
        let listing =
            listed.filter(|_| plan.importers.kept_for.is_none()).map(|site| match site.parent().as_access() {
                Some(_) => site.top_statement().span(),
                None => site.parent().span(),
            });
        let stays = |node: &NodeRef| {
            !self.is_moved(*node) && listing.as_ref().is_none_or(|listing| !contains(listing, &node.span()))
        };
        let references: Vec<NodeRef> =
            self.declaration.symbol().into_iter().flat_map(|symbol| source.references(symbol)).filter(stays).collect();
        if let Some(&write) = references.iter().find(|node| node.is_written_to()) {
            return conflict(
                write,
                format!(
                    "`{}` is assigned at {}, and an import cannot be assigned. Move that code too, or leave both.",
                    self.name,
                    place(write)
                ),
            );
        }
        self.check_commonjs_uses(listed)?;
        (plan.source_uses_it, plan.listed_at) = (!references.is_empty(), listing);
        plan.importers.is_listed = listed.is_some();
        self.gather_needs(&mut plan)?;
        self.warn_of_cycles(&references, &mut plan);
        plan.warnings.extend(report::skipped(index));
        Ok(plan)
    }

    /// A value that is read on load may not exist yet if its module imports the reader, by whatever way.
    fn warn_of_cycles(&self, staying: &[NodeRef<'i>], plan: &mut Plan) {
        let (source, destination) = (self.source.path, self.destination.path);
        let read_by_moved = self
            .source
            .nodes()
            .filter(|&node| self.is_moved(node) && is_read_on_load(node))
            .map(|node| (node, destination));
        let reads =
            read_by_moved.chain(staying.iter().filter(|&&node| is_read_on_load(node)).map(|&node| (node, source)));
        let mut asked = rustc_hash::FxHashSet::default();
        for (node, reader) in reads {
            let Definition::Declared(declared) = self.index.definition(node) else { continue };
            let home = if declared == self.declaration { destination } else { declared.unit.path };
            let is_hoisted = !self.is_commonjs && declared.parent().is_function();
            if home != reader
                && !is_hoisted
                && asked.insert((home, reader))
                && self.index.resolver.leads_to(home, reader)
            {
                let name = node.source();
                plan.warnings.push(format!("{reader} now reads `{name}` while it loads, from {home}, whose imports lead back to it. Check that it still loads."));
            }
        }
    }

    /// Code that reaches the symbol, or anything from it, through `exports` would look in the wrong module.
    fn check_commonjs_uses(&self, listed: Option<NodeRef<'i>>) -> Result<()> {
        let is_stranded = |node: &NodeRef<'i>| {
            let key = node.parent().as_access().map(|(_, key)| key);
            match self.is_moved(*node) {
                true => !key.is_some_and(|key| self.means_it(key)),
                false => {
                    key.is_some_and(|key| Some(key) != listed && key.name() == Some(self.name) && self.means_it(key))
                }
            }
        };
        match self.source.nodes().filter(|node| self.is_commonjs && is_exports_object(*node)).find(is_stranded) {
            Some(node) => conflict(
                node,
                format!(
                    "`{}` at {} would no longer be the module that holds what it names. Use a plain name there first.",
                    node.source(),
                    place(node)
                ),
            ),
            None => Ok(()),
        }
    }

    fn check_destination(&self, plan: &mut Plan) -> Result<()> {
        let (destination, name) = (self.destination, self.name);
        let taken = |other: NodeRef, name: &str| {
            conflict(
                other,
                format!("`{name}` is taken in the destination, at {}. Rename one of the two first.", place(other)),
            )
        };
        if let Some(bound) = destination
            .top_binding(name)
            .map(|symbol| destination.name_of(symbol))
            .filter(|_| self.declaration.symbol().is_some())
        {
            if !self.means_it(bound) {
                return taken(bound, name);
            }
            plan.superseded.push(name.to_owned());
            plan.goes_after = Some(Vec::new());
        }
        let exported = if plan.export == Export::Default { "default" } else { name };
        if let Some(other) =
            self.index.export_sites(destination.path, exported).into_iter().find(|&site| !self.means_it(site))
        {
            return taken(other, exported);
        }
        let is_marked =
            self.declaration.ancestors().any(|around| matches!(around.kind(), AstKind::ExportDeclaration(_)));
        let listed = destination.exports().get(name).map(|id| destination.node(id).parent());
        plan.listed_there =
            listed.filter(|item| is_marked && matches!(item.kind(), AstKind::ExportSpecifier(_))).map(NodeRef::span);
        let is_other = |node: &NodeRef<'i>| node.name() == Some(name) && is_global(name);
        destination.unbound().find(is_other).map_or(Ok(()), |other| taken(other, name))
    }

    fn gather_needs(&self, plan: &mut Plan) -> Result<()> {
        let (index, source, destination) = (self.index, self.source, self.destination);
        let moved: Vec<NodeRef> = source.nodes().filter(|&node| node.name().is_some() && self.is_moved(node)).collect();
        let mut needed: Vec<SymbolId> = Vec::new();
        for &node in &moved {
            let name = node.name().unwrap_or_default();
            match node.symbol() {
                _ if node.is_specifier() => plan.respelled.push(respell(
                    source.text,
                    node.span(),
                    &specifier::rebased(index, name, source.path, destination.path),
                )),
                Some(symbol) if source.is_top_level(symbol) && Some(symbol) != self.declaration.symbol() => {
                    if node.is_written_to() {
                        return conflict(
                            node,
                            format!(
                                "The code assigns `{name}` at {}, which stays behind, and an import cannot be assigned. Leave the two together.",
                                place(node)
                            ),
                        );
                    }
                    needed.extend((!needed.contains(&symbol)).then_some(symbol));
                }
                None if matches!(node.kind(), AstKind::IdentifierReference(_)) && is_global(name) => {
                    if let Some(other) = destination.top_binding(name).map(|symbol| destination.name_of(symbol)) {
                        return conflict(
                            other,
                            format!(
                                "The code uses the global `{name}`, which means something else in the destination, at {}. Rename that first.",
                                place(other)
                            ),
                        );
                    }
                }
                _ => {}
            }
        }
        let mut inside = source.nodes().filter(|&node| self.is_moved(node));
        if inside.any(|node| matches!(node.kind(), AstKind::JSXElement(_) | AstKind::JSXFragment(_))) {
            let factories = ["React", "h"].into_iter().filter_map(|name| source.top_binding(name));
            let factories: Vec<_> = factories
                .filter(|symbol| !needed.contains(symbol) && is_imported(source, *symbol, source.name_of(*symbol)))
                .collect();
            needed.extend(factories);
        }
        let knows_its_place = |node: &NodeRef| {
            matches!(node.kind(), AstKind::ImportMeta(_)) || matches!(node.name(), Some("__dirname" | "__filename"))
        };
        if let Some(node) = source
            .nodes()
            .filter(|&node| self.is_moved(node))
            .find(knows_its_place)
            .filter(|_| folder_of(source.path) != folder_of(destination.path))
        {
            plan.warnings.push(format!(
                "The moved code uses `{}`, which now gives another folder. Check the paths made from it.",
                node.source()
            ));
        }
        needed.sort_by_key(|&symbol| source.scoping().symbol_span(symbol).start);
        needed.into_iter().try_for_each(|symbol| self.provide(symbol, plan))
    }

    /// Makes one top-level name of the source mean the same in the destination.
    fn provide(&self, symbol: SymbolId, plan: &mut Plan) -> Result<()> {
        let (index, source, destination) = (self.index, self.source, self.destination);
        let (own, name) = (source.name_of(symbol), source.scoping().symbol_name(symbol));
        let module_of = |name: NodeRef<'i>| {
            let holder = name
                .ancestors()
                .find(|around| matches!(around.kind(), AstKind::VariableDeclarator(_)))
                .unwrap_or(name.top_statement());
            holder.descendants().find(|node| node.is_specifier()).and_then(NodeRef::name)
        };
        let module = module_of(own)
            .filter(|_| is_imported(source, symbol, own))
            .map(|module| specifier::rebased(index, module, source.path, destination.path));
        if let Some(there) = destination.top_binding(name).map(|symbol| destination.name_of(symbol)) {
            let is_same = match index.definition(own) {
                Definition::External | Definition::Unknown => {
                    module.is_some()
                        && module.as_deref() == module_of(there)
                        && own.parent().source().trim_start_matches("type ")
                            == there.parent().source().trim_start_matches("type ")
                }
                definition => definition == index.definition(there),
            };
            if !is_same {
                return conflict(
                    there,
                    format!(
                        "The code needs `{name}`, which means something else in the destination, at {}. Rename one of the two first.",
                        place(there)
                    ),
                );
            }
            if !is_type_only(there) || is_type_only(own) || index.definition(there) == Definition::Declared(there) {
                plan.goes_after.iter_mut().for_each(|names| names.push(name.to_owned()));
                return Ok(());
            }
            plan.superseded.push(name.to_owned());
        } else if let Some(global) = destination.unbound().find(|node| node.name() == Some(name) && is_global(name)) {
            return conflict(
                global,
                format!(
                    "The code needs its own `{name}`, and the destination uses the global one, at {}. Rename it first.",
                    place(global)
                ),
            );
        }
        match module {
            Some(module) => plan.carried.push(Carried { local: name.to_owned(), module }),
            None => self.share(symbol, plan)?,
        }
        Ok(())
    }

    fn share(&self, symbol: SymbolId, plan: &mut Plan) -> Result<()> {
        let (index, source) = (self.index, self.source);
        let (own, name) = (source.name_of(symbol), source.scoping().symbol_name(symbol));
        let imports_destination = source
            .nodes()
            .any(|node| node.is_specifier() && index.module(node) == Definition::Module(self.destination.path));
        let is_cycle = !plan.is_type
            && !is_type_only(own)
            && (plan.source_uses_it || plan.importers.kept_for.is_some() || imports_destination);
        let is_hoisted = source.scoping().symbol_flags(symbol).is_function();
        let too_early = source
            .references(symbol)
            .find(|&node| self.is_moved(node) && (self.is_commonjs || !is_hoisted && is_read_on_load(node)));
        if let Some(node) = too_early.filter(|_| is_cycle) {
            return conflict(
                node,
                format!(
                    "The two files would import each other, and `{name}`, used at {}, would not exist yet when the destination loads. Move `{name}` first.",
                    place(node)
                ),
            );
        }
        if is_cycle && !plan.warnings.iter().any(|warning| warning.contains("each other")) {
            plan.warnings.push(format!(
                "{} and {} now import each other, for `{name}`. Move that too to end the cycle.",
                source.path, self.destination.path
            ));
        }
        let exported = source
            .exports()
            .names
            .iter()
            .filter(|&&(_, id)| index.definition(source.node(id)) == Definition::Declared(own));
        let exported_as = exported.map(|(exported, _)| exported.clone()).min_by_key(|exported| exported != name);
        if let Some(other) = index.export_site(source.path, name).filter(|_| exported_as.is_none()) {
            return conflict(
                other,
                format!(
                    "The code needs `{name}`, which cannot be exported: that name is, at {}. Rename it first.",
                    place(other)
                ),
            );
        }
        if exported_as.is_none() {
            importers::check_barrels(self, source.path, name, Definition::Declared(own))?;
        }
        let is_type = is_type_only(own) && (marks_types(index, source) || marks_types(index, self.destination));
        plan.shared.push(Shared { name: name.to_owned(), exported_as, is_type });
        Ok(())
    }
}
