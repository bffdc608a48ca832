//! Annotations, initializers and base classes.

use edit::primitives::list::List;
use edit::{Action, Change, FUNCTIONS, Replacement, Shape, SymbolAction, Target};
use symbols::{Document, Kind};
use syntax::NodeExt;
use syntax::python::nodes;
use text::error::{Error, Result};
use text::{Span, Text};
use tree_sitter::Node;

use super::code::{self, Code};
use super::missing;
use super::placement::{own_statement, place_of_parameter};
use super::suite::definition_of;

const VALUES: &[Kind] = &[Kind::Variable, Kind::Constant, Kind::Property, Kind::Parameter];
const TYPED: &[Kind] = &[Kind::Variable, Kind::Constant, Kind::Property, Kind::Parameter, Kind::Type];
const CLASSES: &[Kind] = &[Kind::Class];

pub const SET_RETURN_TYPE: Action =
    SymbolAction::new(FUNCTIONS, set_return_type).overwriting().named("set_return_type");
pub const SET_TYPE: Action = SymbolAction::new(TYPED, set_type).overwriting().named("set_type");
pub const SET_INITIALIZER: Action =
    SymbolAction::new(VALUES, |target| set_value(target, target.operation.value("the expression")?))
        .overwriting()
        .named("set_initializer");
pub const REMOVE_INITIALIZER: Action =
    SymbolAction::new(VALUES, remove_initializer).overwriting().named("remove_initializer");
pub const SET_EXTENDS: Action = SymbolAction::new(CLASSES, set_extends).overwriting().named("set_extends");
pub const ADD_EXTENDS: Action = SymbolAction::new(CLASSES, add_extends).named("add_extends");
pub const REMOVE_EXTENDS: Action = SymbolAction::new(CLASSES, remove_extends).overwriting().named("remove_extends");

fn expression(document: &Document, span: Span, code: &str) -> Replacement {
    let fitted = Code::fragment(code).at(document.text.indent_at(span.start), document.unit());
    Replacement::new(span, fitted).shaped(Shape::Node)
}

fn set_return_type(target: &Target) -> Result<Change> {
    let (document, function) = (target.document, definition_of(target)?);
    let value = target.operation.value("the type")?;
    let value = value.strip_prefix("->").or(value.strip_prefix(':')).unwrap_or(value).trim_start();
    let list = function.field("parameters").ok_or_else(|| Error::internal("a function has no parameters"))?;
    let change = Change::from(match function.field("return_type") {
        Some(old) => expression(document, document.span(old), value),
        None => expression(document, list.end_byte()..list.end_byte(), value).between(" -> ", ""),
    });
    Ok(match target.found.overloads.is_empty() {
        true => change,
        false => change.noting("the overloads keep their return types; address one with #n"),
    })
}

/// An assignment or a parameter: a head, then perhaps a type, then perhaps a value.
struct Declaration<'a> {
    head: Node<'a>,
    annotation: Option<Node<'a>>,
    value: Option<Node<'a>>,
    is_parameter: bool,
}

impl<'a> Declaration<'a> {
    fn of(target: &Target<'a>) -> Result<Self> {
        let (document, symbol) = (target.document, target.symbol);
        let is_parameter = symbol.kind == Kind::Parameter;
        let node = if is_parameter {
            let (list, index) = place_of_parameter(document, symbol)?;
            list.items().get(index).copied()
        } else {
            own_statement(document, symbol).and_then(|statement| nodes::assignments(statement).first().copied())
        };
        let why = match symbol.kind {
            Kind::Getter => "is a method. Use set_return_type or set_body.",
            _ => "shares its statement with other names. Use replace_in_body.",
        };
        let node = node.ok_or_else(|| target.unsupported(why))?;
        let head = node.field("left").unwrap_or_else(|| nodes::parameter_head(node));
        Ok(Self {
            head,
            annotation: node.field("type"),
            value: node.field("value").or(node.field("right")),
            is_parameter,
        })
    }

    fn before_value(&self) -> usize {
        self.annotation.unwrap_or(self.head).end_byte()
    }
}

fn alias_value<'a>(target: &Target<'a>) -> Option<Node<'a>> {
    own_statement(target.document, target.symbol).filter(|_| target.symbol.kind == Kind::Type)?.field("right")
}

fn set_type(target: &Target) -> Result<Change> {
    let document = target.document;
    let value = target.operation.value("the type")?.trim_start_matches(':').trim_start();
    if let Some(old) = alias_value(target) {
        return Ok(expression(document, document.span(old), value).into());
    }
    let declaration = Declaration::of(target)?;
    if declaration.head.ancestors().take(3).any(|node| node.kind() == "lambda_parameters") {
        return Err(target.unsupported("is a lambda's parameter, which cannot have a type."));
    }
    if let Some(old) = declaration.annotation {
        return Ok(expression(document, document.span(old), value).into());
    }
    let end = declaration.head.end_byte();
    // `a=1` becomes `a: int = 1`.
    let is_tight =
        document.text.after(end).starts_with('=') && declaration.value.is_some_and(|it| it.start_byte() == end + 1);
    Ok(expression(document, end..end + usize::from(is_tight), value)
        .between(": ", if is_tight { " = " } else { "" })
        .into())
}

pub fn set_value(target: &Target, code: &str) -> Result<Change> {
    let document = target.document;
    if let Some(old) = alias_value(target) {
        return Ok(expression(document, document.span(old), code).into());
    }
    let declaration = Declaration::of(target)?;
    if declaration.head.kind().ends_with("splat_pattern") {
        return Err(target.unsupported("collects arguments, and cannot have a default."));
    }
    let (end, is_tight) = (declaration.before_value(), declaration.is_parameter && declaration.annotation.is_none());
    Ok(Change::from(match declaration.value {
        Some(old) => expression(document, document.span(old), code),
        None => expression(document, end..end, code).between(if is_tight { "=" } else { " = " }, ""),
    }))
}

fn remove_initializer(target: &Target) -> Result<Change> {
    let declaration = Declaration::of(target)?;
    let Some(value) = declaration.value else { return Ok(Change::nothing("it has no initializer")) };
    if !declaration.is_parameter && declaration.annotation.is_none() {
        return Err(target
            .unsupported("has no type, so without a value it would not be declared. Use set_type first, or remove."));
    }
    Ok(Replacement::delete(declaration.before_value()..target.document.span(value).end).into())
}

/// A class's list of bases, and how many of its items are bases rather than keywords.
struct Bases<'a> {
    class: Node<'a>,
    list: Option<List<'a>>,
    spans: Vec<Span>,
}

impl<'a> Bases<'a> {
    fn of(target: &Target<'a>) -> Result<Self> {
        let class = definition_of(target)?;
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
    let is_new = |base: &&str| !bases.spans.iter().any(|old| code::is_same(target.document.part(old), base));
    let new: Vec<&str> = code::split_at_commas(value).into_iter().filter(is_new).collect();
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
    let index = sources().position(|base| code::is_same(base, wanted) || base.split('[').next() == Some(wanted));
    match (index, &bases.list, bases.class.field("superclasses")) {
        (Some(_), Some(list), Some(node)) if list.items.len() == 1 && node.child_of_kind("comment").is_none() => {
            Ok(Replacement::delete(bases.start()..node.end_byte()).into())
        }
        (Some(index), Some(list), _) => list.remove(index),
        _ => Err(missing(&target.symbol.address(), "base", wanted, sources().map(str::to_owned).collect())),
    }
}
