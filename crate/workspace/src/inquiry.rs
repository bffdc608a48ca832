//! Puts a question to the language server, and reads its answer back as offsets.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use text::question::{Answer, Meaning, Question, ServerPlace, ShownText};
use text::{Error, ErrorCode, Result, Span, Text};

use crate::Sources;

/// A path, and an offset in its text.
pub type Spot<'a> = (&'a str, usize);

#[derive(Default)]
pub struct Inquiry<'a> {
    pub subject: Spot<'a>,
    pub new_name: Option<&'a str>,
    pub known: Vec<Spot<'a>>,
    pub doubts: Vec<Spot<'a>>,
    pub rivals: Vec<Spot<'a>>,
    /// More files that the answer may name.
    pub files: Vec<&'a str>,
}

/// Offsets by path.
pub type Spots = BTreeMap<String, BTreeSet<usize>>;

pub struct Reply {
    /// One for each doubt.
    pub meanings: Vec<Meaning>,
    pub uses: Spots,
    pub edits: BTreeMap<String, Vec<(Span, String)>>,
}

/// A text with the starts of its lines as LSP sees them, to which a lone CR ends a line too.
struct Lines {
    text: Rc<str>,
    starts: Vec<usize>,
}

impl Lines {
    fn of(text: &Rc<str>) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text.after(at).starts_with("\r\n"));
        Self { text: Rc::clone(text), starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    fn place(&self, (path, offset): Spot) -> Option<ServerPlace> {
        let line = self.starts.partition_point(|&start| start <= offset).checked_sub(1)?;
        let character = self.text.get(*self.starts.get(line)?..offset)?.encode_utf16().count();
        Some(ServerPlace { path: path.to_owned(), line, character })
    }

    /// None past the end of the line, and inside a character.
    fn offset(&self, place: &ServerPlace) -> Option<usize> {
        let (mut offset, mut units) = (*self.starts.get(place.line)?, 0);
        while units < place.character {
            let next = self.text.after(offset).chars().next().filter(|it| !matches!(it, '\n' | '\r'))?;
            (offset, units) = (offset + next.len_utf8(), units + next.len_utf16());
        }
        (units == place.character).then_some(offset)
    }
}

pub fn stale_answer(path: &str) -> Error {
    let message = "The language server's answer does not fit this file's text, so nothing was changed. Try again, or use replace_all.";
    ErrorCode::Stale.error(message).in_file(path)
}

fn read(answer: &Answer, files: &BTreeMap<&str, Lines>) -> Result<Option<Reply>> {
    let Some(meanings) = answer.meanings.clone() else { return Ok(None) };
    let offset = |place: &ServerPlace| files.get(&*place.path)?.offset(place);
    let mut reply = Reply { meanings, uses: Spots::new(), edits: BTreeMap::new() };
    for place in &answer.uses {
        reply.uses.entry(place.path.clone()).or_default().extend(offset(place));
    }
    for edit in &answer.edits {
        let (start, end) = offset(&edit.start)
            .zip(offset(&edit.end))
            .filter(|(start, end)| start <= end)
            .ok_or_else(|| stale_answer(&edit.start.path))?;
        reply.edits.entry(edit.start.path.clone()).or_default().push((start..end, edit.text.clone()));
    }
    Ok(Some(reply))
}

impl Inquiry<'_> {
    /// None if there is no server, or it gave no answer. Ends the attempt if it has yet to be asked.
    pub fn ask(&self, sources: &Sources) -> Result<Option<Reply>> {
        let Some(answers) = sources.answers else { return Ok(None) };
        let spots = self.known.iter().chain(&self.doubts).chain(&self.rivals).chain([&self.subject]);
        let paths: BTreeSet<&str> =
            spots.map(|it| it.0).chain(self.files.iter().copied()).chain(sources.changed_paths()).collect();
        let files: BTreeMap<_, _> = paths.iter().filter_map(|&it| Some((it, Lines::of(sources.text(it)?)))).collect();
        let place = |&spot: &Spot| {
            files.get(spot.0).and_then(|it| it.place(spot)).ok_or_else(|| Error::internal("a use is in no file"))
        };
        let shown = |&path: &&str| ShownText { path: path.into(), text: files.get(path).map(|it| it.text.to_string()) };
        let mut question = Question {
            key: String::new(),
            subject: place(&self.subject)?,
            new_name: self.new_name.map(str::to_owned),
            known: self.known.iter().map(place).collect::<Result<_>>()?,
            doubts: self.doubts.iter().map(place).collect::<Result<_>>()?,
            rivals: self.rivals.iter().map(place).collect::<Result<_>>()?,
            texts: paths.iter().map(shown).collect(),
        };
        question.key = BuildHasherDefault::<DefaultHasher>::default().hash_one(&question).to_string();
        match answers.iter().find(|answer| answer.key == question.key) {
            Some(answer) => read(answer, &files),
            None => Err(Error { question: Some(Box::new(question)), ..Error::internal("a question is open") }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_utf_16_units_after_any_line_ending() {
        let text: Rc<str> = "a\r\nb\r\u{1f600}é x\n".into();
        let (lines, offset) = (Lines::of(&text), text.find('x').unwrap());
        let at = |character| ServerPlace { path: "a".into(), line: 2, character };
        assert_eq!(lines.place(("a", offset)), Some(at(4)));
        assert_eq!([1, 4, 5, 6].map(|it| lines.offset(&at(it))), [None, Some(offset), Some(offset + 1), None]);
    }
}
