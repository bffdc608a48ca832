//! Where the members of a value or a type are declared, as far as the code says so itself.

use std::rc::Rc;

use oxc_ast::AstKind;
use oxc_ast::ast::{MethodDefinitionKind, PropertyKind, TSMethodSignatureKind, TSType, TSTypeAnnotation};

use super::{Definition, Index, NodeRef, is_exports_object};

#[derive(Clone)]
pub enum Shape<'i> {
    Module(&'i str),
    /// Of a class's instances, an interface, a type literal or an object literal.
    Members(NodeRef<'i>),
    /// Of a class itself, an enum or a namespace.
    Statics(NodeRef<'i>),
    /// What is assigned to this binding's properties.
    Assigned(NodeRef<'i>),
    /// What is assigned to its `prototype`.
    Prototype(NodeRef<'i>),
    Promise(Rc<Self>),
    Array(Rc<Self>),
    /// The members of each, the first winning.
    All(Rc<[Self]>),
    /// A string, a number, something from a package: none of its members is the workspace's.
    External,
    Unknown,
}

impl<'i> Shape<'i> {
    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::All(parts.into_iter().collect())
    }

    /// The shape without what was assigned to it.
    pub(super) fn base(&self) -> &Self {
        match self {
            Self::All(parts) => parts.first().map_or(&Self::Unknown, Self::base),
            other => other,
        }
    }

    pub(super) fn element(&self) -> Self {
        if let Self::Array(element) = self.base() { (**element).clone() } else { Self::Unknown }
    }

    pub(super) fn awaited(&self) -> Self {
        match self.base() {
            Self::Promise(value) => (**value).clone(),
            Self::External => Self::Unknown,
            _ => self.clone(),
        }
    }
}

type Annotation<'a> = Option<oxc_allocator::Box<'a, TSTypeAnnotation<'a>>>;

impl<'i> Index<'i> {
    /// Of an expression, a pattern, a type or the name in a declaration.
    pub(super) fn shape(&self, node: NodeRef<'i>) -> Shape<'i> {
        self.memoized(&self.shapes, node, Shape::Unknown, || self.of_value(node).or_else(|| self.of_type(node)))
    }

    pub(super) fn annotated(&self, near: NodeRef<'i>, annotation: &Annotation<'i>) -> Option<Shape<'i>> {
        annotation.as_ref().map(|annotation| self.shape(near.to(annotation.type_annotation.node_id())))
    }

    pub(super) fn shape_of(&self, definition: Definition<'i>) -> Shape<'i> {
        match definition {
            Definition::Declared(name) => self.shape(name),
            Definition::Module(path) => Shape::Module(path),
            Definition::External => Shape::External,
            Definition::Unknown => Shape::Unknown,
        }
    }

    fn of_value(&self, node: NodeRef<'i>) -> Option<Shape<'i>> {
        let follow = |id| self.shape(node.to(id));
        if is_exports_object(node) {
            return Some(Shape::Module(node.unit.path));
        }
        if let Some((object, key)) = node.as_access() {
            return Some(match (key.key_name(), self.definition(node)) {
                (Some("prototype"), _) => self.instance_of(self.definition(object)),
                (None, _) => self.shape(object).element(),
                // A foreign container may well hold something of ours.
                (_, Definition::External) => Shape::Unknown,
                (_, definition) => self.shape_of(definition),
            });
        }
        Some(match node.kind() {
            AstKind::IdentifierReference(_) => match node.symbol() {
                Some(symbol) => self.shape(node.unit.name_of(symbol)),
                None if matches!(node.name(), Some("window" | "globalThis" | "global" | "self")) => Shape::Unknown,
                None => self.shape_of(self.definition(node)),
            },
            AstKind::BindingIdentifier(_) => self.of_binding_value(node),
            AstKind::ObjectPattern(_) | AstKind::ArrayPattern(_) | AstKind::ObjectAssignmentTarget(_) => {
                self.bound_to(node)?
            }
            AstKind::ThisExpression(_) | AstKind::TSThisType(_) => self.this_at(node)?,
            AstKind::Super(_) => match self.this_at(node)?.base() {
                Shape::Members(class) => Shape::all(self.bases(*class, false)),
                Shape::Statics(class) => Shape::all(self.bases(*class, true)),
                _ => return None,
            },
            AstKind::ObjectExpression(_) => Shape::Members(node),
            AstKind::Class(_) => Shape::Statics(node),
            AstKind::NewExpression(new) => self.instance_of(self.definition(node.to(new.callee.node_id()))),
            AstKind::CallExpression(call) => match node.required() {
                Some(specifier) => self.shape_of(self.module(specifier)),
                None => self.result_of(node.to(call.callee.node_id()))?,
            },
            AstKind::ImportExpression(import) => {
                Shape::Promise(self.shape_of(self.module(node.to(import.source.node_id()))).into())
            }
            AstKind::AwaitExpression(inner) => follow(inner.argument.node_id()).awaited(),
            AstKind::ParenthesizedExpression(inner) => follow(inner.expression.node_id()),
            AstKind::ChainExpression(inner) => follow(inner.expression.node_id()),
            AstKind::TSNonNullExpression(inner) => follow(inner.expression.node_id()),
            AstKind::TSSatisfiesExpression(inner) => follow(inner.expression.node_id()),
            AstKind::AssignmentExpression(inner) if inner.operator.is_assign() => follow(inner.right.node_id()),
            AstKind::TSAsExpression(cast) if cast.type_annotation.is_const_type_reference() => {
                follow(cast.expression.node_id())
            }
            AstKind::TSAsExpression(cast) => follow(cast.type_annotation.node_id()),
            AstKind::TSTypeAssertion(cast) => follow(cast.type_annotation.node_id()),
            AstKind::ArrayExpression(_) => Shape::Array(Shape::Unknown.into()),
            AstKind::IdentifierName(_) | AstKind::PrivateIdentifier(_) => self.of_member_value(node)?,
            AstKind::StringLiteral(_) if node.owner().is_some() => self.of_member_value(node)?,
            AstKind::StringLiteral(_)
            | AstKind::TemplateLiteral(_)
            | AstKind::NumericLiteral(_)
            | AstKind::BooleanLiteral(_)
            | AstKind::RegExpLiteral(_)
            | AstKind::BinaryExpression(_) => Shape::External,
            _ => return None,
        })
    }

    fn of_binding_value(&self, name: NodeRef<'i>) -> Shape<'i> {
        let bound = || self.bound_to(name).unwrap_or(Shape::Unknown);
        match self.definition(name) {
            Definition::Declared(own) if own == name => {
                let Shape::All(declared) = self.statics_of(name) else { return Shape::Unknown };
                let first = if declared.is_empty()
                    || name.symbol().is_some_and(|symbol| name.unit.scoping().symbol_flags(symbol).is_variable())
                {
                    vec![bound()]
                } else {
                    Vec::new()
                };
                Shape::all(first.into_iter().chain(declared.iter().cloned()).chain([Shape::Assigned(name)]))
            }
            // `module.exports = Cart` leaves the module's other exports on it.
            _ if matches!(bound(), Shape::Module(_)) => bound(),
            other => self.shape_of(other),
        }
    }

    /// The classes, enums and namespace blocks that a name declares.
    pub(super) fn statics_of(&self, name: NodeRef<'i>) -> Shape<'i> {
        let has_statics = |node: &NodeRef| {
            matches!(
                node.kind(),
                AstKind::Class(_) | AstKind::TSEnumDeclaration(_) | AstKind::TSNamespaceDeclaration(_)
            )
        };
        let declarations = name.symbol().map(|symbol| name.unit.declarations(symbol)).unwrap_or_default();
        Shape::all(declarations.into_iter().filter(has_statics).map(Shape::Statics))
    }

    /// What a pattern, or a plain name, is given.
    fn bound_to(&self, pattern: NodeRef<'i>) -> Option<Shape<'i>> {
        let parent = pattern.parent();
        let is_reassigned = pattern.symbol().is_some_and(|symbol| pattern.unit.scoping().symbol_is_mutated(symbol));
        let inferred = |work: &dyn Fn() -> Option<Shape<'i>>| if is_reassigned { None } else { work() };
        match parent.kind() {
            AstKind::VariableDeclarator(declarator) => {
                self.annotated(parent, &declarator.type_annotation).or_else(|| {
                    inferred(&|| match parent.parent().parent().kind() {
                        AstKind::ForOfStatement(each) => Some(self.shape(parent.to(each.right.node_id())).element()),
                        _ => Some(self.shape(parent.to(declarator.init.as_ref()?.node_id()))),
                    })
                })
            }
            AstKind::FormalParameter(parameter) => {
                self.annotated(parent, &parameter.type_annotation).or_else(|| inferred(&|| self.passed_to(parent)))
            }
            AstKind::BindingProperty(property) => inferred(&|| {
                let key = Some(parent.to(property.key.node_id())).filter(|key| key.key_name().is_some())?;
                Some(self.definition(key))
                    .filter(|definition| *definition != Definition::External)
                    .map(|definition| self.shape_of(definition))
            }),
            AstKind::AssignmentPattern(_) => inferred(&|| self.bound_to(parent)),
            _ => pattern.assigned_value().map(|value| self.shape(value)),
        }
    }

    /// The value of the member that this key declares.
    fn of_member_value(&self, key: NodeRef<'i>) -> Option<Shape<'i>> {
        let parent = key.parent();
        match parent.kind() {
            AstKind::PropertyDefinition(field) => {
                self.annotated(key, &field.type_annotation).or_else(|| Some(self.shape(key.initializer()?)))
            }
            AstKind::TSPropertySignature(field) => self.annotated(key, &field.type_annotation),
            AstKind::TSMethodSignature(getter) if getter.kind == TSMethodSignatureKind::Get => {
                self.annotated(key, &getter.return_type)
            }
            AstKind::MethodDefinition(getter) if getter.kind == MethodDefinitionKind::Get => {
                self.returned_by(key.initializer()?)
            }
            AstKind::ObjectProperty(getter) if getter.kind == PropertyKind::Get => self.returned_by(key.initializer()?),
            _ => Some(self.shape(key.initializer()?)),
        }
    }

    /// The instances of a class, or the values of a named type.
    pub(super) fn instance_of(&self, definition: Definition<'i>) -> Shape<'i> {
        let Definition::Declared(name) = definition else {
            return if definition == Definition::External { Shape::External } else { Shape::Unknown };
        };
        let declarations = name.symbol().map_or(vec![name.parent(), name], |symbol| name.unit.declarations(symbol));
        let of_declaration = |declaration: NodeRef<'i>| match declaration.kind() {
            AstKind::Class(_) | AstKind::TSInterfaceDeclaration(_) => Some(Shape::Members(declaration)),
            AstKind::TSTypeAliasDeclaration(alias) => Some(self.shape(name.to(alias.type_annotation.node_id()))),
            AstKind::TSTypeParameter(parameter) => Some(self.shape(name.to(parameter.constraint.as_ref()?.node_id()))),
            _ => name.initializer().filter(|value| matches!(value.kind(), AstKind::Class(_))).map(Shape::Members),
        };
        Shape::all(declarations.into_iter().filter_map(of_declaration).chain([Shape::Prototype(name)]))
    }

    fn of_type(&self, node: NodeRef<'i>) -> Option<Shape<'i>> {
        let follow = |inner: &TSType| self.shape(node.to(inner.node_id()));
        Some(match node.kind() {
            AstKind::TSTypeLiteral(_) => Shape::Members(node),
            AstKind::TSTypeReference(reference) => self.named_type(
                node.to(reference.type_name.node_id()),
                reference.type_arguments.as_ref().and_then(|list| list.params.first()).map(follow),
            ),
            AstKind::TSInterfaceHeritage(base) => self.named_type(
                node.to(base.type_name.node_id()),
                base.type_arguments.as_ref().and_then(|list| list.params.first()).map(follow),
            ),
            AstKind::TSImportType(import)
                if import.qualifier.is_some() && !matches!(node.parent().kind(), AstKind::TSTypeQuery(_)) =>
            {
                self.instance_of(self.definition(node))
            }
            AstKind::TSImportType(_) => self.shape_of(self.definition(node)),
            AstKind::TSTypeQuery(query) => self.shape(node.to(query.expr_name.node_id())),
            AstKind::TSArrayType(array) => Shape::Array(follow(&array.element_type).into()),
            AstKind::TSParenthesizedType(inner) => follow(&inner.type_annotation),
            AstKind::TSTypeOperator(inner) if node.source().starts_with("readonly") => follow(&inner.type_annotation),
            AstKind::TSIntersectionType(all) => Shape::all(all.types.iter().map(follow)),
            AstKind::TSUnionType(union) => {
                let is_nothing =
                    |part: &&TSType| matches!(part, TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_));
                let mut parts = union.types.iter().filter(|part| !is_nothing(part));
                follow(parts.next().filter(|_| parts.next().is_none())?)
            }
            AstKind::TSStringKeyword(_) | AstKind::TSNumberKeyword(_) | AstKind::TSBooleanKeyword(_) => Shape::External,
            _ => return None,
        })
    }

    fn named_type(&self, name: NodeRef<'i>, first_argument: Option<Shape<'i>>) -> Shape<'i> {
        match (self.definition(name), first_argument) {
            (Definition::External, Some(argument)) => match name.name().unwrap_or_default() {
                "Promise" | "PromiseLike" => Shape::Promise(argument.into()),
                "Array" | "ReadonlyArray" => Shape::Array(argument.into()),
                "Readonly" | "Partial" | "Required" | "NonNullable" | "Pick" | "Omit" => argument,
                "Map" | "Set" | "WeakMap" | "WeakSet" | "ReadonlyMap" | "ReadonlySet" => Shape::External,
                _ => Shape::Unknown,
            },
            (definition, _) => self.instance_of(definition),
        }
    }
}
