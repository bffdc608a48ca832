//! Makes a top-level name an export, or takes it out of a list of exports.

use edit::primitives::list::List;
use edit::{Change, Replacement};
use symbols::Document;
use syntax::NodeExt;
use syntax::javascript::nodes;
use text::Span;
use text::error::{Error, Result};
use tree_sitter::Node;

use crate::javascript::actions::imports::{append, extend_list, is_commonjs, remove_statement};
use crate::javascript::style::Style;

/// The statement `module.exports = …` and its value.
pub fn whole_export(document: &Document) -> Option<(Node<'_>, Node<'_>)> {
    document.root().items().into_iter().rev().find_map(|statement| {
        let assignments = std::iter::successors(statement.items().first().copied(), |node| node.field("right"));
        let assignment = assignments
            .into_iter()
            .find(|node| node.field("left").is_some_and(|left| document.source(left) == "module.exports"))?;
        Some((statement, assignment.field("right")?))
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
    let declarations = document.symbols().iter().filter(|symbol| symbol.depth == 0 && *symbol.path == *name);
    let statements: Vec<_> = declarations
        .map(|symbol| document.outermost_at(&symbol.outer).filter(|node| node.parent() == Some(document.root())))
        .collect();
    let declares = |statement: &Node| {
        statement.kind() != "expression_statement" || document.source(*statement).starts_with("namespace")
    };
    // `export` in front of `const a = 1, b = 2` would export both.
    match statements.into_iter().collect::<Option<Vec<Node>>>().filter(|statements| statements.iter().any(declares)) {
        Some(statements) => {
            let marks = statements
                .into_iter()
                .filter(declares)
                .map(|statement| Replacement::insert(keyword_offset(statement), "export "));
            Ok(marks.collect::<Vec<_>>().into())
        }
        None => Ok(append(document, &format!("export {{{pad}{name}{pad}}}{semicolon}"), 1)),
    }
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
