//! Writes the structural matches of one file anew, those inside others too.

use edit::{Change, Replacement};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use symbols::Document;
use syntax::structural::{Found, StructuralPattern, variables_in};
use syntax::{NodeExt, TokenKind};
use text::{Result, Span, Text, contains, on_one_line, shorten, splice};

use super::parentheses::{can_be_mended, is_closed, is_set_apart, is_torn};
use super::template::{self, Piece};

/// Each round settles one level of nesting. Past them, whatever is torn gets parentheses.
const MOST_ROUNDS: usize = 8;

/// An expression of the new code: the index of its match, and that of its piece unless it is the whole replacement.
type Part = (usize, Option<usize>);

/// The new code of one outermost match.
#[derive(Default)]
struct Written {
    code: String,
    /// Where each part is in the code, with the old code that it stands for.
    parts: Vec<(Part, Span, Span)>,
    /// The stretches of old code that were carried over.
    carried: Vec<Span>,
    /// The matches that were rewritten in it.
    matches: Vec<usize>,
}

struct Rewriter<'a> {
    document: &'a Document,
    replacement: &'a str,
    found: &'a [Found],
    /// The replacement at each indentation.
    templates: FxHashMap<String, String>,
    parenthesized: FxHashSet<Part>,
}

impl Rewriter<'_> {
    /// The matches in the span that are in no other match there.
    fn outermost(&self, first: usize, span: &Span) -> Vec<usize> {
        let from = first.max(self.found.partition_point(|it| it.span.start < span.start));
        let (mut end, mut indices) = (span.start, Vec::new());
        for (index, found) in self.found.iter().enumerate().skip(from).take_while(|(_, it)| it.span.start < span.end) {
            if found.span.start >= end && contains(span, &found.span) {
                end = found.span.end;
                indices.push(index);
            }
        }
        indices
    }

    /// Copies old code whose first line had the indentation `from`, and now has `to`.
    fn copy(&self, out: &mut Written, span: &Span, (from, to): (&str, &str)) {
        let (text, mut done) = (&*self.document.text, span.start);
        out.carried.push(span.clone());
        let breaks = text.part(span.clone()).match_indices('\n').map(|(at, _)| span.start + at).filter(|_| from != to);
        for at in breaks {
            let is_content = self
                .document
                .tokens(&(at..at + 1))
                .any(|it| it.kind == TokenKind::Literal && it.span.start <= at && at < it.span.end);
            let own = text.indent_at(at + 1);
            if is_content || text.ends_line(at + 1) {
                continue;
            }
            out.code.push_str(text.part(done..at + 1));
            match own.strip_prefix(from) {
                Some(deeper) => out.code.extend([to, deeper]),
                None => out.code.push_str(to.before(to.len().saturating_sub(from.len().saturating_sub(own.len())))),
            }
            done = (at + 1 + own.len()).min(span.end);
        }
        out.code.push_str(text.part(done..span.end));
    }

    fn write_source(&mut self, out: &mut Written, owner: usize, span: &Span, indent: &str) -> Result<()> {
        let to = current_indent(&out.code, indent).to_owned();
        let (shift, mut done) = ((self.document.text.indent_at(span.start), &*to), span.start);
        for index in self.outermost(owner + 1, span) {
            let Some(inner) = self.found.get(index) else { continue };
            self.copy(out, &(done..inner.span.start), shift);
            self.write_match(out, index, indent)?;
            done = inner.span.end;
        }
        self.copy(out, &(done..span.end), shift);
        symbols::file::check_size(out.code.len())
    }

    fn write_part(
        &mut self,
        out: &mut Written,
        part: Part,
        old: &Span,
        write: impl FnOnce(&mut Self, &mut Written) -> Result<()>,
    ) -> Result<()> {
        let (start, is_parenthesized) = (out.code.len(), self.parenthesized.contains(&part));
        out.code.extend(is_parenthesized.then_some('('));
        write(self, out)?;
        out.code.extend(is_parenthesized.then_some(')'));
        out.parts.extend((!is_parenthesized).then(|| (part, start..out.code.len(), old.clone())));
        Ok(())
    }

    /// `indent` is that of the line on which `out` begins.
    fn write_match(&mut self, out: &mut Written, index: usize, indent: &str) -> Result<()> {
        let Some(found) = self.found.get(index) else { return Ok(()) };
        let own = current_indent(&out.code, indent).to_owned();
        if !self.templates.contains_key(&own) {
            self.templates.insert(own.clone(), template::fitted(self.document, self.replacement, &own)?);
        }
        let pieces = template::pieces(self.document, self.templates.get(&own).map_or("", String::as_str), found);
        out.matches.push(index);
        self.write_part(out, (index, None), &found.span, |this, out| {
            for (position, piece) in pieces.iter().enumerate() {
                match piece {
                    Piece::Text(text) => out.code.push_str(text),
                    Piece::Source(span) => this.write_source(out, index, span, indent)?,
                    Piece::Node(span) => this.write_part(out, (index, Some(position)), span, |this, out| {
                        this.write_source(out, index, span, indent)
                    })?,
                }
            }
            Ok(())
        })
    }

    fn write_all(&mut self) -> Result<Vec<(Span, Written)>> {
        let text = &*self.document.text;
        let outermost = self.outermost(0, &(0..text.len()));
        let write = |index: usize| {
            let (span, mut out) =
                (self.found.get(index).map(|it| it.span.clone()).unwrap_or_default(), Written::default());
            self.write_match(&mut out, index, text.indent_at(span.start)).map(|()| (span, out))
        };
        outermost.into_iter().map(write).collect()
    }

    /// The parts that are not read as one thing, innermost first. Each comes with whether parentheses help.
    fn torn(&self, written: &[(Span, Written)], is_template_closed: bool) -> Result<Vec<(Part, Span, bool)>> {
        let (document, language) = (self.document, self.document.language);
        let replacements = written.iter().map(|(span, out)| (span.clone(), out.code.clone())).collect_vec();
        let (text, splices) = splice::apply(&document.text, &replacements)?;
        let (mut shift, mut doubtful) = (0isize, Vec::new());
        for (span, out) in written {
            let start = span.start.saturating_add_signed(shift);
            shift += out.code.len() as isize - span.len() as isize;
            for (part, own, old) in &out.parts {
                let own = start + own.start..start + own.end;
                let is_name = text.part(own.clone()).chars().all(|it| it.is_alphabetic() || it == '_');
                let is_safe = is_name || is_set_apart(&text, &own) || part.1.is_none() && is_template_closed;
                doubtful.extend(
                    (!is_safe || text.before(own.start).ends_with("new ") && !is_name).then_some((*part, own, old)),
                );
            }
        }
        if doubtful.is_empty() {
            return Ok(Vec::new());
        }
        let after = document.edited(text.into(), &splices)?;
        let was_block = |old: &Span| document.node_at(old).is_ok_and(|node| language.is_block(node));
        let torn = doubtful.into_iter().filter(|(_, span, old)| is_torn(&after, span, was_block(old)));
        Ok(torn.map(|(part, span, _)| (part, span.clone(), can_be_mended(language, after.part(&span)))).collect())
    }
}

fn current_indent<'a>(code: &'a str, first: &'a str) -> &'a str {
    if code.is_multiline() { code.indent_at(code.len()) } else { first }
}

/// The statement that is just this code and its `;`, and whether it stands in a block.
fn statement_of(document: &Document, span: &Span) -> Option<(Span, bool)> {
    let is_it = |node: &syntax::Node| {
        node.start_byte() == span.start && matches!(document.part(&(span.end..document.span(*node).end)), "" | ";")
    };
    let node = document
        .node_at(span)
        .ok()?
        .ancestors()
        .take_while(|it| is_it(it) && !document.language.is_block(*it))
        .last()?;
    let is_in_block = document.language.is_block(node.parent()?);
    (is_in_block || node.kind().ends_with("statement")).then(|| (document.span(node), is_in_block))
}

/// The tokens of the match that neither the pattern nor the new code accounts for: comments, and words such as
/// `async` that the matcher passes over.
fn lost_tokens(document: &Document, found: &[Found], out: &Written, fixed: &str) -> Vec<syntax::Token> {
    let carried = out.carried.iter().sorted_by_key(|span| span.start).collect_vec();
    let mut lost = Vec::new();
    for own in out.matches.iter().unique().filter_map(|&index| found.get(index)) {
        let is_lost = |token: &syntax::Token| {
            let last = carried.partition_point(|span| span.start <= token.span.start).checked_sub(1);
            let is_carried = last.and_then(|it| carried.get(it)).is_some_and(|span| contains(span, &token.span));
            let is_taken = || own.captures.iter().any(|it| text::overlaps(&it.span, &token.span));
            let word = token.text(&document.text);
            let is_unasked = || {
                !matches!(word, "," | ";") && token.kind != TokenKind::Literal && !fixed.contains(word) && !is_taken()
            };
            contains(&own.span, &token.span) && !is_carried && (!token.is_code() || is_unasked())
        };
        lost.extend(document.tokens(&own.span).filter(is_lost));
    }
    lost.into_iter().sorted_by_key(|it| it.span.start).dedup_by(|a, b| a.span == b.span).collect()
}

/// Where comments can stand on lines of their own, above the code at the offset.
fn line_for_comments(document: &Document, offset: usize) -> Option<usize> {
    let text = &*document.text;
    let (start, first) = (text.line_start(offset), text.skip_space(text.line_start(offset)));
    let node = document.node_at(&(first..first + 1)).ok()?;
    let is_in_markup =
        node.ancestors().take_while(|it| !document.language.is_block(*it)).any(|it| it.kind().starts_with("jsx"));
    let begins_token =
        document.tokens(&(first..first + 1)).next().is_some_and(|it| it.span.start == first && it.is_code());
    let is_in_script = document.component.as_ref().is_none_or(|it| it.script_around(&(start..start)).is_some());
    (begins_token
        && is_in_script
        && !is_in_markup
        && !text.before(start).trim_end().ends_with('\\')
        && !text.after(first).starts_with("<?"))
    .then_some(start)
}

pub fn rewrite(document: &Document, pattern: &StructuralPattern, replacement: &str, found: &[Found]) -> Result<Change> {
    if found.is_empty() {
        return Ok(Change::default());
    }
    let (text, mut change) = (&*document.text, Change::default());
    let place = |offset: usize| format!("{}:{}", document.path, document.lines().line_of(offset));
    let without_variables = |code: &str, filler: &str| {
        let mut plain = code.trim().to_owned();
        variables_in(code.trim()).into_iter().rev().for_each(|(span, _)| plain.replace_range(span, filler));
        plain
    };
    let is_template_closed = is_closed(document.language, &without_variables(replacement, "x"));
    let mut rewriter =
        Rewriter { document, replacement, found, templates: FxHashMap::default(), parenthesized: FxHashSet::default() };
    let mut written = rewriter.write_all()?;
    for round in 0..=MOST_ROUNDS {
        let (mendable, others): (Vec<_>, Vec<_>) =
            rewriter.torn(&written, is_template_closed)?.into_iter().partition(|it| it.2);
        if mendable.is_empty() {
            let whole = others.iter().filter(|it| it.0.1.is_none()).filter_map(|it| found.get(it.0.0));
            let braceless =
                whole.filter(|it| statement_of(document, &it.span).is_some_and(|(_, is_in_block)| !is_in_block));
            change.warnings.extend(braceless.map(|it| format!("{}: several statements took the place of one that has no braces around it. Check which of them its condition covers.", place(it.span.start))));
            break;
        }
        // Parts come after those in them, so one that holds another holds the one before it.
        let holds_one = |at: usize, span: &Span| {
            at.checked_sub(1).and_then(|at| mendable.get(at)).is_some_and(|it| contains(span, &it.1))
        };
        let innermost = mendable.iter().enumerate().filter(|(at, it)| round == MOST_ROUNDS || !holds_one(*at, &it.1));
        rewriter.parenthesized.extend(innermost.map(|(_, it)| it.0));
        written = rewriter.write_all()?;
    }
    let (fixed, mut end_of_last) = (without_variables(&pattern.code, " "), 0);
    for (mut span, out) in written {
        let mut comments = String::new();
        let above = line_for_comments(document, span.start).filter(|&start| start >= end_of_last);
        for token in lost_tokens(document, found, &out, &fixed) {
            let (word, indent) = (token.text(text).trim_end(), text.indent_at(span.start));
            if token.is_code() && token.span.start == span.start && token.kind == TokenKind::Word {
                span.start = if replacement.trim_start().starts_with(word) {
                    span.start
                } else {
                    text.skip_space(token.span.end)
                };
            } else if !token.is_code() && above.is_some() {
                comments.extend([indent, word, "\n"]);
            } else if !replacement.contains(word) {
                let what =
                    if token.is_code() { "the pattern does not have" } else { "there was no place for the comment" };
                change.warnings.push(format!(
                    "{}: {what} `{}`, which is gone.",
                    place(token.span.start),
                    shorten(&on_one_line(word), 200)
                ));
            }
        }
        change
            .replacements
            .extend(above.filter(|_| !comments.is_empty()).map(|start| Replacement::insert(start, comments)));
        end_of_last = span.end;
        change.replacements.push(match statement_of(document, &span).filter(|_| out.code.is_empty()) {
            Some((own, true)) if text.begins_line(own.start) && text.ends_line(own.end) => {
                Replacement::delete(text.line_start(own.start)..text.next_line_start(own.end))
            }
            Some((own, true)) => Replacement::delete(own),
            Some((own, false)) => Replacement::new(own, "{}"),
            // The match may end before a `;` that the replacement brings too.
            None if out.code.ends_with(';')
                && text.after(span.end).starts_with(';')
                && !document.part(&span).ends_with(';') =>
            {
                Replacement::new(span.start..span.end + 1, out.code)
            }
            None => Replacement::new(span, out.code),
        });
    }
    Ok(change)
}
