//! `add_export_declaration` and `add_named_reexport`.

use edit::{Change, Operation, Side, given};
use symbols::Document;
use syntax::javascript::Dialect;
use syntax::javascript::nodes::string_content;
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result};

use super::add::{extend_list, render};
use super::{Name, Wanted, append, beside, is_commonjs, module_of};
use crate::javascript::refactor::analysis::with_unit;
use crate::javascript::style::Style;

/// `export … from "module"`.
pub struct Reexport<'a> {
    pub statement: Node<'a>,
    pub source: Node<'a>,
    pub module: &'a str,
    pub is_type: bool,
    pub braces: Option<Node<'a>>,
}

impl<'a> Reexport<'a> {
    pub fn all(document: &'a Document) -> Vec<Self> {
        let read = |statement: Node<'a>| {
            let source = statement.field("source").filter(|_| statement.kind() == "export_statement")?;
            // The `type` of `export type *` is masked, so it has no node.
            let is_type =
                document.tokens(&statement.byte_range()).nth(1).is_some_and(|word| word.text(&document.text) == "type");
            Some(Self {
                statement,
                source,
                module: string_content(source, &document.text),
                is_type,
                braces: statement.child_of_kind("export_clause"),
            })
        };
        document.root().items().into_iter().filter_map(read).collect()
    }

    /// `local` is the name under which it is exported.
    pub fn names(&self, document: &Document) -> Vec<Name> {
        let items = self.braces.map(NodeExt::items).unwrap_or_default();
        items.into_iter().map(|item| Name::of_specifier(document, item, self.is_type)).collect()
    }

    fn namespace(&self, document: &'a Document) -> Option<&'a str> {
        Some(document.source(*self.statement.child_of_kind("namespace_export")?.parts().last()?))
    }
}

pub fn from_operation(document: &Document, operation: &Operation) -> Result<Change> {
    let mut wanted = Wanted { module: module_of(operation)?.to_owned(), ..Wanted::default() };
    wanted.read_names(
        given(&operation.new_code).or(given(&operation.name)).filter(|names| names.trim() != "*").unwrap_or_default(),
    )?;
    add_reexport(document, wanted, document)
}

/// With no names, it is `export *`. `model` gives the style and the module system.
pub fn add_reexport(document: &Document, mut wanted: Wanted, model: &Document) -> Result<Change> {
    if wanted.names.iter().any(|name| name.is_type) && !Dialect::of_path(document.code_path()).has_types() {
        return ErrorCode::SyntaxError
            .fail("A JavaScript file cannot export a `type`. Leave that word out, or leave the name out.");
    }
    let all = Reexport::all(document);
    let same: Vec<&Reexport> = all.iter().filter(|export| export.module == wanted.module).collect();
    let is_star = wanted.locals().next().is_none();
    let present: Vec<Name> = same.iter().flat_map(|export| export.names(document)).collect();
    wanted.names.retain(|name| !present.contains(name) && !present.contains(&Name { is_type: false, ..name.clone() }));
    wanted.namespace.take_if(|name| same.iter().any(|export| export.namespace(document) == Some(name)));
    let has_star =
        same.iter().any(|export| export.braces.is_none() && export.namespace(document).is_none() && !export.is_type);
    if wanted.locals().next().is_none() && (!is_star || has_star) {
        return Ok(Change::nothing("it is exported already"));
    }
    demand_free(document, &wanted)?;
    let style = Style::of(model);
    let (module, pad, mut change) = (style.string(&wanted.module), style.brace_pad, Change::default());
    let mut statements = Vec::new();
    if is_commonjs(model) {
        let names = wanted.names.iter().map(|name| (&name.local, format!(".{}", name.imported)));
        let values = names.chain(wanted.namespace.iter().map(|name| (name, String::new())));
        statements.extend(values.map(|(name, member)| format!("module.exports.{name} = require({module}){member}")));
        statements.extend(is_star.then(|| format!("Object.assign(module.exports, require({module}))")));
        statements.retain(|statement| !document.text.contains(statement));
    } else {
        let only_types = wanted.names.iter().all(|name| name.is_type);
        let with_braces = |is_type| {
            same.iter()
                .find_map(|export| export.braces.filter(|_| export.is_type == is_type).map(|braces| (braces, is_type)))
        };
        match with_braces(true).filter(|_| only_types).or_else(|| with_braces(false)) {
            _ if wanted.names.is_empty() => {}
            Some((braces, is_type)) => {
                change = extend_list(document, braces, &render(&wanted.names, false, is_type), &style)?
            }
            None => {
                let mark = if wanted.is_type { "type " } else { "" };
                let names = render(&wanted.names, false, wanted.is_type).join(", ");
                statements.push(format!("export {mark}{{{pad}{names}{pad}}} from {module}"));
            }
        }
        statements.extend(wanted.namespace.iter().map(|name| format!("export * as {name} from {module}")));
        statements.extend(is_star.then(|| format!("export * from {module}")));
    }
    let code =
        statements.iter().map(|statement| format!("{statement}{}", style.semicolon)).collect::<Vec<_>>().join("\n");
    Ok(match all.last() {
        _ if code.is_empty() => change,
        Some(last) => change.and(beside(document, last.statement, Side::After, &code, 0)),
        None => change.and(append(document, &code, 1)),
    })
}

fn demand_free(document: &Document, wanted: &Wanted) -> Result<()> {
    let taken = with_unit(document, |_, unit| {
        Ok(wanted.locals().find_map(|name| Some((name, unit.export(name)?.span().start))))
    });
    let Ok(Some((name, offset))) = taken else { return Ok(()) };
    let line = document.lines().line_of(offset);
    ErrorCode::Conflict
        .fail(format!("`{name}` is exported already, at line {line}. Export it under another name: `{name} as other`."))
}
