//! Code added to a file as a whole: a namespace, and the places that `insert_text` has names for.

use edit::actions::file::Landmark;
use edit::block::braced::{append, extent_of, insert_beside};
use edit::block::{insert_in_file, statements};
use edit::{Action, Change, Fragments, Operation, Shape, Side, given, malformed};
use symbols::Document;
use syntax::{Node, NodeExt, TokenKind};
use text::{ErrorCode, Result, Text};
use workspace::paths::is_declaration_file;

use super::commonjs::Export;
use super::imports::{insert_after_imports, is_directive};
use super::snippet::{Js, dialect};

pub static ACTIONS: &[Action] = &[Action::file("add_namespace", add_namespace)];

fn add_namespace(document: &Document, operation: &Operation) -> Result<Change> {
    if !dialect(document).has_types() {
        return ErrorCode::UnsupportedAction
            .fail("add_namespace has no meaning in JavaScript. It takes a TypeScript file.");
    }
    let name = given(&operation.value).filter(|_| given(&operation.name).is_none());
    let name = name.map_or_else(|| operation.name("the namespace's name"), |name| Ok(name.trim()))?;
    let tokens: Vec<_> = Js.code_tokens(name).collect();
    let is_dotted = |(index, token): (usize, &syntax::token::Token)| match index % 2 {
        0 => token.kind == TokenKind::Word,
        _ => token.text(name) == ".",
    };
    let keywords = match tokens.as_slice() {
        [only] if only.kind == TokenKind::Literal => "declare module",
        _ if !tokens.iter().enumerate().all(is_dotted) => {
            return Err(malformed(name, "a name, such as `Geo` or `App.Geo`"));
        }
        _ if is_declaration_file(&document.path) => "declare namespace",
        _ => "namespace",
    };
    let unit = document.unit();
    let body = given(&operation.new_code).map(|code| format!("\n{unit}{}\n", document.fit(code, unit)));
    let mut change = append(document, &format!("{keywords} {name} {{{}}}", body.unwrap_or_default()));
    change.replacements.iter_mut().for_each(|replacement| replacement.shape = Some(Shape::Node));
    Ok(change)
}

/// At the very top, but below what only works there: a shebang, directives and compiler pragmas.
fn insert_at_top(document: &Document, code: &str) -> Result<Change> {
    let (within, root) = (document.top_level(), document.root());
    let text = document.text.before(within.end);
    let is_code = Js.code_end(code) > 0 && !code.trim_start().starts_with(['"', '\'']);
    let must_lead = |node: &Node| {
        let is_pragma = ["/// <", "@ts-check", "@ts-nocheck", "@jsx", "@flow"]
            .iter()
            .any(|mark| document.source(*node).contains(mark));
        node.kind() == "hash_bang_line"
            || is_code
                && (is_directive(*node)
                    || node.is_comment() && (is_pragma || syntax::comments::is_banner(document.source(*node))))
    };
    let prologue = root
        .children(&mut root.walk())
        .skip_while(|node| node.start_byte() < within.start)
        .take_while(|node| node.is_comment() || is_directive(*node))
        .filter(must_lead)
        .last();
    let from = prologue.map_or(within.start, |last| document.with_comments(&document.span(last)).end);
    let start = text.skip_space(from);
    match statements(document, root).into_iter().enumerate().find(|(_, statement)| statement.start_byte() >= start) {
        Some((index, first)) if extent_of(document, first).start == start => insert_in_file(document, index, code),
        _ if start == text.len() || document.component.as_ref().is_some_and(|it| it.scripts.is_empty()) => {
            Ok(append(document, code))
        }
        _ => Ok(insert_beside(document, root, &(start..start), Side::Before, code, 1)),
    }
}

pub fn insert_at(document: &Document, landmark: Landmark, code: &str) -> Result<Change> {
    match landmark {
        Landmark::Top => insert_at_top(document, code),
        Landmark::AfterImports => {
            Ok(insert_after_imports(document, code, usize::from(Js.words(code).first() != Some(&"import"))))
        }
        Landmark::BeforeExports => {
            let exports = Export::all(document);
            let is_export =
                |node: &Node| node.kind() == "export_statement" || exports.iter().any(|it| it.statement == *node);
            let first = statements(document, document.root()).iter().position(is_export);
            insert_in_file(document, first.unwrap_or(usize::MAX), code)
        }
    }
}
