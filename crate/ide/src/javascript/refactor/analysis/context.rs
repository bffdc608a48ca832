//! What the code around a node says about it: its `this`, what a call returns, what a place expects.

use oxc_ast::AstKind;
use oxc_ast::ast::FormalParameters;

use super::shape::Shape;
use super::{Definition, Index, NodeRef};

/// Methods of an array whose callback gets an element first.
const ELEMENT_CALLBACKS: &[&str] =
    &["forEach", "map", "flatMap", "filter", "find", "findIndex", "findLast", "some", "every", "sort"];

impl<'a> NodeRef<'a> {
    /// The value in the declaration of this name.
    pub fn initializer(self) -> Option<Self> {
        let parent = self.parent();
        let id = match parent.kind() {
            AstKind::VariableDeclarator(declarator) => declarator.init.as_ref()?.get_inner_expression().node_id(),
            AstKind::PropertyDefinition(field) => field.value.as_ref()?.node_id(),
            AstKind::MethodDefinition(method) => method.value.node_id(),
            AstKind::ObjectProperty(property) => property.value.node_id(),
            _ => return parent.assigned_value(),
        };
        Some(self.to(id))
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind(), AstKind::Function(_) | AstKind::ArrowFunctionExpression(_))
    }

    fn parameters(self) -> Option<&'a FormalParameters<'a>> {
        match self.kind() {
            AstKind::Function(function) => Some(&function.params),
            AstKind::ArrowFunctionExpression(function) => Some(&function.params),
            AstKind::TSMethodSignature(function) => Some(&function.params),
            _ => None,
        }
    }
}

impl<'i> Index<'i> {
    pub(super) fn this_at(&self, node: NodeRef<'i>) -> Option<Shape<'i>> {
        let of_class = |member: NodeRef<'i>, is_static: bool| {
            let class = member.parent().parent();
            match (is_static, self.definition(class)) {
                (true, definition) => Shape::all([Shape::Statics(class), self.shape_of(definition)]),
                (false, definition) => Shape::all([Shape::Members(class), self.instance_of(definition)]),
            }
        };
        for around in node.ancestors() {
            let function = match around.kind() {
                AstKind::PropertyDefinition(field) => return Some(of_class(around, field.r#static)),
                AstKind::AccessorProperty(field) => return Some(of_class(around, field.r#static)),
                AstKind::StaticBlock(_) => return Some(of_class(around, true)),
                AstKind::TSInterfaceDeclaration(_) => return Some(Shape::Members(around)),
                AstKind::Function(function) => function,
                _ => continue,
            };
            if let Some(parameter) =
                function.this_param.as_ref().filter(|own| !super::range(own.span).contains(&node.span().start))
            {
                return self.annotated(node, &parameter.type_annotation);
            }
            let holder = around.parent();
            return match holder.kind() {
                AstKind::MethodDefinition(method) => Some(of_class(holder, method.r#static)),
                AstKind::ObjectProperty(_) => Some(Shape::Members(holder.parent())),
                AstKind::AssignmentExpression(assignment) => {
                    Some(self.shape(node.to(assignment.left.node_id()).as_access()?.0))
                }
                // By convention a function with a capital is a constructor.
                _ => function
                    .name()
                    .filter(|name| name.as_str().starts_with(char::is_uppercase))
                    .map(|_| self.instance_of(self.definition(around))),
            };
        }
        None
    }

    /// The one function that a callee is. Overloads are left to a type checker.
    fn function_of(&self, callee: NodeRef<'i>) -> Option<NodeRef<'i>> {
        let Definition::Declared(name) = self.definition(callee) else { return None };
        let is_overloaded = match (name.symbol(), name.owner()) {
            (Some(symbol), _) => name.unit.declarations(symbol).iter().filter(|node| node.is_function()).count() > 1,
            (None, Some((owner, _))) => owner.keys().iter().filter(|(key, _)| key.name() == name.name()).count() > 1,
            (None, None) => false,
        };
        let is_callable = |node: &NodeRef| node.parameters().is_some() || matches!(node.kind(), AstKind::Class(_));
        [name, name.parent()].into_iter().chain(name.initializer()).find(is_callable).filter(|_| !is_overloaded)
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

    fn declared_result(&self, function: NodeRef<'i>) -> Option<Shape<'i>> {
        match function.kind() {
            AstKind::Function(own) => self.annotated(function, &own.return_type),
            AstKind::ArrowFunctionExpression(own) => self.annotated(function, &own.return_type),
            AstKind::TSMethodSignature(own) => self.annotated(function, &own.return_type),
            _ => None,
        }
    }

    /// By its return type, or else by its only `return`.
    pub(super) fn returned_by(&self, function: NodeRef<'i>) -> Option<Shape<'i>> {
        self.declared_result(function).or_else(|| {
            let (is_async, expression) = match function.kind() {
                AstKind::Function(own) if !own.generator => (own.r#async, None),
                AstKind::ArrowFunctionExpression(own) => (own.r#async, own.get_expression()),
                _ => return None,
            };
            let mut returns = function.descendants().filter_map(|node| match node.kind() {
                AstKind::ReturnStatement(statement)
                    if node.ancestors().find(|around| around.is_function()) == Some(function) =>
                {
                    statement.argument.as_ref()
                }
                _ => None,
            });
            let value = expression.or_else(|| returns.next().filter(|_| returns.next().is_none()))?;
            let shape = self.shape(function.to(value.node_id()));
            Some(if is_async { Shape::Promise(shape.awaited().into()) } else { shape })
        })
    }

    /// What a callback's parameter gets from `then` or from an array's method.
    pub(super) fn passed_to(&self, parameter: NodeRef<'i>) -> Option<Shape<'i>> {
        let callback = parameter.parent().parent();
        let AstKind::CallExpression(call) = callback.parent().kind() else { return None };
        let (object, method) = callback.to(call.callee.node_id()).as_access()?;
        let position = callback.parameters()?.items.iter().position(|item| item.node_id() == parameter.id)?;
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
        if matches!(function.kind(), AstKind::Class(_)) {
            function = self.own_member(function, "constructor", false)?.initializer()?;
        }
        self.annotated(function, &function.parameters()?.items.get(position)?.type_annotation)
    }

    /// The attributes that a JSX element takes.
    pub(super) fn props_of(&self, element: NodeRef<'i>) -> Shape<'i> {
        let AstKind::JSXOpeningElement(opening) = element.kind() else { return Shape::Unknown };
        let tag = element.to(opening.name.node_id());
        match tag.kind() {
            AstKind::JSXIdentifier(_) => Shape::External,
            _ => self.parameter_shape(tag, 0).unwrap_or(Shape::Unknown),
        }
    }

    /// The type that a value must have where it stands, if one is written down.
    pub(super) fn expected_of(&self, value: NodeRef<'i>) -> Option<Shape<'i>> {
        let parent = value.parent();
        let follow = |id| Some(self.shape(value.to(id)));
        let argument = |callee, arguments: &[oxc_ast::ast::Argument]| {
            self.parameter_shape(
                value.to(callee),
                arguments.iter().position(|argument| argument.node_id() == value.id)?,
            )
        };
        match parent.kind() {
            AstKind::VariableDeclarator(declarator) => self.annotated(value, &declarator.type_annotation),
            AstKind::PropertyDefinition(field) => self.annotated(value, &field.type_annotation),
            AstKind::FormalParameter(parameter) => self.annotated(value, &parameter.type_annotation),
            AstKind::TSAsExpression(cast) if !cast.type_annotation.is_const_type_reference() => {
                follow(cast.type_annotation.node_id())
            }
            AstKind::TSSatisfiesExpression(check) => follow(check.type_annotation.node_id()),
            AstKind::AssignmentExpression(assignment) => follow(assignment.left.node_id()),
            AstKind::CallExpression(call) => argument(call.callee.node_id(), &call.arguments),
            AstKind::NewExpression(call) => argument(call.callee.node_id(), &call.arguments),
            AstKind::ArrowFunctionExpression(_) => Some(self.declared_result(parent)?.awaited()),
            AstKind::ReturnStatement(_) => {
                Some(self.declared_result(parent.ancestors().find(|around| around.is_function())?)?.awaited())
            }
            AstKind::ArrayExpression(_) => Some(self.expected_of(parent)?.element()),
            AstKind::ObjectProperty(property) => {
                let name = value.to(property.key.node_id()).key_name()?;
                Some(self.shape_of(self.member(&self.expected_of(parent.parent())?, name)?))
            }
            AstKind::ParenthesizedExpression(_) | AstKind::ConditionalExpression(_) | AstKind::TSAsExpression(_) => {
                self.expected_of(parent)
            }
            _ => None,
        }
    }
}
