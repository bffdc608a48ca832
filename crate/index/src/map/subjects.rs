//! What the map ranks: a file's top-level names, each with all that the file defines under it.

use std::cell::OnceCell;

use symbols::Kind;
use syntax::spec::Modules;
use text::{Span, Text};
use workspace::paths::{file_name, folder_of};

use super::standing::{Standing, stem};
use super::{head, prose};
use crate::facts::{Definition, mark, name_hash};
use crate::store::Source;

/// How much of one comment, and of all of a file's, is read for the names that they mention.
const COMMENT_WORDS: usize = 300;
const FILE_WORDS: usize = 1500;

/// What the map keeps of one file, for as long as it stays as it is.
#[derive(Default)]
pub struct FileMemo {
    standing: OnceCell<Standing>,
    subjects: OnceCell<Box<[Subject]>>,
    references: OnceCell<References>,
}

pub struct Subject {
    pub name: u32,
    /// What it is worth by its own file alone.
    pub merit: f32,
    /// Its share of the file's code, in 255ths.
    pub share: u8,
    /// A name such as `get` or `value` is often a local's, or another library's.
    pub is_distinctive: bool,
    pub is_public: bool,
    /// Otherwise the file has only members of it.
    pub is_declared: bool,
}

/// Names, by their hashes, that a file refers to in ways that say more than a use does.
pub struct References {
    /// Once for each type that derives from it.
    pub bases: Box<[u32]>,
    pub in_comments: Box<[u32]>,
}

/// A definition that is a subject, or a member that stands outside one, as a method of Go does.
pub struct Placement<'a> {
    pub subject: &'a str,
    pub is_member: bool,
}

/// Titles, computed keys and callbacks are left to the outline.
pub fn has_plain_address(definition: &Definition) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$' | '#' | '.');
    definition.is(mark::LISTED) && definition.path().chars().all(is_plain)
}

pub fn is_data(definition: &Definition) -> bool {
    !definition.is(mark::FUNCTION) && matches!(definition.kind, Kind::Constant | Kind::Variable | Kind::Property)
}

impl<'a> Source<'a> {
    pub(super) fn standing(&self) -> &'a Standing {
        self.file.derived.map.standing.get_or_init(|| Standing::of(self))
    }

    /// Sorted by `name`.
    pub(super) fn subjects(&self) -> &'a [Subject] {
        self.file.derived.map.subjects.get_or_init(|| subjects(self))
    }

    pub(super) fn subject_named(&self, name: u32) -> Option<usize> {
        self.subjects().binary_search_by_key(&name, |it| it.name).ok()
    }

    pub(super) fn references(&self) -> &'a References {
        self.file.derived.map.references.get_or_init(|| references(self))
    }

    /// Every file of a project may open the same namespace, so what it holds counts as top-level.
    pub(super) fn is_wrapper(&self, definition: &Definition) -> bool {
        self.language.spec.syntax.is_nested
            && std::iter::successors(Some(definition), |it| self.parent_of(it)).all(|it| it.kind == Kind::Namespace)
    }

    pub(super) fn parent_of(&self, definition: &Definition) -> Option<&'a Definition> {
        self.facts.definitions.get(definition.parent?)
    }

    pub(super) fn placement(&self, definition: &'a Definition) -> Option<Placement<'a>> {
        if self.parent_of(definition).is_some_and(|it| !self.is_wrapper(it)) || !has_plain_address(definition) {
            return None;
        }
        let (path, wrapper) = (definition.path(), self.parent_of(definition));
        let own = wrapper.and_then(|it| path.strip_prefix(it.path())?.strip_prefix('.')).unwrap_or(path);
        let own = own.strip_prefix("module.exports.").or_else(|| own.strip_prefix("exports.")).unwrap_or(own);
        let (subject, is_member) = match (own.split_once('.'), wrapper) {
            _ if self.is_wrapper(definition) => (definition.name(), false),
            // Its users call it after the file.
            _ if matches!(own, "default" | "module.exports") => (stem(self.path), false),
            (Some((owner, _)), _) => (owner, true),
            (None, Some(module)) if definition.kind == Kind::Method => (module.name(), true),
            (None, _) => (own, false),
        };
        Some(Placement { subject, is_member })
    }

    /// A span's length as it would be with LF line ends.
    pub(super) fn measure(&self) -> impl Fn(Span) -> usize + 'a {
        let text: &str = &self.file.mirrored.text;
        let has_crlf = text.eol_at(0) == "\r\n";
        move |span| {
            span.len() - if has_crlf { memchr::memchr_iter(b'\r', text.part(span).as_bytes()).count() } else { 0 }
        }
    }
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase())
}

/// A file or a folder, which is often named after the main thing in it.
struct Title(String);

impl Title {
    fn new(name: &str) -> Self {
        Self(folded(name).collect())
    }

    fn factor(&self, folded_name: &str) -> f32 {
        let singular = self.0.strip_suffix('s').unwrap_or(&self.0);
        if matches!(self.0.strip_prefix(folded_name), Some("" | "s" | "es")) {
            3.0
        } else if singular.len() > 2 && folded_name.len() > singular.len() && folded_name.contains(singular) {
            1.5
        } else {
            1.0
        }
    }
}

/// The definitions of one subject, summed.
#[derive(Default)]
struct Tally<'a> {
    hash: u32,
    name: &'a str,
    bytes: usize,
    documented_bytes: usize,
    methods: usize,
    is_code: bool,
    is_public: bool,
    is_declared: bool,
}

impl Tally<'_> {
    fn absorb(&mut self, other: &Self) {
        self.bytes += other.bytes;
        self.documented_bytes += other.documented_bytes;
        self.methods += other.methods;
        self.is_code |= other.is_code;
        // A type is as public as its declaration, whatever its methods are.
        self.is_public = match (self.is_declared, other.is_declared) {
            (true, false) => self.is_public,
            (false, true) => other.is_public,
            _ => self.is_public || other.is_public,
        };
        self.is_declared |= other.is_declared;
    }

    fn merit(&self, marks_public: bool) -> f32 {
        let ends_with = |ends: &[&str]| ends.iter().any(|end| self.name.len() > end.len() && self.name.ends_with(end));
        let factors = [
            (self.name.starts_with('_') || marks_public && !self.is_public, 0.4),
            (!self.is_code && self.methods == 0, 0.4),
            (ends_with(&["Error", "Exception", "Warning", "Options", "Props", "Params", "Args"]), 0.5),
            (self.name == "main", 4.0),
        ];
        let substance = (1.0 + self.bytes as f32 / 500.0)
            * (1.0 + self.documented_bytes as f32 / 200.0)
            * (1.0 + self.methods as f32).sqrt();
        factors.iter().filter(|(applies, _)| *applies).fold(substance.sqrt(), |merit, (_, factor)| merit * factor)
    }
}

fn tallies<'a>(source: &Source<'a>) -> Vec<Tally<'a>> {
    let (all, length) = (&source.facts.definitions, source.measure());
    let mut methods = vec![0; all.len()];
    for parent in all.iter().filter(|it| it.is(mark::FUNCTION) && it.is(mark::LISTED)).filter_map(|it| it.parent) {
        methods.get_mut(parent).into_iter().for_each(|count| *count += 1);
    }
    let tally = |(it, methods): (&'a Definition, usize)| {
        let Placement { subject: name, is_member } = source.placement(it)?;
        // A wrapper is worth only its own methods, and Rust's `mod tests` nothing.
        let is_namespace = it.kind == Kind::Namespace;
        let is_hollow = source.is_wrapper(it);
        (!is_namespace || methods > 0 && name != "tests").then(|| Tally {
            hash: name_hash(name),
            name,
            bytes: if is_hollow { 0 } else { length(it.span.clone()) },
            documented_bytes: if is_member { 0 } else { length(head::documentation(source, it)) },
            methods: if is_member || is_hollow { usize::from(is_member) } else { methods },
            is_code: !is_data(it) && !is_hollow,
            is_public: it.is(mark::PUBLIC),
            is_declared: !is_member,
        })
    };
    let mut tallies: Vec<Tally> = all.iter().zip(methods).filter_map(tally).collect();
    tallies.sort_unstable_by_key(|it| it.hash);
    tallies.dedup_by(|later, first| {
        let is_same = first.hash == later.hash;
        if is_same {
            first.absorb(later);
        }
        is_same
    });
    tallies
}

fn subjects(source: &Source) -> Box<[Subject]> {
    let (tallies, spec) = (tallies(source), &source.language.spec.search);
    let total = tallies.iter().map(|it| it.bytes).sum::<usize>().max(1);
    let titles = [Title::new(stem(source.path)), Title::new(file_name(folder_of(source.path)))];
    // Elsewhere a later statement may export what its declaration does not.
    let marks_public = source.is_in_package_folder() || matches!(spec.modules, Modules::Tree(_));
    let mut name = String::new();
    let subject = |it: &Tally| {
        name.clear();
        name.extend(folded(it.name));
        let is_compound = it.name.trim_matches('_').contains(|it: char| it == '_' || it.is_uppercase());
        Subject {
            name: it.hash,
            merit: it.merit(marks_public) * titles.iter().map(|title| title.factor(&name)).product::<f32>(),
            share: (255.0 * it.bytes as f32 / total as f32) as u8,
            is_distinctive: is_compound && it.name.len() > 2,
            is_public: it.is_public
                || spec.public_prefixes.iter().next().is_none() && !marks_public && !it.name.starts_with('_'),
            is_declared: it.is_declared,
        }
    };
    // Methods alone, none of them public, implement a trait for a type from elsewhere.
    tallies.iter().filter(|it| it.is_declared || it.is_public || !marks_public).map(subject).collect()
}

fn references(source: &Source) -> References {
    let (mut bases, mut in_comments, mut words_left) = (Vec::new(), Vec::new(), FILE_WORDS);
    for it in source.facts.definitions.iter().filter(|it| source.placement(it).is_some_and(|it| !it.is_member)) {
        head::collect_bases(source, it, &mut bases);
        let comment = source.file.text.part(head::documentation(source, it));
        words_left -= prose::collect_mentions(comment, words_left.min(COMMENT_WORDS), &mut in_comments);
    }
    in_comments.sort_unstable();
    in_comments.dedup();
    References { bases: bases.into(), in_comments: in_comments.into() }
}
