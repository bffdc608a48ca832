//! `fix_unused`, and which imports a file does not use.

use edit::{Change, Operation, Target};
use itertools::Itertools;
use oxc_ast::AstKind;
use oxc_ast::AstType::{self, *};
use symbols::{Document, Found, Symbol};
use syntax::javascript::nodes;
use text::{Result, Text, contains};
use workspace::paths::is_declaration_file;

use super::analysis::{Index, NodeRef, Reach, Unit, range, with_index, with_unit, word_offsets};
use super::report;
use crate::javascript::actions::imports::{Import, remove_bindings, steps};
use crate::javascript::actions::remove::remove;
use crate::project_batch::ProjectBatch;

/// What compiled JSX calls, unless a pragma names something else.
const JSX_FACTORIES: &[&str] = &["React", "h", "Fragment", "jsx", "createElement"];

/// Whether a name is used where scopes do not look: by JSX, in the types of a doc comment, in broken code.
fn is_used_unseen<'i>(unit: &'i Unit<'i>, name: &str) -> bool {
    let has_jsx = || unit.nodes().any(|node| node.is_any(&[JSXElement, JSXFragment]));
    let in_comment = |comment: &str| comment.contains("@jsx") && word_offsets(comment, name).next().is_some();
    (JSX_FACTORIES.contains(&name) && has_jsx())
        || !unit.unparsed_offsets(name).is_empty()
        || !unit.in_doc_braces(name).is_empty()
        || unit.semantic.comments().iter().any(|comment| in_comment(unit.text.part(range(comment.span))))
}

/// Those of the top-level names that nothing in the file uses.
pub fn unused_among(document: &Document, mut names: Vec<String>) -> Result<Vec<String>> {
    with_unit(document, |_, unit| {
        let is_unreferenced = |name: NodeRef| name.references().next().is_none() && name.declarations().count() == 1;
        names.retain(|name| unit.top_binding(name).is_some_and(is_unreferenced));
        names.retain(|name| !is_used_unseen(unit, name) && unit.unbound(name).is_empty());
        Ok(names)
    })
}

/// Removes the unused imports, and gives their names.
pub fn drop_unused_imports(batch: &mut ProjectBatch, operation: &Operation) -> Result<Vec<String>> {
    let document = batch.draft(&operation.path)?.document()?;
    let mut imports = Import::all(&document);
    // What `...rest` holds depends on the names beside it.
    imports.retain(|import| !import.braces.is_some_and(|braces| document.source(braces).contains("...")));
    let unused = unused_among(&document, imports.iter().flat_map(|import| import.locals(&document)).collect())?;
    remove_bindings(batch, operation, &operation.path, &unused)?;
    Ok(unused)
}

/// Whether running the declaration, as opposed to calling what it declares, can have an effect.
fn has_effects(declaration: NodeRef) -> bool {
    const CALLS: &[AstType] = &[CallExpression, TaggedTemplateExpression, ImportExpression, SpreadElement, StaticBlock];
    const STEPS: &[AstType] = &[AwaitExpression, YieldExpression, AssignmentExpression, UpdateExpression];
    let is_deferred = |node: NodeRef| {
        node.ancestors().take_while(|around| around.id >= declaration.id).any(|around| match around.kind() {
            AstKind::PropertyDefinition(field) => {
                !field.r#static && field.value.as_ref().is_some_and(|value| node.id >= value.node_id())
            }
            _ => around.is_function(),
        })
    };
    let is_collection = |class: NodeRef| {
        class.symbol().is_none() && matches!(class.name(), Some("Map" | "Set" | "WeakMap" | "WeakSet"))
    };
    let acts = |node: NodeRef| match node.kind() {
        AstKind::NewExpression(new) => !(is_collection(node.first_child()) && new.arguments.is_empty()),
        AstKind::UnaryExpression(unary) => unary.operator.is_delete(),
        kind => kind.is_member_expression_kind() || node.is_any(CALLS) || node.is_any(STEPS),
    };
    declaration.descendants().any(|node| node.is(Decorator) || acts(node) && !is_deferred(node))
}

fn is_removable(declaration: NodeRef) -> bool {
    let statement = match (declaration.kind(), declaration.parent().kind()) {
        (AstKind::VariableDeclarator(declarator), AstKind::VariableDeclaration(list))
            if declarator.id.is_binding_identifier() && !list.kind.is_using() =>
        {
            declaration.parent()
        }
        // As an expression, a function or a class would not stand in a block.
        _ if declaration.is_any(&[
            Function,
            Class,
            TSTypeAliasDeclaration,
            TSInterfaceDeclaration,
            TSEnumDeclaration,
        ]) =>
        {
            declaration
        }
        _ => return false,
    };
    // An exported declaration stands in an `export`, and one in a namespace may be seen by its other blocks.
    statement.parent().is_any(&[Program, FunctionBody, BlockStatement]) && !has_effects(declaration)
}

/// Takes out the names that are used outside the declarations of those that stay.
fn drop_live(dead: &mut Vec<NodeRef>) {
    loop {
        let spans = dead.iter().flat_map(|name| name.declarations()).map(NodeRef::span);
        let mut spans = spans.sorted_by_key(|span| span.start).collect_vec();
        spans.dedup_by(|inner, outer| contains(outer, inner));
        let is_in_dead_code = |node: NodeRef| {
            let at = node.span().start;
            spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.start <= at)
        };
        if dead.extract_if(.., |name| !name.references().all(is_in_dead_code)).count() == 0 {
            return;
        }
    }
}

/// Where the names begin of the declarations that only other such declarations use.
fn dead_names<'i>(unit: &'i Unit<'i>, spared: &[String]) -> Vec<usize> {
    if is_declaration_file(unit.path) || !unit.unbound("eval").is_empty() {
        return Vec::new();
    }
    let is_spared = |name: &NodeRef| name.is_top_level() && spared.iter().any(|kept| name.name() == Some(kept));
    let mut dead = unit.nodes().filter(|node| node.is(BindingIdentifier)).unique_by(|name| name.symbol()).collect_vec();
    dead.retain(|name| name.symbol().is_some() && name.declarations().all(is_removable) && !is_spared(name));
    // The second question is slow, so it is asked of as few as can be.
    drop_live(&mut dead);
    dead.retain(|name| !is_used_unseen(unit, name.name().unwrap_or_default()));
    drop_live(&mut dead);
    let others = dead.iter().flat_map(|name| name.symbol()).flat_map(|it| unit.scoping().symbol_redeclarations(it));
    others.map(|other| other.span.start as usize).chain(dead.iter().map(|name| name.span().start)).collect()
}

fn dead_symbols<'a>(document: &'a Document, spared: &[String]) -> Result<Vec<&'a Symbol>> {
    let dead = with_unit(document, |_, unit| Ok(dead_names(unit, spared)))?;
    let is_dead = |symbol: &&Symbol| symbol.name.as_ref().is_some_and(|name| dead.contains(&name.start));
    Ok(document.symbols().iter().filter(is_dead).collect())
}

/// The top-level names of a script that other scripts use as globals.
fn used_by_other_scripts(index: &Index, path: &str) -> Result<(Vec<String>, Vec<String>)> {
    let globals = index.require(path)?.top_bindings().filter(|&name| index.reach(name) == Reach::Global);
    let is_shared =
        |name: &&str| index.units_with(name).iter().any(|it| it.path != path && !it.unbound(name).is_empty());
    Ok((globals.filter_map(NodeRef::name).filter(is_shared).map(str::to_owned).collect(), report::skipped(index)))
}

pub fn fix_unused(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let path = &*operation.path;
    let document = batch.draft(path)?.document()?;
    let (spared, warnings) = match with_unit(&document, |_, unit| Ok(unit.is_script()))? {
        true => with_index(batch.sources()?, |index| used_by_other_scripts(index, path))?,
        false => Default::default(),
    };
    let mut removed: Vec<String> = Vec::new();
    for symbol in dead_symbols(&document, &spared)? {
        batch.draft(path)?.seen.demand_fresh(&document, symbol)?;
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
pub fn removal(document: &Document, operation: &Operation, symbol: &Symbol) -> Result<Change> {
    let found = &Found { symbol: symbol.clone(), overloads: Vec::new() };
    let hooks = crate::languages::hooks(document.language);
    let change = remove(&Target { document, operation, symbol, found, hooks })?;
    Ok(Change { notes: Vec::new(), warnings: Vec::new(), ..change })
}

fn removals(document: &Document, operation: &Operation, spared: &[String]) -> Result<Vec<Change>> {
    let mut symbols = dead_symbols(document, spared)?;
    // Of `const a = 1, b = 2` one goes in each round, so that the last takes the statement with it.
    let list_of = |symbol: &Symbol| {
        let parent = document.node_at(&symbol.node).ok()?.parent()?;
        (symbol.outer == symbol.node && nodes::is_declaration_list(parent)).then_some(parent)
    };
    symbols.dedup_by(|next, first| {
        contains(&first.outer, &next.outer) || list_of(first).is_some() && list_of(first) == list_of(next)
    });
    symbols.into_iter().map(|symbol| removal(document, operation, symbol)).collect()
}
