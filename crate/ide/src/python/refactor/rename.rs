//! `rename_global` in Python.

use edit::actions::rename::clash;
use edit::{Operation, Replacement, UncertainPlace};
use symbols::references::{Finder, References};
use symbols::scopes::MODULE;
use symbols::{Document, Kind};
use syntax::python::is_name;
use text::{Error, ErrorCode, Result, Span};

use super::{place, unsearched};
use crate::javascript::actions::imports::steps;
use crate::project_batch::ProjectBatch;
use crate::python::references::project::{FileUses, Meaning, Module, Modules, Subject, Uses, with_modules};

#[derive(Default)]
struct Renaming {
    files: Vec<(String, String, Vec<Replacement>)>,
    left: Vec<UncertainPlace>,
    warnings: Vec<String>,
    old: String,
}

fn conflict(module: &Module, offset: usize, new: &str, why: &str) -> Error {
    let line = module.document.lines().line_of(offset);
    let message = format!("It cannot be renamed to `{new}`: {why}, at {}:{line}. Choose another name.", module.path);
    ErrorCode::Conflict.error(message).in_file(module.path).with(|details| details.line = Some(line))
}

/// What the scopes of the files with uses do not show: star imports, and members of bases and subclasses.
fn demand_free<'a>(modules: &Modules<'a>, subject: Subject<'a>, uses: &Uses<'a>, new: &str) -> Result<()> {
    for module in modules.modules_with(new) {
        let taken = match subject {
            Subject::Global(id) if modules.variable(module, MODULE, id.word) == Some(Meaning::Declared(id)) => {
                module.scopes().occurrences(MODULE, new).next().map(|it| it.span.start)
            }
            Subject::Member(_) => modules.namesake_among(module, &uses.family, new),
            _ => None,
        };
        taken.map_or(Ok(()), |offset| Err(conflict(module, offset, new, "that name is in use")))?;
    }
    let Subject::Global(id) = subject else { return Ok(()) };
    for (module, file) in uses.files.iter().filter_map(|(path, file)| Some((modules.module(path)?, file))) {
        let Some(first) = file.sure.first().filter(|_| file.homes.contains(&MODULE)) else { continue };
        let is_starred = !module.scopes().binds(MODULE, id.word);
        if is_starred && new.starts_with('_') && modules.module(id.path).is_some_and(|it| it.listed(id.word).is_empty())
        {
            return Err(conflict(
                module,
                first.start,
                new,
                "`import *` would leave out a name with a leading underscore",
            ));
        }
        if !module.scopes().binds(MODULE, new) && modules.variable(module, MODULE, new).is_some() {
            return Err(conflict(module, first.start, new, "`import *` brings that name in too"));
        }
    }
    Ok(())
}

fn respelled(module: &Module, file: &FileUses, new: &str) -> Vec<Replacement> {
    let one = |span: &Span| {
        let is_import = module.import_at(span.start).is_some_and(|it| it.name.is_some());
        let code = match file.other_imports.contains(span) || !is_import {
            true => module.finder.respell(span, new),
            false => new.to_owned(),
        };
        // `from m import old as new` says it twice afterwards, unless it did so before, to export the name.
        let said_twice =
            module.import_at(span.start).filter(|it| it.alias == Some(new) && it.node.start_byte() == span.start);
        Replacement::new(said_twice.map_or(span.clone(), |it| it.node.byte_range()), code)
    };
    let kept = file
        .only_imported
        .iter()
        .map(|span| Replacement::new(span.clone(), format!("{new} as {}", module.document.part(span))));
    file.sure.iter().map(one).chain(kept).collect()
}

fn plan<'a>(
    modules: &Modules<'a>,
    document: &Document,
    operation: &Operation,
    includes_uncertain: bool,
) -> Result<Renaming> {
    let (home, symbol) =
        modules.find(document, operation.name("the symbol's address, as outline gives it")?, operation.target)?;
    let new = operation.value("the new name")?;
    if !is_name(new) {
        return ErrorCode::InvalidInput
            .fail(format!("`{new}` is no Python name. Give a plain identifier that is not a keyword."));
    }
    let Some(own) = symbol.name.as_ref().filter(|_| symbol.kind != Kind::Constructor) else {
        return ErrorCode::UnsupportedAction
            .fail(format!("rename_global does not apply to `{}`: it has no name of its own.", symbol.address()));
    };
    let mut renaming = Renaming { old: home.document.part(own).to_owned(), ..Renaming::default() };
    if renaming.old == new {
        return Ok(renaming);
    }
    let (subject, mut uses) = (modules.subject(home, &symbol), modules.typed_uses(home, &symbol, false)?);
    demand_free(modules, subject, &uses, new)?;
    if let Subject::Member(id) = subject {
        renaming.left.extend(
            modules
                .library_base(&uses.family, id.word)
                .map(|base| place(home, own.start, &format!("it may override a member of `{base}`"))),
        );
    }
    for (path, file) in &mut uses.files {
        let module = modules.require(path)?;
        if includes_uncertain {
            file.sure.extend(file.uncertain.drain(..).map(|(span, _)| span));
            file.sure.sort_by_key(|span| span.start);
        }
        let is_member = matches!(subject, Subject::Member(_))
            || symbol.path.contains('.') && symbol.kind != Kind::Parameter && subject == Subject::Local;
        let found =
            References { homes: file.homes.clone(), sure: file.sure.clone(), is_member, ..References::default() };
        // The finder borrows the new name for as long as its file, so it needs one of its own.
        let finder = crate::python::references::PythonFinder::new(module.document);
        let is_alias_to_be = |span: &Span| {
            module.import_at(span.start).is_some_and(|it| it.alias == Some(new) && it.name == Some(&renaming.old))
        };
        if let Some((span, why)) = clash(&finder, &found, own, new).filter(|(span, _)| !is_alias_to_be(span)) {
            return Err(conflict(module, span.start, new, why));
        }
        let effects = finder.side_effects(&symbol, &found, new).into_iter().filter(|_| *path == home.path);
        renaming.warnings.extend(
            effects.map(|(span, effect)| format!("{path}:{}: {effect}", module.document.lines().line_of(span.start))),
        );
        renaming.left.extend(file.uncertain.iter().map(|(span, reason)| place(module, span.start, reason)));
        renaming.files.push(((*path).to_owned(), module.document.text.to_string(), respelled(module, file, new)));
    }
    renaming.files.retain(|(.., replacements)| !replacements.is_empty());
    renaming.left.extend(unsearched(modules));
    Ok(renaming)
}

pub fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    let document = batch.draft(&operation.path)?.document()?;
    let renaming =
        with_modules(&batch.sources()?, |modules| plan(modules, &document, operation, batch.includes_uncertain))?;
    batch.require(renaming.files.iter().map(|(path, ..)| path.as_str()))?;
    batch.leave(renaming.left);
    let count: usize = renaming.files.iter().map(|(.., replacements)| replacements.len()).sum();
    for (path, text, replacements) in renaming.files {
        steps::demand_text(batch, &path, &text)?;
        steps::apply(batch, operation, &path, replacements.into())?;
    }
    let places = if count == 1 { "place" } else { "places" };
    batch.notes.push(format!(
        "rename_global {} to {}: {count} {places}",
        renaming.old,
        operation.value("the new name")?
    ));
    batch.warnings.extend(renaming.warnings);
    Ok(())
}
