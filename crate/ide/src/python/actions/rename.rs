//! `rename`: a name and its uses in this file, by scope.

use edit::{ANY, Action, Batch, Change, Operation, Replacement, Run, SymbolAction, Target};
use symbols::{Document, Kind, address};
use syntax::python::is_name;
use syntax::python::scopes::{MODULE, Name, Role, ScopeKind};
use text::error::{ErrorCode, Result};
use text::{Span, Text};

use crate::python::references::{Finder, References};

pub const RENAME: Action = Action { name: "rename", run: Run::Batch(run) };

/// Symbols that are one variable, such as a getter and its setter, are not ambiguous for a rename.
fn first_of_one_variable(document: &Document, operation: &Operation) -> Option<String> {
    let error = address::resolve(document, operation.name.as_deref()?, operation.target, |_| true).err()?;
    let candidates = error.details.candidates.filter(|_| error.code == ErrorCode::AmbiguousSymbol)?;
    let mut symbols = document.symbols().iter().filter(|symbol| candidates.contains(&symbol.address()));
    let first = symbols.next()?;
    let found = Finder::new(document).of(first)?;
    let are_one = symbols.all(|other| other.name.as_ref().is_some_and(|name| found.sure.contains(name)));
    are_one.then(|| format!("{}#{}", first.path, first.ordinal))
}

fn run(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let document = batch.draft(&operation.path)?.document()?;
    let name = first_of_one_variable(&document, operation).or_else(|| operation.name.clone());
    let action = SymbolAction::new(ANY, rename).on_overload_sets();
    edit::run::run_on_symbol(batch, &Operation { name, ..operation.clone() }, &action)
}

fn is_renamed(found: &References, name: &Name) -> bool {
    found.sure.binary_search_by_key(&name.span.start, |span| span.start).is_ok()
}

/// Python mangles such a name inside a class.
fn is_private(word: &str) -> bool {
    word.starts_with("__") && !word.ends_with("__")
}

/// The first place where the new name would collide, or change what some name means.
fn clash(finder: &Finder, found: &References, new: &str) -> Option<(Span, &'static str)> {
    let before = &finder.scopes;
    let is_home = |scope| found.homes.contains(&scope) || found.family.contains(&scope);
    if let Some(taken) = before.names.iter().find(|name| name.word == new && is_home(before.resolve(name))) {
        return Some((taken.span.clone(), "that name is in use in the same scope"));
    }
    if let Some(taken) = finder.inherited(&found.family, new) {
        return Some((taken, "the class has a member of that name"));
    }
    let after = before.respelled(|name| is_renamed(found, name), new);
    let mut pairs = before.names.iter().zip(&after.names).filter(|(_, name)| name.word == new);
    if let Some((name, _)) = pairs.find(|(old, name)| before.resolve(old) != after.resolve(name)) {
        return Some((name.span.clone(), "one name would hide the other"));
    }
    // A private name is another name in each class.
    let class_at = |span: &Span| {
        let classes =
            before.scopes.iter().filter(|it| it.kind == ScopeKind::Class && it.node.start_byte() < span.start);
        let bodies = classes
            .filter_map(|it| it.node.child_by_field_name("body"))
            .filter(|it| it.byte_range().contains(&span.start));
        bodies.map(|body| body.start_byte()).max()
    };
    let own_class = class_at(found.sure.first().filter(|_| is_private(new))?);
    let stray = found.sure.iter().find(|span| class_at(span) != own_class)?;
    Some((stray.clone(), "Python would mangle a name with two leading underscores differently"))
}

fn rename(target: &Target) -> Result<Change> {
    let (document, symbol) = (target.document, target.symbol);
    let new = target.operation.value("the new name")?;
    if !is_name(new) {
        return ErrorCode::InvalidInput
            .fail(format!("`{new}` is no Python name. Give a plain identifier that is not a keyword."));
    }
    if symbol.kind == Kind::Constructor {
        return Err(target.unsupported("is a constructor, whose name is fixed. Rename the class."));
    }
    let finder = Finder::new(document);
    let (found, name) =
        finder.of(symbol).zip(symbol.name.as_ref()).ok_or_else(|| target.unsupported("has no name."))?;
    let old = document.part(name);
    if old == new {
        return Ok(Change::nothing("it has that name already"));
    }
    let is_imported = |span: &Span| finder.scopes.name_at(span.start).is_some_and(|name| name.role == Role::Import);
    let package = found.sure.iter().find(|span| is_imported(span) && document.text.after(span.end).starts_with('.'));
    let package = package.map(|span| (span.clone(), "an import of a package binds the old name"));
    if let Some((span, why)) = clash(&finder, &found, new).or(package) {
        let line = document.lines().line_of(span.start);
        let message =
            format!("`{}` cannot be renamed to `{new}`: {why}, at line {line}. Choose another name.", symbol.address());
        return Err(ErrorCode::Conflict.error(message).with(|details| details.line = Some(line)));
    }
    let respell = |span: &Span| {
        Replacement::new(span.clone(), if is_imported(span) { format!("{old} as {new}") } else { new.to_owned() })
    };
    let mut change = Change::from(found.sure.iter().map(respell).collect::<Vec<_>>());
    for span in &found.uncertain {
        let line = document.lines().line_of(span.start);
        let code = text::shorten(document.part(&document.lines().span_of(line, line)).trim(), 100);
        change = change.warning(format!(
            "{}:{line}: this `{old}` was left, since only types could tell what it is: {code}",
            document.path
        ));
    }
    change.warnings.dedup();
    let is_public = found.homes.contains(&MODULE) || !found.family.is_empty();
    Ok(change.noting(format!(
        "{} places{}",
        found.sure.len(),
        if is_public { "; uses in other files are not changed" } else { "" }
    )))
}
