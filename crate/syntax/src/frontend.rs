//! The Rust that a language may bring to its parsing: a stricter checker, and masks for what its grammar misreads.

use std::borrow::Cow;

use text::{Result, Span, Splice, Text};
use tree_sitter::{Node, Tree};

use crate::{Language, ParsedFile, Token, checker, limits, masking, recovery, token};

/// Bytes that tree-sitter is shown as `fill`, because it would misread them.
#[derive(Debug, Clone)]
pub struct Mask {
    pub span: Span,
    pub fill: u8,
}

impl Mask {
    /// The text as tree-sitter is to see it.
    pub(crate) fn apply<'a>(masks: &[Self], text: &'a str) -> Cow<'a, [u8]> {
        let mut bytes = Cow::Borrowed(text.as_bytes());
        for mask in masks {
            bytes.to_mut().get_mut(mask.span.clone()).unwrap_or_default().fill(mask.fill);
        }
        bytes
    }
}

pub struct Parse {
    pub tree: Tree,
    pub masks: Vec<Mask>,
}

impl Parse {
    pub(crate) fn masked(language: &Language, text: &str, masks: Vec<Mask>) -> Result<Self> {
        let tree = crate::parse(&language.grammar()?, &Mask::apply(&masks, text), None)?;
        limits::check(language, text, &tree)?;
        Ok(Self { tree, masks })
    }

    /// The text that the splices kept must be masked as it was. None if the tree has an error: how a parser recovers
    /// depends on what it reuses, and the same text must give the same errors.
    pub(crate) fn incremental(
        before: &ParsedFile,
        text: &str,
        splices: &[Splice],
        masks: Vec<Mask>,
    ) -> Result<Option<Self>> {
        let (old, new) = (Mask::apply(&before.parse.masks, &before.text), Mask::apply(&masks, text));
        let edited = crate::tree::edited(&before.parse.tree, &old, &new, splices);
        let tree = crate::parse(&before.language.grammar()?, &new, Some(&edited))?;
        if tree.root_node().has_error() {
            return Ok(None);
        }
        limits::check_edit(before.language, text, &tree, splices)?;
        Ok(Some(Self { tree, masks }))
    }

    /// For masks that may differ from the old ones anywhere.
    fn remasked(before: &ParsedFile, text: &str, masks: Vec<Mask>) -> Result<Self> {
        let (old, new) = (Mask::apply(&before.parse.masks, &before.text), Mask::apply(&masks, text));
        let splice = Splice::between(&String::from_utf8_lossy(&old), &String::from_utf8_lossy(&new));
        let splice = splice.filter(|_| !before.root().has_error());
        let quick = splice.map(|splice| Self::incremental(before, text, &[splice], masks.clone()));
        quick.transpose()?.flatten().map_or_else(|| Self::masked(before.language, text, masks), Ok)
    }
}

/// A syntax error.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub offset: usize,
    pub message: String,
}

impl Problem {
    pub(crate) fn new(offset: usize, message: impl ToString) -> Self {
        Self { offset, message: message.to_string() }
    }
}

/// What a node means once layout is set aside.
pub enum CanonicalForm<'a> {
    /// Nothing: a semicolon, a trailing comma.
    Layout,
    /// This text, and nothing below it.
    Token(Cow<'a, str>),
    /// Its kind, its place and its children.
    Structure,
    /// Only its children, as with parentheses that a formatter adds and drops.
    Children,
}

/// The defaults need only the grammar and the spec.
pub trait Frontend: Sync {
    /// The tokens of code that stands in no file.
    fn tokens(&self, language: &Language, code: &str) -> Vec<Token> {
        token::of_piece(&[language], code)
    }

    /// The tokens that overlap `span` in the `text` that `splice` made of `before`.
    fn tokens_after_edit(&self, before: &ParsedFile, text: &str, splice: Splice, span: &Span) -> Result<Vec<Token>> {
        let parse = self.reparse(before, text, &[splice])?;
        Ok(token::of_tree(before.language, text, parse.tree.root_node(), &parse.masks, span))
    }

    /// Checks the limits too, so that nothing later can exhaust the stack.
    fn parse(&self, language: &Language, _path: &str, text: &str) -> Result<Parse> {
        recovery::parse(language, text)
    }

    /// As `parse`, for the `text` that `splices` made of `before`.
    fn reparse(&self, before: &ParsedFile, text: &str, splices: &[Splice]) -> Result<Parse> {
        if before.language.spec.syntax.masks.is_some() {
            return masking::parse(before.language, text, |masks| Parse::remasked(before, text, masks));
        }
        let quick = before.parse.masks.is_empty().then(|| Parse::incremental(before, text, splices, Vec::new()));
        quick.transpose()?.flatten().map_or_else(|| self.parse(before.language, &before.path, text), Ok)
    }

    /// Every syntax error: one must not hide another that stands elsewhere.
    fn problems(&self, file: &ParsedFile) -> Vec<Problem> {
        checker::problems(file)
    }

    /// A proof, with no tree, that a text within the limits has no error. False means unknown.
    fn is_valid(&self, _path: &str, _text: &str) -> bool {
        false
    }

    /// A quick proof that an edit inside one function's body added no error. False means unknown.
    fn body_is_valid(&self, file: &ParsedFile, body: &Span) -> bool {
        checker::body_is_valid(file, body)
    }

    /// The encoding that the text declares, unless that is UTF-8.
    fn declared_encoding<'a>(&self, _text: &'a str) -> Option<&'a str> {
        None
    }

    /// Where a string begins that lacks its end, and so hides the rest of the file.
    fn unreadable_from(&self, _file: &ParsedFile) -> Option<usize> {
        None
    }

    fn canonical_form<'a>(&self, file: &'a ParsedFile, node: Node) -> CanonicalForm<'a> {
        let (spec, source) = (&file.language.spec.syntax, file.text.part(node.byte_range()));
        match node.kind() {
            kind if spec.layout.has(kind) => CanonicalForm::Layout,
            kind if spec.transparent.has(kind) => CanonicalForm::Children,
            kind if node.is_named() && spec.literals.has(kind) => {
                CanonicalForm::Token(source.replace("\r\n", "\n").into())
            }
            _ if node.child_count() > 0 => CanonicalForm::Structure,
            _ if source.trim().is_empty() => CanonicalForm::Layout,
            _ => CanonicalForm::Token(source.into()),
        }
    }
}

/// For a language that brings no Rust.
pub(crate) struct GrammarOnly;

impl Frontend for GrammarOnly {}
