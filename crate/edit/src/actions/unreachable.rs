//! Whether a new statement can ever run.

use symbols::Document;
use syntax::{Node, NodeExt};

use crate::{Change, Target, first_word};

/// `before` are the statements above the new one.
pub fn warn_if_unreachable(target: &Target, before: &[Node], code: &str, change: Change) -> Change {
    let document = target.document;
    let is_hoisted =
        document.language.spec.editing.statements.hoisted.iter().any(|it| code.trim_start().starts_with(it));
    let exit = |&statement: &Node| match statement.parent().is_some_and(|parent| document.language.is_block(parent)) {
        true => exit_of(document, statement),
        // The body is this one expression.
        false => document.language.spec.editing.expression_bodies.is_none().then_some("return"),
    };
    match before.iter().find_map(exit).filter(|_| !is_hoisted) {
        Some(cause) => change.warning(format!(
            "The statement added to `{}` is unreachable: it follows a `{cause}`. insert_statement with index -1 goes before the last one.",
            target.symbol.address()
        )),
        None => change,
    }
}

/// The keyword by which the statement always leaves the function, if it does.
fn exit_of<'a>(document: &'a Document, statement: Node) -> Option<&'a str> {
    let spec = &document.language.spec.editing.statements;
    // Each of these must leave. A list and no recursion, since a chain of `else if`s may be long.
    let (mut branches, mut keyword) = (vec![statement], None);
    while let Some(node) = branches.pop() {
        let kind = node.kind();
        // An exit may be an expression, in a statement of its own.
        let is_wrapped_exit =
            || node.named_child_count() == 1 && node.child(0).is_some_and(|it| spec.exits.has(it.kind()));
        if spec.exits.has(kind) || is_wrapped_exit() {
            keyword = Some(first_word(document.source(node)));
        } else if document.language.is_block(node) {
            keyword = Some(node.items().into_iter().find_map(|item| exit_of(document, item))?);
        } else if spec.conditionals.has(kind) {
            let alternatives: Vec<Node> = node.children_by_field_name("alternative", &mut node.walk()).collect();
            let last = alternatives.last()?;
            (last.field("condition").is_none() || spec.conditionals.has(last.kind())).then_some(())?;
            branches.push(node.field("consequence")?);
            branches.extend(alternatives.into_iter().map(|it| inside(document, it)));
        } else if spec.tries.has(kind) {
            branches.push(node.field("body")?);
            branches.extend(
                node.items().into_iter().filter(|it| spec.handlers.has(it.kind())).map(|it| inside(document, it)),
            );
        } else {
            return None;
        }
    }
    keyword
}

/// The code of a clause such as `else` or `catch`, where the grammar has a node for the clause.
fn inside<'a>(document: &Document, branch: Node<'a>) -> Node<'a> {
    let is_clause = !document.language.is_block(branch)
        && !document.language.spec.editing.statements.conditionals.has(branch.kind());
    branch.items().pop().filter(|_| is_clause).unwrap_or(branch)
}
