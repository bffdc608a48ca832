//! Names that a file no longer declares, imports or exports.

use itertools::Itertools;
use oxc_ast::AstType::*;
use rustc_hash::{FxHashMap, FxHashSet};
use text::{LineIndex, Result};

use crate::impact::{Difference, places};
use crate::javascript::refactor::analysis::{Definition, Index, NodeRef, Reach, Unit, with_unit};
use crate::javascript::refactor::report;

/// How many re-exports are followed back to the module that lost a name.
const MOST_REEXPORTS: usize = 20;

#[derive(Default)]
pub struct LostNames {
    /// Each with the lines of the file that still use it.
    unbound: Vec<(String, Vec<usize>)>,
    exports: Vec<String>,
    /// The specifiers of `export *`s.
    stars: Vec<String>,
    globals: Vec<String>,
    /// Names that were exported both as a value and as a type, each with the half that is gone.
    halves: Vec<(String, Meaning)>,
    /// The lines of functions of which only some overloads are exported now.
    split_overloads: Vec<usize>,
    /// The lines of blocks whose meaning depends on whether the file is a module, which has changed.
    ambient_blocks: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Meaning {
    Value,
    Type,
}

impl Meaning {
    fn of_export(site: NodeRef) -> Vec<Self> {
        let listed = site.parent().is(ExportSpecifier).then(|| site.parent().first_child().declarations().collect());
        let of = |declaration: NodeRef| match declaration.kind().ty() {
            TSInterfaceDeclaration | TSTypeAliasDeclaration => vec![Self::Type],
            VariableDeclarator | Function => vec![Self::Value],
            _ => vec![Self::Value, Self::Type],
        };
        let declarations = listed.filter(|all: &Vec<_>| !all.is_empty()).unwrap_or(vec![site.parent()]);
        declarations.into_iter().flat_map(of).collect()
    }

    /// None for an import or an export, which takes whatever there is.
    fn of_use(name: NodeRef) -> Option<Self> {
        let user = name.ancestors().find(|it| !it.is_any(&[TSQualifiedName, StaticMemberExpression]))?;
        let is_type = user.is_any(&[TSTypeReference, TSInterfaceHeritage, TSClassImplements]);
        let takes_any = name.is(BindingIdentifier) || user.is_any(&[ImportSpecifier, ExportSpecifier]);
        (!takes_any).then_some(if is_type { Self::Type } else { Self::Value })
    }
}

/// What a file has, on one side of the call.
#[derive(Default)]
struct Names {
    declarations: FxHashMap<String, usize>,
    unbound: FxHashMap<String, Vec<usize>>,
    exports: FxHashSet<String>,
    stars: FxHashSet<String>,
    globals: FxHashSet<String>,
    meanings: FxHashSet<(String, Meaning)>,
    is_script: bool,
    ambient_blocks: Vec<usize>,
    split_overloads: Vec<usize>,
}

/// Whether an export only lists a name that the file does not declare.
fn is_dangling(site: NodeRef) -> bool {
    match [site, site.parent()].into_iter().find(|it| it.is_any(&[ExportDefaultDeclaration, ExportSpecifier])) {
        Some(export) => export.first_child().is_unbound(),
        None => site.symbol().is_none() && site.initializer().is_some_and(NodeRef::is_unbound),
    }
}

impl Names {
    fn of<'i>(unit: &'i Unit<'i>) -> Self {
        let (mut names, lines, is_script) = (Self::default(), LineIndex::new(unit.text), unit.is_script());
        for (node, name) in unit.nodes().filter_map(|node| Some((node, node.name()?))) {
            if node.is_unbound() {
                names.unbound.entry(name.to_owned()).or_default().push(lines.line_of(node.span().start));
            } else if node.is(BindingIdentifier) {
                *names.declarations.entry(name.to_owned()).or_default() += 1;
                let is_global =
                    node.block().is_some_and(|it| it.is(TSGlobalDeclaration) || is_script && it.is(Program));
                names.globals.extend(is_global.then(|| name.to_owned()));
            }
        }
        names.exports =
            unit.exports().filter(|&(_, site)| !is_dangling(site)).map(|(name, _)| name.to_owned()).collect();
        let meanings =
            |(name, site): (&'i str, _)| Meaning::of_export(site).into_iter().map(move |it| (name.to_owned(), it));
        names.meanings = unit.exports().flat_map(meanings).collect();
        let is_split = |name: &NodeRef| {
            !name.declarations().filter(|it| it.is(Function)).map(|it| it.parent().is(Program)).all_equal()
        };
        names.split_overloads = unit.top_bindings().filter(is_split).map(|it| lines.line_of(it.span().start)).collect();
        let blocks = unit.nodes().filter(|node| node.is_any(&[TSExternalModuleDeclaration, TSGlobalDeclaration]));
        (names.is_script, names.ambient_blocks) =
            (is_script, blocks.map(|it| lines.line_of(it.span().start)).collect());
        names.stars = unit.stars().filter_map(NodeRef::name).map(str::to_owned).collect();
        names
    }
}

impl LostNames {
    pub fn of(difference: &Difference) -> Result<Self> {
        if !difference.may_unbind && !difference.is_deleted || difference.before.text.is_empty() {
            return Ok(Self::default());
        }
        let [was, now] = [&difference.before, &difference.after].map(|it| with_unit(it, |_, unit| Ok(Names::of(unit))));
        let (was, now) = (was?, now?);
        let followed: FxHashSet<_> = difference.lost.iter().filter(|it| it.is_followed).map(|it| &it.name).collect();
        let lost = |was: &FxHashSet<String>, now| {
            was.difference(now).filter(|it| !followed.contains(it)).cloned().sorted().collect_vec()
        };
        let is_newly_unbound = |(name, lines): &(String, Vec<usize>)| {
            now.declarations.get(name) < was.declarations.get(name)
                && lines.len() > was.unbound.get(name).map_or(0, Vec::len)
        };
        let globals = lost(&was.globals, &now.globals);
        Ok(match difference.is_deleted {
            // Its importers are named as such.
            true => Self { globals, ..Self::default() },
            false => Self {
                unbound: now.unbound.clone().into_iter().filter(is_newly_unbound).sorted().collect(),
                exports: lost(&was.exports, &now.exports),
                stars: lost(&was.stars, &now.stars),
                globals,
                ambient_blocks: if was.is_script == now.is_script || was.ambient_blocks.is_empty() {
                    Vec::new()
                } else {
                    now.ambient_blocks.clone()
                },
                halves: was
                    .meanings
                    .difference(&now.meanings)
                    .filter(|(name, _)| now.exports.contains(name) && !followed.contains(name))
                    .cloned()
                    .sorted()
                    .collect(),
                split_overloads: if was.split_overloads.is_empty() { now.split_overloads.clone() } else { Vec::new() },
            },
        })
    }

    pub fn has_public(&self) -> bool {
        !(self.exports.is_empty() && self.stars.is_empty() && self.globals.is_empty() && self.halves.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.unbound.is_empty()
            && self.split_overloads.is_empty()
            && self.ambient_blocks.is_empty()
            && !self.has_public()
    }

    pub fn warnings(&self, index: &Index, path: &str) -> Vec<String> {
        let mut here: FxHashMap<&str, _> = self.unbound.iter().map(|(name, lines)| (&**name, lines)).collect();
        let mut listed = |name: &str, others: Vec<NodeRef>| {
            let own = here.remove(name).and_then(|lines| places::listed(lines.iter().map(|&line| (path, line))));
            Some(own.into_iter().chain(report::places(others)).join(", ")).filter(|at| !at.is_empty())
        };
        let mut warnings = Vec::new();
        let starred = self.stars.iter().filter_map(|specifier| index.resolver.resolve(path, specifier));
        let passed_on = starred.flat_map(|module| index.exported_names(&module)).collect_vec();
        for name in self.exports.iter().map(String::as_str).chain(passed_on).unique() {
            let at = listed(name, broken_imports(index, path, name, MOST_REEXPORTS));
            warnings
                .extend(at.map(|at| format!("`{name}` is no longer exported by {path}, but is still used at {at}.")));
        }
        if !self.exports.is_empty() || !self.stars.is_empty() {
            let at = report::places(index.escapes(|module| index.passes_on(module, path)));
            warnings.extend(at.map(|at| {
                format!("{path} has lost an export, and the whole module is used as an object at {at}. Check these.")
            }));
        }
        for (name, gone) in &self.halves {
            let Some((site, word)) =
                index.unit(path).and_then(|unit| unit.exports().find(|it| it.0 == name)).map(|it| (it.1, it.0))
            else {
                continue;
            };
            let uses = index.uses(index.definition(site).declared().unwrap_or(site), word, true).sure;
            let at = listed(
                name,
                uses.into_iter().filter(|&it| it.unit.path != path && Meaning::of_use(it) == Some(*gone)).collect(),
            );
            let half = if *gone == Meaning::Type { "type" } else { "value" };
            warnings.extend(
                at.map(|at| format!("The {half} `{name}` is no longer exported by {path}, but is still used at {at}.")),
            );
        }
        let split = places::listed(self.split_overloads.iter().map(|&line| (path, line)));
        warnings
            .extend(split.map(|at| format!("Only some overloads are exported at {at}. Export all of them, or none.")));
        let blocks = places::listed(self.ambient_blocks.iter().map(|&line| (path, line)));
        let turn = "The file has become a module or stopped being one, which changes what `declare` means";
        warnings.extend(blocks.map(|at| format!("{turn} at {at}.")));
        for name in &self.globals {
            let at = listed(name, uses_of_global(index, path, name));
            warnings
                .extend(at.map(|at| format!("The global `{name}` is gone from {path}, but is still used at {at}.")));
        }
        for (name, _) in &self.unbound {
            let at = listed(name, Vec::new());
            warnings
                .extend(at.map(|at| format!("`{name}` is no longer declared or imported, but is still used at {at}.")));
        }
        warnings
    }
}

/// Whether asking a module for the name ends at `loser`, which does not have it.
fn ends_at<'i>(index: &Index<'i>, mut module: &'i str, name: &str, loser: &str) -> bool {
    for _ in 0..MOST_REEXPORTS {
        let Some(site) = index.export_site(module, name) else { return index.passes_on(module, loser) };
        let local = site.parent().first_child();
        let imported = local.binding().map_or(local, |binding| binding.parent().first_child());
        match index.module_asked(imported).filter(|_| imported.name() == Some(name)) {
            Some(next) => module = next,
            None => return site.unit.path == loser,
        }
    }
    // They go round in a circle.
    true
}

/// What asks the module for a name that it has lost, and the uses of what that imports.
fn broken_imports<'i>(index: &Index<'i>, loser: &str, name: &str, steps: usize) -> Vec<NodeRef<'i>> {
    let units =
        if name == "default" { index.importers(|_| true, |path| path == loser) } else { index.units_with(name) };
    let asks = |node: &NodeRef| {
        node.name() == Some(name) && !node.is(BindingIdentifier) || name == "default" && node.is(ImportDefaultSpecifier)
    };
    let is_broken = |&node: &NodeRef<'i>| {
        let meant = if node.is(ImportDefaultSpecifier) { node.first_child() } else { node };
        let is_lost = || index.module_asked(node).is_some_and(|module| ends_at(index, module, name, loser));
        index.definition(meant) == Definition::Unknown && is_lost()
    };
    let with_uses = |node: NodeRef<'i>| {
        let item = match node.parent() {
            _ if node.is(ImportDefaultSpecifier) => node,
            access if access.is_required() => access.parent(),
            item => item,
        };
        let is_import = item.is_any(&[ImportSpecifier, ImportDefaultSpecifier, BindingProperty, VariableDeclarator]);
        let local = item.descendants().find(|it| is_import && it.is(BindingIdentifier));
        let alias =
            item.descendants().last().and_then(NodeRef::name).filter(|it| item.is(ExportSpecifier) && *it != name);
        let further =
            alias.zip(steps.checked_sub(1)).map(|(alias, steps)| broken_imports(index, node.unit.path, alias, steps));
        [node].into_iter().chain(local.into_iter().flat_map(NodeRef::references)).chain(further.into_iter().flatten())
    };
    units.into_iter().flat_map(Unit::nodes).filter(asks).filter(is_broken).flat_map(with_uses).collect()
}

/// None if another file declares it too.
fn uses_of_global<'i>(index: &Index<'i>, loser: &str, name: &str) -> Vec<NodeRef<'i>> {
    let units = index.units_with(name).into_iter().filter(|unit| unit.path != loser);
    let nodes = units.flat_map(|unit| unit.named(name)).collect_vec();
    let is_declared = nodes.iter().any(|&node| node.is(BindingIdentifier) && index.reach(node) == Reach::Global);
    let is_on_window =
        |node: &NodeRef| node.object().is_some_and(|it| matches!(it.name(), Some("window" | "globalThis" | "self")));
    nodes.into_iter().filter(|node| !is_declared && (node.is_unbound() || is_on_window(node))).collect()
}
