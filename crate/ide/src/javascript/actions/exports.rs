//! `set_export` and `set_default_export`. Neither changes how any other name is exported.

use edit::block::braced::{self, extent_of, insert_beside};
use edit::declaration::{declaring_node, on_each_signature};
use edit::{Action, Change, Head, List, Replacement, Side, SymbolAction, Target, first_word, lines};
use symbols::Document;
use symbols::Kind::{self, Class, Enum, Function, Interface, Namespace, Type, Variable};
use syntax::{Node, NodeExt};
use text::{Error, ErrorCode, Result, Text};

use super::declaration::{EXPORT, declarator_of, declaring_statement};
use super::imports::is_commonjs;
use super::{commonjs, variables};
use crate::javascript::style::Style;

const DECLARATIONS: &[Kind] = &[Function, Class, Interface, Type, Enum, Namespace, Variable];

pub static ACTIONS: &[Action] = &[
    SymbolAction::new(DECLARATIONS, set_export).on_overload_sets().named("set_export"),
    SymbolAction::new(DECLARATIONS, set_default_export)
        .on_overload_sets()
        .reading_neighbours()
        .named("set_default_export"),
];

/// A declaration at the top of a file or namespace.
struct Declared<'a> {
    target: &'a Target<'a>,
    statement: Node<'a>,
    block: Node<'a>,
    name: &'a str,
}

impl<'a> Declared<'a> {
    fn of(target: &'a Target<'a>) -> Result<Self> {
        let is_module = |block: &Node| {
            block
                .parent()
                .is_none_or(|owner| matches!(owner.kind(), "internal_module" | "module" | "ambient_declaration"))
        };
        let statement = declaring_statement(target.document, target.symbol);
        let Some((statement, block)) = statement.zip(statement.and_then(|node| node.parent()).filter(is_module)) else {
            return Err(
                target.unsupported("is no declaration at the top of a file or namespace. The action takes only those.")
            );
        };
        let name = target.own_name().ok_or_else(|| {
            target.unsupported("has no name by which to export it or keep it. Give it one with replace.")
        })?;
        Ok(Self { target, statement, block, name })
    }

    fn is_top(&self) -> bool {
        self.block.parent().is_none()
    }

    fn has_keyword(&self, keyword: &str) -> bool {
        self.statement.child_of_kind(keyword).is_some()
    }

    /// Writes `keywords` in the place of `export` or `export default`, on each signature.
    fn set_keywords(&self, keywords: &str) -> Result<Change> {
        let (target, document) = (self.target, self.target.document);
        on_each_signature(target, |symbol| {
            let statement =
                declaring_statement(document, symbol).map_or(symbol.outer.clone(), |node| node.byte_range());
            let old = Head::of(document, &statement).keyword(EXPORT);
            let comments =
                document.tokens(&old).find(|token| !token.is_code() && !old.is_empty()).map_or("", |first| {
                    document.text.part(first.span.start..old.end).trim_end_matches(' ').trim_end_matches("default")
                });
            let space = if comments.ends_with('/') { " " } else { "" };
            let change = variables::change_head(target, Replacement::new(old, format!("{keywords}{comments}{space}")))?;
            Ok((change, "changed".to_owned()))
        })
    }

    /// Each `name` or `name as alias` in an `export { … }` of the block, with the name it gives.
    fn specifiers(&self) -> Vec<(Node<'a>, &'a str)> {
        let document = self.target.document;
        let own = local_specifiers(self.block)
            .into_iter()
            .filter(|node| node.field("name").is_some_and(|name| document.source(name) == self.name));
        own.map(|node| (node, exported_name(document, node))).collect()
    }

    /// The statement `export default name`.
    fn default_statement(&self) -> Option<Node<'a>> {
        let names_it = |value: Node| self.target.document.source(value) == self.name;
        self.block
            .items()
            .into_iter()
            .find(|node| node.kind() == "export_statement" && node.field("value").is_some_and(names_it))
    }

    fn add_statement(&self, code: &str) -> Change {
        let document = self.target.document;
        let (extent, code) = (extent_of(document, self.statement), format!("{code}{}", Style::of(document).semicolon));
        let gap = lines::gap_after(&document.text, &extent).unwrap_or(1).min(1);
        insert_beside(document, self.block, &extent, Side::After, &code, gap)
    }

    fn remove_statement(&self, statement: Node) -> Change {
        braced::remove(self.target.document, self.block, &extent_of(self.target.document, statement))
    }

    fn remove_specifier(&self, specifier: Node) -> Result<Change> {
        let clause = specifier.parent().ok_or_else(|| Error::internal("a specifier has no list"))?;
        let list = List::of(self.target.document, clause);
        match (clause.parent().filter(|_| list.items.len() == 1), list.index_at(specifier.start_byte())) {
            (Some(statement), _) => Ok(self.remove_statement(statement)),
            (None, index) => list.remove(index.unwrap_or(usize::MAX)),
        }
    }
}

fn local_specifiers(block: Node) -> Vec<Node> {
    let local =
        block.items().into_iter().filter(|node| node.kind() == "export_statement" && node.field("source").is_none());
    local.filter_map(|node| node.child_of_kind("export_clause")).flat_map(NodeExt::items).collect()
}

fn exported_name<'a>(document: &'a Document, specifier: Node) -> &'a str {
    document.source(specifier.field("alias").or_else(|| specifier.field("name")).unwrap_or(specifier))
}

fn set_export(target: &Target) -> Result<Change> {
    let (document, on) = (target.document, target.operation.flag()?);
    let is_assigned = |prefix: &&str| target.symbol.path.starts_with(prefix);
    if on && (["exports.", "module.exports"].iter().any(is_assigned) || &*target.symbol.path == "default") {
        return Ok(Change::nothing("it is exported already"));
    }
    let declared = Declared::of(target)?;
    if is_commonjs(document) {
        return commonjs::set_export(target, declared.name, on);
    }
    let (name, specifiers) = (declared.name, declared.specifiers());
    let is_shared = !variables::names_beside(target, declared.statement).is_empty();
    if on {
        return match declared.has_keyword("export") || specifiers.iter().any(|(_, exported)| *exported == name) {
            true if declared.has_keyword("default") => Ok(Change::nothing("it is exported already, as the default")),
            true => Ok(Change::nothing("it is exported already")),
            false if is_shared && declared.is_top() => Ok(declared
                .add_statement(&format!("export {{{0}{name}{0}}}", Style::of(document).brace_pad))
                .noting("in a statement of its own, since it shares its declaration with other names")),
            false => declared.set_keywords("export "),
        };
    }
    let named: Vec<_> = specifiers.iter().filter(|(_, exported)| *exported != "default").collect();
    let removed = named
        .iter()
        .find(|(_, exported)| *exported == name)
        .or(named.first())
        .filter(|_| !declared.has_keyword("export"));
    let pattern =
        declarator_of(declaring_node(document, target.symbol)?).map(|node| variables::names_beside(target, node));
    let change = match (removed, pattern.filter(|others| !others.is_empty())) {
        (Some((specifier, _)), _) => declared.remove_specifier(*specifier)?,
        _ if !declared.has_keyword("export") => Change::nothing("it has no named export"),
        (None, Some(others)) => {
            let why = format!(
                "shares its pattern and its `export` with {}. Use apply_patch to part them.",
                others.join(", ")
            );
            return Err(target.unsupported(&why));
        }
        (None, None) => declared.set_keywords("")?,
    };
    let left = specifiers.iter().filter(|other| removed != Some(other)).map(|&(_, exported)| exported);
    let left: Vec<&str> = left.chain(declared.default_statement().map(|_| "default")).collect();
    Ok(change.warning_if(!left.is_empty(), format!("`{name}` is still exported as {}.", left.join(", "))))
}

fn set_default_export(target: &Target) -> Result<Change> {
    let (document, on) = (target.document, target.operation.flag()?);
    if on && matches!(&*target.symbol.path, "default" | "module.exports") {
        return Ok(Change::nothing("it is the default export already"));
    }
    let declared = Declared::of(target)?;
    if is_commonjs(document) {
        return commonjs::set_default_export(target, declared.name, on);
    }
    let specifier = declared.specifiers().into_iter().find(|(_, exported)| *exported == "default");
    match (on, declared.has_keyword("default"), declared.default_statement(), specifier) {
        (true, false, None, None) => make_default(&declared),
        (true, ..) => Ok(Change::nothing("it is the default export already")),
        (false, true, ..) => declared.set_keywords(""),
        (false, _, Some(statement), _) => Ok(declared.remove_statement(statement)),
        (false, _, _, Some((specifier, _))) => declared.remove_specifier(specifier),
        (false, false, None, None) => Ok(Change::nothing("it is not the default export")),
    }
}

fn make_default(declared: &Declared) -> Result<Change> {
    let (target, document) = (declared.target, declared.target.document);
    let is_ambient_module =
        declared.block.parent().is_some_and(|owner| owner.field("name").is_some_and(|name| name.kind() == "string"));
    if !declared.is_top() && !is_ambient_module {
        return Err(target.unsupported("is in a namespace, which has no default export. Use set_export."));
    }
    let gives_default = |statement: &Node| {
        let specifiers = statement.child_of_kind("export_clause").map(NodeExt::items).unwrap_or_default();
        statement.kind() == "export_statement"
            && (statement.child_of_kind("default").is_some()
                || specifiers.iter().any(|&node| exported_name(document, node) == "default"))
    };
    if let Some(other) = declared.block.items().into_iter().find(gives_default) {
        let line = document.lines().line_of(other.start_byte());
        return ErrorCode::Conflict.fail(format!(
            "The file has a default export already, at line {line}. Turn that one off with set_default_export first."
        ));
    }
    let own = declaring_node(document, target.symbol)?;
    let takes_keywords = matches!(target.symbol.kind, Function | Class | Interface)
        && own.kind() != "variable_declarator"
        && first_word(document.source(declared.statement)) != "declare";
    match (takes_keywords, declared.has_keyword("export")) {
        (true, false) => declared.set_keywords("export default "),
        (_, is_named) => Ok(declared
            .add_statement(&format!("export default {}", declared.name))
            .noting_if(is_named, "its named export stays")),
    }
}
