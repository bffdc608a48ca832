//! Where TypeScript and JavaScript step into the shared actions.

use edit::actions::file::Landmark;
use edit::actions::members::{Member, NewMembers, Owner};
use edit::actions::parameters::{NewParameter, Signature};
use edit::block::Body;
use edit::declaration::declaring_node;
use edit::hooks::Hooks;
use edit::{Change, Target};
use symbols::{Document, Kind, Symbol};
use text::error::Result;
use tree_sitter::Node;

use super::arrow::ExpressionBody;
use super::declaration::{body_owner, declaring_statement, is_class_member, is_typed_parameter};
use super::{file, members, parameters};

pub struct JavaScript;

impl Hooks for JavaScript {
    fn expression_body<'a>(&self, target: &'a Target<'a>, node: Node<'a>) -> Option<Box<dyn Body<'a> + 'a>> {
        Some(Box::new(ExpressionBody { target, node }))
    }

    fn insert_parameter(&self, signature: &Signature, position: usize, new: &NewParameter) -> Result<(Change, String)> {
        parameters::insert(signature, position, new)
    }

    fn remove_parameter(&self, signature: &Signature, index: usize) -> Result<Change> {
        parameters::remove(signature, index)
    }

    fn member_list<'a>(&self, document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
        members::list::of(document, symbol)
    }

    fn members<'a>(&self, document: &'a Document, _owner: &Symbol, list: Node<'a>) -> Vec<Member<'a>> {
        members::list::members(document, list)
    }

    fn insert_members(&self, owner: &Owner, position: usize, new: &NewMembers) -> Result<Change> {
        members::layout::insert(owner, position, new)
    }

    fn member_use(&self, owner: &Owner, member: &Member) -> Option<usize> {
        members::list::first_use(owner, member)
    }

    fn first_decorator(&self, target: &Target) -> Result<usize> {
        let (symbol, own) = (target.symbol, declaring_node(target.document, target.symbol)?);
        let is_argument = own.parent().is_some_and(|parent| parent.kind() == "arguments");
        match symbol.kind {
            Kind::Parameter if is_typed_parameter(own) && own.parent().and_then(|it| it.parent()).is_some_and(is_class_member) => {
                Ok(symbol.outer.start)
            }
            kind if is_class_member(own) && kind != Kind::Constructor && !symbol.is_signature => Ok(symbol.outer.start),
            Kind::Class if symbol.binding.is_none() && body_owner(target)? == own && !is_argument => Ok(symbol.outer.start),
            Kind::Class => Ok(body_owner(target)?.start_byte()),
            _ => Err(target.unsupported(
                "cannot have a decorator. The action takes: a class, its property, its method, getter or setter with a body, or in TypeScript their parameter.",
            )),
        }
    }

    /// The first name of `const a = 1, b = 2` is documented above the statement.
    fn documented_code(&self, document: &Document, symbol: &Symbol) -> usize {
        let is_first = |&start: &usize| {
            let before =
                document.tokens(&(start..symbol.outer.start)).filter(|token| token.span.start < symbol.outer.start);
            let mut words = before.filter(|token| token.is_code()).map(|token| token.text(&document.text));
            words.all(|word| matches!(word, "export" | "declare" | "const" | "let" | "var"))
        };
        declaring_statement(document, symbol)
            .map(|node| node.start_byte())
            .filter(is_first)
            .unwrap_or(symbol.outer.start)
    }

    fn insert_at(&self, document: &Document, landmark: Landmark, code: &str) -> Result<Change> {
        file::insert_at(document, landmark, code)
    }
}
