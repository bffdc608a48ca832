//! Every use of a declaration: each name that reads like it is asked what it means.

use oxc_ast::AstKind;
use rustc_hash::FxHashSet;
use workspace::paths::{is_declaration_file, split_extension};

use super::exports::is_required;
use super::shape::Shape;
use super::{Definition, Index, NodeRef, Unit, is_exports_object};

#[derive(Clone, Copy)]
pub struct Use<'i> {
    pub node: NodeRef<'i>,
    /// In `({ total } = cart)` one node is both a key and a variable. This says that the key is meant.
    pub is_key: bool,
}

/// A place that may be a use.
pub struct UncertainUse<'i> {
    pub unit: &'i Unit<'i>,
    pub offset: usize,
    pub reason: &'static str,
}

#[derive(Default)]
pub struct Uses<'i> {
    /// With the declarations.
    pub sure: Vec<Use<'i>>,
    pub uncertain: Vec<UncertainUse<'i>>,
}

impl<'i> Uses<'i> {
    /// The places where the name stands in code that could not be parsed.
    pub fn of_unparsed(unit: &'i Unit<'i>, name: &str) -> Self {
        let uncertain_use = |offset| UncertainUse { unit, offset, reason: "it is in code with a syntax error" };
        Self { sure: Vec::new(), uncertain: unit.unparsed_offsets(name).into_iter().map(uncertain_use).collect() }
    }
}

/// How far a declaration can be seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    File,
    /// Through imports.
    Export,
    /// Through any value that has it.
    Member,
    /// From every file, with no import.
    Global,
}

const UNKNOWN_TYPE: &str = "the object's type is not known";
const UNKNOWN_MODULE: &str = "the import could not be followed";

impl<'i> Index<'i> {
    /// Asks nothing of other files, so that an edit can tell whether it needs them.
    pub fn reach(&self, name: NodeRef<'i>) -> Reach {
        let unit = name.unit;
        let is_exported = |site: NodeRef<'i>| {
            site == name
                || self.definition(name) != Definition::Unknown && self.definition(site) == self.definition(name)
        };
        let is_export = || {
            unit.exports()
                .names
                .iter()
                .map(|&(_, id)| id)
                .chain(unit.exports().whole)
                .any(|id| is_exported(unit.node(id)))
        };
        let Some(symbol) = name.symbol() else {
            return match name.kind() {
                AstKind::PrivateIdentifier(_) => Reach::File,
                _ if name.name().is_none() || is_export() => Reach::Export,
                _ => Reach::Member,
            };
        };
        let block = name.to(unit.scoping().get_node_id(unit.scoping().symbol_scope_id(symbol)));
        match block.kind() {
            _ if name.owner().is_some() || name.is_namespace_export() => Reach::Member,
            AstKind::TSGlobalDeclaration(_) => Reach::Global,
            AstKind::TSExternalModuleDeclaration(_) => Reach::Export,
            AstKind::Program(_) if unit.is_script() => Reach::Global,
            _ if is_export() => Reach::Export,
            _ => Reach::File,
        }
    }

    /// The uses that read `name`. With `follows_aliases`, also those under the names that imports and exports give.
    pub fn uses(&self, declaration: NodeRef<'i>, name: &'i str, follows_aliases: bool) -> Uses<'i> {
        let reach = self.reach(declaration);
        let units = |name: &str| if reach == Reach::File { vec![declaration.unit] } else { self.units_with(name) };
        let mut search =
            Search { index: self, declaration, reach, family: FxHashSet::default(), uses: Uses::default() };
        let first = units(name);
        search.gather_family(&first, name);
        let mut pending: Vec<_> = first.into_iter().map(|unit| (unit, name)).collect();
        if name == "default" {
            pending.extend(self.default_importers(declaration.unit));
        }
        let (mut visited, mut exported_as) = (FxHashSet::default(), vec![name]);
        while let Some((unit, name)) = pending.pop() {
            if !visited.insert((unit.path, name)) {
                continue;
            }
            let known = search.uses.sure.len();
            search.look_in(unit, name);
            for found in search.uses.sure.iter().skip(known).filter(|_| follows_aliases) {
                match alias_of(found.node) {
                    Some((local, false)) => pending.push((unit, local)),
                    Some(("default", true)) => pending.extend(self.default_importers(unit)),
                    Some((exported, true)) if !exported_as.contains(&exported) => {
                        exported_as.push(exported);
                        pending.extend(units(exported).into_iter().map(|unit| (unit, exported)));
                    }
                    _ => {}
                }
            }
        }
        if reach == Reach::Export {
            search.add_escapes(&exported_as);
        }
        let mut uses = search.uses;
        uses.sure.sort_by_key(|found| (found.node.unit.path, found.node.span().start));
        uses.uncertain.sort_by_key(|it| (it.unit.path, it.offset));
        uses
    }

    /// The names under which other files may hold a module's default export.
    fn default_importers(&self, module: &'i Unit<'i>) -> Vec<(&'i Unit<'i>, &'i str)> {
        let names = |unit: &'i Unit<'i>| {
            let is_imported = |node: &NodeRef| {
                matches!(node.kind(), AstKind::BindingIdentifier(_))
                    && (matches!(
                        node.parent().kind(),
                        AstKind::ImportDefaultSpecifier(_) | AstKind::TSImportEqualsDeclaration(_)
                    ) || node.initializer().is_some_and(is_required))
            };
            unit.nodes().filter(is_imported).filter_map(NodeRef::name).chain(["default"]).map(move |name| (unit, name))
        };
        self.importers(|_| true, |path| path == module.path).into_iter().flat_map(names).collect()
    }

    /// Where a module for which `is_wanted` holds is used as one object, and not just for a member by name.
    pub fn escapes(&self, is_wanted: impl Fn(&'i str) -> bool) -> Vec<NodeRef<'i>> {
        let wants = |path: &str| self.script(path).is_some_and(|(path, _)| is_wanted(path));
        let is_it = |node: NodeRef<'i>| matches!(self.shape(node.with_wrappers()).awaited().base(), Shape::Module(path) if is_wanted(path));
        let holds_module = |node: &NodeRef<'i>| match node.kind() {
            AstKind::IdentifierReference(_) => {
                node.symbol().map(|symbol| node.unit.name_of(symbol)).is_some_and(|name| {
                    matches!(name.parent().kind(), AstKind::ImportNamespaceSpecifier(_))
                        || name.initializer().is_some_and(|value| {
                            value.required().is_some() || matches!(value.kind(), AstKind::AwaitExpression(_))
                        })
                })
            }
            AstKind::ImportExpression(_) => true,
            _ => node.required().is_some(),
        };
        let nodes = self.importers(|mention| mention.is_whole, wants).into_iter().flat_map(Unit::nodes);
        nodes.filter(|node| !is_taken_apart(*node)).filter(holds_module).filter(|node| is_it(*node)).collect()
    }
}

/// Whether what happens to this value can be followed by name.
fn is_taken_apart(value: NodeRef) -> bool {
    let value = value.with_wrappers();
    let parent = value.parent();
    match parent.kind() {
        AstKind::VariableDeclarator(declarator) => {
            !matches!(value.to(declarator.id.node_id()).kind(), AstKind::ObjectPattern(pattern) if pattern.rest.is_some())
        }
        AstKind::ExpressionStatement(_)
        | AstKind::ExportSpecifier(_)
        | AstKind::ExportDefaultDeclaration(_)
        | AstKind::NewExpression(_) => true,
        AstKind::CallExpression(call) => call.callee.node_id() == value.id,
        AstKind::SpreadElement(_) => value.unit.exports().whole == Some(parent.parent().id),
        AstKind::AssignmentExpression(_) => value.unit.exports().whole == Some(value.id),
        _ => parent.as_access().is_some_and(|(_, key)| key.key_name().is_some()),
    }
}

/// The other name that an import or export gives to this one, and whether other files see it.
fn alias_of(node: NodeRef<'_>) -> Option<(&str, bool)> {
    let parent = node.parent();
    let named = |id, is_exported| Some((node.to(id).name()?, is_exported));
    let is_whole = [node.id, parent.id].map(Some).contains(&node.unit.exports().whole);
    match parent.kind() {
        _ if is_whole => Some(("default", true)),
        AstKind::ImportSpecifier(item) => named(item.local.node_id(), false),
        AstKind::ExportSpecifier(item) => named(item.exported.node_id(), true),
        AstKind::BindingProperty(property) => named(property.value.node_id(), false),
        AstKind::ObjectProperty(property) if node.unit.exports().whole == Some(parent.parent().id) => {
            named(property.key.node_id(), true)
        }
        AstKind::AssignmentExpression(assignment) => {
            let (object, key) = node.to(assignment.left.node_id()).as_access()?;
            named(key.id, true).filter(|_| is_exports_object(object))
        }
        _ => match [parent.kind(), parent.parent().kind()] {
            [AstKind::ExportDefaultDeclaration(_), _] | [_, AstKind::ExportDefaultDeclaration(_)] => {
                Some(("default", true))
            }
            [_, AstKind::VariableDeclarator(declarator)] if is_required(parent) => {
                named(declarator.id.node_id(), false)
            }
            _ => None,
        },
    }
}

struct Search<'s, 'i> {
    index: &'s Index<'i>,
    declaration: NodeRef<'i>,
    reach: Reach,
    /// The declarations that must have one name.
    family: FxHashSet<NodeRef<'i>>,
    uses: Uses<'i>,
}

impl<'i> Search<'_, 'i> {
    fn declared(&self, node: NodeRef<'i>) -> Option<NodeRef<'i>> {
        if let Definition::Declared(name) = self.index.definition(node) { Some(name) } else { None }
    }

    /// A member goes with what it overrides or implements and with all that override those; an
    /// export goes with its twin in a declaration file.
    fn gather_family(&mut self, units: &[&'i Unit<'i>], name: &str) {
        self.family.insert(self.declaration);
        let own = self.declaration.unit.path;
        if self.reach == Reach::Export {
            let is_twin = |path: &str| {
                split_extension(path).0 == split_extension(own).0
                    && is_declaration_file(path) != is_declaration_file(own)
            };
            let twins = units
                .iter()
                .filter(|unit| is_twin(unit.path))
                .filter_map(|unit| self.declared(unit.node(unit.exports().get(name)?)));
            self.family.extend(twins.collect::<Vec<_>>());
        }
        if self.reach != Reach::Member {
            return;
        }
        let keys = units.iter().flat_map(|unit| unit.named(name)).filter(|&key| self.declared(key) == Some(key));
        let group = |key| {
            self.index.relatives(key, name).into_iter().filter_map(|other| self.declared(other)).chain([key]).collect()
        };
        let mut groups: Vec<Vec<NodeRef>> = keys.map(group).collect();
        while let Some(joined) = groups.iter().position(|group| group.iter().any(|key| self.family.contains(key))) {
            self.family.extend(groups.swap_remove(joined));
        }
    }

    fn add_uncertain(&mut self, node: NodeRef<'i>, reason: &'static str) {
        self.uses.uncertain.push(UncertainUse { unit: node.unit, offset: node.span().start, reason });
    }

    fn is_ours(&self, definition: Definition<'i>) -> bool {
        matches!(definition, Definition::Declared(name) if self.family.contains(&name))
    }

    fn look_in(&mut self, unit: &'i Unit<'i>, name: &str) {
        for node in unit.named(name) {
            let definition = self.index.definition(node);
            if self.is_ours(definition) || self.is_same_binding(node) || self.is_use_of_ambient(node) {
                self.uses.sure.push(Use { node, is_key: false });
            } else if let Some(reason) = self.why_uncertain(node, definition) {
                self.add_uncertain(node, reason);
            }
            if matches!(node.parent().kind(), AstKind::AssignmentTargetPropertyIdentifier(property) if property.binding.node_id() == node.id)
            {
                match self.index.member(&self.index.shape(node.parent().parent()), name) {
                    Some(definition) if self.is_ours(definition) => self.uses.sure.push(Use { node, is_key: true }),
                    None if self.reach == Reach::Member => self.add_uncertain(node, UNKNOWN_TYPE),
                    _ => {}
                }
            }
        }
        self.uses.uncertain.extend(Uses::of_unparsed(unit, name).uncertain);
        // In JavaScript the types are written in comments, which have no scopes.
        if unit.semantic.source_type().is_javascript() && self.reach != Reach::Member {
            let is_here = self.uses.sure.last().is_some_and(|found| found.node.unit.path == unit.path);
            let is_type = |(_, lead): &(usize, &str)| !lead.starts_with('@') && (is_here || lead.contains("import("));
            let types = unit.in_doc_braces(name).into_iter().filter(is_type);
            self.uses.uncertain.extend(types.map(|(offset, _)| UncertainUse {
                unit,
                offset,
                reason: "it is in a JSDoc type",
            }));
        }
    }

    /// For a declaration that has no definition of its own, such as an import from a package.
    fn is_same_binding(&self, node: NodeRef<'i>) -> bool {
        self.family.contains(&node.symbol().map_or(node, |symbol| node.unit.name_of(symbol)))
    }

    fn is_unbound(node: NodeRef) -> bool {
        matches!(node.kind(), AstKind::IdentifierReference(_)) && node.symbol().is_none()
    }

    fn is_use_of_ambient(&self, node: NodeRef<'i>) -> bool {
        let is_ambient = || is_declaration_file(self.declaration.unit.path) || !self.declaration.unit.is_script();
        self.reach == Reach::Global && Self::is_unbound(node) && is_ambient()
    }

    fn why_uncertain(&self, node: NodeRef<'i>, definition: Definition<'i>) -> Option<&'static str> {
        let parent = node.parent();
        let is_import = matches!(parent.kind(), AstKind::ImportSpecifier(_) | AstKind::ExportSpecifier(_))
            && node.symbol().is_none();
        let is_key = node.symbol().is_none() && !Self::is_unbound(node) && !is_import;
        match (self.reach, definition) {
            (Reach::Global, Definition::Unknown) if Self::is_unbound(node) => {
                Some("it may be this global, if both scripts are loaded together")
            }
            (Reach::Global, Definition::Unknown)
                if matches!(parent.as_access()?.0.name()?, "window" | "globalThis" | "self") =>
            {
                Some("it may be this global")
            }
            (Reach::Export, Definition::Unknown) if is_import => Some(UNKNOWN_MODULE),
            (Reach::Export, Definition::Unknown) if is_key && self.is_from_unknown_module(node) => Some(UNKNOWN_MODULE),
            (Reach::Member, Definition::Unknown) if is_key => Some(UNKNOWN_TYPE),
            (Reach::Member, Definition::Declared(_)) if self.may_have_to_fit(node) => {
                Some("the object may be meant to have this member")
            }
            (Reach::Member, Definition::External) if node.is_string() && may_be_a_key(node) => {
                Some("the string may name this member")
            }
            _ => None,
        }
    }

    /// `lib.name` or `const { name } = lib`, where `lib` is a module that could not be found.
    fn is_from_unknown_module(&self, key: NodeRef<'i>) -> bool {
        let object = match key.parent().kind() {
            AstKind::BindingProperty(_) => key.parent().parent().initializer(),
            _ => key.parent().as_access().map(|(object, _)| object),
        };
        let origin = |value: NodeRef<'i>| value.symbol().map_or(value, |symbol| value.unit.name_of(symbol));
        let is_module = |value: NodeRef<'i>| {
            let mut inside = value.descendants().take(4);
            matches!(value.parent().kind(), AstKind::ImportNamespaceSpecifier(_))
                || inside
                    .any(|node| matches!(node.kind(), AstKind::ImportExpression(_)) || node.name() == Some("require"))
        };
        object.map(origin).is_some_and(|value| is_module(value) || value.initializer().is_some_and(is_module))
    }

    /// A key of an object literal that is given no type, when ours is a member of a type.
    fn may_have_to_fit(&self, key: NodeRef<'i>) -> bool {
        let is_of_a_type = |key: &NodeRef| {
            key.owner().is_some_and(|(owner, _)| {
                matches!(owner.kind(), AstKind::TSInterfaceDeclaration(_) | AstKind::TSTypeLiteral(_))
            })
        };
        let is_typed = |object| {
            self.index
                .expected_of(object)
                .zip(key.name())
                .is_some_and(|(shape, name)| self.index.member(&shape, name).is_some())
        };
        key.owner().is_some_and(|(owner, _)| matches!(owner.kind(), AstKind::ObjectExpression(_)) && !is_typed(owner))
            && self.family.iter().any(is_of_a_type)
    }

    /// Once a module is handed around as an object, any `x.name` may be its export.
    fn add_escapes(&mut self, names: &[&'i str]) {
        let index = self.index;
        let escapes = index.escapes(|module| {
            names.iter().any(|name| index.export(module, name).is_some_and(|definition| self.is_ours(definition)))
        });
        if escapes.is_empty() {
            return;
        }
        escapes.into_iter().for_each(|node| self.add_uncertain(node, "the whole module is used here as an object"));
        for name in names.iter().filter(|name| **name != "default") {
            let is_open = |key: &NodeRef<'i>| {
                key.symbol().is_none() && !Self::is_unbound(*key) && index.definition(*key) == Definition::Unknown
            };
            let keys: Vec<_> =
                index.units_with(name).into_iter().flat_map(|unit| unit.named(name)).filter(is_open).collect();
            keys.into_iter().for_each(|key| self.add_uncertain(key, UNKNOWN_TYPE));
        }
    }
}

/// As in `"total" in cart`, `spyOn(cart, "total")` and `key: "total"` of a type.
fn may_be_a_key(string: NodeRef) -> bool {
    match string.parent().kind() {
        AstKind::BinaryExpression(test) => test.operator.is_in(),
        AstKind::CallExpression(call) => call.arguments.iter().skip(1).any(|argument| argument.node_id() == string.id),
        _ => false,
    }
}
