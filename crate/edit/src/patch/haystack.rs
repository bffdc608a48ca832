//! A file, indexed so that looking for a hunk's lines costs about as much as the hunk, however large the file.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use symbols::Document;
use syntax::{Token, TokenKind, matching};
use text::{LineIndex, Span, Text, diff, indent, on_one_line};

use super::spelling;
use crate::line_edits;

/// How much had to be ignored for a hunk to match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fit {
    Exact,
    Space,
    Spelling,
    Layout,
}

impl Fit {
    pub const ALL: [Self; 4] = [Self::Exact, Self::Space, Self::Spelling, Self::Layout];

    /// What is compared of a line.
    fn key(self, line: &str) -> Cow<'_, str> {
        match self {
            Self::Exact => line.into(),
            Self::Space => on_one_line(line).into(),
            Self::Spelling | Self::Layout => on_one_line(&spelling::folded(line)).into(),
        }
    }
}

/// Runs of lines, from the top down.
pub type Places<'s> = Box<dyn DoubleEndedIterator<Item = Range<usize>> + 's>;

/// Lines or words, in which a run is found from the places of its rarest item.
#[derive(Default)]
struct Sequence<'a> {
    ids: Vec<usize>,
    known: FxHashMap<Cow<'a, str>, usize>,
    /// By id.
    places: Vec<Vec<usize>>,
}

impl<'a> Sequence<'a> {
    fn of(items: impl Iterator<Item = Cow<'a, str>>) -> Self {
        let mut all = Self::default();
        for (at, item) in items.enumerate() {
            let id = *all.known.entry(item).or_insert(all.places.len());
            match all.places.get_mut(id) {
                Some(places) => places.push(at),
                None => all.places.push(vec![at]),
            }
            all.ids.push(id);
        }
        all
    }

    /// The runs that overlap `near`.
    fn find(&self, wanted: impl Iterator<Item = impl AsRef<str>>, near: &Range<usize>) -> Places<'_> {
        let ids: Option<Vec<usize>> = wanted.map(|item| self.known.get(item.as_ref()).copied()).collect();
        let ids = ids.unwrap_or_default();
        let starts = (near.start + 1).saturating_sub(ids.len())..near.end;
        let places_of = |(nth, id): (usize, &usize)| {
            let all = self.places.get(*id)?;
            let from = |start: usize| all.partition_point(|&at| at < start + nth);
            Some((nth, all.get(from(starts.start)..from(starts.end)).unwrap_or_default()))
        };
        let (nth, places) =
            ids.iter().enumerate().filter_map(places_of).min_by_key(|it| it.1.len()).unwrap_or_default();
        Box::new(places.iter().filter_map(move |at| {
            let run = at - nth..at - nth + ids.len();
            (self.ids.get(run.clone())? == ids.as_slice()).then_some(run)
        }))
    }
}

/// No change of layout touches these.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

struct Words<'a> {
    all: Sequence<'a>,
    /// The line of each.
    lines: Vec<usize>,
}

impl Words<'_> {
    fn first_from(&self, line: usize) -> usize {
        self.lines.partition_point(|&own| own < line)
    }
}

#[derive(Default)]
pub struct Haystack<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub lines: Vec<&'a str>,
    /// The lines without their endings.
    pub contents: Vec<&'a str>,
    /// The file as it is parsed, whose text may differ in its BOM.
    pub parsed: Option<&'a Document>,
    tokens: OnceCell<Vec<Token>>,
    index: OnceCell<LineIndex>,
    unit: OnceCell<Option<&'a str>>,
    exact: OnceCell<Sequence<'a>>,
    spaced: OnceCell<Sequence<'a>>,
    folded: OnceCell<Sequence<'a>>,
    words: OnceCell<Words<'a>>,
}

impl<'a> Haystack<'a> {
    pub fn new(path: &'a str, text: &'a str, parsed: Option<&'a Document>) -> Self {
        let lines = diff::lines(text);
        Self { path, text, contents: line_edits::contents(&lines), lines, parsed, ..Self::default() }
    }

    pub fn line(&self, line: usize) -> &'a str {
        self.contents.get(line).copied().unwrap_or_default()
    }

    pub fn indent_unit(&self) -> Option<&'a str> {
        *self.unit.get_or_init(|| indent::detect_unit(self.text))
    }

    fn tokens(&self) -> &[Token] {
        let read = |parsed: &Document| parsed.tokens_if_edited(self.text, &(0..self.text.len()));
        self.tokens.get_or_init(|| self.parsed.map(read).unwrap_or_default())
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| LineIndex::new(self.text))
    }

    fn words(&self) -> &Words<'a> {
        self.words.get_or_init(|| {
            let numbered = self.contents.iter().enumerate();
            let (lines, all): (Vec<usize>, Vec<&'a str>) =
                numbered.flat_map(|(line, &text)| words(text).map(move |word| (line, word))).unzip();
            Words { all: Sequence::of(all.into_iter().map(Cow::from)), lines }
        })
    }

    /// Whether each of the lines begins inside the same literal.
    pub fn is_in_one_literal(&self, lines: &Range<usize>) -> bool {
        let start_of = |line: usize| self.index().span_of(line + 1, line + 1).start;
        let (first, last) = (start_of(lines.start), start_of(lines.end.saturating_sub(1)));
        let around = self.tokens().get(self.tokens().partition_point(|token| token.span.end <= first));
        around.is_some_and(|it| it.kind == TokenKind::Literal && it.span.start < first && last < it.span.end)
    }

    /// The places of `old` that overlap the lines `near`.
    pub fn find<'s>(&'s self, old: &'s [&'s str], fit: Fit, near: Range<usize>) -> Places<'s> {
        let lines = match fit {
            Fit::Exact => &self.exact,
            Fit::Space => &self.spaced,
            Fit::Spelling => &self.folded,
            Fit::Layout => return self.find_code(old, near),
        };
        let lines = lines.get_or_init(|| Sequence::of(self.contents.iter().map(|&line| fit.key(line))));
        lines.find(old.iter().map(|line| fit.key(line)), &near)
    }

    /// The lines among `near` that hold the text, with its words whole.
    pub fn lines_holding(&self, part: &str, near: &Range<usize>) -> Vec<usize> {
        let (known, wanted) = (self.words(), Fit::Spelling.key(part));
        let runs = known.all.find(words(part), &(known.first_from(near.start)..known.first_from(near.end)));
        let mut lines: Vec<usize> = runs.filter_map(|run| known.lines.get(run.start).copied()).collect();
        lines.dedup();
        lines.retain(|&line| Fit::Spelling.key(self.line(line)).contains(&*wanted));
        lines
    }

    /// Tokens are compared only where the file has the same words.
    fn find_code<'s>(&'s self, old: &'s [&'s str], near: Range<usize>) -> Places<'s> {
        if self.parsed.is_none() {
            return Box::new(std::iter::empty());
        }
        let (known, wanted) = (self.words(), || old.iter().flat_map(|line| words(line)));
        let around = known.first_from(near.start).saturating_sub(1)..known.first_from(near.end) + 1;
        let stretches: Places = match wanted().next() {
            Some(_) => Box::new(known.all.find(wanted(), &around).map(move |run| {
                let above = run.start.checked_sub(1).and_then(|word| known.lines.get(word));
                above.map_or(0, |line| line + 1)..known.lines.get(run.end).copied().unwrap_or(self.lines.len())
            })),
            None => Box::new(std::iter::once(near.clone())),
        };
        let places = stretches.flat_map(move |lines| self.whole_lines(old, &lines));
        Box::new(places.filter(move |lines| text::overlaps(lines, &near)))
    }

    /// Where the tokens of `old` stand with nothing else on their lines.
    fn whole_lines(&self, old: &[&str], within: &Range<usize>) -> Vec<Range<usize>> {
        let code = old.join("\n");
        let code = code.trim().trim_end_matches([',', ';']);
        if code.is_empty() || within.is_empty() {
            return Vec::new();
        }
        let within = self.index().span_of(within.start + 1, within.end);
        let spans = matching::find_among(self.text, &within, code, || self.tokens()).spans;
        let ends_line =
            |end: usize| self.text.ends_line(end + usize::from(self.text.after(end).starts_with([',', ';'])));
        let is_whole = |span: &&Span| self.text.begins_line(span.start) && ends_line(span.end);
        let lines = spans.iter().filter(is_whole).map(|span| self.index().lines_of(span));
        lines.map(|(first, last)| first - 1..last).collect()
    }

    /// The line after the code of `old`, if that is the first code from the line `start` on, in any layout.
    pub fn end_of_code(&self, old: &[&str], start: usize) -> Option<usize> {
        let start = (start..self.lines.len()).find(|&line| !self.line(line).trim().is_empty())?;
        let next_word = self.words().first_from(start) + old.iter().flat_map(|line| words(line)).count();
        let end = self.words().lines.get(next_word).copied().unwrap_or(self.lines.len());
        self.whole_lines(old, &(start..end)).into_iter().find(|lines| lines.start == start).map(|lines| lines.end)
    }
}
