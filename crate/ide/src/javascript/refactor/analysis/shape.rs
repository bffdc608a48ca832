//! Where the members of a value or a type are declared, as far as the code says so itself.

use std::rc::Rc;

use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use oxc_ast::ast::{self, MethodDefinitionKind, PropertyKind, TSMethodSignatureKind, TSType};

use super::{Definition, Index, NodeRef};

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

impl<'i> NodeRef<'i> {
    /// The classes, enums and namespace blocks that a name declares.
    pub(super) fn statics(self) -> Vec<Shape<'i>> {
        let has_statics = |node: &Self| node.is_any(&[Class, TSEnumDeclaration, TSNamespaceDeclaration]);
        self.declarations().filter(has_statics).map(Shape::Statics).collect()
    }
}

impl<'i> Index<'i> {
    /// Of an expression, a pattern, a type or the name in a declaration.
    pub(super) fn shape(&self, node: NodeRef<'i>) -> Shape<'i> {
        self.memoized(&self.shapes, node, Shape::Unknown, || self.of_value(node).or_else(|| self.of_type(node)))
    }

    pub(super) fn annotated(&self, declaration: NodeRef<'i>) -> Option<Shape<'i>> {
        declaration.annotation().map(|annotation| self.shape(annotation))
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
        if node.is_exports_object() {
            return Some(Shape::Module(node.unit.path));
        }
        if let Some((object, key)) = node.as_access() {
            return Some(match (key.key_name(), self.definition(node)) {
                (Some("prototype"), _) => self.instance_of(object),
                (None, _) => self.shape(object).element(),
                // A foreign container may well hold something of ours.
                (_, Definition::External) => Shape::Unknown,
                (_, definition) => self.shape_of(definition),
            });
        }
        let inner = node.first_child();
        Some(match node.kind() {
            AstKind::IdentifierReference(_) => match node.binding() {
                Some(name) => self.shape(name),
                None if matches!(node.name(), Some("window" | "globalThis" | "global" | "self")) => Shape::Unknown,
                None => self.shape_of(self.definition(node)),
            },
            AstKind::BindingIdentifier(_) => self.of_binding_value(node),
            _ if node.is_any(&[ObjectPattern, ArrayPattern, ObjectAssignmentTarget]) => self.bound_to(node)?,
            AstKind::ThisExpression(_) | AstKind::TSThisType(_) => self.this_at(node)?,
            AstKind::Super(_) => match self.this_at(node)?.base() {
                Shape::Members(class) => Shape::all(self.bases(*class, false)),
                Shape::Statics(class) => Shape::all(self.bases(*class, true)),
                _ => return None,
            },
            AstKind::ObjectExpression(_) => Shape::Members(node),
            AstKind::Class(_) => Shape::Statics(node),
            AstKind::NewExpression(_) => self.instance_of(inner),
            AstKind::CallExpression(_) => match node.required() {
                Some(specifier) => self.shape_of(self.module(specifier)),
                None => self.result_of(inner)?,
            },
            AstKind::ImportExpression(_) => Shape::Promise(self.shape_of(self.module(inner)).into()),
            AstKind::AwaitExpression(_) => self.shape(inner).awaited(),
            AstKind::ParenthesizedExpression(_) | AstKind::ChainExpression(_) => self.shape(inner),
            AstKind::TSNonNullExpression(_) | AstKind::TSSatisfiesExpression(_) => self.shape(inner),
            AstKind::AssignmentExpression(_) => self.shape(inner.assigned_value()?),
            AstKind::TSAsExpression(cast) if cast.type_annotation.is_const_type_reference() => self.shape(inner),
            AstKind::TSAsExpression(cast) => follow(cast.type_annotation.node_id()),
            AstKind::TSTypeAssertion(cast) => follow(cast.type_annotation.node_id()),
            AstKind::ArrayExpression(_) => Shape::Array(Shape::Unknown.into()),
            AstKind::IdentifierName(_) | AstKind::PrivateIdentifier(_) => self.of_member_value(node)?,
            AstKind::StringLiteral(_) if node.owner().is_some() => self.of_member_value(node)?,
            _ if node.is_string() || node.is(BinaryExpression) => Shape::External,
            _ if node.is_any(&[NumericLiteral, BooleanLiteral, RegExpLiteral]) => Shape::External,
            _ => return None,
        })
    }

    fn of_binding_value(&self, name: NodeRef<'i>) -> Shape<'i> {
        let bound = || self.bound_to(name).unwrap_or(Shape::Unknown);
        if self.is_declaration(name) {
            let statics = name.statics();
            let value = (statics.is_empty() || name.symbol_flags().is_variable()).then(bound);
            return Shape::all(value.into_iter().chain(statics).chain([Shape::Assigned(name)]));
        }
        match bound() {
            // `module.exports = Cart` leaves the module's other exports on it.
            module @ Shape::Module(_) => module,
            _ => self.shape_of(self.definition(name)),
        }
    }

    /// What a pattern, or a plain name, is given.
    fn bound_to(&self, pattern: NodeRef<'i>) -> Option<Shape<'i>> {
        let parent = pattern.parent();
        let follow = |id| self.shape(pattern.to(id));
        match parent.kind() {
            _ if parent.is_any(&[VariableDeclarator, FormalParameter]) && parent.annotation().is_some() => {
                self.annotated(parent)
            }
            _ if pattern.is_reassigned() => None,
            AstKind::VariableDeclarator(declarator) => match parent.parent().parent().kind() {
                AstKind::ForOfStatement(each) => Some(follow(each.right.node_id()).element()),
                _ => Some(follow(declarator.init.as_ref()?.node_id())),
            },
            AstKind::FormalParameter(_) => self.passed_to(parent),
            AstKind::BindingProperty(_) => {
                let definition = parent.first_child().key_name().map(|_| self.definition(parent.first_child()))?;
                (definition != Definition::External).then(|| self.shape_of(definition))
            }
            AstKind::AssignmentPattern(_) => self.bound_to(parent),
            _ => pattern.assigned_value().map(|value| self.shape(value)),
        }
    }

    /// The value of the member that this key declares.
    fn of_member_value(&self, key: NodeRef<'i>) -> Option<Shape<'i>> {
        let member = key.parent();
        let initial = || Some(self.shape(key.initializer()?));
        match member.kind() {
            AstKind::PropertyDefinition(_) | AstKind::TSPropertySignature(_) => self.annotated(member).or_else(initial),
            AstKind::TSMethodSignature(getter) if getter.kind == TSMethodSignatureKind::Get => self.annotated(member),
            AstKind::MethodDefinition(ast::MethodDefinition { kind: MethodDefinitionKind::Get, .. })
            | AstKind::ObjectProperty(ast::ObjectProperty { kind: PropertyKind::Get, .. }) => {
                self.returned_by(key.initializer()?)
            }
            _ => initial(),
        }
    }

    /// The instances of the class, or the values of the type, that a node stands for.
    pub(super) fn instance_of(&self, node: NodeRef<'i>) -> Shape<'i> {
        let name = match self.definition(node) {
            Definition::Declared(name) => name,
            Definition::External => return Shape::External,
            _ => return Shape::Unknown,
        };
        let declarations = name.symbol().map_or(vec![name.parent(), name], |_| name.declarations().collect());
        let of_declaration = |declaration: NodeRef<'i>| match declaration.kind() {
            AstKind::Class(_) | AstKind::TSInterfaceDeclaration(_) => Some(Shape::Members(declaration)),
            AstKind::TSTypeAliasDeclaration(alias) => Some(self.shape(name.to(alias.type_annotation.node_id()))),
            AstKind::TSTypeParameter(parameter) => Some(self.shape(name.to(parameter.constraint.as_ref()?.node_id()))),
            _ => name.initializer().filter(|value| value.is(Class)).map(Shape::Members),
        };
        Shape::all(declarations.into_iter().filter_map(of_declaration).chain([Shape::Prototype(name)]))
    }

    fn of_type(&self, node: NodeRef<'i>) -> Option<Shape<'i>> {
        let (follow, inner) = (|part: &TSType| self.shape(node.to(part.node_id())), node.first_child());
        Some(match node.kind() {
            AstKind::TSTypeLiteral(_) => Shape::Members(node),
            AstKind::TSTypeReference(ast::TSTypeReference { type_arguments, .. })
            | AstKind::TSInterfaceHeritage(ast::TSInterfaceHeritage { type_arguments, .. }) => {
                self.named_type(inner, type_arguments.as_ref().and_then(|list| list.params.first()).map(follow))
            }
            AstKind::TSImportType(import) if import.qualifier.is_some() && !node.parent().is(TSTypeQuery) => {
                self.instance_of(node)
            }
            AstKind::TSImportType(_) => self.shape_of(self.definition(node)),
            AstKind::TSArrayType(_) => Shape::Array(self.shape(inner).into()),
            AstKind::TSTypeQuery(_) | AstKind::TSParenthesizedType(_) => self.shape(inner),
            AstKind::TSTypeOperator(_) if node.source().starts_with("readonly") => self.shape(inner),
            AstKind::TSIntersectionType(all) => Shape::all(all.types.iter().map(follow)),
            AstKind::TSUnionType(union) => {
                let is_nothing = |part: &TSType| node.to(part.node_id()).is_any(&[TSNullKeyword, TSUndefinedKeyword]);
                follow(union.types.iter().filter(|part| !is_nothing(part)).exactly_one().ok()?)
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
            _ => self.instance_of(name),
        }
    }
}
