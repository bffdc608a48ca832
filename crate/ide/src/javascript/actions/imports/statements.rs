//! Whole `import`, `require` and `export … from` statements, as the arguments of the import actions.

use edit::Operation;
use symbols::Document;
use syntax::{Node, NodeExt};

use super::add::render;
use super::{Import, Name, Reexport, has_module_syntax, is_commonjs};

fn listed(names: &[Name], is_type: bool) -> String {
    format!("{}{{ {} }}", if is_type { "type " } else { "" }, render(names, false, is_type).join(", "))
}

/// For what no arguments can say, such as attributes. Nothing if the file has it.
fn as_written(document: &Document, snippet: &Document, statement: Node, blank: &Operation) -> Vec<Operation> {
    let code = snippet.source(statement);
    let insertion = Operation {
        action: "insert_text".to_owned(),
        new_code: Some(code.to_owned()),
        index: None,
        ..blank.with_value("after-imports")
    };
    let plain = |code: &str| code.replace('\'', "\"").replace([' ', ';'], "");
    let is_there = document.root().items().into_iter().any(|old| plain(document.source(old)) == plain(code));
    Vec::from_iter((!is_there).then_some(insertion))
}

fn adding(document: &Document, snippet: &Document, import: &Import, blank: &Operation) -> Vec<Operation> {
    let is_whole_type = import.is_type && import.braces.is_none();
    let is_plain = import.is_simple(snippet) || import.statement.items().len() == 1 && !import.is_require;
    let keeps_require = import.is_require && !is_commonjs(document) && !has_module_syntax(document);
    if !is_plain || is_whole_type || keeps_require {
        return as_written(document, snippet, import.statement, blank);
    }
    let names: Vec<Name> = import.names(snippet).into_iter().map(|(name, _)| name).collect();
    let namespace = import.namespace.map(|name| format!("* as {}", snippet.source(name)));
    vec![Operation {
        action: "add_import".to_owned(),
        name: import.default.map(|name| snippet.source(name).to_owned()),
        new_code: namespace.or_else(|| import.braces.map(|_| listed(&names, import.is_type))),
        ..blank.with_value(import.module)
    }]
}

fn removing(snippet: &Document, import: &Import, blank: &Operation) -> Operation {
    let locals = Some(import.locals(snippet).join(", ")).filter(|it| !it.is_empty());
    let action = if locals.is_some() { "remove_named_import" } else { "remove_import" }.to_owned();
    Operation { action, new_code: locals, ..blank.with_value(import.module) }
}

fn exporting(snippet: &Document, export: &Reexport, blank: &Operation) -> Operation {
    let whole = export.statement.child_of_kind("namespace_export").map(|it| snippet.source(it).to_owned());
    let new_code = whole.or_else(|| export.braces.map(|_| listed(&export.names(snippet), export.is_type)));
    Operation { action: "add_export_declaration".to_owned(), new_code, ..blank.with_value(export.module) }
}

/// None if some statement is neither an import nor, for an action that adds, a re-export.
pub fn operations(document: &Document, snippet: &Document, blank: &Operation) -> Option<Vec<Operation>> {
    let (imports, exports) = (Import::all(snippet), Reexport::all(snippet));
    let adds = blank.action.starts_with("add_");
    let of_statement = |statement: Node| {
        if let Some(export) = exports.iter().find(|it| it.statement == statement) {
            return adds.then(|| vec![exporting(snippet, export, blank)]);
        }
        let own: Vec<&Import> = imports.iter().filter(|it| it.statement == statement).collect();
        match (own.as_slice(), adds) {
            ([], _) => None,
            (_, false) => Some(own.iter().map(|it| removing(snippet, it, blank)).collect()),
            ([only], true) => Some(adding(document, snippet, only, blank)),
            (_, true) => Some(as_written(document, snippet, statement, blank)),
        }
    };
    Some(snippet.root().items().into_iter().map(of_statement).collect::<Option<Vec<_>>>()?.concat())
}
