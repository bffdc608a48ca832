//! What runs when the two files load must still run, and in an order that works.

use itertools::Itertools;
use oxc_ast::AstType::*;
use rustc_hash::FxHashSet;

use super::plan::Planner;
use super::setup::is_step;
use crate::javascript::refactor::analysis::NodeRef;
use crate::javascript::refactor::effects::{
    bare_import, effect_of_loading, first_effect, is_made_in, is_read_on_load, may_act, root_of, statements_of,
    written_by,
};
use crate::javascript::refactor::specifier;

impl<'i> Planner<'_, 'i> {
    /// The moved declarations and the statements that set them up.
    fn moved_statements(&self) -> Vec<NodeRef<'i>> {
        let is_outermost = |node: &NodeRef| node.parent().is(Program) || !self.is_moved(node.parent());
        self.source.nodes().skip(1).filter(|node| self.is_moved(*node) && is_outermost(node)).collect()
    }

    fn is_the_name(&self, name: NodeRef<'i>) -> bool {
        name == self.declaration
    }

    /// The first statement left in the source that changes something outside it, such as the moved value.
    pub fn effect_left_behind(&self) -> Option<NodeRef<'i>> {
        let staying = statements_of(self.source).filter(|&it| !self.is_moved(it) && bare_import(it).is_none());
        let is_own = |name| is_made_in(self.source, name) && !self.is_the_name(name);
        let is_handed_over = |&it: &NodeRef<'i>| {
            let is_argument = it.parent().is(CallExpression) && it.parent().first_child() != it;
            is_argument && !self.is_moved(it) && is_read_on_load(it) && is_step(it.top_statement())
        };
        let can_change = !self.declaration.symbol_flags().is_function();
        let handed_over = || self.declaration.references().find(is_handed_over).filter(|_| can_change);
        first_effect(self.index, staying, is_own).or_else(|| handed_over().map(NodeRef::top_statement))
    }

    /// `staying` is the source's uses of the name.
    pub fn keep_effects(&mut self, code: &[NodeRef<'i>], staying: &[NodeRef<'i>]) {
        if self.plan.is_type {
            return;
        }
        let (index, source, destination) = (self.index, self.source, self.destination);
        let bare = statements_of(source).filter_map(bare_import).filter_map(NodeRef::name);
        let bare = bare.filter(|it| index.resolver.resolve(source.path, it).as_deref() != Some(destination.path));
        self.plan.bare_imports = bare.map(|it| specifier::rebased(index, it, source.path, destination.path)).collect();

        let (moved, name) = (self.moved_statements(), &self.moved.name);
        let loads_destination = self.plan.kept_for.is_some() || staying.iter().any(|it| it.is_used_as_value());
        let needs_source = self.plan.shared.iter().any(|shared| !shared.is_erased);
        let is_for_its_effect = |it: &NodeRef| {
            !self.plan.is_exported
                && staying.is_empty()
                && it.descendants().any(|it| it.is(CallExpression))
                && may_act(*it)
        };
        let own_effect = first_effect(index, moved.iter().copied(), |name| self.is_the_name(name));
        let mut warnings = Vec::new();
        if let Some(effect) =
            own_effect.or(moved.iter().copied().find(is_for_its_effect)).filter(|_| !loads_destination)
        {
            self.plan.source_loads_it = !needs_source;
            warnings.extend(needs_source.then(|| format!(
                "The code from {effect} has side effects, and now runs only when {} is loaded. Import that file where they are needed.",
                destination.path
            )));
        }
        let left_behind = self.effect_left_behind();
        let runs_early =
            |effect: &NodeRef| moved.iter().any(|it| it.span().start > effect.span().start && may_act(*it));
        let comes_first = loads_destination || self.plan.source_loads_it;
        if let Some(effect) = left_behind.filter(|it| comes_first && runs_early(it)) {
            warnings.push(format!(
                "`{name}` now gets its value before the code from {effect} runs. Check that it does not depend on that."
            ));
        }
        let is_static = |it: &&NodeRef<'i>| {
            let is_function = self.declaration.initializer().unwrap_or(self.declaration.parent()).is_function();
            let is_written = it.property().is_some() && it.parent().assigned_value().is_some() && is_read_on_load(**it);
            is_function && is_written && source.semantic.source_type().is_typescript()
        };
        warnings.extend(staying.iter().find(is_static).map(|at| {
            format!("The code from {at} gives `{name}` a property, which TypeScript allows only in its own file. Move that too.")
        }));
        warnings.extend(self.later_write(code).map(|(read, write)| {
            format!("`{name}` reads `{}` while it loads, now only after the code from {write} has changed it. Check its value.", read.source())
        }));
        warnings.extend(self.newly_loaded(comes_first));
        self.plan.warnings.extend(warnings);
    }

    /// A name of the source that the code reads on load, and a statement below the code that changes it.
    fn later_write(&self, code: &[NodeRef<'i>]) -> Option<(NodeRef<'i>, NodeRef<'i>)> {
        let is_shared = |name| !self.is_the_name(name) && is_made_in(self.source, name) && name.is_top_level();
        let reads = code.iter().copied().filter(|&it| is_read_on_load(it) && it.binding().is_some_and(is_shared));
        reads.unique_by(|read| read.symbol()).find_map(|read| {
            let changes = |&other: &NodeRef<'i>| {
                let step = other.top_statement().first_child();
                let method = Some(step.first_child()).filter(|it| step.is(CallExpression) && it.as_access().is_some());
                let is_later = other.span().start > read.span().start && !self.is_moved(other);
                is_later && is_step(step.parent()) && written_by(step).or(method).map(root_of) == Some(other)
            };
            Some((read, read.references().find(changes)?))
        })
    }

    /// Says so if a file that did not load the destination will now run its side effects.
    fn newly_loaded(&self, is_loaded_by_source: bool) -> Option<String> {
        let (resolver, destination) = (self.index.resolver, self.destination.path);
        let effect = effect_of_loading(self.index, self.destination)?;
        let importers = self.plan.importers.iter().filter(|it| !it.is_destination).map(|it| &*it.path);
        let mut loaders = importers.chain(is_loaded_by_source.then_some(self.source.path));
        let loader = loaders.find(|path| !resolver.leads_to(path, destination))?;
        Some(format!(
            "{loader} now loads {destination}, and so runs the code from {effect}. Check that this is wanted."
        ))
    }

    /// A value that is read on load may not exist yet if its module imports the reader, by whatever way.
    pub fn warn_of_cycles(&mut self, code: &[NodeRef<'i>], reader: &str) {
        let mut asked = FxHashSet::default();
        for &node in code.iter().filter(|&&node| is_read_on_load(node)) {
            let Some(declared) = self.index.definition(node).declared() else { continue };
            let home = if declared == self.declaration { self.destination.path } else { declared.unit.path };
            let is_hoisted = !self.is_commonjs && declared.parent().is_function();
            if home != reader && !is_hoisted && asked.insert(home) && self.index.resolver.leads_to(home, reader) {
                let name = node.source();
                self.plan.warnings.push(format!("{reader} now reads `{name}` while it loads, from {home}, whose imports lead back to it. Check that it still loads."));
            }
        }
    }

    /// A user of the name that the destination's imports lead to closes a cycle, in which any file may now load first.
    pub fn warn_of_import_cycle(&mut self) {
        if self.is_commonjs || self.plan.is_type || self.plan.warnings.iter().any(|it| it.contains("lead back to it")) {
            return;
        }
        let (index, destination) = (self.index, self.destination.path);
        let importers = self.plan.importers.iter().filter(|it| !it.is_destination).map(|it| &*it.path);
        let is_new = |path: &&str| index.unit(path).is_some_and(|it| index.specifiers_of(it, destination).is_empty());
        let users = importers.chain(self.plan.source_uses_it.then_some(self.source.path)).filter(is_new).collect_vec();
        let cycle = index.resolver.between(destination, &users);
        let is_early = |node: &NodeRef<'i>| {
            let is_from_cycle = |it: NodeRef| {
                it.unit.path != node.unit.path && cycle.contains(it.unit.path) && !it.parent().is_function()
            };
            node.symbol_flags().is_import()
                && is_read_on_load(*node)
                && !node.parent().is(ExportSpecifier)
                && index.definition(*node).declared().is_some_and(is_from_cycle)
        };
        let early = cycle.iter().filter_map(|path| index.unit(path)).flat_map(|unit| unit.nodes()).find(is_early);
        if let Some((early, user)) = early.zip(users.iter().find(|it| cycle.contains(**it))) {
            let warning = format!(
                "{user} now imports {destination}, whose imports lead back to it, and {early} reads `{}` while it loads. Check that it still loads.",
                early.source()
            );
            self.plan.warnings.push(warning);
        }
    }

    /// A `require` takes its names at once, so in CommonJS any cycle through the destination may leave one undefined.
    pub fn warn_of_require_cycle(&mut self, code: &[NodeRef<'i>]) {
        if !self.is_commonjs || self.plan.warnings.iter().any(|it| it.contains("lead back to it")) {
            return;
        }
        let (index, source, destination) = (self.index, self.source.path, self.destination.path);
        let variables = code.iter().filter(|node| node.is(IdentifierReference) && node.is_top_level());
        let homes = variables.filter_map(|&node| index.definition(node).declared().filter(|it| !self.is_the_name(*it)));
        let needed = homes.map(|it| it.unit.path).filter(|&it| it != destination).unique().collect_vec();
        let importers = self.plan.importers.iter().filter(|it| !it.is_destination).map(|it| &*it.path);
        let users = importers.chain(self.plan.source_uses_it.then_some(source));
        let mut ways = needed.iter().chain([&destination]).cartesian_product(users.chain([destination]).collect_vec());
        // A cycle of just the two files has a warning of its own.
        let is_direct = |from: &str, to: &str| [from, to].iter().all(|it| [source, destination].contains(it));
        let closes_one =
            |&(&from, to): &(&&str, &str)| !is_direct(from, to) && (from == to || index.resolver.leads_to(from, to));
        if let Some((from, to)) = ways.find(closes_one) {
            let (through, name) = (if to == destination { from } else { to }, &self.moved.name);
            let warning = format!(
                "{destination} and {through} now require each other, perhaps through other files, so `{name}` or what it needs may be undefined on load. Check that."
            );
            self.plan.warnings.push(warning);
        }
    }
}
