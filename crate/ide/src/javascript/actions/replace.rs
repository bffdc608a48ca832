//! `replace`, where the new code is only a value, or one declarator among several.

use edit::actions::replace::{self, NewDeclaration};
use edit::declaration::{declaring_node, outer_node};
use edit::{Action, Change, Fragments, Head, Replacement, Shape, Snippet, SymbolAction, Target, first_word};
use symbols::Document;
use syntax::javascript::nodes;
use syntax::{Node, NodeExt, Token};
use text::{Result, Span, Text};

use super::declaration::is_field;
use super::snippet::Js;

pub const REPLACE: SymbolAction = replace::REPLACE.by(replace);

pub static ACTIONS: &[Action] = &[REPLACE.named("replace")];

fn replace(target: &Target) -> Result<Change> {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    let (new, own) = (NewDeclaration::read(target)?, declaring_node(document, symbol)?);
    let bare = new.code.after(new.head.end).trim_end_matches([';', ',']);
    if let Some(value) = value_to_replace(target, own, bare).filter(|_| new.head.comments.end == new.head.end) {
        let fitted =
            document.fit(&format!("{}{bare}", text.indent_at(symbol.outer.start)), text.indent_at(value.start));
        let comments = new.comments_over(&Head::of(document, &symbol.extent));
        return Ok(comments.and(Replacement::new(value, fitted).shaped(Shape::Node)));
    }
    let is_declarator = own.kind() == "variable_declarator"
        && matches!(Js.words(bare).as_slice(), [name, "=" | ":", ..] if Some(*name) == target.own_name());
    match own.parent().filter(|_| is_declarator).or(outer_node(document, symbol)?.parent()) {
        Some(list) if nodes::is_declaration_list(list) => replace_declarator(target, list, &new.code, &new.head),
        Some(arrow) if arrow.field("parameter") == Some(own) && Js.words(bare).len() > 1 => {
            Ok(Replacement::new(symbol.node.clone(), format!("({bare})")).shaped(Shape::Node).into())
        }
        _ => new.write(),
    }
}

/// If `code` is an expression: whether it is a function, and its name.
fn as_expression(document: &Document, code: &str) -> Option<(bool, Option<String>)> {
    let snippet = Snippet::framed(&document.path, "($\n)", code).ok()?;
    let statement = snippet.document.root().named_child(0).filter(|node| node.kind() == "expression_statement")?;
    let expression = *statement.named_child(0)?.items().first()?;
    let is_function = nodes::is_function_value(expression);
    let name = expression.field("name").filter(|_| is_function || expression.kind() == "class");
    (is_function || !statement.has_error()).then(|| (is_function, name.map(|name| snippet.source(name).to_owned())))
}

/// For a symbol that names a value: the value, if `code` is just a new one.
fn value_to_replace(target: &Target, own: Node, code: &str) -> Option<Span> {
    let (document, symbol) = (target.document, target.symbol);
    let is_callback =
        nodes::is_function_value(own) && own.parent().is_some_and(|parent| parent.kind() != "export_statement");
    let value =
        if is_callback { own } else { syntax::value_of(own).filter(|_| own.kind() != "type_alias_declaration")? };
    let (is_function, new_name) = as_expression(document, code)?;
    let is_declarator = own.kind() == "variable_declarator";
    match Js.words(code).as_slice() {
        // `function f() {}` for `const f = …` is a declaration.
        _ if is_declarator && new_name.is_some() && value.field("name").is_none() && symbol.outer != symbol.node => {
            None
        }
        _ if is_function => Some(symbol.function.clone().unwrap_or_else(|| document.span(value))),
        [_, "=", ..] => None,
        _ if is_declarator => Some(document.span(value)),
        _ if (is_field(own) || own.kind() == "pair") && !could_be_member(code) => Some(document.span(value)),
        _ => None,
    }
}

/// Whether code that reads as an expression also reads as `name`, `name: …` or `[key] = …`.
fn could_be_member(code: &str) -> bool {
    let outer: Vec<Token> =
        syntax::javascript::tokens(code).filter(|token| token.is_code() && token.depth == 0).collect();
    let mark = outer.iter().map(|token| token.text(code)).find(|word| matches!(*word, ":" | "=" | "?"));
    let is_name = outer.len() == 1 && code.starts_with(|first: char| first.is_alphabetic() || "_$#".contains(first));
    matches!(mark, Some(":" | "="))
        || code.contains("?:")
        || (is_name && !matches!(code, "true" | "false" | "null" | "undefined"))
}

/// One of `const a = 1, b = 2`, where the keyword and any `export` are shared.
fn replace_declarator(target: &Target, declaration: Node, code: &str, head: &Head) -> Result<Change> {
    let shared = first_word(target.document.source(declaration));
    let rest = code.after(head.end).trim_end_matches([';', ',']);
    let declarator = match Js.words(rest).first() {
        Some(&keyword) if keyword == shared => rest.after(keyword.len()).trim_start(),
        Some(&("const" | "let" | "var" | "function" | "class" | "async")) => {
            return Err(target.unsupported(&format!("shares its `{shared}` with other names. Give `name = value`, or remove it and insert the new declaration.")));
        }
        _ => rest,
    };
    let replacement =
        Replacement::new(target.symbol.node.clone(), declarator).between(code.part(head.comments.clone()), "");
    Ok(replacement.shaped(Shape::Node).into())
}
