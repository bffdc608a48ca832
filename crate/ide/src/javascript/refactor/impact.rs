//! Names the code that a batch leaves behind when it takes an export away or changes its parameters.
//! It compares each file before and after the whole batch, so no action has to know of it.

use edit::Operation;
use itertools::Itertools;
use oxc_ast::AstType::*;
use rustc_hash::FxHashMap;
use symbols::{Document, Kind, Listing, Symbol, function_node};
use syntax::javascript::nodes;
use text::Result;
use workspace::paths::is_script;

use super::analysis::{Index, NodeRef, Reach, with_index, with_unit};
use super::report;
use super::subject::Subject;
use crate::project_batch::ProjectBatch;

/// No other action can do either, and so no other pays for the comparison.
const WATCHED_ACTIONS: &[&str] = &[
    "remove",
    "replace",
    "replace_in_body",
    "unwrap",
    "set_structure",
    "set_export",
    "set_default_export",
    "add_parameter",
    "remove_parameter",
    "add_constructor",
    "remove_method",
    "remove_property",
    "remove_member",
];

#[derive(Default)]
struct Losses {
    exports: Vec<String>,
    /// As they were before.
    members: Vec<Symbol>,
    /// As they are now.
    signatures: Vec<Symbol>,
}

pub fn warn_of_callers(batch: &mut ProjectBatch, operations: &[Operation]) -> Result<()> {
    let watched = operations.iter().filter(|operation| WATCHED_ACTIONS.contains(&&*operation.action));
    for path in watched.map(|operation| &*operation.path).filter(|path| is_script(path)).sorted().dedup() {
        let draft = batch.draft(path)?;
        let before = draft.original.as_ref().map(|file| file.document());
        let (Some(Ok(before)), Ok(after)) = (before, draft.document()) else { continue };
        // A file whose scopes cannot be read is the syntax gate's affair.
        let losses = compare(&before, &after).unwrap_or_default();
        if !losses.exports.is_empty() || !losses.members.is_empty() {
            // Other files are read as they are now, against this one as it was.
            let sources = batch.sources()?.with(path, &before.text);
            batch.warnings.extend(with_index(sources, |index| left_without(index, &after, &losses)));
        }
        if !losses.signatures.is_empty() {
            let sources = batch.sources()?;
            batch.warnings.extend(with_index(sources, |index| callers(index, path, &losses.signatures)));
        }
    }
    Ok(())
}

/// The declaration up to its body.
fn head<'a>(document: &'a Document, symbol: &Symbol) -> &'a str {
    document.part(&(symbol.outer.start..symbol.body.as_ref().map_or(symbol.outer.end, |body| body.start)))
}

fn parameters(document: &Document, symbol: &Symbol) -> String {
    let listed = function_node(document, symbol).map(nodes::parameters).unwrap_or_default();
    listed.into_iter().flat_map(|parameter| document.source(parameter).split_whitespace().chain([","])).collect()
}

fn compare(before: &Document, after: &Document) -> Result<Losses> {
    let is_public =
        |symbol: &&Symbol| symbol.listing == Listing::Always || symbol.depth <= 1 && symbol.kind == Kind::Property;
    let now: FxHashMap<u64, &Symbol> = after.symbols().iter().map(|symbol| (symbol.key(), symbol)).collect();
    let (mut losses, mut may_differ) =
        (Losses::default(), before.text.matches("export").count() != after.text.matches("export").count());
    for old in before.symbols().iter().filter(is_public) {
        let Some(&new) = now.get(&old.key()) else {
            may_differ = true;
            let owner_stays =
                before.symbols().parent(old).map_or(old.path.contains('.'), |owner| now.contains_key(&owner.key()));
            let is_gone = !after.symbols().iter().any(|other| other.path == old.path);
            losses.members.extend((owner_stays && is_gone && old.kind != Kind::Constructor).then(|| old.clone()));
            continue;
        };
        if head(before, old) != head(after, new) {
            may_differ = true;
            let is_listed = losses.signatures.iter().any(|other| other.path == new.path);
            if new.function.is_some() && !is_listed && parameters(before, old) != parameters(after, new) {
                losses.signatures.push(new.clone());
            }
        }
    }
    if !may_differ && !before.text.contains("exports") {
        return Ok(losses);
    }
    let read = |document: &Document, symbols: &mut Vec<Symbol>| {
        with_unit(document, |index, unit| {
            symbols.retain(|it| Subject::of_symbol(index, unit, it).is_some_and(|it| is_exported(index, it.node)));
            Ok(unit.exports().filter(|&(_, site)| !is_dangling(site)).map(|(name, _)| name.to_owned()).collect_vec())
        })
    };
    let (old_names, new_names) = (read(before, &mut losses.members)?, read(after, &mut losses.signatures)?);
    let exports = old_names.into_iter().filter(|name| !new_names.contains(name)).dedup().collect_vec();
    losses.members.retain(|member| !exports.iter().any(|name| member.path.ends_with(&format!("exports.{name}"))));
    Ok(Losses { exports, ..losses })
}

/// Whether an export only lists a name that the file does not declare.
fn is_dangling(site: NodeRef) -> bool {
    match [site, site.parent()].into_iter().find(|it| it.is_any(&[ExportDefaultDeclaration, ExportSpecifier])) {
        Some(export) => export.first_child().is_unbound(),
        None => site.symbol().is_none() && site.initializer().is_some_and(NodeRef::is_unbound),
    }
}

/// Whether other files can reach the name, or the top-level declaration that it is a member of.
fn is_exported<'i>(index: &Index<'i>, name: NodeRef<'i>) -> bool {
    let statement = name.top_statement();
    let is_marked = ["export", "module.exports"].iter().any(|start| statement.source().starts_with(start));
    let owner = || statement.descendants().find_map(NodeRef::binding);
    match index.reach(name) {
        Reach::Member => is_marked || owner().is_some_and(|owner| index.reach(owner) == Reach::Export),
        reach => reach == Reach::Export,
    }
}

fn left_without(index: &Index, after: &Document, losses: &Losses) -> Vec<String> {
    let Some(unit) = index.unit(&after.path) else { return Vec::new() };
    let export = |name: &String| {
        Some((Subject::at(index, unit.export(name)?), format!("`{name}` is no longer exported by {}", unit.path)))
    };
    let member = |symbol: &Symbol| {
        Some((Subject::of_symbol(index, unit, symbol)?, format!("`{}` is gone from {}", symbol.address(), unit.path)))
    };
    let mut warnings = Vec::new();
    for (subject, loss) in losses.exports.iter().filter_map(export).chain(losses.members.iter().filter_map(member)) {
        let mut uses = index.uses(subject.declaration, subject.name, true);
        uses.uncertain.retain(|it| it.unit.path != unit.path);
        uses.sure.retain(|node| node.unit.path != unit.path && (node.owner().is_none() || node.symbol().is_some()));
        let here = with_unit(after, |_, now| Ok(report::places(now.unbound(subject.name)))).unwrap_or_default();
        let places = here.into_iter().chain(report::places(uses.sure.iter().copied())).join(", ");
        if !places.is_empty() {
            warnings.push(format!("{loss}, but is still used at {places}."));
        }
        warnings.extend(report::uncertain_uses(&uses, &format!("{loss}, and may still be used")));
    }
    [warnings, report::skipped(index)].concat()
}

fn callers(index: &Index, path: &str, signatures: &[Symbol]) -> Vec<String> {
    let Some(unit) = index.unit(path) else { return Vec::new() };
    let mut warnings = Vec::new();
    for symbol in signatures {
        let Some(subject) = Subject::of_symbol(index, unit, symbol) else { continue };
        let uses = index.uses(subject.declaration, subject.name, true);
        let is_call = |node| if symbol.kind == Kind::Constructor { constructs(node) } else { !only_names_it(node) };
        let calls = uses.sure.iter().copied().filter(|&node| is_call(node) && !subject.is_declared_by(node));
        let changed = format!("The parameters of `{}` changed", symbol.address());
        warnings.extend(report::places(calls).map(|places| format!("{changed}. Check its uses at {places}.")));
        warnings.extend(report::uncertain_uses(&uses, &format!("{changed}, and it may be used in more places")));
    }
    [warnings, report::skipped(index)].concat()
}

/// Whether the name of a class follows `new` or `extends`.
fn constructs(name: NodeRef) -> bool {
    let class = if name.object().is_some() { name.parent() } else { name };
    class.parent().is_any(&[NewExpression, Class]) && !name.is(BindingIdentifier)
}

/// A declaration, an import or an export, none of which passes arguments.
fn only_names_it(node: NodeRef) -> bool {
    let parent = node.parent();
    node.is(BindingIdentifier)
        || node.is_whole_export()
        || parent.parent().is_whole_export()
        || parent.assigned_value().is_some() && !parent.is(ObjectAssignmentTarget)
        || parent.is_any(&[
            ImportSpecifier,
            ExportSpecifier,
            ExportDefaultDeclaration,
            BindingProperty,
            JSXClosingElement,
        ])
}
