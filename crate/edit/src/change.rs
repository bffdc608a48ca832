//! What an action returns: replacements, and what must hold of the tree afterwards.

use symbols::Document;
use text::{Result, Span, Splice, Text, splice};

/// What a stretch of code must be in the new tree, so that it cannot break out of its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Exactly one node: a type, an expression, a body.
    Node,
    /// Whole statements, members or list items of one container.
    Items,
}

/// Replaces `span` by `lead`, `code` and `trail`, written with the line ending in use there.
#[derive(Debug, Clone, Default)]
pub struct Replacement {
    pub span: Span,
    pub lead: String,
    pub code: String,
    pub trail: String,
    /// The shape that `code` must have.
    pub shape: Option<Shape>,
    /// Leaves line endings as they are in the three strings.
    pub verbatim: bool,
}

impl Replacement {
    pub fn new(span: Span, code: impl Into<String>) -> Self {
        Self { span, code: code.into(), ..Self::default() }
    }

    pub fn insert(offset: usize, code: impl Into<String>) -> Self {
        Self::new(offset..offset, code)
    }

    pub fn delete(span: Span) -> Self {
        Self::new(span, "")
    }

    pub fn between(self, lead: impl Into<String>, trail: impl Into<String>) -> Self {
        Self { lead: lead.into(), trail: trail.into(), ..self }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    pub fn verbatim(self) -> Self {
        Self { verbatim: true, ..self }
    }

    /// The text to write, and where `code` is in it.
    pub fn render(&self, text: &str) -> (String, Span) {
        let convert = |part: &str| match !self.verbatim && part.is_multiline() {
            true => part.replace("\r\n", "\n").replace('\n', text.eol_at(self.span.start)),
            false => part.to_owned(),
        };
        let (lead, code) = (convert(&self.lead), convert(&self.code));
        let (written, code_span) =
            (format!("{lead}{code}{}", convert(&self.trail)), lead.len()..lead.len() + code.len());
        // Writing back what is there must not even out mixed line endings.
        let old = text.part(self.span.clone());
        let has_cr = old.contains('\r') || written.contains('\r');
        if !self.verbatim && has_cr && old != written && old.replace("\r\n", "\n") == written.replace("\r\n", "\n") {
            return (old.to_owned(), 0..0);
        }
        (written, code_span)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Change {
    /// In any order. Insertions at one offset are written in the order given.
    pub replacements: Vec<Replacement>,
    /// Spans of the old text, each with the shape that it must still have.
    pub keeps: Vec<(Span, Shape)>,
    /// It writes no whole symbol, so a file of which the caller has seen nothing needs no tree.
    pub only_renames: bool,
    /// Facts for the result, such as how an anchor matched.
    pub notes: Vec<String>,
    /// What the caller may have to act on.
    pub warnings: Vec<String>,
}

impl Change {
    /// A change that does nothing, and says why.
    pub fn nothing(why: impl Into<String>) -> Self {
        Self::default().noting(why)
    }

    pub fn and(mut self, other: impl Into<Self>) -> Self {
        let other = other.into();
        self.replacements.extend(other.replacements);
        self.only_renames &= other.only_renames;
        self.keeps.extend(other.keeps);
        self.notes.extend(other.notes);
        self.warnings.extend(other.warnings);
        self
    }

    pub(crate) fn in_source_order(&self) -> Vec<&Replacement> {
        let mut ordered: Vec<_> = self.replacements.iter().collect();
        ordered.sort_by_key(|replacement| (replacement.span.start, replacement.span.end));
        ordered
    }

    /// What it would make of the document, unchecked.
    pub(crate) fn preview(&self, document: &Document) -> Result<(Document, Vec<Splice>)> {
        let written = self.in_source_order().into_iter().map(|it| (it.span.clone(), it.render(&document.text).0));
        let (text, splices) = splice::apply(&document.text, &written.collect::<Vec<_>>())?;
        Ok((document.edited(text.into(), &splices)?, splices))
    }

    pub fn keeping(mut self, span: Span, shape: Shape) -> Self {
        self.keeps.push((span, shape));
        self
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn warning(mut self, warning: impl Into<String>) -> Self {
        self.warnings.push(warning.into());
        self
    }

    pub fn noting_if(self, holds: bool, note: impl Into<String>) -> Self {
        if holds { self.noting(note) } else { self }
    }

    pub fn warning_if(self, holds: bool, warning: impl Into<String>) -> Self {
        if holds { self.warning(warning) } else { self }
    }

    /// Warns that `what` is so, if there is a line on which it first is.
    pub fn warning_at(mut self, line: Option<usize>, what: &str) -> Self {
        self.warnings.extend(line.map(|line| format!("{what}, first at line {line}.")));
        self
    }
}

impl From<Replacement> for Change {
    fn from(replacement: Replacement) -> Self {
        vec![replacement].into()
    }
}

impl From<Vec<Replacement>> for Change {
    fn from(replacements: Vec<Replacement>) -> Self {
        Self { replacements, ..Self::default() }
    }
}
