//! The statements that fill in a value after its declaration, such as `Cart.prototype.add = …`. They move with it.

use oxc_ast::AstType::*;
use symbols::Document;
use text::{Result, Span};

use crate::javascript::actions::imports::own_extent;
use crate::javascript::refactor::analysis::{NodeRef, with_unit};
use crate::javascript::refactor::effects::{is_made_in, is_read_on_load, root_of, statements_of, written_by};

const FILLING_METHODS: [&str; 5] = ["set", "add", "push", "unshift", "sort"];

/// Whether the statement writes into what `name` holds, and reads nothing else of its file to do so.
fn sets_up(statement: NodeRef, name: NodeRef) -> bool {
    let expression = statement.first_child();
    let filled = || {
        let (object, method) = expression.first_child().as_access().filter(|_| expression.is(CallExpression))?;
        FILLING_METHODS.contains(&method.name()?).then_some(object)
    };
    let is_tied = |node: NodeRef| {
        let is_other = node.binding().is_some_and(|it| it != name && it.is_top_level() && is_made_in(name.unit, it));
        node.is_exports_object() || node.is_top_level() && node.is_written_to() || is_other && is_read_on_load(node)
    };
    statement.is(ExpressionStatement)
        && written_by(expression).or_else(filled).is_some_and(|target| root_of(target).binding() == Some(name))
        && !statement.descendants().any(is_tied)
}

/// Whether the statement may do something while the file loads, and does not just declare or export.
pub fn is_step(statement: NodeRef) -> bool {
    let exports = || statement.first_child().first_child().descendants().take(2).any(NodeRef::is_exports_object);
    statement.is(ExpressionStatement) && !exports()
        || statement.is_any(&[ForStatement, ForOfStatement, ForInStatement, WhileStatement, DoWhileStatement])
        || statement.is_any(&[IfStatement, TryStatement, SwitchStatement, BlockStatement, LabeledStatement])
}

/// Their extents, up to the first other statement that could see the value half made.
pub fn setup_of(document: &Document, name: &str) -> Result<Vec<Span>> {
    with_unit(document, |_, unit| {
        let Some(name) = unit.top_binding(name).filter(|&name| is_made_in(unit, name)) else { return Ok(Vec::new()) };
        let end = name.declarations().map(|declaration| declaration.span().end).max().unwrap_or_default();
        let reads_it = |node: NodeRef| {
            node.symbol() == name.symbol() && is_read_on_load(node) && !node.parent().is(ExportSpecifier)
        };
        let later = statements_of(unit).filter(|statement| statement.span().start >= end);
        let relevant = later.filter(|&it| is_step(it) || !it.is(ExpressionStatement) && it.descendants().any(reads_it));
        let extent = |statement: NodeRef| {
            // Without semicolons, the one that guards the next line is not this statement's.
            let last = document.root().first_child_for_byte(statement.span().start);
            let code = last.map_or(statement.span(), |node| document.span(node));
            own_extent(document, &document.with_comments(&code), &code)
        };
        Ok(relevant.take_while(|&statement| sets_up(statement, name)).map(extent).collect())
    })
}
