//! `set_body` and the statement actions.

use edit::primitives::lines::{Braces, Side};
use edit::{Action, Change, Replacement, Shape, SymbolAction, Target};
use symbols::Kind;
use syntax::NodeExt;
use syntax::javascript::nodes::unwrapped;
use text::error::Result;
use text::{Span, Text};
use tree_sitter::Node;

use super::declaration::own_name;
use super::imports::is_directive;
use super::snippet::{code_end, code_tokens};
use super::{blocks, seams};
use crate::javascript::style::Style;

const BLOCKS: &[Kind] = &[Kind::Function, Kind::Namespace];

pub const SET_BODY: SymbolAction = SymbolAction::new(BLOCKS, set_body).overwriting();
pub const ADD_STATEMENT: Action = SymbolAction::new(BLOCKS, add_statement).named("add_statement");
pub const INSERT_STATEMENT: Action = SymbolAction::new(BLOCKS, insert_statement).named("insert_statement");
pub const REMOVE_STATEMENT: Action =
    SymbolAction::new(BLOCKS, remove_statement).overwriting().named("remove_statement");

struct Body<'a> {
    target: &'a Target<'a>,
    node: Node<'a>,
    span: Span,
    /// Where the function or namespace begins.
    header: usize,
}

impl<'a> Body<'a> {
    fn of(target: &'a Target<'a>) -> Result<Self> {
        let missing = || target.unsupported("is a signature with no body. Address the implementation, or use replace.");
        let span = target.symbol.body.clone().ok_or_else(missing)?;
        let node = target.document.outermost_at(&span).ok_or_else(missing)?;
        let header = target.symbol.function.as_ref().unwrap_or(&target.symbol.node).start;
        Ok(Self { target, node, span, header })
    }

    fn is_expression(&self) -> bool {
        self.node.kind() != "statement_block"
    }

    fn braces(&self) -> Braces<'a> {
        Braces::new(self.target.document, &self.span, self.header)
    }

    /// Puts a block with these pieces of code in the place of an arrow's expression.
    fn expression_to_block(&self, pieces: &[&str]) -> Change {
        let (document, text) = (self.target.document, &*self.target.document.text);
        let outer = text.indent_at(self.header);
        let indent = format!("{outer}{}", document.unit());
        let arrow_end = self.node.parent().and_then(|arrow| arrow.child_of_kind("=>")).map(|arrow| arrow.end_byte());
        let start = arrow_end.unwrap_or(self.span.start);
        // Comments between the arrow and its expression go into the block.
        let lines: Vec<String> = [text.part(start..self.span.start)]
            .iter()
            .chain(pieces)
            .filter(|piece| !piece.trim().is_empty())
            .map(|piece| format!("\n{indent}{}", document.fit(piece, &indent)))
            .collect();
        let block = if lines.is_empty() { "{}".to_owned() } else { format!("{{{}\n{outer}}}", lines.concat()) };
        Replacement::new(start..self.span.end, block).between(" ", "").shaped(Shape::Node).into()
    }

    /// The arrow's expression as a statement, indented as it stands in the file.
    fn expression_as_return(&self) -> String {
        let (document, text) = (self.target.document, &*self.target.document.text);
        let inner = unwrapped(self.node);
        let is_wrapped_object = inner.kind() == "object" && self.span.len() == document.span(inner).len() + 2;
        let expression = document.source(if is_wrapped_object { inner } else { self.node });
        format!("{}return {expression}{}", text.indent_at(self.span.start), Style::of(document).semicolon)
    }

    /// Inserts before the statement at `position`, or else last.
    fn insert(&self, position: usize, code: &str) -> Change {
        let document = self.target.document;
        let unreachable = |cause: &str| {
            format!(
                "The statement added to `{}` is unreachable: it follows a `{cause}`. insert_statement with index -1 goes before the last one.",
                self.target.symbol.address()
            )
        };
        if self.is_expression() {
            let returned = self.expression_as_return();
            return match position {
                0 => self.expression_to_block(&[code, &returned]),
                _ => self.expression_to_block(&[&returned, code]).warning(unreachable("return")),
            };
        }
        let statements = blocks::statements(self.node);
        let next = statements.get(position).map(|&statement| blocks::extent_of(document, statement));
        let offset = next.as_ref().map_or(self.span.end - 1, |next| next.start);
        let inline = blocks::insert_inline(document, self.node, next.as_ref().map(|next| next.start), code, ";");
        // Comments that end the body are not about the new statement, so it goes above them.
        let last = statements.last().map(|&last| blocks::extent_of(document, last));
        let above_comments = last.filter(|last| {
            next.is_none() && document.text.ends_line(last.end) && last.end < self.braces().content().end
        });
        let change = inline.unwrap_or_else(|| {
            if let Some(last) = above_comments {
                return blocks::insert_beside(document, self.node, &last, Side::After, code, 0)
                    .keeping(self.span.clone(), Shape::Node);
            }
            let (code, guard) = seams::separate(document, self.node, &(offset..offset), code);
            self.braces().insert(next.as_ref(), &code, 0).and(guard).keeping(self.span.clone(), Shape::Node)
        });
        let is_hoisted = ["function", "async function"].iter().any(|start| code.trim_start().starts_with(start));
        match statements.iter().take(position).find_map(|&statement| exit_of(statement)) {
            Some(cause) if !is_hoisted => change.warning(unreachable(cause)),
            _ => change,
        }
    }
}

/// The keyword by which the statement always leaves the function, if it does.
fn exit_of(statement: Node) -> Option<&'static str> {
    match statement.kind() {
        "return_statement" => Some("return"),
        "throw_statement" => Some("throw"),
        "statement_block" | "else_clause" => statement.items().into_iter().find_map(exit_of),
        "if_statement" => {
            let mut branch = statement;
            while branch.kind() == "if_statement" {
                exit_of(branch.field("consequence")?)?;
                branch = *branch.field("alternative")?.items().first()?;
            }
            exit_of(branch)
        }
        "try_statement" => {
            let handler = statement.field("handler").map(|handler| handler.field("body").and_then(exit_of));
            exit_of(statement.field("body")?).filter(|_| handler != Some(None))
        }
        _ => None,
    }
}

fn set_body(target: &Target) -> Result<Change> {
    let (document, text) = (target.document, &*target.document.text);
    let body = Body::of(target)?;
    let code = target.operation.code_or_empty("the statements, without the braces; \"\" empties the body")?;
    if body.is_expression() {
        return Ok(warn_if_wrapped(target, code, body.expression_to_block(&[code])));
    }
    let (braces, one_line) = (body.braces(), code.trim());
    let content = braces.content();
    let stays_on_one_line =
        braces.is_on_one_line() && !content.is_empty() && !one_line.is_empty() && !one_line.is_multiline();
    let has_line_comment =
        || document.language.tokens(one_line).any(|token| !token.is_code() && token.text(one_line).starts_with("//"));
    let beside_brace = syntax::comment_at(document.root(), content.start)
        .filter(|comment| !text.begins_line(comment.start) && text.ends_line(comment.end));
    let change = match beside_brace.map(|comment| text.trim_span(comment)) {
        _ if stays_on_one_line && !has_line_comment() => {
            Replacement::new(content, one_line).shaped(Shape::Items).into()
        }
        // A comment beside the opening brace is about the header, as `// eslint-disable-line` is.
        Some(comment) => {
            let rest = code.trim_start().strip_prefix(document.part(&comment)).filter(|rest| rest.ends_line(0));
            braces.after(comment.end).fill(rest.unwrap_or(code))
        }
        None => braces.fill(code),
    };
    Ok(warn_if_wrapped(target, code, change.keeping(body.span, Shape::Node)))
}

/// A body in its braces, or with its whole declaration, is valid code too, but seldom what was meant.
fn warn_if_wrapped(target: &Target, code: &str, change: Change) -> Change {
    let mut outer = code_tokens(code)
        .filter(|token| token.depth == 0)
        .map(|token| token.text(code))
        .skip_while(|word| *word == "async");
    let what = match [outer.next(), outer.next(), outer.next()] {
        [Some("{"), Some("}"), None] => "a block",
        [Some("function"), name, _] if name == own_name(target) => "a function of the same name",
        _ => return change,
    };
    change.warning(format!(
        "The body of `{}` now holds {what}. set_body takes just the statements; replace takes a declaration.",
        target.symbol.address()
    ))
}

fn add_statement(target: &Target) -> Result<Change> {
    Ok(Body::of(target)?.insert(usize::MAX, target.operation.code("the statement")?))
}

fn insert_statement(target: &Target) -> Result<Change> {
    let body = Body::of(target)?;
    let (operation, statements) =
        (target.operation, if body.is_expression() { vec![body.node] } else { blocks::statements(body.node) });
    let code = operation.code("the statement")?;
    // A directive such as "use strict" counts only while nothing else comes before it.
    let is_string = code_end(code) == 0 || code.trim_start().starts_with(['"', '\'']);
    let directives = statements.iter().take_while(|statement| is_directive(**statement) && !is_string).count();
    let position = operation.position(directives, statements.len(), true, "statements")?;
    Ok(match body.insert(position, code) {
        change if position < directives => change
            .warning("The directive below the new statement has no effect now. Leave `index` out to insert after it."),
        change => change,
    })
}

fn remove_statement(target: &Target) -> Result<Change> {
    let (document, body) = (target.document, Body::of(target)?);
    let statements = if body.is_expression() { vec![body.node] } else { blocks::statements(body.node) };
    let position = target.operation.position(0, statements.len(), false, "statements")?;
    let Some(&statement) = statements.get(position).filter(|_| !body.is_expression()) else {
        return Ok(body.expression_to_block(&[]));
    };
    let mut extent = blocks::extent_of(document, statement);
    // A comment above the only statement may be about the whole body.
    if statements.len() == 1 && document.part(&extent).starts_with('/') {
        extent.start = statement.start_byte();
    }
    Ok(blocks::remove_from_block(document, body.node, &extent))
}
