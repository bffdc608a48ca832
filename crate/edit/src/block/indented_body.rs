//! A block that indentation makes, as the body of a function.

use syntax::{Language, Node};
use text::{Error, Result, Span, Text};

use super::Body;
use super::indented::Suite;
use super::indented_code::Code;
use crate::{Change, Fragments, Replacement, Shape};

impl<'a> Body<'a> for Suite<'a> {
    fn statements(&self) -> Vec<Node<'a>> {
        self.statements.iter().copied().skip(self.first_code()).collect()
    }

    /// The docstring stays, unless the code has its own.
    fn set(&self, given: &str) -> Result<Change> {
        let (document, text) = (self.document, &*self.document.text);
        let colon = self.colon.ok_or_else(|| Error::internal("a block has no colon"))?;
        // A comment beside the colon is about the header, as `# noqa` is.
        let beside_colon = text.trim_span(colon..text.line_end(colon));
        let is_comment = syntax::comment_at(document.root(), beside_colon.start).is_some() && !beside_colon.is_empty();
        let repeated = given.trim_start().strip_prefix(document.part(&beside_colon));
        let mut code = self.code(repeated.filter(|rest| is_comment && rest.ends_line(0)).unwrap_or(given))?;
        code = code.into_body();
        let kept = self.docstring().filter(|_| !code.begins_with_docstring());
        if !code.has_statements() && kept.is_none() {
            code = self.code(&format!("{}\n{}{}", code.text, code.base(), self.filler()))?;
        }
        if self.is_inline() {
            return Ok(set_inline(self, colon, kept, &code));
        }
        let after = if kept.is_some() { self.extent(0).end } else { colon };
        let after = if kept.is_some() && !text.ends_line(after) { after } else { text.line_end(after) };
        let old: Span = text.trim_span(after..self.end().max(after));
        let new = code.moved(code.base(), &self.indent, document.unit());
        Ok(match () {
            _ if new.is_empty() && old.is_empty() => Change::default(),
            _ if new.is_empty() => Replacement::delete(after..old.end).into(),
            _ if old.is_empty() || !text.begins_line(old.start) => {
                Replacement::new(after..old.end.max(after), new).between("\n", "").shaped(Shape::Items).into()
            }
            _ if lacks_only_edge_comments(document.language, text.part(old.clone()), &new) => {
                Change::nothing("the code is the same, so the comments around it stay; replace_in_body removes one")
            }
            _ => Replacement::new(text.line_start(old.start)..old.end, new).shaped(Shape::Items).into(),
        })
    }

    fn insert(&self, position: usize, code: &str) -> Result<Change> {
        Ok(self.insert_at(position.saturating_add(self.first_code()), &self.code(code)?))
    }

    fn remove(&self, position: usize) -> Change {
        self.remove_all(&[self.first_code() + position])
    }
}

/// A body on the header's line stays there if it can. Else a comment at its end stays with the header.
fn set_inline(suite: &Suite, colon: usize, kept: Option<Node>, code: &Code) -> Change {
    let (document, text, end) = (suite.document, &*suite.document.text, suite.extent(suite.statements.len() - 1).end);
    let code_end = suite.statements.last().map_or(end, |&last| document.span(last).end);
    let comment = text.part(code_end..end).trim_start_matches(';');
    if kept.is_none() && code.is_simple_line() {
        let span = text.skip_space(colon)..if code.ends_in_comment() { end } else { code_end };
        return Replacement::new(span, code.text.trim_start()).shaped(Shape::Items).into();
    }
    if kept.is_some() && code.text.is_empty() {
        return suite.remove_all(&(1..suite.statements.len()).collect::<Vec<_>>());
    }
    let line_break = format!("\n{}", suite.indent);
    let docstring = kept.map(|docstring| format!("{line_break}{}", document.source(docstring))).unwrap_or_default();
    let written = Replacement::new(colon..end, code.at(&suite.indent, document.unit())).shaped(Shape::Items);
    written.between(format!("{comment}{docstring}{line_break}"), "").into()
}

/// Whether `new` is the old body without the comments before its first statement or after its last.
fn lacks_only_edge_comments(language: &Language, old: &str, new: &str) -> bool {
    let (old, new) = (old.replace("\r\n", "\n"), new.trim_start());
    let Some(start) = old.find(new).filter(|&start| old.trim() != new.trim() && old.begins_line(start)) else {
        return false;
    };
    let (words, end) = (language.words(new), start + new.len());
    let cuts_comment = || language.tokens(&old).any(|token| token.span.start < end && end < token.span.end);
    !words.is_empty() && language.words(&old) == words && !cuts_comment()
}
