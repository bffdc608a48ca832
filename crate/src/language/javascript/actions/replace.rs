//! `replace`: a new declaration, which keeps whatever of the old one's head it does not bring.

use tree_sitter::Node;

use super::declaration::declaring_node;
use super::placement::outer_node;
use super::seams;
use crate::document::Document;
use crate::edit::{ANY, Change, Replacement, Shape, SymbolAction, Target};
use crate::error::{ErrorCode, Result};
use crate::language::Language;
use crate::language::javascript::{Dialect, TYPESCRIPT, nodes};
use crate::syntax::{self, NodeExt};
use crate::text::token::{Token, TokenKind};
use crate::text::{Span, Text};

pub const REPLACE: SymbolAction = SymbolAction::new(ANY, replace).overwriting();

/// What stands before a declaration. Each part includes the white space after it.
#[derive(Default)]
pub struct Head {
    pub comments: Span,
    pub decorators: Span,
    pub export: Span,
    pub declare: Span,
    /// Where the declaration itself begins.
    pub end: usize,
}

impl Head {
    /// Reads the head of the declaration at `start`. A part that is absent is empty, at its place.
    pub fn read(text: &str, start: usize) -> Self {
        let code = text.after(start);
        let mut tokens = TYPESCRIPT.tokens(code).filter(Token::is_code).peekable();
        let next_start = |token: Option<&Token>| start + token.map_or(code.len(), |token| token.span.start);
        let first = next_start(tokens.peek());
        let mut head = Self { comments: start..first, decorators: first..first, end: first, ..Self::default() };
        while let Some(token) = tokens.next() {
            let mut take = |wanted: &dyn Fn(&Token) -> bool| tokens.next_if(wanted).is_some();
            let part = match token.text(code) {
                "@" => {
                    while take(&|next| next.kind == TokenKind::Word) && take(&|next| next.text(code) == ".") {}
                    if take(&|next| next.text(code) == "<") {
                        while take(&|next| next.depth > 0 || next.text(code) != "(") {}
                    }
                    while take(&|next| next.text(code) == "(" || next.depth > 0 || next.kind == TokenKind::Close) {}
                    &mut head.decorators
                }
                "export" if !code.after(code.skip_space(token.span.end)).starts_with(['(', ':', '=', '?']) => {
                    take(&|next| next.text(code) == "default");
                    &mut head.export
                }
                "declare" if code.after(code.skip_space(token.span.end)).starts_with(char::is_alphabetic) => {
                    &mut head.declare
                }
                _ => break,
            };
            head.end = next_start(tokens.peek());
            *part = if Span::is_empty(part) { start + token.span.start } else { part.start }..head.end;
        }
        if head.declare.is_empty() {
            head.declare = head.end..head.end;
        }
        if head.export.is_empty() {
            head.export = head.declare.start..head.declare.start;
        }
        head
    }
}

fn leading_words(code: &str) -> Vec<&str> {
    TYPESCRIPT.tokens(code).filter(Token::is_code).take(4).map(|token| token.text(code)).collect()
}

/// The kind of node that `code` is as an expression, and its name, if it is one.
fn as_expression(document: &Document, code: &str) -> Option<(bool, Option<String>)> {
    let wrapped = format!("({code}\n)");
    let tree = syntax::parse(&Dialect::of_path(&document.path).grammar(), wrapped.as_bytes(), None).ok()?;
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
    let (is_function, own_name) = as_expression(document, code)?;
    let is_declarator = own.kind() == "variable_declarator";
    match leading_words(code).as_slice() {
        // `function f() {}` for `const f = …` is a declaration.
        _ if is_declarator && own_name.is_some() && value.field("name").is_none() && symbol.outer != symbol.node => {
            None
        }
        _ if is_function => Some(symbol.function.clone().unwrap_or_else(|| document.span(value))),
        [_, "=", ..] => None,
        _ if is_declarator => Some(document.span(value)),
        _ => None,
    }
}

fn replace(target: &Target) -> Result<Change> {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    let code = document.fit(
        target.operation.code("the new declaration; to delete one, use remove")?,
        text.indent_at(symbol.outer.start),
    );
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
    let node = outer_node(document, symbol)?;
    match node.parent() {
        Some(list) if nodes::is_declaration_list(list) => replace_declarator(target, list, &code, &head),
        parent => Ok(replace_declaration(
            target,
            parent.filter(|&parent| document.language.is_container(parent)),
            &code,
            &head,
        )),
    }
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

/// Whether `code` begins with a signature of the function, so that it is a whole overload set.
fn brings_overloads(target: &Target, code: &str) -> bool {
    let name = target.symbol.name.as_ref().map_or("", |name| target.document.part(name));
    let words: Vec<&str> = TYPESCRIPT
        .tokens(code)
        .filter(|token| token.depth == 0 && token.is_code())
        .map(|token| token.text(code))
        .collect();
    words.windows(2).filter(|pair| matches!(pair, [word, "(" | "<"] if *word == name)).count() > 1
}

fn replace_declaration(target: &Target, container: Option<Node>, code: &str, head: &Head) -> Change {
    let (document, text, symbol) = (target.document, &*target.document.text, target.symbol);
    let first = target.found.overloads.first().filter(|_| brings_overloads(target, code)).unwrap_or(symbol);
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
    let last_token = TYPESCRIPT.tokens(&rest).filter(Token::is_code).last().map_or(0..0, |token| token.span);
    let brings_end_comment = last_token.end < rest.len();
    let end = if brings_end_comment { symbol.extent.end } else { symbol.outer.end };
    match (container.map(nodes::is_block), document.part(&symbol.outer).chars().next_back()) {
        (Some(true), Some(separator @ (';' | ',')))
            if seams::lacks_semicolon(&rest) && !rest.before(last_token.end).ends_with(',') =>
        {
            rest.insert(last_token.end, separator);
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
