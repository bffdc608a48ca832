//! `add_import`, where an import is a path with perhaps a name of its own.

use symbols::Document;
use text::{ErrorCode, Result, Text};

use super::{Imported, QUOTES, binding_of};
use crate::actions::file::{after_imports, insert_following};
use crate::block::braced;
use crate::{Change, Operation, Replacement, Shape, Side, given, lines};

/// The path in `value`, and the name for it in `name` or before it.
fn wanted(operation: &Operation) -> Result<(&str, Option<&str>)> {
    let value = operation.value("the path, as an import writes it")?;
    let (alias, path) = match value.split_whitespace().collect::<Vec<_>>().as_slice() {
        [path] => (given(&operation.name).map(str::trim), path.trim_matches(QUOTES)),
        [alias, path] if path.starts_with(QUOTES) && *alias != "import" => (Some(*alias), path.trim_matches(QUOTES)),
        ["import", path] => (given(&operation.name).map(str::trim), path.trim_matches(QUOTES)),
        _ => (None, ""),
    };
    if path.is_empty() || path.contains(QUOTES) || path.contains('\\') || given(&operation.new_code).is_some() {
        return ErrorCode::InvalidInput.fail(format!(
            "{} takes one path in `value`, and in `name` any name for it. It takes no `newCode` here.",
            operation.action
        ));
    }
    Ok((path, alias))
}

pub fn add_import(document: &Document, operation: &Operation) -> Result<Change> {
    let (spec, (path, alias)) = (&document.language.spec.editing.imports, wanted(operation)?);
    let (imports, name) = (Imported::all(document), alias.unwrap_or(binding_of(path)));
    if imports.iter().any(|old| old.path == path && old.binding() == name) {
        return Ok(Change::nothing("it is imported already"));
    }
    demand_free(document, &imports, name)?;
    let item =
        format!("{}{}", alias.map(|alias| format!("{alias} ")).unwrap_or_default(), spec.path.replace('$', path));
    let peers: Vec<&Imported> =
        imports.iter().filter(|old| !spec.ungrouped.has(old.path) && !spec.ungrouped.has(path)).collect();
    let Some(nearest) = nearest(&peers, path) else {
        return insert_following(document, after_imports(document), &spec.statement.replace('$', &item));
    };
    // Paths of another host stand in a paragraph of their own.
    let gap = usize::from(has_host(path) != has_host(nearest.path));
    let goes_first = if gap == 0 { path < nearest.path } else { !has_host(path) };
    let side = if goes_first { Side::Before } else { Side::After };
    let extent = braced::extent_of(document, nearest.statement);
    if nearest.block.parent().is_some() {
        return Ok(match document.text.begins_line(extent.start) {
            true => lines::insert(document, &extent, side, &item, gap).into(),
            false => braced::Braced::of(document, nearest.block, extent.start).insert_apart(None, &item, 0),
        });
    }
    let is_alone = peers.len() == 1 && extent.end == document.span(nearest.statement).end;
    let Some(group) = spec.group.as_ref().filter(|_| is_alone) else {
        return Ok(lines::insert(document, &extent, side, &spec.statement.replace('$', &item), gap).into());
    };
    let (old, unit) = (document.source(nearest.node), document.unit());
    let (first, second) = if side == Side::Before { (&*item, old) } else { (old, &*item) };
    let items = format!("{unit}{first}{}{unit}{second}", "\n".repeat(gap + 1));
    Ok(Replacement::new(document.span(nearest.statement), group.replace('$', &items)).shaped(Shape::Node).into())
}

fn has_host(path: &str) -> bool {
    path.split('/').next().is_some_and(|first| first.contains('.'))
}

/// The import to stand beside: of those with the most folders in common, the next in order.
fn nearest<'a>(imports: &[&'a Imported<'a>], path: &str) -> Option<&'a Imported<'a>> {
    let likeness = |old: &Imported| {
        let shared = old.path.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count();
        (has_host(old.path) == has_host(path), if has_host(path) { shared } else { 0 })
    };
    let most = imports.iter().map(|old| likeness(old)).max()?;
    let mut alike = imports.iter().copied().filter(|old| likeness(old) == most);
    match most.0 {
        true => alike.clone().find(|old| path < old.path).or(alike.next_back()),
        false if has_host(path) => alike.next_back(),
        false => alike.next(),
    }
}

fn demand_free(document: &Document, imports: &[Imported], name: &str) -> Result<()> {
    let imported = imports.iter().find(|old| old.binding() == name).map(|old| old.node.start_byte());
    let declared = || document.symbols().iter().find(|symbol| *symbol.path == *name).map(|symbol| symbol.outer.start);
    let binds = name != "." && !document.language.spec.editing.declarations.repeatable_names.has(name);
    let Some(offset) = imported.or_else(declared).filter(|_| binds) else { return Ok(()) };
    let line = document.lines().line_of(offset);
    ErrorCode::Conflict.fail(format!("`{name}` is taken, at line {line}. Give the import another name in `name`."))
}
