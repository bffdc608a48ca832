//! `set_body` and the statement actions.

use symbols::{Document, Kind, Symbol};
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, Text};

use super::unreachable::warn_if_unreachable;
use crate::block::{self, AnyBody, Body};
use crate::{Action, Change, Fragments, Replacement, Shape, Side, SymbolAction, Target, first_word, given};

const BLOCKS: &[Kind] = &[Kind::Function, Kind::Namespace];

pub const SET_BODY: SymbolAction = SymbolAction::new(BLOCKS, set_body).overwriting();
pub static ACTIONS: &[Action] = &[
    SymbolAction::new(BLOCKS, add_statement).named("add_statement"),
    SymbolAction::new(BLOCKS, insert_statement).named("insert_statement"),
    SymbolAction::new(BLOCKS, remove_statement).overwriting().named("remove_statement"),
    SET_BODY.named("set_body"),
];

const ONLY_AN_EXPRESSION: &str = "has a body that is one expression. Use replace to give it statements.";

/// The target's body, if that is a block.
pub fn block_of<'a>(target: &Target<'a>) -> Option<Node<'a>> {
    block_in(target.document, target.symbol)
}

pub fn block_in<'a>(document: &'a Document, symbol: &Symbol) -> Option<Node<'a>> {
    let span = symbol.body.as_ref()?;
    let is_block = |node: &Node| document.language.is_block(*node) && node.parent().is_some();
    let own = document.node_at(span).ok()?;
    if let Some(ended) = block::Ended::of(document, own).filter(|_| own.start_byte() < span.start) {
        return Some(ended.node());
    }
    // An indented block has no brackets, and its node may begin at a comment.
    match block::is_indented(document) {
        true => document.node_at(&symbol.node).ok()?.field("body").filter(is_block),
        false => Some(own).filter(is_block),
    }
}

/// None if the body is an expression that cannot become a block.
fn body_of<'a>(target: &'a Target<'a>) -> Result<Option<AnyBody<'a>>> {
    let (document, symbol) = (target.document, target.symbol);
    if let Some(block) = block_of(target) {
        return Ok(Some(block::body(document, block, symbol.function.as_ref().unwrap_or(&symbol.node).start)));
    }
    let expression = symbol.body.as_ref().and_then(|body| document.outermost_at(body));
    let why = "is a signature with no body. Address the implementation, or use replace.";
    Ok((target.hooks.expression_body)(target, expression.ok_or_else(|| target.unsupported(why))?))
}

fn statements_of<'a>(target: &'a Target<'a>) -> Result<AnyBody<'a>> {
    body_of(target)?.ok_or_else(|| target.unsupported(ONLY_AN_EXPRESSION))
}

fn set_body(target: &Target) -> Result<Change> {
    let body = body_of(target)?;
    let code = target.operation.code_or_empty("the statements, without the braces; \"\" empties the body")?;
    match body {
        Some(body) => Ok(warn_if_wrapped(target, code, body.set(code)?)),
        None => set_expression(target, code),
    }
}

fn set_expression(target: &Target, code: &str) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    let (body, function) = symbol.body.clone().zip(symbol.function.clone()).unwrap_or_default();
    let fitted = block::fit(document, code, document.text.indent_at(body.start))?;
    let tokens: Vec<_> = document.language.code_tokens(&fitted).collect();
    let lines = tokens.iter().filter(|token| token.depth == 0 && fitted.begins_line(token.span.start));
    if lines.filter(|token| token.kind != syntax::token::TokenKind::Close).count() != 1 {
        return Err(target.unsupported(ONLY_AN_EXPRESSION));
    }
    let expression = document.language.without_keyword(&fitted, "return");
    Ok(Change::from(Replacement::new(body, expression).shaped(Shape::Node)).keeping(function, Shape::Node))
}

/// A body in its braces, or with its whole declaration, is valid code too, but seldom what was meant.
fn warn_if_wrapped(target: &Target, code: &str, change: Change) -> Change {
    let (language, name) = (target.document.language, target.own_name());
    let may_be = code.trim_end().ends_with('}') || name.is_some_and(|name| code.contains(name));
    if !may_be || block::is_indented(target.document) {
        return change;
    }
    let outer = language.code_tokens(code).filter(|token| token.depth == 0).map(|token| token.text(code));
    let mut outer = outer.skip_while(|word| *word == "async");
    let what = match [outer.next(), outer.next(), outer.next()] {
        [Some("{"), Some("}"), None] => "a block",
        [Some(keyword), next, _] if language.spec.editing.statements.hoisted.has(keyword) && next == name => {
            "a function of the same name"
        }
        _ => return change,
    };
    change.warning(format!(
        "The body of `{}` now holds {what}. set_body takes just the statements; replace takes a declaration.",
        target.symbol.address()
    ))
}

fn insert<'a>(target: &Target, body: &dyn Body<'a>, position: usize, code: &str) -> Result<Change> {
    let before: Vec<Node> = body.statements().into_iter().take(position).collect();
    Ok(warn_if_unreachable(target, &before, code, body.insert(position, code)?))
}

fn add_statement(target: &Target) -> Result<Change> {
    let (document, body, code) = (target.document, statements_of(target)?, target.operation.code("the statement")?);
    // The definitions of a namespace stand apart, as those of a file do.
    let last = document.symbols().children(target.symbol).last().filter(|last| {
        let is_last = body.statements().last().is_some_and(|it| it.start_byte() == last.node.start);
        target.symbol.kind == Kind::Namespace && last.body.is_some() && is_last && code.trim().is_multiline()
    });
    match last.zip(block_of(target)).filter(|(last, _)| document.text.begins_line(last.extent.start)) {
        Some((last, block)) => block::insert_beside(document, block, &last.extent, Side::After, code),
        None => insert(target, &*body, body.end(), code),
    }
}

/// A statement that must stay first, such as "use strict".
fn is_directive(target: &Target, statement: Node) -> bool {
    let document = target.document;
    let mut words = document.tokens(&document.span(statement)).map(|token| token.text(&document.text));
    let spec = &document.language.spec.editing.statements;
    spec.preamble.has(statement.kind())
        || spec.has_directives
            && statement.parent().is_some_and(|parent| document.language.is_block(parent))
            && words.next().is_some_and(|first| first.starts_with(['"', '\'']))
            && words.all(|word| word == ";")
}

fn insert_statement(target: &Target) -> Result<Change> {
    let (body, code) = (statements_of(target)?, target.operation.code("the statement")?);
    let statements = body.statements();
    // A directive counts only while nothing else comes before it.
    let is_harmless = || {
        first_word(code).is_empty()
            && (code.trim_start().starts_with(['"', '\'']) || target.document.language.code_end(code) == 0)
    };
    let directives = statements.iter().take_while(|it| is_directive(target, **it) && !is_harmless()).count();
    let position = target.operation.position(directives, statements.len(), true, "statements")?;
    let warning = "The directive below the new statement has no effect now. Leave `index` out to insert after it.";
    Ok(insert(target, &*body, position, code)?.warning_if(position < directives, warning))
}

fn remove_statement(target: &Target) -> Result<Change> {
    let body = statements_of(target)?;
    let statements = body.statements();
    if statements.is_empty() {
        return ErrorCode::InvalidInput
            .fail("The body has no statement to remove. remove_jsdoc removes documentation.");
    }
    let position = target.operation.position(0, statements.len(), false, "statements")?;
    let Some(wanted) = given(&target.operation.value) else { return Ok(body.remove(position)) };
    let (document, language) = (target.document, target.document.language);
    let wanted = language.without_separator(wanted.trim());
    let is_it = |(index, statement): &(usize, Node)| {
        (target.operation.index.is_none() || *index == position)
            && language.is_same_code(&language.without_separator(document.source(*statement)), &wanted)
    };
    let found: Vec<usize> = statements.into_iter().enumerate().filter(is_it).map(|(index, _)| index).collect();
    match found.as_slice() {
&[index] => Ok(body.remove(index)),
[] => ErrorCode::NoMatch.fail(format!(
"`value` is no whole statement of `{}`{}. Give either one statement's text or its `index`, or use replace_in_body with this `value` and an empty `newCode`.",
target.symbol.address(),
if target.operation.index.is_some() { " at that `index`" } else { "" }
)),
several => ErrorCode::AmbiguousMatch.fail(format!("`value` is the statement at each of {several:?}. Add one of these as `index`.")),
}
}
