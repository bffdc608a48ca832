//! `replace`: a new declaration, which keeps the comments, decorators and docstring that it does not bring.

use edit::{ANY, Action, Change, Replacement, Shape, SymbolAction, Target};
use symbols::Kind;
use syntax::NodeExt;
use syntax::python::logical::Line;
use syntax::python::nodes;
use text::error::Result;
use text::{Span, Text};
use tree_sitter::Node;

use super::code::{self, Code};
use super::placement::own_statement;
use super::suite::Suite;
use super::types;

pub const REPLACE: Action = SymbolAction::new(ANY, replace).overwriting().named("replace");

/// Whether the code is one expression, and so a new value for a variable.
fn is_value(code: &Code) -> bool {
    let is_statement = |line: &Line| {
        let outermost = line.tokens.iter().filter(|token| token.depth == 0).map(|token| token.text(&code.text));
        let mut before_lambda = outermost.take_while(|&word| word != "lambda");
        syntax::python::lexer::is_statement_keyword(line.word(0))
            || before_lambda.any(|word| matches!(word, "=" | ":" | "import"))
    };
    matches!(code.lines().as_slice(), [line] if !is_statement(line))
}

/// Where the old docstring goes in the definition that `header` begins, and what to write there.
/// None if the definition has its own.
fn docstring_edit(code: &Code, header: &Line, docstring: &str, unit: &str) -> Option<(Span, String)> {
    let lines = code.lines();
    if header.opens_block() {
        let first = lines.iter().find(|line| line.span.start > header.span.end)?;
        let end = code.text.line_end(header.span.end);
        let gap = if header.keyword() == "class" && !code.text.part(end..first.span.start).contains("\n\n") {
            "\n"
        } else {
            ""
        };
        let has_own = code::begins_with_docstring(&code.text, first.tokens, first.tokens.len());
        return (!has_own).then(|| (end..end, format!("\n{}{docstring}{gap}", first.indent)));
    }
    let colon = header.tokens.iter().position(|token| token.depth == 0 && token.text(&code.text) == ":")?;
    let (body, line_break) = (header.tokens.get(colon + 1..)?, format!("\n{}{unit}", header.indent));
    let gap = header.tokens.get(colon)?.span.end..body.first()?.span.start;
    (!code::begins_with_docstring(&code.text, body, body.len()))
        .then(|| (gap, format!("{line_break}{docstring}{line_break}")))
}

fn replace_statement(target: &Target, statement: Node, given: &Code) -> Result<Change> {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    let (suite, index) = Suite::around(document, statement)?;
    let (extent, old) = (suite.extent(index), nodes::definition(statement));
    let code = Code::fragment(&given.moved(given.base(), &suite.indent, document.unit()));
    // The new code may bring helpers with it, so the heir is the statement with the old name.
    let (tops, name) = (code.top_lines(), symbol.name.as_ref().map(|name| document.part(name)));
    let heir = tops.iter().position(|line| code::declared_name(line).is_some_and(|new| Some(new) == name));
    let heir = heir.or_else(|| tops.iter().position(|line| line.word(0) != "@")).unwrap_or(0);
    let Some(header) = tops.get(heir) else {
        return Err(target.unsupported("cannot be replaced by comments alone. Use remove, or insert_before."));
    };
    let decorators = tops.iter().take(heir).rev().take_while(|line| line.word(0) == "@");
    let start = decorators.last().unwrap_or(header).span.start;
    let (prelude, is_definition) = (code.text.before(start).trim_start(), code::is_definition(header));
    let keeps_decorators = is_definition && start == header.span.start;
    let docstring = old.field("body").and_then(|body| Suite::of(document, body).docstring()).filter(|_| is_definition);
    let docstring = docstring.and_then(|it| docstring_edit(&code, header, document.source(it), document.unit()));
    let mut written = code.text.after(start).to_owned();
    let mut change = Change::default();
    if let Some((span, docstring)) = docstring {
        written.replace_range(span.start - start..span.end - start, &docstring);
        change = change.noting("kept the docstring");
    }
    if !prelude.is_empty() {
        let brings_comments = tops.first().is_some_and(|first| first.span.start == start)
            || (code.text.before(start).trim_end().rsplit('\n').next())
                .is_some_and(|it| it.trim_start().starts_with('#'));
        let comments = extent.start..if brings_comments { statement.start_byte() } else { extent.start };
        change = change.and(Replacement::new(comments, prelude));
    }
    let is_block = nodes::is_definition(statement) && document.part(&symbol.node).is_multiline();
    let end = if is_block || code.ends_in_comment() { extent.end } else { symbol.node.end };
    let start = if keeps_decorators { old.start_byte() } else { statement.start_byte() };
    if !text.begins_line(start) && !given.is_simple_line() {
        return Err(target.unsupported("shares its line with other code. Edit the symbol around it."));
    }
    Ok(change.and(Replacement::new(start..end, written)).keeping(extent.start..end, Shape::Items))
}

fn replace(target: &Target) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    let code = Code::statements(target.operation.code("the new declaration; to delete one, use remove")?)?;
    let in_place = |shape| {
        let fitted = code.at(document.text.indent_at(symbol.node.start), document.unit());
        Ok(Replacement::new(symbol.node.clone(), fitted).shaped(shape).into())
    };
    match own_statement(document, symbol) {
        _ if symbol.kind == Kind::Parameter => in_place(Shape::Items),
        _ if symbol.name.is_none() => in_place(Shape::Node),
        Some(statement) if !nodes::is_definition(statement) && is_value(&code) => types::set_value(target, &code.text),
        Some(statement) => replace_statement(target, statement, &code),
        None => Err(target.unsupported("shares its statement with other names. Use replace_in_body.")),
    }
}
