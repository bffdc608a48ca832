//! Declarations that nothing uses because they are there for the compiler to check.

use oxc_ast::AstKind;
use oxc_ast::AstType::*;

use crate::javascript::refactor::analysis::{Index, NodeRef, Unit};
use crate::javascript::refactor::effects::{last_name, root_of};
use crate::javascript::refactor::globals::is_global;

const TEST_WORDS: [&str; 9] =
    ["test", "tests", "spec", "specs", "tst", "typetest", "typetests", "typecheck", "dtslint"];
const ASSERTING_WORDS: [&str; 8] = ["expect", "assert", "check", "verify", "test", "equal", "must", "ensure"];

pub fn is_test_file<'i>(unit: &'i Unit<'i>) -> bool {
    let is_test = |node: NodeRef| {
        node.is(CallExpression) && matches!(root_of(node).name(), Some("describe" | "it" | "test" | "expectTypeOf"))
    };
    unit.path.to_ascii_lowercase().split(|it: char| !it.is_alphabetic()).any(|word| TEST_WORDS.contains(&word))
        || unit.nodes().any(is_test)
}

fn sounds_like_assertion(name: &str) -> bool {
    ASSERTING_WORDS.iter().any(|word| name.to_ascii_lowercase().contains(word))
}

/// Whether the compiler may refuse the arguments of this `Generic<…>`.
fn is_constrained<'i>(index: &Index<'i>, reference: NodeRef<'i>, is_in_test: bool) -> bool {
    let AstKind::TSTypeReference(own) = reference.kind() else { return false };
    let (Some(arguments), name) = (&own.type_arguments, reference.first_child()) else { return false };
    if name.is_unbound() && name.name().is_some_and(is_global) {
        return false;
    }
    let has_constraint = |node: NodeRef| matches!(node.kind(), AstKind::TSTypeParameter(it) if it.constraint.is_some());
    match index.definition(name).declared() {
        Some(generic) => {
            let list = generic.parent().descendants().nth(2).filter(|it| it.is(TSTypeParameterDeclaration));
            is_in_test || list.is_some_and(|list| list.descendants().any(has_constraint))
        }
        None => {
            let is_verdict = |argument: NodeRef| {
                matches!(argument.source(), "true" | "false")
                    || matches!(argument.kind(), AstKind::TSTypeReference(it) if it.type_arguments.is_some())
            };
            let mut arguments = arguments.params.iter().map(|it| reference.to(it.node_id()));
            is_in_test || sounds_like_assertion(last_name(name)) || arguments.any(is_verdict)
        }
    }
}

/// Whether the variable only shows that its value has its type, as in `const rest: never = shape`.
fn is_assignment_test(variable: NodeRef) -> bool {
    let AstKind::VariableDeclarator(own) = variable.kind() else { return false };
    let (Some(wanted), Some(value)) = (variable.annotation(), &own.init) else { return false };
    let stand_ins = [IdentifierReference, TSAsExpression, TSNonNullExpression, TSTypeAssertion, BooleanLiteral];
    let is_plain_flag = wanted.is(TSBooleanKeyword) && variable.to(value.node_id()).is(BooleanLiteral);
    wanted.is(TSNeverKeyword) || variable.to(value.node_id()).is_any(&stand_ins) && !is_plain_flag
}

/// In a test any use of types may be the point, also in a function that is never called.
pub fn is_type_test<'i>(index: &Index<'i>, declaration: NodeRef<'i>, is_in_test: bool) -> bool {
    let is_generic = || declaration.descendants().nth(2).is_some_and(|it| it.is(TSTypeParameterDeclaration));
    let is_closed_type = declaration.is_any(&[TSTypeAliasDeclaration, TSInterfaceDeclaration]) && !is_generic();
    let is_in_function =
        |node: NodeRef| node.ancestors().take_while(|it| it.id >= declaration.id).any(NodeRef::is_function);
    let is_check = |node: NodeRef<'i>| match node.kind() {
        AstKind::TSSatisfiesExpression(_) => is_in_test || !is_in_function(node),
        AstKind::TSTypeReference(_) if is_in_test => is_constrained(index, node, true),
        // The type of a member is no assertion, but an item of a list of cases is.
        AstKind::TSTypeReference(_) => {
            let holder = node.ancestors().find(|it| !it.is_any(&[TSTupleType, TSUnionType, TSIntersectionType]));
            let is_case = holder == Some(declaration) || sounds_like_assertion(last_name(node.first_child()));
            is_closed_type && is_case && is_constrained(index, node, false)
        }
        AstKind::VariableDeclarator(own) => is_in_test && own.type_annotation.is_some() && own.init.is_some(),
        AstKind::CallExpression(_) => {
            is_in_test && root_of(node).name().is_some_and(|name| sounds_like_assertion(name) && name.contains("Type"))
        }
        _ => is_in_test && node.is_any(&[TSClassImplements, TSInterfaceHeritage, TSIndexedAccessType, TSTypeQuery]),
    };
    is_assignment_test(declaration) || declaration.descendants().any(is_check)
}
