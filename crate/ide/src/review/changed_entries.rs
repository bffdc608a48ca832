//! What a change did to the keys, sections or rules of a file that is no program.

use std::ops::Range;

use formats::{Entry, Tree};
use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashMap;
use symbols::entries::{extent, kind};
use text::LineIndex;

use super::blame::Author;
use super::changed::{ChangedSymbol, SymbolChange};

/// With more changes than this, as in a lockfile, only the top-level keys are named.
const MOST_CHANGES: usize = 100;

type Pair<'a> = EitherOrBoth<Entry<'a>>;

/// Keys are matched by name, and items by place once those that the two lists begin and end with are set aside.
fn pair_up<'a>(mut old: Vec<Entry<'a>>, mut new: Vec<Entry<'a>>) -> Vec<Pair<'a>> {
    if old.iter().chain(&new).all(|entry| entry.name().is_none()) {
        let same = old.iter().zip(&new).take_while(|(was, now)| was.print == now.print).count();
        while old.len().min(new.len()) > same && old.last().map(|it| it.print) == new.last().map(|it| it.print) {
            old.pop();
            new.pop();
        }
        return old.into_iter().zip_longest(new).skip(same).collect();
    }
    let mut unmatched: FxHashMap<_, Entry> = old.iter().map(|&was| ((was.name(), was.ordinal), was)).collect();
    let pair = |now: Entry<'a>| {
        unmatched.remove(&(now.name(), now.ordinal)).map_or(Pair::Right(now), |was| Pair::Both(was, now))
    };
    let mut pairs = new.into_iter().map(pair).collect_vec();
    pairs.extend(old.into_iter().filter(|was| unmatched.contains_key(&(was.name(), was.ordinal))).map(Pair::Left));
    pairs
}

fn differences<'a>(old: Option<Entry<'a>>, new: Option<Entry<'a>>, goes_inside: bool, found: &mut Vec<Pair<'a>>) {
    let children = |entry: Option<Entry<'a>>| entry.into_iter().flat_map(Entry::children).collect_vec();
    for pair in pair_up(children(old), children(new)) {
        match pair {
            Pair::Both(was, now) if was.print == now.print => {}
            Pair::Both(was, now) if goes_inside && was.form.is_list() == now.form.is_list() => {
                let count = found.len();
                differences(Some(was), Some(now), true, found);
                if found.len() == count || was.own_print != now.own_print {
                    found.insert(count, pair);
                }
            }
            _ => found.push(pair),
        }
    }
}

/// As `changed_symbols`.
pub fn changed_entries(
    before: Option<&Tree>,
    after: Option<&Tree>,
    author: &dyn Fn(Range<usize>, Range<usize>) -> Author,
) -> Vec<ChangedSymbol> {
    let (old, new, mut found) = (before.map(Tree::top), after.map(Tree::top), Vec::new());
    differences(old, new, true, &mut found);
    if found.len() > MOST_CHANGES {
        found.clear();
        differences(old, new, false, &mut found);
    }
    let [old_lines, new_lines] = [before, after].map(|tree| LineIndex::new(tree.map_or("", |tree| &tree.text)));
    let lines = |index: &LineIndex, entry: Option<&Entry>| {
        entry.map(|&entry| index.lines_of(&extent(entry))).map_or(0..0, |(first, last)| first - 1..last)
    };
    let describe = |pair: Pair| {
        let (entry, index, change) = match pair {
            Pair::Left(was) => (was, &old_lines, SymbolChange::Removed),
            Pair::Right(now) => (now, &new_lines, SymbolChange::Added),
            Pair::Both(_, now) => (now, &new_lines, SymbolChange::BodyChanged),
        };
        let by = author(lines(&old_lines, pair.as_ref().left()), lines(&new_lines, pair.as_ref().right()));
        ChangedSymbol { address: entry.address(), kind: kind(entry), change, line: index.line_of(entry.span.start), by }
    };
    found.into_iter().map(describe).collect()
}
