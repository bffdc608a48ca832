//! What may stand only in a function, in an async function or in a loop.

use tree_sitter::Node;

use super::{Fault, Site};
use crate::NodeExt;
use crate::python::nodes::{self, is_async};

#[derive(Clone, Copy, Default, PartialEq)]
enum Owner {
    #[default]
    Module,
    Class,
    Function,
    AsyncFunction,
}

#[derive(Clone, Copy, Default)]
pub struct Context {
    owner: Owner,
    in_loop: bool,
    /// In an `except*` clause, which nothing may jump out of.
    in_group_handler: bool,
    in_comprehension: bool,
    /// A generator expression may await anywhere.
    in_generator: bool,
}

fn holds_yield(function: Node) -> bool {
    let mut found = false;
    crate::walk(function, |node, depth| {
        found |= node.kind() == "yield";
        !found && (depth == 0 || !matches!(node.kind(), "function_definition" | "lambda" | "class_definition"))
    });
    found
}

impl Context {
    /// The context of `site`, given that this is its parent's.
    pub fn entering(self, site: Site) -> Self {
        let Some(&parent) = site.around.last() else { return self };
        let inside = |owner| Self { owner, ..Self::default() };
        match (parent.kind(), site.kind) {
            ("function_definition", "block") if is_async(parent) => inside(Owner::AsyncFunction),
            ("function_definition", "block") => inside(Owner::Function),
            ("class_definition", "block") => inside(Owner::Class),
            ("for_statement" | "while_statement", "block") => Self { in_loop: true, ..self },
            ("except_clause", "block") if nodes::token(parent, "*").is_some() => {
                Self { in_loop: false, in_group_handler: true, ..self }
            }
            ("lambda", kind) if kind != "lambda_parameters" => inside(Owner::Function),
            // The first iterable is evaluated outside.
            (kind, _) if nodes::is_comprehension(kind) && parent.child_of_kind("for_in_clause") != Some(site.node) => {
                Self {
                    in_comprehension: true,
                    in_generator: self.in_generator || kind == "generator_expression",
                    ..self
                }
            }
            _ => self,
        }
    }

    pub fn fault(self, site: Site) -> Fault {
        let node = site.node;
        let in_function = matches!(self.owner, Owner::Function | Owner::AsyncFunction);
        let may_await = self.owner == Owner::AsyncFunction || self.in_generator;
        match site.kind {
            "return_statement" if !in_function => Some("`return` outside a function"),
            "return_statement" if self.in_group_handler => Some("`return` in an `except*` block"),
            "return_statement" if may_await && !node.items().is_empty() => {
                let function = site.around.iter().rfind(|node| node.kind() == "function_definition")?;
                holds_yield(*function).then_some("`return` with a value in an async generator")
            }
            "break_statement" if !self.in_loop => Some("`break` outside a loop"),
            "continue_statement" if !self.in_loop => Some("`continue` outside a loop"),
            "yield" if !in_function => Some("`yield` outside a function"),
            "yield" if self.in_comprehension => Some("`yield` inside a comprehension"),
            "yield" if may_await && nodes::token(node, "from").is_some() => Some("`yield from` in an async function"),
            "await" if !may_await => Some("`await` outside an async function"),
            "for_statement" | "with_statement" | "for_in_clause"
                if !may_await && is_async(node) && site.parent_kind() != "generator_expression" =>
            {
                Some("`async for` or `async with` outside an async function")
            }
            "wildcard_import" if self.owner != Owner::Module => Some("`import *` is only allowed at module level"),
            _ => None,
        }
    }
}
