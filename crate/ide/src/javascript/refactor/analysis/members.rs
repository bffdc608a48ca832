//! The declarations of a member: in its owner, in what the owner inherits, and by assignment.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use rustc_hash::FxHashSet;
use text::Text;

use super::shape::Shape;
use super::{Definition, Index, NodeRef};

impl<'a> NodeRef<'a> {
    /// The name by which a member is declared.
    pub(super) fn key(self) -> Option<Self> {
        Some(self.to(match self.kind() {
            AstKind::MethodDefinition(method) => method.key.node_id(),
            AstKind::PropertyDefinition(field) => field.key.node_id(),
            AstKind::AccessorProperty(field) => field.key.node_id(),
            AstKind::FormalParameter(parameter) if parameter.has_modifier() => parameter.pattern.node_id(),
            _ if self.is_any(&[TSMethodSignature, TSPropertySignature, ObjectProperty, TSEnumMember]) => {
                self.first_child().id
            }
            _ => return None,
        }))
    }

    /// Whether a member is its owner's own, and not its instances'.
    pub(super) fn is_static(self) -> bool {
        match self.kind() {
            AstKind::MethodDefinition(method) => method.r#static,
            AstKind::PropertyDefinition(field) => field.r#static,
            AstKind::AccessorProperty(field) => field.r#static,
            _ => self.is_any(&[StaticBlock, TSEnumMember]),
        }
    }

    /// The class, interface, type literal, object literal or enum of which this name declares a member.
    pub fn owner(self) -> Option<Self> {
        self.parent().key().filter(|&key| key == self)?.key_name()?;
        self.closest(&[Class, TSInterfaceDeclaration, TSTypeLiteral, ObjectExpression, TSEnumDeclaration])
    }

    /// The names that an owner declares.
    pub(super) fn keys(self) -> impl Iterator<Item = Self> {
        let members: Vec<_> = match self.kind() {
            AstKind::Class(class) => class.body.body.iter().map(|member| member.node_id()).collect(),
            AstKind::TSInterfaceDeclaration(interface) => {
                interface.body.body.iter().map(|member| member.node_id()).collect()
            }
            AstKind::TSTypeLiteral(literal) => literal.members.iter().map(|member| member.node_id()).collect(),
            AstKind::ObjectExpression(object) => object.properties.iter().map(|member| member.node_id()).collect(),
            AstKind::TSEnumDeclaration(declared) => {
                declared.body.members.iter().map(|member| member.node_id()).collect()
            }
            _ => Vec::new(),
        };
        // A constructor's parameters may be members too.
        let with_parameters = move |id| {
            let parameters = match self.to(id).kind() {
                AstKind::MethodDefinition(method) => method.value.params.items.as_slice(),
                _ => &[],
            };
            [id].into_iter().chain(parameters.iter().map(|parameter| parameter.node_id()))
        };
        members.into_iter().flat_map(with_parameters).filter_map(move |id| self.to(id).key())
    }

    /// The values that an object literal spreads.
    pub(super) fn spreads(self) -> impl DoubleEndedIterator<Item = Self> {
        let items =
            if let AstKind::ObjectExpression(object) = self.kind() { object.properties.as_slice() } else { &[] };
        items.iter().filter(|item| item.is_spread()).map(move |item| self.to(item.node_id()).first_child())
    }

    pub(super) fn own_member(self, name: &str, is_static: bool) -> Option<Self> {
        if let AstKind::TSNamespaceDeclaration(namespace) = self.kind() {
            return self.unit.binding_in(namespace.scope_id.get()?, name).filter(|found| found.is_namespace_export());
        }
        self.keys().find(|key| key.key_name() == Some(name) && key.parent().is_static() == is_static)
    }

    /// The key of `self.name = …`.
    fn assigned_key(self, name: &str) -> Option<Self> {
        self.property().filter(|key| key.key_name() == Some(name) && self.parent().assigned_value().is_some())
    }

    /// The first `this.name = …` of a class or a constructor function, which in JavaScript declares it.
    fn field_assigned_in(self, name: &str) -> Option<Self> {
        let is_method = |function: &Self| function.parent().is(MethodDefinition) && !function.parent().is_static();
        let binds_this = |around: &Self| around.is(Class) || around.is(Function) && !is_method(around);
        let is_own_this = |node: &Self| node.is(ThisExpression) && node.ancestors().find(binds_this) == Some(self);
        let inside = self.descendants().take_while(|_| self.unit.semantic.source_type().is_javascript());
        inside.filter(is_own_this).find_map(|this| this.assigned_key(name))
    }
}

impl<'i> Index<'i> {
    /// What an owner extends, implements or spreads.
    pub(super) fn bases(&self, owner: NodeRef<'i>, is_static: bool) -> Vec<Shape<'i>> {
        let follow = |id| self.shape(owner.to(id));
        match owner.kind() {
            AstKind::Class(class) => {
                let base = class.heritage_expression().map(|base| base.node_id()).into_iter();
                if is_static {
                    return base.map(follow).collect();
                }
                let interfaces = class.implements.iter().map(|item| item.expression.node_id());
                base.chain(interfaces).map(|id| self.instance_of(owner.to(id))).collect()
            }
            AstKind::TSInterfaceDeclaration(interface) => {
                interface.extends.iter().map(|base| follow(base.node_id())).collect()
            }
            _ => owner.spreads().rev().map(|value| self.shape(value)).collect(),
        }
    }

    /// Every declaration of the name that a shape has: first the one in force, then those it overrides.
    pub(super) fn member_declarations(&self, shape: &Shape<'i>, name: &str) -> Vec<NodeRef<'i>> {
        let (mut found, mut by_assignment) = (Vec::new(), Vec::new());
        let (mut pending, mut visited) = (vec![shape.clone()], FxHashSet::default());
        while let Some(shape) = pending.pop() {
            let is_static = matches!(shape, Shape::Statics(_));
            match shape {
                Shape::Members(owner) | Shape::Statics(owner) if visited.insert((owner, is_static)) => {
                    found.extend(owner.own_member(name, is_static));
                    if !is_static && owner.is(Class) {
                        by_assignment.extend(owner.field_assigned_in(name));
                    }
                    pending.extend(self.bases(owner, is_static).into_iter().rev());
                }
                Shape::Module(path) => {
                    found.extend(self.export_site(path, name));
                    let whole = self.unit(path).and_then(|unit| unit.whole_export());
                    let is_new = |whole: &NodeRef<'i>| found.is_empty() && visited.insert((whole.parent(), true));
                    pending.extend(whole.filter(is_new).map(|whole| self.shape(whole)));
                }
                Shape::Assigned(binding) => by_assignment.extend(self.assigned_to(binding, name)),
                Shape::Prototype(binding) => {
                    let keys = binding.references().filter_map(NodeRef::property);
                    for prototype in keys.filter(|key| key.key_name() == Some("prototype")).map(NodeRef::parent) {
                        found.extend(prototype.assigned_key(name));
                        let value = prototype.assigned_value().filter(|value| visited.insert((value.parent(), false)));
                        pending.extend(value.map(|value| self.shape(value)));
                    }
                    if binding.parent().is_function() {
                        by_assignment.extend(binding.parent().field_assigned_in(name));
                    }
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
        let is_method = |key: &NodeRef| key.initializer().is_some_and(|value| value.final_value().is_function());
        let mut keys = binding.references().filter_map(|user| user.assigned_key(name));
        keys.find(|key| !key.ancestors().any(NodeRef::is_function) && (is_method(key) || is_known()))
    }

    /// None if the shape does not show where the member is declared.
    pub(super) fn member(&self, shape: &Shape<'i>, name: &str) -> Option<Definition<'i>> {
        let is_foreign = matches!(shape.base(), Shape::External | Shape::Array(_) | Shape::Promise(_));
        let declared = self.member_declarations(shape, name).first().map(|&key| self.definition(key));
        declared.or(is_foreign.then_some(Definition::External))
    }

    /// The static or the instance side of an owner, with what other declarations of its name add.
    pub(super) fn side_of(&self, owner: NodeRef<'i>, is_static: bool) -> Shape<'i> {
        match is_static {
            true => Shape::all([Shape::Statics(owner), self.shape_of(self.definition(owner))]),
            false => Shape::all([Shape::Members(owner), self.instance_of(owner)]),
        }
    }

    /// The shape on which the member that a key declares is found.
    fn holder_of(&self, key: NodeRef<'i>) -> Option<Shape<'i>> {
        let Some(owner) = key.owner() else { return key.object().map(|object| self.shape(object)) };
        let own_and = |other: Option<Shape<'i>>| Shape::all([Shape::Members(owner)].into_iter().chain(other));
        Some(match (owner.kind().ty(), owner.parent().kind().ty()) {
            (ObjectExpression, VariableDeclarator) => own_and(Some(self.shape(owner.parent().first_child()))),
            (ObjectExpression, _) => own_and(self.expected_of(owner)),
            (_, TSIntersectionType) => self.shape(owner.parent()),
            _ => self.side_of(owner, key.parent().is_static()),
        })
    }

    /// Members called `name` outside `family` whose owner could stand in for an owner of the family, or
    /// the other way round. Types match by their members, with no `implements`.
    pub fn lookalikes(&self, family: &FxHashSet<NodeRef<'i>>, name: &str) -> Vec<NodeRef<'i>> {
        let is_declared =
            |key: &NodeRef| key.owner().is_some_and(|it| !it.is(ObjectExpression)) && !key.parent().is_static();
        let ours: Vec<NodeRef> = family.iter().copied().filter(is_declared).collect();
        let fits = |key: NodeRef<'i>, wanted: NodeRef<'i>| {
            let is_optional = |other: NodeRef| other.unit.text.after(other.span().end).starts_with('?');
            let has =
                |other| is_optional(other) || other.key_name().is_none_or(|name| !self.relatives(key, name).is_empty());
            wanted.owner().is_some_and(|owner| !owner.is(Class) && owner.keys().all(has))
        };
        let units = if ours.is_empty() || name.starts_with('#') { Vec::new() } else { self.units_with(name) };
        let namesakes = units.into_iter().flat_map(|unit| unit.named(name));
        let others = namesakes.filter(|key| is_declared(key) && !family.contains(key));
        others.filter(|&other| ours.iter().any(|&own| fits(own, other) || fits(other, own))).collect()
    }

    /// The members called `name` that stand with this one: its owner's, and those that it inherits or must fit.
    pub fn relatives(&self, key: NodeRef<'i>, name: &str) -> Vec<NodeRef<'i>> {
        self.holder_of(key).map(|holder| self.member_declarations(&holder, name)).unwrap_or_default()
    }
}
