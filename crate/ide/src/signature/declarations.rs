//! The new parameters in the function itself, and in those that override or implement it.

use edit::Replacement;
use itertools::Itertools;
use symbols::{Document, Symbol};
use syntax::{Node, NodeExt, TokenKind};
use text::Text;

use super::list::{self, Item};
use super::parameters::{self, Form, Parameter, Signature};

/// The parameters of the function that is declared with the name at the offset, or that begins there.
fn list_at(document: &Document, offset: usize) -> Option<Node<'_>> {
    fn own(node: Node<'_>) -> Option<Node<'_>> {
        node.field("parameters").or(node.field("parameter")).filter(|it| it.kind() != "lambda_parameters")
    }
    let declaring = document.node_at(&(offset..offset + 1)).ok()?.ancestors().skip(1).take(2);
    declaring.into_iter().find_map(|node| {
        let typed = node.field("type").and_then(|it| it.named_child(0));
        own(node).or_else(|| own(syntax::value_of(node).or(typed)?))
    })
}

/// With the offset by which `rewrite` finds them.
pub fn of_symbol<'a>(document: &'a Document, symbol: &Symbol) -> Option<(usize, Node<'a>)> {
    let by_name = symbol.name.as_ref().and_then(|name| Some((name.start, list_at(document, name.start)?)));
    let is_own = |(_, list): &(usize, Node)| text::contains(&symbol.outer, &list.byte_range());
    let unnamed = || {
        symbol
            .function
            .as_ref()
            .filter(|_| symbol.name.is_none())
            .and_then(|it| Some((it.start, list_at(document, it.start)?)))
    };
    by_name.filter(is_own).or_else(unnamed)
}

/// A signature with no body can have no default.
fn without_default(parameter: &Parameter) -> Item {
    let Some(default) = &parameter.default else { return parameter.item.clone() };
    let code = parameter
        .item
        .code
        .strip_suffix(default.as_str())
        .unwrap_or_default()
        .trim_end()
        .trim_end_matches('=')
        .trim_end();
    let implied = match default.as_str() {
        "true" | "false" => ": boolean",
        _ if default.parse::<f64>().is_ok() => ": number",
        _ if parameter.has_literal_default && default.starts_with(['"', '\'']) => ": string",
        _ => ": unknown",
    };
    let annotation =
        code.split_once(parameter.name.as_str()).map(|(_, rest)| rest).filter(|it| !it.is_empty()).unwrap_or(implied);
    parameter.item.with_code(format!("{}?{annotation}", parameter.name))
}

/// The parameter of an override that stands for the function's own at this index.
fn counterpart<'p>(signature: &Signature, own: &'p [Parameter], index: usize) -> Option<(usize, &'p Parameter)> {
    let old = signature.old.get(index)?;
    let position = signature.old.iter().take(index).filter(|it| it.by_position).count();
    match old.by_position {
        true => own.iter().enumerate().filter(|(_, it)| it.by_position).nth(position),
        false => own.iter().find_position(|it| {
            it.form == old.form && (it.name == old.name || it.form != Form::Plain && it.form != Form::Mark)
        }),
    }
}

/// An override keeps its own names, types and defaults, where the function's did not change.
fn for_override(signature: &Signature, own: &[Parameter], has_body: bool) -> Result<Vec<Item>, &'static str> {
    let passes_all_on =
        own.iter().any(|it| it.form == Form::Rest) && !signature.old.iter().any(|it| it.form == Form::Rest);
    if passes_all_on {
        return Err("this override takes its arguments as a list");
    }
    let is_python = signature.new.iter().chain(own).any(|it| it.by_keyword);
    let (mut items, mut used, mut needed) = (Vec::new(), Vec::new(), 0);
    for (new, source) in signature.new.iter().zip(&signature.sources) {
        let pair = source.and_then(|index| Some((signature.old.get(index)?, counterpart(signature, own, index)?)));
        let written = if has_body { new.item.clone() } else { without_default(new) };
        let renames_a_key = |(key, _): &(String, bool)| {
            let index = signature.old.iter().position(|it| it.name == *key);
            index.and_then(|it| counterpart(signature, own, it)).is_some_and(|(_, it)| it.name != *key)
        };
        if source.is_none()
            && (new.keys.iter().any(renames_a_key)
                || own.iter().enumerate().any(|(at, it)| it.name == new.name && at < signature.old.len()))
            && new.form != Form::Mark
        {
            return Err("this override has other names for its parameters");
        }
        used.extend(pair.map(|(_, (at, _))| at));
        items.push(match pair {
            Some((old, (_, mine))) if old.item.code == new.item.code || mine.name != old.name => mine.item.clone(),
            Some((_, (_, mine))) => mine.item.with_code(written.code),
            None => Item::new(written.code),
        });
        // In JavaScript a function may leave off the parameters that it does not need.
        let is_complete = own.len() >= signature.old.len();
        needed = if pair.is_some() || is_python || is_complete || !new.keys.is_empty() { items.len() } else { needed };
    }
    items.truncate(needed);
    let known =
        (0..signature.old.len()).filter_map(|index| counterpart(signature, own, index)).map(|(at, _)| at).collect_vec();
    let is_extra = |(at, it): &(usize, &Parameter)| {
        !known.contains(at) && !used.contains(at) && !signature.new.iter().any(|new| new.name == it.name)
    };
    let (receiver, extras): (Vec<_>, Vec<_>) =
        own.iter().enumerate().filter(is_extra).partition(|(_, it)| it.name == "this");
    Ok(receiver
        .into_iter()
        .map(|(_, it)| it.item.clone())
        .chain(items)
        .chain(extras.into_iter().map(|(_, it)| it.item.clone()))
        .collect())
}

/// None if the declaration can stay. An error is the reason why it was left.
pub fn rewrite(
    signature: &Signature,
    document: &Document,
    offset: usize,
    is_in_home: bool,
) -> Result<Option<Replacement>, &'static str> {
    let list = list_at(document, offset).ok_or("it is given a function whose parameters are not written here")?;
    let (own, span) = (parameters::read(document, list), document.span(list));
    let has_body = list.parent().is_some_and(|it| it.field("body").is_some());
    let items = if is_in_home && offset == signature.home {
        let with_comments = |(new, source): (&Parameter, &Option<usize>)| {
            let code = if has_body { new.item.clone() } else { without_default(new) };
            let old = source.and_then(|it| own.get(it)).filter(|_| code.above.is_empty() && code.beside.is_empty());
            old.map_or(code.clone(), |old| old.item.with_code(code.code))
        };
        signature.new.iter().zip(&signature.sources).map(with_comments).collect()
    } else {
        match for_override(signature, &own, has_body) {
            Err(_) if signature.fits_old_calls() => return Ok(None),
            items => items?,
        }
    };
    let indent = document.text.indent_at(span.start);
    let fitted = |item: Item| match own.iter().any(|it| it.item.code == item.code) {
        true => item,
        false => item.with_code(document.fit(&item.code, indent).trim_start()),
    };
    let is_same = own.iter().map(|it| &it.item).eq(&items);
    Ok((!is_same).then(|| {
        Replacement::new(span.clone(), list::write(document, &span, &items.into_iter().map(fitted).collect_vec()))
    }))
}

/// Where the body of an override still reads a parameter that the new list drops, other than to hand it to `super`.
pub fn orphaned_use(signature: &Signature, document: &Document, offset: usize) -> Option<usize> {
    let list = list_at(document, offset)?;
    let (own, body) = (parameters::read(document, list), list.parent()?.field("body")?);
    let is_key =
        |name: &str| signature.new.iter().any(|it| it.name == name || it.keys.iter().any(|(key, _)| key == name));
    let dropped = (0..signature.old.len())
        .filter(|&index| !signature.keeps(index))
        .filter_map(|index| counterpart(signature, &own, index));
    let names = dropped.map(|(_, it)| it.name.as_str()).filter(|name| !is_key(name)).collect_vec();
    let is_handed_up = |at: usize| {
        let call = document
            .node_at(&(at..at + 1))
            .ok()
            .and_then(|it| it.ancestors().take(4).find(|it| it.kind().starts_with("call")));
        call.is_some_and(|call| document.source(call).starts_with("super"))
    };
    let mut words = document
        .tokens(&body.byte_range())
        .filter(|it| it.kind == TokenKind::Word && names.contains(&it.text(&document.text)));
    words
        .find(|it| !document.text.before(it.span.start).ends_with('.') && !is_handed_up(it.span.start))
        .map(|it| it.span.start)
}
