//! `fix_unused`, and which imports a file does not use.

use edit::{Change, Operation, Target};
use oxc_ast::AstKind;
use oxc_semantic::SymbolId;
use symbols::Document;
use symbols::address::Found;
use text::error::Result;
use text::{Span, Text, contains};
use workspace::paths::is_declaration_file;

use super::analysis::{Index, NodeRef, Reach, Unit, range, with_index, with_unit, word_offsets};
use super::report;
use crate::javascript::actions::imports::{Import, remove_bindings, steps};
use crate::project_batch::ProjectBatch;

/// What compiled JSX calls, unless a pragma names something else.
const JSX_FACTORIES: &[&str] = &["React", "h", "Fragment", "jsx", "createElement"];

/// Whether a name is used where scopes do not look: by JSX, in the types of a doc comment, in broken code.
fn is_used_unseen<'i>(unit: &'i Unit<'i>, name: &str) -> bool {
    let has_jsx = || unit.nodes().any(|node| matches!(node.kind(), AstKind::JSXElement(_) | AstKind::JSXFragment(_)));
    let in_comment = |comment: &str| comment.contains("@jsx") && word_offsets(comment, name).next().is_some();
    (JSX_FACTORIES.contains(&name) && has_jsx())
        || !unit.unparsed_offsets(name).is_empty()
        || !unit.in_doc_braces(name).is_empty()
        || unit.semantic.comments().iter().any(|comment| in_comment(unit.text.part(range(comment.span))))
}

/// Whether the top-level name is one that nothing in the file uses.
pub fn is_unused<'i>(unit: &'i Unit<'i>, name: &str) -> bool {
    let is_unreferenced = |symbol| unit.references(symbol).next().is_none() && unit.declarations(symbol).len() == 1;
    unit.top_binding(name).is_some_and(is_unreferenced)
        && !is_used_unseen(unit, name)
        && !unit.unbound().any(|node| node.name() == Some(name))
}

/// Removes the unused imports, and gives their names.
pub fn drop_unused_imports(batch: &mut ProjectBatch, operation: &Operation) -> Result<Vec<String>> {
    let document = batch.draft(&operation.path)?.document()?;
    // What `...rest` holds depends on the names beside it.
    let has_rest = |import: &Import| import.braces.is_some_and(|braces| document.source(braces).contains("..."));
    let locals = Import::all(&document)
        .into_iter()
        .filter(|import| !has_rest(import))
        .flat_map(|import| import.locals(&document));
    let unused = with_unit(&document, |_, unit| Ok(locals.filter(|local| is_unused(unit, local)).collect::<Vec<_>>()))?;
    remove_bindings(batch, operation, &operation.path, &unused)?;
    Ok(unused)
}

/// Whether running the declaration, as opposed to calling what it declares, can have an effect.
fn has_effects(declaration: NodeRef) -> bool {
    let is_deferred = |node: NodeRef| {
        node.ancestors().take_while(|around| around.id >= declaration.id).any(|around| match around.kind() {
            AstKind::PropertyDefinition(field) => {
                !field.r#static && field.value.as_ref().is_some_and(|value| node.id >= value.node_id())
            }
            _ => around.is_function(),
        })
    };
    let acts = |node: &NodeRef| match node.kind() {
        AstKind::NewExpression(new) => {
            let class = node.to(new.callee.node_id());
            !(class.symbol().is_none()
                && matches!(class.name(), Some("Map" | "Set" | "WeakMap" | "WeakSet"))
                && new.arguments.is_empty())
        }
        AstKind::UnaryExpression(unary) => unary.operator.is_delete(),
        kind => matches!(
            kind,
            AstKind::CallExpression(_)
                | AstKind::TaggedTemplateExpression(_)
                | AstKind::ImportExpression(_)
                | AstKind::AwaitExpression(_)
                | AstKind::YieldExpression(_)
                | AstKind::AssignmentExpression(_)
                | AstKind::UpdateExpression(_)
                | AstKind::StaticMemberExpression(_)
                | AstKind::ComputedMemberExpression(_)
                | AstKind::PrivateFieldExpression(_)
                | AstKind::SpreadElement(_)
                | AstKind::StaticBlock(_)
        ),
    };
    declaration
        .descendants()
        .any(|node| matches!(node.kind(), AstKind::Decorator(_)) || acts(&node) && !is_deferred(node))
}

fn is_removable(declaration: NodeRef) -> bool {
    let statement = match declaration.kind() {
        AstKind::VariableDeclarator(declarator) if declarator.id.is_binding_identifier() => {
            match declaration.parent().kind() {
                AstKind::VariableDeclaration(list) if !list.kind.is_using() => declaration.parent(),
                _ => return false,
            }
        }
        AstKind::Function(function) if function.is_declaration() => declaration,
        AstKind::Class(class) if class.is_declaration() => declaration,
        AstKind::TSTypeAliasDeclaration(_) | AstKind::TSInterfaceDeclaration(_) | AstKind::TSEnumDeclaration(_) => {
            declaration
        }
        _ => return false,
    };
    // An exported declaration stands in an `export`, and one in a namespace may be seen by its other blocks.
    matches!(statement.parent().kind(), AstKind::Program(_) | AstKind::FunctionBody(_) | AstKind::BlockStatement(_))
        && !has_effects(declaration)
}

/// Where the names begin of the declarations that only other such declarations use.
fn dead_names<'i>(unit: &'i Unit<'i>, spared: &[String]) -> Vec<usize> {
    if is_declaration_file(unit.path) || unit.unbound().any(|node| node.name() == Some("eval")) {
        return Vec::new();
    }
    let scoping = unit.scoping();
    let is_candidate = |&symbol: &SymbolId| {
        let name = scoping.symbol_name(symbol);
        unit.declarations(symbol).into_iter().all(is_removable)
            && !(unit.is_top_level(symbol) && spared.iter().any(|kept| kept == name))
    };
    let mut dead: Vec<(SymbolId, Vec<Span>)> = Vec::new();
    for symbol in scoping.symbol_ids().filter(is_candidate) {
        dead.push((symbol, unit.declarations(symbol).into_iter().map(NodeRef::span).collect()));
    }
    let mut has_looked_unseen = false;
    loop {
        let (count, mut spans): (_, Vec<Span>) =
            (dead.len(), dead.iter().flat_map(|(_, spans)| spans.clone()).collect());
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|inner, outer| contains(outer, inner));
        let is_in_dead_code = |node: NodeRef| {
            let at = node.span().start;
            spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.start <= at)
        };
        dead.retain(|&(symbol, _)| unit.references(symbol).all(is_in_dead_code));
        if dead.len() == count && std::mem::replace(&mut has_looked_unseen, true) {
            break;
        }
        if dead.len() == count {
            dead.retain(|&(symbol, _)| !is_used_unseen(unit, scoping.symbol_name(symbol)));
        }
    }
    let names = |&(symbol, _): &(SymbolId, _)| {
        let others = scoping.symbol_redeclarations(symbol).iter().map(|other| other.span.start as usize);
        others.chain([scoping.symbol_span(symbol).start as usize])
    };
    dead.iter().flat_map(names).collect()
}

/// The top-level names of a script that other scripts use as globals.
fn used_by_other_scripts(index: &Index, path: &str) -> Result<(Vec<String>, Vec<String>)> {
    let unit = index.require(path)?;
    let names = unit.scoping().iter_bindings_in(unit.scoping().root_scope_id()).map(|symbol| unit.name_of(symbol));
    let is_shared = |name: &&str| {
        index
            .units_with(name)
            .into_iter()
            .any(|other| other.path != path && other.unbound().any(|node| node.name() == Some(*name)))
    };
    let shared = names.filter(|&name| index.reach(name) == Reach::Global).filter_map(NodeRef::name).filter(is_shared);
    Ok((shared.map(str::to_owned).collect(), report::skipped(index)))
}

pub fn fix_unused(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let path = &*operation.path;
    let document = batch.draft(path)?.document()?;
    let (spared, warnings) = match with_unit(&document, |_, unit| Ok(unit.is_script()))? {
        true => with_index(batch.sources()?, |index| used_by_other_scripts(index, path))?,
        false => Default::default(),
    };
    let mut removed: Vec<String> = Vec::new();
    let seen = batch.draft(path)?.seen.clone();
    let dead = with_unit(&document, |_, unit| Ok(dead_names(unit, &spared)))?;
    for symbol in
        document.symbols().iter().filter(|symbol| symbol.name.as_ref().is_some_and(|name| dead.contains(&name.start)))
    {
        seen.demand_fresh(&document, symbol)?;
        if !removed.iter().any(|outer| *symbol.path == **outer || symbol.path.starts_with(&format!("{outer}."))) {
            removed.push(symbol.path.to_string());
        }
    }
    steps::in_rounds(batch, operation, path, |document| removals(document, operation, &spared))?;
    removed.extend(drop_unused_imports(batch, operation)?);
    let done =
        if removed.is_empty() { "nothing is unused".to_owned() } else { format!("removed {}", removed.join(", ")) };
    batch.notes.push(format!("fix_unused: {done}"));
    batch.warnings.extend(warnings);
    Ok(())
}

/// The change that the `remove` action makes for one symbol.
pub fn removal(document: &Document, operation: &Operation, symbol: &symbols::Symbol) -> Result<Change> {
    let found = Found { symbol: symbol.clone(), overloads: Vec::new() };
    let change = crate::javascript::actions::remove::remove(&Target {
        document,
        operation,
        symbol,
        found: &found,
        hooks: crate::languages::hooks(document.language),
    })?;
    Ok(Change { notes: Vec::new(), warnings: Vec::new(), ..change })
}

fn removals(document: &Document, operation: &Operation, spared: &[String]) -> Result<Vec<Change>> {
    let dead = with_unit(document, |_, unit| Ok(dead_names(unit, spared)))?;
    let mut symbols: Vec<_> = document
        .symbols()
        .iter()
        .filter(|symbol| symbol.name.as_ref().is_some_and(|name| dead.contains(&name.start)))
        .collect();
    // Of `const a = 1, b = 2` one goes in each round, so that the last takes the statement with it.
    let list_of = |symbol: &symbols::Symbol| {
        document
            .node_at(&symbol.node)
            .ok()
            .filter(|_| symbol.outer == symbol.node)
            .and_then(|node| node.parent())
            .filter(|list| syntax::javascript::nodes::is_declaration_list(*list))
    };
    symbols.dedup_by(|next, first| {
        contains(&first.outer, &next.outer) || list_of(first).is_some() && list_of(first) == list_of(next)
    });
    symbols.into_iter().map(|symbol| removal(document, operation, symbol)).collect()
}
