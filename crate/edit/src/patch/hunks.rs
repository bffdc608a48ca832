//! Turns a file's text and its hunks, or an old and a new string, into the new text.

use std::rc::Rc;

use symbols::Document;
use syntax::matching::{self, occurrences};
use text::encoding::non_ascii_refusal;
use text::{Charset, Encoding, ErrorCode, Result, Span, Text, diff};

use super::haystack::{Fit, Haystack};
use super::miss::{LISTED_PLACES, ambiguous};
use super::part::{BOM, Hunk, Line, Mark};
use super::place::{Placement, Placer};
use super::{reindent, spelling};
use crate::line_edits::{self as lines, LineEdit};

/// A file that a patch starts from.
#[derive(Clone, Default)]
pub struct Original {
    pub path: String,
    pub text: Rc<str>,
    pub encoding: Encoding,
    pub parsed: Option<Rc<Document>>,
}

#[derive(Default)]
pub struct Patched {
    pub text: String,
    pub encoding: Encoding,
    /// For each hunk, its line from 1 and how it matched.
    pub places: Vec<(usize, Fit)>,
    /// The lines of the hunks that went where git would put them, though something spoke against it, and what.
    pub doubts: Vec<(usize, &'static str)>,
}

/// A file in an unknown character set may keep its other characters, but gains none.
pub fn check_charset(encoding: Encoding, old: &str, new: &str) -> Result<()> {
    let is_new = |character: char| !character.is_ascii() && !old.contains(character);
    if encoding.charset == Charset::Legacy && new.chars().any(is_new) { non_ascii_refusal() } else { Ok(()) }
}

/// To git a file whose lines end in CR is one line.
fn split_at_returns(hunk: &Hunk) -> Hunk {
    let parts = |&Line { mark, ref text, ending }: &Line| {
        let whole = text.replace('\r', "\n") + ending;
        let parts = whole.split_inclusive('\n').map(lines::split);
        parts.map(|(text, ending)| Line { mark, text: text.to_owned(), ending }).collect::<Vec<_>>()
    };
    Hunk { lines: hunk.lines.iter().flat_map(parts).collect(), ..hunk.clone() }
}

/// Whether the hunk shows line endings as the file has them, so that its new lines mean theirs too.
fn knows_endings(hunk: &Hunk, placement: &Placement, file: &Haystack) -> bool {
    let real = file.lines.iter().skip(placement.line_of(0)).map(|line| lines::split(line).1);
    let pairs: Vec<_> = hunk.without(Mark::Added).zip(real).filter(|(_, real)| !real.is_empty()).collect();
    if pairs.is_empty() {
        return hunk.is_from_git || !file.text.contains('\n');
    }
    placement.fit == Fit::Exact && pairs.iter().all(|(line, real)| line.ending == *real)
}

/// The edits of some hunks, with the indentation that the hunks give and with the file's.
#[derive(Default)]
struct Edits {
    given: Vec<LineEdit>,
    fitted: Vec<LineEdit>,
}

impl Edits {
    fn add(&mut self, hunk: &Hunk, placement: &Placement, file: &Haystack, keeps_endings: bool) {
        let edit = |(changed, run): (Span, &[Line])| {
            let old = placement.line_of(changed.start)..placement.line_of(changed.end);
            let new = run.iter().filter(|line| line.mark == Mark::Added).enumerate().map(|(nth, line)| {
                let is_given = keeps_endings || line.ending.is_empty();
                line.text.clone() + if is_given { line.ending } else { lines::ending_for(&file.lines, &old, nth) }
            });
            LineEdit { new: new.collect(), old }
        };
        let fitted = reindent::fitted(hunk, placement, file);
        // Old lines that all stand in one literal show how far off the hunk is in that very literal.
        let is_in_literal = placement.fit != Fit::Exact && file.is_in_one_literal(&placement.lines());
        self.given.extend(if is_in_literal { &fitted } else { hunk }.changes().map(edit));
        self.fitted.extend(fitted.changes().map(edit));
    }

    fn apply(self, file: &Haystack, speaks_of_final_newline: bool) -> Result<String> {
        let given = join(file, self.given, speaks_of_final_newline)?;
        Ok(reindent::sparing_literals(file.parsed, &given, join(file, self.fitted, speaks_of_final_newline)?))
    }
}

/// A model that splits a file at its line breaks sees an empty line after the last. This is the hunk without it.
fn without_last_blank(hunk: &Hunk) -> Option<Hunk> {
    let mut shorter = hunk.clone();
    let last_of = |lines: &[Line], skipped| {
        lines
            .iter()
            .rposition(|line| line.mark != skipped)
            .filter(|&at| lines.get(at).is_some_and(|it| it.text.is_empty()))
    };
    if shorter.lines.remove(last_of(&hunk.lines, Mark::Added)?).mark == Mark::Removed {
        shorter.lines.pop_if(|line| line.mark == Mark::Added && line.text.is_empty());
    }
    shorter.at_end |= shorter.old_lines().is_empty() && shorter.anchors.is_empty();
    Some(shorter).filter(|it| it.is_ordered && it.changes().next().is_some())
}

pub fn apply_hunks(original: &Original, hunks: &[Hunk]) -> Result<Patched> {
    let (text, mut encoding) = (&*original.text, original.encoding);
    // To git a BOM is part of the first line, so a patch that shows it may also take it away.
    let begins_with_bom = |hunk: &Hunk| hunk.without(Mark::Added).next().is_some_and(|line| line.text.starts_with(BOM));
    let shows_bom = encoding.bom && hunks.iter().any(begins_with_bom);
    let text = if shows_bom { &format!("{BOM}{text}") } else { text };
    let file = Haystack::new(&original.path, text, original.parsed.as_deref());
    let split: Vec<Hunk> = hunks.iter().filter(|_| encoding.cr_only).map(split_at_returns).collect();
    let to_place = if encoding.cr_only { split.as_slice() } else { hunks };
    let mut placer = Placer::new(&file, to_place);
    let (mut edits, mut places, mut doubts) = (Edits::default(), Vec::new(), Vec::new());
    for (index, hunk) in to_place.iter().enumerate() {
        let side =
            |mark| hunk.lines.iter().filter(|line| line.mark == mark).map(|line| &*line.text).collect::<String>();
        check_charset(encoding, &side(Mark::Removed), &side(Mark::Added))?;
        let (what, shorter) = (format!("Hunk {}", index + 1), without_last_blank(hunk));
        let (hunk, placement) = match &shorter {
            Some(shorter) if !placer.has_place(hunk) => (shorter, placer.place(shorter, index, &what)?),
            _ => (hunk, placer.place(hunk, index, &what)?),
        };
        edits.add(hunk, &placement, &file, knows_endings(hunk, &placement, &file));
        doubts.extend(placement.doubt.map(|doubt| (placement.line_of(0) + 1, doubt)));
        places.push((placement.line_of(0) + 1, placement.fit));
    }
    let speaks_of_final_newline = hunks.iter().flat_map(|hunk| &hunk.lines).any(|line| line.ending.is_empty());
    let mut text = edits.apply(&file, speaks_of_final_newline)?;
    if text.starts_with(BOM) {
        text.remove(0);
        encoding.bom = true;
    } else if shows_bom && encoding.charset == Charset::Utf8 {
        encoding.bom = false;
    }
    Ok(Patched { text, encoding, places, doubts })
}

fn join(file: &Haystack, mut edits: Vec<LineEdit>, speaks_of_final_newline: bool) -> Result<String> {
    edits.sort_by_key(|edit| (edit.old.start, edit.old.end));
    if let Some((_, second)) = edits.iter().zip(edits.iter().skip(1)).find(|(a, b)| a.old.end > b.old.start) {
        let line = second.old.start + 1;
        let message = format!("Two hunks change line {line}. Make them one hunk.");
        return Err(ErrorCode::Conflict.error(message).with(|details| details.line = Some(line)));
    }
    let mut text = lines::apply(&file.lines, &edits);
    if !speaks_of_final_newline && !file.text.is_empty() && !file.text.ends_with('\n') {
        text.truncate(lines::split(&text).0.len());
    }
    Ok(text)
}

/// The two strings as one hunk, in which the lines that they share are context.
fn hunk_between(old: &str, new: &str) -> Hunk {
    let (old, new) = (lines::contents(&diff::lines(old)), lines::contents(&diff::lines(new)));
    let mut hunk = Hunk::default();
    let mut push = |mark, lines: Option<&[&str]>| {
        hunk.lines.extend(lines.into_iter().flatten().map(|&text| Line { mark, text: text.to_owned(), ending: "\n" }));
    };
    let mut done = 0;
    for change in diff::line_changes(&old, &new) {
        push(Mark::Context, old.get(done..change.old.start));
        done = change.old.end;
        push(Mark::Removed, old.get(change.old));
        push(Mark::Added, new.get(change.new));
    }
    push(Mark::Context, old.get(done..));
    hunk
}

/// `old` is not empty.
pub fn apply_pair(original: &Original, old: &str, new: &str) -> Result<Patched> {
    const WHAT: &str = "`old`";
    let (text, encoding, parsed) = (&*original.text, original.encoding, original.parsed.as_deref());
    let plain = |text: &str| text.trim_start_matches(BOM).replace("\r\n", "\n");
    let (within, old, new) = (text.replace("\r\n", "\n"), plain(old), plain(new));
    check_charset(encoding, &old, &new)?;
    // Later lines of `new` move right by `shift`.
    let replace = |spans: &[Span], new: &str, shift: &str, fit| match spans {
        [span] => {
            let with = |new: &str| [within.before(span.start), new, within.after(span.end)].concat();
            let replaced =
                reindent::sparing_literals(parsed, &with(new), with(&new.replace('\n', &format!("\n{shift}"))));
            let places = vec![(within.line_number(span.start), fit)];
            Ok(Patched { text: lines::with_endings_of(text, &replaced), encoding, places, ..Patched::default() })
        }
        _ => Err(ambiguous(WHAT, spans.iter().map(|span| within.line_number(span.start) - 1))),
    };
    let exact = occurrences(&within, &old, LISTED_PLACES + 1);
    // Indented lines that begin inside the file's deeper indentation are a match of layout only.
    let is_shifted = |span: &Span| {
        old.starts_with([' ', '\t'])
            && new.trim_end().is_multiline()
            && within.begins_line(span.start)
            && within.line_start(span.start) < span.start
    };
    if exact.len() > 1 || exact.iter().any(|span| !is_shifted(span)) {
        return replace(&exact, &new, "", Fit::Exact);
    }
    if exact.is_empty() {
        let (spans, changed) = spelling::find_change(&within, &old, &new, LISTED_PLACES + 1);
        // One that begins in indentation is better placed by its lines.
        let is_indented = old.starts_with([' ', '\t']) && new.trim_end().is_multiline();
        if !spans.is_empty() && !is_indented {
            return replace(&spans, changed, "", Fit::Spelling);
        }
    }
    let (file, hunk) = (Haystack::new(&original.path, text, parsed), hunk_between(&old, &new));
    let placed = Placer::new(&file, &[]).place(&hunk, 0, WHAT);
    match placed {
        Ok(placement) => {
            let mut edits = Edits::default();
            edits.add(&hunk, &placement, &file, false);
            let text = edits.apply(&file, false)?;
            let places = vec![(placement.line_of(0) + 1, placement.fit.max(Fit::Space))];
            Ok(Patched { text, encoding, places, ..Patched::default() })
        }
        Err(_) if !exact.is_empty() => replace(&exact, &new, "", Fit::Exact),
        Err(error) => {
            let whole = 0..within.len();
            let find = |parsed: &Document| {
                matching::find_among(&within, &whole, old.trim(), || parsed.tokens_if_edited(&within, &whole)).spans
            };
            let found = parsed.filter(|_| error.code == ErrorCode::NoMatch && !old.trim().is_empty()).map(find);
            let Some(spans @ [first, ..]) = found.as_deref() else { return Err(error) };
            let shift = within.indent_at(first.start).strip_prefix(old.indent_at(0)).unwrap_or_default();
            replace(spans, new.trim(), shift, Fit::Layout)
        }
    }
}
