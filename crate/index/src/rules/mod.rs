//! What the searches must know of each language.

mod javascript;
mod python;

use symbols::Kind;
use syntax::language;
use syntax::token::Token;
use tree_sitter::Node;
use workspace::Resolver;

/// How a loop decides to go round again.
pub enum Course<'t> {
    /// Once for each item of this.
    Each(Node<'t>),
    /// While this holds, or else for ever.
    While(Option<Node<'t>>),
}

/// What a node does, in the terms of the `test` conditions.
pub enum Role<'t> {
    Name,
    Member {
        object: Node<'t>,
        property: Node<'t>,
    },
    Call(Node<'t>),
    /// With the nodes that name what it catches.
    Handler(Vec<Node<'t>>),
    Throw(Option<Node<'t>>),
    Await(Option<Node<'t>>),
    Return(Option<Node<'t>>),
    Loop(Course<'t>),
    /// With its body, if that is an expression that it returns.
    Function(Option<Node<'t>>),
    Decorator(Node<'t>),
    /// It moves this variable up or down.
    Step(Node<'t>),
    Comparison,
    /// An `if`, with its condition.
    Branch(Node<'t>),
    Break,
    /// A value that is made of these: a sum, a tuple, a conditional, parentheses.
    Compound(Vec<Node<'t>>),
    /// A statement with no code of its own to find: an import, a docstring.
    Inert,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Region {
    Loop,
    Try,
    Catch,
}

pub trait Rules: Sync {
    /// What the map writes before a definition of this kind.
    fn keyword(&self, kind: Kind) -> &'static str;

    /// Whether a constant with this address and source is meant for other files.
    fn is_public(&self, address: &str, source: &str) -> bool;

    /// What the file imports, in the form that `resolve` takes. `tokens` has no comments.
    fn imports(&self, text: &str, tokens: &[Token]) -> Vec<String>;

    fn resolve(&self, resolver: &Resolver, importer: &str, import: &str) -> Option<String>;

    fn role<'t>(&self, node: Node<'t>, text: &str) -> Role<'t>;

    /// The region that begins at `child`.
    fn region(&self, parent: Node, child: Node, text: &str) -> Option<Region>;

    /// The names that a function's parameters bind.
    fn parameter_names<'t>(&self, function: Node<'t>) -> Vec<Node<'t>>;

    /// Whether a loop over this is known to have no end.
    fn is_endless(&self, iterable: Node, text: &str) -> bool;
}

pub fn of_path(path: &str) -> Option<&'static dyn Rules> {
    match language::of_path(path)?.name() {
        "TypeScript" | "JavaScript" => Some(&javascript::JavaScript),
        "Python" => Some(&python::Python),
        _ => None,
    }
}

fn operator<'a>(node: Node, text: &'a str) -> &'a str {
    node.child_by_field_name("operator").and_then(|operator| text.get(operator.byte_range())).unwrap_or_default()
}

/// The variable of `n += 1` or `n = n - 1`.
fn stepped<'t>(assignment: Node<'t>, text: &str) -> Option<Node<'t>> {
    let (left, right) = (assignment.child_by_field_name("left")?, assignment.child_by_field_name("right")?);
    let is_left = |operand: Node| text.get(operand.byte_range()) == text.get(left.byte_range());
    let is_sum = matches!(operator(right, text), "+" | "-" | "*" | "/" | "//" | ">>" | "<<")
        && right.named_children(&mut right.walk()).any(is_left);
    let is_compound = matches!(operator(assignment, text), "+=" | "-=" | "*=" | "/=" | "//=" | ">>=" | "<<=");
    (is_sum || is_compound).then_some(left)
}
