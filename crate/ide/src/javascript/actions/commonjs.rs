//! The export flags in a CommonJS file.

use edit::block::braced::{self, append, extent_of};
use edit::{Change, List, Target};
use symbols::{Document, ecma_names as names};
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result};

use crate::javascript::style::Style;

/// A top-level `exports.key = value`, `module.exports.key = value` or `module.exports = value`.
pub struct Export<'a> {
    pub statement: Node<'a>,
    /// What is assigned to, from the left: `exports = module.exports = x` has two.
    places: Vec<String>,
    value: Node<'a>,
}

impl<'a> Export<'a> {
    pub fn all(document: &'a Document) -> Vec<Self> {
        document.root().items().into_iter().filter_map(|statement| Self::read(document, statement)).collect()
    }

    fn read(document: &Document, statement: Node<'a>) -> Option<Self> {
        let mut value = *statement.items().first()?;
        value = value.field("value").filter(|_| value.kind() == "variable_declarator").unwrap_or(value);
        let mut places = Vec::new();
        while value.kind() == "assignment_expression" {
            places.extend(names::dotted(value.field("left")?, &document.text));
            value = value.field("right")?;
        }
        let exports = |place: &String| place.starts_with("exports.") || place.starts_with("module.exports");
        places.iter().any(exports).then_some(Self { statement, places, value })
    }

    fn is_whole(&self) -> bool {
        self.places.iter().any(|place| place == "module.exports")
    }

    fn has_key(&self, key: &str) -> bool {
        self.places.iter().any(|place| place.trim_start_matches("module.").strip_prefix("exports.") == Some(key))
    }

    fn remove(&self, target: &Target) -> Result<Change> {
        if self.places.len() > 1 || self.statement.kind() != "expression_statement" {
            return Err(target.unsupported("is exported in a chain of assignments. Use apply_patch to part them."));
        }
        Ok(braced::remove(target.document, target.document.root(), &extent_of(target.document, self.statement)))
    }
}

fn taken(document: &Document, node: Node, what: &str) -> Result<Change> {
    let line = document.lines().line_of(node.start_byte());
    ErrorCode::Conflict.fail(format!("The file exports {what} already, at line {line}. Remove that export first."))
}

pub fn set_export(target: &Target, name: &str, on: bool) -> Result<Change> {
    let document = target.document;
    let exports = Export::all(document);
    let is_it = |value: Node| document.source(value) == name;
    let whole = exports.iter().rfind(|export| export.is_whole());
    let list = whole.filter(|whole| whole.value.kind() == "object").map(|whole| List::of(document, whole.value));
    let entries: Vec<Node> = list.iter().flat_map(|list| &list.items).map(|item| item.node).collect();
    let entry = entries.iter().position(|&entry| is_it(entry.field("value").unwrap_or(entry)));
    let statement = exports.iter().find(|export| !export.is_whole() && is_it(export.value));
    match (on, list.as_ref().zip(entry), statement) {
        (false, Some((list, index)), _) => return list.remove(index),
        (false, None, Some(export)) => return export.remove(target),
        (false, None, None) => return Ok(Change::nothing("it has no named export")),
        (true, None, None) => {}
        (true, ..) => return Ok(Change::nothing("it is exported already")),
    }
    let same_key = entries.iter().find(|entry| super::declaration::name_node(**entry).is_some_and(is_it));
    if let Some(other) = same_key.or(exports.iter().find(|export| export.has_key(name)).map(|export| &export.statement))
    {
        return taken(document, *other, &format!("something else as `{name}`"));
    }
    // The object is built where it stands, so it can only name what has a value by then.
    let is_hoisted = target.symbol.function.is_some() && target.symbol.binding.is_none();
    let has_value = whole.is_some_and(|whole| is_hoisted || target.symbol.outer.end <= whole.statement.start_byte());
    let style = Style::of(document);
    if let Some(list) = list.filter(|_| has_value) {
        return list.insert(usize::MAX, name, style.brace_pad, true);
    }
    let is_short = whole.is_none_or(|whole| whole.places.iter().any(|place| place == "exports"))
        && exports.iter().flat_map(|export| &export.places).any(|place| place.starts_with("exports"));
    let object = if is_short { "exports" } else { "module.exports" };
    Ok(append(document, &format!("{object}.{name} = {name}{}", style.semicolon)))
}

pub fn set_default_export(target: &Target, name: &str, on: bool) -> Result<Change> {
    let document = target.document;
    let exports = Export::all(document);
    let own = exports.iter().find(|export| export.is_whole() && document.source(export.value) == name);
    match (on, own, exports.first()) {
        (true, Some(_), _) => Ok(Change::nothing("it is the default export already")),
        (true, None, Some(other)) => {
            taken(document, other.statement, "something that `module.exports = …` would displace")
        }
        (true, None, None) => {
            Ok(append(document, &format!("module.exports = {name}{}", Style::of(document).semicolon)))
        }
        (false, Some(own), _) => own.remove(target),
        (false, None, _) => Ok(Change::nothing("it is not the default export")),
    }
}
