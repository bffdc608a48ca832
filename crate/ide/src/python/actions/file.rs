//! Code that is added to the file itself.

use edit::operation::given;
use edit::{Action, Change, Operation, Replacement, Run, Shape};
use symbols::Document;
use syntax::NodeExt;
use syntax::python::nodes;
use text::Text;
use text::error::{ErrorCode, Result};
use tree_sitter::Node;

use super::code::{self, Code};
use super::suite::Suite;

pub const ADD_FUNCTION: Action = Action { name: "add_function", run: Run::File(append) };
pub const ADD_CLASS: Action = Action { name: "add_class", run: Run::File(append) };
pub const ADD_VARIABLE: Action = Action { name: "add_variable", run: Run::File(append) };
pub const INSERT_TEXT: Action = Action { name: "insert_text", run: Run::File(insert_text) };

/// How many statements must stay first: the docstring and the `from __future__` imports.
pub fn preamble(module: &Suite) -> usize {
    let rest = module.statements.iter().skip(module.first_code());
    module.first_code() + rest.take_while(|it| it.kind() == "future_import_statement").count()
}

/// The index after the last import that stands before the file's first definition.
pub fn after_imports(module: &Suite) -> usize {
    let start = preamble(module);
    let head = module.statements.iter().enumerate().skip(start).take_while(|(_, it)| !nodes::is_definition(**it));
    head.filter(|(_, statement)| nodes::is_import(**statement)).last().map_or(start, |(index, _)| index + 1)
}

/// Puts the code directly after the statement before `index`, or else first, below the file's header.
pub fn insert_at(module: &Suite, index: usize, code: &Code) -> Change {
    let (document, text) = (module.document, &*module.document.text);
    let start = module.extent(0).start;
    let is_header = |offset: usize| {
        let line = text.part(offset..text.line_end(offset));
        text.line_number(offset) <= 2 && line.starts_with('#') && (line.starts_with("#!") || line.contains("coding"))
    };
    match index.checked_sub(1) {
        Some(previous) => module.insert_below(previous, code),
        None if module.statements.is_empty() => module.insert(0, code),
        None if is_header(start) => {
            let last = Some(text.next_line_start(start)).filter(|&next| is_header(next)).unwrap_or(start);
            let added = Replacement::insert(text.line_end(last), code.at("", document.unit()));
            added.between("\n", "\n").shaped(Shape::Items).into()
        }
        None => module.insert_above(0, code),
    }
}

fn is_main_guard(document: &Document, statement: Node) -> bool {
    let condition = statement.field("condition").filter(|_| statement.kind() == "if_statement");
    condition.is_some_and(|condition| code::is_same(document.source(condition), "__name__ == '__main__'"))
}

/// Last, but before `if __name__ == "__main__":`, which would run before the new code is defined.
fn append(document: &Document, operation: &Operation) -> Result<Change> {
    let (module, code) = (Suite::module(document), Code::statements(operation.code("the declaration")?)?);
    let lines = code.top_lines();
    let is_overload = lines.iter().any(|line| code.text.part(line.span.clone()).ends_with("overload"));
    for name in lines.iter().filter_map(code::declared_name).filter(|&name| name != "_" && !is_overload) {
        if let Some(old) = document.symbols().iter().find(|old| *old.path == *name && !old.is_signature) {
            let line = document.lines().line_of(old.outer.start);
            return ErrorCode::Conflict
                .fail(format!("`{name}` exists already, at line {line}. Use replace on it, or choose another name."));
        }
    }
    Ok(match module.statements.last().filter(|&&last| is_main_guard(document, last)) {
        Some(_) => insert_at(&module, module.statements.len() - 1, &code),
        None => module.insert(usize::MAX, &code),
    })
}

fn insert_text(document: &Document, operation: &Operation) -> Result<Change> {
    let (module, code) = (Suite::module(document), Code::statements(operation.code("the text to insert")?)?);
    let count = module.statements.len();
    let exports = || {
        let names_exports = |statement: &Node| {
            nodes::assignments(*statement)
                .first()
                .and_then(|it| it.field("left"))
                .is_some_and(|left| document.source(left) == "__all__")
        };
        module.statements.iter().position(names_exports).unwrap_or(count)
    };
    let is_first_line = code.text.starts_with("#!")
        && syntax::comment_at(document.root(), 0).is_none_or(|it| !document.part(&it).starts_with("#!"));
    Ok(match (given(&operation.value).map(str::trim), operation.index) {
        (Some("after-imports"), _) => insert_at(&module, after_imports(&module), &code),
        (Some("before-exports"), _) => module.insert(exports(), &code),
        (None, Some(0)) if is_first_line => Replacement::insert(0, code.text).between("", "\n").into(),
        (None, Some(0)) if !code.has_statements() || (code.begins_with_docstring() && module.docstring().is_none()) => {
            insert_at(&module, 0, &code)
        }
        (None, Some(0)) => insert_at(&module, preamble(&module), &code),
        (None, Some(-1)) => module.insert(count, &code),
        (None, Some(_)) => module.insert(operation.position(0, count, true, "statements")?, &code),
        _ => {
            return ErrorCode::InvalidInput.fail(
                "insert_text needs a place: `value` after-imports or before-exports, or `index` (0 is the top, -1 the end).",
            );
        }
    })
}
