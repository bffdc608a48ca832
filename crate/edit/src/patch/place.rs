//! Finds the one place in a file that a hunk means.

use std::cell::OnceCell;
use std::ops::Range;

use itertools::Itertools;
use symbols::Document;
use syntax::matching::{self, occurrences};
use syntax::{Token, TokenKind};
use text::{Error, ErrorCode, LineIndex, Result, Span, Text, diff, indent, on_one_line, shorten};

use super::parse::{Hunk, Mark};
use crate::line_edits as lines;

/// How much had to be ignored for a hunk to match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fit {
    Exact,
    Space,
    Layout,
}

pub struct Placement {
    pub fit: Fit,
    /// The file's line at which each old line of the hunk begins, then the one after the last.
    /// Where line breaks differ, only the entries at the edges of a change are exact.
    pub starts: Vec<usize>,
}

impl Placement {
    fn at(start: usize, count: usize, fit: Fit) -> Self {
        Self { fit, starts: (start..=start + count).collect() }
    }

    pub fn line_of(&self, old_index: usize) -> usize {
        self.starts.get(old_index).copied().unwrap_or_default()
    }
}

/// Past this many places, a hunk is ambiguous whatever else is known of it.
const MOST_PLACES: usize = 5000;
pub const LISTED_PLACES: usize = 10;

/// Lines as one string, in which a run of them is found in linear time.
struct Runs {
    joined: String,
    index: LineIndex,
}

impl Runs {
    fn join(lines: &[impl AsRef<str>]) -> String {
        std::iter::once("\n").chain(lines.iter().flat_map(|line| [line.as_ref(), "\n"])).collect()
    }

    fn of(lines: &[impl AsRef<str>]) -> Self {
        let joined = Self::join(lines);
        Self { index: LineIndex::new(&joined), joined }
    }

    fn find(&self, wanted: &[impl AsRef<str>]) -> Vec<Range<usize>> {
        let found = occurrences(&self.joined, &Self::join(wanted), MOST_PLACES);
        found.iter().map(|span| self.index.line_of(span.start) - 1).map(|first| first..first + wanted.len()).collect()
    }
}

/// A file, while its hunks are placed one after another.
#[derive(Default)]
pub struct Placer<'a> {
    pub text: &'a str,
    pub lines: Vec<&'a str>,
    /// The file as it is parsed, whose text may differ in its BOM.
    pub parsed: Option<&'a Document>,
    tokens: OnceCell<Vec<Token>>,
    index: OnceCell<LineIndex>,
    contents: Vec<&'a str>,
    spaced: OnceCell<Vec<String>>,
    /// Of `contents` and of `spaced`.
    runs: (OnceCell<Runs>, OnceCell<Runs>),
    /// The line after the last change so far.
    pub cursor: usize,
    /// How far the last hunk was from where its header said.
    drift: isize,
}

/// `lines` count from 0.
pub fn ambiguous(what: &str, lines: impl IntoIterator<Item = usize>) -> Error {
    let lines = lines.into_iter().map(|line| line + 1).collect_vec();
    let shown = lines.iter().take(LISTED_PLACES).join(", ");
    let more = if lines.len() > LISTED_PLACES { ", …" } else { "" };
    let message = format!(
        "{what} fits more than one place, at lines {shown}{more}. Add lines of context that only one of them has."
    );
    ErrorCode::AmbiguousMatch.error(message).with(|details| details.line = lines.first().copied())
}

impl<'a> Placer<'a> {
    pub fn new(text: &'a str, parsed: Option<&'a Document>) -> Self {
        let lines = diff::lines(text);
        Self { text, contents: lines::contents(&lines), lines, parsed, ..Self::default() }
    }

    fn spaced(&self) -> &[String] {
        self.spaced.get_or_init(|| self.contents.iter().map(|line| on_one_line(line)).collect())
    }

    fn tokens(&self) -> &[Token] {
        let read = |parsed: &Document| parsed.tokens_if_edited(self.text, &(0..self.text.len()));
        self.tokens.get_or_init(|| self.parsed.map(read).unwrap_or_default())
    }

    /// Whether each of the placed lines begins inside the same literal.
    pub fn is_in_one_literal(&self, placement: &Placement) -> bool {
        let after_last = placement.starts.last().copied().unwrap_or_default();
        let start_of = |line: usize| self.index().span_of(line + 1, line + 1).start;
        let (first, last) = (start_of(placement.line_of(0)), start_of(after_last.saturating_sub(1)));
        let around = self.tokens().get(self.tokens().partition_point(|token| token.span.end <= first));
        around.is_some_and(|it| it.kind == TokenKind::Literal && it.span.start < first && last < it.span.end)
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| LineIndex::new(self.text))
    }

    /// `what` names the hunk in an error.
    pub fn place(&mut self, hunk: &Hunk, what: &str) -> Result<Placement> {
        let (old, scopes) = (hunk.old_lines(), self.scopes(hunk, what)?);
        let stands_at = |line: usize| self.contents.get(line..).is_some_and(|rest| rest.starts_with(&old));
        let placement = match hunk.hint.map(|hint| hint.saturating_add_signed(self.drift)) {
            expected if old.is_empty() => Placement::at(self.gap_for(hunk, expected, &scopes, what)?, 0, Fit::Exact),
            Some(expected) if stands_at(expected) => Placement::at(expected, old.len(), Fit::Exact),
            expected => self.search(hunk, expected, &scopes, what)?,
        };
        if let Some(hint) = hunk.hint {
            self.drift = placement.line_of(0).cast_signed() - hint.cast_signed();
        }
        Ok(placement)
    }

    /// The blocks that the hunk's innermost anchor opens, each with the line that closes it.
    fn scopes(&self, hunk: &Hunk, what: &str) -> Result<Vec<Range<usize>>> {
        let mut scopes: Vec<Range<usize>> = Vec::new();
        for anchor in &hunk.anchors {
            let wanted = on_one_line(anchor);
            let from = scopes.first().map_or(0, |outer| outer.start + 1);
            let find = |fits: &dyn Fn(&str) -> bool| {
                self.spaced().iter().positions(|line| fits(line)).filter(|&line| line >= from).take(1000).collect_vec()
            };
            let is_word = |character: char| character.is_alphanumeric() || character == '_';
            let holds = |line: &str| {
                let runs_on = |rest: &str| wanted.ends_with(is_word) && rest.starts_with(is_word);
                line.split_once(&wanted).is_some_and(|(_, rest)| !runs_on(rest))
            };
            let mut found = find(&|line| line == wanted);
            if found.is_empty() {
                found = find(&holds);
            }
            if found.is_empty() {
                return Err(self.miss(&[anchor], &format!("The `@@` line of {}", what.to_lowercase())));
            }
            prefer(&mut found, |line| scopes.iter().any(|outer| outer.contains(line)));
            scopes = found.into_iter().map(|line| line..self.block_end(line)).collect();
        }
        Ok(scopes)
    }

    fn block_end(&self, opener: usize) -> usize {
        let depth = |line: &str| indent::width(line.indent_at(0));
        let outer = self.contents.get(opener).map_or(0, |line| depth(line));
        let closes =
            |line: &&str| !line.trim().is_empty() && depth(line) <= outer && !line.trim().starts_with([')', '{']);
        self.contents.iter().skip(opener + 1).position(closes).map_or(self.contents.len(), |found| opener + found + 2)
    }

    /// The line above which a hunk goes that only adds lines.
    fn gap_for(&self, hunk: &Hunk, expected: Option<usize>, scopes: &[Range<usize>], what: &str) -> Result<usize> {
        let count = self.lines.len();
        match (scopes, expected) {
            _ if hunk.at_end || count == 0 => Ok(count),
            ([], Some(line)) if line <= count => Ok(line),
            ([scope], _) => Ok(scope.start + 1),
            ([], _) => ErrorCode::AmbiguousMatch.fail(format!(
                "{what} has no context, and no line number within the file's {count} lines. Add the lines around it."
            )),
            _ => Err(ambiguous(what, scopes.iter().map(|scope| scope.start))),
        }
    }

    fn search(&self, hunk: &Hunk, expected: Option<usize>, scopes: &[Range<usize>], what: &str) -> Result<Placement> {
        let old = &hunk.old_lines();
        let leading = hunk.lines.iter().take_while(|line| line.mark == Mark::Context).count();
        let ends_file = hunk.at_end || hunk.without(Mark::Added).any(|line| line.ending.is_empty());
        let in_scope = |found: &Range<usize>| scopes.iter().any(|scope| scope.contains(&found.start));
        let mut places: Vec<(Fit, Range<usize>)> = Vec::new();
        for fit in [Fit::Exact, Fit::Space, Fit::Layout] {
            let mut found = self.candidates(old, fit);
            if found.len() >= MOST_PLACES {
                return Err(ambiguous(what, found.iter().map(|lines| lines.start)));
            }
            found.retain(|lines| scopes.first().is_none_or(|scope| lines.start + leading >= scope.start));
            // A loose match where the anchor points beats an exact one in some other block.
            let is_anchored = scopes.is_empty() || found.iter().any(in_scope);
            if places.is_empty() || is_anchored {
                places = found.into_iter().map(|lines| (fit, lines)).collect();
            }
            if is_anchored && !places.is_empty() {
                break;
            }
        }
        prefer(&mut places, |(_, lines)| in_scope(lines));
        prefer(&mut places, |(_, lines)| ends_file && lines.end == self.lines.len());
        prefer(&mut places, |(_, lines)| Some(lines.start) == expected);
        prefer(&mut places, |(_, lines)| lines.start + leading >= self.cursor);
        match places.as_slice() {
            [] => Err(self.miss(old, what)),
            [(Fit::Layout, lines)] => self.align(hunk, old, lines).ok_or_else(|| self.miss(old, what)),
            [(fit, lines)] => Ok(Placement::at(lines.start, old.len(), *fit)),
            _ => Err(ambiguous(what, places.iter().map(|(_, lines)| lines.start))),
        }
    }

    fn candidates(&self, old: &[&str], fit: Fit) -> Vec<Range<usize>> {
        match fit {
            Fit::Exact => self.runs.0.get_or_init(|| Runs::of(&self.contents)).find(old),
            Fit::Space => {
                let wanted: Vec<_> = old.iter().map(|line| on_one_line(line)).collect();
                self.runs.1.get_or_init(|| Runs::of(self.spaced())).find(&wanted)
            }
            Fit::Layout => {
                let index = self.index();
                let spans = self.whole_lines(old, &(0..self.text.len()));
                spans.iter().map(|span| index.lines_of(span)).map(|(first, last)| first - 1..last).collect()
            }
        }
    }

    /// Where the tokens of `old` stand with nothing else on their lines.
    fn whole_lines(&self, old: &[&str], within: &Span) -> Vec<Span> {
        let code = old.join("\n");
        let code = code.trim().trim_end_matches([',', ';']);
        if self.parsed.is_none() || code.is_empty() {
            return Vec::new();
        }
        let mut spans = matching::find_among(self.text, within, code, || self.tokens()).spans;
        let ends_line =
            |end: usize| self.text.ends_line(end + usize::from(self.text.after(end).starts_with([',', ';'])));
        spans.retain(|span| self.text.begins_line(span.start) && ends_line(span.end));
        spans
    }

    /// None if a change begins or ends in the middle of one of the file's lines.
    fn align(&self, hunk: &Hunk, old: &[&str], found: &Range<usize>) -> Option<Placement> {
        let index = self.index();
        let within = index.span_of(found.start + 1, found.end);
        let is_blank = |line: &&&str| line.trim().is_empty();
        let blank_from = |line: usize| self.contents.iter().skip(line).take_while(is_blank).count();
        let start_of = |count: usize| {
            let above = old.get(..count)?;
            let blanks = above.iter().rev().take_while(is_blank).count();
            if blanks == count {
                let wanted = old.iter().skip(count).take_while(is_blank).count();
                let upwards = self.contents.iter().take(found.start).rev();
                return Some(found.start - upwards.take(wanted).take_while(is_blank).count());
            }
            let mut places = self.whole_lines(above, &within).into_iter().map(|span| index.lines_of(&span));
            let (_, end) = places.find(|&(first, _)| first == found.start + 1)?;
            Some(end + blanks.min(blank_from(end)))
        };
        let mut starts = vec![found.start; old.len() + 1];
        for edge in hunk.changes().flat_map(|(changed, _)| [changed.start, changed.end]) {
            *starts.get_mut(edge)? = start_of(edge)?;
        }
        Some(Placement { fit: Fit::Layout, starts })
    }

    /// The error for lines that are nowhere in the file, with the text that is most like them.
    fn miss(&self, old: &[&str], what: &str) -> Error {
        const SHOWN_LINES: usize = 12;
        let wanted: Vec<String> = old.iter().take(50).map(|line| on_one_line(line)).collect();
        let score = |start: usize| {
            let pairs = self.spaced().iter().skip(start).zip(&wanted);
            pairs.filter(|(a, b)| a == b).map(|(line, _)| line.len().min(40)).sum::<usize>()
        };
        let best = (0..self.lines.len()).rev().max_by_key(|&start| score(start)).filter(|&start| score(start) > 2);
        let alike = || matching::nearest_line(self.text, &(0..self.text.len()), &old.join("\n"));
        let Some(start) = best.or_else(|| alike().map(|offset| self.text.line_number(offset) - 1)) else {
            return ErrorCode::NoMatch.error(format!(
                "{what} matches nothing, and nothing in the file is like `{}`. Read the file, and copy its lines.",
                shorten(wanted.iter().find(|line| !line.is_empty()).map_or("", String::as_str), 120)
            ));
        };
        let differs = |(nth, line): &(usize, &&str)| self.spaced().get(start + nth) != Some(&on_one_line(line));
        let (nth, line) = old.iter().enumerate().find(differs).map_or((0, ""), |(nth, line)| (nth, *line));
        let first = start + nth.saturating_sub(SHOWN_LINES / 2);
        let shown = self.contents.iter().enumerate().skip(first).take((start + old.len() + 1 - first).min(SHOWN_LINES));
        let render = |(index, line): (usize, &&str)| {
            format!("{}{:>4} | {}", if index == start + nth { '>' } else { ' ' }, index + 1, shorten(line, 200))
        };
        let lacking =
            if line.trim().is_empty() { "a blank line".to_owned() } else { format!("`{}`", shorten(line.trim(), 120)) };
        let message = format!(
            "{what} matches nothing. The nearest text is at line {}, but lacks {lacking}. Copy the lines as they are in the file.",
            start + 1
        );
        ErrorCode::NoMatch.error(message).with(|details| {
            details.line = Some(start + 1);
            details.excerpt = Some(shown.map(render).join("\n"));
        })
    }
}

/// Keeps the items that pass, unless none does.
fn prefer<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    if items.iter().any(&passes) {
        items.retain(passes);
    }
}
