//! Base classes.

use edit::declaration::lacks;
use edit::primitives::list::List;
use edit::snippet::Fragments;
use edit::{Action, Change, Replacement, Shape, SymbolAction, Target};
use symbols::Kind;
use syntax::NodeExt;
use text::Span;
use text::error::Result;
use tree_sitter::Node;

const CLASSES: &[Kind] = &[Kind::Class];

pub const SET_EXTENDS: Action = SymbolAction::new(CLASSES, set_extends).overwriting().named("set_extends");
pub const ADD_EXTENDS: Action = SymbolAction::new(CLASSES, add_extends).named("add_extends");
pub const REMOVE_EXTENDS: Action = SymbolAction::new(CLASSES, remove_extends).overwriting().named("remove_extends");

/// A class's list of bases, and how many of its items are bases rather than keywords.
struct Bases<'a> {
    class: Node<'a>,
    list: Option<List<'a>>,
    spans: Vec<Span>,
}

impl<'a> Bases<'a> {
    fn of(target: &Target<'a>) -> Result<Self> {
        let class = target.document.node_at(&target.symbol.node)?;
        let list = class.field("superclasses").map(|list| List::of(target.document, list));
        let items = list.iter().flat_map(|list| &list.items);
        let bases = items.take_while(|item| !matches!(item.node.kind(), "keyword_argument" | "dictionary_splat"));
        Ok(Self { class, spans: bases.map(|item| item.span.clone()).collect(), list })
    }

    /// Where the parentheses begin, or would.
    fn start(&self) -> usize {
        self.class.field("type_parameters").or(self.class.field("name")).map_or(0, |node| node.end_byte())
    }

    fn add(&self, code: &str) -> Result<Change> {
        match &self.list {
            Some(list) => list.insert(self.spans.len(), code, "", true),
            None => Ok(Replacement::insert(self.start(), code).between("(", ")").shaped(Shape::Items).into()),
        }
    }
}

fn set_extends(target: &Target) -> Result<Change> {
    let (bases, value) = (Bases::of(target)?, target.operation.value("the base class")?);
    match bases.spans.first().zip(bases.spans.last()) {
        Some((first, last)) => Ok(Replacement::new(first.start..last.end, value).shaped(Shape::Items).into()),
        None => bases.add(value),
    }
}

fn add_extends(target: &Target) -> Result<Change> {
    let (bases, value) = (Bases::of(target)?, target.operation.value("the base class")?);
    let is_new = |base: &&str| {
        !bases.spans.iter().any(|old| target.document.language.is_same_code(target.document.part(old), base))
    };
    let new: Vec<&str> = target.document.language.split_at_commas(value).into_iter().filter(is_new).collect();
    if new.is_empty() { Ok(Change::nothing("it has that base already")) } else { bases.add(&new.join(", ")) }
}

fn remove_extends(target: &Target) -> Result<Change> {
    let (document, bases) = (target.document, Bases::of(target)?);
    let sources = || bases.spans.iter().map(|span| document.part(span));
    let wanted = match (edit::operation::given(&target.operation.value), bases.spans.as_slice()) {
        (None, []) => return Ok(Change::nothing("it has no base")),
        (None, [only]) => document.part(only),
        _ => target.operation.value("the base to remove")?,
    };
    let index = sources()
        .position(|base| target.document.language.is_same_code(base, wanted) || base.split('[').next() == Some(wanted));
    match (index, &bases.list, bases.class.field("superclasses")) {
        (Some(_), Some(list), Some(node)) if list.items.len() == 1 && node.child_of_kind("comment").is_none() => {
            Ok(Replacement::delete(bases.start()..node.end_byte()).into())
        }
        (Some(index), Some(list), _) => list.remove(index),
        _ => Err(lacks(&target.symbol.address(), &format!("base `{wanted}`"), sources().map(str::to_owned).collect())),
    }
}
