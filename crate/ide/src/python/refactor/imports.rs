//! Writing Python's imports: the name of a module, and taking names out of a `from` statement.

use edit::actions::imports::Imported;
use edit::{Change, Operation, Replacement, block};
use itertools::Itertools;
use symbols::scopes::{MODULE, Role};
use symbols::{Document, Scopes};
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, Text};
use workspace::Sources;
use workspace::paths::{file_name, folder_of, folders_above, inside};

use crate::javascript::actions::imports::steps;
use crate::project_batch::ProjectBatch;
use crate::python::references::project::{Meaning, Module, Modules, find_module, with_modules};

/// The path of the module without its ending, or of the package's folder.
pub fn stem_of(path: &str) -> &str {
    let stem = path.rsplit_once('.').filter(|_| file_name(path).contains('.')).map_or(path, |(stem, _)| stem);
    if file_name(stem) == "__init__" { folder_of(stem) } else { stem }
}

fn is_package(sources: &Sources, folder: &str) -> bool {
    sources.text(&inside(folder, "__init__.py")).is_some()
}

/// The folder from which the file is imported by its full name.
pub fn root_of<'p>(sources: &Sources, path: &'p str) -> &'p str {
    folders_above(path).filter(|it| !it.is_empty() && is_package(sources, it)).last().map_or(folder_of(path), folder_of)
}

fn relative_name(importer: &str, stem: &str) -> Option<String> {
    let (levels, base) = folders_above(importer).find_position(|it| workspace::scope::is_under(stem, it))?;
    Some(".".repeat(levels + 1) + &stem.after(base.len()).trim_start_matches('/').replace('/', "."))
}

/// How the importer names the module or package at `stem`, in the manner of `like`, which led to `old_stem`.
pub fn name_for(sources: &Sources, importer: &str, stem: &str, like: &str, old_stem: &str) -> Option<String> {
    let shared = folders_above(importer).find(|it| workspace::scope::is_under(stem, it))?;
    let old_shared = folders_above(old_stem).chain([old_stem]).any(|it| it == shared && !it.is_empty());
    // A relative import cannot climb out of the top package.
    if like.starts_with('.') && (is_package(sources, shared) || old_shared && file_name(shared) != "src") {
        return relative_name(importer, stem)
            .filter(|name| name.split('.').all(|it| it.is_empty() || syntax::python::is_name(it)));
    }
    let old_root = old_stem.strip_suffix(&like.replace('.', "/")).map(|it| it.trim_end_matches('/'));
    let file = format!("{stem}/_.py");
    let roots = old_root.into_iter().chain([root_of(sources, &file).trim_end_matches(stem)]).chain(folders_above(stem));
    let names = roots
        .filter(|root| workspace::scope::is_under(stem, root))
        .map(|root| stem.after(root.len()).trim_start_matches('/').replace('/', "."));
    let leads_there = |name: &String| {
        find_module(sources, importer, name).map_or_else(|| sources.has_folder(stem), |it| stem_of(&it) == stem)
    };
    names.filter(|name| name.split('.').all(syntax::python::is_name)).find(leads_there)
}

pub fn unnamed(path: &str) -> text::Error {
    ErrorCode::InvalidInput.error(format!("Python could not import {path}: each part of its path must be a name, on the importers' search path. Choose another."))
}

/// Takes items out of one statement that keeps others. The comment on an item's own line goes with it.
fn without_items(document: &Document, all: &[&Imported], is_going: impl Fn(&Imported) -> bool) -> Vec<Replacement> {
    let text = &*document.text;
    let last_kept = all.iter().rposition(|it| !is_going(it)).unwrap_or(0);
    let removal = |(index, item): (usize, &&Imported)| {
        let (own, line_end) = (item.node.byte_range(), text.line_end(item.node.end_byte()));
        let rest = text.part(own.end..line_end).trim_start().trim_start_matches(',').trim_start();
        match all.get(index + 1).filter(|_| index < last_kept) {
            _ if text.begins_line(own.start)
                && (rest.is_empty() || rest.starts_with('#'))
                && item.statement.child_of_kind("(").is_some() =>
            {
                text.line_start(own.start)..text.next_line_start(own.end)
            }
            Some(next) => own.start..next.node.start_byte(),
            None => all.get(index.saturating_sub(1)).map_or(own.start, |it| it.node.end_byte())..own.end,
        }
    };
    let spans = all.iter().enumerate().filter(|(_, it)| is_going(it)).map(removal);
    spans
        .coalesce(|a, b| if b.start < a.end { Ok(a.start.min(b.start)..a.end.max(b.end)) } else { Err((a, b)) })
        .map(Replacement::delete)
        .collect()
}

fn items_of<'i, 'a>(all: &'i [Imported<'a>], statement: Node) -> Vec<&'i Imported<'a>> {
    all.iter().filter(|it| it.statement == statement).collect()
}

/// Gives each of these items of one `from` statement another module, and perhaps other code.
pub fn reroute(document: &Document, all: &[Imported], moved: &[(&Imported, String, String)]) -> Vec<Replacement> {
    let Some((first, module, _)) = moved.first() else { return Vec::new() };
    let (items, text) = (items_of(all, first.statement), &*document.text);
    let is_emptied = items.len() == moved.len();
    let (staying, leaving): (Vec<_>, Vec<_>) = moved.iter().partition(|(_, other, _)| {
        other == first.path || is_emptied && other == module && moved.iter().all(|it| it.1 != first.path)
    });
    let mut replacements = staying
        .iter()
        .filter(|(it, _, code)| it.name.is_some() && document.source(it.node) != code)
        .map(|(it, _, code)| Replacement::new(it.node.byte_range(), code))
        .collect_vec();
    replacements.extend(
        staying.first().filter(|it| it.1 != first.path).map(|it| Replacement::new(first.source.byte_range(), &it.1)),
    );
    replacements.extend(without_items(document, &items, |it| leaving.iter().any(|(own, ..)| own.node == it.node)));
    let own = document.span(first.statement);
    let is_alone = text.begins_line(own.start) && !text.after(own.end).trim_start_matches(' ').starts_with(';');
    // A comment such as `# noqa` at the end of the line holds for each name.
    let trailing = text.part(own.end..text.line_end(own.end));
    for (module, group) in &leaving.iter().sorted_by_key(|it| &it.1).chunk_by(|it| &it.1) {
        let line = format!("from {module} import {}", group.map(|it| &it.2).join(", "));
        replacements.push(match is_alone {
            true => {
                Replacement::insert(text.line_end(own.end), format!("\n{}{line}{trailing}", text.indent_at(own.start)))
            }
            false => Replacement::insert(own.end, format!("; {line}")),
        });
    }
    replacements
}

/// Removes the item at the offset, and its statement if it has no other.
pub fn remove_at(document: &Document, offset: usize) -> Option<Change> {
    let all = Imported::all(document);
    let own = all.iter().find(|it| it.node.byte_range().contains(&offset))?;
    let items = items_of(&all, own.statement);
    Some(match items.len() {
        1 => block::remove(document, [(own.block, block::braced::extent_of(document, own.statement))]),
        _ => without_items(document, &items, |it| it.node == own.node).into(),
    })
}

/// The names that the module imports and uses.
pub fn used_imports(document: &Document) -> Vec<String> {
    let finder = crate::python::references::PythonFinder::new(document);
    let scopes: &Scopes = symbols::references::Finder::scopes(&finder);
    let used =
        scopes.names.iter().filter(|it| matches!(it.role, Role::Use | Role::Quoted) && scopes.resolve(it) == MODULE);
    let imported = Imported::all(document).iter().map(Imported::binding).collect_vec();
    used.map(|it| it.word).unique().filter(|word| imported.contains(word)).map(str::to_owned).collect()
}

/// Whether another file takes the name from this module.
fn is_passed_on<'a>(modules: &Modules<'a>, own: &Module<'a>, word: &str) -> bool {
    let takes_it = |other: &&Module<'a>| {
        let names_it = |import: &Imported<'a>| match import.name {
            Some(name) if name != word => {
                matches!(modules.imported(other, import), Meaning::Module { file, .. } if file == Some(own.path))
                    && other.document.text.contains(&format!("{}.{word}", import.binding()))
            }
            Some(_) => modules.file_of(other.path, import.path) == Some(own.path),
            None => modules.file_of(other.path, import.path) == Some(own.path) && !other.scopes().binds(MODULE, word),
        };
        other.path != own.path
            && (other.imports.iter().any(names_it)
                || other.document.text.contains(&format!("{}.{word}", crate::impact::module_name(own.path))))
    };
    !own.listed(word).is_empty() || modules.modules_with(word).iter().any(takes_it)
}

/// Removes the imports whose names were used, are so no longer, and are wanted by no other file.
pub fn drop_freed(batch: &mut ProjectBatch, operation: &Operation, path: &str, used_before: &[String]) -> Result<()> {
    let mut freed = used_before.to_vec();
    let used_now = used_imports(&*batch.draft(path)?.document()?);
    freed.retain(|it| !used_now.contains(it));
    if freed.is_empty() {
        return Ok(());
    }
    with_modules(&batch.sources()?, |modules| {
        modules.require(path).map(|own| freed.retain(|word| !is_passed_on(modules, own, word)))
    })?;
    let remove_one = |document: &Document| {
        let is_plain = |it: &&Imported| {
            it.block == document.root()
                || it.block.items().len() > 1 && it.block.parent().is_some_and(|it| it.kind() == "if_statement")
        };
        let first = Imported::all(document)
            .iter()
            .filter(is_plain)
            .find(|it| freed.iter().any(|word| word == it.binding()))
            .map(|it| it.node.start_byte());
        Ok(first.and_then(|offset| remove_at(document, offset)).unwrap_or_default())
    };
    while steps::edit(batch, operation, path, remove_one)? {}
    Ok(())
}
