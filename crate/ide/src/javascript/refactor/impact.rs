//! Names the code that a batch leaves behind when it takes an export away or changes its parameters.
//! It compares each file before and after the whole batch, so no action has to know of it.

use std::rc::Rc;

use edit::Operation;
use oxc_ast::AstKind;
use rustc_hash::FxHashMap;
use symbols::{Document, Kind, Listing, Symbol, function_node};
use syntax::javascript::nodes;
use text::Text;
use text::error::Result;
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
    let watched = operations
        .iter()
        .filter(|operation| WATCHED_ACTIONS.contains(&&*operation.action) && is_script(&operation.path));
    let paths: std::collections::BTreeSet<&str> = watched.map(|operation| &*operation.path).collect();
    for path in paths {
        let draft = batch.draft(path)?;
        let (Some(Ok(before)), Ok(after)) = (draft.original.as_ref().map(|file| file.document()), draft.document())
        else {
            continue;
        };
        // A file whose scopes cannot be read is the syntax gate's affair.
        let losses = compare(&before, &after).unwrap_or_default();
        let warnings = describe(batch, &before, &after, &losses)?;
        batch.warnings.extend(warnings);
    }
    Ok(())
}

fn parameters(document: &Document, symbol: &Symbol) -> String {
    let listed = function_node(document, symbol).map(nodes::parameters).unwrap_or_default();
    listed.into_iter().flat_map(|parameter| document.source(parameter).split_whitespace().chain([","])).collect()
}

fn compare(before: &Rc<Document>, after: &Rc<Document>) -> Result<Losses> {
    let is_public =
        |symbol: &&Symbol| symbol.listing == Listing::Always || symbol.depth <= 1 && symbol.kind == Kind::Property;
    let now: FxHashMap<u64, &Symbol> = after.symbols().iter().map(|symbol| (symbol.key(), symbol)).collect();
    let head = |document: &Document, symbol: &Symbol| {
        let end = symbol.body.as_ref().map_or(symbol.outer.end, |body| body.start);
        document.text.part(symbol.outer.start..end).to_owned()
    };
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
            symbols.retain(|symbol| {
                Subject::of_symbol(index, unit, symbol).is_some_and(|subject| is_exported(index, subject.node))
            });
            let real = unit.exports().names.iter().filter(|&&(_, id)| !is_dangling(unit.node(id)));
            Ok(real.map(|(name, _)| name.clone()).collect::<Vec<_>>())
        })
    };
    let (old_names, new_names) = (read(before, &mut losses.members)?, read(after, &mut losses.signatures)?);
    losses.exports = old_names.into_iter().filter(|name| !new_names.contains(name)).collect();
    losses.exports.dedup();
    losses
        .members
        .retain(|member| !losses.exports.iter().any(|name| member.path.ends_with(&format!("exports.{name}"))));
    Ok(losses)
}

/// Whether an export only lists a name that the file does not declare.
fn is_dangling(site: NodeRef) -> bool {
    let value = match (site.kind(), site.parent().kind()) {
        (AstKind::ExportDefaultDeclaration(export), _) => Some(site.to(export.declaration.node_id())),
        (_, AstKind::ExportSpecifier(item)) => Some(site.to(item.local.node_id())),
        _ => site.initializer().filter(|_| site.symbol().is_none()),
    };
    value.is_some_and(|value| matches!(value.kind(), AstKind::IdentifierReference(_)) && value.symbol().is_none())
}

/// Whether other files can reach the name, or the top-level declaration that it is a member of.
fn is_exported<'i>(index: &Index<'i>, name: NodeRef<'i>) -> bool {
    match index.reach(name) {
        Reach::Export => true,
        Reach::Member => {
            let statement = name.top_statement();
            let owner = statement.descendants().find_map(|node| node.symbol()).map(|symbol| name.unit.name_of(symbol));
            statement.source().starts_with("export")
                || statement.source().starts_with("module.exports")
                || owner.is_some_and(|owner| index.reach(owner) == Reach::Export)
        }
        Reach::File | Reach::Global => false,
    }
}

fn describe(batch: &ProjectBatch, before: &Document, after: &Document, losses: &Losses) -> Result<Vec<String>> {
    let (path, mut warnings) = (&*before.path, Vec::new());
    if !losses.exports.is_empty() || !losses.members.is_empty() {
        // Other files are read as they are now, against this one as it was.
        warnings
            .extend(with_index(batch.sources()?.with(path, &before.text), |index| left_without(index, after, losses)));
    }
    if !losses.signatures.is_empty() {
        warnings.extend(with_index(batch.sources()?, |index| callers(index, path, &losses.signatures)));
    }
    Ok(warnings)
}

fn left_without(index: &Index, after: &Document, losses: &Losses) -> Vec<String> {
    let Some(unit) = index.unit(&after.path) else { return Vec::new() };
    let export = |name: &String| {
        let site = unit.node(unit.exports().get(name)?);
        Some((Subject::at(index, site), format!("`{name}` is no longer exported by {}", unit.path)))
    };
    let member = |symbol: &Symbol| {
        Some((Subject::of_symbol(index, unit, symbol)?, format!("`{}` is gone from {}", symbol.address(), unit.path)))
    };
    let mut warnings = Vec::new();
    for (subject, loss) in losses.exports.iter().filter_map(export).chain(losses.members.iter().filter_map(member)) {
        let mut uses = index.uses(subject.declaration, subject.name, true);
        uses.uncertain.retain(|it| it.unit.path != unit.path);
        let elsewhere = uses
            .sure
            .iter()
            .map(|found| found.node)
            .filter(|node| node.unit.path != unit.path && node.owner().is_none_or(|_| node.symbol().is_some()));
        let here = with_unit(after, |_, now| {
            Ok(report::places(now.unbound().filter(|node| node.name() == Some(subject.name))))
        });
        let places: Vec<String> = here.ok().flatten().into_iter().chain(report::places(elsewhere)).collect();
        if !places.is_empty() {
            warnings.push(format!("{loss}, but is still used at {}.", places.join(", ")));
        }
        warnings.extend(report::uncertain_uses(&uses, &format!("{loss}, and may still be used")));
    }
    warnings.extend(report::skipped(index));
    warnings
}

fn callers(index: &Index, path: &str, signatures: &[Symbol]) -> Vec<String> {
    let Some(unit) = index.unit(path) else { return Vec::new() };
    let mut warnings = Vec::new();
    for symbol in signatures {
        let Some(subject) = Subject::of_symbol(index, unit, symbol) else { continue };
        let uses = index.uses(subject.declaration, subject.name, true);
        let is_call = |node: &NodeRef| match symbol.kind {
            Kind::Constructor => {
                let user = if node.parent().as_access().is_some_and(|(_, key)| key.id == node.id) {
                    node.parent()
                } else {
                    *node
                };
                matches!(user.parent().kind(), AstKind::NewExpression(_) | AstKind::Class(_))
                    && !matches!(node.kind(), AstKind::BindingIdentifier(_))
            }
            _ => !only_names_it(*node),
        };
        let is_own = |node: &NodeRef| {
            node.unit.path == path
                && (node.id == subject.declaration.id
                    || node
                        .owner()
                        .map(|(owner, _)| owner.id)
                        .is_some_and(|id| subject.declaration.owner().is_some_and(|(own, _)| own.id == id)))
        };
        let changed = format!("The parameters of `{}` changed", symbol.address());
        if let Some(places) =
            report::places(uses.sure.iter().map(|found| found.node).filter(|node| is_call(node) && !is_own(node)))
        {
            warnings.push(format!("{changed}. Check its uses at {places}."));
        }
        warnings.extend(report::uncertain_uses(&uses, &format!("{changed}, and it may be used in more places")));
    }
    warnings.extend(report::skipped(index));
    warnings
}

/// A declaration, an import or an export, none of which passes arguments.
fn only_names_it(node: NodeRef) -> bool {
    matches!(node.kind(), AstKind::BindingIdentifier(_))
        || node.unit.exports().whole.is_some_and(|whole| [node.id, node.parent().parent().id].contains(&whole))
        || node.parent().assigned_value().is_some()
        || matches!(
            node.parent().kind(),
            AstKind::ImportSpecifier(_)
                | AstKind::ExportSpecifier(_)
                | AstKind::ExportDefaultDeclaration(_)
                | AstKind::BindingProperty(_)
                | AstKind::JSXClosingElement(_)
        )
}
