//! Why a new name would change what some code means.

use oxc_ast::AstKind;
use oxc_semantic::{ScopeId, SymbolId};
use rustc_hash::FxHashSet;
use text::error::{ErrorCode, Result};
use text::excerpt;

use super::analysis::{Definition, Index, NodeRef, Reach, Unit, Use};
use super::report::{line_of, place};

pub fn conflict<T>(at: NodeRef, message: String) -> Result<T> {
    Err(ErrorCode::Conflict.error(message).in_file(at.unit.path).with(|details| {
        details.line = Some(line_of(at));
        details.excerpt = Some(excerpt(at.unit.text, at.span().start));
    }))
}

fn taken<T>(other: NodeRef, new: &str, how: &str) -> Result<T> {
    conflict(other, format!("`{new}` {how} at {}. Choose another name, or rename that one first.", place(other)))
}

pub fn check<'i>(index: &Index<'i>, renamed: &[Use<'i>], old: &str, new: &str) -> Result<()> {
    let nodes: FxHashSet<NodeRef> = renamed.iter().map(|found| found.node).collect();
    let mut bindings = FxHashSet::default();
    for node in renamed.iter().filter(|found| !found.is_key).map(|found| found.node) {
        let unit = node.unit;
        match node.symbol() {
            Some(symbol) if bindings.insert((unit.path, symbol)) => check_binding(unit, symbol, new)?,
            None if matches!(node.kind(), AstKind::IdentifierReference(_)) => check_visible(node, None, new)?,
            _ => {}
        }
        if matches!(
            (node.kind(), node.parent().kind()),
            (AstKind::IdentifierReference(_), AstKind::JSXOpeningElement(_))
        ) && new.starts_with(|first: char| first.is_ascii_lowercase())
        {
            return conflict(
                node,
                format!(
                    "`<{new}>` at {} would be an HTML tag, not this component. Begin the name with a capital.",
                    place(node)
                ),
            );
        }
        if unit.exports().get(old) == Some(node.id)
            && let Some(other) = index.export_site(unit.path, new)
        {
            return taken(other, new, &format!("is exported by {} already,", unit.path));
        }
        if index.definition(node) == Definition::Declared(node)
            && let Some(&other) = index.relatives(node, new).first()
        {
            return taken(other, new, "is a member already,");
        }
    }
    let reaches = |reach| {
        renamed.iter().any(|found| {
            index.definition(found.node) == Definition::Declared(found.node) && index.reach(found.node) == reach
        })
    };
    let is_export = renamed.iter().any(|found| found.node.unit.exports().get(old) == Some(found.node.id));
    let is_member = reaches(Reach::Member);
    let others = if is_export || is_member { index.units_with(new) } else { Vec::new() };
    for barrel in if is_export && !others.is_empty() { index.barrels() } else { Vec::new() } {
        let passes_it_on = index.export_site(barrel.path, old).is_some_and(|site| nodes.contains(&site));
        if let Some(other) = index.export_site(barrel.path, new).filter(|_| passes_it_on) {
            return taken(other, new, &format!("would be exported twice by {}: it is exported", barrel.path));
        }
    }
    for key in others.iter().filter(|_| is_member).flat_map(|unit| unit.named(new)) {
        if index.definition(key) == Definition::Declared(key)
            && index.relatives(key, old).iter().any(|inherited| nodes.contains(inherited))
        {
            return taken(key, new, "would be overridden by the member");
        }
    }
    Ok(())
}

/// Fails if, seen from `node`, something else called `new` stands before the scope `home`.
fn check_visible(node: NodeRef, home: Option<ScopeId>, new: &str) -> Result<()> {
    let unit = node.unit;
    let mut inner = unit.scoping().scope_ancestors(node.scope()).take_while(|scope| Some(*scope) != home);
    match inner.find_map(|scope| unit.binding_in(scope, new)) {
        Some(other) => {
            taken(unit.name_of(other), new, &format!("would shadow the use at line {}: it is declared", line_of(node)))
        }
        None => Ok(()),
    }
}

fn check_binding<'i>(unit: &'i Unit<'i>, symbol: SymbolId, new: &str) -> Result<()> {
    let scoping = unit.scoping();
    let home = scoping.symbol_scope_id(symbol);
    if let Some(other) = unit.binding_in(home, new) {
        return taken(unit.name_of(other), new, "is declared already,");
    }
    let is_within = |scope: ScopeId| scoping.scope_ancestors(scope).any(|around| around == home);
    // A `var` is declared in one scope and lives in another.
    let hoisted =
        unit.declarations(symbol).into_iter().filter(|node| matches!(node.kind(), AstKind::VariableDeclarator(_)));
    unit.references(symbol).chain(hoisted).try_for_each(|node| check_visible(node, Some(home), new))?;
    let is_captured = |node: &NodeRef| {
        matches!(node.kind(), AstKind::IdentifierReference(_))
            && is_within(node.scope())
            && node.symbol().is_none_or(|other| !is_within(scoping.symbol_scope_id(other)))
    };
    match unit.named(new).into_iter().find(is_captured) {
        Some(other) => taken(other, new, "would shadow the outer or global name that is used"),
        None => Ok(()),
    }
}
