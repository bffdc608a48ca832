//! The uses of a function that its new signature does not fit.

use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use symbols::Kind;

use crate::impact::signature::{Call, SignatureChange};
use crate::impact::{Resigned, Surroundings};
use crate::javascript::refactor::analysis::{Index, NodeRef, UncertainUse, Unit};
use crate::javascript::refactor::subject::Subject;
use crate::javascript::refactor::{contracts, report};

/// The call or `new` of which the expression is the callee.
fn call_of(callee: NodeRef<'_>) -> Option<(NodeRef<'_>, Call<'_>)> {
    let (site, result) = (callee.parent(), callee.parent().with_wrappers());
    let arguments = match site.kind() {
        _ if site.first_child() != callee => return None,
        AstKind::CallExpression(call) => &call.arguments,
        AstKind::NewExpression(call) => &call.arguments,
        AstKind::JSXOpeningElement(element) => {
            let has_props = !element.attributes.is_empty() || !site.source().ends_with("/>");
            return Some((site, Call { positional: usize::from(has_props), ..Call::default() }));
        }
        _ => return None,
    };
    let is_chained = result.property().is_some_and(|it| matches!(it.name(), Some("then" | "catch" | "finally")));
    let is_returned = result.parent().is_any(&[ReturnStatement, ArrowFunctionExpression])
        && result.ancestors().find(|it| it.is_function()).is_some_and(NodeRef::is_async);
    let call = Call {
        positional: arguments.iter().take_while(|it| !it.is_spread()).count(),
        keywords: Vec::new(),
        has_spread: arguments.iter().any(|it| it.is_spread()),
        is_awaited: result.is(AwaitExpression) || is_chained || is_returned,
    };
    Some((site, call))
}

/// An import or an export, neither of which passes arguments.
pub fn only_names_it(node: NodeRef) -> bool {
    let parent = node.parent();
    node.is(BindingIdentifier)
        || node.is_whole_export()
        || parent.parent().is_whole_export()
        || parent.is_any(&[ImportSpecifier, ExportSpecifier, ExportDefaultDeclaration, JSXClosingElement])
        || parent.is(BindingProperty) && parent.parent().initializer().is_some_and(|it| it.required().is_some())
        || parent.parent().is(AssignmentExpression) && parent.parent().first_child().source().contains("exports")
        || parent.is(AssignmentExpression) && parent.first_child().source().contains("exports")
}

/// A use of a class that has nothing to do with its constructor.
pub fn ignores_constructor(value: NodeRef) -> bool {
    value.closest(&[TSTypeReference, TSClassImplements, TSInterfaceHeritage]).is_some()
        && !value.parent().is(TSTypeQuery)
}

/// As in `View.prototype` and `view instanceof View`.
pub fn is_never_called(value: NodeRef) -> bool {
    value.property().is_some_and(|it| !matches!(it.name(), Some("call" | "apply" | "bind")))
        || value.parent().is_any(&[BinaryExpression, UnaryExpression, IfStatement])
}

/// Whether other code gets the function to call, perhaps with more arguments than it had parameters.
fn is_handed_on(value: NodeRef) -> bool {
    let is_bound = value.property().is_some_and(|it| it.name() == Some("bind"));
    let is_type = value.parent().is(TSTypeQuery);
    let is_declared = value.owner().is_some() || value.assigned_value().is_some();
    is_bound || value.property().is_none() && !is_type && !is_declared
}

struct Judge<'a> {
    changes: &'a [SignatureChange],
    is_constructor: bool,
    around: &'a Surroundings<'a>,
}

impl Judge<'_> {
    fn breaks(&self, site: NodeRef, call: &Call, is_sure: bool) -> bool {
        let is_new = self.around.has_written(site.unit.path, site.source());
        // A call that fitted neither is of another function, or of another overload.
        let is_its =
            |it: &SignatureChange| is_sure && self.changes.len() == 1 && it.may_break_calls() || it.old.accepts(call);
        let passes_more = |it: &SignatureChange| is_sure && it.new.accepts(call);
        self.changes
            .iter()
            .any(|it| it.breaks(call, is_new) && (is_its(it) || passes_more(it) && self.changes.len() == 1))
    }

    /// The places at which this use of the name goes wrong.
    fn unfit<'i>(&self, name: NodeRef<'i>, is_sure: bool) -> Vec<NodeRef<'i>> {
        let mut value = if name.object().is_some() { name.parent() } else { name };
        while value.parent().is_any(&[ParenthesizedExpression, TSNonNullExpression, TSInstantiationExpression]) {
            value = value.parent();
        }
        let breaks_values = self.changes.iter().any(SignatureChange::breaks_values);
        let is_unfit = match call_of(value) {
            // A component that has a parameter gets an object, with or without attributes.
            Some((site, _)) if site.is(JSXOpeningElement) && self.changes.iter().any(|it| it.new.has_parameters()) => {
                self.breaks(site, &Call { positional: 1, ..Call::default() }, is_sure)
            }
            Some((site, call)) => self.breaks(site, &call, is_sure),
            None if self.is_constructor && value.parent().is(Class) => {
                let class = value.parent();
                let is_own = |it: &NodeRef| it.is(Super) && it.closest(&[Class]) == Some(class);
                let calls = class.descendants().filter(is_own).filter_map(call_of).collect_vec();
                if !calls.is_empty() {
                    return calls.iter().filter(|(site, call)| self.breaks(*site, call, true)).map(|it| it.0).collect();
                }
                breaks_values
            }
            None if only_names_it(name)
                || is_never_called(value)
                || self.is_constructor && ignores_constructor(value) =>
            {
                false
            }
            None => {
                let added = self.changes.iter().filter_map(SignatureChange::first_added).min();
                breaks_values || added.is_some_and(|it| is_sure && (is_handed_on(value) || name.parameter_count() > it))
            }
        };
        is_unfit.then_some(name).into_iter().collect()
    }
}

pub fn unfit_uses<'i>(
    index: &Index<'i>,
    unit: &'i Unit<'i>,
    resigned: &Resigned,
    around: &Surroundings,
) -> Vec<String> {
    let Resigned { symbol, changes } = resigned;
    let changed = changes.first().map(|it| it.describe(&symbol.address())).unwrap_or_default();
    let judge = Judge { changes, is_constructor: matches!(symbol.kind, Kind::Constructor | Kind::Class), around };
    let breaks_values = changes.iter().any(SignatureChange::breaks_values);
    let subject = Subject::of_symbol(index, unit, symbol);
    let function = symbol
        .function
        .as_ref()
        .filter(|_| breaks_values || changes.iter().any(|it| it.first_added().is_some()))
        .and_then(|it| unit.function_at(it, subject.as_ref().map(|it| it.node)));
    let needs = function
        .filter(|_| !judge.is_constructor)
        .map(|it| contracts::of_function(index, it, subject.as_ref().map(|it| it.node)));
    let mut warnings = needs.into_iter().flatten().map(|need| format!("{changed}, but {need}.")).collect_vec();
    let Some(subject) = subject else { return warnings };

    let uses = index.uses(subject.declaration, subject.name, true);
    let is_use = |&node: &NodeRef<'i>| node != subject.node && !subject.is_declared_by(node);
    // A declaration that it overrides, or that overrides it, and that the same call wrote, is taken to fit.
    let is_rewritten =
        |node: &NodeRef| node.owner().is_some() && around.has_written(node.unit.path, node.parent().source());
    let mut unfit = uses
        .sure
        .iter()
        .copied()
        .filter(is_use)
        .filter(|it| !is_rewritten(it))
        .flat_map(|it| judge.unfit(it, true))
        .collect_vec();
    if let Some(class) =
        subject.node.parent().is(Class).then(|| subject.node.parent()).or(Some(subject.node).filter(|it| it.is(Class)))
    {
        let own = class
            .descendants()
            .filter(|it| it.is(ThisExpression) && it.parent().is(NewExpression) && it.parent().first_child() == *it);
        unfit.extend(own.flat_map(|it| judge.unfit(it, true)));
    }
    warnings.extend(report::places(unfit).map(|at| format!("{changed}. Check its uses at {at}.")));
    let may_be_unfit = |it: &UncertainUse<'i>| match it.node {
        Some(node) if node.name() == Some(subject.name) => !judge.unfit(node, false).is_empty(),
        Some(_) => breaks_values,
        None => breaks_values && it.unit.broken_at.is_some(),
    };
    let unsure = uses.uncertain.into_iter().filter(may_be_unfit).collect_vec();
    warnings.extend(report::uncertain_uses(&unsure, &format!("{changed}, and it may be used in more places")));
    warnings
}
