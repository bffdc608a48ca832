//! What holds on to a module by its path, and is no import: a mock, a `declare module` block, a package.json, a framework.

use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use rustc_hash::FxHashSet;
use workspace::paths::{file_name, folder_of, inside, split_extension};

use super::plan::Planner;
use crate::javascript::actions::imports::respell;
use crate::javascript::refactor::analysis::{NodeRef, word_offsets};
use crate::javascript::refactor::effects::{last_name, statements_of};
use crate::javascript::refactor::report;

const SPYING_METHODS: [&str; 5] = ["spyOn", "stub", "spy", "method", "replaceProperty"];
const ROUTE_FILES: [&str; 4] = ["page", "layout", "route", "middleware"];

/// Whether a tool finds the file by its name or folder, and reads its exports.
fn is_found_by_name(path: &str) -> bool {
    let name = file_name(split_extension(path).0);
    ROUTE_FILES.contains(&name)
        || name.starts_with('+')
        || [".config", ".stories"].iter().any(|ending| name.ends_with(ending))
        || folder_of(path).split('/').any(|folder| matches!(folder, "pages" | "routes"))
}

impl<'i> Planner<'_, 'i> {
    fn mocks_of(&self, module: &str) -> Vec<NodeRef<'i>> {
        let may_mock =
            |text: &str| ["mock(", "Mock(", "mockModule(", "mock.module("].iter().any(|it| text.contains(it));
        let stem = file_name(split_extension(module).0);
        let may_name_it = |text: &str| stem == "index" || text.contains(stem);
        let tests = self.index.scripts.iter().filter(|(_, text)| may_mock(text) && may_name_it(text));
        let nodes = tests.filter_map(|(path, _)| self.index.unit(path)).flat_map(|unit| unit.nodes());
        nodes
            .filter(|call| call.mocked_module().is_some_and(|it| self.index.module(it).path() == Some(module)))
            .collect()
    }

    /// A mock stands in only for those who import the module that it names.
    pub fn covering_mock(&self) -> Option<NodeRef<'i>> {
        let covers_it = |call: &NodeRef| {
            let is_automatic = matches!(call.kind(), AstKind::CallExpression(it) if it.arguments.len() == 1 || it.arguments.last().is_some_and(|last| !call.to(last.node_id()).is_function()));
            is_automatic || word_offsets(call.unit.text, &self.plan.exported_as).next().is_some()
        };
        self.mocks_of(self.source.path).into_iter().find(covers_it).filter(|_| !self.plan.is_type)
    }

    pub fn warn_of_mocks(&mut self, is_mocked: bool) {
        let (index, name, path) = (self.index, &self.moved.name, self.destination.path);
        if self.plan.is_type {
            return;
        }
        let is_reached = self.plan.is_exported || self.plan.source_uses_it;
        let at = report::places(self.mocks_of(path).into_iter().filter(|_| is_reached));
        self.plan.warnings.extend(
            at.map(|at| format!("The mock of {path} at {at} now stands in for `{name}` too. Check that test.")),
        );
        let is_spy = |key: &NodeRef<'i>| {
            let call = key.parent();
            let on_source =
                |it| index.definition(it).path().is_some_and(|module| index.passes_on(module, self.source.path));
            key.is_string()
                && call.is(CallExpression)
                && SPYING_METHODS.contains(&last_name(call.first_child()))
                && call.descendants().filter(|it| it.parent() == call).any(on_source)
        };
        let named =
            index.units_with(name).into_iter().filter(|_| self.plan.is_exported).flat_map(|unit| unit.named(name));
        let bypassed = is_mocked.then(|| self.destination.top_binding(name)).flatten();
        let spies = named.filter(is_spy).chain(bypassed.and_then(|_| self.covering_mock())).collect_vec();
        self.plan
            .left
            .extend(spies.iter().map(|&it| report::left_at(it, "it spies on it or mocks it in the old module")));
        let at = report::places(spies);
        self.plan.warnings.extend(at.map(|at| {
            format!("The spy or mock at {at} may no longer catch the calls of `{name}`. Point it at {path}.")
        }));
    }

    /// What reads the source's exports from outside the workspace's code.
    pub fn outside_reader(&self, has_importers: bool) -> Option<String> {
        let (resolver, path) = (self.index.resolver, self.source.path);
        let by_name =
            || (!has_importers && is_found_by_name(path)).then(|| "a tool that finds the file by its name".to_owned());
        let (stem, name) = (split_extension(path).0, file_name(path));
        let twins = [format!("{stem}.d.ts"), inside(folder_of(path), &format!("__mocks__/{name}"))];
        let has_name = |twin: &String| {
            twin != path
                && resolver.sources.text(twin).is_some_and(|it| word_offsets(it, &self.moved.name).next().is_some())
        };
        resolver
            .entry_point(path)
            .map(|(manifest, _)| manifest)
            .or_else(|| twins.into_iter().find(has_name))
            .or_else(by_name)
    }

    /// A block that adds to the moved declaration must name the module that declares it.
    pub fn follow_augmentations(&mut self) {
        let (index, name, source) = (self.index, &self.moved.name, self.source.path);
        let units = index.units_with(name).into_iter().filter(|unit| unit.text.contains("declare module"));
        for block in
            units.flat_map(|unit| unit.nodes()).filter(|node| node.is(TSExternalModuleDeclaration)).collect_vec()
        {
            let (unit, module) = (block.unit, block.first_child());
            let is_ours = |node: NodeRef<'i>| node.name() == Some(name) && self.means_it(node);
            let is_from_module = |node: &NodeRef<'i>| match node.is(BindingIdentifier) {
                true => node.block() == Some(block),
                false => node.is_unbound() && index.definition(*node).declared().is_some(),
            };
            let names = block.descendants().filter(is_from_module).collect_vec();
            if index.module(module).path() != Some(source) || !names.iter().any(|&it| is_ours(it)) {
                continue;
            }
            let can_follow =
                names.iter().all(|&it| is_ours(it)) && ![source, self.destination.path].contains(&unit.path);
            match self.new_specifier(unit, module.name().unwrap_or_default()).filter(|_| can_follow) {
                Some(new) => self.plan.retarget(unit, respell(unit.text, module.span(), &new)),
                None => {
                    self.plan.left.push(report::left_at(block, "it adds to it in the old module"));
                    self.plan.warnings.push(format!(
                    "The `declare module` block at {block} needs `{name}` in {source}. Give that part a block for {}.",
                    self.destination.path
                ));
                }
            }
        }
    }

    /// Whether the code relies on what a `declare` block of the source adds, which counts only where the source is included.
    pub fn needs_ambient_blocks(&self, code: &[NodeRef<'i>]) -> bool {
        let blocks =
            statements_of(self.source).filter(|it| it.is_any(&[TSGlobalDeclaration, TSExternalModuleDeclaration]));
        let declared =
            blocks.flat_map(NodeRef::descendants).filter(|it| it.is(BindingIdentifier) || it.owner().is_some());
        let names: FxHashSet<&str> = declared.filter_map(NodeRef::name).collect();
        code.iter().filter(|it| it.symbol().is_none()).filter_map(|it| it.name()).any(|name| names.contains(name))
    }
}
