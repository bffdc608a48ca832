//! What a module exports, in the syntax of ES modules or of CommonJS.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use oxc_ast::ast::{self, Declaration};
use oxc_semantic::NodeId;

use super::{Definition, Index, NodeRef, Unit};

#[derive(Default)]
pub(super) struct Exports {
    /// Each with the node that gives the name; for `export default`, the statement.
    names: Vec<(String, NodeId)>,
    /// The specifiers of `export *`, and of `require`s that are exported whole.
    stars: Vec<NodeId>,
    /// The value of `module.exports =` or `export =`.
    whole: Option<NodeId>,
    is_commonjs: bool,
}

impl Exports {
    fn of<'a>(unit: &'a Unit<'a>) -> Self {
        let mut exports = Self::default();
        for statement in &unit.semantic.nodes().program().body {
            exports.read_statement(unit.node(statement.node_id()));
        }
        if unit.text.contains("exports") {
            unit.nodes().filter(|node| node.is_exports_object()).for_each(|object| exports.read_commonjs(object));
        }
        exports
    }

    fn add(&mut self, name: NodeRef) {
        self.names.extend(name.key_name().map(|text| (text.to_owned(), name.id)));
    }

    fn read_statement(&mut self, statement: NodeRef) {
        let mut add = |id| self.add(statement.to(id));
        match statement.kind() {
            AstKind::ExportDeclaration(export) => match &export.declaration {
                Declaration::VariableDeclaration(list) => {
                    let names = list.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
                    names.for_each(|name| add(name.node_id()));
                }
                other => other.id().into_iter().for_each(|name| add(name.node_id())),
            },
            AstKind::ExportNamedDeclaration(ast::ExportNamedDeclaration { specifiers, .. })
            | AstKind::ExportFromDeclaration(ast::ExportFromDeclaration { specifiers, .. }) => {
                specifiers.iter().for_each(|item| add(item.exported.node_id()));
            }
            AstKind::ExportAllDeclaration(export) => match &export.exported {
                Some(name) => add(name.node_id()),
                None => self.stars.push(export.source.node_id()),
            },
            AstKind::ExportDefaultDeclaration(_) => self.names.push(("default".to_owned(), statement.id)),
            AstKind::TSExportAssignment(_) => self.read_whole(statement.first_child().final_value()),
            _ => {}
        }
    }

    fn read_commonjs(&mut self, object: NodeRef) {
        self.is_commonjs = true;
        if let Some(value) = object.assigned_value().filter(|_| object.as_access().is_some()) {
            // In `var app = module.exports = {}`, the members are added to `app`.
            match object.ancestors().find(|around| !around.is(AssignmentExpression)) {
                Some(holder) if holder.is(VariableDeclarator) => self.whole = Some(holder.first_child().id),
                _ => self.read_whole(value.final_value()),
            }
        } else if let Some(key) = object.property().filter(|_| object.parent().assigned_value().is_some()) {
            self.add(key);
        }
    }

    fn read_whole(&mut self, value: NodeRef) {
        (self.whole, self.is_commonjs) = (Some(value.id), true);
        value.keys().filter(|_| value.is(ObjectExpression)).for_each(|key| self.add(key));
        let passed_on = value.spreads().chain([value]).filter_map(NodeRef::required);
        self.stars.extend(passed_on.map(|specifier| specifier.id));
    }
}

impl<'a> Unit<'a> {
    fn own_exports(&'a self) -> &'a Exports {
        self.exports.get_or_init(|| Exports::of(self))
    }

    /// Each name that the file exports itself, with the node that gives it.
    pub fn exports(&'a self) -> impl Iterator<Item = (&'a str, NodeRef<'a>)> {
        self.own_exports().names.iter().map(|(name, id)| (&**name, self.node(*id)))
    }

    pub fn export(&'a self, name: &str) -> Option<NodeRef<'a>> {
        self.exports().find(|&(known, _)| known == name).map(|(_, site)| site)
    }

    pub fn stars(&'a self) -> impl Iterator<Item = NodeRef<'a>> {
        self.own_exports().stars.iter().map(|&id| self.node(id))
    }

    pub fn whole_export(&'a self) -> Option<NodeRef<'a>> {
        self.own_exports().whole.map(|id| self.node(id))
    }
}

impl NodeRef<'_> {
    /// `exports` or `module.exports`.
    pub fn is_exports_object(self) -> bool {
        let is_free = |node: Self, name| node.name() == Some(name) && node.is_unbound();
        let is_of_module = |(object, key): (Self, Self)| is_free(object, "module") && key.key_name() == Some("exports");
        is_free(self, "exports") || self.as_access().is_some_and(is_of_module)
    }

    pub fn is_whole_export(self) -> bool {
        self.unit.whole_export() == Some(self)
    }
}

/// Whether a text may pass on another module's names without spelling them.
fn may_export_all(text: &str) -> bool {
    let is_star = |rest: &str| rest.trim_start().trim_start_matches("type").trim_start().starts_with('*');
    text.split("export").skip(1).any(is_star) || (text.contains("module.exports") && text.contains("require("))
}

impl<'i> Index<'i> {
    /// The node by which a module exports a name, in it or behind its `export *`s.
    pub fn export_site(&self, module: &'i str, name: &str) -> Option<NodeRef<'i>> {
        let key = (module, name.to_owned());
        let known = self.exported.borrow().get(&key).copied();
        known.unwrap_or_else(|| {
            let site = self.export_sites(module, name).first().copied();
            self.exported.borrow_mut().insert(key, site);
            site
        })
    }

    /// More than one if several `export *`s bring the name.
    pub fn export_sites(&self, module: &'i str, name: &str) -> Vec<NodeRef<'i>> {
        let mut sites = Vec::new();
        self.follow_stars(module, |path| {
            let unit = self.unit_if(path, |text| text.contains(name) || may_export_all(text))?;
            sites.extend(unit.export(name));
            (unit.export(name).is_none() && name != "default").then_some(unit)
        });
        sites
    }

    /// All that an `export *` of the module passes on.
    pub fn exported_names(&self, module: &str) -> Vec<&'i str> {
        let modules = self.script(module).map(|module| self.follow_stars(module, |path| self.unit(path)));
        let units = modules.into_iter().flatten().filter_map(|path| self.unit(path));
        units.flat_map(Unit::exports).map(|(name, _)| name).filter(|name| *name != "default").collect()
    }

    /// Whether a module is this one, or is behind its `export *`s.
    pub fn passes_on(&self, barrel: &'i str, module: &str) -> bool {
        self.follow_stars(barrel, |path| self.unit_if(path, may_export_all)).contains(&module)
    }

    /// A module and those behind its `export *`s, nearest first. It looks behind those that `open` gives.
    fn follow_stars(&self, module: &'i str, mut open: impl FnMut(&'i str) -> Option<&'i Unit<'i>>) -> Vec<&'i str> {
        let (mut modules, mut next) = (vec![module], 0);
        while let Some(&path) = modules.get(next) {
            let starred = open(path).into_iter().flat_map(Unit::stars).filter_map(|star| self.module(star).path());
            modules.extend(starred.filter(|path| !modules.contains(path)).collect::<Vec<_>>());
            next += 1;
        }
        modules
    }

    /// The files that have an `export *` or the like.
    pub fn barrels(&self) -> Vec<&'i Unit<'i>> {
        let likely = self.scripts.iter().filter(|(_, text)| may_export_all(text));
        likely.filter_map(|(path, _)| self.unit(path)).filter(|unit| unit.stars().next().is_some()).collect()
    }

    pub fn export(&self, module: &'i str, name: &str) -> Option<Definition<'i>> {
        self.export_site(module, name).map(|site| self.definition(site))
    }

    /// What `require` gives: the one thing that a module is, or else the module.
    pub fn whole(&self, module: Definition<'i>) -> Definition<'i> {
        let may_be_one_thing = |text: &str| text.contains("module.exports") || text.contains("export =");
        let value = module.path().and_then(|path| self.unit_if(path, may_be_one_thing)?.whole_export());
        let is_one_thing = |value: &NodeRef| {
            value.is_function() || value.is_any(&[IdentifierReference, BindingIdentifier, CallExpression, Class])
        };
        value.filter(is_one_thing).and_then(|value| self.definition(value).known()).unwrap_or(module)
    }

    /// What `import { name } from` gives, from the module that `import` names.
    pub(super) fn imported(&self, import: NodeRef<'i>, name: &str) -> Option<Definition<'i>> {
        let module = self.module(import.specifier()?);
        let Definition::Module(path) = module else { return Some(module) };
        let from_commonjs = || {
            let unit = self.unit(path).filter(|unit| unit.own_exports().is_commonjs)?;
            if name == "default" {
                Some(self.whole(module))
            } else {
                self.member(&self.shape(unit.whole_export()?), name)
            }
        };
        self.export(path, name).or_else(from_commonjs)
    }

    /// What `exports.key = value` or `module.exports = { key: value }` exports. A name is only passed on.
    pub(super) fn commonjs_export(&self, key: NodeRef<'i>, value: NodeRef<'i>) -> Definition<'i> {
        if value.is_top_level() || value.is_required() { self.definition(value) } else { Definition::Declared(key) }
    }
}
