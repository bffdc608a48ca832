//! Types and initializers: what follows a declaration's name or its parameters.

use symbols::{Document, Kind, function_parts};
use syntax::{Node, NodeExt, value_of};
use text::{Result, Text};

use crate::block::{self, Code};
use crate::declaration::{declaring_node, note_untouched_overloads, shares_declaration};
use crate::{Action, Change, FUNCTIONS, Fragments, Replacement, Shape, SymbolAction, Target};

pub const VALUED: &[Kind] = &[Kind::Variable, Kind::Property, Kind::Parameter];
const TYPED: &[Kind] = &[Kind::Variable, Kind::Property, Kind::Parameter, Kind::Type];

pub const SET_RETURN_TYPE: SymbolAction = SymbolAction::new(FUNCTIONS, set_return_type).overwriting();
pub const SET_TYPE: SymbolAction = SymbolAction::new(TYPED, set_type).overwriting();
pub const SET_INITIALIZER: SymbolAction = SymbolAction::new(VALUED, set_initializer).overwriting();
pub const REMOVE_INITIALIZER: SymbolAction = SymbolAction::new(VALUED, remove_initializer).overwriting();

pub static ACTIONS: &[Action] = &[
    SET_RETURN_TYPE.named("set_return_type"),
    SET_TYPE.named("set_type"),
    SET_INITIALIZER.named("set_initializer"),
    REMOVE_INITIALIZER.named("remove_initializer"),
];

fn own_declaration<'a>(target: &Target<'a>) -> Result<Node<'a>> {
    let (document, symbol) = (target.document, target.symbol);
    if shares_declaration(document, symbol) {
        return Err(target.unsupported("shares its declaration with other names. Use replace_in_body."));
    }
    let node = declaring_node(document, symbol)?;
    match node.field("parameters").is_some() {
        true => Err(target.unsupported("is a method. Use set_return_type or set_body.")),
        false => Ok(node),
    }
}

/// An expression or a type as it should read at `offset`.
fn fit(document: &Document, code: &str, offset: usize) -> String {
    let indent = document.text.indent_at(offset);
    match block::is_indented(document) {
        true => Code::fragment(document.language, code).at(indent, document.unit()),
        false => document.fit(code, indent),
    }
}

/// Writes an expression or a type where there was none, after its mark.
fn add(document: &Document, offset: usize, mark: &str, code: &str) -> Replacement {
    Replacement::insert(offset, fit(document, code, offset)).between(mark, "").shaped(Shape::Node)
}

/// Replaces an expression or a type that follows `=` or `:`.
pub fn replace_value(document: &Document, old: Node, code: &str) -> Replacement {
    let (text, span) = (&*document.text, document.span(old));
    if document.part(&span).replace("\r\n", "\n") == code.replace("\r\n", "\n") {
        return Replacement::new(span, code);
    }
    let operator_end = text.skip_space_back(span.start);
    let follows_operator =
        old.prev_sibling().is_some_and(|before| !before.is_comment()) && !block::is_indented(document);
    let is_union_by_lines =
        code.starts_with(['|', '&']) && code.lines().skip(1).any(|it| it.trim_start().starts_with(['|', '&']));
    let replacement = match text.begins_line(span.start) {
        // What was broken off for its length has no need to be, once it is short.
        true if follows_operator && document.part(&span).is_multiline() && !code.is_multiline() => {
            Replacement::new(operator_end..span.end, code).between(" ", "")
        }
        false if follows_operator && is_union_by_lines => {
            let indent = format!("{}{}", text.indent_at(span.start), document.unit());
            Replacement::new(operator_end..span.end, fit_union(document, code, &indent))
                .between(format!("\n{indent}"), "")
        }
        _ if is_union_by_lines => Replacement::new(span.clone(), fit_union(document, code, text.indent_at(span.start))),
        _ => Replacement::new(span.clone(), fit(document, code, span.start)),
    };
    replacement.shaped(Shape::Node)
}

/// The first line of `| a \n | b` lost its indentation with the white space around the argument.
fn fit_union(document: &Document, code: &str, indent: &str) -> String {
    let peers = code.lines().skip(1).filter(|line| line.trim_start().starts_with(['|', '&']));
    let own = peers.map(|line| line.indent_at(0)).min_by_key(|own| own.len()).unwrap_or_default();
    document.fit(&format!("{own}{code}"), indent)
}

/// `value` without the mark that may have come with it.
pub fn new_type(target: &Target) -> Result<String> {
    let (language, given) = (target.document.language, target.operation.value("the type")?);
    let given = given.strip_prefix(language.spec.editing.marks.return_type.trim()).unwrap_or(given);
    Ok(language.without_separator(given.trim_start_matches([':', '=']).trim_start()))
}

pub fn set_return_type(target: &Target) -> Result<Change> {
    let (document, marks) = (target.document, &target.document.language.spec.editing.marks);
    let (parts, mut code) = (function_parts(document, target.function()?), new_type(target)?);
    if !document.query_capturing("symbols", "return_end").is_empty() {
        return super::declarators::set_return_type(target, &code);
    }
    if marks.return_list && document.language.split_at_commas(&code).len() > 1 {
        code = format!("({code})");
    }
    let last = parts.list.or(parts.parameters.last().map(|bare| bare.node));
    let takes_none =
        block::is_indented(document) && target.symbol.kind == Kind::ArrowFunction || marks.return_type.is_empty();
    let written = match (parts.return_type, last.filter(|_| !takes_none)) {
        (Some(old), _) => replace_value(document, old, &code),
        (None, Some(last)) => add(document, document.span(last).end, &marks.return_type, &code),
        (None, None) => return Err(target.unsupported("cannot have a return type. Use replace.")),
    };
    Ok(note_untouched_overloads(target, written.into()))
}

/// The type that a declaration shows, without its mark.
fn type_of<'a>(document: &Document, node: Node<'a>) -> Option<Node<'a>> {
    let written = node.field("type")?;
    let is_marked = document.language.spec.editing.marks.annotations.has(written.kind());
    if is_marked { written.items().first().copied() } else { Some(written) }
}

/// Where the declaration's name, with its marks and any type, ends.
fn end_before_value(document: &Document, node: Node) -> usize {
    let parts = node.parts();
    let before = parts.iter().take_while(|part| !part.kind().ends_with('=')).last();
    document.span(before.copied().unwrap_or(node)).end
}

/// Gives the declaration this type, in the place of any that it has.
pub fn annotate(document: &Document, node: Node, code: &str) -> Replacement {
    if let Some(old) = type_of(document, node) {
        return replace_value(document, old, code);
    }
    let (marks, end) = (&document.language.spec.editing.marks, end_before_value(document, node));
    let added = add(document, end, &marks.annotation, code);
    // `a=1` becomes `a: int = 1`.
    match value_of(node).filter(|value| marks.untyped_default.is_some() && value.start_byte() == end + 1) {
        Some(_) => Replacement { span: end..end + 1, trail: " = ".to_owned(), ..added },
        None => added,
    }
}

/// Refuses a declaration whose operator takes no type, and is no `=`.
fn demand_plain(target: &Target, node: Node) -> Result<()> {
    match node.child_of_kind(":=") {
        Some(_) => Err(target.unsupported("is declared by `:=`, which takes its type from its value. Use replace.")),
        None => Ok(()),
    }
}

pub fn set_type(target: &Target) -> Result<Change> {
    let (document, code) = (target.document, new_type(target)?);
    let node = own_declaration(target)?;
    demand_plain(target, node)?;
    Ok(match value_of(node).filter(|_| target.symbol.kind == Kind::Type) {
        Some(aliased) => replace_value(document, aliased, &code).into(),
        None => annotate(document, node, &code).into(),
    })
}

/// Gives the declaration this value, in the place of any that it has. `mark` stands before a first one.
pub fn assign(document: &Document, node: Node, mark: &str, code: &str) -> Replacement {
    match value_of(node) {
        Some(old) => replace_value(document, old, code),
        None => add(document, document.span(node).end, mark, code),
    }
}

pub fn new_value(target: &Target) -> Result<String> {
    let code = target.operation.value("the expression")?;
    Ok(target.document.language.without_separator(code.strip_prefix("= ").unwrap_or(code)))
}

pub fn set_value(target: &Target, code: &str) -> Result<Change> {
    let (document, node) = (target.document, own_declaration(target)?);
    let signature = super::parameters::Signature::with_parameter(document, target.symbol);
    if signature.as_ref().is_some_and(|(it, at)| it.parts.parameters.get(*at).is_some_and(|it| it.is_rest)) {
        return Err(target.unsupported("collects arguments, and cannot have a default."));
    }
    let tight = document.language.spec.editing.marks.untyped_default.as_deref();
    let mark = tight.filter(|_| signature.is_some() && node.field("type").is_none()).unwrap_or(" = ");
    Ok(assign(document, node, mark, code).into())
}

fn set_initializer(target: &Target) -> Result<Change> {
    set_value(target, &new_value(target)?)
}

/// Takes the value and its `=` from the declaration.
pub fn unassign(document: &Document, node: Node) -> Change {
    let Some((value, equals)) = value_of(node).zip(node.child_of_kind("=")) else {
        return Change::nothing("it has no initializer");
    };
    let before = equals.prev_sibling().filter(|it| it.is_comment() && document.text.ends_line(it.end_byte()));
    let start = if before.is_some() { equals.start_byte() } else { document.text.skip_space_back(equals.start_byte()) };
    Replacement::delete(start..document.span(value).end).into()
}

fn remove_initializer(target: &Target) -> Result<Change> {
    let node = own_declaration(target)?;
    if target.symbol.kind != Kind::Parameter && node.field("type").is_none() && value_of(node).is_some() {
        return Err(target
            .unsupported("has no type, so without a value it would not be declared. Use set_type first, or remove."));
    }
    Ok(unassign(target.document, node))
}
