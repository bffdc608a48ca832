//! Where a language's own Rust can step into a shared action. A language that is only data has `NoHooks`.

use symbols::references::{Finder, QueryFinder};
use symbols::{Document, Symbol};
use text::error::Result;
use tree_sitter::Node;

use crate::actions::file::{self, Landmark};
use crate::actions::members::{self, Member, NewMembers, Owner};
use crate::actions::parameters::{self, NewParameter, Signature};
use crate::actions::{decorators, values};
use crate::block::Body;
use crate::{Change, Target};

pub trait Hooks: Sync {
    /// A body that is one expression, as statements, if the language can give it a block.
    fn expression_body<'a>(&self, _target: &'a Target<'a>, _expression: Node<'a>) -> Option<Box<dyn Body<'a> + 'a>> {
        None
    }

    /// Returns the change, and the code as it was written.
    fn insert_parameter(&self, signature: &Signature, position: usize, new: &NewParameter) -> Result<(Change, String)> {
        Ok((signature.insert(position, new.code, true)?, new.code.to_owned()))
    }

    fn remove_parameter(&self, signature: &Signature, index: usize) -> Result<Change> {
        signature.remove(index)
    }

    /// The first line on which the target's body uses its parameter.
    fn parameter_use(&self, target: &Target, name: &str) -> Option<usize> {
        parameters::first_use(target, name)
    }

    /// The node whose children are the symbol's members.
    fn member_list<'a>(&self, document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
        members::list_of(document, symbol)
    }

    /// The members of `owner`, whose list that is, in source order.
    fn members<'a>(&self, document: &'a Document, owner: &Symbol, _list: Node<'a>) -> Vec<Member<'a>> {
        members::from_symbols(document, owner)
    }

    /// `position` counts the members in the owner's list.
    fn insert_members(&self, owner: &Owner, position: usize, new: &NewMembers) -> Result<Change> {
        owner.insert(position, new)
    }

    /// The first line on which a member that is about to go is used, if that can be told.
    fn member_use(&self, _owner: &Owner, _member: &Member) -> Option<usize> {
        None
    }

    /// Where the target's first decorator goes. It fails if the target can have none.
    fn first_decorator(&self, target: &Target) -> Result<usize> {
        decorators::before_definition(target)
    }

    /// Where the code begins that the symbol's doc comment stands above.
    fn documented_code(&self, _document: &Document, symbol: &Symbol) -> usize {
        symbol.outer.start
    }

    /// The node that has, or would have, the target's type and value.
    fn typed_declaration<'a>(&self, target: &Target<'a>) -> Result<Node<'a>> {
        values::own_declaration(target)
    }

    /// The new code of `replace`, with whatever of the old declaration's inside it must keep.
    fn carry_over(&self, _target: &Target, code: String) -> Result<(String, Change)> {
        Ok((code, Change::default()))
    }

    /// What tells `rename` and `find_references` where a symbol is named in its file.
    fn finder<'a>(&self, document: &'a Document) -> Box<dyn Finder<'a> + 'a> {
        Box::new(QueryFinder::new(document))
    }

    fn insert_at(&self, document: &Document, landmark: Landmark, code: &str) -> Result<Change> {
        file::insert_at(document, landmark, code)
    }
}

pub struct NoHooks;

impl Hooks for NoHooks {}
