//! Type parameters and overloads.

use edit::block::braced::insert_beside;
use edit::declaration::{declaring_node, on_each_signature, outer_node};
use edit::{
    Action, Change, FUNCTIONS, Fragments, Head, List, Replacement, Shape, Side, SymbolAction, Target, lines, malformed,
};
use symbols::{Document, Kind, Symbol, function_node};
use syntax::javascript::nodes;
use syntax::language::extension;
use syntax::{Node, NodeExt};
use text::{Error, ErrorCode, Result, Text};

use super::declaration::{DECLARE, EXPORT, body_owner, demand_types, is_method, parenthesized};
use super::snippet::{Js, in_typescript};
use crate::javascript::style::Style;

const GENERIC: &[Kind] = &[Kind::Function, Kind::Class, Kind::Interface, Kind::Type];

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(GENERIC, add_type_parameter).on_overload_sets().named("add_type_parameter"),
    SymbolAction::new(FUNCTIONS, add_overload).on_overload_sets().named("add_overload"),
];
/// Replaces the whole list by `value`, which may be empty.
pub const SET_TYPE_PARAMETERS: SymbolAction = SymbolAction::new(GENERIC, set_type_parameters).overwriting();

/// The node that holds the type parameters of the symbol, which is the target or one of its overloads.
fn generic_node<'a>(target: &Target<'a>, symbol: &Symbol) -> Result<Node<'a>> {
    demand_types(target)?;
    let node = match symbol.kind {
        Kind::Class => body_owner(target)?,
        Kind::Interface | Kind::Type => declaring_node(target.document, symbol)?,
        _ => function_node(target.document, symbol)?,
    };
    if matches!(symbol.kind, Kind::Constructor | Kind::Getter | Kind::Setter) || node.kind() == "class_static_block" {
        return Err(target.unsupported(
            "cannot have type parameters. The action takes: function, arrow_function, method, class, interface, type.",
        ));
    }
    Ok(node)
}

/// Writes `<code>` for a node that has no type parameters, or in the place of those that it has.
fn write_type_parameters(document: &Document, node: Node, code: &str) -> Change {
    let parameters = node.field("parameters").or_else(|| node.field("parameter"));
    let after_name = node.field("name").or_else(|| node.child_of_kind("class")).map(|name| name.end_byte());
    let offset = parameters.map(|list| list.start_byte()).or(after_name).unwrap_or(node.start_byte());
    // In these files a lone `<T>` would open a JSX element.
    let is_ambiguous = node.kind() == "arrow_function"
        && matches!(extension(document.code_path()).as_str(), "tsx" | "mts" | "cts")
        && !Js.words(code).iter().any(|word| matches!(*word, "," | "extends"));
    let list =
        format!("<{}{}>", document.fit(code, document.text.indent_at(offset)), if is_ambiguous { "," } else { "" });
    let span = node.field("type_parameters").map_or(offset..offset, |old| document.span(old));
    let parentheses = parameters.map(|list| parenthesized(document, list, Change::default())).unwrap_or_default();
    Change::from(Replacement::new(span, list).shaped(Shape::Node)).and(parentheses)
}

fn set_type_parameters(target: &Target) -> Result<Change> {
    let node = generic_node(target, target.symbol)?;
    Ok(match (target.operation.value.as_deref().unwrap_or_default(), node.field("type_parameters")) {
        ("", old) => old.map(|old| Replacement::delete(old.byte_range()).into()).unwrap_or_default(),
        (code, _) => write_type_parameters(target.document, node, code),
    })
}

fn add_type_parameter(target: &Target) -> Result<Change> {
    let (document, operation) = (target.document, target.operation);
    let code = operation.value("the type parameter, such as `T extends Item = Item`")?;
    let code = code.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(code).trim_end_matches(',');
    let snippet = in_typescript("type A<$\n> = 0", code)?;
    let new_names: Vec<&str> =
        snippet.items().iter().filter_map(|item| type_parameter_name(snippet.source(*item))).collect();
    let has_default = snippet.items().first().is_some_and(|first| first.field("value").is_some());
    on_each_signature(target, |symbol| {
        let node = generic_node(target, symbol)?;
        let Some(old) = node.field("type_parameters") else {
            return Ok((write_type_parameters(document, node, code), format!("added `{code}`")));
        };
        let (list, is_own) = (List::of(document, old), symbol.ordinal == target.symbol.ordinal);
        let mut old_names = list.items.iter().filter_map(|item| type_parameter_name(document.part(&item.span)));
        match old_names.find(|name| new_names.contains(name)) {
            Some(name) if is_own => {
                return ErrorCode::Conflict.fail(format!(
                    "`{}` has a type parameter `{name}` already. Choose another name.",
                    symbol.address()
                ));
            }
            Some(name) => return Ok((Change::default(), format!("has `{name}` already"))),
            None => {}
        }
        // A required one may not follow one with a default.
        let count = list.items.len();
        let first_optional =
            list.items.iter().position(|item| item.node.field("value").is_some()).filter(|_| !has_default);
        let last_place = first_optional.unwrap_or(count);
        let position = match operation.position(last_place, count, true, "type parameters") {
            _ if operation.index == Some(-1) => last_place,
            Err(_) if !is_own => last_place,
            position => position?,
        };
        let change = list.insert(position, code, "", true)?.keeping(document.span(old), Shape::Node);
        let is_moved = first_optional.is_some() && operation.index.is_none();
        Ok((change.noting_if(is_moved, "before the ones with defaults"), format!("added `{code}`")))
    })
}

fn type_parameter_name(code: &str) -> Option<&str> {
    Js.words(code).into_iter().find(|word| !matches!(*word, "const" | "in" | "out"))
}

/// What follows the name in a signature, which may come with or without its name and keywords.
fn signature_tail<'a>(code: &'a str, name: &str) -> Result<&'a str> {
    let opening = Js.code_tokens(code).find(|token| token.depth == 0 && matches!(token.text(code), "(" | "<"));
    let start = opening.ok_or_else(|| malformed(code, "a signature, such as `(id: string): User`"))?.span.start;
    let named = code.before(start).trim_end().trim_end_matches('?');
    let is_named =
        named.strip_suffix(name).is_some_and(|head| head.is_empty() || head.ends_with([' ', '*', '\n', '\t']));
    if !is_named && !matches!(Js.words(named).into_iter().last(), None | Some("function")) {
        return ErrorCode::InvalidInput.fail(format!("The signature must be one of `{name}`. Use that name, or none."));
    }
    let tail = code.after(start);
    let snippet = in_typescript("declare function f$", tail)?;
    let has_body = || in_typescript("(function f$\n)", tail).is_ok_and(|it| it.is_whole());
    if (!snippet.has_error() && !snippet.is_whole()) || has_body() {
        return Err(malformed(code, "one signature with no body"));
    }
    Ok(tail)
}

fn add_overload(target: &Target) -> Result<Change> {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    demand_types(target)?;
    let (own, node) = (declaring_node(document, symbol)?, outer_node(document, symbol)?);
    let block = node.parent().filter(|parent| nodes::is_block(*parent));
    let is_declared =
        is_method(own) || own.kind().ends_with("function_declaration") || own.kind() == "function_signature";
    let can_overload = is_declared && !matches!(symbol.kind, Kind::Getter | Kind::Setter);
    let Some((block, name)) = block.zip(target.own_name()).filter(|_| can_overload) else {
        return Err(target.unsupported(
            "cannot have overloads. The action takes: a declared function, a constructor, or a method of a class, interface or type.",
        ));
    };
    let given = Js.without_separator(&document.fit(target.operation.code("the signature")?, ""));
    let start = Js.code_tokens(&given).next().map_or(0, |token| token.span.start);
    let tail = signature_tail(given.after(start), name)?;
    let parameters = own.field("type_parameters").or_else(|| own.field("parameters"));
    let tail_start = parameters.ok_or_else(|| Error::internal("a function has no parameters"))?.start_byte();
    let signatures: Vec<&Symbol> = target.found.all().filter(|symbol| symbol.is_signature).collect();
    let is_present = |old: &&Symbol| {
        let old = Js.without_separator(text.part(old.name.as_ref().map_or(0, |name| name.end)..old.node.end));
        Js.is_same_code(&old, tail)
    };
    if signatures.iter().any(is_present) {
        return Ok(Change::nothing("it has that overload already"));
    }
    // Overloads must agree in their keywords, so those are the function's own.
    let head = Head::of(document, &symbol.outer);
    let keywords =
        [document.part(&head.keyword(EXPORT)), document.part(&head.keyword(DECLARE)), text.part(head.end..tail_start)]
            .concat();
    let wants_async = Js.words(given.before(given.len() - tail.len())).contains(&"async");
    let (before_name, after_name) = keywords.rsplit_once(name).unwrap_or_default();
    let kept = Js.words(before_name).into_iter().filter(|word| *word != "*" && (wants_async || *word != "async"));
    let keywords: String = kept.flat_map(|word| [word, " "]).chain([name, after_name.trim()]).collect();
    let separator = match signatures.last().map(|last| document.part(&last.outer)) {
        Some(last) => last.matches([';', ',']).next_back().filter(|mark| last.ends_with(mark)).unwrap_or_default(),
        None => Style::of(document).semicolon,
    };
    let (tail, comment) = (tail.before(Js.code_end(tail)), tail.after(Js.code_end(tail)));
    let code = format!("{}{keywords}{tail}{separator}{comment}", given.before(start));
    Ok(match signatures.last() {
        Some(last) => {
            let gap = if symbol.is_signature {
                lines::gap_before(text, &last.extent).filter(|_| signatures.len() > 1)
            } else {
                lines::gap_after(text, &last.extent)
            };
            insert_beside(document, block, &last.extent, Side::After, &code, gap.unwrap_or(0))
        }
        None => insert_beside(document, block, &symbol.extent, Side::Before, &code, 0)
            .noting("callers see only the overloads, so add one for each way in which it is called"),
    })
}
