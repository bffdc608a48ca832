//! `extract_interface`: the public instance members of a class, as an interface.

use edit::actions::doc_comments::Comments;
use edit::block::braced::append;
use edit::declaration::declaring_node;
use edit::{Action, Change, Fragments, SymbolAction, Target, given, malformed};
use symbols::{Document, Kind, Symbol};
use syntax::javascript::nodes::{self, is_function_value, unwrapped};
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, Text};

use super::declaration::{body_owner, declaring_statement, demand_types, has_keyword, is_field, is_method, name_node};
use super::parameters::as_in_signature;
use super::snippet::Js;
use super::types::implied_type;
use crate::javascript::style::Style;

pub static ACTIONS: &[Action] = &[SymbolAction::new(&[Kind::Class], extract_interface).named("extract_interface")];

/// The `return`s of a body, without those of the functions in it.
pub fn own_returns(body: Node) -> Vec<Node> {
    let mut returns = Vec::new();
    syntax::walk(body, |node, _| {
        if node.kind() == "return_statement" {
            returns.push(node);
        }
        node.field("parameters").or_else(|| node.field("parameter")).is_none() || node.kind() == "catch_clause"
    });
    returns
}

struct Extractor<'a> {
    document: &'a Document,
    /// The members whose type the code does not show.
    untyped: Vec<&'a str>,
}

impl<'a> Extractor<'a> {
    fn written(&self, node: Node, field: &str) -> Option<&'a str> {
        Some(self.document.source(*node.field(field)?.items().first()?))
    }

    fn or_unknown(&mut self, name: &'a str, known: Option<String>) -> String {
        known.unwrap_or_else(|| {
            self.untyped.push(name);
            "unknown".to_owned()
        })
    }

    fn return_type(&mut self, name: &'a str, function: Node) -> String {
        if let Some(written) = self.written(function, "return_type") {
            return written.to_owned();
        }
        let text = &*self.document.text;
        let values: Vec<Node> = match function.field("body") {
            Some(body) if body.kind() == "statement_block" => {
                own_returns(body).into_iter().flat_map(NodeExt::items).collect()
            }
            body => body.into_iter().collect(),
        };
        let mut types: Vec<_> = values.iter().map(|&value| implied_type(value, text)).collect();
        types.dedup();
        let known = match types.as_slice() {
            _ if function.child_of_kind("*").is_some() => None,
            [] => Some("void"),
            [only] => *only,
            _ => None,
        };
        let inner = self.or_unknown(name, known.map(str::to_owned));
        if has_keyword(self.document, function, "async") && function.child_of_kind("*").is_none() {
            format!("Promise<{inner}>")
        } else {
            inner
        }
    }

    /// `<T>(a: A, b?: B)`
    fn parameters(&self, function: Node) -> String {
        let (document, all) = (self.document, nodes::parameters(function));
        let is_required = |parameter: &Node| {
            parameter.kind() == "required_parameter"
                && parameter.field("value").is_none()
                && !document.source(*parameter).starts_with("...")
        };
        let last_required = all.iter().rposition(is_required);
        let listed = all
            .iter()
            .enumerate()
            .map(|(index, &parameter)| as_in_signature(parameter, &document.text, Some(index) > last_required));
        let generics = function.field("type_parameters").map_or("", |list| document.source(list));
        format!("{generics}({})", listed.collect::<Vec<_>>().join(", "))
    }

    /// A field, or a parameter of the constructor that is one.
    fn property(&mut self, node: Node, name: &'a str) -> String {
        let (text, value) = (&*self.document.text, node.field("value"));
        let known = match value.map(unwrapped).filter(|value| is_function_value(*value)) {
            _ if node.field("type").is_some() => self.written(node, "type").map(str::to_owned),
            Some(function) => Some(format!("{} => {}", self.parameters(function), self.return_type(name, function))),
            None => value.and_then(|value| implied_type(value, text)).map(str::to_owned),
        };
        let readonly = if has_keyword(self.document, node, "readonly") { "readonly " } else { "" };
        format!("{readonly}{name}{}: {}", optional_mark(node), self.or_unknown(name, known))
    }

    /// The line for one of `members`, unless another of its name speaks for it.
    fn member(&mut self, (symbol, node): (&Symbol, Node), members: &[(&Symbol, Node)]) -> Option<String> {
        let name = self.document.source(name_node(node)?);
        let kin = |is_wanted: &dyn Fn(&Symbol) -> bool| {
            members.iter().find(|(other, _)| other.path == symbol.path && is_wanted(other))
        };
        let setter_type = |setter: Node| self.written(*nodes::parameters(setter).first()?, "type").map(str::to_owned);
        let setter = kin(&|other| other.kind == Kind::Setter).map(|(_, setter)| setter_type(*setter));
        Some(match symbol.kind {
            _ if is_field(node) => self.property(node, name),
            Kind::Getter => {
                let readonly = if setter.is_none() { "readonly " } else { "" };
                let from_setter = setter.flatten().filter(|_| node.field("return_type").is_none());
                format!("{readonly}{name}: {}", from_setter.unwrap_or_else(|| self.return_type(name, node)))
            }
            Kind::Setter if kin(&|other| other.kind == Kind::Getter).is_some() => return None,
            Kind::Setter => format!("{name}: {}", self.or_unknown(name, setter.flatten())),
            _ if !symbol.is_signature && kin(&|other| other.is_signature).is_some() => return None,
            _ => format!("{name}{}{}: {}", optional_mark(node), self.parameters(node), self.return_type(name, node)),
        })
    }
}

fn optional_mark(node: Node) -> &'static str {
    if node.child_of_kind("?").is_some() { "?" } else { "" }
}

fn is_public(document: &Document, node: Node) -> bool {
    !["private", "protected", "static"].iter().any(|keyword| has_keyword(document, node, keyword))
        && name_node(node).is_some_and(|name| name.kind() != "private_property_identifier")
}

fn interface_name(target: &Target) -> Result<String> {
    let name = match (given(&target.operation.value), target.own_name()) {
        (None, Some(class)) => format!("I{class}"),
        _ => target.operation.value("the interface's name, since the class has none")?.to_owned(),
    };
    if Js.words(&name).len() != 1 {
        return Err(malformed(&name, "a name"));
    }
    let imports = super::imports::Import::all(target.document);
    let is_imported = imports.iter().any(|import| import.locals(target.document).contains(&name));
    let is_type = |symbol: &Symbol| matches!(symbol.kind, Kind::Class | Kind::Interface | Kind::Type | Kind::Enum);
    if is_imported || target.document.symbols().iter().any(|symbol| *symbol.path == name && is_type(symbol)) {
        return ErrorCode::Conflict.fail(format!("The file has a `{name}` already. Give another name in `value`."));
    }
    Ok(name)
}

fn extract_interface(target: &Target) -> Result<Change> {
    let (document, text, unit) = (target.document, &*target.document.text, target.document.unit());
    demand_types(target)?;
    let (name, class, semicolon) = (interface_name(target)?, body_owner(target)?, Style::of(document).semicolon);
    let declared = document
        .symbols()
        .children(target.symbol)
        .filter_map(|symbol| Some((symbol, declaring_node(document, symbol).ok()?)));
    let members: Vec<(&Symbol, Node)> = declared
        .filter(|&(symbol, node)| {
            (is_field(node) || is_method(node)) && (is_public(document, node) || symbol.kind == Kind::Constructor)
        })
        .collect();
    let (mut extractor, mut body) = (Extractor { document, untyped: Vec::new() }, String::new());
    let mut write = |from: usize, code: &str| {
        body += &format!("\n{unit}{}", document.fit(&format!("{}{code}", text.indent_at(from)), unit))
    };
    for &(symbol, node) in &members {
        if symbol.kind == Kind::Constructor {
            let is_property = |it: &Node| {
                ["public", "readonly", "override"].iter().any(|word| has_keyword(document, *it, word))
                    && is_public(document, *it)
            };
            for parameter in nodes::parameters(node).into_iter().filter(is_property) {
                let line = extractor.property(parameter, document.source(nodes::parameter_pattern(parameter)));
                write(parameter.start_byte(), &format!("{line}{semicolon}"));
            }
        } else if let Some(line) = extractor.member((symbol, node), &members) {
            for doc in Comments::of(document, target.hooks, symbol).docs {
                write(doc.start, document.part(&doc));
            }
            write(node.start_byte(), &format!("{line}{semicolon}"));
        }
    }
    let is_exported =
        declaring_statement(document, target.symbol).is_some_and(|statement| statement.kind() == "export_statement");
    let (export, close) = (if is_exported { "export " } else { "" }, if body.is_empty() { "}" } else { "\n}" });
    let generics = class.field("type_parameters").map(NodeExt::items).unwrap_or_default();
    // Only a class or a function may have a `const` type parameter.
    let generics: Vec<&str> = generics.iter().map(|node| Js.without_keyword(document.source(*node), "const")).collect();
    let generics = if generics.is_empty() { String::new() } else { format!("<{}>", generics.join(", ")) };
    let change = append(document, &format!("{export}interface {name}{generics} {{{body}{close}"));
    Ok(change.warning_if(
        !extractor.untyped.is_empty(),
        format!(
            "The class shows no type for {}, so `{name}` has `unknown` there. Use set_type or set_return_type.",
            extractor.untyped.join(", ")
        ),
    ))
}
