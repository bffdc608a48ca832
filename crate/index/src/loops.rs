//! Whether a loop shows a bound on its rounds.

use syntax::{Node, NodeExt};

use crate::roles::{Role, Roles};

/// Every node under `root` that is not in a nested function.
fn own_nodes<'t>(roles: &Roles, root: Node<'t>) -> Vec<Node<'t>> {
    let mut found = Vec::new();
    syntax::walk(root, |node, _| {
        found.push(node);
        !roles.is(node, Role::Function)
    });
    found
}

fn is_endless(roles: &Roles, iterable: Node) -> bool {
    std::iter::successors(Some(iterable), |&it| roles.value(it, Role::Endless)).all(|it| roles.is(it, Role::Endless))
}

/// A loop is bounded if it runs over a collection, or if it steps a counter and compares that, in its
/// condition or in an `if` that leaves the loop.
pub fn is_bounded(roles: &Roles, node: Node) -> bool {
    if roles.parts(node, Role::Loop, "iterable").iter().any(|&iterable| !is_endless(roles, iterable)) {
        return true;
    }
    let (file, inside) = (roles.file, own_nodes(roles, node));
    let steps = inside.iter().filter_map(|&it| roles.value(it, Role::Step));
    let counters: Vec<&str> =
        steps.chain(roles.parts(node, Role::Loop, "variable")).map(|it| file.source(it)).collect();
    let has_counter = |node: Node| own_nodes(roles, node).iter().any(|&it| counters.contains(&file.source(it)));
    let checks_counter = |condition: Node| {
        counters.contains(&file.source(condition).trim_matches(['(', ')', ' ', ';', '-']))
            || own_nodes(roles, condition).into_iter().any(|part| roles.is(part, Role::Comparison) && has_counter(part))
    };
    let leaves = |statement: Node| {
        let innermost_loop = || statement.ancestors().find(|&it| roles.is(it, Role::Loop));
        roles.is(statement, Role::Return)
            || roles.is(statement, Role::Throw)
            || roles
                .values(statement, Role::Break)
                .is_some_and(|label| !label.is_empty() || innermost_loop() == Some(node))
    };
    let is_guard = |&branch: &Node| {
        roles.value(branch, Role::Branch).is_some_and(checks_counter)
            && own_nodes(roles, branch).into_iter().any(leaves)
    };
    roles.value(node, Role::Loop).is_some_and(checks_counter) || inside.iter().any(is_guard)
}
