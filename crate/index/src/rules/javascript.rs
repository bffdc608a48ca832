//! TypeScript and JavaScript.

use symbols::Kind;
use syntax::NodeExt;
use syntax::javascript::nodes;
use syntax::token::{Token, TokenKind};
use text::Text;
use tree_sitter::Node;
use workspace::Resolver;

use super::{Course, Region, Role, Rules, operator, stepped};

pub struct JavaScript;

/// A handler has no type, so what it catches is what it tests for: `e instanceof X`, `isTimeout(e)`, `e.code === X`.
fn caught<'t>(handler: Node<'t>, parameter: Option<Node>, text: &str) -> Vec<Node<'t>> {
    let mut names = Vec::new();
    let error = parameter.map(|parameter| parameter.text(text));
    let is_error = |node: Node| nodes::unwrapped(node).text(text).split(['.', '?']).next() == error;
    let mut in_condition_until = 0;
    syntax::walk(handler, |node, depth| {
        match node.kind() {
            "catch_clause" if depth > 0 => return false,
            "if_statement" | "ternary_expression" => {
                in_condition_until = node.field("condition").map_or(0, |condition| condition.end_byte());
            }
            "binary_expression" if node.field("left").is_some_and(is_error) => {
                let is_test = matches!(operator(node, text), "instanceof" | "===" | "!==" | "==" | "!=");
                names.extend(node.field("right").filter(|_| is_test));
            }
            "call_expression" if node.start_byte() < in_condition_until => {
                let tests_error = node.field("arguments").is_some_and(|list| list.items().into_iter().any(is_error));
                names.extend(node.field("function").filter(|_| tests_error));
            }
            _ => {}
        }
        true
    });
    names
}

/// For the arguments of `promise.catch(…)`.
fn is_rejection_handler(call: Node, text: &str) -> bool {
    call.field("function").and_then(|callee| callee.field("property")).is_some_and(|name| name.text(text) == "catch")
}

fn role<'t>(node: Node<'t>, text: &str) -> Option<Role<'t>> {
    let first = || node.items().first().copied();
    Some(match node.kind() {
        "identifier"
        | "property_identifier"
        | "private_property_identifier"
        | "shorthand_property_identifier"
        | "shorthand_property_identifier_pattern"
        | "type_identifier"
        | "this"
        | "super"
        | "import"
        | "null"
        | "undefined"
        | "true"
        | "false" => Role::Name,
        "member_expression" => Role::Member { object: node.field("object")?, property: node.field("property")? },
        "call_expression" => Role::Call(node.field("function")?),
        "new_expression" => Role::Call(node.field("constructor")?),
        "jsx_opening_element" | "jsx_self_closing_element" => {
            Role::Call(node.field("name").filter(|name| name.text(text).contains(char::is_uppercase))?)
        }
        "catch_clause" => Role::Handler(caught(node, node.field("parameter"), text)),
        "arguments" if is_rejection_handler(node.parent()?, text) => {
            let parameter = first().and_then(|handler| nodes::parameters(handler).first().copied());
            Role::Handler(caught(node, parameter.map(nodes::parameter_pattern), text))
        }
        "throw_statement" => Role::Throw(first()),
        "await_expression" => Role::Await(first()),
        "await" if node.parent()?.kind() == "for_in_statement" => Role::Await(node.parent()?.field("right")),
        "return_statement" => Role::Return(first()),
        "for_in_statement" => Role::Loop(Course::Each(node.field("right")?)),
        "for_statement" | "while_statement" | "do_statement" => Role::Loop(Course::While(node.field("condition"))),
        "arrow_function" => Role::Function(node.field("body").filter(|body| body.kind() != "statement_block")),
        "function_declaration"
        | "function_expression"
        | "function_signature"
        | "generator_function"
        | "generator_function_declaration"
        | "method_definition" => Role::Function(None),
        "decorator" => Role::Decorator(first()?),
        "update_expression" => Role::Step(node.field("argument")?),
        "assignment_expression" | "augmented_assignment_expression" => Role::Step(stepped(node, text)?),
        "binary_expression"
            if matches!(operator(node, text), "<" | "<=" | ">" | ">=" | "==" | "===" | "!=" | "!==") =>
        {
            Role::Comparison
        }
        "if_statement" => Role::Branch(node.field("condition")?),
        "break_statement" => Role::Break,
        "ternary_expression" => Role::Compound(node.items().into_iter().skip(1).collect()),
        "pair" => Role::Compound(vec![node.field("value")?]),
        "subscript_expression" => Role::Compound(vec![node.field("object")?]),
        "parenthesized_expression"
        | "as_expression"
        | "satisfies_expression"
        | "non_null_expression"
        | "type_assertion" => Role::Compound(vec![Some(nodes::unwrapped(node)).filter(|inner| *inner != node)?]),
        "binary_expression" | "unary_expression" | "array" | "object" | "spread_element" | "sequence_expression" => {
            Role::Compound(node.items())
        }
        "import_statement" | "empty_statement" | "hash_bang_line" => Role::Inert,
        "export_statement" if node.field("declaration").or(node.field("value")).is_none() => Role::Inert,
        "expression_statement" if first()?.kind() == "string" => Role::Inert,
        "lexical_declaration" | "variable_declaration" => {
            let callee = first()?.field("value")?.field("function")?;
            (callee.text(text) == "require").then_some(Role::Inert)?
        }
        _ => return None,
    })
}

impl Rules for JavaScript {
    fn keyword(&self, kind: Kind) -> &'static str {
        match kind {
            Kind::Class | Kind::Interface | Kind::Type | Kind::Enum | Kind::Namespace => kind.name(),
            Kind::Constant | Kind::Property => "const",
            Kind::Variable => "let",
            _ => "function",
        }
    }

    fn is_public(&self, _address: &str, source: &str) -> bool {
        ["export ", "exports.", "module.exports"].iter().any(|start| source.starts_with(start))
    }

    fn imports(&self, text: &str, tokens: &[Token]) -> Vec<String> {
        let specifier = |window: &[Token]| {
            let [before, last, literal] = window else { return None };
            let is_import = literal.kind == TokenKind::Literal
                && matches!((before.text(text), last.text(text)), (_, "from" | "import") | ("import" | "require", "("));
            let source = literal.text(text);
            is_import.then(|| source.part(1..source.len().saturating_sub(1)).to_owned())
        };
        // So that an import at the very start has a token before it.
        let first: Vec<Token> = tokens.first().into_iter().chain(tokens.iter().take(2)).cloned().collect();
        first.windows(3).chain(tokens.windows(3)).filter_map(specifier).collect()
    }

    fn resolve(&self, resolver: &Resolver, importer: &str, import: &str) -> Option<String> {
        resolver.resolve(importer, import)
    }

    fn role<'t>(&self, node: Node<'t>, text: &str) -> Role<'t> {
        role(node, text).filter(|_| node.is_named() || node.kind() == "await").unwrap_or(Role::Other)
    }

    fn region(&self, parent: Node, child: Node, text: &str) -> Option<Region> {
        let is = |field: &str| parent.field(field) == Some(child);
        match parent.kind() {
            "for_in_statement" if is("body") => Some(Region::Loop),
            "for_statement" if !is("initializer") => Some(Region::Loop),
            "while_statement" | "do_statement" => Some(Region::Loop),
            "try_statement" if is("body") => Some(Region::Try),
            "catch_clause" => Some(Region::Catch),
            "call_expression" if is("arguments") && is_rejection_handler(parent, text) => Some(Region::Catch),
            _ => None,
        }
    }

    fn parameter_names<'t>(&self, function: Node<'t>) -> Vec<Node<'t>> {
        let (mut names, mut pending) = (Vec::new(), nodes::parameters(function));
        while let Some(pattern) = pending.pop().map(nodes::parameter_pattern) {
            if pattern.child_count() == 0 { names.push(pattern) } else { pending.extend(pattern.items()) }
        }
        names
    }

    fn is_endless(&self, _iterable: Node, _text: &str) -> bool {
        false
    }
}
