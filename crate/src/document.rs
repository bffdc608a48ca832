//! A parsed source file. It never changes: an edit gives a new one that shares most of the tree.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use crate::error::{Error, Result};
use crate::language::{Language, Parse, Problem};
use crate::symbols::{self, Symbols};
use crate::syntax::{self, NodeExt};
use crate::text::fit::{self, Place};
use crate::text::splice::Splice;
use crate::text::{LineIndex, Span, Text, indent};

pub struct Document {
    pub path: String,
    pub text: Rc<str>,
    pub language: &'static dyn Language,
    pub parse: Parse,
    symbols: OnceCell<Symbols>,
    problems: OnceCell<Vec<Problem>>,
    lines: OnceCell<LineIndex>,
    unit: OnceCell<String>,
    fingerprints: RefCell<FxHashMap<Span, u64>>,
}

impl Document {
    pub fn parse(path: &str, text: Rc<str>, language: &'static dyn Language) -> Result<Self> {
        let parse = language.parse(path, &text)?;
        Ok(Self::new(path, text, language, parse))
    }

    fn new(path: &str, text: Rc<str>, language: &'static dyn Language, parse: Parse) -> Self {
        let (symbols, problems, lines, unit, fingerprints) = Default::default();
        Self { path: path.to_owned(), text, language, parse, symbols, problems, lines, unit, fingerprints }
    }

    /// The document that `splices` made of this one, parsed incrementally.
    pub fn edited(&self, text: Rc<str>, splices: &[Splice]) -> Result<Self> {
        let parse = self.language.reparse(self, &text, splices)?;
        let mut edited = Self::new(&self.path, text, self.language, parse);
        let symbols = self.symbols.get().and_then(|symbols| symbols.after_edit(self, &edited, splices));
        edited.symbols = symbols.map_or_else(OnceCell::new, OnceCell::from);
        Ok(edited)
    }

    pub fn root(&self) -> Node<'_> {
        self.parse.tree.root_node()
    }

    pub fn symbols(&self) -> &Symbols {
        self.symbols.get_or_init(|| Symbols::of(self))
    }

    /// The symbols, if they were asked for already.
    pub fn known_symbols(&self) -> Option<&Symbols> {
        self.symbols.get()
    }

    /// Every syntax error, by the language's judge.
    pub fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| self.language.problems(self))
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// One level of indentation.
    pub fn unit(&self) -> &str {
        self.unit.get_or_init(|| indent::detect_unit(&self.text).unwrap_or(self.language.default_unit()).to_owned())
    }

    /// A hash of the code in the span that layout does not change.
    pub fn fingerprint(&self, span: &Span) -> u64 {
        *self.fingerprints.borrow_mut().entry(span.clone()).or_insert_with(|| symbols::fingerprint::of(self, span))
    }

    /// `code` as it should read when its first line stands at `indent`.
    pub fn fit(&self, code: &str, indent: &str) -> String {
        fit::fit(code, Place { language: self.language, indent, unit: self.unit() })
    }

    pub fn span(&self, node: Node) -> Span {
        node.span(&self.text)
    }

    pub fn source(&self, node: Node) -> &str {
        node.text(&self.text)
    }

    pub fn part(&self, span: &Span) -> &str {
        self.text.part(span.clone())
    }

    /// The smallest node that holds the span.
    pub fn node_at(&self, span: &Span) -> Result<Node<'_>> {
        self.root().descendant_for_byte_range(span.start, span.end).ok_or_else(|| Error::internal("a span has no node"))
    }

    /// The largest node below the root whose code is exactly the span.
    pub fn outermost_at(&self, span: &Span) -> Option<Node<'_>> {
        let around = self.node_at(span).ok()?.ancestors();
        around.take_while(|node| *node != self.root() && self.span(*node) == *span).last()
    }

    /// The span with the comments that belong to it, above it and at the end of its last line.
    pub fn with_comments(&self, span: &Span) -> Span {
        symbols::comments::attach(&self.text, span, |offset| syntax::comment_at(self.root(), offset))
    }
}
