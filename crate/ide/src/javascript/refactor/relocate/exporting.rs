//! Makes a top-level name an export, or takes it out of a list of exports.

use edit::{Change, List, Replacement};
use itertools::Itertools;
use symbols::Document;
use syntax::javascript::nodes;
use syntax::{Node, NodeExt};
use text::{Error, Result, Span};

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
pub fn export(document: &Document, names: &[String], model: &Document) -> Result<Change> {
    let style = Style::of(model);
    let (pad, semicolon) = (style.brace_pad, style.semicolon);
    if names.is_empty() {
        return Ok(Change::default());
    }
    if is_commonjs(model) {
        let each = |object: &str| names.iter().map(|name| format!("{object}.{name} = {name}{semicolon}")).join("\n");
        let code = match whole_export(document) {
            Some((_, object)) if object.kind() == "object" => return extend_list(document, object, names, &style),
            None if !document.text.contains("exports") => {
                format!("module.exports = {{{pad}{}{pad}}}{semicolon}", names.join(", "))
            }
            None if !document.text.contains("module.exports") => each("exports"),
            _ => each("module.exports"),
        };
        return Ok(append(document, &code, 1));
    }
    // `export` in front of `const a = 1, b = 2` would export both, so each must be a whole statement.
    let statement_of = |span| document.outermost_at(span).filter(|node| node.parent() == Some(document.root()));
    let declares = |statement: &Node| {
        statement.kind() != "expression_statement" || document.source(*statement).starts_with("namespace")
    };
    let by_name = document.symbols().iter().filter(|it| it.depth == 0).into_group_map_by(|it| &*it.path);
    let (mut marks, mut listed) = (Vec::new(), Vec::new());
    for name in names {
        let statements: Option<Vec<Node>> =
            by_name.get(&**name).into_iter().flatten().map(|it| statement_of(&it.outer)).collect();
        let offsets = statements.into_iter().flatten().filter(declares).map(keyword_offset).collect_vec();
        listed.extend(offsets.is_empty().then_some(&**name));
        marks.extend(offsets.into_iter().map(|offset| Replacement::insert(offset, "export ")));
    }
    let list = (!listed.is_empty()).then(|| format!("export {{{pad}{}{pad}}}{semicolon}", listed.join(", ")));
    Ok(list.map(|list| append(document, &list, 1)).unwrap_or_default().and(marks))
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
