//! `add_parameter` and `remove_parameter`, with Python's marks: `/`, `*`, `*args` and `**kwargs`.

use edit::primitives::list::List;
use edit::{Action, Change, FUNCTIONS, Replacement, Shape, SymbolAction, Target};
use symbols::{Document, Symbol, function_node};
use syntax::NodeExt;
use syntax::python::nodes;
use syntax::python::scopes::Scopes;
use text::error::{Error, ErrorCode, Result};
use tree_sitter::Node;

use super::{code, missing};

pub const ADD_PARAMETER: Action = SymbolAction::new(FUNCTIONS, add_parameter).on_overload_sets().named("add_parameter");
pub const REMOVE_PARAMETER: Action =
    SymbolAction::new(FUNCTIONS, remove_parameter).overwriting().on_overload_sets().named("remove_parameter");

/// Makes a change to each signature of an overload set, and says what it did to each.
pub fn on_each_signature(target: &Target, edit: impl Fn(&Symbol, Node) -> Result<(Change, String)>) -> Result<Change> {
    target.found.all().try_fold(Change::default(), |all, symbol| {
        let (change, what) = edit(symbol, function_node(target.document, symbol)?)?;
        let note = (!target.found.overloads.is_empty()).then(|| format!("{}#{}: {what}", symbol.path, symbol.ordinal));
        Ok(note.into_iter().fold(all.and(change), Change::noting))
    })
}

fn kind_of(parameter: &Node) -> &'static str {
    match nodes::parameter_head(*parameter).kind() {
        "positional_separator" => "/",
        "keyword_separator" => "*",
        "list_splat_pattern" => "*args",
        "dictionary_splat_pattern" => "**",
        _ => "name",
    }
}

fn name_of<'a>(document: &'a Document, parameter: Node) -> &'a str {
    document.source(nodes::parameter_name(parameter).unwrap_or(parameter))
}

/// Last, but before the `*args` and `**kwargs` that end the list.
fn usual_place(existing: &[Node], first_word: &str) -> usize {
    let rest = |parameter: &&Node| first_word != "**" && matches!(kind_of(parameter), "**" | "*args");
    existing.len() - existing.iter().rev().take_while(rest).count()
}

fn add_parameter(target: &Target) -> Result<Change> {
    let (document, operation) = (target.document, target.operation);
    let value = operation.value("the parameter, such as `limit: int = 10`")?;
    let words = code::words(value);
    let name = words.iter().copied().find(|word| !matches!(*word, "*" | "**" | "/" | ",")).unwrap_or_default();
    let first_word = words.first().copied().unwrap_or_default();
    on_each_signature(target, |symbol, function| {
        let (existing, is_own) = (nodes::parameters(function), symbol.ordinal == target.symbol.ordinal);
        if existing.iter().any(|&old| name_of(document, old) == name) {
            let message = format!(
                "`{}` has a parameter `{name}` already. Choose another name, or remove that one first.",
                symbol.address()
            );
            return if is_own {
                ErrorCode::Conflict.fail(message)
            } else {
                Ok((Change::default(), format!("has `{name}` already")))
            };
        }
        let usual = usual_place(&existing, first_word);
        let position = match operation.index {
            Some(index) if !is_own => usize::try_from(index).map_or(usual, |index| index.min(usual)),
            Some(-1) => usual,
            _ => operation.position(usual, existing.len(), true, "parameters")?,
        };
        let bare_star =
            existing.iter().find(|it| kind_of(it) == "*" && first_word == "*" && words.get(1) == Some(&name));
        let change = match (bare_star, function.field("parameters")) {
            (Some(star), _) => Replacement::new(star.byte_range(), value).shaped(Shape::Items).into(),
            (None, Some(list)) => {
                List::of(document, list).insert(position, value, "", true)?.keeping(document.span(list), Shape::Node)
            }
            (None, None) => Replacement::insert(function.start_byte() + "lambda".len(), value)
                .between(" ", "")
                .shaped(Shape::Items)
                .into(),
        };
        Ok((change, format!("added `{value}`")))
    })
}

/// Removes a parameter, with a `*` or `/` that it alone gave a meaning.
pub fn remove_at(document: &Document, node: Node, index: usize) -> Result<Change> {
    let mut list = List::of(document, node);
    let kind = |index: Option<usize>| index.and_then(|index| list.items.get(index)).map_or("", |it| kind_of(&it.node));
    let first = match (kind(index.checked_sub(1)), kind(Some(index)), kind(Some(index + 1))) {
        // What follows stays keyword-only.
        (_, "*args", "name") => {
            return Ok(list
                .items
                .get(index)
                .map(|it| Replacement::new(it.span.clone(), "*").into())
                .unwrap_or_default());
        }
        ("*", _, "" | "**") => Some(index - 1),
        ("", _, "/") => Some(index),
        _ => None,
    };
    if let Some(first) = first {
        let second = list.items.remove(first + 1);
        let joined = list.items.get_mut(first).ok_or_else(|| Error::internal("no such parameter"))?;
        (joined.span.end, joined.comma) = (second.span.end, second.comma);
    }
    match node.parent().filter(|lambda| lambda.kind() == "lambda" && list.items.len() == 1) {
        Some(lambda) => Ok(Replacement::delete(lambda.start_byte() + "lambda".len()..node.end_byte()).into()),
        None => list.remove(first.unwrap_or(index)),
    }
}

fn remove_parameter(target: &Target) -> Result<Change> {
    let (document, own) = (target.document, target.function()?);
    let wanted = target.operation.value("the parameter's name")?;
    let name = Some(wanted.trim_start_matches('*')).filter(|name| !name.is_empty()).unwrap_or(wanted);
    let index_in = |function: Node| {
        nodes::parameters(function)
            .iter()
            .position(|&it| name_of(document, it) == name || document.source(it) == wanted)
    };
    if !target.found.all().any(|symbol| function_node(document, symbol).ok().and_then(index_in).is_some()) {
        let names = nodes::parameters(own).into_iter().map(|it| name_of(document, it).to_owned()).collect();
        return Err(missing(&target.symbol.address(), "parameter", name, names));
    }
    let change = on_each_signature(target, |_, function| match function.field("parameters").zip(index_in(function)) {
        Some((list, index)) => Ok((remove_at(document, list, index)?, format!("removed `{name}`"))),
        None => Ok((Change::default(), format!("has no `{name}`"))),
    })?;
    let scopes = Scopes::of(document);
    let scope = scopes.scopes.iter().position(|scope| scope.node == own);
    Ok(match scope.and_then(|scope| scopes.occurrences(scope, name).nth(1)) {
        Some(used) => {
            let line = document.lines().line_of(used.span.start);
            change.warning(format!("`{name}` is still used in `{}`, first at line {line}.", target.symbol.address()))
        }
        None => change,
    })
}
