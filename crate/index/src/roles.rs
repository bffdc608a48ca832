//! What the nodes of some code do, by its language's `roles.scm`.
//!
//! A capture with a role's name gives a node that role. The match's other captures are the role's parts.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use syntax::{Node, ParsedFile};
use text::Span;

const MAX_NAME_PARTS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Name,
    /// `@value` of `@object`.
    Member,
    /// A value that is made of each `@value`: a sum, a tuple, a conditional, parentheses.
    Compound,
    Comparison,
    /// Of `@value`, with each `@argument`.
    Call,
    Await,
    Decorator,
    /// `@value` is its body, if that may be an expression.
    Function,
    /// On a function. `@value` is the list.
    Parameters,
    /// It binds the names in each `@value`.
    Pattern,
    Return,
    /// `@value` is its label.
    Break,
    /// An `if`. `@value` is its condition.
    Branch,
    /// It runs while `@value` holds, or once for each `@variable` in `@iterable`, or else for ever.
    Loop,
    /// An iterable with no end, provided that its `@value` has none.
    Endless,
    /// It moves the variable `@value` up or down.
    Step,
    /// With no `@value`, it throws again what the handler around it caught.
    Throw,
    /// It catches `@value`, and what it tests `@variable` or the first parameter of `@callback` for.
    Handler,
    /// It tests whether `@variable` is `@value`.
    ErrorTest,
    #[serde(rename = "region.loop")]
    InLoop,
    #[serde(rename = "region.try")]
    InTry,
    #[serde(rename = "region.catch")]
    InCatch,
}

pub struct Roles<'t> {
    pub file: &'t ParsedFile,
    /// By the node's id.
    parts: FxHashMap<(usize, Role), Vec<(&'static str, Node<'t>)>>,
}

impl<'t> Roles<'t> {
    /// Of the nodes under `root` that overlap the span.
    pub fn of(file: &'t ParsedFile, root: Node<'t>, span: &Span) -> Self {
        let mut named: FxHashMap<&str, Option<Role>> = FxHashMap::default();
        let mut role_of = |name: &'static str| {
            let parse = || Role::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(name)).ok();
            *named.entry(name).or_insert_with(parse)
        };
        let mut parts: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for found in file.query("roles").matches_in(root, span, &file.text) {
            for (name, node) in &found.captures {
                let Some(role) = role_of(name) else { continue };
                parts.entry((node.id(), role)).or_default().extend(found.captures.iter().filter(|it| it.0 != *name));
            }
        }
        Self { file, parts }
    }

    pub fn is(&self, node: Node, role: Role) -> bool {
        self.parts.contains_key(&(node.id(), role))
    }

    pub fn parts(&self, node: Node, role: Role, part: &str) -> Vec<Node<'t>> {
        let all = self.parts.get(&(node.id(), role)).into_iter().flatten();
        all.filter(|(name, _)| *name == part).map(|(_, node)| *node).collect()
    }

    /// None if the node does not have the role.
    pub fn values(&self, node: Node, role: Role) -> Option<Vec<Node<'t>>> {
        self.is(node, role).then(|| self.parts(node, role, "value"))
    }

    /// The first `@value`.
    pub fn value(&self, node: Node, role: Role) -> Option<Node<'t>> {
        self.parts(node, role, "value").first().copied()
    }

    /// `a.b.c`, with calls on the way left out, so that `get(url).json` is `get.json`.
    pub fn dotted(&self, start: Node<'t>) -> String {
        let mut names = Vec::new();
        let inner = |&node: &Node<'t>| {
            let only_part = || self.values(node, Role::Compound).filter(|parts| parts.len() == 1)?.pop();
            let object = self.parts(node, Role::Member, "object").pop();
            let callee = || self.value(node, Role::Call).filter(|&callee| callee != node);
            object.or_else(callee).or_else(|| self.value(node, Role::Await)).or_else(only_part)
        };
        for node in std::iter::successors(Some(start), inner).take(2 * MAX_NAME_PARTS) {
            let name = if self.is(node, Role::Name) { Some(node) } else { self.value(node, Role::Member) };
            names.extend(name.map(|name| self.file.source(name)));
        }
        names.reverse();
        names.join(".")
    }

    /// The names that a function's parameters bind, in source order.
    pub fn parameter_names(&self, function: Node) -> Vec<Node<'t>> {
        let (mut names, mut pending) = (Vec::new(), self.parts(function, Role::Parameters, "value"));
        while let Some(node) = pending.pop() {
            names.extend(self.is(node, Role::Name).then_some(node));
            pending.extend(self.parts(node, Role::Pattern, "value").into_iter().rev());
        }
        names
    }

    /// The nodes that name what a handler catches: its types, and `X` in `e instanceof X` or `if (X(e))`.
    pub fn caught(&self, handler: Node<'t>) -> Vec<Node<'t>> {
        let mut names = self.parts(handler, Role::Handler, "value");
        let parameter = || self.parameter_names(self.parts(handler, Role::Handler, "callback").pop()?).first().copied();
        let Some(variable) = self.parts(handler, Role::Handler, "variable").pop().or_else(parameter) else {
            return names;
        };
        let is_error = |node: &Node<'t>| self.dotted(*node).split('.').next() == Some(self.file.source(variable));
        let mut condition_end = 0;
        syntax::walk(handler, |node, depth| {
            if depth > 0 && !self.parts(node, Role::Handler, "variable").is_empty() {
                return false;
            }
            condition_end = self.value(node, Role::Branch).map_or(condition_end, |condition| condition.end_byte());
            if self.parts(node, Role::ErrorTest, "variable").iter().any(is_error) {
                names.extend(self.parts(node, Role::ErrorTest, "value"));
            } else if node.start_byte() < condition_end && self.parts(node, Role::Call, "argument").iter().any(is_error)
            {
                names.extend(self.value(node, Role::Call));
            }
            true
        });
        names
    }
}
