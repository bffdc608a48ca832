//! The tree that every format is read into.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use text::{Span, Text, contains, shorten};

use crate::Format;

pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Name(String),
    Index(usize),
}

impl Key {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}

/// How an entry's value is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Scalar,
    Null,
    /// Between brackets, with commas.
    FlowMap,
    FlowList,
    BlockMap,
    BlockList,
    BlockScalar,
    Alias,
    /// The root of YAML.
    Documents,
    /// The root of TOML, or a table with a header.
    Table,
    /// One that only the headers of its subtables name.
    ImpliedTable,
    /// One that dotted keys make.
    DottedTable,
    TableList,
    /// What a heading of this level begins. The root has 0.
    Section(usize),
    Rule,
}

impl Form {
    pub fn is_list(self) -> bool {
        matches!(self, Self::FlowList | Self::BlockList | Self::TableList | Self::Documents)
    }

    pub fn is_map(self) -> bool {
        matches!(self, Self::FlowMap | Self::BlockMap | Self::Table | Self::ImpliedTable | Self::DottedTable)
    }

    pub fn is_flow(self) -> bool {
        matches!(self, Self::FlowMap | Self::FlowList)
    }

    pub fn is_block(self) -> bool {
        matches!(self, Self::BlockMap | Self::BlockList)
    }

    /// Whether its parts may stand anywhere in the file.
    pub fn is_scattered(self) -> bool {
        matches!(self, Self::Table | Self::ImpliedTable | Self::DottedTable | Self::TableList)
    }
}

pub struct Record {
    pub key: Key,
    pub form: Form,
    /// From its key, dash, heading or selector to the end of all that it holds.
    pub span: Span,
    /// Where that head ends, with YAML's colon.
    pub head_end: usize,
    /// With YAML's anchor and tag, and a rule's braces. For a table, its header and the lines under it.
    pub value: Span,
    /// A hash of what it says, without its children. Layout and comments do not count.
    pub own_print: u64,
    /// The same, with its children.
    pub print: u64,
    /// Stands for its address across versions of the file.
    pub identity: u64,
    pub depth: usize,
    /// Its place among the entries with its path, from 1.
    pub ordinal: usize,
    pub is_repeated: bool,
    pub(crate) parent: Option<usize>,
    pub(crate) children: Vec<usize>,
}

/// Something amiss that still leaves the file a tree.
pub struct Flaw {
    pub offset: usize,
    pub cause: String,
    /// Otherwise only some readers of the file will mind.
    pub is_error: bool,
}

pub struct Anchor {
    /// With its `&`.
    pub span: Span,
    /// Where each alias of it begins.
    pub aliases: Vec<usize>,
}

pub struct Tree {
    pub format: Format,
    pub text: Rc<str>,
    /// In source order.
    pub comments: Vec<Span>,
    pub anchors: Vec<Anchor>,
    pub flaws: Vec<Flaw>,
    /// Whether it is a template that only happens to parse.
    pub is_template: bool,
    root: Record,
    /// Entry `n` is at `n - 1`, after its parent.
    pub(crate) records: Vec<Record>,
}

pub(crate) const ROOT: usize = 0;

impl Record {
    fn new(parent: Option<usize>, key: Key, form: Form, span: Span) -> Self {
        Self {
            key,
            form,
            head_end: span.start,
            value: span.clone(),
            span,
            own_print: 0,
            print: 0,
            identity: 0,
            depth: 0,
            ordinal: 1,
            is_repeated: false,
            parent,
            children: Vec::new(),
        }
    }
}

impl Tree {
    pub(crate) fn new(format: Format, text: Rc<str>) -> Self {
        let root = Record::new(None, Key::Index(0), Form::Null, 0..text.len());
        let (comments, anchors, flaws, records) = Default::default();
        Self { format, text, comments, anchors, flaws, is_template: false, root, records }
    }

    pub(crate) fn record(&mut self, index: usize) -> &mut Record {
        index.checked_sub(1).and_then(|index| self.records.get_mut(index)).unwrap_or(&mut self.root)
    }

    /// With no name, it is the next item of a list.
    pub(crate) fn add(&mut self, parent: usize, name: Option<String>, form: Form, span: Span) -> usize {
        let index = self.records.len() + 1;
        let siblings = &mut self.record(parent).children;
        let key = name.map_or(Key::Index(siblings.len()), Key::Name);
        siblings.push(index);
        self.records.push(Record::new(Some(parent), key, form, span));
        index
    }

    /// Takes back the parent's last child, which must be the last entry but for what it holds.
    pub(crate) fn drop_last_child(&mut self, parent: usize) {
        if let Some(index) = self.record(parent).children.pop() {
            self.records.truncate(index - 1);
        }
    }

    pub(crate) fn flaw(&mut self, offset: usize, cause: impl ToString, is_error: bool) {
        self.flaws.push(Flaw { offset, cause: cause.to_string(), is_error });
    }

    pub(crate) fn finished(mut self) -> Self {
        let count = self.records.len();
        for index in (0..=count).rev() {
            let entry = self.entry(index);
            let fold = |print, child: Entry| hash((print, child.key.name(), child.print));
            let print = entry.children().fold(hash((entry.own_print, entry.form.is_list())), fold);
            self.record(index).print = print;
        }
        let (mut paths, mut counts) = (vec![0], FxHashMap::<u64, usize>::default());
        for index in 1..=count {
            let parent = self.record(index).parent.unwrap_or(ROOT);
            let depth = self.record(parent).depth + 1;
            let record = self.record(index);
            let path = hash((paths.get(parent), &record.key));
            record.ordinal = *counts.entry(path).and_modify(|count| *count += 1).or_insert(1);
            (record.identity, record.depth) = (path.wrapping_add(record.ordinal as u64), depth);
            paths.push(path);
        }
        for (record, path) in self.records.iter_mut().zip(paths.iter().skip(1)) {
            record.is_repeated = counts.get(path).is_some_and(|&count| count > 1);
        }
        if self.format.has_keys() {
            self.find_repeated_keys();
        }
        self
    }

    fn find_repeated_keys(&mut self) {
        let repeats = self.entries().filter(|it| it.ordinal > 1 && it.parent().is_some_and(|it| it.ordinal == 1));
        // YAML allows several merges, and `//` is how JSON is given comments.
        let named = repeats.filter_map(|it| Some((it.span.start, it.record.key.name()?)));
        let flaws = named.filter(|(_, name)| !matches!(*name, "<<" | "//")).map(|(offset, name)| Flaw {
            offset,
            cause: format!("the key `{}` is there twice", shorten(name, 80)),
            is_error: self.format == Format::Yaml,
        });
        let flaws: Vec<_> = flaws.collect();
        self.flaws.extend(flaws);
    }

    pub(crate) fn entry(&self, index: usize) -> Entry<'_> {
        let record = index.checked_sub(1).and_then(|index| self.records.get(index)).unwrap_or(&self.root);
        Entry { tree: self, record }
    }

    pub fn root(&self) -> Entry<'_> {
        self.entry(ROOT)
    }

    /// Where addresses begin: the root, or YAML's only document.
    pub fn top(&self) -> Entry<'_> {
        match (self.root.form, self.root.children.as_slice()) {
            (Form::Documents, &[only]) => self.entry(only),
            _ => self.root(),
        }
    }

    /// Those that have an address, each after its parent.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.records.iter().skip(self.top().depth).map(|record| Entry { tree: self, record })
    }

    pub fn comment_at(&self, offset: usize) -> Option<Span> {
        self.comments_in(&(offset..offset + 1)).first().cloned()
    }

    /// Those that overlap the span.
    pub fn comments_in(&self, span: &Span) -> &[Span] {
        let first = self.comments.partition_point(|comment| comment.end <= span.start);
        self.comments.get(first..self.comments.partition_point(|comment| comment.start < span.end)).unwrap_or_default()
    }

    /// Past white space and comments.
    pub fn skip_trivia(&self, offset: usize) -> usize {
        let next = |&at: &usize| self.comment_at(at).map(|comment| self.text.skip_space(comment.end));
        std::iter::successors(Some(self.text.skip_space(offset)), next).last().unwrap_or(offset)
    }
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub tree: &'a Tree,
    record: &'a Record,
}

impl std::ops::Deref for Entry<'_> {
    type Target = Record;

    fn deref(&self) -> &Record {
        self.record
    }
}

impl PartialEq for Entry<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.record, other.record)
    }
}

impl<'a> Entry<'a> {
    pub fn name(self) -> Option<&'a str> {
        self.record.key.name()
    }

    pub fn parent(self) -> Option<Self> {
        self.parent.map(|index| self.tree.entry(index))
    }

    /// This entry, then its parent, up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |entry| entry.parent())
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.record.children.iter().map(move |&index| self.tree.entry(index))
    }

    /// The stretches of text that hold it, in source order. Only a TOML table may have more than one.
    pub fn pieces(self) -> Vec<Span> {
        if !self.form.is_scattered() {
            return vec![self.span.clone()];
        }
        let mut pieces: Vec<Span> = self.children().flat_map(Self::pieces).collect();
        if self.form == Form::Table {
            pieces.retain(|piece| !contains(&self.value, piece));
            pieces.push(self.value.clone());
        }
        pieces.sort_by_key(|piece| piece.start);
        pieces
    }

    /// The anchor that stands before its value.
    pub fn anchor(self) -> Option<&'a Anchor> {
        let anchors = &self.tree.anchors;
        let next = anchors.get(anchors.partition_point(|anchor| anchor.span.start < self.value.start))?;
        let end = self.children().next().map_or(self.value.end, |first| first.span.start);
        (next.span.end <= end).then_some(next)
    }

    /// What it stands for, if it is an alias.
    pub fn aliased(self) -> Option<Self> {
        let anchor = self.tree.anchors.iter().find(|anchor| anchor.aliases.contains(&self.value.start));
        let span = &anchor.filter(|_| self.form == Form::Alias)?.span;
        self.tree.entries().find(|entry| entry.anchor().is_some_and(|own| own.span == *span))
    }
}
