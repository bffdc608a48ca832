//! Regular expressions that match within one line, in time linear in the text.

use std::rc::Rc;

use regex::{Regex, RegexBuilder};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};
use serde::Deserialize;
use text::{Error, ErrorCode, Result, Span, Text, shorten};
use tsify::Tsify;

use crate::trigrams::TrigramQuery;
use crate::{File, View};

const STRETCH_BYTES: usize = 1024;

#[derive(Clone, PartialEq, Deserialize, Tsify)]
pub struct PatternInput {
    pub source: String,
    pub literal: bool,
    pub ignore_case: bool,
    #[tsify(optional)]
    pub structural: Option<bool>,
}

pub(crate) struct Pattern {
    input: PatternInput,
    /// Finds, in a whole text, every line that may match.
    prefilter: Regex,
    /// Decides one line.
    exact: Regex,
    trigrams: TrigramQuery,
    /// The most bytes that a match can have, if that is few.
    longest: Option<usize>,
}

pub struct LineMatch {
    /// Without its line ending.
    pub line: Span,
    pub found: Span,
}

fn invalid(source: &str, cause: &dyn std::fmt::Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.rsplit("error: ").next().unwrap_or_default().trim_end_matches('.');
    ErrorCode::InvalidInput.error(format!(
        "`{}` is not a usable regular expression: {cause}. Put a backslash before a character such as ( that is meant literally.",
        shorten(source, 200)
    ))
}

pub fn compile(source: &str) -> Result<Regex> {
    Regex::new(source).map_err(|error| invalid(source, &error))
}

/// The pattern for a text of many lines: it never crosses a line break, and matches at least where the original does.
fn for_whole_text(hir: &Hir) -> Option<Hir> {
    let all = |parts: &[Hir]| parts.iter().map(for_whole_text).collect::<Option<Vec<_>>>();
    Some(match hir.kind() {
        HirKind::Literal(literal) if literal.0.contains(&b'\n') => return None,
        HirKind::Empty | HirKind::Literal(_) => hir.clone(),
        HirKind::Class(class) => {
            let mut class = match class {
                Class::Unicode(class) => class.clone(),
                Class::Bytes(class) => class.to_unicode_class()?,
            };
            class.difference(&ClassUnicode::new([ClassUnicodeRange::new('\n', '\n')]));
            Hir::class(Class::Unicode(class))
        }
        HirKind::Look(Look::Start | Look::StartLF | Look::StartCRLF) => Hir::look(Look::StartCRLF),
        HirKind::Look(Look::End | Look::EndLF | Look::EndCRLF) => Hir::look(Look::EndCRLF),
        // The fast automaton gives up on a Unicode word boundary at the first accent in a text.
        HirKind::Look(_) => Hir::empty(),
        HirKind::Repetition(repetition) => Hir::repetition(repetition.with(for_whole_text(&repetition.sub)?)),
        HirKind::Capture(capture) => for_whole_text(&capture.sub)?,
        HirKind::Concat(parts) => Hir::concat(all(parts)?),
        HirKind::Alternation(parts) => Hir::alternation(all(parts)?),
    })
}

/// A repetition prints without brackets around another, so `(a+)?` would come back as the lazy `a+?`.
fn printed(hir: &Hir) -> String {
    let joined = |parts: &[Hir], between: &str| parts.iter().map(printed).collect::<Vec<_>>().join(between);
    match hir.kind() {
        HirKind::Repetition(it) => {
            format!("(?:{}){{{},{}}}", printed(&it.sub), it.min, it.max.map(|max| max.to_string()).unwrap_or_default())
        }
        HirKind::Concat(parts) => joined(parts, ""),
        HirKind::Alternation(parts) => format!("(?:{})", joined(parts, "|")),
        _ => hir.to_string(),
    }
}

impl Pattern {
    /// The last pattern is kept, since a long search comes in several calls.
    pub fn of(view: View, input: &PatternInput) -> Result<Rc<Self>> {
        let kept = view.index.last_pattern.take().filter(|kept| kept.input == *input);
        let pattern = kept.map_or_else(|| Self::new(input).map(Rc::new), Ok)?;
        view.index.last_pattern.replace(Some(Rc::clone(&pattern)));
        Ok(pattern)
    }

    fn new(input: &PatternInput) -> Result<Self> {
        let source = if input.literal { regex::escape(&input.source) } else { input.source.clone() };
        let refuse = |error: &dyn std::fmt::Display| invalid(&input.source, error);
        let parsed = ParserBuilder::new().case_insensitive(input.ignore_case).build().parse(&source);
        let hir = for_whole_text(&parsed.map_err(|error| refuse(&error))?).ok_or_else(|| {
            ErrorCode::InvalidInput
                .error("The pattern holds a line break, but a match lies within one line. Search for one of its lines.")
        })?;
        let build = |builder: &mut RegexBuilder| {
            builder.build().map_err(|error| match error {
                regex::Error::CompiledTooBig(_) => ErrorCode::LimitExceeded
                    .error("The pattern is past the size limit of 10 MB when compiled. Use smaller repeat counts."),
                _ => refuse(&error),
            })
        };
        Ok(Self {
            input: input.clone(),
            exact: build(RegexBuilder::new(&source).case_insensitive(input.ignore_case))?,
            prefilter: build(RegexBuilder::new(&printed(&hir)).nest_limit(1000))?,
            trigrams: TrigramQuery::of(&hir),
            longest: hir.properties().maximum_len().filter(|&longest| longest < STRETCH_BYTES),
        })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.exact.is_match(text)
    }

    /// Where the matches in a line begin. One that begins in the indentation counts from the code after it.
    pub fn places_in<'a>(&'a self, text: &'a str, line: &Span) -> impl Iterator<Item = usize> + 'a {
        // Finding them all is not linear, so a line has a limit.
        const MOST: usize = 64;
        let (start, code) = (line.start, line.start + text.indent_at(line.start).len());
        self.exact.find_iter(text.part(line.clone())).take(MOST).map(move |found| code.max(start + found.start()))
    }

    /// The first match in each line that has one.
    pub fn lines<'a>(&'a self, file: File<'a>) -> impl Iterator<Item = LineMatch> + 'a {
        let blocks = file.derived.trigrams.blocks_that_may_hold(&self.trigrams, &file.text);
        blocks.into_iter().flat_map(move |block| self.lines_in(file.mirrored.text.before(block.end), block.start))
    }

    /// `exact` can be slow, so of a long line it reads only the stretches in which the prefilter finds something.
    fn first_in(&self, line: &str) -> Option<Span> {
        let Some(longest) = self.longest.filter(|_| line.len() > 4 * STRETCH_BYTES) else {
            return self.exact.find(line).map(|found| found.range());
        };
        let mut from = 0;
        loop {
            let earliest_end = from + self.prefilter.shortest_match(line.after(from))?;
            let start = line.floor_char_boundary(earliest_end.saturating_sub(longest)).max(from);
            from = line.ceil_char_boundary(earliest_end + STRETCH_BYTES);
            // A match that begins before `from` has its end, and the character after that, in the stretch.
            let stretch = line.before(from + longest + 8);
            let is_last = stretch.len() == line.len();
            match self.exact.find_at(stretch, start).filter(|found| is_last || found.start() < from) {
                None if !is_last => {}
                found => return found.map(|found| found.range()),
            }
        }
    }

    fn lines_in<'a>(&'a self, text: &'a str, mut from: usize) -> impl Iterator<Item = LineMatch> + 'a {
        std::iter::from_fn(move || {
            while from < text.len() {
                let end = from + self.prefilter.shortest_match(text.after(from))?;
                let start = text.line_start(end);
                from = text.next_line_start(end);
                let line = start..text.line_end(start);
                if let Some(found) = self.first_in(text.part(line.clone())).filter(|_| start < text.len()) {
                    return Some(LineMatch { line, found: start + found.start..start + found.end });
                }
            }
            None
        })
    }
}
