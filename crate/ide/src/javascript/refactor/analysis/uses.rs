//! Every use of a declaration: each name that reads like it is asked what it means.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use rustc_hash::FxHashSet;
use workspace::paths::{is_declaration_file, split_extension};

use super::shape::Shape;
use super::{Definition, Index, NodeRef, Unit};

/// A place that may be a use.
pub struct UncertainUse<'i> {
    pub unit: &'i Unit<'i>,
    pub offset: usize,
    /// None in a comment, and in code that could not be parsed.
    pub node: Option<NodeRef<'i>>,
    pub reason: &'static str,
}

#[derive(Default)]
pub struct Uses<'i> {
    /// With the declarations. In `({ total } = cart)`, the property stands for the key, and its name for the variable.
    pub sure: Vec<NodeRef<'i>>,
    pub uncertain: Vec<UncertainUse<'i>>,
}

impl<'i> Uses<'i> {
    /// The places where the name stands in code that could not be parsed.
    pub fn of_unparsed(unit: &'i Unit<'i>, name: &str) -> Self {
        let uncertain_use = |offset| {
            let reason = if unit.is_markup(offset) { UNREAD_MARKUP } else { "it is in code with a syntax error" };
            UncertainUse { unit, offset, node: None, reason }
        };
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
const UNREAD_MARKUP: &str = "it is in a template that could not be read";
const IN_MARKUP: &str = "a template may mean it by this name";
const UNKNOWN_MODULE: &str = "the import could not be followed";

impl<'i> Index<'i> {
    /// Asks nothing of other files, so that an edit can tell whether it needs them.
    pub fn reach(&self, name: NodeRef<'i>) -> Reach {
        let is_it =
            |site| site == name || self.definition(name).known().is_some_and(|own| own == self.definition(site));
        let is_export = || name.unit.exports().map(|(_, site)| site).chain(name.unit.whole_export()).any(is_it);
        match name.block().map(|block| block.kind().ty()) {
            None if name.is(PrivateIdentifier) => Reach::File,
            None if name.name().is_none() || is_export() => Reach::Export,
            None => Reach::Member,
            _ if name.owner().is_some() || name.is_namespace_export() => Reach::Member,
            Some(TSGlobalDeclaration) => Reach::Global,
            Some(TSExternalModuleDeclaration) => Reach::Export,
            Some(Program) if name.unit.is_script() => Reach::Global,
            _ if (may_be_exported(name) || !self.is_declaration(name)) && is_export() => Reach::Export,
            _ => Reach::File,
        }
    }

    /// The uses that read `name`. With `follows_aliases`, also those under the names that imports and exports give.
    pub fn uses(&self, declaration: NodeRef<'i>, name: &'i str, follows_aliases: bool) -> Uses<'i> {
        let reach = self.reach(declaration);
        let units = |name: &str| if reach == Reach::File { vec![declaration.unit] } else { self.units_with(name) };
        let first = units(name);
        let family = self.family_of(declaration, name, reach, &first);
        let mut search = Search { index: self, home: declaration.unit, reach, family, uses: Uses::default() };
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
            for &found in search.uses.sure.iter().skip(known).filter(|_| follows_aliases) {
                match alias_of(found) {
                    Some((local, Reach::File)) => pending.push((unit, local)),
                    Some(("default", _)) => pending.extend(self.default_importers(unit)),
                    Some((exported, _)) if !exported_as.contains(&exported) => {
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
        if reach != Reach::File {
            let is_default = |node: &NodeRef| alias_of(*node).is_some_and(|(alias, _)| alias == "default");
            let is_renamable = name == "default" || search.uses.sure.iter().any(is_default);
            self.note_foreign_importers(declaration.unit.path, name, is_renamable && follows_aliases);
        }
        search.uses.sure.sort_by_key(|node| (node.unit.path, node.span().start));
        search.uses
    }

    /// The declarations that must have one name. A member goes with what it overrides or implements and
    /// with all that override those; an export goes with its twin in a declaration file.
    fn family_of(&self, own: NodeRef<'i>, name: &str, reach: Reach, units: &[&'i Unit<'i>]) -> FxHashSet<NodeRef<'i>> {
        let declared = |node| self.definition(node).declared();
        let mut family = FxHashSet::from_iter([own]);
        if reach == Reach::Export {
            let twins = units.iter().filter(|unit| unit.is_twin_of(own.unit));
            family.extend(twins.filter_map(|unit| declared(unit.export(name)?)));
        } else if reach == Reach::Member {
            let keys = units.iter().flat_map(|unit| unit.named(name)).filter(|&key| self.is_declaration(key));
            let group = |key| self.relatives(key, name).into_iter().filter_map(declared).chain([key]).collect();
            let mut groups: Vec<Vec<NodeRef>> = keys.map(group).collect();
            while let Some(joined) = groups.iter().position(|group| group.iter().any(|key| family.contains(key))) {
                family.extend(groups.swap_remove(joined));
            }
        }
        family
    }

    /// The names under which other files may hold a module's default export.
    fn default_importers(&self, module: &'i Unit<'i>) -> Vec<(&'i Unit<'i>, &'i str)> {
        let is_imported = |name: &NodeRef| {
            name.parent().is_any(&[ImportDefaultSpecifier, TSImportEqualsDeclaration])
                || name.initializer().is_some_and(NodeRef::is_required)
        };
        let names = |unit: &'i Unit<'i>| {
            let bindings = unit.nodes().filter(|node| node.is(BindingIdentifier)).filter(is_imported);
            bindings.filter_map(NodeRef::name).chain(["default"]).map(move |name| (unit, name))
        };
        self.importers(|_| true, |path| path == module.path).into_iter().flat_map(names).collect()
    }

    /// Where a module for which `is_wanted` holds is used as one object, and not just for a member by name.
    pub fn escapes(&self, is_wanted: impl Fn(&'i str) -> bool) -> Vec<NodeRef<'i>> {
        let holds_module = |name: NodeRef| {
            name.parent().is(ImportNamespaceSpecifier)
                || name.initializer().is_some_and(|value| value.required().is_some() || value.is(AwaitExpression))
        };
        let may_be_module = |node: &NodeRef| match node.is(IdentifierReference) {
            true => node.binding().is_some_and(holds_module),
            false => node.is(ImportExpression) || node.required().is_some(),
        };
        let value_of = |node: NodeRef<'i>| self.shape(node.with_wrappers()).awaited();
        let is_it = |&node: &NodeRef<'i>| matches!(value_of(node).base(), Shape::Module(path) if is_wanted(path));
        let importers = self.importers(|mention| mention.is_whole, |path| self.script(path).is_some_and(&is_wanted));
        let nodes = importers.into_iter().flat_map(Unit::nodes);
        nodes.filter(|node| may_be_module(node) && !is_taken_apart(node.with_wrappers()) && is_it(node)).collect()
    }
}

impl Unit<'_> {
    /// Whether one of the two is the other's declaration file.
    pub fn is_twin_of(&self, other: &Unit) -> bool {
        split_extension(self.path).0 == split_extension(other.path).0
            && is_declaration_file(self.path) != is_declaration_file(other.path)
    }
}

/// Spares a look at each of the file's exports for a name that stands in nothing like one.
fn may_be_exported(name: NodeRef) -> bool {
    let holders = [ExportSpecifier, ExportDefaultDeclaration, TSExportAssignment, AssignmentExpression, ObjectProperty];
    name.is_whole_export()
        || name.declarations().any(|it| it.closest(&[ExportDeclaration, ExportDefaultDeclaration]).is_some())
        || name.declarations().any(|it| it.parent().is_any(&holders))
        || name.references().any(|it| it.with_wrappers().parent().is_any(&holders))
}

/// Whether what happens to this value can be followed by name.
fn is_taken_apart(value: NodeRef) -> bool {
    let parent = value.parent();
    match parent.kind().ty() {
        VariableDeclarator => !matches!(parent.first_child().kind(), AstKind::ObjectPattern(it) if it.rest.is_some()),
        ExpressionStatement | ExportSpecifier | ExportDefaultDeclaration | NewExpression => true,
        CallExpression => parent.first_child() == value || parent.mocked_module().is_some(),
        SpreadElement => parent.parent().is_whole_export(),
        AssignmentExpression => value.is_whole_export(),
        _ => value.property().and_then(NodeRef::key_name).is_some(),
    }
}

/// The other name that an import or export gives to this one, and how far that is seen.
fn alias_of(node: NodeRef<'_>) -> Option<(&str, Reach)> {
    let (parent, grandparent) = (node.parent(), node.parent().parent());
    let (alias, reach) = match parent.kind() {
        _ if node.is_whole_export() || parent.is_whole_export() => return Some(("default", Reach::Export)),
        AstKind::ImportSpecifier(item) => (node.to(item.local.node_id()), Reach::File),
        AstKind::ExportSpecifier(item) => (node.to(item.exported.node_id()), Reach::Export),
        AstKind::BindingProperty(property) => (node.to(property.value.node_id()), Reach::File),
        AstKind::ObjectProperty(_) if grandparent.is_whole_export() => (parent.key()?, Reach::Export),
        AstKind::AssignmentExpression(_) => {
            (parent.first_child().as_access().filter(|(object, _)| object.is_exports_object())?.1, Reach::Export)
        }
        _ if parent.is(ExportDefaultDeclaration) || grandparent.is(ExportDefaultDeclaration) => {
            return Some(("default", Reach::Export));
        }
        _ if grandparent.is(VariableDeclarator) && parent.is_required() => (grandparent.first_child(), Reach::File),
        _ => return None,
    };
    Some((alias.name()?, reach))
}

struct Search<'s, 'i> {
    index: &'s Index<'i>,
    home: &'i Unit<'i>,
    reach: Reach,
    family: FxHashSet<NodeRef<'i>>,
    uses: Uses<'i>,
}

impl<'i> Search<'_, 'i> {
    fn add_uncertain(&mut self, node: NodeRef<'i>, reason: &'static str) {
        self.uses.uncertain.push(UncertainUse { unit: node.unit, offset: node.span().start, node: Some(node), reason });
    }

    fn is_ours(&self, definition: Definition<'i>) -> bool {
        definition.declared().is_some_and(|name| self.family.contains(&name))
    }

    fn look_in(&mut self, unit: &'i Unit<'i>, name: &str) {
        let is_ambient = || is_declaration_file(self.home.path) || !self.home.is_script();
        let is_ambient_global = self.reach == Reach::Global && is_ambient();
        for node in unit.named(name) {
            let definition = self.index.definition(node);
            // A declaration may have no definition of its own, as an import from a package has none.
            let is_same_binding = self.family.contains(&node.binding().unwrap_or(node));
            if self.is_ours(definition)
                || is_same_binding
                || self.is_mocked_by(node)
                || is_ambient_global && node.is_unbound()
            {
                self.uses.sure.push(node);
            } else if let Some(reason) = self.why_uncertain(node, definition) {
                self.add_uncertain(node, reason);
            }
            let property = node.parent();
            if property.is(AssignmentTargetPropertyIdentifier) && property.first_child() == node {
                match self.index.member(&self.index.shape(property.parent()), name) {
                    Some(definition) if self.is_ours(definition) => self.uses.sure.push(property),
                    None if self.reach == Reach::Member => self.add_uncertain(node, UNKNOWN_TYPE),
                    _ => {}
                }
            }
        }
        self.uses.uncertain.extend(Uses::of_unparsed(unit, name).uncertain);
        // What a Svelte component exports are its props.
        let takes_props =
            || self.home.component.is_some() && !self.index.specifiers_of(unit, self.home.path).is_empty();
        if unit.component.is_some() && (self.reach == Reach::Member || self.reach == Reach::Export && takes_props()) {
            let keys = unit.template.key_offsets(unit.text, name).into_iter();
            self.uses.uncertain.extend(keys.map(|offset| UncertainUse { unit, offset, node: None, reason: IN_MARKUP }));
        }
        // In JavaScript the types are written in comments, which have no scopes.
        if unit.semantic.source_type().is_javascript() && self.reach != Reach::Member {
            let is_here = self.uses.sure.last().is_some_and(|node| node.unit.path == unit.path);
            let is_type = |(_, lead): &(usize, &str)| !lead.starts_with('@') && (is_here || lead.contains("import("));
            for (offset, _) in unit.in_doc_braces(name).into_iter().filter(is_type) {
                self.uses.uncertain.push(UncertainUse { unit, offset, node: None, reason: "it is in a JSDoc type" });
            }
        }
    }

    /// Whether this key of a mock's factory stands in for our export.
    fn is_mocked_by(&self, key: NodeRef<'i>) -> bool {
        let module = key.mock_of_key().and_then(NodeRef::mocked_module).and_then(|it| self.index.module(it).path());
        module
            .zip(key.name())
            .and_then(|(module, name)| self.index.export(module, name))
            .is_some_and(|it| self.is_ours(it))
    }

    /// Whether the file mocks a module that has our export, or is such a mock.
    fn may_stand_in(&self, unit: &'i Unit<'i>, name: &str) -> bool {
        let has_it = |module| self.index.export(module, name).is_some_and(|it| self.is_ours(it));
        let mut mocked = unit.nodes().filter_map(NodeRef::mocked_module).filter_map(|it| self.index.module(it).path());
        let stem = |path| split_extension(path).0.replace("__mocks__/", "");
        unit.path.contains("__mocks__/") && stem(unit.path) == stem(self.home.path)
            || unit.text.contains("ock") && mocked.any(has_it)
    }

    fn why_uncertain(&self, node: NodeRef<'i>, definition: Definition<'i>) -> Option<&'static str> {
        let is_import = node.parent().is_any(&[ImportSpecifier, ExportSpecifier]) && node.symbol().is_none();
        let is_key = is_key(node) && !is_import;
        match (self.reach, definition) {
            (Reach::Global, Definition::Unknown) if node.is_unbound() => {
                Some("it may be this global, if both scripts are loaded together")
            }
            (Reach::Global, Definition::Unknown) => {
                let object = node.parent().as_access()?.0;
                matches!(object.name()?, "window" | "globalThis" | "self").then_some("it may be this global")
            }
            (Reach::Export, Definition::Unknown) if is_import || is_key && is_from_module(node) => Some(UNKNOWN_MODULE),
            (Reach::Export, Definition::Unknown | Definition::Declared(_))
                if (is_key || node.unit.export(node.name()?) == Some(node))
                    && self.may_stand_in(node.unit, node.name()?) =>
            {
                Some("it may be a mock of it")
            }
            (Reach::Member, Definition::Unknown) if is_key => Some(UNKNOWN_TYPE),
            // A template sees props by their bare names, and refs without their `value`.
            (Reach::Member, Definition::Unknown | Definition::External)
                if node.unit.is_markup(node.span().start) && node.symbol().is_none() && !node.is_string() =>
            {
                Some(IN_MARKUP)
            }
            (Reach::Member, Definition::Declared(_)) if self.may_have_to_fit(node) => {
                Some("the object may be meant to have this member")
            }
            (Reach::Member, Definition::External) if node.is_string() && may_be_a_key(node) => {
                Some("the string may name this member")
            }
            _ => None,
        }
    }

    /// A key of an object literal that is given no type, when ours is a member of a type.
    fn may_have_to_fit(&self, key: NodeRef<'i>) -> bool {
        let is_of_a_type =
            |key: &NodeRef| key.owner().is_some_and(|it| it.is_any(&[TSInterfaceDeclaration, TSTypeLiteral]));
        let typed = |object| self.index.member(&self.index.expected_of(object)?, key.name()?);
        key.owner().is_some_and(|owner| owner.is(ObjectExpression) && typed(owner).is_none())
            && self.family.iter().any(is_of_a_type)
    }

    /// Once a module is handed around as an object, any `x.name` may be its export.
    fn add_escapes(&mut self, names: &[&'i str]) {
        let index = self.index;
        let has_it = |module| names.iter().filter_map(|name| index.export(module, name)).any(|it| self.is_ours(it));
        let escapes = index.escapes(has_it);
        for name in names.iter().filter(|name| !escapes.is_empty() && **name != "default") {
            let keys = index.units_with(name).into_iter().flat_map(|unit| unit.named(name));
            for key in keys.filter(|&key| is_key(key) && index.definition(key) == Definition::Unknown) {
                self.add_uncertain(key, UNKNOWN_TYPE);
            }
        }
        escapes.into_iter().for_each(|node| self.add_uncertain(node, "the whole module is used here as an object"));
    }
}

/// Whether a name is no variable's.
fn is_key(name: NodeRef) -> bool {
    name.symbol().is_none() && !name.is_unbound()
}

/// `lib.name` or `const { name } = lib`, where `lib` looks like a module.
fn is_from_module(key: NodeRef) -> bool {
    let object = if key.parent().is(BindingProperty) { key.parent().parent().initializer() } else { key.object() };
    let is_module = |value: NodeRef| {
        value.parent().is(ImportNamespaceSpecifier)
            || value.descendants().take(4).any(|node| node.is(ImportExpression) || node.name() == Some("require"))
    };
    let origin = object.map(|object| object.binding().unwrap_or(object));
    origin.is_some_and(|value| is_module(value) || value.initializer().is_some_and(is_module))
}

/// As in `"total" in cart`, `spyOn(cart, "total")` and `key: "total"` of a type.
fn may_be_a_key(string: NodeRef) -> bool {
    match string.parent().kind() {
        AstKind::BinaryExpression(test) => test.operator.is_in(),
        AstKind::CallExpression(call) => call.arguments.iter().skip(1).any(|argument| argument.node_id() == string.id),
        _ => false,
    }
}
