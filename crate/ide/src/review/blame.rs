//! Who wrote and who removed each line, over the states that a file went through.

use std::cell::LazyCell;
use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use text::diff;
use tsify::Tsify;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    Caller,
    /// One of the caller's commands.
    Command,
    #[default]
    Others,
    Both,
    Unknown,
}

pub fn together(authors: impl IntoIterator<Item = Author>) -> Option<Author> {
    authors.into_iter().reduce(|a, b| match (a, b) {
        _ if a == b => a,
        (Author::Caller, Author::Command) | (Author::Command, Author::Caller) => Author::Caller,
        (Author::Both, _) | (_, Author::Both) => Author::Both,
        (Author::Unknown, _) | (_, Author::Unknown) => Author::Unknown,
        _ => Author::Both,
    })
}

fn letters(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).collect()
}

#[derive(Clone, Copy)]
enum Origin {
    /// This line of the first state.
    First(usize),
    /// `all` also counts the authors of the lines that it replaced.
    Written { last: Author, all: Author },
}

pub struct Blame {
    /// By line of the first state.
    removed_by: Vec<Option<Author>>,
    /// By line of the last state.
    origins: Vec<Origin>,
    /// Lines that someone else wrote, the caller removed, and the last state lacks.
    pub overwritten: Vec<String>,
}

impl Blame {
    /// From the lines of the first state, and those of each later one with its author.
    pub fn of<'a>(mut lines: Vec<&'a str>, later: impl Iterator<Item = (Vec<&'a str>, Author)>) -> Self {
        let mut blame = Self {
            removed_by: vec![None; lines.len()],
            origins: (0..lines.len()).map(Origin::First).collect(),
            overwritten: Vec::new(),
        };
        for (next, author) in later {
            blame.step(&lines, &next, author);
            lines = next;
        }
        if !blame.overwritten.is_empty() {
            let written =
                lines.iter().zip(&blame.origins).filter(|(_, origin)| matches!(origin, Origin::Written { .. }));
            let kept: FxHashSet<&str> = written.map(|(line, _)| line.trim()).collect();
            blame.overwritten.retain(|line| line.contains(char::is_alphanumeric) && !kept.contains(line.as_str()));
        }
        blame
    }

    fn step(&mut self, old: &[&str], new: &[&str], author: Author) {
        let mut origins = Vec::with_capacity(new.len());
        let mut done = 0;
        for change in diff::line_changes(old, new) {
            origins.extend(self.origins.get(done..change.old.start).unwrap_or_default());
            let mut all = author;
            // A formatter rewrites someone's lines, and loses nothing of them.
            let written = LazyCell::new(|| letters(&new.get(change.new.clone()).unwrap_or_default().concat()));
            let is_lost = |line: &str| match author {
                Author::Command => !written.contains(&letters(line)),
                _ => author == Author::Caller,
            };
            for (origin, line) in self.origins.iter().zip(old).skip(change.old.start).take(change.old.len()) {
                match *origin {
                    Origin::First(index) => {
                        self.removed_by.get_mut(index).into_iter().for_each(|by| *by = Some(author))
                    }
                    Origin::Written { last, all: earlier } => {
                        all = together([all, earlier]).unwrap_or(all);
                        if last == Author::Others && is_lost(line) {
                            self.overwritten.push(line.trim().to_owned());
                        }
                    }
                }
            }
            origins.extend(change.new.clone().map(|_| Origin::Written { last: author, all }));
            done = change.old.end;
        }
        origins.extend(self.origins.get(done..).unwrap_or_default());
        self.origins = origins;
    }

    /// Who removed these lines of the first state, and who wrote those of the last.
    pub fn authors(&self, old: Range<usize>, new: Range<usize>) -> impl Iterator<Item = Author> {
        let written = self.origins.get(new).unwrap_or_default().iter().filter_map(|origin| match origin {
            Origin::Written { all, .. } => Some(*all),
            Origin::First(_) => None,
        });
        self.removed_by.get(old).unwrap_or_default().iter().flatten().copied().chain(written)
    }
}
