//! The entries of a file that is no program, as symbols: their outline, and what the caller has seen of them.

use formats::{Entry, Form, Key, Tree, Unreadable, hash};
use rustc_hash::FxHashMap;
use text::{LineIndex, Result, Span, Splice, Text, contains, on_one_line, overlaps, shorten, splice};

use crate::file::ParsedTree;
use crate::outline::{Outline, OutlineSymbol};
use crate::{Kind, Seen, TextFile, seen};

/// Without `all`, an outline has as many whole levels as fit in this, and at least one.
const OUTLINE_ENTRIES: usize = 150;
/// A comment that begins so speaks to a tool about the whole file.
const DIRECTIVES: [&str; 5] = ["# yaml-language-server", "#:schema", "#cloud-config", "# vim:", "/*!"];

/// The span with the comments that belong to it.
pub fn with_comments(tree: &Tree, span: &Span) -> Span {
    let is_directive = |comment: &Span| DIRECTIVES.iter().any(|it| tree.text.after(comment.start).starts_with(it));
    syntax::comments::attach(&tree.text, None, span, |offset| tree.comment_at(offset).filter(|it| !is_directive(it)))
}

pub fn extent(entry: Entry) -> Span {
    with_comments(entry.tree, &entry.span)
}

pub fn kind(entry: Entry) -> Kind {
    if entry.tree.format.has_keys() { Kind::Property } else { Kind::Namespace }
}

fn signature(entry: Entry) -> String {
    let (text, count) = (&*entry.tree.text, entry.children().len());
    let start = |span: &Span| shorten(&on_one_line(text.part(span.clone()).before(400)), 80);
    let plural = if count == 1 { "" } else { "s" };
    match entry.form {
        Form::Section(level) => "#".repeat(level),
        form if form.is_flow() && entry.value.len() <= 80 && !is_listed_by_parts(entry) => start(&entry.value),
        form if form.is_list() => format!("[{count} item{plural}]"),
        form if form.is_map() => format!("{{{count} key{plural}}}"),
        _ => start(&entry.value),
    }
}

/// A short list of plain values says all on its own line.
fn is_listed_by_parts(entry: Entry) -> bool {
    entry.form != Form::FlowList || entry.value.len() > 80 || entry.children().any(|item| item.children().len() > 0)
}

pub(crate) fn outline(file: &TextFile, tree: ParsedTree, all: bool) -> Result<Outline> {
    let (lines, version) = (LineIndex::new(&file.text), file.version().to_owned());
    let mut outline = Outline { version, line_count: lines.count(), symbols: Vec::new(), hidden: 0, error_line: None };
    let tree = match tree {
        Ok(tree) => tree,
        Err(Unreadable::Invalid { offset, .. }) => {
            return Ok(Outline { error_line: Some(lines.line_of(offset)), ..outline });
        }
        Err(limit) => return Err(limit.refusal(&file.text).in_file(&file.path)),
    };
    let mut shown: Vec<Entry> = Vec::new();
    let mut level: Vec<Entry> = tree.top().children().collect();
    while !level.is_empty() && (all || shown.is_empty() || shown.len() + level.len() <= OUTLINE_ENTRIES) {
        shown.extend(&level);
        level = level.into_iter().filter(|it| all || is_listed_by_parts(*it)).flat_map(Entry::children).collect();
    }
    shown.sort_by_key(|entry| (entry.span.start, entry.depth));
    outline.hidden = tree.entries().count() - shown.len();
    outline.symbols.extend(shown.into_iter().map(|entry| {
        let (start_line, end_line) = lines.lines_of(&entry.span);
        OutlineSymbol { address: entry.address(), kind: kind(entry), signature: signature(entry), start_line, end_line }
    }));
    Ok(outline)
}

/// Comments count, since an edit can lose them.
fn print_of(entry: Entry) -> u64 {
    let tree = entry.tree;
    if tree.comments.is_empty() {
        return entry.print;
    }
    let pieces = entry.pieces().into_iter().flat_map(|piece| tree.comments_in(&with_comments(tree, &piece)));
    let words = pieces.flat_map(|comment| tree.text.part(comment.clone()).split_whitespace());
    words.fold(entry.print, |print, word| hash((print, word)))
}

impl Seen {
    pub fn record_entry(&mut self, entry: Entry) {
        self.0.insert(entry.identity, print_of(entry));
        entry.children().for_each(|child| self.record_entry(child));
    }

    /// The caller was shown `shown`, and may have seen the rest of `span`.
    pub(crate) fn record_entries(&mut self, tree: &Tree, shown: &Span, span: &Span) {
        for entry in tree.entries().filter(|entry| overlaps(&entry.span, span)) {
            if contains(shown, &entry.span) || !self.0.contains_key(&entry.identity) {
                self.0.insert(entry.identity, print_of(entry));
            }
        }
    }

    fn changed_from(&self, entry: Entry) -> Option<u64> {
        self.0.get(&entry.identity).copied().filter(|&seen| seen != print_of(entry))
    }

    /// Fails if the entry, or one in it, is not as the caller last saw it.
    pub fn demand_fresh_entry(&self, entry: Entry) -> Result<()> {
        match self.changed_from(entry) {
            Some(_) => Err(seen::stale(&entry.address(), &entry.tree.text, &extent(entry))),
            None => entry.children().try_for_each(|child| self.demand_fresh_entry(child)),
        }
    }

    /// Fails if an index on the way to the entry now means another item than the one that the caller saw there.
    pub fn demand_same_items(&self, entry: Entry) -> Result<()> {
        let has_moved = |item: &Entry| {
            let seen = self.changed_from(*item).filter(|_| matches!(item.key, Key::Index(_)));
            let is_heir = |other: Entry| {
                let (was, is) = (self.changed_from(other), Some(print_of(other)));
                seen == is && self.0.get(&other.identity).copied() != is || was == Some(print_of(*item))
            };
            seen.is_some() && item.parent().is_some_and(|list| list.children().any(is_heir))
        };
        match entry.ancestors().find(has_moved) {
            Some(item) => Err(seen::stale(&item.address(), &item.tree.text, &extent(item))),
            None => Ok(()),
        }
    }

    /// As `follow`.
    pub fn follow_entries(&mut self, before: Option<&Tree>, after: &Tree, splices: &[Splice]) {
        let remembered: Vec<_> = before
            .into_iter()
            .flat_map(Tree::entries)
            .filter_map(|old| Some((old, self.0.remove(&old.identity)?)))
            .collect();
        if !remembered.is_empty() {
            let by_place: FxHashMap<_, _> =
                after.entries().map(|it| ((it.span.start, it.key.name().map(hash)), it)).collect();
            let by_address: FxHashMap<_, _> = after.entries().map(|it| (it.identity, it)).collect();
            for (old, print) in remembered {
                let start = splice::map_kept(splices, old.span.start);
                let in_place = start.and_then(|start| by_place.get(&(start, old.key.name().map(hash))));
                let is_gone = || splices.iter().any(|splice| contains(&splice.old, &old.span));
                let in_place = in_place.filter(|new| new.form == old.form);
                if let Some(&new) = in_place.or_else(|| by_address.get(&old.identity).filter(|_| !is_gone())) {
                    self.0.insert(new.identity, if print == print_of(old) { print_of(new) } else { print });
                }
            }
        }
        for entry in after.entries() {
            let next = splices.get(splices.partition_point(|splice| splice.new.end < entry.span.end));
            if next.is_some_and(|splice| contains(&splice.new, &entry.span)) {
                self.0.insert(entry.identity, print_of(entry));
            }
        }
    }
}
