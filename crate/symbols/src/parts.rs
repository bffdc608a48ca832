//! The parts of a definition, as `symbols.scm` marks them.

use syntax::{Node, NodeExt, ParsedFile};
use text::Span;

use crate::{Document, Kind, Listing, Symbol, function_node};

pub struct Parameter<'a> {
    /// The item of the list. An item with two names gives two parameters with the same node.
    pub node: Node<'a>,
    /// Its name or pattern.
    pub name: Option<Node<'a>>,
    pub is_rest: bool,
}

pub struct FunctionParts<'a> {
    /// None for `x => x` and `lambda: 0`.
    pub list: Option<Node<'a>>,
    /// Every item, also a mark such as `*` that has no name.
    pub parameters: Vec<Parameter<'a>>,
    /// Without the `:` or `->` before it.
    pub return_type: Option<Node<'a>>,
}

/// For a function, or the type of one.
pub fn function_parts<'a>(document: &'a Document, function: Node<'a>) -> FunctionParts<'a> {
    let part = |capture: &'static str| {
        document.query_capturing("symbols", capture).matches_at(function, &document.text).pop()?.get(capture)
    };
    let list = part("parameters");
    let items = list.map_or_else(|| Vec::from_iter(part("parameter").zip(Some(false))), |it| items_of(document, it));
    let parameters = items.into_iter().flat_map(|(item, is_rest)| names_in(document, item, item, is_rest)).collect();
    FunctionParts { list, parameters, return_type: part("return_type") }
}

/// The parameters of a list, each with whether it is marked as variadic: in a loose list, each `@item`.
fn items_of<'a>(document: &'a Document, list: Node<'a>) -> Vec<(Node<'a>, bool)> {
    let spec = &document.language.spec;
    if !spec.syntax.loose_lists.has(list.kind()) {
        let items = list.items().into_iter().filter(|item| !spec.editing.decorators.nodes.has(item.kind()));
        return items.map(|item| (item, false)).collect();
    }
    let matches = document.query_capturing("symbols", "item").matches_at(list, &document.text);
    let mut items: Vec<_> =
        matches.iter().filter_map(|found| Some((found.get("item")?, found.property("rest").is_some()))).collect();
    items.sort_by_key(|&(item, is_rest)| (item.start_byte(), !is_rest));
    items.dedup_by_key(|(item, _)| *item);
    items
}

/// Follows `@inner` down from the node.
fn names_in<'a>(document: &'a Document, item: Node<'a>, node: Node<'a>, is_rest: bool) -> Vec<Parameter<'a>> {
    let matches = document.query_capturing("symbols", "inner").matches_at(node, &document.text);
    if matches.is_empty() {
        return vec![Parameter { node: item, name: Some(node), is_rest }];
    }
    let follow = |found: &syntax::query::Match<'a>| {
        let is_rest = is_rest || found.property("rest").is_some();
        let unnamed = || vec![Parameter { node: item, name: None, is_rest }];
        found.get("inner").map_or_else(unnamed, |inner| names_in(document, item, inner, is_rest))
    };
    matches.iter().flat_map(follow).collect()
}

/// The name in a node such as `*Cart[T]` or `size = 1`.
pub fn name_in<'a>(document: &'a Document, node: Node<'a>) -> Option<Node<'a>> {
    if node.child_count() == 0 { Some(node) } else { names_in(document, node, node, false).first()?.name }
}

/// Each element of a pattern that binds a name, at any depth and in no order, with that name.
pub(crate) fn elements<'a>(document: &'a Document, pattern: Node<'a>) -> Vec<(Node<'a>, Node<'a>)> {
    let query = document.query_capturing("symbols", "element");
    let (mut found, mut pending) = (Vec::new(), vec![pattern]);
    while let Some(node) = pending.pop() {
        let matches = query.matches_at(node, &document.text);
        pending.extend(matches.iter().filter_map(|found| found.get("element")));
        match name_in(document, node).filter(|_| matches.is_empty()) {
            Some(name) if name.child_count() == 0 => found.push((node, name)),
            inner => pending.extend(inner.filter(|&inner| inner != node)),
        }
    }
    found
}

pub(crate) fn is_decorator(document: &Document, node: Node) -> bool {
    !document.query_capturing("symbols", "decorator").matches_at(node, &document.text).is_empty()
}

/// Each with its `@`, in order.
pub fn decorators(document: &Document, symbol: &Symbol) -> Vec<Span> {
    let class_body = symbol.body.as_ref().filter(|_| symbol.kind == Kind::Class || symbol.function.is_some());
    let head = symbol.outer.start..symbol.name.as_ref().or(class_body).unwrap_or(&symbol.outer).start;
    let matches = document.query_capturing("symbols", "decorator").matches_in(document.root(), &head, &document.text);
    let mut spans: Vec<Span> =
        matches.iter().filter_map(|found| Some(document.span(found.get("decorator")?))).collect();
    // One decorator may hold another, or the symbol itself.
    spans.retain(|span| text::contains(&head, span));
    spans.dedup_by(|later, earlier| later.start < earlier.end);
    spans
}

/// The function's parameters that have a plain name, for `fn.param` addresses.
pub fn parameters(document: &Document, function: &Symbol) -> Vec<Symbol> {
    let symbol = |parameter: Parameter| {
        let name = parameter.name.filter(|name| name.child_count() == 0)?;
        let path = format!("{}.{}", function.address(), document.source(name));
        let mut symbol = Symbol::new(&path, Kind::Parameter, document.span(parameter.node));
        (symbol.name, symbol.listing, symbol.depth) = (Some(name.byte_range()), Listing::Never, function.depth + 1);
        Some(symbol)
    };
    let parameters = function_node(document, function).map(|node| function_parts(document, node).parameters);
    parameters.into_iter().flatten().filter_map(symbol).collect()
}

/// For the keyword that closes a body with no brackets: all from the end of the header to the end of that keyword.
pub fn ended_body(document: &Document, closer: Node) -> Option<Span> {
    document.language.spec.editing.ended_blocks.as_ref().filter(|spec| spec.close == closer.kind())?;
    let is_header = |part: &Node| *part != closer && part.kind() != ";" && !document.language.is_block(*part);
    Some(closer.parent()?.parts().into_iter().rfind(is_header)?.end_byte()..closer.end_byte())
}

/// A name with what stands before it: `a` and `B` of `a::B::f`.
pub(crate) struct QualifiedName<'a> {
    pub qualifiers: Vec<Node<'a>>,
    /// Words that belong to the name, and are not in its node.
    pub prefix: &'static str,
    pub name: Node<'a>,
}

/// Follows `@inner` down from the node, and takes each `@qualifier` on the way.
pub(crate) fn qualified_name<'a>(file: &'a ParsedFile, node: Node<'a>) -> Option<QualifiedName<'a>> {
    // A longer name is not written by hand, and a qualifier is read by recursion.
    const MOST_BYTES: usize = 500;
    let mut found = QualifiedName { qualifiers: Vec::new(), prefix: "", name: node };
    while found.name.child_count() > 0
        && let Some(step) = file.query_capturing("symbols", "inner").matches_at(found.name, &file.text).first()
    {
        let qualifier = step.get("qualifier").filter(|it| it.byte_range().len() < MOST_BYTES);
        if let Some(outer) = qualifier.and_then(|it| qualified_name(file, it)) {
            found.qualifiers.extend(outer.qualifiers.into_iter().chain([outer.name]));
        }
        (found.prefix, found.name) = (step.property("prefix").unwrap_or(found.prefix), step.get("inner")?);
    }
    Some(found)
}
