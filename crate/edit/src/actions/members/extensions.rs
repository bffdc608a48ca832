//! Methods that stand in a block beside their type.

use symbols::{Document, Found, Kind, Symbol, name_in};
use syntax::{Node, NodeExt};
use text::{Result, Text, on_one_line};

use super::Lookup;
use crate::block::new_braces;
use crate::{Change, Side, Snippet, lines};

pub enum Place {
    In(Box<Found>),
    /// The change that adds a block with the method.
    New(Change),
}

/// Where the code goes, if it is a member that only such a block can hold. The type may be in another file.
pub fn place_for(lookup: &Lookup, owner: Option<&Symbol>, code: &str) -> Result<Option<Place>> {
    let document = &*lookup.document;
    let is_type = |it: &Symbol| matches!(it.kind, Kind::Class | Kind::Enum | Kind::Type) && it.extends.is_none();
    let header = document.language.spec.editing.members.extension_header.as_ref();
    let Some(header) = header.filter(|_| owner.is_none_or(is_type)) else { return Ok(None) };
    let snippet = Snippet::parse(document, "extension", "", code)?;
    if lookup.operation.action != "add_method" && (!snippet.is_whole() || snippet.declared().is_empty()) {
        return Ok(None);
    }
    let path = owner.map_or(lookup.operation.name("the type")?, |owner| &owner.path);
    let is_inherent = |it: &&Symbol| {
        it.extends.as_deref() == Some(path) && part(document, it, "trait").is_none() && it.body.is_some()
    };
    // One with a decorator may be compiled only under a condition.
    let blocks = document.symbols().iter().filter(is_inherent);
    if let Some(block) = blocks.min_by_key(|block| block.outer != block.node) {
        return Ok(Some(Place::In(Box::new(Found { symbol: block.clone(), overloads: Vec::new() }))));
    }
    Ok(owner.map(|owner| {
        let (indent, unit) = (document.text.indent_at(owner.outer.start), document.unit());
        let (header, open) = (header_for(document, owner, header), new_braces::opening(document, indent));
        let method = document.fit(code, &format!("{indent}{unit}"));
        let block = format!("{indent}{header}{open}\n{indent}{unit}{method}\n{indent}}}");
        Place::New(lines::insert(document, &owner.extent, Side::After, &block, 1).into())
    }))
}

fn part<'a>(document: &'a Document, symbol: &Symbol, capture: &'static str) -> Option<Node<'a>> {
    let node = document.node_at(&symbol.node).ok()?;
    document.query_capturing("symbols", capture).matches_at(node, &document.text).pop()?.get(capture)
}

fn header_for(document: &Document, owner: &Symbol, template: &str) -> String {
    let mut parameters = part(document, owner, "type_parameters").map(NodeExt::items).unwrap_or_default();
    parameters.retain(|it| !document.language.spec.editing.decorators.nodes.has(it.kind()));
    let list = |each: &dyn Fn(Node) -> String| match parameters.is_empty() {
        true => String::new(),
        false => format!("<{}>", parameters.iter().map(|&it| each(it)).collect::<Vec<_>>().join(", ")),
    };
    let without_default = |it: Node| {
        let end = it.child_of_kind("=").map_or(it.end_byte(), |equals| equals.start_byte());
        on_one_line(document.text.part(it.start_byte()..end).trim_end())
    };
    let constraints = part(document, owner, "constraints").map(|it| format!(" {}", on_one_line(document.source(it))));
    template
        .replace("{parameters}", &list(&without_default))
        .replace("{name}", owner.name.as_ref().map_or("", |name| document.part(name)))
        .replace("{arguments}", &list(&|it| document.source(name_in(document, it).unwrap_or(it)).to_owned()))
        .replace("{constraints}", constraints.as_deref().unwrap_or_default().trim_end_matches(','))
}
