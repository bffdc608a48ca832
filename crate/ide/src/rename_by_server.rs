//! `rename_global` by a language server's edits, each of which is checked before it is made.

use edit::{Change, Operation, Replacement, UncertainPlace};
use itertools::Itertools;
use text::question::Meaning;
use text::{Result, Span, Text};
use workspace::Sources;
use workspace::inquiry::{Inquiry, Reply, stale_answer};

use crate::javascript::actions::imports::steps;
use crate::javascript::refactor::analysis::word_offsets;
use crate::project_batch::ProjectBatch;

const UNDECIDED: &str = "the language server cannot tell what it means; it may be left out of the build";

/// Whether an edit has to do with the old name: it is on the name, or adds a key before it to a shorthand.
fn fits(text: &str, span: &Span, old: &str, words: &[usize]) -> bool {
    let next = words.get(words.partition_point(|&start| start + old.len() < span.start));
    let is_on_it = next.is_some_and(|&start| start <= span.end);
    let is_before_it = next.is_some_and(|&start| span.is_empty() && start < text.line_end(span.start));
    // More than the name goes only where `a: b` becomes a shorthand.
    let is_whole = |offset| !text.before(offset).ends_with(syntax::is_word_character) || !starts_word(text, offset);
    let is_inside = next.is_some_and(|&start| start <= span.start && span.end <= start + old.len());
    let is_one_line = text.get(span.clone()).is_some_and(|part| !part.contains('\n'));
    is_inside || (is_on_it || is_before_it) && is_one_line && is_whole(span.start) && is_whole(span.end)
}

fn starts_word(text: &str, offset: usize) -> bool {
    text.after(offset).starts_with(syntax::is_word_character)
}

pub fn apply(
    batch: &mut ProjectBatch,
    operation: &Operation,
    sources: &Sources,
    inquiry: &Inquiry,
    old: &str,
    mut reply: Reply,
) -> Result<()> {
    let new = inquiry.new_name.unwrap_or_default();
    let text_of = |path: &str| sources.text(path).ok_or_else(|| stale_answer(path));
    for (path, edits) in &mut reply.edits {
        let text = text_of(path)?;
        let words = word_offsets(text, old).collect_vec();
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        edits.dedup();
        let overlaps = edits.iter().tuple_windows().any(|((a, _), (b, _))| a.end > b.start);
        if overlaps || !edits.iter().all(|(span, _)| fits(text, span, old, &words)) {
            return Err(stale_answer(path));
        }
    }
    let is_edited = |(path, start): (&str, usize)| {
        let edits = reply.edits.get(path).map_or(&[][..], Vec::as_slice);
        let next = edits.get(edits.partition_point(|(span, _)| span.end < start));
        next.is_some_and(|(span, _)| span.start <= start + old.len())
    };
    if !is_edited(inquiry.subject) {
        return Err(stale_answer(inquiry.subject.0));
    }
    let open = inquiry.doubts.iter().zip(&reply.meanings).filter(|(_, it)| **it != Meaning::Other);
    let left = open.map(|(spot, _)| *spot).filter(|&spot| !is_edited(spot)).collect_vec();
    let mut places = Vec::new();
    for (path, start) in left {
        match batch.includes_uncertain {
            true => reply.edits.entry(path.to_owned()).or_default().push((start..start + old.len(), new.to_owned())),
            false => places.push(UncertainPlace::at(path, text_of(path)?, start, UNDECIDED)),
        }
    }
    batch.require(reply.edits.keys().map(String::as_str))?;
    batch.leave(places);
    let count: usize = reply.edits.values().map(Vec::len).sum();
    for (path, edits) in reply.edits {
        let replacements = edits.into_iter().map(|(span, text)| Replacement::new(span, text)).collect_vec();
        steps::demand_text(batch, &path, text_of(&path)?)?;
        steps::apply(batch, operation, &path, Change { only_renames: true, ..replacements.into() })?;
    }
    batch.notes.push(format!("rename_global {old} to {new}: {count} {}", if count == 1 { "place" } else { "places" }));
    Ok(())
}
