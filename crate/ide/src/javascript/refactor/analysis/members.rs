//! The declarations of a member: in its owner, in what the owner inherits, and by assignment.

use oxc_ast::AstKind;
use oxc_ast::ast::ClassElement;
use rustc_hash::FxHashSet;
use text::Text;

use super::shape::Shape;
use super::{Definition, Index, NodeRef};

impl<'a> NodeRef<'a> {
    /// The class, interface, type literal, object literal or enum of which this name declares a
    /// member, and whether that is static.
    pub fn owner(self) -> Option<(Self, bool)> {
        let member = self.parent();
        let (key, is_static) = match member.kind() {
            AstKind::MethodDefinition(method) => (method.key.node_id(), method.r#static),
            AstKind::PropertyDefinition(field) => (field.key.node_id(), field.r#static),
            AstKind::AccessorProperty(field) => (field.key.node_id(), field.r#static),
            AstKind::TSMethodSignature(method) => (method.key.node_id(), false),
            AstKind::TSPropertySignature(field) => (field.key.node_id(), false),
            AstKind::ObjectProperty(property) => (property.key.node_id(), false),
            AstKind::TSEnumMember(item) => (item.id.node_id(), true),
            AstKind::FormalParameter(parameter) if parameter.has_modifier() => (parameter.pattern.node_id(), false),
            _ => return None,
        };
        let is_owner = |around: &Self| {
            matches!(
                around.kind(),
                AstKind::Class(_)
                    | AstKind::TSInterfaceDeclaration(_)
                    | AstKind::TSTypeLiteral(_)
                    | AstKind::ObjectExpression(_)
                    | AstKind::TSEnumDeclaration(_)
            )
        };
        member
            .ancestors()
            .find(is_owner)
            .filter(|_| key == self.id && self.key_name().is_some())
            .map(|owner| (owner, is_static))
    }

    /// The names that an owner declares, each with whether it is static.
    pub(super) fn keys(self) -> Vec<(Self, bool)> {
        let of_signatures = |signatures: &[oxc_ast::ast::TSSignature]| {
            let key = |signature: &oxc_ast::ast::TSSignature| match signature {
                oxc_ast::ast::TSSignature::TSMethodSignature(method) => Some((method.key.node_id(), false)),
                oxc_ast::ast::TSSignature::TSPropertySignature(field) => Some((field.key.node_id(), false)),
                _ => None,
            };
            signatures.iter().filter_map(key).collect()
        };
        let mut keys = Vec::new();
        match self.kind() {
            AstKind::Class(class) => {
                for element in &class.body.body {
                    keys.extend(element.property_key().map(|key| (key.node_id(), element.r#static())));
                    if let ClassElement::MethodDefinition(method) = element {
                        let fields = method.value.params.items.iter().filter(|parameter| parameter.has_modifier());
                        keys.extend(fields.map(|parameter| (parameter.pattern.node_id(), false)));
                    }
                }
            }
            AstKind::TSInterfaceDeclaration(interface) => keys = of_signatures(&interface.body.body),
            AstKind::TSTypeLiteral(literal) => keys = of_signatures(&literal.members),
            AstKind::ObjectExpression(object) => {
                keys.extend(
                    object.properties.iter().filter_map(|item| Some((item.as_property()?.key.node_id(), false))),
                );
            }
            AstKind::TSEnumDeclaration(declared) => {
                keys.extend(declared.body.members.iter().map(|item| (item.id.node_id(), true)))
            }
            _ => {}
        }
        keys.into_iter().map(|(id, is_static)| (self.to(id), is_static)).collect()
    }

    /// The key of `self.name = …`.
    fn assigned_key(self, name: &str) -> Option<Self> {
        let (_, key) =
            self.parent().as_access().filter(|&(object, key)| object == self && key.key_name() == Some(name))?;
        self.parent().assigned_value().map(|_| key)
    }

    /// The first `this.name = …` of a class or a constructor function, which in JavaScript declares it.
    fn field_assigned_in(self, name: &str) -> Option<Self> {
        let is_own = |this: &Self| {
            let is_method =
                |around: Self| matches!(around.parent().kind(), AstKind::MethodDefinition(method) if !method.r#static);
            let binds_this = |around: &Self| {
                matches!(around.kind(), AstKind::Class(_))
                    || matches!(around.kind(), AstKind::Function(_)) && !is_method(*around)
            };
            this.ancestors().find(binds_this) == Some(self)
        };
        let inside = self.descendants().take_while(|_| self.unit.semantic.source_type().is_javascript());
        inside
            .filter(|node| matches!(node.kind(), AstKind::ThisExpression(_)))
            .filter(is_own)
            .find_map(|this| this.assigned_key(name))
    }
}

impl<'i> Index<'i> {
    pub(super) fn own_member(&self, owner: NodeRef<'i>, name: &str, is_static: bool) -> Option<NodeRef<'i>> {
        if let AstKind::TSNamespaceDeclaration(namespace) = owner.kind() {
            let symbol = owner.unit.binding_in(namespace.scope_id.get()?, name)?;
            return Some(owner.unit.name_of(symbol)).filter(|found| found.is_namespace_export());
        }
        owner
            .keys()
            .into_iter()
            .find(|&(key, own)| own == is_static && key.key_name() == Some(name))
            .map(|(key, _)| key)
    }

    /// What an owner extends, implements or spreads.
    pub(super) fn bases(&self, owner: NodeRef<'i>, is_static: bool) -> Vec<Shape<'i>> {
        let instance = |id| self.instance_of(self.definition(owner.to(id)));
        match owner.kind() {
            AstKind::Class(class) => {
                let base = class.heritage_expression().map(|base| base.node_id());
                if is_static {
                    return base.map(|id| self.shape(owner.to(id))).into_iter().collect();
                }
                base.into_iter()
                    .chain(class.implements.iter().map(|item| item.expression.node_id()))
                    .map(instance)
                    .collect()
            }
            AstKind::TSInterfaceDeclaration(interface) => {
                interface.extends.iter().map(|base| self.shape(owner.to(base.node_id()))).collect()
            }
            AstKind::ObjectExpression(object) => {
                let spread = object.properties.iter().rev().filter_map(|item| match owner.to(item.node_id()).kind() {
                    AstKind::SpreadElement(spread) => Some(self.shape(owner.to(spread.argument.node_id()))),
                    _ => None,
                });
                spread.collect()
            }
            _ => Vec::new(),
        }
    }

    /// Every declaration of the name that a shape has: first the one in force, then those it overrides.
    pub(super) fn member_declarations(&self, shape: &Shape<'i>, name: &str) -> Vec<NodeRef<'i>> {
        let (mut found, mut by_assignment) = (Vec::new(), Vec::new());
        let (mut pending, mut visited) = (vec![shape.clone()], FxHashSet::default());
        while let Some(shape) = pending.pop() {
            match shape {
                Shape::Members(owner) | Shape::Statics(owner) => {
                    let is_static = matches!(shape, Shape::Statics(_));
                    if visited.insert((owner, is_static)) {
                        found.extend(self.own_member(owner, name, is_static));
                        let is_instance = !is_static && matches!(owner.kind(), AstKind::Class(_));
                        by_assignment.extend(is_instance.then(|| owner.field_assigned_in(name)).flatten());
                        pending.extend(self.bases(owner, is_static).into_iter().rev());
                    }
                }
                Shape::Module(path) => {
                    found.extend(self.export_site(path, name));
                    let whole = self.unit(path).and_then(|unit| Some(unit.node(unit.exports().whole?)));
                    pending.extend(
                        whole
                            .filter(|whole| found.is_empty() && visited.insert((whole.parent(), true)))
                            .map(|whole| self.shape(whole)),
                    );
                }
                Shape::Assigned(binding) => by_assignment.extend(self.assigned_to(binding, name)),
                Shape::Prototype(binding) => {
                    for prototype in uses_of(binding).filter_map(|user| {
                        user.parent()
                            .as_access()
                            .filter(|(_, key)| key.key_name() == Some("prototype"))
                            .map(|_| user.parent())
                    }) {
                        found.extend(prototype.assigned_key(name));
                        let replaced =
                            prototype.assigned_value().filter(|value| visited.insert((value.parent(), false)));
                        pending.extend(replaced.map(|value| self.shape(value)));
                    }
                    by_assignment.extend(
                        Some(binding.parent())
                            .filter(|own| own.is_function())
                            .and_then(|own| own.field_assigned_in(name)),
                    );
                }
                Shape::All(parts) => pending.extend(parts.iter().rev().cloned()),
                _ => {}
            }
        }
        found.extend(by_assignment);
        found
    }

    /// `res.status = …` at the top level. On a value of unknown type it may just set a member that is
    /// declared elsewhere, so there only a function counts.
    fn assigned_to(&self, binding: NodeRef<'i>, name: &str) -> Option<NodeRef<'i>> {
        let is_known = || binding.parent().is_function() || !matches!(self.shape(binding).base(), Shape::Unknown);
        let declares = |key: &NodeRef<'i>| {
            let values = std::iter::successors(key.initializer(), |value| match value.kind() {
                AstKind::AssignmentExpression(inner) => Some(value.to(inner.right.node_id())),
                _ => None,
            });
            !key.ancestors().any(NodeRef::is_function)
                && (values.last().is_some_and(NodeRef::is_function) || is_known())
        };
        uses_of(binding).filter_map(|user| user.assigned_key(name)).find(declares)
    }

    /// None if the shape does not show where the member is declared.
    pub(super) fn member(&self, shape: &Shape<'i>, name: &str) -> Option<Definition<'i>> {
        let is_foreign = matches!(shape.base(), Shape::External | Shape::Array(_) | Shape::Promise(_));
        let declared = self.member_declarations(shape, name).first().map(|&key| self.definition(key));
        declared.or(is_foreign.then_some(Definition::External))
    }

    /// The shape on which the member that a key declares is found.
    fn holder_of(&self, key: NodeRef<'i>) -> Option<Shape<'i>> {
        let Some((owner, is_static)) = key.owner() else {
            return match key.symbol() {
                Some(_) => None,
                None => key.parent().as_access().map(|(object, _)| self.shape(object)),
            };
        };
        let name = match owner.kind() {
            AstKind::TSInterfaceDeclaration(interface) => self.definition(owner.to(interface.id.node_id())),
            AstKind::TSEnumDeclaration(declared) => self.definition(owner.to(declared.id.node_id())),
            AstKind::Class(_) => self.definition(owner),
            _ => Definition::Unknown,
        };
        Some(match (is_static, owner.kind(), owner.parent().kind()) {
            (true, ..) => Shape::all([Shape::Statics(owner), self.shape_of(name)]),
            (_, AstKind::ObjectExpression(_), AstKind::VariableDeclarator(declarator)) => {
                Shape::all([Shape::Members(owner), self.shape(owner.to(declarator.id.node_id()))])
            }
            (_, AstKind::ObjectExpression(_), _) => {
                Shape::all([Shape::Members(owner)].into_iter().chain(self.expected_of(owner)))
            }
            (_, _, AstKind::TSIntersectionType(_)) => self.shape(owner.parent()),
            _ => Shape::all([Shape::Members(owner), self.instance_of(name)]),
        })
    }

    /// Members called `name` outside `family` whose owner could stand in for an owner of the family, or
    /// the other way round. Types match by their members, with no `implements`.
    pub fn lookalikes(&self, family: &FxHashSet<NodeRef<'i>>, name: &str) -> Vec<NodeRef<'i>> {
        let is_declared = |key: &NodeRef<'i>| {
            key.owner()
                .is_some_and(|(owner, is_static)| !is_static && !matches!(owner.kind(), AstKind::ObjectExpression(_)))
        };
        let ours: Vec<NodeRef> = family.iter().copied().filter(is_declared).collect();
        let fits = |key: NodeRef<'i>, wanted: NodeRef<'i>| {
            let is_optional = |other: NodeRef| other.unit.text.after(other.span().end).starts_with('?');
            let has = |&(other, _): &(NodeRef<'i>, bool)| {
                is_optional(other) || other.key_name().is_none_or(|name| !self.relatives(key, name).is_empty())
            };
            wanted
                .owner()
                .is_some_and(|(owner, _)| !matches!(owner.kind(), AstKind::Class(_)) && owner.keys().iter().all(has))
        };
        let units = if ours.is_empty() || name.starts_with('#') { Vec::new() } else { self.units_with(name) };
        let others =
            units.into_iter().flat_map(|unit| unit.named(name)).filter(|key| is_declared(key) && !family.contains(key));
        others.filter(|&other| ours.iter().any(|&own| fits(own, other) || fits(other, own))).collect()
    }

    /// The members called `name` that stand with this one: its owner's, and those that it inherits or must fit.
    pub fn relatives(&self, key: NodeRef<'i>, name: &str) -> Vec<NodeRef<'i>> {
        self.holder_of(key).map(|holder| self.member_declarations(&holder, name)).unwrap_or_default()
    }
}

fn uses_of(binding: NodeRef) -> impl Iterator<Item = NodeRef> {
    binding.symbol().into_iter().flat_map(move |symbol| binding.unit.references(symbol))
}
