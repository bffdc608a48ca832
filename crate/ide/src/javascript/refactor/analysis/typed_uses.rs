//! The uses of a declaration, with the language server's word on those that syntax cannot decide.

use oxc_ast::AstType::{AssignmentTargetPropertyIdentifier, ObjectExpression};
use rustc_hash::FxHashSet;
use text::Result;
use text::question::Meaning;
use workspace::inquiry::{Inquiry, Spot};

use super::{Index, NodeRef, UncertainUse, Uses};

const IN_UNION: &str = "the object may also be of another type, whose member of this name is not changed";

/// A server knows a quoted name by what is inside the quotes.
fn spot(node: NodeRef<'_>) -> Spot<'_> {
    (node.unit.path, node.span().start + usize::from(node.is_string()))
}

impl<'i> Index<'i> {
    /// As `uses`. A server is asked only if some are uncertain.
    pub fn typed_uses(&self, declaration: NodeRef<'i>, name: &'i str, follows_aliases: bool) -> Result<Uses<'i>> {
        let mut uses = self.uses(declaration, name, follows_aliases);
        // A server does not read components.
        let open = |it: &UncertainUse<'i>| it.node.filter(|it| it.name() == Some(name) && it.unit.component.is_none());
        let doubts: Vec<NodeRef> = uses.uncertain.iter().filter_map(open).collect();
        if doubts.is_empty() || declaration.unit.component.is_some() || self.resolver.sources.answers.is_none() {
            return Ok(uses);
        }
        let units = self.units_with(name);
        let mut known: FxHashSet<NodeRef> = uses.sure.iter().copied().collect();
        let is_rival = |key: &NodeRef| key.owner().is_some_and(|it| !it.is(ObjectExpression)) && !known.contains(key);
        let inquiry = Inquiry {
            subject: spot(declaration),
            new_name: None,
            known: uses.sure.iter().copied().map(spot).collect(),
            doubts: doubts.iter().copied().map(spot).collect(),
            rivals: units.iter().flat_map(|unit| unit.named(name)).filter(is_rival).map(spot).collect(),
            files: units.iter().map(|unit| unit.path).collect(),
        };
        let Some(reply) = inquiry.ask(&self.resolver.sources)? else { return Ok(uses) };
        let is_tied = |node: &NodeRef| reply.uses.get(node.unit.path).is_some_and(|it| it.contains(&spot(*node).1));
        // Of a shorthand's two halves, only the key is a member.
        let is_meant = |node: &NodeRef| node.symbol().is_none() && !node.is_unbound() && is_tied(node);
        let mut found: Vec<NodeRef> = units.iter().flat_map(|unit| unit.named(name)).filter(is_meant).collect();
        let (mut decided, mut shared) = (FxHashSet::from_iter(found.iter().copied()), Vec::new());
        for (&node, meaning) in doubts.iter().zip(reply.meanings).filter(|(_, it)| *it != Meaning::Unknown) {
            decided.insert(node);
            if meaning != Meaning::Other {
                found.push(node.assigning_property().unwrap_or(node));
            }
            if meaning == Meaning::Shared && node.object().is_some() {
                shared.push(UncertainUse { unit: node.unit, offset: node.span().start, node: None, reason: IN_UNION });
            }
        }
        uses.uncertain.retain(|it| it.node.is_none_or(|node| !decided.contains(&node)));
        uses.uncertain.extend(shared);
        uses.sure.extend(found.into_iter().filter(|&it| known.insert(it)));
        uses.sure.sort_by_key(|node| (node.unit.path, node.span().start));
        Ok(uses)
    }
}

impl NodeRef<'_> {
    /// In `({ total } = cart)` the name is the variable, and the property around it stands for the key.
    fn assigning_property(self) -> Option<Self> {
        Some(self.parent()).filter(|it| it.is(AssignmentTargetPropertyIdentifier))
    }
}
