//! What a Python name stands for across files. A file is parsed when a question first reaches it.

mod calls;
mod classes;
mod meaning;
mod typed_uses;
mod uses;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use edit::actions::imports::Imported;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use symbols::references::Finder;
use symbols::{Document, Scopes};
use syntax::language;
use text::{ErrorCode, Result, Text};
use workspace::paths::{folder_of, inside};
use workspace::{SkippedFile, Sources};

pub use self::meaning::{Id, Meaning, is_star};
pub use self::uses::{FileUses, Subject, Uses};
use super::PythonFinder;
use crate::javascript::refactor::analysis::word_offsets;

pub fn is_python(path: &str) -> bool {
    language::of_path(path).is_some_and(|it| it.id == "python")
}

pub struct Module<'a> {
    pub path: &'a str,
    pub document: &'a Document,
    pub finder: PythonFinder<'a>,
    pub imports: Vec<Imported<'a>>,
}

impl<'a> Module<'a> {
    pub fn scopes(&self) -> &Scopes<'a> {
        self.finder.scopes()
    }
}

type Documents<'s> = BTreeMap<&'s str, (&'s Rc<str>, OnceCell<Result<Document>>)>;

/// By file, scope and name.
type Variables<'a> = FxHashMap<(&'a str, usize, String), Option<Meaning<'a>>>;

pub struct Modules<'a> {
    pub sources: &'a Sources<'a>,
    documents: &'a Documents<'a>,
    modules: BTreeMap<&'a str, OnceCell<Option<Module<'a>>>>,
    /// By importer's folder and module, as written.
    files: RefCell<FxHashMap<(&'a str, String), Option<&'a str>>>,
    /// None while it is being worked out, and for a name that the scope does not have.
    variables: RefCell<Variables<'a>>,
    assignments: RefCell<classes::Assignments<'a>>,
    depth: Cell<usize>,
}

/// The trees live only while `work` runs, so its result must own its data.
pub fn with_modules<T>(sources: &Sources, work: impl for<'a> FnOnce(&Modules<'a>) -> T) -> T {
    let documents: Documents = sources
        .files()
        .filter(|(path, _)| is_python(path))
        .map(|(path, text)| (path, (text, OnceCell::new())))
        .collect();
    let modules = documents.keys().map(|&path| (path, OnceCell::new())).collect();
    let (files, variables, assignments, depth) = Default::default();
    work(&Modules { sources, documents: &documents, modules, files, variables, assignments, depth })
}

/// The file that a module's name leads to. Failing Python's own search, the one package of a monorepo that has it.
pub fn find_module(sources: &Sources, importer: &str, written: &str) -> Option<String> {
    workspace::python::resolve(sources, importer, written, "").or_else(|| {
        let (stem, package) = (written.replace('.', "/"), written.split('.').next().filter(|it| !it.is_empty())?);
        let endings = [format!("/{stem}.py"), format!("/{stem}/__init__.py")];
        let is_package = |folder: &str| sources.text(&inside(folder, "__init__.py")).is_some();
        let is_root = |root: &str| !is_package(root) && is_package(&inside(root, package));
        let fitting =
            sources.files().filter(|(path, _)| endings.iter().any(|it| path.strip_suffix(it).is_some_and(is_root)));
        fitting.exactly_one().ok().map(|(path, _)| path.to_owned())
    })
}

impl<'a> Modules<'a> {
    /// None for a file that is past a limit; `skipped` then names it.
    pub fn module(&self, path: &str) -> Option<&Module<'a>> {
        let (&path, (text, parsed)) = self.documents.get_key_value(path)?;
        let read = || {
            let document = parsed
                .get_or_init(|| Document::parse(path, Rc::clone(text), language::require(path)?))
                .as_ref()
                .ok()?;
            Some(Module { path, document, finder: PythonFinder::new(document), imports: Imported::all(document) })
        };
        self.modules.get(path)?.get_or_init(read).as_ref()
    }

    pub fn require(&self, path: &str) -> Result<&Module<'a>> {
        self.module(path).ok_or_else(|| {
            ErrorCode::UnsupportedLanguage.error("The file cannot be read as Python. Give a .py file.").in_file(path)
        })
    }

    pub fn modules_where(&self, holds: impl Fn(&str, &str) -> bool) -> Vec<&Module<'a>> {
        self.documents
            .iter()
            .filter(|(path, (text, _))| holds(path, text))
            .filter_map(|(path, _)| self.module(path))
            .collect()
    }

    pub fn modules_with(&self, word: &str) -> Vec<&Module<'a>> {
        self.modules_where(|_, text| word_offsets(text, word).next().is_some())
    }

    pub fn file_of(&self, importer: &'a str, written: &str) -> Option<&'a str> {
        let find = || Some(*self.documents.get_key_value(&*find_module(self.sources, importer, written)?)?.0);
        *self.files.borrow_mut().entry((folder_of(importer), written.to_owned())).or_insert_with(find)
    }

    /// The module that a stub describes, or else the file itself.
    fn implementation(&self, path: &'a str) -> &'a str {
        let twin = path.strip_suffix('i').and_then(|it| self.documents.get_key_value(it));
        twin.map_or(path, |(&path, _)| path)
    }

    /// The files that the answers so far had to do without, wholly or in part.
    pub fn skipped(&self) -> Vec<SkippedFile> {
        let why = |parsed: &Result<Document>| match parsed {
            Err(error) => Some(error.message.trim_end_matches('.').to_owned()),
            Ok(document) => {
                let first = document.root().has_error().then(|| document.problems().first()).flatten()?;
                Some(format!("it has a syntax error at line {}", document.text.line_number(first.offset)))
            }
        };
        let unparsed = self.documents.iter().filter_map(|(path, (_, parsed))| {
            Some(SkippedFile { path: (*path).to_owned(), reason: why(parsed.get()?)? })
        });
        unparsed.chain(self.sources.unread().filter(|it| is_python(&it.path) || it.path.ends_with('/'))).collect()
    }
}
