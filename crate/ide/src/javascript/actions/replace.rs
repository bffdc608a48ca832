//! `replace`: a new declaration, which keeps whatever of the old one's head it does not bring.

use edit::{ANY, Change, Replacement, Shape, SymbolAction, Target};
use symbols::{Document, Kind, Symbol};
use syntax::javascript::{Dialect, TYPESCRIPT, nodes};
use syntax::language::Language;
use syntax::token::Token;
use syntax::{NodeExt, comments};
use text::error::{ErrorCode, Result};
use text::{Span, Text};
use tree_sitter::Node;

use super::declaration::{declaring_node, is_field, name_node, own_name};
use super::head::Head;
use super::members::members_of;
use super::placement::outer_node;
use super::seams;
use super::snippet::{Snippet, dialect};

pub const REPLACE: SymbolAction = SymbolAction::new(ANY, replace).overwriting();

fn leading_words(code: &str) -> Vec<&str> {
    syntax::javascript::tokens(code).filter(Token::is_code).take(4).map(|token| token.text(code)).collect()
}

/// The kind of node that `code` is as an expression, and its name, if it is one.
fn as_expression(document: &Document, code: &str) -> Option<(bool, Option<String>)> {
    let wrapped = format!("({code}\n)");
    let tree = syntax::parse(&Dialect::of_path(&document.path).grammar().ok()?, wrapped.as_bytes(), None).ok()?;
    let statement = tree.root_node().named_child(0).filter(|node| node.kind() == "expression_statement")?;
    let expression = *statement.named_child(0)?.items().first()?;
    let is_function = nodes::is_function_value(expression);
    let name = expression.field("name").filter(|_| is_function || expression.kind() == "class");
    (is_function || !statement.has_error()).then(|| (is_function, name.map(|name| name.text(&wrapped).to_owned())))
}

/// For a symbol that names a value: the value, if `code` is just a new one.
fn value_to_replace(target: &Target, own: Node, code: &str) -> Option<Span> {
    let (document, symbol) = (target.document, target.symbol);
    let is_callback =
        nodes::is_function_value(own) && own.parent().is_some_and(|parent| parent.kind() != "export_statement");
    let value =
        if is_callback { own } else { nodes::value_of(own).filter(|_| own.kind() != "type_alias_declaration")? };
    let (is_function, new_name) = as_expression(document, code)?;
    let is_declarator = own.kind() == "variable_declarator";
    match leading_words(code).as_slice() {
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

fn replace(target: &Target) -> Result<Change> {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    let code = document.fit(
        target.operation.code("the new declaration; to delete one, use remove")?,
        text.indent_at(symbol.outer.start),
    );
    let node = outer_node(document, symbol)?;
    let block = node.parent().filter(|parent| nodes::is_block(*parent));
    let declarations = block.map(|block| declarations_in(target, block, &code)).unwrap_or_default();
    // What comes before the new declaration, such as a helper, goes above the old one's head.
    let start = declarations.first().map_or(0, |first| first.extent_start);
    let (prelude, code) = (code.before(start), with_shared_head(target, &code, &declarations).after(start).to_owned());
    let head = Head::read(&code, 0);
    if head.end == code.len() {
        return ErrorCode::InvalidInput.fail("`newCode` holds no declaration. To delete the symbol, use remove.");
    }
    let own = declaring_node(document, symbol)?;
    let bare = code.after(head.end).trim_end_matches([';', ',']);
    if let Some(value) = value_to_replace(target, own, bare).filter(|_| head.comments.end == head.end) {
        let fitted =
            document.fit(&format!("{}{bare}", text.indent_at(symbol.outer.start)), text.indent_at(value.start));
        let comments = new_comments(text, &Head::read(text, symbol.extent.start), code.part(head.comments));
        return Ok(comments.and(Replacement::new(value, fitted).shaped(Shape::Node)));
    }
    let is_declarator = own.kind() == "variable_declarator"
        && matches!(leading_words(bare).as_slice(), [name, "=" | ":", ..] if Some(*name) == own_name(target));
    match own.parent().filter(|_| is_declarator).or(node.parent()) {
        Some(list) if nodes::is_declaration_list(list) => replace_declarator(target, list, &code, &head),
        Some(arrow) if arrow.field("parameter") == Some(own) && leading_words(bare).len() > 1 => {
            Ok(Replacement::new(symbol.node.clone(), format!("({bare})")).shaped(Shape::Node).into())
        }
        parent => {
            let first = target.found.overloads.first().filter(|_| declarations.len() > 1).unwrap_or(symbol);
            let container = parent.filter(|&parent| document.language.is_container(parent));
            let change = replace_declaration(target, first, container, &code, &head);
            Ok(match block.filter(|_| !prelude.is_empty()) {
                Some(block) => {
                    let (prelude, _) = seams::separate(document, block, &first.extent, prelude);
                    Change::from(Replacement::insert(first.extent.start, prelude)).and(change)
                }
                None => change,
            })
        }
    }
}

/// A declaration of the target's name in the new code.
struct Declaration {
    start: usize,
    /// Where its comments begin.
    extent_start: usize,
}

/// Several are an overload set.
fn declarations_in(target: &Target, block: Node, code: &str) -> Vec<Declaration> {
    let (before, after) = match block.kind() {
        "class_body" => ("class C {\n", "}"),
        "interface_body" | "object_type" => ("interface I {\n", "}"),
        _ => ("function f() {\n", "}"),
    };
    let Ok(snippet) = Snippet::parse(dialect(target.document), before, code, after) else { return Vec::new() };
    let Some(frame) = snippet.frame().filter(|_| snippet.is_whole()) else { return Vec::new() };
    let name_of = |item: Node| declared_name(item).map(|name| snippet.source(name));
    let members = members_of(frame, &snippet.text);
    let own = members.iter().filter(|member| own_name(target).is_some() && name_of(member.node) == own_name(target));
    let declaration = |span: Span| {
        let extent = comments::attach(&snippet.text, &span, |offset| syntax::comment_at(frame, offset));
        let is_first = members.first().is_some_and(|first| first.span == span);
        Declaration {
            start: span.start - before.len(),
            extent_start: if is_first { 0 } else { extent.start.saturating_sub(before.len()) },
        }
    };
    own.map(|member| declaration(member.span.clone())).collect()
}

/// The name that a statement or member declares first.
fn declared_name(item: Node) -> Option<Node> {
    let is_wrapper = nodes::is_declaration_list(item)
        || matches!(item.kind(), "export_statement" | "ambient_declaration" | "expression_statement");
    match is_wrapper {
        true => item.items().into_iter().find(|part| part.kind() != "decorator").and_then(declared_name),
        false => name_node(item),
    }
}

/// The code with the old `export` on each later overload that brings none. The first one keeps it in place.
fn with_shared_head(target: &Target, code: &str, declarations: &[Declaration]) -> String {
    let old = Head::read(&target.document.text, target.symbol.outer.start);
    let mut code = code.to_owned();
    for later in declarations.iter().skip(1).rev().filter(|_| target.symbol.kind == Kind::Function) {
        let export = Head::read(&code, later.start).export;
        if export.is_empty() {
            code.insert_str(export.start, target.document.part(&old.export));
        }
    }
    code
}

/// New comments take the place of the old, but a plain comment does not displace a doc comment.
fn new_comments(text: &str, old: &Head, new: &str) -> Change {
    match new {
        "" => Change::default(),
        _ if text.part(old.comments.clone()).contains("/**") && !new.contains("/**") => {
            Replacement::insert(old.comments.end, new).into()
        }
        _ => Replacement::new(old.comments.clone(), new).into(),
    }
}

/// One of `const a = 1, b = 2`, where the keyword and any `export` are shared.
fn replace_declarator(target: &Target, declaration: Node, code: &str, head: &Head) -> Result<Change> {
    let shared =
        leading_words(target.document.text.after(declaration.start_byte())).first().copied().unwrap_or_default();
    let rest = code.after(head.end).trim_end_matches([';', ',']);
    let declarator = match leading_words(rest).first() {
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

/// Replaces all from `first`, which is the target or its first overload, to the target's end.
fn replace_declaration(target: &Target, first: &Symbol, container: Option<Node>, code: &str, head: &Head) -> Change {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    let old = Head::read(text, first.extent.start);
    let mut change = new_comments(text, &old, code.part(head.comments.clone()));
    for (old_part, new_part) in
        [(&old.decorators, &head.decorators), (&old.export, &head.export), (&old.declare, &head.declare)]
    {
        if !new_part.is_empty() {
            change = change.and(Replacement::new(old_part.clone(), code.part(new_part.clone())));
        }
    }
    let mut rest = code.after(head.end).to_owned();
    let last_token = syntax::javascript::tokens(&rest).filter(Token::is_code).last().map_or(0..0, |token| token.span);
    let brings_end_comment = last_token.end < rest.len();
    let next = text.skip_space(symbol.outer.end);
    let has_comma = container.is_some_and(nodes::is_list) && text.after(next).starts_with(',');
    let end = match (brings_end_comment, has_comma) {
        (true, true) => document.with_comments(&(symbol.outer.start..next + 1)).end,
        (true, false) => symbol.extent.end,
        (false, _) => symbol.outer.end,
    };
    match (container.map(nodes::is_block), document.part(&symbol.outer).chars().next_back()) {
        (Some(true), Some(separator @ (';' | ',')))
            if seams::lacks_semicolon(&rest) && !rest.before(last_token.end).ends_with(',') =>
        {
            rest.insert(last_token.end, separator);
        }
        // The comma goes before the comment.
        _ if brings_end_comment && has_comma => {
            let own = usize::from(matches!(rest.part(last_token.clone()), "," | ";"));
            rest.replace_range(last_token.end - own..last_token.end, ",");
        }
        (Some(false) | None, _) if matches!(rest.part(last_token.clone()), "," | ";") => {
            rest.replace_range(last_token, "")
        }
        _ => {}
    }
    if let Some(block) = container.filter(|&node| nodes::is_block(node) && old.end == first.outer.start) {
        let guard;
        (rest, guard) = seams::separate(document, block, &(first.outer.start..symbol.outer.end), &rest);
        change = change.and(guard);
    }
    let shape = if container.is_some() { Shape::Items } else { Shape::Node };
    change.and(Replacement::new(old.end..end, rest)).keeping(first.outer.start..end, shape)
}
