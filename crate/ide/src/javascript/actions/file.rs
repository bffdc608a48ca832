//! Code added to a file as a whole: declarations at its end, and `insert_text`.

use edit::operation::given;
use edit::primitives::lines::{self, Side};
use edit::{Action, Change, Operation, Replacement, Run, Shape};
use symbols::{Document, Kind, Symbol};
use syntax::NodeExt;
use syntax::token::TokenKind;
use text::Text;
use text::error::{ErrorCode, Result};
use tree_sitter::Node;

use super::blocks::{extent_of, insert_beside, statements};
use super::commonjs::Export;
use super::imports::{insert_after_imports, is_directive};
use super::snippet::{code_end, code_tokens, dialect, malformed, words};

const fn action(name: &'static str, run: fn(&Document, &Operation) -> Result<Change>) -> Action {
    Action { name, run: Run::File(run) }
}

pub const ADD_FUNCTION: Action = action("add_function", |document, it| declare(document, it, Kind::Function));
pub const ADD_CLASS: Action = action("add_class", |document, it| declare(document, it, Kind::Class));
pub const ADD_INTERFACE: Action = action("add_interface", |document, it| declare(document, it, Kind::Interface));
pub const ADD_TYPE_ALIAS: Action = action("add_type_alias", |document, it| declare(document, it, Kind::Type));
pub const ADD_ENUM: Action = action("add_enum", |document, it| declare(document, it, Kind::Enum));
pub const ADD_VARIABLE: Action = action("add_variable", |document, it| declare(document, it, Kind::Variable));
pub const ADD_NAMESPACE: Action = action("add_namespace", add_namespace);
pub const INSERT_TEXT: Action = action("insert_text", insert_text);

pub fn is_declaration_file(document: &Document) -> bool {
    let path = document.path.to_ascii_lowercase();
    [".d.ts", ".d.mts", ".d.cts"].iter().any(|end| path.ends_with(end))
}

/// Puts `code` at the end of the file. A file with no final newline still has none.
pub fn append(document: &Document, code: &str) -> Change {
    let (text, root) = (&*document.text, document.root());
    let end = text.skip_space_back(text.len());
    if end == 0 {
        let trail = if text.is_multiline() { "" } else { "\n" };
        return Replacement::insert(0, document.fit(code, "")).between("", trail).shaped(Shape::Items).into();
    }
    let last = statements(root).last().map(|&last| extent_of(document, last)).filter(|last| last.end == end);
    let gap = last.map_or(1, |last| {
        // Only one-liners of one kind are packed together.
        let kind = |code| words(code).find(|word| !matches!(*word, "export" | "declare"));
        let is_alike = kind(code) == kind(document.part(&last))
            && !code.trim().is_multiline()
            && !document.part(&last).is_multiline();
        lines::gap_for(document, &last, Side::After, code).clamp(usize::from(!is_alike), 2)
    });
    let (code, _) = super::seams::separate(document, root, &(end..end), code);
    let indent = statements(root).first().map_or("", |first| text.indent_at(first.start_byte()));
    Replacement::insert(text.line_end(end), document.fit(&code, indent))
        .between(format!("{}{indent}", "\n".repeat(gap + 1)), "")
        .shaped(Shape::Items)
        .into()
}

fn demand_typescript(document: &Document, operation: &Operation) -> Result<()> {
    match dialect(document).has_types() {
        true => Ok(()),
        false => ErrorCode::UnsupportedAction
            .fail(format!("{} has no meaning in JavaScript. It takes a TypeScript file.", operation.action)),
    }
}

fn declare(document: &Document, operation: &Operation, kind: Kind) -> Result<Change> {
    if matches!(kind, Kind::Interface | Kind::Type | Kind::Enum) {
        demand_typescript(document, operation)?;
    }
    if operation.target == Some(Kind::Namespace) {
        let action = &operation.action;
        return ErrorCode::InvalidInput
            .fail(format!("{action} adds to the file itself. For a namespace, use add_statement."));
    }
    let code = operation.code("the whole declaration")?;
    let new = Document::parse(&document.path, code.into(), document.language)?;
    let declared: Vec<&Symbol> = new.symbols().iter().filter(|symbol| symbol.depth == 0).collect();
    let change = append(document, code);
    if declared.is_empty() && !new.root().has_error() {
        return ErrorCode::InvalidInput.fail(
            "`newCode` declares nothing. Give the whole declaration with its keyword, or use insert_text for other code."
        );
    }
    let change = match declared.iter().any(|symbol| symbol.is_a(kind)) {
        true => change,
        false => change.warning(format!("The new code declares no {}.", kind.name())),
    };
    // The language allows these twins, but the later one displaces the first or merges with it.
    let twin = |new: &&Symbol| {
        document
            .symbols()
            .iter()
            .find(|old| old.depth == 0 && old.path == new.path && old.kind == new.kind && !old.is_signature)
    };
    Ok(declared.iter().filter_map(twin).fold(change, |change, old| {
        let line = document.lines().line_of(old.outer.start);
        change.warning(format!(
            "`{}` is declared twice now, first at line {line}. To change that one, use replace.",
            old.path
        ))
    }))
}

fn add_namespace(document: &Document, operation: &Operation) -> Result<Change> {
    demand_typescript(document, operation)?;
    let name = given(&operation.value).filter(|_| given(&operation.name).is_none());
    let name = name.map_or_else(|| operation.name("the namespace's name"), |name| Ok(name.trim()))?;
    let tokens: Vec<_> = code_tokens(name).collect();
    let is_dotted = |(index, token): (usize, &syntax::token::Token)| match index % 2 {
        0 => token.kind == TokenKind::Word,
        _ => token.text(name) == ".",
    };
    let keywords = match tokens.as_slice() {
        [only] if only.kind == TokenKind::Literal => "declare module",
        _ if !tokens.iter().enumerate().all(is_dotted) => {
            return Err(malformed(name, "a name, such as `Geo` or `App.Geo`"));
        }
        _ if is_declaration_file(document) => "declare namespace",
        _ => "namespace",
    };
    let unit = document.unit();
    let body = given(&operation.new_code).map(|code| format!("\n{unit}{}\n", document.fit(code, unit)));
    let mut change = append(document, &format!("{keywords} {name} {{{}}}", body.unwrap_or_default()));
    change.replacements.iter_mut().for_each(|replacement| replacement.shape = Some(Shape::Node));
    Ok(change)
}

fn insert_before(document: &Document, statement: Option<Node>, code: &str) -> Change {
    let Some(statement) = statement else { return append(document, code) };
    let extent = extent_of(document, statement);
    insert_beside(
        document,
        document.root(),
        &extent,
        Side::Before,
        code,
        lines::gap_for(document, &extent, Side::Before, code),
    )
}

/// At the very top, but below what only works there: a shebang, directives and compiler pragmas.
fn insert_at_top(document: &Document, code: &str) -> Change {
    let (text, root) = (&*document.text, document.root());
    let is_code = code_end(code) > 0 && !code.trim_start().starts_with(['"', '\'']);
    let must_lead = |node: &Node| {
        let is_pragma = ["/// <", "@ts-check", "@ts-nocheck", "@jsx", "@flow"]
            .iter()
            .any(|mark| document.source(*node).contains(mark));
        node.kind() == "hash_bang_line" || is_code && (is_directive(*node) || node.is_comment() && is_pragma)
    };
    let prologue = root
        .children(&mut root.walk())
        .take_while(|node| node.is_comment() || is_directive(*node))
        .filter(must_lead)
        .last();
    let from = prologue.map_or(0, |last| document.with_comments(&document.span(last)).end);
    let start = text.skip_space(from);
    match statements(root).into_iter().find(|statement| statement.start_byte() >= start) {
        Some(first) if extent_of(document, first).start == start => insert_before(document, Some(first), code),
        _ if start == text.len() => append(document, code),
        _ => insert_beside(document, root, &(start..start), Side::Before, code, 1),
    }
}

fn insert_text(document: &Document, operation: &Operation) -> Result<Change> {
    let (code, statements) = (operation.code("the code to insert")?, statements(document.root()));
    let anchor = given(&operation.value).map(|value| value.trim().to_ascii_lowercase().replace(['_', ' '], "-"));
    match (anchor.as_deref(), operation.index) {
        (Some("after-imports"), _) => Ok(insert_after_imports(document, code, usize::from(words(code).next() != Some("import")))),
        (Some("before-exports"), _) => {
            let exports = Export::all(document);
            let is_export = |node: &Node| node.kind() == "export_statement" || exports.iter().any(|export| export.statement == *node);
            Ok(insert_before(document, statements.into_iter().find(is_export), code))
        }
        (None, Some(0)) => Ok(insert_at_top(document, code)),
        (None, Some(-1)) => Ok(append(document, code)),
        (None, Some(_)) => {
            let position = operation.position(0, statements.len(), true, "statements")?;
            Ok(insert_before(document, statements.get(position).copied(), code))
        }
        _ => ErrorCode::InvalidInput.fail(
            "insert_text needs a place: `value` after-imports or before-exports, or else `index` (0 top, -1 end, n before that statement).",
        ),
    }
}
