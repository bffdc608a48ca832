//! Where TypeScript and JavaScript step into the shared actions.

use edit::declaration::declaring_node;
use edit::{Hooks, Target};
use symbols::{Document, Kind, Symbol};
use text::Result;

use super::arrow::ExpressionBody;
use super::declaration::{body_owner, declaring_statement, is_class_member, is_typed_parameter};
use super::{file, heritage, members, parameters};

pub static HOOKS: Hooks = Hooks {
    expression_body: |target, node| Some(Box::new(ExpressionBody { target, node })),
    insert_parameter: parameters::insert,
    remove_parameter: parameters::remove,
    member_list: members::list::of,
    members: |document, _, list| members::list::members(document, list),
    insert_members: members::layout::insert,
    supertypes: heritage::clause,
    first_decorator,
    documented_code,
    insert_at: file::insert_at,
    ..Hooks::NONE
};

fn first_decorator(target: &Target) -> Result<usize> {
    let (symbol, own) = (target.symbol, declaring_node(target.document, target.symbol)?);
    let is_argument = own.parent().is_some_and(|parent| parent.kind() == "arguments");
    let is_in_member = own.parent().and_then(|list| list.parent()).is_some_and(is_class_member);
    let why = "cannot have a decorator. The action takes: a class, its property, its method, getter or setter with a body, or in TypeScript their parameter.";
    match symbol.kind {
        Kind::Parameter if is_typed_parameter(own) && is_in_member => Ok(symbol.outer.start),
        kind if is_class_member(own) && kind != Kind::Constructor && !symbol.is_signature => Ok(symbol.outer.start),
        Kind::Class if symbol.binding.is_none() && body_owner(target)? == own && !is_argument => Ok(symbol.outer.start),
        Kind::Class => Ok(body_owner(target)?.start_byte()),
        _ => Err(target.unsupported(why)),
    }
}

/// The first name of `const a = 1, b = 2` is documented above the statement.
fn documented_code(document: &Document, symbol: &Symbol) -> usize {
    let is_first = |&start: &usize| {
        let before =
            document.tokens(&(start..symbol.outer.start)).filter(|token| token.span.start < symbol.outer.start);
        let mut words = before.filter(|token| token.is_code()).map(|token| token.text(&document.text));
        words.all(|word| matches!(word, "export" | "declare" | "const" | "let" | "var"))
    };
    declaring_statement(document, symbol).map(|node| node.start_byte()).filter(is_first).unwrap_or(symbol.outer.start)
}
