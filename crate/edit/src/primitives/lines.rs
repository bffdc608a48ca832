//! Things that stand on lines of their own, with blank lines between: statements, members,
//! declarations. An `extent` is such a thing with its comments.

use symbols::Document;
use syntax::component::follows_script_tag;
use text::{Span, Text};

use crate::{Change, Replacement, Shape};

/// The blank lines between the extent and its neighbour above, if it has one on another line.
pub fn gap_before(text: &str, extent: &Span) -> Option<usize> {
    let end = text.skip_space_back(extent.start);
    let is_neighbour = end > 0
        && !text.before(end).ends_with(['{', '[', '('])
        && !follows_script_tag(text, end)
        && text.indent_at(end).len() >= text.indent_at(extent.start).len();
    text.part(end..extent.start).matches('\n').count().checked_sub(1).filter(|_| is_neighbour)
}

pub fn gap_after(text: &str, extent: &Span) -> Option<usize> {
    let start = text.skip_space(extent.end);
    let is_neighbour = start < text.len()
        && !text.after(start).starts_with(['}', ']', ')'])
        && !text.after(start).starts_with("</script")
        && text.indent_at(start).len() >= text.indent_at(extent.start).len();
    text.part(extent.end..start).matches('\n').count().checked_sub(1).filter(|_| is_neighbour)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

/// The blank lines to put between the extent and a new declaration beside it, as the file has them.
pub fn gap_for(document: &Document, extent: &Span, side: Side, code: &str) -> usize {
    let text = &*document.text;
    let (before, after) = (gap_before(text, extent), gap_after(text, extent));
    let (near, far) = if side == Side::Before { (before, after) } else { (after, before) };
    let usual = document.language.default_gap(text.indent_at(extent.start));
    match (near, far, document.part(extent).is_multiline(), code.trim().is_multiline()) {
        (Some(gap), ..) => gap,
        // One-liners packed together say nothing of the space around something longer.
        (None, Some(0), false, true) => usual,
        (None, Some(gap), ..) => gap,
        (None, None, false, false) => 0,
        (None, None, ..) => usual,
    }
}

/// The indentation for a line beside the extent, even if the extent shares its line with `{`.
pub fn indent_beside(document: &Document, extent: &Span) -> String {
    let text = &*document.text;
    let line_before = text.line_start(extent.start)..extent.start;
    let is_inline = !text.begins_line(extent.start) && !syntax::token::is_balanced(document.tokens(&line_before));
    format!("{}{}", text.indent_at(extent.start), if is_inline { document.unit() } else { "" })
}

/// Puts `code` on lines of its own beside the extent, `gap` blank lines away.
pub fn insert(document: &Document, extent: &Span, side: Side, code: &str, gap: usize) -> Replacement {
    let text = &*document.text;
    let indent = indent_beside(document, extent);
    let (fitted, apart, next_line) =
        (document.fit(code, &indent), format!("{}{indent}", "\n".repeat(gap + 1)), format!("\n{indent}"));
    let replacement = match side {
        Side::Before if text.begins_line(extent.start) => Replacement::insert(extent.start, fitted).between("", apart),
        Side::Before => {
            Replacement::new(text.skip_space_back(extent.start)..extent.start, fitted).between(next_line, apart)
        }
        Side::After if text.ends_line(extent.end) => {
            Replacement::insert(text.line_end(extent.end), fitted).between(apart, "")
        }
        Side::After => {
            let next = text.skip_space(extent.end);
            let closes = text.after(next).starts_with(['}', ')']);
            let trail = if closes { format!("\n{}", text.indent_at(extent.start)) } else { next_line };
            Replacement::new(extent.end..next, fitted).between(apart, trail)
        }
    };
    replacement.shaped(Shape::Items)
}

/// Removes the extent with one gap of blank lines: the smaller, or the one at a block's edge.
pub fn remove(text: &str, extent: &Span) -> Replacement {
    let (previous_end, next_start) = (text.skip_space_back(extent.start), text.skip_space(extent.end));
    if !text.ends_line(extent.end) {
        return Replacement::delete(extent.start..next_start);
    }
    if !text.begins_line(extent.start) {
        return Replacement::delete(previous_end..extent.end);
    }
    let (first_line, past_last_line) = (text.line_start(extent.start), text.next_line_start(extent.end));
    let takes_gap_before = match (gap_before(text, extent), gap_after(text, extent)) {
        (Some(before), Some(after)) => before < after,
        (_, None) => previous_end > 0,
        (None, Some(_)) => false,
    };
    Replacement::delete(match takes_gap_before {
        // From line end to line end, so that a file with no final newline still has none.
        true if past_last_line == text.line_end(extent.end) => text.line_end(previous_end)..past_last_line,
        true => text.next_line_start(previous_end)..past_last_line,
        false if next_start == text.len() => first_line..next_start,
        false => first_line..text.line_start(next_start),
    })
}

/// The inside of a pair of braces.
pub struct Braces<'a> {
    document: &'a Document,
    inner: Span,
    /// The indentation of the line that the closing brace belongs on.
    outer_indent: &'a str,
}

impl<'a> Braces<'a> {
    /// `header` is where the construct that owns the braces begins.
    pub fn new(document: &'a Document, braces: &Span, header: usize) -> Self {
        let text = &*document.text;
        let inner = braces.start + 1..braces.end.saturating_sub(1).max(braces.start + 1);
        let anchor = [inner.end, braces.start].into_iter().find(|&brace| text.begins_line(brace));
        Self { document, outer_indent: text.indent_at(anchor.unwrap_or(header)), inner }
    }

    /// The inside of a body that has no brackets.
    pub fn between(document: &'a Document, inner: Span, outer_indent: &'a str) -> Self {
        Self { document, inner, outer_indent }
    }

    pub fn inner(&self) -> Span {
        self.inner.clone()
    }

    /// The part of the inside that follows `offset`.
    pub fn after(&self, offset: usize) -> Self {
        Self { inner: offset..self.inner.end, ..*self }
    }

    /// What is between the braces, comments included, without the white space around it.
    pub fn content(&self) -> Span {
        self.document.text.trim_span(self.inner.clone())
    }

    pub fn is_on_one_line(&self) -> bool {
        !self.document.part(&self.inner).is_multiline()
    }

    /// The indentation that the content has, or else should have.
    pub fn indent(&self) -> String {
        let (text, content) = (&*self.document.text, self.content());
        let mut first_own_line = if text.begins_line(content.start) {
            content.start
        } else {
            text.skip_space(text.next_line_start(content.start))
        };
        while first_own_line < content.end && self.is_at_margin(text.after(text.line_start(first_own_line))) {
            let directive = self.document.tokens(&(first_own_line..text.line_end(first_own_line))).last();
            first_own_line = text.skip_space(text.next_line_start(directive.map_or(first_own_line, |it| it.span.end)));
        }
        let own = text.indent_at(first_own_line);
        let is_commented_out = own.len() <= self.outer_indent.len() && text.after(first_own_line).starts_with('/');
        let shows_it = first_own_line < content.end
            && !is_commented_out
            && !self.is_label(first_own_line)
            && (text.begins_line(content.start) || text.after(content.start).starts_with('/'));
        if shows_it { own.to_owned() } else { format!("{}{}", self.outer_indent, self.document.unit()) }
    }

    /// Whether what stands at the offset is written one level left of the code around it.
    fn is_label(&self, offset: usize) -> bool {
        self.is_at_margin(self.document.text.after(self.document.text.line_start(offset)))
            || self.document.tokens(&(offset..offset + 1)).any(|token| token.is_outdented)
    }

    fn is_at_margin(&self, code: &str) -> bool {
        self.document
            .language
            .spec
            .syntax
            .margin_mark
            .is_some_and(|mark| code.trim_start_matches(['\r', '\n']).starts_with(mark))
    }

    /// The indentation for the first line of `code`, where statements have `indent`.
    fn first_indent<'i>(&self, code: &str, indent: &'i str) -> &'i str {
        if self.is_at_margin(code) {
            return "";
        }
        let language = self.document.language;
        let has_labels = language.spec.syntax.outdented.iter().next().is_some();
        let is_label = has_labels && language.tokens(code).next().is_some_and(|token| token.is_outdented);
        indent.strip_suffix(self.document.unit()).filter(|_| is_label).unwrap_or(indent)
    }

    /// Makes `code` the whole content, on lines of its own. Blank lines that pad the old content stay.
    pub fn fill(&self, code: &str) -> Change {
        let (text, content, indent) = (&*self.document.text, self.content(), self.indent());
        if code.trim().is_empty() {
            let hugs_brace = text.before(self.inner.start).ends_with(['{', '(']);
            let removal = Replacement::delete(self.inner.start..if hugs_brace { self.inner.end } else { content.end });
            return if content.is_empty() { Change::default() } else { removal.into() };
        }
        let top = self.first_indent(code, &indent);
        let keeps_top = !content.is_empty() && text.begins_line(content.start) && text.indent_at(content.start) == top;
        let keeps_bottom = !content.is_empty() && text.ends_line(content.end);
        let (start, lead) =
            if keeps_top { (content.start, String::new()) } else { (self.inner.start, format!("\n{top}")) };
        let (end, trail) = if keeps_bottom {
            (content.end, String::new())
        } else {
            (self.inner.end, format!("\n{}", self.outer_indent))
        };
        Replacement::new(start..end, self.document.fit(code, &indent)).between(lead, trail).shaped(Shape::Items).into()
    }

    /// Adds `code` before the item with this extent or, with none, after all content.
    pub fn insert(&self, before: Option<&Span>, code: &str, gap: usize) -> Change {
        let (text, content, indent) = (&*self.document.text, self.content(), self.indent());
        if content.is_empty() {
            return self.fill(code);
        }
        let fitted = self.document.fit(code, &indent);
        let (apart, next_line) = (format!("{}{indent}", "\n".repeat(gap + 1)), format!("\n{indent}"));
        let break_before = |offset: usize, space: &str| Replacement::new(text.skip_space_back(offset)..offset, space);
        let mut replacements = Vec::new();
        if self.is_on_one_line() {
            replacements.push(break_before(content.start, &next_line));
        }
        let added = match before {
            Some(item) if text.begins_line(item.start) && self.is_label(item.start) => {
                Replacement::insert(text.line_start(item.start), fitted).between(&indent, "\n".repeat(gap + 1))
            }
            Some(item) if text.begins_line(item.start) || item.start == content.start => {
                Replacement::insert(item.start, fitted).between("", apart)
            }
            Some(item) => {
                Replacement::new(text.skip_space_back(item.start)..item.start, fitted).between(next_line, apart)
            }
            None if text.ends_line(content.end) => {
                Replacement::insert(text.line_end(content.end), fitted).between(apart, "")
            }
            None => Replacement::insert(content.end, fitted).between(apart, ""),
        };
        replacements.push(added.shaped(Shape::Items));
        if !text.ends_line(content.end) && (before.is_none() || self.is_on_one_line()) {
            replacements.push(break_before(self.inner.end, &format!("\n{}", self.outer_indent)));
        }
        replacements.into()
    }
}
