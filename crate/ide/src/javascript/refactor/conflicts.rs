//! Why a new name would change what some code means.

use oxc_ast::AstType::*;
use oxc_semantic::ScopeId;
use rustc_hash::FxHashSet;
use text::{ErrorCode, Result, excerpt};

use super::analysis::{Index, NodeRef, Reach};

pub fn conflict(at: NodeRef, message: String) -> Result<()> {
    Err(ErrorCode::Conflict.error(message).in_file(at.unit.path).with(|details| {
        details.line = Some(at.line());
        details.excerpt = Some(excerpt(at.unit.text, at.span().start));
    }))
}

/// Fails if some code stands in the way. The message is `cause`, "at", its place, and `rest`.
pub fn refuse_at(obstacle: Option<NodeRef>, cause: &str, rest: &str) -> Result<()> {
    obstacle.map_or(Ok(()), |at| conflict(at, format!("{cause} at {at}{rest}")))
}

fn taken(other: Option<NodeRef>, new: &str, how: &str) -> Result<()> {
    refuse_at(other, &format!("`{new}` {how}"), ". Choose another name, or rename that one first.")
}

pub fn check<'i>(index: &Index<'i>, renamed: &[NodeRef<'i>], old: &str, new: &str) -> Result<()> {
    let (mut bindings, mut is_export, mut is_member) = (FxHashSet::default(), false, false);
    for &node in renamed {
        let unit = node.unit;
        match node.symbol() {
            Some(symbol) if bindings.insert((unit.path, symbol)) => check_binding(node, new)?,
            None if node.is_unbound() => check_visible(node, None, new)?,
            _ => {}
        }
        let is_component = node.is(IdentifierReference) && node.parent().is(JSXOpeningElement);
        if is_component && new.starts_with(|first: char| first.is_ascii_lowercase()) {
            let advice = " would be an HTML tag, not this component. Begin the name with a capital.";
            refuse_at(Some(node), &format!("`<{new}>`"), advice)?;
        }
        if let Some(Err(what)) = unit.template.respell(unit.text, node.span(), new) {
            conflict(node, format!("In the template at {node}, `{new}` would be {what}."))?;
        }
        if unit.export(old) == Some(node) {
            taken(index.export_site(unit.path, new), new, &format!("is exported by {} already,", unit.path))?;
            is_export = true;
        }
        if index.is_declaration(node) {
            taken(index.relatives(node, new).first().copied(), new, "is a member already,")?;
            is_member = is_member || index.reach(node) == Reach::Member;
        }
    }
    let renamed: FxHashSet<&NodeRef> = renamed.iter().collect();
    let others = if is_export || is_member { index.units_with(new) } else { Vec::new() };
    for barrel in if is_export && !others.is_empty() { index.barrels() } else { Vec::new() } {
        let passes_it_on = index.export_site(barrel.path, old).is_some_and(|site| renamed.contains(&site));
        let other = index.export_site(barrel.path, new).filter(|_| passes_it_on);
        taken(other, new, &format!("would be exported twice by {}: it is exported", barrel.path))?;
    }
    let inherits_it = |key| index.relatives(key, old).iter().any(|inherited| renamed.contains(inherited));
    let mut keys = others.iter().filter(|_| is_member).flat_map(|unit| unit.named(new));
    taken(keys.find(|&key| index.is_declaration(key) && inherits_it(key)), new, "would be overridden by the member")
}

/// Fails if, seen from `node`, something else called `new` stands before the scope `home`.
fn check_visible(node: NodeRef, home: Option<ScopeId>, new: &str) -> Result<()> {
    let mut inner = node.unit.scoping().scope_ancestors(node.scope()).take_while(|scope| Some(*scope) != home);
    let Some(other) = inner.find_map(|scope| node.unit.binding_in(scope, new)) else { return Ok(()) };
    taken(Some(other), new, &format!("would shadow the use at line {}: it is declared", node.line()))
}

fn check_binding(name: NodeRef, new: &str) -> Result<()> {
    let (unit, scoping) = (name.unit, name.unit.scoping());
    let home_of = |name: NodeRef| name.symbol().map(|symbol| scoping.symbol_scope_id(symbol));
    let home = home_of(name);
    taken(home.and_then(|home| unit.binding_in(home, new)), new, "is declared already,")?;
    // A `var` is declared in one scope and lives in another.
    let hoisted = name.declarations().filter(|node| node.is(VariableDeclarator));
    name.references().chain(hoisted).try_for_each(|node| check_visible(node, home, new))?;
    let is_within = |scope: ScopeId| scoping.scope_ancestors(scope).any(|around| Some(around) == home);
    let is_captured = |&node: &NodeRef| {
        node.is(IdentifierReference) && is_within(node.scope()) && !home_of(node).is_some_and(is_within)
    };
    taken(unit.named(new).into_iter().find(is_captured), new, "would shadow the outer or global name that is used")
}
