//! Which subjects a name may mean, in one file or in none.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::layout::Position;
use super::subjects::Subject;
use crate::store::Source;

/// A name that more files define says little about which is meant.
const MAX_DEFINERS: u32 = 32;
const NONE: u32 = u32::MAX;

/// A subject of some file. They are numbered through all the files, in order.
#[derive(Clone, Copy)]
pub struct Definer<'a> {
    pub number: usize,
    pub place: usize,
    pub subject: &'a Subject,
}

pub type Meanings<'a> = SmallVec<[Definer<'a>; 4]>;

pub struct Definers<'a> {
    /// By name: the last subject that has it, and how many do.
    by_name: FxHashMap<u32, (u32, u32)>,
    /// By subject: the place of its file, and the subject before it that has the same name.
    links: Vec<(u32, u32)>,
    /// By place: the number of the file's first subject, and all of them.
    files: Vec<(usize, &'a [Subject])>,
}

impl<'a> Definers<'a> {
    pub fn new(sources: &[Source<'a>], positions: &[Position]) -> Self {
        let mut count = 0;
        let numbered = |source: &Source<'a>| {
            count += source.subjects().len();
            (count - source.subjects().len(), source.subjects())
        };
        let files: Vec<_> = sources.iter().map(numbered).collect();
        let (mut by_name, mut links) = (FxHashMap::default(), vec![(0, NONE); count]);
        by_name.reserve(count);
        // The core first, so that tests do not crowd it out.
        for is_peripheral in [false, true] {
            let all = files.iter().zip(positions).zip(0..).filter(|((_, it), _)| it.is_peripheral == is_peripheral);
            for ((&(first, subjects), _), place) in all {
                for ((subject, link), number) in subjects.iter().zip(links.iter_mut().skip(first)).zip(first as u32..) {
                    let (last, namesakes) = by_name.entry(subject.name).or_insert((NONE, 0));
                    if *namesakes < MAX_DEFINERS {
                        (*link, *last, *namesakes) = ((place, *last), number, *namesakes + 1);
                    }
                }
            }
        }
        Self { by_name, links, files }
    }

    pub fn count(&self) -> usize {
        self.links.len()
    }

    pub fn has(&self, name: u32) -> bool {
        self.by_name.contains_key(&name)
    }

    pub fn in_file(&self, place: usize) -> impl Iterator<Item = Definer<'a>> {
        let (first, subjects) = self.files.get(place).copied().unwrap_or_default();
        subjects.iter().zip(first..).map(move |(subject, number)| Definer { number, place, subject })
    }

    pub fn named(&self, name: u32) -> impl Iterator<Item = Definer<'a>> {
        let mut next = self.by_name.get(&name).map_or(NONE, |&(last, _)| last);
        std::iter::from_fn(move || {
            let number = next as usize;
            let &(place, earlier) = self.links.get(number)?;
            let &(first, subjects) = self.files.get(place as usize)?;
            next = earlier;
            Some(Definer { number, place: place as usize, subject: subjects.get(number - first)? })
        })
    }
}
