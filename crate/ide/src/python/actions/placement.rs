//! `insert_before`, `insert_after` and `remove`: a symbol among its neighbours.

use edit::primitives::lines::Side;
use edit::primitives::list::List;
use edit::{ANY, Action, Change, Replacement, SymbolAction, Target};
use symbols::{Document, Kind, Symbol};
use syntax::NodeExt;
use syntax::python::nodes;
use text::error::{Error, Result};
use text::{Text, contains};
use tree_sitter::Node;

use super::code::Code;
use super::parameters;
use super::suite::Suite;

pub const INSERT_BEFORE: Action =
    SymbolAction::new(ANY, |target| insert(target, Side::Before)).on_overload_sets().named("insert_before");
pub const INSERT_AFTER: Action =
    SymbolAction::new(ANY, |target| insert(target, Side::After)).on_overload_sets().named("insert_after");
pub const REMOVE: Action = SymbolAction::new(ANY, remove).overwriting().on_overload_sets().named("remove");

/// The statement that declares the symbol and nothing else, if there is one.
pub fn own_statement<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    let statement = nodes::statement_of(document.node_at(&symbol.node).ok()?)?;
    (document.span(nodes::definition(statement)) == symbol.node).then_some(statement)
}

/// The list that holds a parameter, and its index there.
pub fn place_of_parameter<'a>(document: &'a Document, symbol: &Symbol) -> Result<(Node<'a>, usize)> {
    let list = document.node_at(&symbol.node)?.ancestors().find(|node| node.kind().ends_with("parameters"));
    let index = list.and_then(|list| List::of(document, list).index_at(symbol.node.start));
    list.zip(index).ok_or_else(|| Error::internal("a parameter is in no list"))
}

fn insert(target: &Target, side: Side) -> Result<Change> {
    let (document, code) = (target.document, target.operation.code("the code to insert")?);
    if target.symbol.kind == Kind::Parameter {
        let (list, index) = place_of_parameter(document, target.symbol)?;
        return List::of(document, list).insert(index + usize::from(side == Side::After), code, "", true);
    }
    let symbol = target.found.all().next().filter(|_| side == Side::Before).unwrap_or(target.symbol);
    let (suite, index) = Suite::around(document, document.node_at(&symbol.node)?)?;
    let code = Code::statements(code)?;
    Ok(if side == Side::Before { suite.insert_above(index, &code) } else { suite.insert_below(index, &code) })
}

/// Removes the statements of the symbols, which may stand in several blocks.
pub fn remove_statements<'a>(document: &'a Document, nodes: impl Iterator<Item = Node<'a>>) -> Result<Change> {
    let mut by_suite: Vec<(Suite, Vec<usize>)> = Vec::new();
    for node in nodes {
        let (suite, index) = Suite::around(document, node)?;
        match by_suite.iter_mut().find(|(known, _)| known.colon == suite.colon) {
            Some((_, indices)) => indices.push(index),
            None => by_suite.push((suite, vec![index])),
        }
    }
    Ok(by_suite.iter().fold(Change::default(), |change, (suite, indices)| change.and(suite.remove(indices))))
}

fn remove(target: &Target) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    if symbol.kind == Kind::Parameter {
        let (list, index) = place_of_parameter(document, symbol)?;
        return parameters::remove_at(document, list, index);
    }
    if own_statement(document, symbol).is_none() {
        // Of `a = b = 1` it takes one.
        let node = document.node_at(&symbol.node)?;
        let value = node.parent().filter(|it| it.field("left") == Some(node)).and_then(|it| nodes::token(it, "="));
        let why = "is part of a larger expression or statement. Use replace_in_body, or edit the symbol around it.";
        let equals = value.ok_or_else(|| target.unsupported(why))?;
        return Ok(Replacement::delete(node.start_byte()..document.text.skip_space(equals.end_byte())).into());
    }
    let change = remove_statements(document, target.found.all().filter_map(|symbol| own_statement(document, symbol)))?;
    let depends = |other: &&Symbol| other.path == symbol.path && !contains(&target.found.extent(), &other.outer);
    Ok(match document.symbols().iter().find(depends).filter(|_| symbol.kind == Kind::Getter) {
        Some(other) => change.warning(format!(
            "The `{}` at line {} needs the getter. Remove it too, or use remove_property.",
            other.path,
            document.lines().line_of(other.outer.start)
        )),
        None => change,
    })
}
