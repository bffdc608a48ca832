//! What may need a member or a function as it was, without naming it: a library's type, the runtime, or code
//! that takes the whole object. Each answer is the second half of a warning.

use itertools::Itertools;
use oxc_ast::AstType::*;

use super::analysis::{Index, NodeRef, Unit};
use super::report;

/// The language, the platform or JSX looks these up by itself.
const PROTOCOL_NAMES: [&str; 16] = [
    "toString",
    "toJSON",
    "valueOf",
    "then",
    "next",
    "return",
    "throw",
    "done",
    "length",
    "handleEvent",
    "children",
    "connectedCallback",
    "disconnectedCallback",
    "displayName",
    "defaultProps",
    "ref",
];

fn by_protocol(name: &str) -> Option<String> {
    PROTOCOL_NAMES
        .contains(&name)
        .then(|| format!("the language, the platform or JSX may look `{name}` up by that name"))
}

fn by_library<'i>(index: &Index<'i>, owners: impl IntoIterator<Item = NodeRef<'i>>, name: &str) -> Option<String> {
    let at = report::places(owners.into_iter().filter_map(|owner| index.foreign_base(owner, name)))?;
    Some(format!("a type from outside the workspace may need it as it was: {at}"))
}

/// Where an object literal, or the variable that holds it, goes somewhere whose type is not known.
fn handed_on<'i>(index: &Index<'i>, object: NodeRef<'i>, name: &str) -> Vec<NodeRef<'i>> {
    let mut value = object;
    while value.parent().is_any(&[ParenthesizedExpression, TSAsExpression, ObjectProperty, ObjectExpression]) {
        value = value.parent();
    }
    if index.is_expected_to_have(object, name) {
        return Vec::new();
    }
    let holder = value.parent();
    let variable = match holder.kind().ty() {
        VariableDeclarator if holder.annotation().is_none() => holder.first_child(),
        _ if value.is_whole_export() => return Vec::new(),
        _ => return vec![object],
    };
    let Some(word) = variable.name() else { return Vec::new() };
    let is_whole = |node: &NodeRef| {
        let user = if node.object().is_some() { node.parent() } else { *node }.with_wrappers();
        let is_pattern = user.parent().is(VariableDeclarator) && user.parent().first_child().is(ObjectPattern);
        let is_passed_on = user.parent().is_any(&[ImportSpecifier, ExportSpecifier]) || user.is(BindingIdentifier);
        !is_pattern
            && !is_passed_on
            && (value != object && user.property().is_some_and(|_| user.parent().property().is_none())
                || user.property().and_then(NodeRef::key_name).is_none())
    };
    index.uses(variable, word, true).sure.into_iter().filter(is_whole).collect()
}

fn by_whole_use<'i>(index: &Index<'i>, owners: &[NodeRef<'i>], name: &str) -> Option<String> {
    let literals = owners.iter().filter(|it| it.is(ObjectExpression));
    let enums = owners.iter().filter(|it| it.is(TSEnumDeclaration)).map(|it| it.first_child());
    let is_whole = |it: &NodeRef| {
        it.is_used_as_value() && !it.parent().is(ExportSpecifier) && it.property().and_then(NodeRef::key_name).is_none()
    };
    let enum_uses = enums.filter_map(|it| Some(index.uses(it, it.name()?, true).sure)).flatten().filter(is_whole);
    let at = report::places(literals.flat_map(|&it| handed_on(index, it, name)).chain(enum_uses))?;
    Some(format!("the object is used whole, by code that may need it as it was: {at}"))
}

/// For the declarations of a member that is renamed.
pub fn of_renamed<'i>(index: &Index<'i>, keys: &[NodeRef<'i>], name: &str) -> Vec<String> {
    let is_open = |key: &&NodeRef| !key.is(PrivateIdentifier) && !key.parent().source().starts_with("private ");
    let owners = keys.iter().filter(is_open).filter_map(|key| key.owner()).unique().collect_vec();
    let needs =
        [by_protocol(name), by_library(index, owners.iter().copied(), name), by_whole_use(index, &owners, name)];
    needs.into_iter().flatten().filter(|_| !owners.is_empty()).collect()
}

/// For a member that is gone from what `holder` declares. `units` are the files that have its name.
pub fn of_lost<'i>(index: &Index<'i>, holder: NodeRef<'i>, name: &str, units: &[&'i Unit<'i>]) -> Vec<String> {
    let owners = index.owners_declared_by(holder);
    let asking = report::places(owners.iter().flat_map(|&owner| index.demands_on(owner, name, units)));
    let asking = asking.map(|at| format!("other declarations count on it: {at}"));
    let is_implemented = |owner: &NodeRef| owner.is_any(&[Class, ObjectExpression]);
    let implementers = owners.iter().copied().filter(is_implemented).collect_vec();
    let needs = [asking, by_protocol(name), by_library(index, implementers, name), by_whole_use(index, &owners, name)];
    needs.into_iter().flatten().collect()
}

/// For a function that no longer fits everywhere that it did. `name` is its own, if it has one.
pub fn of_function<'i>(index: &Index<'i>, function: NodeRef<'i>, name: Option<NodeRef<'i>>) -> Vec<String> {
    if let Some((key, word)) = name.filter(|it| it.owner().is_some()).and_then(|key| Some((key, key.name()?))) {
        let lookalikes = report::places(index.lookalikes(&[key].into_iter().collect(), word));
        let alike = lookalikes.map(|at| format!("types that fit its owner have it as it was: {at}"));
        let typed = function.parent().annotation().map(|it| format!("it has to fit its type at {it}"));
        return of_renamed(index, &[key], word).into_iter().chain(alike).chain(typed).collect();
    }
    let holder = function.with_wrappers().parent();
    let is_plain = holder.is(VariableDeclarator) && holder.annotation().is_none()
        || holder.is(AssignmentExpression)
            && (holder.first_child().source().contains("exports") || name.is_some_and(|it| index.is_declaration(it)))
        || holder.is_any(&[
            Program,
            ExportDeclaration,
            ExportDefaultDeclaration,
            FunctionBody,
            BlockStatement,
            TSModuleBlock,
            SwitchCase,
        ]);
    (!is_plain).then(|| format!("it has to fit the place where it stands, {function}")).into_iter().collect()
}
