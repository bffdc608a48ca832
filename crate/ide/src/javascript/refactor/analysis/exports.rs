//! What a module exports, in the syntax of ES modules or of CommonJS.

use oxc_ast::AstKind;
use oxc_ast::ast::{Declaration, Expression};
use oxc_semantic::NodeId;

use super::{Definition, Index, NodeRef, Unit};

#[derive(Default)]
pub struct Exports {
    /// Each with the node that gives the name; for `export default`, the statement.
    pub names: Vec<(String, NodeId)>,
    /// The specifiers of `export *`, and of `require`s that are exported whole.
    pub stars: Vec<NodeId>,
    /// The value of `module.exports =` or `export =`.
    pub whole: Option<NodeId>,
    pub is_commonjs: bool,
}

fn is_unbound(node: NodeRef, name: &str) -> bool {
    matches!(node.kind(), AstKind::IdentifierReference(_)) && node.name() == Some(name) && node.symbol().is_none()
}

/// `exports` or `module.exports`.
pub fn is_exports_object(node: NodeRef) -> bool {
    is_unbound(node, "exports")
        || node
            .as_access()
            .is_some_and(|(object, key)| is_unbound(object, "module") && key.key_name() == Some("exports"))
}

/// The names that a declaration binds.
pub fn declared_names(declaration: &Declaration) -> Vec<NodeId> {
    match declaration {
        Declaration::VariableDeclaration(list) => {
            let names = list.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
            names.map(|name| name.node_id()).collect()
        }
        other => other.id().map(|name| name.node_id()).into_iter().collect(),
    }
}

impl Exports {
    fn of<'a>(unit: &'a Unit<'a>) -> Self {
        let mut exports = Self::default();
        for statement in unit.semantic.nodes().program().body.iter().map(|statement| unit.node(statement.node_id())) {
            exports.read_statement(statement);
        }
        if unit.text.contains("exports") {
            unit.nodes().filter(|node| is_exports_object(*node)).for_each(|object| exports.read_commonjs(object));
        }
        exports
    }

    fn add(&mut self, name: NodeRef) {
        self.names.extend(name.name().map(|text| (text.to_owned(), name.id)));
    }

    fn read_statement(&mut self, statement: NodeRef) {
        let names = match statement.kind() {
            AstKind::ExportDeclaration(export) => declared_names(&export.declaration),
            AstKind::ExportNamedDeclaration(export) => {
                export.specifiers.iter().map(|item| item.exported.node_id()).collect()
            }
            AstKind::ExportFromDeclaration(export) => {
                export.specifiers.iter().map(|item| item.exported.node_id()).collect()
            }
            AstKind::ExportAllDeclaration(export) => match &export.exported {
                Some(name) => vec![name.node_id()],
                None => return self.stars.push(export.source.node_id()),
            },
            AstKind::ExportDefaultDeclaration(_) => return self.names.push(("default".to_owned(), statement.id)),
            AstKind::TSExportAssignment(export) => return self.read_whole(statement.to(export.expression.node_id())),
            _ => return,
        };
        names.into_iter().for_each(|id| self.add(statement.to(id)));
    }

    fn read_commonjs(&mut self, object: NodeRef) {
        self.is_commonjs = true;
        let parent = object.parent();
        if let Some(value) = object.assigned_value().filter(|_| object.as_access().is_some()) {
            // In `var app = module.exports = {}`, the members are added to `app`.
            let mut around = object.ancestors().map(NodeRef::kind);
            match around.find(|kind| !matches!(kind, AstKind::AssignmentExpression(_))) {
                Some(AstKind::VariableDeclarator(declarator)) => self.whole = Some(declarator.id.node_id()),
                _ => self.read_whole(value),
            }
        } else if let Some((_, key)) = parent.as_access().filter(|(_, key)| key.key_name().is_some())
            && parent.assigned_value().is_some()
        {
            self.add(key);
        }
    }

    fn read_whole(&mut self, mut value: NodeRef) {
        while let AstKind::AssignmentExpression(inner) = value.kind() {
            value = value.to(inner.right.node_id());
        }
        (self.whole, self.is_commonjs) = (Some(value.id), true);
        self.stars.extend(value.required().map(|specifier| specifier.id));
        let AstKind::ObjectExpression(object) = value.kind() else { return };
        for item in object.properties.iter().map(|item| value.to(item.node_id())) {
            match item.kind() {
                AstKind::ObjectProperty(property) if item.to(property.key.node_id()).key_name().is_some() => {
                    self.add(item.to(property.key.node_id()));
                }
                AstKind::SpreadElement(spread) => {
                    self.stars.extend(item.to(spread.argument.node_id()).required().map(|specifier| specifier.id));
                }
                _ => {}
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<NodeId> {
        self.names.iter().find(|(known, _)| known == name).map(|&(_, id)| id)
    }
}

impl<'a> Unit<'a> {
    pub fn exports(&'a self) -> &'a Exports {
        self.exports.get_or_init(|| Exports::of(self))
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
        let (mut modules, mut next, mut sites) = (vec![module], 0, Vec::new());
        while let Some(&path) = modules.get(next) {
            next += 1;
            let may_have_it = self.script(path).is_some_and(|(_, text)| text.contains(name) || may_export_all(text));
            let Some(unit) = may_have_it.then(|| self.unit(path)).flatten() else { continue };
            match unit.exports().get(name) {
                Some(id) => sites.push(unit.node(id)),
                None if name == "default" => {}
                None => {
                    let starred: Vec<_> = self.starred(unit).filter(|path| !modules.contains(path)).collect();
                    modules.extend(starred);
                }
            }
        }
        sites
    }

    /// The modules whose names this one passes on.
    pub fn starred(&self, unit: &'i Unit<'i>) -> impl Iterator<Item = &'i str> {
        unit.exports().stars.iter().filter_map(|&specifier| match self.module(unit.node(specifier)) {
            Definition::Module(path) => Some(path),
            _ => None,
        })
    }

    /// The files that have an `export *` or the like.
    pub fn barrels(&self) -> Vec<&'i Unit<'i>> {
        let likely = self.scripts.iter().filter(|(_, text)| may_export_all(text));
        likely.filter_map(|(path, _)| self.unit(path)).filter(|unit| !unit.exports().stars.is_empty()).collect()
    }

    pub fn export(&self, module: &'i str, name: &str) -> Option<Definition<'i>> {
        self.export_site(module, name).map(|site| self.definition(site))
    }

    /// What `require` gives: the one thing that a module is, or else the module.
    pub fn whole(&self, module: Definition<'i>) -> Definition<'i> {
        let Definition::Module(path) = module else { return module };
        let may_be_one_thing =
            self.script(path).is_some_and(|(_, text)| text.contains("module.exports") || text.contains("export ="));
        let unit = may_be_one_thing.then(|| self.unit(path)).flatten();
        let Some(value) = unit.and_then(|unit| Some(unit.node(unit.exports().whole?))) else { return module };
        match value.kind() {
            AstKind::IdentifierReference(_) | AstKind::BindingIdentifier(_) | AstKind::CallExpression(_) => {
                Some(self.definition(value)).filter(|definition| *definition != Definition::Unknown).unwrap_or(module)
            }
            AstKind::Function(_) | AstKind::Class(_) | AstKind::ArrowFunctionExpression(_) => self.definition(value),
            _ => module,
        }
    }

    /// What `import { name } from` gives.
    pub(super) fn imported(&self, module: Definition<'i>, name: &str) -> Option<Definition<'i>> {
        let Definition::Module(path) = module else { return Some(module) };
        let from_commonjs = || {
            let unit = self.unit(path).filter(|unit| unit.exports().is_commonjs)?;
            if name == "default" {
                return Some(self.whole(module));
            }
            self.member(&self.shape(unit.node(unit.exports().whole?)), name)
        };
        self.export(path, name).or_else(from_commonjs)
    }

    /// What `exports.key = value` or `module.exports = { key: value }` exports. A name is only passed on.
    pub(super) fn commonjs_export(&self, key: NodeRef<'i>, value: NodeRef<'i>) -> Definition<'i> {
        let is_passed_on = value.symbol().is_some_and(|symbol| key.unit.is_top_level(symbol)) || is_required(value);
        if is_passed_on { self.definition(value) } else { Definition::Declared(key) }
    }
}

/// `require("m")` or `require("m").name`.
pub fn is_required(value: NodeRef) -> bool {
    value.as_access().map_or(value, |(object, _)| object).required().is_some()
}

/// `import("m")`, awaited or not.
pub fn is_dynamic_import(expression: &Expression) -> bool {
    match expression.get_inner_expression() {
        Expression::AwaitExpression(waiting) => is_dynamic_import(&waiting.argument),
        other => matches!(other, Expression::ImportExpression(_)),
    }
}
