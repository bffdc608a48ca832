//! Every use of a Python symbol: each place that reads like it is asked what it means.

use std::collections::BTreeMap;

use itertools::Itertools;
use symbols::references::Finder;
use symbols::scopes::{MODULE, ScopeId, ScopeKind};
use symbols::{Document, Symbol, address};
use syntax::python::nodes::CONSTRUCTOR;
use syntax::{Node, NodeExt};
use text::{ErrorCode, Result, Span, Text, last_name};
use workspace::paths::{file_name, folder_of};
use workspace::scope::is_under;

use super::super::quoted_types::is_among;
use super::super::{access, mangling};
use super::classes::Class;
use super::{Id, Meaning, Module, Modules};
use crate::impact::module_name;
use crate::javascript::refactor::analysis::word_offsets;

pub const UNKNOWN_TYPE: &str = "the object's type is not known";
const LOOKUPS: &str = "getattr setattr hasattr delattr getattr_static spy object patch";

#[derive(Clone, Copy, PartialEq)]
pub enum Subject<'a> {
    Global(Id<'a>),
    Member(Id<'a>),
    /// The scope is its function's.
    Parameter(Id<'a>),
    /// Nothing outside its file can name it.
    Local,
}

#[derive(Default)]
pub struct FileUses {
    pub sure: Vec<Span>,
    /// The scopes that have it as a variable.
    pub homes: Vec<ScopeId>,
    /// Imports of it, whose variable is something else.
    pub only_imported: Vec<Span>,
    /// Imports of something else, whose variable it is.
    pub other_imports: Vec<Span>,
    pub uncertain: Vec<(Span, &'static str)>,
}

#[derive(Default)]
pub struct Uses<'a> {
    pub files: BTreeMap<&'a str, FileUses>,
    /// For a member, the classes that have it.
    pub family: Vec<Class<'a>>,
}

impl<'a> Uses<'a> {
    pub(super) fn of(&mut self, path: &'a str) -> &mut FileUses {
        self.files.entry(path).or_default()
    }

    pub(super) fn sorted(mut self) -> Self {
        for file in self.files.values_mut() {
            file.sure = std::mem::take(&mut file.sure).into_iter().sorted_by_key(|it| it.start).dedup().collect();
            let is_sure = |span: &Span| file.sure.binary_search_by_key(&span.start, |it| it.start).is_ok();
            file.uncertain = file
                .uncertain
                .iter()
                .filter(|(span, _)| !is_sure(span))
                .cloned()
                .sorted_by_key(|it| it.0.start)
                .dedup_by(|a, b| a.0 == b.0)
                .collect();
        }
        self.files.retain(|_, it| !(it.sure.is_empty() && it.uncertain.is_empty() && it.only_imported.is_empty()));
        self
    }
}

/// A place where the word is looked up on something.
struct Lookup<'a> {
    span: Span,
    object: Meaning<'a>,
    /// A string that nothing is known to look up.
    is_loose: bool,
}

impl<'a> Modules<'a> {
    /// What the address names. A name that the file only imports is followed to its declaration.
    pub fn find(
        &self,
        document: &Document,
        name: &str,
        target: Option<symbols::Kind>,
    ) -> Result<(&Module<'a>, Symbol)> {
        let own = self.require(&document.path)?;
        let first = edit::actions::rename::first_of_one_variable(
            document,
            &edit::Operation { name: Some(name.to_owned()), target, ..Default::default() },
            &crate::python::actions::HOOKS,
        );
        let error = match address::resolve(document, first.as_deref().unwrap_or(name), target, |_| true) {
            Ok(found) => return Ok((own, found.symbol)),
            Err(error) => error,
        };
        let Some(Meaning::Declared(id)) = self.dotted(own, name).filter(|_| error.code == ErrorCode::SymbolNotFound)
        else {
            return Err(error);
        };
        let home = self.require(id.path)?;
        let starts = home.binders(id.scope, id.word).into_iter().map(|(_, name)| name.start_byte()).collect_vec();
        let symbol =
            home.document.symbols().iter().find(|it| it.name.as_ref().is_some_and(|name| starts.contains(&name.start)));
        symbol.map(|it| (home, it.clone())).ok_or(error)
    }

    pub fn subject(&self, module: &Module<'a>, symbol: &Symbol) -> Subject<'a> {
        let Some(span) = &symbol.name else { return Subject::Local };
        let (word, scopes) = (module.document.part(span), module.scopes());
        let assigned = || module.finder.attributes(word).into_iter().find(|it| it.0.byte_range() == *span)?.1;
        let Some(scope) = scopes.name_at(span.start).map(|name| scopes.resolve(name)).or_else(assigned) else {
            return Subject::Local;
        };
        let id = Id { path: module.path, scope, word };
        match scopes.kind(scope) {
            ScopeKind::Module => match self.variable(module, MODULE, word) {
                Some(Meaning::Declared(own)) if own.word == word => Subject::Global(own),
                _ => Subject::Local,
            },
            ScopeKind::Class if !mangling::is_private(word) => Subject::Member(id),
            ScopeKind::Function if module.finder.is_parameter(scope, word) => Subject::Parameter(id),
            _ => Subject::Local,
        }
    }

    /// With `follows_aliases`, also the uses under the names that imports give it.
    pub fn uses(&self, module: &Module<'a>, symbol: &Symbol, follows_aliases: bool) -> Uses<'a> {
        let subject = self.subject(module, symbol);
        let mut uses = match subject {
            Subject::Global(id) => self.uses_of_global(id, follows_aliases),
            Subject::Member(id) => self.uses_of_member(id),
            Subject::Parameter(id) => self.uses_of_parameter(id),
            Subject::Local => Uses::default(),
        };
        let (found, own) = (module.finder.references(symbol).unwrap_or_default(), uses.of(module.path));
        own.sure.extend(found.sure);
        own.homes.extend(found.homes);
        // What the file alone cannot tell of a member has been asked of the other files.
        if !matches!(subject, Subject::Member(_)) {
            own.uncertain.extend(found.uncertain.into_iter().map(|span| (span, UNKNOWN_TYPE)));
        }
        uses.sorted()
    }

    fn in_string(&self, module: &Module<'a>, string: Node<'a>, word: &str) -> Vec<Lookup<'a>> {
        let Some(content) = module.finder.content(string).filter(|it| module.document.part(it).contains(word)) else {
            return Vec::new();
        };
        let call = string.ancestors().take(4).find(|it| it.kind() == "call");
        let is_lookup = call.is_some_and(|it| is_among(LOOKUPS, last_name(&module.finder.callee_path(it))));
        let is_type = string.ancestors().take(6).any(|it| it.kind() == "type");
        let text = module.document.part(&content);
        if text == word {
            let object = call
                .filter(|_| is_lookup)
                .and_then(|it| module.finder.argument(it, 0, "target"))
                .filter(|it| *it != string);
            return object
                .map(|it| Lookup { span: content, object: self.value(module, it), is_loose: false })
                .into_iter()
                .collect();
        }
        let lookup = |span: Span| {
            let before = module.document.part(&(content.start..span.start)).strip_suffix(['.', ':'])?;
            let path = before
                .after(before.trim_end_matches(|it| syntax::is_word_character(it) || it == '.' || it == ':').len());
            (is_type || path.len() == before.len()).then_some(())?;
            let mut parts = path.split(['.', ':']);
            let first = parts.next().filter(|it| !it.is_empty())?;
            let start =
                if is_type { self.variable(module, MODULE, first)? } else { self.module_named(module.path, first) };
            let object =
                parts.fold(start, |object, word| self.held_by(self.member(&object, word)).unwrap_or(Meaning::Unknown));
            (object != Meaning::Unknown).then_some(Lookup { span, object, is_loose: !is_lookup && !is_type })
        };
        module.finder.words_in(&content, word).into_iter().filter_map(lookup).collect()
    }

    fn lookups(&self, module: &Module<'a>, word: &str) -> Vec<Lookup<'a>> {
        let attribute = |&(node, _): &(Node<'a>, ScopeId)| {
            module.document.text.before(node.end_byte()).ends_with(word).then_some(())?;
            let (object, name) = access(node).filter(|(_, name)| module.document.source(*name) == word)?;
            Some(Lookup { span: name.byte_range(), object: self.value(module, object), is_loose: false })
        };
        let is_in_import =
            |it: &Lookup| module.imports.iter().any(|import| import.statement.byte_range().contains(&it.span.start));
        let attributes = module.scopes().accesses.iter().filter_map(attribute).filter(|it| !is_in_import(it));
        attributes.chain(module.finder.survey.strings.iter().flat_map(|&it| self.in_string(module, it, word))).collect()
    }

    /// Where a module of this name is reached through its package, each from the start of the dotted name, and
    /// with whether that is in a string that is known to be looked up.
    pub fn module_mentions(
        &self,
        module: &Module<'a>,
        name: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<(Span, bool)> {
        let text = &*module.document.text;
        let is_it =
            |meaning: Meaning<'a>| matches!(meaning, Meaning::Module { file: Some(file), .. } if is_wanted(file));
        let dotted_before =
            |end: usize| text.before(end).trim_end_matches(|it| syntax::is_word_character(it) || it == '.').len()..end;
        let through_package = self.lookups(module, name).into_iter().filter(|it| match &it.object {
            // A package that binds the name itself goes on doing so.
            Meaning::Module { file, .. } => {
                is_it(self.member(&it.object, name))
                    && file.and_then(|it| self.module(it)).is_none_or(|it| !it.scopes().binds(MODULE, name))
            }
            _ => false,
        });
        let in_code = through_package.filter(|it| !it.is_loose).map(|it| (dotted_before(it.span.end), false));
        let in_string = |&string: &Node<'a>| {
            let call = string.ancestors().take(4).find(|it| it.kind() == "call")?;
            let callee = module.finder.callee_path(call);
            (is_among(LOOKUPS, last_name(&callee))
                || is_among("import_module __import__ importorskip", last_name(&callee)))
            .then_some(())?;
            let content =
                module.finder.content(string).filter(|_| module.finder.argument(call, 0, "target") == Some(string))?;
            let mut names = module.finder.words_in(&content, name).into_iter().map(|it| content.start..it.end);
            names.find(|it| is_it(self.module_named(module.path, module.document.part(it)))).map(|it| (it, true))
        };
        module
            .finder
            .survey
            .strings
            .iter()
            .filter_map(in_string)
            .chain(in_code)
            .unique_by(|(span, _)| span.start)
            .collect()
    }

    /// Adds the uses of a module's variable under one name in one file, and gives the other names that it has there.
    fn add_global_uses(&self, module: &Module<'a>, id: Id<'a>, word: &'a str, file: &mut FileUses) -> Vec<&'a str> {
        let (ours, scopes, mut aliases) = (Meaning::Declared(id), module.scopes(), Vec::new());
        let named =
            scopes.names.iter().filter(|name| name.word == word).map(|name| (scopes.resolve(name), name.span.start));
        for (scope, offset) in
            named.unique_by(|it| it.0).filter(|it| self.variable(module, it.0, word).as_ref() == Some(&ours))
        {
            file.homes.push(scope);
            file.sure.extend(module.finder.of_name(offset).into_iter().flat_map(|found| found.sure));
        }
        // `__all__` may list what a star brought in, and no code of the file names.
        if !module.listed(word).is_empty() && self.variable(module, MODULE, word).as_ref() == Some(&ours) {
            file.sure.extend(module.listed(word));
        }
        for import in module.imports.iter().filter(|it| it.name == Some(word)) {
            let (span, meaning) =
                (import.node.start_byte()..import.node.start_byte() + word.len(), self.imported(module, import));
            let is_lost =
                self.file_of(module.path, import.path).is_none() && last_name(import.path) == module_name(id.path);
            match (meaning == ours, import.alias, file.sure.contains(&span)) {
                (true, Some(alias), _) => {
                    file.sure.push(span);
                    aliases.push(alias);
                }
                (true, None, false) => file.only_imported.push(span),
                (false, None, true) => file.other_imports.push(span),
                (false, ..) if is_lost => file.uncertain.push((span, "the import could not be followed")),
                _ => {}
            }
        }
        let may_hold_module = ["import_module", "__import__", "sys.modules", "importorskip"]
            .iter()
            .any(|it| module.document.text.contains(it));
        for Lookup { span, object, is_loose } in self.lookups(module, word) {
            let is_called_so =
                || module.document.text.before(span.start).trim_end_matches('.').ends_with(module_name(id.path));
            match object {
                Meaning::Module { .. } if self.member(&object, word) != ours => {}
                Meaning::Module { .. } if is_loose => file.uncertain.push((span, "the string may name it")),
                Meaning::Module { .. } => file.sure.push(span),
                Meaning::Unknown if may_hold_module || is_called_so() => {
                    file.uncertain.push((span, "the object may be its module"))
                }
                _ => {}
            }
        }
        aliases
    }

    pub(super) fn uses_of_global(&self, id: Id<'a>, follows_aliases: bool) -> Uses<'a> {
        let (mut uses, mut words, mut done) = (Uses::default(), vec![id.word], 0);
        while let Some(&word) = words.get(done) {
            for module in self.modules_with(word) {
                let aliases = self.add_global_uses(module, id, word, uses.of(module.path));
                words.extend(aliases.into_iter().filter(|it| follows_aliases && !words.contains(it)).collect_vec());
            }
            done += 1;
        }
        // Pytest hands a fixture to the tests beside and below its conftest.py by the name of a parameter.
        let is_fixture = |home: &Module| {
            home.binders(MODULE, id.word).iter().filter_map(|it| it.0.parent()).any(|it| {
                it.kind() == "decorated_definition"
                    && home.document.source(it).split("def ").next().is_some_and(|head| head.contains("fixture"))
            })
        };
        if file_name(id.path) == "conftest.py" && self.module(id.path).is_some_and(is_fixture) {
            for module in self
                .modules_with(id.word)
                .into_iter()
                .filter(|it| it.path != id.path && is_under(it.path, folder_of(id.path)))
            {
                let scopes = module.scopes();
                let asking = scopes
                    .names
                    .iter()
                    .filter(|name| name.word == id.word && module.finder.is_parameter(scopes.resolve(name), id.word));
                let places =
                    asking.map(|name| name.span.clone()).chain(module.finder.strings(module.document.root(), id.word));
                uses.of(module.path).uncertain.extend(places.map(|span| (span, "it may ask for the fixture")));
            }
        }
        uses
    }

    pub(super) fn uses_of_member(&self, id: Id<'a>) -> Uses<'a> {
        let (word, family) = (id.word, self.family((id.path, id.scope), id.word));
        let mut uses = Uses::default();
        let has_protocol = family.iter().any(|&it| self.is_protocol(it));
        let may_fit = |class: Class<'a>| has_protocol || self.is_protocol(class);
        for class in self.classes_in_files_with(word) {
            let Some(module) = self.module(class.0) else { continue };
            if family.contains(&class) {
                let found = module.finder.member(class.1, word);
                uses.of(class.0).sure.extend(found.sure);
                uses.of(class.0).homes.push(class.1);
            } else if let Some(name) = module.scopes().occurrences(class.1, word).next().filter(|_| may_fit(class)) {
                uses.of(class.0).uncertain.push((name.span.clone(), "its class may fit the same protocol"));
            }
        }
        for module in self.modules_with(word) {
            let file = uses.of(module.path);
            for Lookup { span, object, is_loose } in self.lookups(module, word) {
                let definer = self.definer(&object, word).map(|it| (it.path, it.scope));
                match (&object, definer) {
                    (_, Some(class)) if family.contains(&class) && !is_loose => file.sure.push(span),
                    (_, Some(class)) if !family.contains(&class) && !may_fit(class) => {}
                    (Meaning::Module { .. } | Meaning::External, _) => {}
                    _ => file.uncertain.push((span, if is_loose { "the string may name it" } else { UNKNOWN_TYPE })),
                }
            }
            // A class with no constructor of its own, such as a dataclass, takes its fields by keyword.
            for (callee, _, keyword) in module.finder.keywords(word) {
                let class = Some(self.value(module, callee)).filter(|it| matches!(it, Meaning::Declared(_)));
                let takes_it = |it: &Meaning<'a>| {
                    self.definer(it, CONSTRUCTOR).is_none()
                        && self.definer(it, word).is_some_and(|id| family.contains(&(id.path, id.scope)))
                };
                file.sure.extend(class.filter(takes_it).map(|_| keyword));
            }
            let unseen = module.finder.copies(word).into_iter().chain(module.finder.lookups(word).into_iter().filter(
                |(span, _)| module.document.text.before(span.start).trim_end_matches(['"', '\'']).ends_with("getter("),
            ));
            file.uncertain.extend(unseen.filter(|(_, owner)| owner.is_none()).map(|(span, _)| (span, UNKNOWN_TYPE)));
        }
        Uses { family, ..uses }
    }

    fn uses_of_parameter(&self, id: Id<'a>) -> Uses<'a> {
        let mut uses = Uses::default();
        let takes_keyword = |module: &Module<'a>, function: ScopeId| {
            let list = module
                .scopes()
                .node(function)
                .and_then(|it| it.field("parameters"))
                .map_or("", |it| module.document.source(it));
            module.finder.is_parameter(function, id.word)
                && word_offsets(list.rsplit(" /").next().unwrap_or(list), id.word).next().is_some()
        };
        let Some(calls) =
            self.module(id.path).filter(|it| takes_keyword(it, id.scope)).and_then(|it| self.calls_of(it, id.scope))
        else {
            return uses;
        };
        for &(module, offset) in &calls.declarations {
            let function = module.finder.scope_named_at(offset).filter(|&it| takes_keyword(module, it));
            let found = function.and_then(|it| module.finder.parameter(it, id.word)).unwrap_or_default();
            uses.of(module.path).sure.extend(found.sure);
            uses.of(module.path).homes.extend(found.homes);
        }
        for call in &calls.calls {
            let keyword = call
                .module
                .finder
                .keyword_argument(call.node, id.word)
                .and_then(|it| it.field("name"))
                .map(|it| it.byte_range());
            match call.doubt {
                None => uses.of(call.module.path).sure.extend(keyword),
                Some(reason) => uses.of(call.module.path).uncertain.extend(keyword.map(|it| (it, reason))),
            }
        }
        // As in `partial(f, word=1)`.
        for &(module, offset, _) in &calls.others {
            let around = module
                .document
                .node_at(&(offset..offset + 1))
                .ok()
                .and_then(|it| it.ancestors().take(5).find(|it| it.kind() == "call"));
            let keyword = around.and_then(|it| module.finder.keyword_argument(it, id.word)?.field("name"));
            uses.of(module.path)
                .uncertain
                .extend(keyword.map(|it| (it.byte_range(), "the keyword may be handed on to it")));
        }
        uses
    }
}
