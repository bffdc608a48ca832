//! Text as text: offsets, lines and white space. Offsets are bytes throughout the engine.

pub mod diff;
pub mod encoding;
mod error;
pub mod indent;
pub mod names;
pub mod question;
pub mod splice;

pub use encoding::{Charset, Encoding};
pub use error::{Error, ErrorCode, ErrorDetails, Result};
pub use splice::Splice;

pub type Span = std::ops::Range<usize>;

pub fn contains(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

pub fn overlaps(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

/// Like `overlaps`, but spans that only meet count too.
pub fn touches(a: &Span, b: &Span) -> bool {
    a.start <= b.end && b.start <= a.end
}

/// Keeps the items that pass, unless none does.
pub fn prefer<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    if items.iter().any(&passes) {
        items.retain(passes);
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Reading by offset that cannot panic: a span outside the text reads as empty.
pub trait Text {
    fn part(&self, span: Span) -> &str;
    fn before(&self, offset: usize) -> &str;
    fn after(&self, offset: usize) -> &str;
    fn line_start(&self, offset: usize) -> usize;
    /// Where the line's content ends, before its `\r\n` or `\n`.
    fn line_end(&self, offset: usize) -> usize;
    fn next_line_start(&self, offset: usize) -> usize;
    /// Counts from 1. For many lookups in one text, use `LineIndex`.
    fn line_number(&self, offset: usize) -> usize;
    /// The indentation of the line that holds `offset`.
    fn indent_at(&self, offset: usize) -> &str;
    /// The line ending in use at `offset`, which in a mixed file is that line's own.
    fn eol_at(&self, offset: usize) -> &'static str;
    /// Whether only white space stands between the start of the line and `offset`.
    fn begins_line(&self, offset: usize) -> bool;
    /// Whether only white space stands between `offset` and the end of the line.
    fn ends_line(&self, offset: usize) -> bool;
    fn skip_space(&self, offset: usize) -> usize;
    fn skip_space_back(&self, offset: usize) -> usize;
    fn trim_span(&self, span: Span) -> Span;
    fn is_multiline(&self) -> bool;
}

impl Text for str {
    fn part(&self, span: Span) -> &str {
        self.get(span).unwrap_or_default()
    }

    fn before(&self, offset: usize) -> &str {
        self.part(0..self.floor_char_boundary(offset))
    }

    fn after(&self, offset: usize) -> &str {
        self.part(self.floor_char_boundary(offset)..self.len())
    }

    fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(b'\n', self.before(offset).as_bytes()).map_or(0, |found| found + 1)
    }

    fn line_end(&self, offset: usize) -> usize {
        let line = self.before(self.next_line_start(offset));
        match line.strip_suffix('\n').filter(|_| line.len() > offset) {
            Some(content) => content.strip_suffix('\r').unwrap_or(content).len(),
            None => line.len(),
        }
    }

    fn next_line_start(&self, offset: usize) -> usize {
        let rest = self.after(offset);
        let found = memchr::memchr(b'\n', rest.as_bytes());
        found.map_or(self.len(), |found| self.len() - rest.len() + found + 1)
    }

    fn line_number(&self, offset: usize) -> usize {
        memchr::memchr_iter(b'\n', self.before(offset).as_bytes()).count() + 1
    }

    fn indent_at(&self, offset: usize) -> &str {
        let line = self.after(self.line_start(offset));
        line.before(line.len() - line.trim_start_matches([' ', '\t']).len())
    }

    fn eol_at(&self, offset: usize) -> &'static str {
        let through = self.before(self.next_line_start(offset));
        if through.before(through.line_start(through.len())).ends_with("\r\n") { "\r\n" } else { "\n" }
    }

    fn begins_line(&self, offset: usize) -> bool {
        let before = self.before(offset).trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    fn ends_line(&self, offset: usize) -> bool {
        let after = self.after(offset).trim_start_matches([' ', '\t', '\r']);
        after.is_empty() || after.starts_with('\n')
    }

    fn skip_space(&self, offset: usize) -> usize {
        self.len() - self.after(offset).trim_start().len()
    }

    fn skip_space_back(&self, offset: usize) -> usize {
        self.before(offset).trim_end().len()
    }

    fn trim_span(&self, span: Span) -> Span {
        let part = self.part(span.clone());
        let start = span.start + part.len() - part.trim_start().len();
        start..start + part.trim().len()
    }

    fn is_multiline(&self) -> bool {
        self.contains('\n')
    }
}

/// The start of each line, for many lookups in one text.
pub struct LineIndex {
    starts: Vec<usize>,
    len: usize,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|found| found + 1);
        let starts = std::iter::once(0).chain(breaks.filter(|&start| start < text.len()));
        Self { starts: starts.collect(), len: text.len() }
    }

    /// An empty text has one line, and a final newline opens no other.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    pub fn lines_of(&self, span: &Span) -> (usize, usize) {
        (self.line_of(span.start), self.line_of(span.end.saturating_sub(1).max(span.start)))
    }

    /// Lines `first` to `last`, with the last one's line ending.
    pub fn span_of(&self, first: usize, last: usize) -> Span {
        let start_of = |index: usize| self.starts.get(index).copied().unwrap_or(self.len);
        start_of(first.saturating_sub(1))..start_of(last)
    }
}

/// At most `limit` characters, with a cut marked.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", text.before(end)),
        None => text.to_owned(),
    }
}

/// `c` of `a.b.c`.
pub fn last_name(dotted: &str) -> &str {
    dotted.rsplit('.').next().unwrap_or_default()
}

/// Each run of white space as one space.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The numbered lines around `offset`, with its own marked. Long lines are cut around the place.
pub fn excerpt(text: &str, offset: usize) -> String {
    const WIDTH: usize = 160;
    let index = LineIndex::new(text);
    let marked = index.line_of(offset);
    let render = |line: usize| {
        let span = index.span_of(line, line);
        let from = if line == marked { offset.saturating_sub(WIDTH / 2).max(span.start) } else { span.start };
        let content = text.before(span.end).after(from).trim_end();
        let (mark, cut) = (if line == marked { '>' } else { ' ' }, if from > span.start { "…" } else { "" });
        format!("{mark}{line:>4} | {cut}{}", shorten(content, WIDTH))
    };
    let lines = marked.saturating_sub(2).max(1)..=(marked + 1).min(index.count());
    lines.map(render).collect::<Vec<_>>().join("\n")
}
