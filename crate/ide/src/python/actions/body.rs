//! `set_body` and the statement actions. A docstring is no statement here.

use edit::{Action, Change, FUNCTIONS, Replacement, Shape, SymbolAction, Target};
use symbols::Kind;
use syntax::NodeExt;
use syntax::python::logical::code_tokens;
use text::error::{ErrorCode, Result};
use text::{Span, Text};
use tree_sitter::Node;

use super::code::Code;
use super::suite::Suite;

pub const SET_BODY: Action = SymbolAction::new(FUNCTIONS, set_body).overwriting().named("set_body");
pub const ADD_STATEMENT: Action = SymbolAction::new(FUNCTIONS, |target| insert(target, true)).named("add_statement");
pub const INSERT_STATEMENT: Action =
    SymbolAction::new(FUNCTIONS, |target| insert(target, false)).named("insert_statement");
pub const REMOVE_STATEMENT: Action =
    SymbolAction::new(FUNCTIONS, remove_statement).overwriting().named("remove_statement");

fn set_lambda_body(target: &Target, code: &Code) -> Result<Change> {
    let (document, lines) = (target.document, code.lines());
    let why = "is a lambda, whose body is one expression. Use replace to make it a `def`.";
    let (Some(body), [line]) = (target.symbol.body.clone(), lines.as_slice()) else {
        return Err(target.unsupported(why));
    };
    let fitted = code.at(document.text.indent_at(body.start), document.unit());
    let expression = fitted.strip_prefix("return").filter(|_| line.word(0) == "return").unwrap_or(&fitted).trim_start();
    let lambda = target.symbol.function.clone().unwrap_or_default();
    Ok(Change::from(Replacement::new(body, expression).shaped(Shape::Node)).keeping(lambda, Shape::Node))
}

/// A body on the header's line stays there if it can. Else a comment at its end stays with the header.
fn set_inline(suite: &Suite, colon: usize, kept: Option<Node>, code: &Code) -> Change {
    let (document, text, end) = (suite.document, &*suite.document.text, suite.extent(suite.statements.len() - 1).end);
    let code_end = suite.statements.last().map_or(end, |&last| document.span(last).end);
    let comment = text.part(code_end..end).trim_start_matches(';');
    if kept.is_none() && code.is_simple_line() {
        let span = text.skip_space(colon)..if code.ends_in_comment() { end } else { code_end };
        return Replacement::new(span, code.text.trim_start()).shaped(Shape::Items).into();
    }
    if kept.is_some() && code.text.is_empty() {
        return suite.remove(&(1..suite.statements.len()).collect::<Vec<_>>());
    }
    let line_break = format!("\n{}", suite.indent);
    let docstring = kept.map(|docstring| format!("{line_break}{}", document.source(docstring))).unwrap_or_default();
    let written = Replacement::new(colon..end, code.at(&suite.indent, document.unit())).shaped(Shape::Items);
    written.between(format!("{comment}{docstring}{line_break}"), "").into()
}

/// Whether `new` is the old body without the comments before its first statement or after its last.
fn lacks_only_edge_comments(old: &str, new: &str) -> bool {
    let (old, tokens) = (old.replace("\r\n", "\n"), code_tokens(new));
    let (Some(start), false) = (old.find(new.trim_start()), tokens.is_empty()) else { return false };
    old.trim() != new.trim() && code_tokens(&old).len() == tokens.len() && {
        let rest = old.after(start + new.trim_start().len());
        old.begins_line(start) && (rest.ends_line(0) || rest.trim_start().starts_with('#'))
    }
}

fn set_body(target: &Target) -> Result<Change> {
    let (document, text) = (target.document, &*target.document.text);
    let given = target.operation.code_or_empty("the statements; \"\" empties the body")?;
    if target.symbol.kind == Kind::ArrowFunction {
        return set_lambda_body(target, &Code::statements(given)?);
    }
    let suite = Suite::of_target(target)?;
    let colon = suite.colon.ok_or_else(|| target.unsupported("has a broken header. Use replace."))?;
    // A comment beside the colon is about the header, as `# noqa` is.
    let beside_colon = text.part(colon..text.line_end(colon)).trim();
    let repeated =
        given.trim_start().strip_prefix(beside_colon).filter(|it| beside_colon.starts_with('#') && it.ends_line(0));
    let mut code = Code::statements(repeated.unwrap_or(given))?;
    let kept = suite.docstring().filter(|_| !code.begins_with_docstring());
    if !code.has_statements() && kept.is_none() {
        code = Code::statements(&format!("{}\n{}pass", code.text, code.base()))?;
    }
    if suite.is_inline() {
        return Ok(set_inline(&suite, colon, kept, &code));
    }
    let after = if kept.is_some() { suite.extent(0).end } else { colon };
    let after = if kept.is_some() && !text.ends_line(after) { after } else { text.line_end(after) };
    let old: Span = text.trim_span(after..suite.end().max(after));
    let new = code.moved(code.base(), &suite.indent, document.unit());
    Ok(match () {
        _ if new.is_empty() && old.is_empty() => Change::default(),
        _ if new.is_empty() => Replacement::delete(after..old.end).into(),
        _ if old.is_empty() || !text.begins_line(old.start) => {
            Replacement::new(after..old.end.max(after), new).between("\n", "").shaped(Shape::Items).into()
        }
        _ if lacks_only_edge_comments(text.part(old.clone()), &new) => {
            Change::nothing("the code is the same, so the comments around it stay; replace_in_body removes one")
        }
        _ => Replacement::new(text.line_start(old.start)..old.end, new).shaped(Shape::Items).into(),
    })
}

/// The keyword by which the statement always leaves the function, if it does.
fn exit_of(statement: Node) -> Option<&'static str> {
    let exit_of_block = |owner: Node| owner.child_of_kind("block")?.items().into_iter().find_map(exit_of);
    let clauses = |kind: &'static str| statement.items().into_iter().filter(move |clause| clause.kind() == kind);
    match statement.kind() {
        "return_statement" => Some("return"),
        "raise_statement" => Some("raise"),
        "if_statement" => {
            exit_of_block(statement.child_of_kind("else_clause")?)?;
            exit_of_block(statement).filter(|_| clauses("elif_clause").all(|it| exit_of_block(it).is_some()))
        }
        "try_statement" => {
            exit_of_block(statement).filter(|_| clauses("except_clause").all(|it| exit_of_block(it).is_some()))
        }
        _ => None,
    }
}

fn insert(target: &Target, appends: bool) -> Result<Change> {
    let suite = Suite::of_target(target)?;
    let code = Code::statements(target.operation.code("the statement")?)?;
    let count = suite.statements.len() - suite.first_code();
    let index =
        suite.first_code() + if appends { count } else { target.operation.position(0, count, true, "statements")? };
    let change = suite.insert(index, &code);
    Ok(match suite.statements.iter().take(index).find_map(|&statement| exit_of(statement)) {
        Some(cause) => change.warning(format!(
            "The statement added to `{}` is unreachable: it follows a `{cause}`. insert_statement with index -1 goes before the last one.",
            target.symbol.address()
        )),
        None => change,
    })
}

fn remove_statement(target: &Target) -> Result<Change> {
    let suite = Suite::of_target(target)?;
    let count = suite.statements.len() - suite.first_code();
    if count == 0 {
        return ErrorCode::InvalidInput.fail("The body has no statement to remove. remove_jsdoc removes a docstring.");
    }
    Ok(suite.remove(&[suite.first_code() + target.operation.position(0, count, false, "statements")?]))
}
