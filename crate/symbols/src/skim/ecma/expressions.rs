//! Questions about oxc's expressions.

use oxc_ast::AstKind;
use oxc_ast::ast::{Argument, AssignmentTarget, ChainElement, Expression, MemberExpression};

use super::Reader;
use crate::Kind;
use crate::extension::ecma::names;

fn member<'a>(member: &'a MemberExpression<'a>) -> AstKind<'a> {
    match member {
        MemberExpression::ComputedMemberExpression(it) => AstKind::ComputedMemberExpression(it),
        MemberExpression::StaticMemberExpression(it) => AstKind::StaticMemberExpression(it),
        MemberExpression::PrivateFieldExpression(it) => AstKind::PrivateFieldExpression(it),
    }
}

/// The expression inside any parentheses, `as`, `satisfies`, `!`, `<T>` and optional chain.
pub fn unwrapped<'a>(mut expression: &'a Expression<'a>) -> AstKind<'a> {
    loop {
        expression = match expression {
            Expression::ParenthesizedExpression(it) => &it.expression,
            Expression::TSAsExpression(it) => &it.expression,
            Expression::TSSatisfiesExpression(it) => &it.expression,
            Expression::TSNonNullExpression(it) => &it.expression,
            Expression::TSTypeAssertion(it) => &it.expression,
            Expression::ChainExpression(chain) => match &chain.expression {
                ChainElement::TSNonNullExpression(it) => &it.expression,
                ChainElement::CallExpression(it) => return AstKind::CallExpression(it),
                other => return other.as_member_expression().map_or(AstKind::ChainExpression(chain), member),
            },
            _ => return AstKind::from_expression(expression),
        }
    }
}

/// None for a pattern.
pub fn target<'a>(left: &'a AssignmentTarget<'a>) -> Option<AstKind<'a>> {
    match left {
        AssignmentTarget::AssignmentTargetIdentifier(name) => Some(AstKind::IdentifierReference(name)),
        _ => left.as_member_expression().map(member).or_else(|| left.get_expression().map(unwrapped)),
    }
}

/// The right side of a plain `=`.
pub fn assigned<'a>(node: AstKind<'a>) -> Option<&'a Expression<'a>> {
    match node {
        AstKind::AssignmentExpression(it) if it.operator.is_assign() => Some(&it.right),
        _ => None,
    }
}

pub fn function_kind(node: AstKind) -> Option<Kind> {
    match node {
        AstKind::ArrowFunctionExpression(_) => Some(Kind::ArrowFunction),
        AstKind::Function(_) => Some(Kind::Function),
        _ => None,
    }
}

/// The callee and the arguments of a call or a `new`.
pub fn call<'a>(node: AstKind<'a>) -> Option<(&'a Expression<'a>, &'a [Argument<'a>])> {
    match node {
        AstKind::CallExpression(it) => Some((&it.callee, &it.arguments)),
        AstKind::NewExpression(it) => Some((&it.callee, &it.arguments)),
        _ => None,
    }
}

/// The one function in a value such as `memo(forwardRef(() => …))`.
pub fn sole_function<'a>(value: AstKind<'a>) -> Option<AstKind<'a>> {
    let (mut found, mut pending) = (None, vec![value]);
    while let Some(node) = pending.pop() {
        if function_kind(node).is_some() && found.replace(node).is_some() {
            return None;
        }
        let arguments = call(node).into_iter().flat_map(|(_, arguments)| arguments);
        pending.extend(arguments.filter_map(Argument::as_expression).map(unwrapped));
    }
    found
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn dotted(&self, mut node: AstKind<'a>) -> Option<String> {
        let mut path = names::Dotted::default();
        for _ in 0..names::MOST_STEPS {
            node = unwrapped(match node {
                AstKind::StaticMemberExpression(it) => path.member(self.source(&it.property).to_owned(), &it.object),
                AstKind::PrivateFieldExpression(it) => path.member(self.source(&it.field).to_owned(), &it.object),
                AstKind::ComputedMemberExpression(it) => {
                    let is_string = matches!(it.expression, Expression::StringLiteral(_));
                    path.member(names::subscript(self.source(&it.expression), is_string), &it.object)
                }
                AstKind::CallExpression(it) => path.call(&it.callee),
                AstKind::NewExpression(it) => path.call(&it.callee),
                AstKind::TaggedTemplateExpression(it) => path.call(&it.tag),
                AstKind::ImportExpression(_) => return path.from(Some("import")),
                AstKind::IdentifierReference(_) | AstKind::ThisExpression(_) | AstKind::Super(_) => {
                    return path.from(Some(self.source(&node)));
                }
                _ => break,
            });
        }
        path.from(None)
    }
}
