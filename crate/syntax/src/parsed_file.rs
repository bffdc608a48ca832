//! A source file with its tree. It never changes: an edit gives a new one that shares most of the tree.

use std::cell::OnceCell;
use std::rc::Rc;

use text::{Error, LineIndex, Result, Span, Splice, Text, indent};
use tree_sitter::Node;

use crate::component::Component;
use crate::fit::{self, Place};
use crate::{CanonicalForm, Language, NodeExt, Parse, Problem, Token, Tokens, token};

pub struct ParsedFile {
    pub path: String,
    pub text: Rc<str>,
    /// For a component, that of its scripts.
    pub language: &'static Language,
    pub parse: Parse,
    pub component: Option<Component>,
    problems: OnceCell<Vec<Problem>>,
    lines: OnceCell<LineIndex>,
    unit: OnceCell<String>,
}

impl ParsedFile {
    pub fn parse(path: &str, text: Rc<str>, language: &'static Language) -> Result<Self> {
        if let Some(component) = Component::of(path, &text) {
            let language = crate::language::require(component.script_path)?;
            let parse = language.frontend.parse(language, component.script_path, &component.code)?;
            return Ok(Self { component: Some(component), ..Self::new(path, text, language, parse) });
        }
        let parse = language.frontend.parse(language, path, &text)?;
        Ok(Self::new(path, text, language, parse))
    }

    fn new(path: &str, text: Rc<str>, language: &'static Language, parse: Parse) -> Self {
        let (problems, lines, unit) = Default::default();
        Self { path: path.to_owned(), text, language, parse, component: None, problems, lines, unit }
    }

    /// The file that `splices` made of this one, parsed incrementally.
    pub fn edited(&self, text: Rc<str>, splices: &[Splice]) -> Result<Self> {
        // An edit of the markup may change what is script.
        if self.component.is_some() {
            return Self::parse(&self.path, text, self.language);
        }
        let parse = self.language.frontend.reparse(self, &text, splices)?;
        Ok(Self::new(&self.path, text, self.language, parse))
    }

    pub fn root(&self) -> Node<'_> {
        self.parse.tree.root_node()
    }

    /// Every syntax error, by the language's checker.
    pub fn problems(&self) -> &[Problem] {
        self.problems.get_or_init(|| match &self.component {
            Some(component) => component.problems(&self.text, self.root()),
            None => self.language.frontend.problems(self),
        })
    }

    /// The path whose extension says how the code is read.
    pub fn code_path(&self) -> &str {
        self.component.as_ref().map_or(&self.path, |component| component.script_path)
    }

    /// The text, in which a component's markup is blank.
    pub fn code(&self) -> &str {
        self.component.as_ref().map_or(&self.text, |component| &component.code)
    }

    /// The part of the file that takes new top-level code: all of it, or a component's main script.
    pub fn top_level(&self) -> Span {
        let script = self.component.as_ref().and_then(Component::main_script);
        script.map_or(0..self.text.len(), |script| script.content.clone())
    }

    /// Where a string begins that lacks its end, and so hides the rest of the file.
    pub fn unreadable_from(&self) -> Option<usize> {
        self.language.frontend.unreadable_from(self)
    }

    /// The tokens that overlap the span, with offsets in the file. Depths count from the first of them.
    pub fn tokens(&self, span: &Span) -> Tokens<'static> {
        Box::new(token::of_tree(self.language, self.code(), self.root(), &self.parse.masks, span).into_iter())
    }

    /// As `tokens`, if the file had this other text. It is how new code is read in its place.
    pub fn tokens_if_edited(&self, text: &str, span: &Span) -> Vec<Token> {
        let Some(splice) = Splice::between(&self.text, text) else { return self.tokens(span).collect() };
        let tokens = match self.component {
            Some(_) => self.edited(text.into(), &[splice]).map(|edited| edited.tokens(span).collect()),
            None => self.language.frontend.tokens_after_edit(self, text, splice, span),
        };
        tokens.unwrap_or_else(|_| token::opaque(span.clone()))
    }

    pub fn canonical_form(&self, node: Node) -> CanonicalForm<'_> {
        self.language.frontend.canonical_form(self, node)
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// One level of indentation.
    pub fn unit(&self) -> &str {
        let usual = &self.language.spec.editing.indent;
        // Where tabs are the rule, lines that begin with spaces are mostly those of raw strings.
        let keeps_to_tabs = || usual == "\t" && self.text.contains("\n\t");
        // A short script may show no step of its own.
        let of_markup = || {
            self.component.as_ref().and_then(|_| self.text.lines().map(|it| it.indent_at(0)).find(|it| !it.is_empty()))
        };
        let spec = &self.language.spec.syntax;
        self.unit.get_or_init(|| match indent::detect_unit_with(self.code(), |line| spec.opens_by_word(line)) {
            // A label may stand half a level in.
            Some(" ") if !spec.outdented.is_empty() && !keeps_to_tabs() => "  ".to_owned(),
            found => found.or_else(of_markup).filter(|_| !keeps_to_tabs()).unwrap_or(usual).to_owned(),
        })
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
        crate::comments::attach(&self.text, Some(self.language), &self.whole(span), |offset| {
            crate::comment_at(self.root(), offset)
        })
    }
}

#[cfg(test)]
impl ParsedFile {
    pub(crate) fn of(path: &str, text: &str) -> Self {
        Self::parse(path, text.into(), crate::language::require(path).unwrap()).unwrap()
    }

    pub(crate) fn show_problems(&self) -> String {
        self.problems().iter().map(|it| format!("{}: {}\n", self.lines().line_of(it.offset), it.message)).collect()
    }
}
