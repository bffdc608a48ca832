//! The files that one question may reach, each parsed at most once.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use itertools::Itertools;
use oxc_allocator::Allocator;
use rustc_hash::FxHashMap;
use symbols::Document;
use syntax::component::{hyphenated, is_component};
use syntax::javascript::Dialect;
use syntax::language::extension;
use text::{ErrorCode, Result, Text};
use workspace::listing::EMBEDDING_EXTENSIONS;
use workspace::paths::{file_name, is_script};
use workspace::{Mention, Resolution, Resolver, SkippedFile, Sources, mentions};

use super::shape::Shape;
use super::{Definition, NodeRef, Unit, word_offsets};

/// Trees and scopes take about fifteen times the size of their source.
const MAX_PARSED_BYTES: usize = 48 * 1024 * 1024;
/// Of answers that wait on other answers. Past it a name is unknown, and so is reported.
const MAX_DEPTH: usize = 200;

/// A file's scopes, or why there are none.
type Parsed<'a> = std::result::Result<Unit<'a>, String>;

struct Store<'a> {
    allocator: &'a Allocator,
    files: BTreeMap<&'a str, (&'a str, OnceCell<Box<Parsed<'a>>>)>,
    parsed_bytes: Cell<usize>,
}

/// Hides the store's own lifetime, so that everything else needs only one.
trait Units {
    fn unit(&self, path: &str) -> Option<&Parsed<'_>>;
}

impl Units for Store<'_> {
    fn unit(&self, path: &str) -> Option<&Parsed<'_>> {
        let (&path, (text, cell)) = self.files.get_key_value(path)?;
        let parse = || {
            if self.parsed_bytes.replace(self.parsed_bytes.get() + text.len()) > MAX_PARSED_BYTES {
                return Err("the limit of 48 MiB of parsed code for one call is reached".to_owned());
            }
            Unit::parse(self.allocator, path, text).map_err(|error| error.message)
        };
        Some(&**cell.get_or_init(|| Box::new(parse())))
    }
}

/// A module that a file names, and the file that this is, once that has been asked.
struct Mentioned<'i> {
    path: &'i str,
    mention: Mention<'i>,
    module: OnceCell<Option<String>>,
}

fn is_page(path: &str) -> bool {
    extension(path).starts_with("htm")
}

pub struct Index<'i> {
    pub resolver: &'i Resolver<'i>,
    store: &'i dyn Units,
    /// The TypeScript and JavaScript files, by path, with their text.
    pub scripts: BTreeMap<&'i str, &'i str>,
    /// The pages and components, which may load scripts.
    foreign: Vec<(&'i str, &'i str)>,
    mentions: OnceCell<Vec<Mentioned<'i>>>,
    skipped: RefCell<BTreeMap<String, String>>,
    depth: Cell<usize>,
    pub(super) definitions: RefCell<FxHashMap<NodeRef<'i>, Definition<'i>>>,
    pub(super) shapes: RefCell<FxHashMap<NodeRef<'i>, Shape<'i>>>,
    pub(super) exported: RefCell<FxHashMap<(&'i str, String), Option<NodeRef<'i>>>>,
}

/// The trees live only while `work` runs, so its result must own its data.
pub fn with_index<T>(sources: Sources, work: impl for<'i> FnOnce(&Index<'i>) -> T) -> T {
    let (resolver, allocator) = (Resolver::new(sources), Allocator::default());
    let scripts = resolver.sources.files().filter(|(path, _)| is_script(path));
    let scripts: BTreeMap<_, _> = scripts.map(|(path, text)| (path, &**text)).collect();
    let files = scripts.iter().map(|(&path, &text)| (path, (text, OnceCell::new()))).collect();
    let store = Store { allocator: &allocator, files, parsed_bytes: Cell::new(0) };
    let is_foreign = |path: &str| EMBEDDING_EXTENSIONS.contains(&&*extension(path)) || is_page(path);
    let foreign =
        resolver.sources.files().filter(|(path, _)| is_foreign(path)).map(|(path, text)| (path, &**text)).collect();
    let (mentions, skipped, depth, definitions, shapes, exported) = Default::default();
    work(&Index {
        resolver: &resolver,
        store: &store,
        scripts,
        foreign,
        mentions,
        skipped,
        depth,
        definitions,
        shapes,
        exported,
    })
}

/// For a question that one file answers alone.
pub fn with_unit<T>(
    document: &Document,
    work: impl for<'i> FnOnce(&Index<'i>, &'i Unit<'i>) -> Result<T>,
) -> Result<T> {
    with_index(Sources::default().with(&document.path, &document.text), |index| {
        work(index, index.require(&document.path)?)
    })
}

/// Whether the word stands only on the starred lines of block comments, which saves parsing the file.
/// Such a line may be code in JSX or in a template's `${…}`, and may hold a type in JavaScript.
fn is_only_in_prose(path: &str, text: &str, word: &str) -> bool {
    let mut is_in_comment = false;
    let is_clear = |line: &str| {
        let is_prose = is_in_comment && line.trim_start().starts_with('*') && !line.contains("*/");
        is_in_comment = is_prose || line.trim_start().starts_with("/*") && !line.contains("*/");
        is_prose && !line.contains("${") || word_offsets(line, word).next().is_none()
    };
    let is_starred = |at: usize| text.after(text.skip_space(text.line_start(at))).starts_with("* ");
    Dialect::of_path(path) == Dialect::TypeScript
        && word_offsets(text, word).all(is_starred)
        && text.lines().all(is_clear)
}

impl<'i> Index<'i> {
    /// A file without which there is no answer.
    pub fn require(&self, path: &str) -> Result<&'i Unit<'i>> {
        let reason = || self.skipped.borrow().get(path).cloned().unwrap_or("it is not TypeScript or JavaScript".into());
        self.unit(path).filter(|unit| unit.is_parsed).ok_or_else(|| {
            ErrorCode::SyntaxError
                .error(format!("The file's scopes cannot be read: {}. Mend that with apply_patch first.", reason()))
                .in_file(path)
        })
    }

    /// None for a file that is no script, or is past a limit; `skipped` then names it.
    pub fn unit(&self, path: &str) -> Option<&'i Unit<'i>> {
        let parsed = self.store.unit(path)?;
        let problem = match parsed {
            Ok(unit) => unit.broken_at.map(|at| format!("it has a syntax error at line {}", unit.text.line_number(at))),
            Err(reason) => Some(reason.trim_end_matches('.').to_owned()),
        };
        self.skipped.borrow_mut().extend(problem.map(|reason| (path.to_owned(), reason)));
        parsed.as_ref().ok()
    }

    /// Spares parsing a file whose text shows that it is of no use.
    pub(super) fn unit_if(&self, path: &str, may_do: impl Fn(&str) -> bool) -> Option<&'i Unit<'i>> {
        self.scripts.get(path).filter(|text| may_do(text)).and_then(|_| self.unit(path))
    }

    /// The path, if it is that of a script, with the index's lifetime.
    pub(super) fn script(&self, path: &str) -> Option<&'i str> {
        self.scripts.get_key_value(path).map(|(&path, _)| path)
    }

    /// The files that may have the word in their code. No other can use that name, so no other is parsed.
    pub fn units_with(&self, word: &str) -> Vec<&'i Unit<'i>> {
        let holds_it = |text: &str| word_offsets(text, word).next().is_some();
        for &(path, _) in self.foreign.iter().filter(|(path, text)| holds_it(text) && !is_page(path)) {
            let reason = format!("it holds `{word}`, and .{} files are not parsed", extension(path));
            self.skipped.borrow_mut().insert(path.to_owned(), reason);
        }
        let dashed = Some(hyphenated(word)).filter(|it| it.contains('-'));
        let may_use_it = |&(path, text): &(&&str, &&str)| match holds_it(text) {
            true => !is_only_in_prose(path, text, word),
            false => dashed.as_ref().is_some_and(|it| is_component(path) && text.contains(it)),
        };
        self.scripts.iter().filter(may_use_it).filter_map(|(path, _)| self.unit(path)).collect()
    }

    /// Names the pages that load the module, if they have the name or may know it by another.
    pub fn note_foreign_importers(&self, module: &str, name: &str, has_any_name: bool) {
        for &(path, text) in &self.foreign {
            let imports_it =
                || mentions(text).iter().any(|it| self.resolver.resolve(path, it.specifier).as_deref() == Some(module));
            let has_name = || word_offsets(text, name).next().is_some();
            if has_any_name && imports_it() || has_name() && (text.contains(file_name(module)) || imports_it()) {
                let reason = format!("it loads {module}, and .{} files are not parsed", extension(path));
                self.skipped.borrow_mut().entry(path.to_owned()).or_insert(reason);
            }
        }
    }

    /// The files that name a module for which `is_wanted` holds.
    pub fn importers(&self, fits: fn(&Mention) -> bool, is_wanted: impl Fn(&str) -> bool) -> Vec<&'i Unit<'i>> {
        let in_file = |(&path, &text): (&&'i str, &&'i str)| {
            mentions(text).into_iter().map(move |mention| Mentioned { path, mention, module: OnceCell::new() })
        };
        let leads_to_it = |it: &&Mentioned| {
            let resolve = || self.resolver.resolve(it.path, it.mention.specifier);
            fits(&it.mention) && it.module.get_or_init(resolve).as_deref().is_some_and(&is_wanted)
        };
        let all = self.mentions.get_or_init(|| self.scripts.iter().flat_map(in_file).collect());
        all.iter().filter(leads_to_it).map(|it| it.path).dedup().filter_map(|path| self.unit(path)).collect()
    }

    /// The strings by which a file names a module.
    pub fn specifiers_of(&self, unit: &'i Unit<'i>, module: &str) -> Vec<NodeRef<'i>> {
        unit.nodes().filter(|&node| node.is_specifier() && self.module(node).path() == Some(module)).collect()
    }

    /// The module that a string names.
    pub fn module(&self, specifier: NodeRef<'i>) -> Definition<'i> {
        match specifier.key_name().map(|name| self.resolver.classify(specifier.unit.path, name)) {
            Some(Resolution::File(path)) => self.script(&path).map_or(Definition::External, Definition::Module),
            Some(Resolution::External) => Definition::External,
            Some(Resolution::Unknown) | None => Definition::Unknown,
        }
    }

    /// The files that the answers so far had to do without, wholly or in part.
    pub fn skipped(&self) -> Vec<SkippedFile> {
        let unread = self.resolver.sources.unread().filter(|file| {
            is_script(&file.path) || ["/", "config.json", "package.json"].iter().any(|end| file.path.ends_with(end))
        });
        let unparsed = self.skipped.borrow().clone().into_iter().map(|(path, reason)| SkippedFile { path, reason });
        unparsed.chain(unread).chain(self.resolver.malformed()).collect()
    }

    /// Works an answer out once. One that depends on itself, or on too many others, is `unknown`.
    pub(super) fn memoized<T: Clone>(
        &self,
        answers: &RefCell<FxHashMap<NodeRef<'i>, T>>,
        node: NodeRef<'i>,
        unknown: T,
        work: impl FnOnce() -> Option<T>,
    ) -> T {
        if let Some(known) = answers.borrow().get(&node) {
            return known.clone();
        }
        if self.depth.get() >= MAX_DEPTH {
            return unknown;
        }
        answers.borrow_mut().insert(node, unknown.clone());
        self.depth.set(self.depth.get() + 1);
        let answer = work().unwrap_or(unknown);
        self.depth.set(self.depth.get() - 1);
        answers.borrow_mut().insert(node, answer.clone());
        answer
    }
}
