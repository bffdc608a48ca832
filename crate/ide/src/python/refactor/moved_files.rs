//! The imports that must follow when Python modules move.

use edit::Replacement;
use edit::actions::imports::Imported;
use itertools::Itertools;
use symbols::scopes::Role;
use text::{Span, Text, last_name};
use workspace::Sources;
use workspace::paths::{file_name, folder_of, folders_above, inside};
use workspace::scope::is_under;

use super::imports::{name_for, reroute, stem_of};
use crate::file_actions::{Mending, Mendings, Move};
use crate::python::references::project::{Meaning, Module, Modules, find_module, is_python, with_modules};

const NO_NAME: &str = "Python has no name for the new place from here";

struct Mender<'m, 'a> {
    moving: &'m Move<'m>,
    modules: &'m Modules<'a>,
    after: &'m Sources<'m>,
    module: &'m Module<'a>,
    /// The file's path after the move.
    path: String,
    mending: Mending,
}

impl<'a> Mender<'_, 'a> {
    /// The stems that the name led to before the move and leads to after it. A package may be only a folder.
    fn stems(&self, written: &str) -> Option<(String, String)> {
        if let Some(file) = self.modules.file_of(self.module.path, written) {
            return Some((stem_of(file).to_owned(), stem_of(&self.moving.apply(file)).to_owned()));
        }
        let below = written.trim_start_matches('.').replace('.', "/");
        let within = |folder: &str| if below.is_empty() { folder.to_owned() } else { inside(folder, &below) };
        let folder = match (written.len() - below.len()).checked_sub(1) {
            Some(levels) => Some(within(folders_above(self.module.path).nth(levels)?)),
            None => ["", "src"].into_iter().map(within).find(|it| self.modules.sources.has_folder(it)),
        };
        folder.map(|it| (it.clone(), self.moving.apply(&it)))
    }

    /// What the module's name must read now. An error says that there is no such name.
    fn renamed(&self, written: &str) -> Result<String, ()> {
        let Some((old, new)) = self.stems(written) else { return Ok(written.to_owned()) };
        let is_unmoved =
            old == new && (!written.starts_with('.') || folder_of(&self.path) == folder_of(self.module.path));
        if find_module(self.after, &self.path, written).map_or(is_unmoved, |it| stem_of(&it) == new) {
            return Ok(written.to_owned());
        }
        name_for(self.after, &self.path, &new, written, &old).ok_or(())
    }

    /// The module and the code of an item of a `from` statement, which may itself be a module that moved.
    fn item(&self, import: &Imported<'a>) -> Result<(String, String), ()> {
        let own = self.module.document.source(import.node).to_owned();
        let Some(name) = import.name else { return Ok((self.renamed(import.path)?, own)) };
        let dotted = format!("{}{}{name}", import.path, if import.path.ends_with('.') { "" } else { "." });
        let submodule = self.modules.file_of(self.module.path, &dotted);
        let is_module =
            matches!(self.modules.imported(self.module, import), Meaning::Module { file, .. } if file == submodule);
        if !is_module
            || self.stems(&dotted).is_none_or(|(old, new)| {
                old == new || !is_under(self.moving.from, &old) && old != stem_of(self.moving.from)
            })
        {
            return Ok((self.renamed(import.path)?, own));
        }
        let whole = self.renamed(&dotted)?;
        let (new, binding) = (last_name(&whole), import.binding());
        let package = whole.before(whole.len() - new.len());
        let package = if package.trim_matches('.').is_empty() { package } else { package.trim_end_matches('.') };
        Ok((
            package.to_owned(),
            if new == binding && import.alias.is_none() { new.to_owned() } else { format!("{new} as {binding}") },
        ))
    }

    fn mend_from(&mut self, items: &[Imported<'a>]) {
        let Some(first) = items.first() else { return };
        let Ok(new) = items
            .iter()
            .map(|it| self.item(it).map(|(module, code)| (it, module, code)))
            .collect::<Result<Vec<_>, ()>>()
        else {
            return self.mending.left.push((first.source.start_byte(), NO_NAME));
        };
        // A module that is now at the top has no package to be imported from.
        let (top, rest): (Vec<_>, Vec<_>) = new.into_iter().partition(|(_, module, _)| module.is_empty());
        match top.as_slice() {
            [(only, _, code)] if rest.is_empty() => self
                .mending
                .replacements
                .push(Replacement::new(self.module.document.span(only.statement), format!("import {code}"))),
            _ => self
                .mending
                .left
                .extend(top.iter().map(|(it, ..)| (it.node.start_byte(), "it must become a plain `import`"))),
        }
        let is_changed = |(it, module, code): &(&Imported, String, String)| {
            module != it.path || it.name.is_some() && code != self.module.document.source(it.node)
        };
        self.mending.replacements.extend(reroute(
            self.module.document,
            &self.module.imports,
            &rest.into_iter().filter(is_changed).collect_vec(),
        ));
    }

    /// The places where code spells the dotted name out.
    fn spelled(&self, dotted: &str) -> Vec<Span> {
        let (scopes, text) = (self.module.scopes(), &*self.module.document.text);
        let is_it = |start: usize| {
            text.after(start).strip_prefix(dotted).is_some_and(|rest| !rest.starts_with(syntax::is_word_character))
        };
        let uses = scopes.names.iter().filter(|it| matches!(it.role, Role::Use | Role::Quoted) && is_it(it.span.start));
        let of_modules = uses.filter(|it| {
            matches!(self.modules.variable(self.module, scopes.resolve(it), it.word), Some(Meaning::Module { .. }))
        });
        of_modules.map(|it| it.span.start..it.span.start + dotted.len()).collect()
    }

    fn mend_import(&mut self, import: &Imported<'a>) {
        let new = match self.renamed(import.path) {
            Ok(new) if new == import.path => return,
            Ok(new) => new,
            Err(()) => return self.mending.left.push((import.source.start_byte(), NO_NAME)),
        };
        let first = new.split('.').next().unwrap_or_default();
        let is_taken = first != import.binding() && self.module.scopes().names.iter().any(|it| it.word == first && !matches!(self.modules.variable(self.module, self.module.scopes().resolve(it), first), Some(Meaning::Module { dotted, .. }) if dotted == first));
        let keeps_name = import.alias.is_none() && is_taken && !import.path.contains('.');
        let code = if keeps_name { format!("{new} as {}", import.path) } else { new.clone() };
        self.mending.replacements.push(Replacement::new(import.source.byte_range(), code));
        if import.alias.is_none() && !keeps_name {
            let spelled = self.spelled(import.path);
            let others = self
                .spelled(import.binding())
                .into_iter()
                .filter(|it| first != import.binding() && spelled.iter().all(|own| own.start != it.start));
            let is_bound_anyway =
                self.module.imports.iter().any(|it| it.node != import.node && it.binding() == import.binding());
            self.mending.left.extend(
                others.filter(|_| !is_bound_anyway).map(|it| (it.start, "its package is no longer imported here")),
            );
            self.mending
                .left
                .extend(is_taken.then(|| (import.source.start_byte(), "the new name is taken in this file")));
            self.mending.replacements.extend(spelled.into_iter().map(|span| Replacement::new(span, &new)));
        }
    }

    /// `package.module` where only the package is imported, and the names of modules in `patch` and `import_module`.
    fn mend_mentions(&mut self) {
        let (document, name) = (self.module.document, file_name(stem_of(self.moving.from)));
        let is_moved = |file: &str| is_under(file, self.moving.from);
        for (span, is_string) in self.modules.module_mentions(self.module, name, is_moved) {
            let is_done = self.mending.replacements.iter().any(|it| text::overlaps(&it.span, &span));
            match self.renamed(document.part(&span)).ok().filter(|_| is_string) {
                _ if is_done => {}
                Some(new) => self.mending.replacements.push(Replacement::new(span, new)),
                None => self.mending.left.push((span.start, "it reaches the module through its old package")),
            }
        }
        let own_place = self
            .module
            .scopes()
            .names
            .iter()
            .filter(|it| it.word == "__file__" && folder_of(&self.path) != folder_of(self.module.path));
        let may_lead_out = !self.moving.is_of_folder()
            || document.text.contains("..")
            || document.text.contains("parent.parent")
            || document.text.contains("parents[");
        self.mending.left.extend(
            own_place.filter(|_| may_lead_out).map(|it| (it.span.start, "it depends on the place of its file")),
        );
    }

    fn mend(mut self) -> Mending {
        let module = self.module;
        for items in module.imports.chunk_by(|a, b| a.statement == b.statement) {
            match items.first().map(|it| it.statement.kind()) {
                Some("import_statement") => items.iter().for_each(|it| self.mend_import(it)),
                Some("import_from_statement") => self.mend_from(items),
                _ => {}
            }
        }
        self.mend_mentions();
        self.mending.replacements.sort_by_key(|it| (it.span.start, std::cmp::Reverse(it.span.end)));
        // `a.b` may begin `a.b.c`, which another import spells out.
        self.mending
            .replacements
            .dedup_by(|later, earlier| !later.span.is_empty() && text::contains(&earlier.span, &later.span));
        self.mending
    }
}

pub fn mend(moving: &Move, before: &Sources, after: &Sources) -> Mendings {
    if !moving.files.iter().any(|path| is_python(path)) {
        return Mendings::new();
    }
    with_modules(before, |modules| {
        let is_package = file_name(moving.from).starts_with("__init__.");
        let concerned = modules.modules_where(|path, text| {
            is_under(path, moving.from)
                || moving.may_be_named_in(text)
                || is_package && is_under(path, folder_of(moving.from))
        });
        concerned
            .into_iter()
            .map(|module| {
                let mending = Mending { text: module.document.text.to_string(), ..Mending::default() };
                (
                    module.path.to_owned(),
                    Mender { moving, modules, after, module, path: moving.apply(module.path), mending }.mend(),
                )
            })
            .collect()
    })
}
