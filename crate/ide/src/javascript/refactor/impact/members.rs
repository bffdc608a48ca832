//! Members that are gone, or that fewer places may use.

use itertools::Itertools;
use oxc_ast::AstType::*;
use symbols::Symbol;
use text::Text;

use crate::impact::{Difference, Loss};
use crate::javascript::refactor::analysis::{Definition, Index, Lookup, NodeRef, Unit};
use crate::javascript::refactor::subject::Subject;
use crate::javascript::refactor::{contracts, report};

/// What `exports` holds are no members, but exports.
pub fn lost(difference: &Difference) -> impl Iterator<Item = &Loss> {
    let is_member = |loss: &&Loss| loss.is_member() && !loss.is_followed && !loss.owner.ends_with("exports");
    difference.lost.iter().filter(is_member).filter(|_| !difference.is_deleted)
}

/// The keys of that name that find no declaration: those that surely ask the owner, and those that may.
fn stranded<'i>(
    index: &Index<'i>,
    units: &[&'i Unit<'i>],
    owner: Option<NodeRef<'i>>,
    name: &str,
) -> [Vec<NodeRef<'i>>; 2] {
    let (mut sure, mut unsure) = (Vec::new(), Vec::new());
    for key in units.iter().flat_map(|unit| unit.named(name)) {
        match index.lookup(key, owner) {
            Lookup::Missing => sure.push(key),
            Lookup::Unknown => unsure.push(key),
            Lookup::Other => {}
        }
    }
    [sure, unsure]
}

/// The member that the lost one overrode, unless the two are declared alike.
fn inherited_otherwise<'i>(
    index: &Index<'i>,
    holder: NodeRef<'i>,
    difference: &Difference,
    loss: &Loss,
) -> Option<NodeRef<'i>> {
    let declared = |code: &str| {
        code.split(" = ").next().unwrap_or_default().trim_end_matches([';', ',', ' ']).split_whitespace().join("")
    };
    let symbol = &loss.symbol;
    let own = difference
        .before
        .part(&(symbol.name.as_ref()?.start..symbol.body.as_ref().map_or(symbol.node.end, |it| it.start)));
    let key = index.inherited(holder, &loss.name)?;
    let body = key.parent().descendants().find(|it| it.is(FunctionBody));
    let theirs = key.unit.text.part(key.span().start..body.map_or(key.parent().span().end, |it| it.span().start));
    (declared(own) != declared(theirs)).then_some(key)
}

pub fn uses_of_lost<'i>(index: &Index<'i>, unit: &'i Unit<'i>, difference: &Difference, loss: &Loss) -> Vec<String> {
    let holder = difference.now_at(&loss.owner).or_else(|| difference.now_at(loss.owner.strip_suffix(".prototype")?));
    let owner = holder.and_then(|it| Subject::of_symbol(index, unit, it)).map(|it| it.declaration);
    let units = if loss.is_public { index.units_with(&loss.name) } else { vec![unit] };
    let [sure, unsure] = stranded(index, &units, owner, &loss.name);
    let gone = format!("`{}` is gone from {}", loss.symbol.address(), unit.path);
    let needs =
        owner.filter(|_| !loss.name.starts_with('#')).map(|owner| contracts::of_lost(index, owner, &loss.name, &units));
    let other_type = owner
        .filter(|_| !unit.semantic.source_type().is_javascript())
        .and_then(|it| inherited_otherwise(index, it, difference, loss));
    let other_type =
        other_type.map(|key| format!("{gone}, so its uses get the inherited one at {key}, whose type differs."));
    let used = report::places(sure).map(|at| format!("{gone}, but is still used at {at}."));
    let may_be_used = report::places(unsure)
        .map(|at| format!("{gone}, and may still be used, as the object's type is not known: {at}. Check these."));
    used.into_iter()
        .chain(may_be_used)
        .chain(other_type)
        .chain(needs.into_iter().flatten().map(|need| format!("{gone}, but {need}.")))
        .collect()
}

pub fn barred_uses<'i>(index: &Index<'i>, unit: &'i Unit<'i>, symbol: &Symbol, modifier: &str) -> Option<String> {
    let subject = Subject::of_symbol(index, unit, symbol)?;
    let (class, address) = (subject.node.owner()?, symbol.address());
    if modifier == "static" {
        let [sure, unsure] =
            stranded(index, &index.units_with(subject.name), index.definition(class).declared(), subject.name);
        let at = report::places(sure.into_iter().chain(unsure))?;
        return Some(format!("`{address}` moved between the class and its instances. Check its uses at {at}."));
    }
    let is_barred = |node: &NodeRef<'i>| {
        let is_inside = node.unit.path == unit.path && class.span().contains(&node.span().start);
        let is_in_constructor =
            || node.closest(&[MethodDefinition]).is_some_and(|it| it.first_child().name() == Some("constructor"));
        match modifier {
            "private" => !is_inside,
            "protected" => !is_inside && node.object().is_some_and(|it| !it.is_any(&[ThisExpression, Super])),
            _ => {
                let user = node.parent().parent();
                let is_written =
                    user.is(UpdateExpression) || user.is(AssignmentExpression) && user.first_child() == node.parent();
                node.object().is_some() && is_written && !(is_inside && is_in_constructor())
            }
        }
    };
    let uses = index.uses(subject.declaration, subject.name, false);
    let is_member = |node: &NodeRef<'i>| node.symbol().is_none() && index.definition(*node) != Definition::External;
    let unsure = uses.uncertain.iter().filter_map(|it| it.node);
    let barred = uses.sure.iter().copied().chain(unsure).filter(is_member).filter(is_barred).collect_vec();
    Some(format!("`{address}` is now {modifier}. Check its uses at {}.", report::places(barred)?))
}
