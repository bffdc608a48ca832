//! What stands before a definition: decorators and `async`.

use edit::{Action, Change, FUNCTIONS, Replacement, Shape, SymbolAction, Target};
use symbols::Kind;
use syntax::NodeExt;
use syntax::python::nodes::{self, last_name};
use text::Text;
use text::error::{ErrorCode, Result};

use super::code::{self, Code};
use super::missing;
use super::parameters::on_each_signature;
use super::suite::definition_of;

const DEFINITIONS: &[Kind] = &[Kind::Function, Kind::Class];
/// These give no plain function, so no other decorator can be applied after them.
const OUTERMOST: &[&str] = &["property", "cached_property", "staticmethod", "classmethod", "setter", "deleter"];

pub const SET_ASYNC: Action = SymbolAction::new(FUNCTIONS, set_async).on_overload_sets().named("set_async");
pub const ADD_DECORATOR: Action = SymbolAction::new(DEFINITIONS, add_decorator).named("add_decorator");
pub const REMOVE_DECORATOR: Action =
    SymbolAction::new(DEFINITIONS, remove_decorator).overwriting().named("remove_decorator");

fn set_async(target: &Target) -> Result<Change> {
    definition_of(target)?;
    let is_on = target.operation.flag()?;
    on_each_signature(target, |_, function| {
        let start = function.start_byte();
        let keyword = nodes::token(function, "def").map_or(start, |keyword| keyword.start_byte());
        let change = match nodes::is_async(function) == is_on {
            true => Change::default(),
            false => Replacement::new(start..keyword, if is_on { "async " } else { "" }).into(),
        };
        Ok((change, if is_on { "is async" } else { "is not async" }.to_owned()))
    })
}

fn value<'a>(target: &Target<'a>) -> Result<&'a str> {
    Ok(target
        .operation
        .value("the decorator, such as `cache` or `app.get(\"/\")`")?
        .trim_start_matches('@')
        .trim_start())
}

fn add_decorator(target: &Target) -> Result<Change> {
    let (document, definition, value) = (target.document, definition_of(target)?, value(target)?);
    let code = Code::statements(&format!("@{value}"))?;
    if code.lines().iter().any(|line| line.word(0) != "@") {
        return ErrorCode::SyntaxError
            .fail("`value` holds more than a decorator. Give only the expression after the `@`.");
    }
    let existing = definition.parent().map(nodes::decorators).unwrap_or_default();
    if existing.iter().any(|&old| code::is_same(document.source(old), &code.text)) {
        return Ok(Change::nothing("it has that decorator already"));
    }
    let start = if OUTERMOST.contains(&last_name(value)) { target.symbol.outer.start } else { definition.start_byte() };
    let indent = document.text.indent_at(start);
    let added = Replacement::insert(start, code.at(indent, document.unit())).between("", format!("\n{indent}"));
    Ok(Change::from(added).keeping(target.symbol.outer.clone(), Shape::Node))
}

fn remove_decorator(target: &Target) -> Result<Change> {
    let (document, text, wanted) = (target.document, &*target.document.text, value(target)?);
    let existing = definition_of(target)?.parent().map(nodes::decorators).unwrap_or_default();
    let name = |decorator| nodes::decorator_name(decorator, text);
    let code_of = |decorator: tree_sitter::Node| decorator.text(text).after(1).trim_start();
    let rules: [&dyn Fn(tree_sitter::Node) -> bool; 3] =
        [&|it| code::is_same(code_of(it), wanted), &|it| nodes::decorator_name(it, text) == wanted, &|it| {
            last_name(nodes::decorator_name(it, text)) == wanted
        }];
    let mut by_rule = rules.iter().map(|rule| existing.iter().copied().filter(|&it| rule(it)).collect::<Vec<_>>());
    match by_rule.find(|found| !found.is_empty()).as_deref() {
        Some(&[only]) => {
            let span = document.span(only);
            Ok(Replacement::delete(text.line_start(span.start)..text.next_line_start(span.end)).into())
        }
        Some(several) => ErrorCode::AmbiguousMatch.fail(format!(
            "`{wanted}` matches {} decorators: {}. Give one with its arguments.",
            several.len(),
            several.iter().map(|&it| code_of(it)).collect::<Vec<_>>().join(", ")
        )),
        None => {
            let names = existing.iter().map(|&it| name(it).to_owned()).collect();
            Err(missing(&target.symbol.address(), "decorator", wanted, names))
        }
    }
}
