//! An import action that is given whole statements: the operations that those stand for.

use edit::actions::imports::{Imported, are_includes};
use edit::{Operation, Snippet, given};
use symbols::Document;
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result};

use crate::javascript::actions::imports::statements as javascript;

const ACTIONS: [&str; 6] = [
    "add_import",
    "add_named_import",
    "remove_import",
    "remove_named_import",
    "add_export_declaration",
    "add_named_reexport",
];

/// The text, if it is nothing but imports.
fn parse(document: &Document, text: &str) -> Option<Snippet> {
    let text = Some(text.trim()).filter(|it| it.contains([' ', '(', '<', '"']))?;
    let snippet = Snippet::like(document, "$", text).ok().filter(|it| !it.has_error())?;
    let starts: Vec<usize> = snippet.document.imports().iter().map(|it| it.node.start_byte()).collect();
    let holds_import = |item: &Node| starts.iter().any(|start| item.byte_range().contains(start));
    let mut items = snippet.document.root().items();
    items.retain(|item| item.end_byte() > snippet.code.start);
    let is_imports = !items.is_empty() && items.iter().all(holds_import);
    is_imports.then_some(snippet)
}

fn by_imports_query(document: &Document, snippet: &Document, blank: &Operation) -> Vec<Operation> {
    let (spec, adds) = (&document.language.spec.editing, blank.action.starts_with("add_"));
    let mut imports = Imported::all(snippet);
    // These take one whole statement in `value`.
    if spec.imports.separator.is_some() || (adds && are_includes(document)) {
        imports.dedup_by_key(|it| it.statement);
        let action = if adds { "add_import" } else { "remove_import" }.to_owned();
        let whole =
            |it: &Imported| Operation { action: action.clone(), ..blank.with_value(snippet.source(it.statement)) };
        return imports.iter().map(whole).collect();
    }
    let has_names = !spec.lacks.has("remove_named_import") && !are_includes(document);
    let one = |it: &Imported| {
        let is_all = snippet.source(it.statement).ends_with('*');
        let taken = if is_all { Some("*") } else { it.name.map(|_| snippet.source(it.node)) };
        let (action, name, new_code) = match (adds, has_names) {
            (true, _) => ("add_import", it.alias.filter(|_| taken.is_none()), taken),
            (false, true) => ("remove_named_import", Some(it.binding()), None),
            (false, false) => ("remove_import", None, None),
        };
        let [name, new_code] = [name, new_code].map(|part| part.map(str::to_owned));
        Operation { action: action.to_owned(), name, new_code, ..blank.with_value(it.path) }
    };
    imports.iter().map(one).collect()
}

/// None unless `value` or `newCode` is import statements. Any other argument may only repeat a part of them.
pub fn operations(document: &Document, operation: &Operation) -> Result<Option<Vec<Operation>>> {
    if !ACTIONS.contains(&&*operation.action) {
        return Ok(None);
    }
    let (value, code) = (given(&operation.value), given(&operation.new_code));
    // With a module in `value`, a removal already knows what to do with its statement.
    let code_counts = value.is_none() || operation.action.starts_with("add_");
    let Some((text, snippet)) =
        [value, code.filter(|_| code_counts)].into_iter().flatten().find_map(|it| Some((it, parse(document, it)?)))
    else {
        return Ok(None);
    };
    let name = given(&operation.name).filter(|_| operation.shares_name != Some(true));
    let Some(other) = [value, code, name].into_iter().flatten().find(|it| !text.contains(it.trim())) else {
        let blank = Operation { name: None, target: None, value: None, new_code: None, ..operation.clone() };
        return Ok(match crate::languages::is_ecma(document.language) {
            true => javascript::operations(document, &snippet.document, &blank),
            false => Some(by_imports_query(document, &snippet.document, &blank)),
        });
    };
    // In Go, `import "fmt"` with a `name` gives the package that name.
    if name == Some(other) && !crate::languages::is_ecma(document.language) {
        return Ok(None);
    }
    let call = Operation { name: None, new_code: None, ..operation.with_value(text) };
    ErrorCode::InvalidInput.fail(format!(
        "{} was given a whole statement, so it cannot use `{}` too. Write that into the statement, and send {}.",
        operation.action,
        text::shorten(other, 80),
        edit::arguments::shown(&call)
    ))
}
