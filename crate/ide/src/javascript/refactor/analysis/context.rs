//! What the code around a node says about it: its `this`, what a call returns, what a place expects.

use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use oxc_ast::ast::{self, Argument};

use super::shape::Shape;
use super::{Index, NodeRef};

/// Methods of an array whose callback gets an element first.
const ELEMENT_CALLBACKS: &[&str] =
    &["forEach", "map", "flatMap", "filter", "find", "findIndex", "findLast", "some", "every", "sort"];

fn parameters_of(function: NodeRef<'_>) -> Option<&[ast::FormalParameter<'_>]> {
    match function.kind() {
        AstKind::Function(function) => Some(&function.params.items),
        AstKind::ArrowFunctionExpression(function) => Some(&function.params.items),
        AstKind::TSMethodSignature(function) => Some(&function.params.items),
        _ => None,
    }
}

fn function_around(node: NodeRef) -> Option<NodeRef> {
    node.ancestors().find(|around| around.is_function())
}

impl NodeRef<'_> {
    pub fn is_async(self) -> bool {
        match self.kind() {
            AstKind::Function(function) => function.r#async,
            AstKind::ArrowFunctionExpression(function) => function.r#async,
            _ => false,
        }
    }

    /// Of the method that this key declares.
    pub fn parameter_count(self) -> usize {
        let function = self.owner().map(|_| self.initializer().unwrap_or(self.parent()));
        function.and_then(parameters_of).map_or(0, <[_]>::len)
    }
}

impl<'i> Index<'i> {
    pub(super) fn this_at(&self, node: NodeRef<'i>) -> Option<Shape<'i>> {
        let of_class = |member: NodeRef<'i>| Some(self.side_of(member.parent().parent(), member.is_static()));
        let around =
            node.closest(&[Function, PropertyDefinition, AccessorProperty, StaticBlock, TSInterfaceDeclaration])?;
        let function = match around.kind() {
            AstKind::Function(function) => function,
            AstKind::TSInterfaceDeclaration(_) => return Some(Shape::Members(around)),
            _ => return of_class(around),
        };
        let parameter = function.this_param.as_ref().map(|parameter| node.to(parameter.node_id()));
        if let Some(parameter) = parameter.filter(|parameter| !parameter.span().contains(&node.span().start)) {
            return self.annotated(parameter);
        }
        // By convention a function with a capital is a constructor.
        let is_constructor = function.name().is_some_and(|name| name.as_str().starts_with(char::is_uppercase));
        let holder = around.parent();
        match holder.kind().ty() {
            MethodDefinition => of_class(holder),
            ObjectProperty => Some(Shape::Members(holder.parent())),
            AssignmentExpression => Some(self.shape(holder.first_child().as_access()?.0)),
            _ => is_constructor.then(|| self.instance_of(around)),
        }
    }

    /// The one function that a callee is. Overloads are left to a type checker.
    fn function_of(&self, callee: NodeRef<'i>) -> Option<NodeRef<'i>> {
        let name = self.definition(callee).declared()?;
        let signatures = match name.owner().filter(|_| name.symbol().is_none()) {
            Some(owner) => owner.keys().filter(|key| key.name() == name.name()).count(),
            None => name.declarations().filter(|node| node.is_function()).count(),
        };
        let is_callable = |node: &NodeRef| parameters_of(*node).is_some() || node.is(Class);
        [name, name.parent()].into_iter().chain(name.initializer()).find(is_callable).filter(|_| signatures <= 1)
    }

    pub(super) fn result_of(&self, callee: NodeRef<'i>) -> Option<Shape<'i>> {
        if let Some((object, key)) = callee.as_access()
            && let array @ Shape::Array(_) = self.shape(object).base()
        {
            return match key.key_name()? {
                "filter" | "slice" | "sort" | "reverse" | "toSorted" => Some(array.clone()),
                "find" | "findLast" | "at" | "pop" | "shift" => Some(array.element()),
                "map" | "flatMap" | "concat" => Some(Shape::Array(Shape::Unknown.into())),
                _ => None,
            };
        }
        self.returned_by(self.function_of(callee)?)
    }

    /// By its return type, or else by its only `return`.
    pub(super) fn returned_by(&self, function: NodeRef<'i>) -> Option<Shape<'i>> {
        let (is_async, expression) = match function.kind() {
            _ if function.annotation().is_some() => return self.annotated(function),
            AstKind::Function(own) if !own.generator => (own.r#async, None),
            AstKind::ArrowFunctionExpression(own) => (own.r#async, own.get_expression()),
            _ => return None,
        };
        let returns = function.descendants().filter_map(|node| match node.kind() {
            AstKind::ReturnStatement(statement) if function_around(node) == Some(function) => {
                statement.argument.as_ref()
            }
            _ => None,
        });
        let shape = self.shape(function.to(expression.or_else(|| returns.exactly_one().ok())?.node_id()));
        Some(if is_async { Shape::Promise(shape.awaited().into()) } else { shape })
    }

    /// What a callback's parameter gets from `then` or from an array's method.
    pub(super) fn passed_to(&self, parameter: NodeRef<'i>) -> Option<Shape<'i>> {
        let callback = parameter.parent().parent();
        let AstKind::CallExpression(call) = callback.parent().kind() else { return None };
        let (object, method) = callback.to(call.callee.node_id()).as_access()?;
        let position = parameters_of(callback)?.iter().position(|item| item.node_id() == parameter.id)?;
        call.arguments.first().filter(|first| first.node_id() == callback.id)?;
        match (self.shape(object).base(), method.key_name()?, position) {
            (promise @ Shape::Promise(_), "then", 0) => Some(promise.awaited()),
            (array, "reduce" | "sort", 1) => Some(array.element()),
            (array, method, 0) if ELEMENT_CALLBACKS.contains(&method) => Some(array.element()),
            _ => None,
        }
    }

    fn parameter_shape(&self, callee: NodeRef<'i>, position: usize) -> Option<Shape<'i>> {
        let mut function = self.function_of(callee)?;
        if function.is(Class) {
            function = function.own_member("constructor", false)?.initializer()?;
        }
        self.annotated(function.to(parameters_of(function)?.get(position)?.node_id()))
    }

    /// The attributes that a JSX element takes.
    pub(super) fn props_of(&self, element: NodeRef<'i>) -> Option<Shape<'i>> {
        let tag = element.first_child();
        if tag.is(JSXIdentifier) { Some(Shape::External) } else { self.parameter_shape(tag, 0) }
    }

    /// The type that a value must have where it stands, if one is written down.
    pub(super) fn expected_of(&self, value: NodeRef<'i>) -> Option<Shape<'i>> {
        let parent = value.parent();
        let follow = |id| Some(self.shape(value.to(id)));
        let as_argument = |arguments: &[Argument]| {
            let position = arguments.iter().position(|argument| argument.node_id() == value.id)?;
            self.parameter_shape(parent.first_child(), position)
        };
        match parent.kind() {
            _ if parent.is_any(&[VariableDeclarator, PropertyDefinition, FormalParameter]) => self.annotated(parent),
            AstKind::TSAsExpression(cast) if !cast.type_annotation.is_const_type_reference() => {
                follow(cast.type_annotation.node_id())
            }
            AstKind::TSSatisfiesExpression(check) => follow(check.type_annotation.node_id()),
            AstKind::AssignmentExpression(assignment) => follow(assignment.left.node_id()),
            AstKind::CallExpression(call) => as_argument(&call.arguments),
            AstKind::NewExpression(call) => as_argument(&call.arguments),
            AstKind::ArrowFunctionExpression(_) | AstKind::ReturnStatement(_) => {
                Some(self.annotated(function_around(value)?)?.awaited())
            }
            AstKind::ArrayExpression(_) => Some(self.expected_of(parent)?.element()),
            AstKind::ObjectProperty(_) => {
                let name = parent.key()?.key_name()?;
                Some(self.shape_of(self.member(&self.expected_of(parent.parent())?, name)?))
            }
            _ if parent.is_any(&[ParenthesizedExpression, ConditionalExpression, TSAsExpression]) => {
                self.expected_of(parent)
            }
            _ => None,
        }
    }
}
