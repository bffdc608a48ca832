//! Where a language's own Rust can step into a shared action.

use symbols::references::{Finder, QueryFinder};
use symbols::{Document, Symbol};
use syntax::Node;
use text::Result;

use crate::actions::decorators;
use crate::actions::file::{self, Landmark};
use crate::actions::members::{self, Member, NewMembers, Owner};
use crate::actions::parameters::{NewParameter, Signature};
use crate::actions::supertypes::Clause;
use crate::block::{AnyBody, Expression};
use crate::{Change, Target};

#[allow(clippy::type_complexity, reason = "each field is a function's signature")]
pub struct Hooks {
    /// A body that is one expression, as statements, if the language can give it a block.
    pub expression_body: for<'a> fn(&'a Target<'a>, Node<'a>) -> Option<AnyBody<'a>>,
    /// Inserts at a position. Returns the change, and the code as it was written.
    pub insert_parameter: fn(&Signature, usize, &NewParameter) -> Result<(Change, String)>,
    pub remove_parameter: fn(&Signature, usize) -> Result<Change>,
    /// The node whose children are the symbol's members.
    pub member_list: for<'a> fn(&'a Document, &Symbol) -> Option<Node<'a>>,
    /// The members of the symbol, whose list that is, in source order.
    pub members: for<'a> fn(&'a Document, &Symbol, Node<'a>) -> Vec<Member<'a>>,
    /// Inserts at a position among the members in the owner's list.
    pub insert_members: fn(&Owner, usize, &NewMembers) -> Result<Change>,
    /// What the target `extends` or `implements`.
    pub supertypes: for<'a> fn(&Target<'a>, &str) -> Result<Clause<'a>>,
    /// Where the target's first decorator goes. It fails if the target can have none.
    pub first_decorator: fn(&Target) -> Result<usize>,
    /// Where the code begins that the symbol's doc comment stands above.
    pub documented_code: fn(&Document, &Symbol) -> usize,
    /// The new code of `replace`, with whatever of the old declaration's inside it must keep.
    pub carry_over: fn(&Target, String) -> Result<(String, Change)>,
    /// What tells `rename` and `find_references` where a symbol is named in its file.
    pub finder: for<'a> fn(&'a Document) -> Box<dyn Finder<'a> + 'a>,
    pub insert_at: fn(&Document, Landmark, &str) -> Result<Change>,
}

impl Hooks {
    /// For a language that is only data.
    pub const NONE: Self = Self {
        expression_body: |target, body| Expression::of(target, body),
        insert_parameter: |signature, position, new| {
            Ok((signature.insert(position, new.code, true)?, new.code.to_owned()))
        },
        remove_parameter: |signature, index| signature.remove(index),
        member_list: members::list_of,
        members: |document, owner, _| members::from_symbols(document, owner),
        insert_members: |owner, position, new| owner.insert(position, new),
        supertypes: |target, _| Err(target.unsupported("has no list of supertypes. Use add_member or replace.")),
        first_decorator: decorators::before_definition,
        documented_code: |_, symbol| symbol.outer.start,
        carry_over: |_, code| Ok((code, Change::default())),
        finder: |document| Box::new(QueryFinder::new(document)),
        insert_at: file::insert_at,
    };
}
