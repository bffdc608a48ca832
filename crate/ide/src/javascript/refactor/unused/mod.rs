//! `fix_unused`.

mod imports;
mod marks;
mod type_tests;

use std::borrow::Cow;

use edit::declaration::outer_node;
use edit::{Change, List, Operation};
pub use imports::{Needs, drop_freed_imports, drop_unused_imports};
use itertools::Itertools;
use marks::Marks;
use oxc_ast::AstKind;
use oxc_ast::AstType::*;
use rustc_hash::{FxHashMap, FxHashSet};
use symbols::{Document, Symbol};
use syntax::javascript::nodes;
use syntax::{Node, NodeExt};
use text::{Result, Span, contains};
use type_tests::{is_test_file, is_type_test};
use workspace::paths::is_declaration_file;

use super::analysis::{Index, NodeRef, Unit, with_index};
use super::doc_names::{Role, doc_names, has_doc_types};
use super::effects::may_act;
use super::scripts::used_as_globals;
use super::{jsx, report};
use crate::javascript::actions::imports::{own_extent, remove_statements, steps};
use crate::javascript::actions::remove::remove_declarator;
use crate::project_batch::ProjectBatch;

/// By whose lights a name is used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    Compiler,
    /// Also another build of the file, or a tool that makes its docs.
    Anyone,
}

/// The names that are used where scopes do not look: by JSX, doc comments and unread markup. None if `eval` may use any.
fn used_unseen<'i>(index: &Index<'i>, unit: &'i Unit<'i>, reader: Reader) -> Option<FxHashSet<Cow<'i, str>>> {
    let unbound = unit.nodes().filter(|node| node.is_unbound()).filter_map(NodeRef::name);
    let mut names: FxHashSet<_> = unbound.map(Cow::from).collect();
    (!names.contains("eval")).then_some(())?;
    let counts = |role| reader == Reader::Anyone || role == Role::Link || role == Role::Type && has_doc_types(unit);
    names.extend(doc_names(unit).into_iter().filter(|it| counts(it.role)).map(|it| it.name.into()));
    let in_template = |name: &&str| unit.template.may_use(unit.text, name);
    names.extend(unit.top_bindings().filter_map(NodeRef::name).filter(in_template).map(Cow::from));
    names.extend(jsx::factories(index, unit, unit.nodes()).into_iter().map(Cow::from));
    if reader == Reader::Anyone {
        names.extend(jsx::possible_factories(unit).into_iter().map(Cow::from));
    }
    Some(names)
}

fn is_removable(declaration: NodeRef) -> bool {
    let kinds = [Function, Class, TSTypeAliasDeclaration, TSInterfaceDeclaration, TSEnumDeclaration];
    let statement = match (declaration.kind(), declaration.parent().kind()) {
        (AstKind::VariableDeclarator(declarator), AstKind::VariableDeclaration(list))
            if declarator.id.is_binding_identifier() && !list.kind.is_using() =>
        {
            declaration.parent()
        }
        // As an expression, a function or a class would not stand in a block.
        _ if declaration.is_any(&kinds) => declaration,
        _ => return false,
    };
    // An exported declaration stands in an `export`, and one in a namespace may be seen by its other blocks.
    statement.parent().is_any(&[Program, FunctionBody, BlockStatement]) && !may_act(declaration)
}

/// The names whose declarations could go if nothing used them.
fn candidates<'i>(index: &Index<'i>, unit: &'i Unit<'i>) -> Vec<NodeRef<'i>> {
    let Some(unseen) = used_unseen(index, unit, Reader::Anyone).filter(|_| !is_declaration_file(unit.path)) else {
        return Vec::new();
    };
    let (marks, is_in_test, is_script) = (Marks::of(unit), is_test_file(unit), unit.is_script());
    let globals = if is_script { used_as_globals(index, unit) } else { Vec::new() };
    let shared: FxHashSet<&str> = globals.into_iter().map(|(name, ..)| name).chain(marks.exported).collect();
    let is_wanted = |name: NodeRef<'i>| {
        let word = name.name().unwrap_or_default();
        let is_checked =
            |it: NodeRef<'i>| marks.expected_errors.meet(&it.span()) || is_type_test(index, it, is_in_test);
        // A global interface adds to any other of its name.
        let is_shared = || shared.contains(word) || is_script && name.parent().is(TSInterfaceDeclaration);
        // An underscore is how an author says that a name is unused on purpose.
        word.starts_with('_') && name.references().next().is_none()
            || unseen.contains(word)
            || name.is_top_level() && is_shared()
            || marks.allowed.meet(&name.span())
            || marks.ignored.meet(&name.span())
            || name.declarations().any(is_checked)
    };
    let names = unit.nodes().filter(|node| node.is(BindingIdentifier) && node.symbol().is_some());
    names.unique_by(|name| name.symbol()).filter(|&it| it.declarations().all(is_removable) && !is_wanted(it)).collect()
}

/// Those of the names that only the declarations of such names use.
fn unreachable(names: Vec<NodeRef>) -> Vec<NodeRef> {
    let declared = names.iter().flat_map(|&name| name.declarations().map(move |it| (it, name)));
    let owners: FxHashMap<NodeRef, NodeRef> = declared.collect();
    let user_of = |reference: NodeRef| reference.ancestors().find_map(|around| owners.get(&around).copied());
    let mut used_by = names
        .iter()
        .flat_map(|&name| name.references().map(move |it| (it, name)))
        .map(|(it, name)| (user_of(it), name))
        .into_group_map();
    let (mut pending, mut live) = (used_by.remove(&None).unwrap_or_default(), FxHashSet::default());
    while let Some(name) = pending.pop() {
        live.insert(name);
        pending.extend(used_by.remove(&Some(name)).unwrap_or_default());
    }
    names.into_iter().filter(|name| !live.contains(name)).collect()
}

/// In source order, with those inside one another.
fn dead_symbols<'a>(index: &Index, document: &'a Document) -> Result<Vec<&'a Symbol>> {
    let unit = index.require(&document.path)?;
    let named = document.symbols().iter().filter_map(|symbol| Some((symbol.name.as_ref()?.start, symbol)));
    let by_name: FxHashMap<usize, &Symbol> = named.collect();
    let symbols_of = |name: NodeRef| -> Option<Vec<&'a Symbol>> {
        let others = unit.scoping().symbol_redeclarations(name.symbol()?).iter().map(|it| it.span.start as usize);
        others.chain([name.span().start]).unique().map(|start| by_name.get(&start).copied()).collect()
    };
    let mut names = candidates(index, unit);
    names.retain(|&name| symbols_of(name).is_some());
    let dead = unreachable(names).into_iter().filter_map(symbols_of).flatten();
    Ok(dead.sorted_by_key(|symbol| symbol.outer.start).collect())
}

fn outermost(mut symbols: Vec<&Symbol>) -> Vec<&Symbol> {
    symbols.dedup_by(|next, first| contains(&first.outer, &next.outer));
    symbols
}

pub fn fix_unused(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let path = &*operation.path;
    let document = batch.draft(path)?.document()?;
    steps::demand_parsed(&document)?;
    let (dead, needs, warnings) = with_index(batch.sources()?, |index| {
        let unit = index.require(path)?;
        let (dead, needs) = (dead_symbols(index, &document)?, Needs::of(index, unit));
        // Only a script's names can be used by a file that could not be read.
        let is_at_stake = unit.is_script() && dead.iter().any(|symbol| symbol.depth == 0);
        Result::Ok((dead, needs, if is_at_stake { report::skipped(index) } else { Vec::new() }))
    })?;
    let seen = &batch.draft(path)?.seen;
    dead.iter().try_for_each(|symbol| seen.demand_fresh(&document, symbol))?;
    let mut removed = outermost(dead.clone()).iter().map(|symbol| symbol.path.to_string()).unique().collect_vec();
    let mut change = steps::apart(&document, removals(&document, dead)?);
    while steps::apply(batch, operation, path, change)? {
        let rest = batch.draft(path)?.document()?;
        let dead = with_index(batch.sources()?, |index| dead_symbols(index, &rest))?;
        change = steps::apart(&rest, removals(&rest, dead)?);
    }
    removed.extend(drop_unused_imports(batch, operation, Some(&needs))?);
    let done =
        if removed.is_empty() { "nothing is unused".to_owned() } else { format!("removed {}", removed.join(", ")) };
    batch.notes.push(format!("fix_unused: {done}"));
    batch.warnings.extend(warnings);
    Ok(())
}

/// The changes that remove declarations, which are statements or parts of `const a = 1, b = 2`.
pub fn removals(document: &Document, symbols: Vec<&Symbol>) -> Result<Vec<Change>> {
    let with_node = |symbol| Ok((outer_node(document, symbol)?, symbol));
    let located: Vec<(Node, &Symbol)> = outermost(symbols).into_iter().map(with_node).collect::<Result<_>>()?;
    let list_of = |node: Node<'_>| node.parent().filter(|parent| nodes::is_declaration_list(*parent)).map(|it| it.id());
    let (mut statements, mut changes) = (Vec::<(Node, Span)>::new(), Vec::new());
    for group in located.chunk_by(|a, b| list_of(a.0).is_some() && list_of(a.0) == list_of(b.0)) {
        let Some((symbol, parent)) = group.first().and_then(|&(node, symbol)| Some((symbol, node.parent()?))) else {
            continue;
        };
        if !nodes::is_declaration_list(parent) {
            statements.push((parent, own_extent(document, &symbol.extent, &symbol.outer)));
        } else if let Some(block) = parent.parent().filter(|_| group.len() == parent.items().len()) {
            let own = document.span(parent);
            statements.push((block, own_extent(document, &document.with_comments(&own), &own)));
        } else {
            let list = List::of(document, parent);
            for (node, _) in group {
                let index = list.items.partition_point(|item| item.span.end <= node.start_byte());
                changes.push(remove_declarator(document, parent, &list, index)?);
            }
        }
    }
    changes.extend(remove_statements(document, statements.into_iter()));
    Ok(changes)
}
