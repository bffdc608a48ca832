//! Edits of Markdown's sections. New text is written as it is given, since its indentation has meaning.

use formats::{Entry, Form, Tree, link_labels};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use text::{ErrorCode, Result, Span, Splice, Text, shorten, splice};

use super::layout::whole_lines;
use super::{SectionEdit, parse_alone};
use crate::{Change, Replacement, Side};

fn level(entry: Entry) -> usize {
    if let Form::Section(level) = entry.form { level } else { 0 }
}

/// The new text. It must close its fences, and its headings must be deeper than `outer`.
fn read<'a>(section: Entry, code: &'a str, outer: usize) -> Result<&'a str> {
    let code = whole_lines(code);
    let probe = parse_alone(section, &format!("\n{code}\n\n#"), "")?;
    let mut headings = probe.entries().collect_vec();
    if headings.pop().is_none_or(|last| last.span.start <= code.len()) {
        return ErrorCode::SyntaxError.fail(
            "The new text leaves a code fence or an HTML block open, which would take in all after it. Close it.",
        );
    }
    match headings.into_iter().find(|heading| level(*heading) <= outer) {
        Some(heading) => ErrorCode::InvalidInput.fail(format!(
            "The heading `{}` would end the section. Make it deeper than level {outer}, or use replace or insert_after.",
            shorten(heading.name().unwrap_or_default(), 80)
        )),
        None => Ok(code),
    }
}

/// Whether `code` is one more item of the list, or row of the table, that ends at `end`.
fn continues(text: &str, end: usize, code: &str) -> bool {
    fn marker(line: &str) -> Option<&str> {
        let word = line.trim_start().split(' ').next()?;
        let marker = if word.starts_with('|') { "|" } else { word.trim_start_matches(|it: char| it.is_ascii_digit()) };
        ["-", "*", "+", ".", ")", "|"].contains(&marker).then_some(marker)
    }
    let paragraph = text.before(end).lines().rev().take_while(|line| !line.trim().is_empty());
    let last = paragraph.into_iter().find(|line| line.indent_at(0).len() <= code.indent_at(0).len());
    let is_new_table = code.lines().nth(1).is_some_and(|line| line.starts_with('|') && line.contains("--"));
    !is_new_table && last.and_then(marker).is_some_and(|last| Some(last) == marker(code))
}

pub fn change(section: Entry, edit: SectionEdit) -> Result<Change> {
    let (text, Span { start, end }) = (&*section.tree.text, section.span.clone());
    let next = text.skip_space(end);
    let is_tight = next < text.len() && text.line_start(next) == text.next_line_start(end);
    // A heading needs a blank line above it after some kinds of text, unless the same text stood there.
    let write = |span: Span, lead: &str, code: &str| {
        let is_same = text.part(span.clone()).lines().next_back() == code.lines().next_back();
        Replacement::new(span, code).between(lead, if is_tight && !is_same { "\n" } else { "" })
    };
    let replacement = match edit {
        SectionEdit::SetBody(code) => match read(section, code, level(section))? {
            "" => Replacement::delete(section.head_end..end),
            code => write(section.value.clone(), if section.value.is_empty() { "\n\n" } else { "" }, code),
        },
        SectionEdit::Append(code) => {
            let code = read(section, code, level(section))?;
            write(end..end, if continues(text, end, code) { "\n" } else { "\n\n" }, code)
        }
        SectionEdit::Replace(code) => {
            let code = read(section, code, 0)?;
            if parse_alone(section, code, "")?.entries().next().is_none() {
                return ErrorCode::InvalidInput.fail(
                    "replace takes the whole section, with its heading. For the text under the heading, use set_body.",
                );
            }
            write(start..end, "", code)
        }
        SectionEdit::Insert(Side::After, code) => write(end..end, "\n\n", read(section, code, 0)?),
        SectionEdit::Insert(Side::Before, code) => {
            let is_apart = start == 0 || text.part(text.skip_space_back(start)..start).matches('\n').count() > 1;
            Replacement::insert(start, read(section, code, 0)?).between(if is_apart { "" } else { "\n" }, "\n\n")
        }
        SectionEdit::Remove if next < text.len() => Replacement::delete(start..text.line_start(next)),
        SectionEdit::Remove => match text.skip_space_back(start) {
            0 => Replacement::delete(0..text.len()),
            previous => Replacement::delete(text.line_end(previous)..end),
        },
    };
    let is_dropped = |child: &Entry| !replacement.code.contains(child.name().unwrap_or_default());
    let dropped = section.children().filter(|_| matches!(edit, SectionEdit::SetBody(_))).filter(is_dropped);
    let dropped = shorten(&dropped.map(Entry::address).join(", "), 300);
    Ok(Change::from(replacement)
        .warning_if(!dropped.is_empty(), format!("The body held these subsections, which are gone: {dropped}.")))
}

/// Fails if a heading outside the edit is one no more. Warns of those with a new parent, and of links left undefined.
pub fn check(path: &str, before: &Tree, after: &Tree, splices: &[Splice]) -> Result<Vec<String>> {
    let headings: FxHashMap<usize, Entry> = after.entries().map(|entry| (entry.span.start, entry)).collect();
    let mut adopted = None;
    for old in before.entries() {
        let Some(start) = splice::map_kept(splices, old.span.start) else { continue };
        let Some(new) = headings
            .get(&start)
            .filter(|new| new.form == old.form && new.head_end - start == old.head_end - old.span.start)
        else {
            return ErrorCode::SyntaxError.fail(format!(
                "The text before the heading `{}` would run into it. Put a blank line between them with apply_patch.",
                old.address()
            ));
        };
        let old_parent = old.parent().filter(|it| it.depth > 0).map(|it| splice::map_kept(splices, it.span.start));
        if old_parent != new.parent().filter(|it| it.depth > 0).map(|it| Some(it.span.start)) {
            adopted.get_or_insert(*new);
        }
    }
    let mut warnings = Vec::from_iter(adopted.map(|new| {
        let line = after.text.line_number(new.span.start);
        format!("{path}:{line}: this section now stands under another heading, as `{}`.", new.address())
    }));
    if splices.iter().any(|splice| before.text.part(splice.old.clone()).contains("]:")) {
        let (kept, lower) = (link_labels(&after.text), after.text.to_lowercase());
        for label in link_labels(&before.text).into_iter().filter(|label| !kept.contains(label)).sorted() {
            let line = lower.find(&format!("[{label}]")).map(|offset| lower.line_number(offset));
            warnings.extend(line.map(|line| format!("{path}:{line}: the link `[{label}]` has lost its definition.")));
        }
    }
    Ok(warnings)
}
