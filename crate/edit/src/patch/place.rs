//! Finds the one place in a file that a hunk means.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use text::{Error, ErrorCode, Result, prefer, shorten};

use super::blocks::{Blocks, Scope};
use super::haystack::{Fit, Haystack, Places};
use super::miss::{LISTED_PLACES, ambiguous, misplaced, miss};
use super::part::{Hunk, Mark};

pub struct Placement {
    pub fit: Fit,
    /// The file's line at which each old line of the hunk begins, then the one after the last.
    /// Where line breaks differ, only the entries at the edges of a change are exact.
    pub starts: Vec<usize>,
    /// What speaks against a place that git would choose.
    pub doubt: Option<&'static str>,
}

impl Placement {
    fn at(start: usize, count: usize, fit: Fit) -> Self {
        Self { fit, starts: (start..=start + count).collect(), doubt: None }
    }

    pub fn line_of(&self, old_index: usize) -> usize {
        self.starts.get(old_index).copied().unwrap_or_default()
    }

    pub fn lines(&self) -> Range<usize> {
        self.line_of(0)..self.starts.last().copied().unwrap_or_default()
    }
}

/// A hunk's old lines, and the blocks that they must be in.
struct Wanted<'h> {
    hunk: &'h Hunk,
    old: Vec<&'h str>,
    scope: Option<Rc<Scope>>,
    leading: usize,
    trailing: usize,
}

impl<'h> Wanted<'h> {
    fn new(hunk: &'h Hunk, scope: Option<Rc<Scope>>) -> Self {
        let (leading, trailing) = hunk.margins();
        Self { hunk, old: hunk.old_lines(), scope, leading, trailing }
    }

    /// The lines from its first change to its last, if it stands at `place`.
    fn changed(&self, place: &Range<usize>) -> Range<usize> {
        let start = (place.start + self.leading).min(place.end);
        start..place.end.saturating_sub(self.trailing).max(start)
    }

    /// Context ties a hunk to its block, so it may go on past the block's end, or begin with its decorators.
    fn is_in_scope(&self, place: &Range<usize>) -> bool {
        let last = self.changed(place).end.min(place.end.saturating_sub(1));
        self.scope.as_ref().is_none_or(|scope| scope.touches(place.start, last))
    }

    fn places<'s>(&'s self, file: &'s Haystack, fit: Fit, near: Range<usize>) -> Places<'s> {
        let hull = self.scope.as_ref().map_or(0..file.lines.len(), |scope| scope.hull());
        // A place may have one end in `near` and the other in the scope.
        let near = near.start.max(hull.start.saturating_sub(self.old.len()))..near.end.min(hull.end + self.old.len());
        Box::new(file.find(&self.old, fit, near).filter(|place| self.is_in_scope(place)))
    }
}

/// Places the hunks of a file one after another.
pub struct Placer<'f, 'a> {
    file: &'f Haystack<'a>,
    blocks: Blocks<'f, 'a>,
    hunks: &'f [Hunk],
    /// For each hunk, the line above which its changes must end to leave room for the later ones.
    ceilings: OnceCell<Vec<usize>>,
    /// The line after the last change so far.
    cursor: usize,
    /// How far the last hunk was from where its header said.
    drift: isize,
}

impl<'f, 'a> Placer<'f, 'a> {
    pub fn new(file: &'f Haystack<'a>, hunks: &'f [Hunk]) -> Self {
        Self { file, blocks: Blocks::new(file), hunks, ceilings: OnceCell::new(), cursor: 0, drift: 0 }
    }

    /// `index` is the hunk's among the file's, and `what` names it in an error.
    pub fn place(&mut self, hunk: &Hunk, index: usize, what: &str) -> Result<Placement> {
        let (old, expected) = (hunk.old_lines(), hunk.hint.map(|hint| hint.saturating_add_signed(self.drift)));
        let stands_at = |line: &usize| self.file.contents.get(*line..).is_some_and(|rest| rest.starts_with(&old));
        let placement = match expected.filter(stands_at) {
            Some(line) if hunk.is_from_git => Placement::at(line, old.len(), Fit::Exact),
            _ if old.is_empty() => {
                Placement::at(self.gap_for(&self.wanted(hunk, what)?, expected, what)?, 0, Fit::Exact)
            }
            numbered => {
                let wanted = self.wanted(hunk, what)?;
                match numbered.filter(|&line| wanted.is_in_scope(&(line..line + old.len()))) {
                    Some(line) => Placement::at(line, old.len(), Fit::Exact),
                    None => self.search(&wanted, index, expected, what)?,
                }
            }
        };
        if let Some(hint) = hunk.hint {
            self.drift = placement.line_of(0).cast_signed() - hint.cast_signed();
        }
        // What is only appended says nothing of where the next hunk is.
        if !(hunk.at_end && old.is_empty()) {
            self.cursor = placement.line_of(hunk.changes().last().map_or(0, |(changed, _)| changed.end));
        }
        Ok(placement)
    }

    /// Whether the hunk's lines are anywhere in its block, below the last change.
    pub fn has_place(&self, hunk: &Hunk) -> bool {
        let Ok(scope) = self.blocks.named(&hunk.anchors) else { return false };
        let (wanted, below) = (Wanted::new(hunk, scope), self.cursor.saturating_sub(1)..self.file.lines.len());
        let near = if hunk.at_end { below.end.saturating_sub(1)..below.end } else { below };
        Fit::ALL.into_iter().any(|fit| wanted.places(self.file, fit, near.clone()).next().is_some())
    }

    fn wanted<'h>(&self, hunk: &'h Hunk, what: &str) -> Result<Wanted<'h>> {
        let scope = self.blocks.named(&hunk.anchors).map_err(|anchor| {
            let what = format!("The `@@` line of {}", what.to_lowercase());
            match self.blocks.named(&[anchor.to_owned()]) {
                Ok(Some(elsewhere)) => {
                    let why = "outside the block of the `@@` line above it. Name the blocks that it is in.";
                    misplaced(&what, elsewhere.hull().start, why)
                }
                _ => miss(self.file, &[anchor], &what),
            }
        })?;
        Ok(Wanted::new(hunk, scope.or_else(|| self.blocks.headed(hunk.heading.as_deref()?))))
    }

    /// The line above which a hunk goes that only adds lines.
    fn gap_for(&self, wanted: &Wanted, expected: Option<usize>, what: &str) -> Result<usize> {
        let (hunk, count) = (wanted.hunk, self.file.lines.len());
        match (wanted.scope.as_deref(), expected.filter(|&line| line <= count)) {
            _ if hunk.at_end || count == 0 => Ok(count),
            (Some(scope), _) if !hunk.anchors.is_empty() => {
                let passed = scope.blocks.partition_point(|block| block.start + 1 < self.cursor);
                let ahead = scope.blocks.get(passed..).filter(|ahead| !ahead.is_empty());
                match ahead.unwrap_or(&scope.blocks) {
                    [block] => Ok(block.start + 1 + usize::from(self.file.line(block.start + 1).trim() == "{")),
                    blocks => Err(ambiguous(what, blocks.iter().map(|block| block.start))),
                }
            }
            (Some(scope), Some(line)) if !scope.touches(line.saturating_sub(1), line) => {
                Err(self.outside(wanted, line, what))
            }
            (_, Some(line)) => Ok(line),
            (_, None) => ErrorCode::AmbiguousMatch.fail(format!(
                "{what} has no context, and no line number within the file's {count} lines. Add the lines around it."
            )),
        }
    }

    fn outside(&self, wanted: &Wanted, line: usize, what: &str) -> Error {
        let anchor = wanted.hunk.anchors.last().or(wanted.hunk.heading.as_ref()).map_or("", String::as_str);
        let opener = wanted.scope.as_ref().map_or(0, |scope| scope.hull().start) + 1;
        let why = format!(
            "outside the block that its `@@` line names, `{}` at line {opener}. Copy the lines as they are in that block, or name the other.",
            shorten(anchor, 80)
        );
        misplaced(what, line, &why)
    }

    /// The first few places from the line `floor` on, of the closest fit that has any.
    fn closest(&self, wanted: &Wanted, floor: usize, expected: Option<usize>) -> Option<(Fit, Vec<Range<usize>>)> {
        let (hunk, count) = (wanted.hunk, self.file.lines.len());
        let is_below = |place: &Range<usize>| place.start + wanted.leading >= floor;
        // Git leaves out the context after a change only where the file ends.
        let ends_file = hunk.at_end
            || hunk.without(Mark::Added).any(|line| line.ending.is_empty())
            || hunk.is_from_git && wanted.leading > 0 && wanted.trailing == 0;
        let at_end = |fit| {
            let mut places = wanted.places(self.file, fit, count.saturating_sub(1)..count);
            places.find(|place| place.end == count && is_below(place)).map(|place| (fit, vec![place]))
        };
        let anywhere = |fit| {
            let numbered =
                |line: usize| wanted.places(self.file, fit, line..line + 1).find(|place| place.start == line);
            let below = || wanted.places(self.file, fit, floor.saturating_sub(1)..count).filter(is_below);
            let places = match expected.and_then(numbered) {
                Some(place) => vec![place],
                None => below().take(LISTED_PLACES + 1).collect_vec(),
            };
            (!places.is_empty()).then_some((fit, places))
        };
        let last = Fit::ALL.into_iter().filter(|_| ends_file).find_map(at_end);
        last.or_else(|| Fit::ALL.into_iter().find_map(anywhere))
    }

    fn search(&self, wanted: &Wanted, index: usize, expected: Option<usize>, what: &str) -> Result<Placement> {
        let hunk = wanted.hunk;
        // Only its number can say that a hunk is above the one before, when it also fits below.
        let floor = if expected.is_some_and(|line| line + wanted.leading < self.cursor) { 0 } else { self.cursor };
        let may_go_up = !hunk.is_ordered || wanted.scope.is_some();
        let above = || self.closest(wanted, 0, expected).filter(|_| may_go_up);
        let Some((fit, mut places)) = self.closest(wanted, floor, expected).or_else(above) else {
            return self.search_elsewhere(wanted, index, expected, what);
        };
        if places.len() > 1 && hunk.is_ordered {
            let ceiling = self.ceilings.get_or_init(|| self.find_ceilings().unwrap_or_default()).get(index);
            prefer(&mut places, |place| ceiling.is_some_and(|&line| wanted.changed(place).end <= line));
        }
        let is_gits = hunk.is_from_git && fit == Fit::Exact && wanted.leading + wanted.trailing > 0;
        match (places.as_slice(), expected.filter(|_| is_gits)) {
            ([lines], _) if fit == Fit::Layout => {
                self.align(wanted, lines).ok_or_else(|| miss(self.file, &wanted.old, what))
            }
            ([lines], _) => Ok(Placement::at(lines.start, wanted.old.len(), fit)),
            ([first, ..], Some(line)) => {
                let start = self.nearest(wanted, first.start, line);
                let doubt = Some("its lines have moved, and it fits other places too");
                Ok(Placement { doubt, ..Placement::at(start, wanted.old.len(), fit) })
            }
            _ => Err(ambiguous(what, places.iter().map(|lines| lines.start))),
        }
    }

    /// The start of the exact place from `first` on that is nearest to `line`.
    fn nearest(&self, wanted: &Wanted, first: usize, line: usize) -> usize {
        let starts =
            |near| wanted.places(self.file, Fit::Exact, near).map(|place| place.start).filter(|&it| it >= first);
        let (below, above) =
            (starts(line..self.file.lines.len()).find(|&start| start >= line), starts(0..line).next_back());
        below.into_iter().chain(above).min_by_key(|start| start.abs_diff(line)).unwrap_or(first)
    }

    /// For a hunk that has no place where it may go.
    fn search_elsewhere(
        &self,
        wanted: &Wanted,
        index: usize,
        expected: Option<usize>,
        what: &str,
    ) -> Result<Placement> {
        let (hunk, free) = (wanted.hunk, Wanted::new(wanted.hunk, None));
        let Some((fit, places)) = self.closest(&free, 0, expected) else {
            return Err(miss(self.file, &wanted.old, what));
        };
        let line = places.first().map_or(0, |place| place.start);
        if wanted.scope.is_none() {
            return Err(misplaced(what, line, "above the hunk before it. Put the hunks in the order of the file."));
        }
        // Code may have come between the heading and the hunk since git wrote it.
        if hunk.is_from_git && fit == Fit::Exact && wanted.leading + wanted.trailing > 0 && hunk.anchors.is_empty() {
            let doubt = Some("it is not under the heading of its `@@` line");
            return Ok(Placement { doubt, ..self.search(&free, index, expected, what)? });
        }
        Err(self.outside(wanted, line, what))
    }

    /// Puts each hunk as low as it can go, from the last one up. None if they are not in order.
    fn find_ceilings(&self) -> Option<Vec<usize>> {
        let (mut ceiling, mut ceilings) = (self.file.lines.len(), Vec::new());
        for hunk in self.hunks.iter().rev() {
            ceilings.push(ceiling);
            let wanted = Wanted::new(hunk, self.blocks.named(&hunk.anchors).ok()?);
            let lowest = |fit| {
                let mut changes = wanted.places(self.file, fit, 0..ceiling + 1).map(|place| wanted.changed(&place));
                changes.rfind(|changed| changed.end <= ceiling).map(|changed| changed.start)
            };
            if !wanted.old.is_empty() {
                ceiling = Fit::ALL.into_iter().filter_map(lowest).max()?;
            }
        }
        ceilings.reverse();
        Some(ceilings)
    }

    /// None if a change begins or ends in the middle of one of the file's lines.
    fn align(&self, wanted: &Wanted, found: &Range<usize>) -> Option<Placement> {
        let (old, contents) = (&wanted.old, &self.file.contents);
        let is_blank = |line: &&&str| line.trim().is_empty();
        let mut starts = vec![found.start; old.len() + 1];
        // How many old lines are aligned, and the file's line after their code.
        let (mut done, mut end) = (0, found.start);
        for edge in wanted.hunk.changes().flat_map(|(changed, _)| [changed.start, changed.end]) {
            let blanks = old.get(..edge)?.iter().rev().take_while(is_blank).count();
            if done < edge - blanks {
                (done, end) = (edge - blanks, self.file.end_of_code(old.get(done..edge - blanks)?, end)?);
            }
            *starts.get_mut(edge)? = if blanks == edge {
                let wanted = old.iter().skip(edge).take_while(is_blank).count();
                found.start - contents.get(..found.start)?.iter().rev().take(wanted).take_while(is_blank).count()
            } else {
                end + contents.get(end..)?.iter().take(blanks).take_while(is_blank).count()
            };
        }
        Some(Placement { fit: Fit::Layout, starts, doubt: None })
    }
}
