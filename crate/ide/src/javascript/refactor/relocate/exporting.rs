//! Makes a top-level name an export, or takes it out of a list of exports.

use edit::{Change, List, Replacement};
use symbols::Document;
use syntax::javascript::nodes;
use syntax::{Node, NodeExt};
use text::{Error, Result, Span};

use super::declarations;
use crate::javascript::actions::imports::{append, extend_list, is_commonjs, remove_statement};
use crate::javascript::style::Style;

/// The statement `module.exports = …` and its value.
pub fn whole_export(document: &Document) -> Option<(Node<'_>, Node<'_>)> {
    document.root().items().into_iter().rev().find_map(|statement| {
        let mut chain = std::iter::successors(statement.items().first().copied(), |node| node.field("right"));
        let sets_it = |node: &Node| node.field("left").is_some_and(|left| document.source(left) == "module.exports");
        Some((statement, chain.find(sets_it)?.field("right")?))
    })
}

/// `model` gives the style and the module system.
pub fn export(document: &Document, name: &str, model: &Document) -> Result<Change> {
    let style = Style::of(model);
    let (pad, semicolon) = (style.brace_pad, style.semicolon);
    if is_commonjs(model) {
        let statement = match whole_export(document) {
            Some((_, object)) if object.kind() == "object" => {
                return extend_list(document, object, &[name.to_owned()], &style);
            }
            None if !document.text.contains("exports") => format!("module.exports = {{{pad}{name}{pad}}}"),
            None if !document.text.contains("module.exports") => format!("exports.{name} = {name}"),
            _ => format!("module.exports.{name} = {name}"),
        };
        return Ok(append(document, &format!("{statement}{semicolon}"), 1));
    }
    // `export` in front of `const a = 1, b = 2` would export both, so each must be a whole statement.
    let statement_of = |span| document.outermost_at(span).filter(|node| node.parent() == Some(document.root()));
    let statements: Option<Vec<Node>> = declarations(document, name).map(|it| statement_of(&it.outer)).collect();
    let declares = |statement: &Node| {
        statement.kind() != "expression_statement" || document.source(*statement).starts_with("namespace")
    };
    let offsets = statements.into_iter().flatten().filter(declares).map(keyword_offset);
    let marks: Vec<_> = offsets.map(|offset| Replacement::insert(offset, "export ")).collect();
    Ok(if marks.is_empty() {
        append(document, &format!("export {{{pad}{name}{pad}}}{semicolon}"), 1)
    } else {
        marks.into()
    })
}

/// Where `export` goes: after any decorators.
fn keyword_offset(statement: Node) -> usize {
    statement.parts().into_iter().find(|part| part.kind() != "decorator").unwrap_or(statement).start_byte()
}

/// Removes an item of `export { }` or of `module.exports = { }`, or a statement `exports.a = a`.
pub fn unlist(document: &Document, listing: &Span) -> Result<Change> {
    let inner = document.node_at(listing)?;
    let holder = inner.ancestors().find(|node| nodes::is_list(*node) || node.parent() == Some(document.root()));
    let holder = holder.ok_or_else(|| Error::internal("an export is in no list"))?;
    let list = List::of(document, holder);
    match (holder.kind(), list.index_at(listing.start), holder.parent()) {
        ("export_clause", _, Some(statement)) if list.items.len() == 1 => Ok(remove_statement(document, statement)),
        ("export_clause" | "object", Some(index), _) => list.remove(index),
        _ => Ok(remove_statement(document, holder)),
    }
}
