//! Where a name is looked up, for when it finds nothing there; and what a type asks of those that fit it.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use rustc_hash::FxHashSet;
use text::Text;

use super::definition::keyed_type;
use super::shape::Shape;
use super::{Definition, Index, NodeRef, Unit};

/// A subclass of an error class has nothing else from outside.
const ERROR_MEMBERS: [&str; 6] = ["name", "message", "stack", "cause", "errors", "toString"];

pub enum Lookup {
    /// It asks the owner, which has no such member.
    Missing,
    /// Only types could tell what it asks.
    Unknown,
    Other,
}

impl NodeRef<'_> {
    fn is_optional_key(self) -> bool {
        self.unit.text.after(self.span().end).starts_with('?')
    }

    fn has_modifier(self, modifier: &str) -> bool {
        self.unit.text.part(self.parent().span().start..self.span().start).split_whitespace().any(|it| it == modifier)
    }
}

impl<'i> Index<'i> {
    /// The shape in which a use of a member is looked up.
    fn shape_asked(&self, key: NodeRef<'i>) -> Option<Shape<'i>> {
        let parent = key.parent();
        let is_key =
            parent.first_child() == key && (key.key_name().is_some() || parent.is(AssignmentTargetPropertyIdentifier));
        match parent.kind().ty() {
            _ if key.object().is_some() => key.key_name().and(key.object()).map(|object| self.shape(object)),
            _ if !is_key => None,
            BindingProperty | AssignmentTargetPropertyProperty | AssignmentTargetPropertyIdentifier => {
                Some(self.shape(parent.parent()))
            }
            JSXAttribute => Some(self.props_of(parent.parent()).unwrap_or(Shape::Unknown)),
            TSLiteralType => keyed_type(parent).map(|owner| self.shape(owner)),
            ObjectProperty => self.expected_of(parent.parent()),
            _ => None,
        }
    }

    /// The module that an import, a re-export or a key asks for a name.
    pub fn module_asked(&self, node: NodeRef<'i>) -> Option<&'i str> {
        let (item, around) = (node.parent(), node.parent().parent());
        let import = match item.kind().ty() {
            ImportDeclaration | TSImportType => item,
            ImportSpecifier | ExportSpecifier if item.first_child() == node => around,
            TSImportTypeQualifiedName if item.first_child() == node => node.closest(&[TSImportType])?,
            _ => return if let Shape::Module(path) = self.shape_asked(node)?.base() { Some(path) } else { None },
        };
        self.module(import.specifier()?).path()
    }

    /// The declarations whose members a shape has, with or without those that they inherit from.
    fn owners_in(&self, shape: Shape<'i>, with_bases: bool) -> Vec<NodeRef<'i>> {
        let (mut pending, mut visited, mut owners) = (vec![shape], FxHashSet::default(), Vec::new());
        while let Some(shape) = pending.pop() {
            let is_static = matches!(shape, Shape::Statics(_));
            match shape {
                Shape::Members(owner) | Shape::Statics(owner) if visited.insert((owner, is_static)) => {
                    owners.push(owner);
                    pending.extend(if with_bases { self.bases(owner, is_static) } else { Vec::new() });
                }
                Shape::Assigned(binding) | Shape::Prototype(binding) => owners.push(binding),
                Shape::All(parts) => pending.extend(parts.iter().cloned()),
                _ => {}
            }
        }
        owners
    }

    /// The classes, types, enums, namespaces and object literals that a name declares or is given.
    pub fn owners_declared_by(&self, name: NodeRef<'i>) -> Vec<NodeRef<'i>> {
        let value = name.initializer().map(|value| self.shape(value));
        let mut owners =
            self.owners_in(Shape::all([self.instance_of(name), self.shape(name)].into_iter().chain(value)), false);
        owners.retain(|it| it.unit.path == name.unit.path);
        owners
    }

    /// The member that the instances of what a name declares have.
    pub fn inherited(&self, holder: NodeRef<'i>, name: &str) -> Option<NodeRef<'i>> {
        self.member_declarations(&self.instance_of(holder), name).first().copied()
    }

    /// Whether a key asks what `holder` declares for a member that it does not have.
    pub fn lookup(&self, key: NodeRef<'i>, holder: Option<NodeRef<'i>>) -> Lookup {
        if key.is(PrivateIdentifier) {
            return if self.definition(key) == Definition::Unknown { Lookup::Missing } else { Lookup::Other };
        }
        let Some(name) = key.name() else { return Lookup::Other };
        let own = holder.map(|holder| self.owners_declared_by(holder)).unwrap_or_default();
        if key.is_unbound() {
            return if key.ancestors().any(|around| own.contains(&around)) { Lookup::Missing } else { Lookup::Other };
        }
        let is_of_a_type = || own.iter().any(|it| it.is_any(&[TSInterfaceDeclaration, TSTypeLiteral]));
        let is_in_literal = key.owner().is_some_and(|it| it.is(ObjectExpression));
        let Some(shape) = self.shape_asked(key).or((is_in_literal && is_of_a_type()).then_some(Shape::Unknown)) else {
            return Lookup::Other;
        };
        let asked = self.owners_in(shape.clone(), true);
        let is_in_class = |it: &NodeRef| it.is_any(&[Class, TSEnumDeclaration, TSNamespaceDeclaration]);
        match self.member(&shape, name) {
            Some(_) => Lookup::Other,
            None if asked.iter().any(|owner| own.contains(owner)) => Lookup::Missing,
            None if matches!(shape.base(), Shape::Module(_))
                || asked.first().is_some_and(is_in_class) && !self.has_unknown_base(&asked) =>
            {
                Lookup::Other
            }
            None if is_in_literal && !is_of_a_type() => Lookup::Other,
            None => Lookup::Unknown,
        }
    }

    fn has_unknown_base(&self, owners: &[NodeRef<'i>]) -> bool {
        let is_unknown = |base: &Shape| matches!(base.base(), Shape::Unknown | Shape::Prototype(_));
        owners.iter().any(|&owner| self.bases(owner, false).iter().any(is_unknown))
    }

    /// The declarations that an owner without this member no longer satisfies: what it has to implement, what
    /// overrides it, and the types that it fitted without saying so.
    pub fn demands_on(&self, owner: NodeRef<'i>, name: &str, units: &[&'i Unit<'i>]) -> Vec<NodeRef<'i>> {
        let own = self.side_of(owner, false);
        let is_abstract = |key: NodeRef| {
            key.owner().is_some_and(|it| !it.is_any(&[Class, ObjectExpression])) || key.has_modifier("abstract")
        };
        if self.member_declarations(&own, name).into_iter().any(|key| !is_abstract(key)) {
            return Vec::new();
        }
        let is_inherited = owner.is(TSInterfaceDeclaration) && !self.member_declarations(&own, name).is_empty();
        let has = |key: NodeRef| {
            key.is_optional_key()
                || key.key_name().is_none_or(|it| it == name || !self.member_declarations(&own, it).is_empty())
        };
        let counts_on_it = |&key: &NodeRef<'i>| match key.owner() {
            Some(other) if key.has_modifier("override") => {
                self.owners_in(Shape::all(self.bases(other, false)), true).contains(&owner)
            }
            Some(other) if other.is(TSEnumDeclaration) || is_inherited => false,
            Some(other) => is_abstract(key) && !key.is_optional_key() && other.keys().all(has),
            None => false,
        };
        units.iter().flat_map(|unit| unit.named(name)).filter(counts_on_it).collect()
    }

    /// Whether the type that an object literal has to fit is known, and declares this member.
    pub fn is_expected_to_have(&self, object: NodeRef<'i>, name: &str) -> bool {
        self.expected_of(object).is_some_and(|shape| !self.member_declarations(&shape, name).is_empty())
    }

    /// The owner, or one that it inherits from, that builds on a type whose members are not known, or adds to one.
    pub fn foreign_base(&self, owner: NodeRef<'i>, name: &str) -> Option<NodeRef<'i>> {
        let adds_to_library = |around: NodeRef<'i>| match around.kind() {
            AstKind::TSExternalModuleDeclaration(_) => self.module(around.first_child()).path().is_none(),
            AstKind::TSNamespaceDeclaration(_) => around.first_child().name() == Some("JSX"),
            _ => around.is(TSGlobalDeclaration),
        };
        let is_foreign = |base: &Shape| {
            matches!(
                base.base(),
                Shape::External | Shape::Unknown | Shape::Prototype(_) | Shape::Array(_) | Shape::Promise(_)
            )
        };
        let builds_on_one = |&it: &NodeRef<'i>| {
            let base = if let AstKind::Class(class) = it.kind() {
                class.heritage_expression().filter(|_| class.implements.is_empty())
            } else {
                None
            };
            let is_error =
                base.and_then(|base| it.to(base.node_id()).name()).is_some_and(|base| base.ends_with("Error"));
            let is_plain_error = is_error && !ERROR_MEMBERS.contains(&name);
            it.is_any(&[Class, TSInterfaceDeclaration])
                && !is_plain_error
                && self.bases(it, false).iter().any(is_foreign)
        };
        let own = owner.ancestors().any(adds_to_library).then_some(owner);
        own.or_else(|| self.owners_in(self.side_of(owner, false), true).into_iter().find(builds_on_one))
    }
}
