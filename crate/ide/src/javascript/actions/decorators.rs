//! `add_decorator` and `remove_decorator`.

use edit::operation::given;
use edit::primitives::lines;
use edit::{Action, Change, Replacement, Shape, SymbolAction, Target};
use symbols::Kind;
use syntax::NodeExt;
use text::error::{ErrorCode, Result};
use text::{Span, Text, contains, on_one_line, shorten};
use tree_sitter::Node;

use super::declaration::{body_owner, declaring_node, is_class_member, is_typed_parameter, lacks};
use super::snippet::{is_same_code, without_separator, words};

const DECORATED: &[Kind] = &[Kind::Class, Kind::Method, Kind::Property, Kind::Parameter];

pub const ADD_DECORATOR: Action = SymbolAction::new(DECORATED, add_decorator).named("add_decorator");
pub const REMOVE_DECORATOR: Action =
    SymbolAction::new(DECORATED, remove_decorator).overwriting().named("remove_decorator");
pub const REMOVE_DECORATORS: SymbolAction = SymbolAction::new(DECORATED, remove_decorators).overwriting();

/// Where the target's first decorator would go, and the ones that it has.
fn decorators_of(target: &Target) -> Result<(usize, Vec<Span>)> {
    let (document, symbol) = (target.document, target.symbol);
    let own = declaring_node(document, symbol)?;
    let is_in_class = |parameter: Node| parameter.ancestors().nth(2).is_some_and(is_class_member);
    let (node, start) = match symbol.kind {
        Kind::Parameter if is_typed_parameter(own) && is_in_class(own) => (own, symbol.outer.start),
        kind if is_class_member(own) && kind != Kind::Constructor && !symbol.is_signature => (own, symbol.outer.start),
        Kind::Class if symbol.binding.is_none() && body_owner(target)? == own => (
            own,
            if own.parent().is_some_and(|parent| parent.kind() == "arguments") {
                own.start_byte()
            } else {
                symbol.outer.start
            },
        ),
        Kind::Class => body_owner(target).map(|class| (class, class.start_byte()))?,
        _ => {
            return Err(target.unsupported(
                "cannot have a decorator. The action takes: a class, its property, its method, getter or setter with a body, or in TypeScript their parameter.",
            ));
        }
    };
    // Those of a method, and those before `export`, hang from the parent.
    let candidates = node.parent().map(NodeExt::items).unwrap_or_default().into_iter().chain(node.items());
    let spans = candidates.filter(|part| part.kind() == "decorator").map(|part| document.span(part));
    Ok((start, spans.filter(|span| contains(&(start..node.end_byte()), span)).collect()))
}

fn wanted(target: &Target) -> Result<String> {
    let operation = target.operation;
    let code = given(&operation.new_code).filter(|_| given(&operation.value).is_none());
    let code = code.map_or_else(|| operation.value("the decorator, such as `Cached(60)`"), |code| Ok(code.trim()))?;
    Ok(format!("@{}", without_separator(code.trim_start_matches('@'))))
}

fn add_decorator(target: &Target) -> Result<Change> {
    let (document, text) = (target.document, &*target.document.text);
    let (code, (start, old)) = (wanted(target)?, decorators_of(target)?);
    if old.iter().any(|span| is_same_code(document.part(span), &code)) {
        return Ok(Change::nothing("it has that decorator already"));
    }
    let indent = text.indent_at(start);
    let new = |offset: usize| Replacement::insert(offset, document.fit(&code, indent)).shaped(Shape::Node);
    let next_line = format!("\n{indent}");
    let position = target.operation.position(old.len(), old.len(), true, "decorators")?;
    let ends_line = |span: &Span| text.ends_line(document.with_comments(span).end);
    Ok(match (old.get(position), old.last()) {
        (Some(next), _) => new(next.start).between("", if ends_line(next) { &next_line } else { " " }),
        (None, Some(last)) if ends_line(last) => {
            new(text.line_end(document.with_comments(last).end)).between(next_line, "")
        }
        (None, Some(last)) => new(last.end).between(" ", ""),
        (None, None) if text.begins_line(start) && target.symbol.kind != Kind::Parameter => {
            new(start).between("", next_line)
        }
        (None, None) => new(start).between("", " "),
    }
    .into())
}

fn remove_decorator(target: &Target) -> Result<Change> {
    let document = target.document;
    let (code, (_, old)) = (wanted(target)?, decorators_of(target)?);
    let name_of =
        |span: &Span| words(document.part(span)).take_while(|word| !matches!(*word, "(" | "<")).collect::<String>();
    let exact = old.iter().rfind(|span| is_same_code(document.part(span), &code));
    let bare = code.strip_suffix("()").unwrap_or(&code);
    let named: Vec<&Span> = old.iter().filter(|span| name_of(span) == bare).collect();
    let describe = |span: &Span| shorten(&on_one_line(document.part(span)), 80);
    match (exact, named.as_slice()) {
        (Some(span), _) | (None, &[span]) => Ok(lines::remove(&document.text, span).into()),
        (None, []) => Err(lacks(target, &format!("decorator `{code}`"), old.iter().map(describe).collect())),
        (None, several) => ErrorCode::AmbiguousMatch.fail(format!(
            "`{}` has `{code}` {} times: {}. Give the one to remove with its arguments.",
            target.symbol.address(),
            several.len(),
            several.iter().map(|span| describe(span)).collect::<Vec<_>>().join(", ")
        )),
    }
}

fn remove_decorators(target: &Target) -> Result<Change> {
    let (text, (_, old)) = (&*target.document.text, decorators_of(target)?);
    Ok(old.iter().map(|span| Replacement::delete(span.start..text.skip_space(span.end))).collect::<Vec<_>>().into())
}
