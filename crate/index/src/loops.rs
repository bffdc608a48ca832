//! Whether a loop shows a bound on its rounds.

use syntax::NodeExt;
use tree_sitter::Node;

use crate::rules::{Course, Role, Rules};

/// Every node under `root` that is not in a nested function.
fn own_nodes<'t>(rules: &dyn Rules, root: Node<'t>, text: &str) -> Vec<(Node<'t>, Role<'t>)> {
    let mut found = Vec::new();
    syntax::walk(root, |node, _| {
        let role = rules.role(node, text);
        let is_nested = matches!(role, Role::Function(_));
        found.push((node, role));
        !is_nested
    });
    found
}

/// A loop is bounded if it runs over a collection, or if it steps a counter and compares that, in its
/// condition or in an `if` that leaves the loop.
pub fn is_bounded(rules: &dyn Rules, node: Node, course: &Course, text: &str) -> bool {
    let (condition, variable) = match *course {
        Course::Each(iterable) if !rules.is_endless(iterable, text) => return true,
        Course::Each(_) => (None, node.field("left")),
        Course::While(condition) => (condition, None),
    };
    let inside = own_nodes(rules, node, text);
    let steps =
        inside.iter().filter_map(|(_, role)| if let Role::Step(counter) = role { Some(*counter) } else { None });
    let counters: Vec<&str> = steps.chain(variable).map(|counter| counter.text(text)).collect();
    let has_counter = |node: Node| own_nodes(rules, node, text).iter().any(|(it, _)| counters.contains(&it.text(text)));
    let checks_counter = |condition: Node| {
        let parts = own_nodes(rules, condition, text);
        let is_bare = counters.contains(&condition.text(text).trim_matches(['(', ')', ' ', ';', '-']));
        is_bare || parts.iter().any(|(part, role)| matches!(role, Role::Comparison) && has_counter(*part))
    };
    let breaks_this_loop = |statement: Node| {
        let target = statement.ancestors().find(|&it| matches!(rules.role(it, text), Role::Loop(_)));
        target == Some(node) || statement.named_child_count() > 0
    };
    let leaves = |branch: Node| {
        own_nodes(rules, branch, text).iter().any(|(statement, role)| match role {
            Role::Return(_) | Role::Throw(_) => true,
            Role::Break => breaks_this_loop(*statement),
            _ => false,
        })
    };
    let is_guard =
        |(branch, role): &(Node, Role)| matches!(role, Role::Branch(it) if checks_counter(*it) && leaves(*branch));
    condition.is_some_and(checks_counter) || inside.iter().any(is_guard)
}
