//! What one structural match becomes: text of the replacement, and stretches of the old code.

use itertools::Itertools;
use symbols::Document;
use syntax::structural::{Capture, Found, MARK, StructuralPattern, variables_in};
use text::{ErrorCode, Result, Span, Text};

pub enum Piece {
    Text(String),
    /// What one `$X` took, which must still be one node.
    Node(Span),
    /// What a `$$$X` took, or layout and comments that the replacement would only repeat.
    Source(Span),
}

pub fn demand_known_variables(pattern: &StructuralPattern, replacement: &str) -> Result<()> {
    let known = variables_in(&pattern.code).into_iter().map(|(_, name)| name).collect_vec();
    // PHP has `$_GET`, and no variable of a pattern begins so.
    let is_unknown = |(_, name): &(Span, &str)| !known.contains(name) && (name.len() < 2 || !name.starts_with('_'));
    let Some((span, _)) = variables_in(replacement).into_iter().find(is_unknown) else { return Ok(()) };
    ErrorCode::InvalidInput.fail(format!(
        "The replacement uses `{}`, which the pattern does not name. Give the variable the same name in both, as in `$$$ARGS`.",
        replacement.part(span)
    ))
}

/// The replacement as it reads at this indentation, in the file's own unit.
pub fn fitted(document: &Document, replacement: &str, indent: &str) -> Result<String> {
    let replacement = replacement.replace("\r\n", "\n");
    if !replacement.trim().is_multiline() {
        return Ok(replacement.trim().to_owned());
    }
    // A grammar must be able to read the variables as names.
    let (mut marked, variables) = (replacement.clone(), variables_in(&replacement));
    for (span, name) in variables.iter().rev() {
        marked.replace_range(span.clone(), &format!("{MARK}{MARK}{name}"));
    }
    Ok(edit::block::fit(document, &marked, indent)?.trim().replace(&format!("{MARK}{MARK}"), "$"))
}

/// The span with the white space, commas and comments beside it, up to the brackets that hold just it.
fn between_brackets(document: &Document, within: &Span, run: &Span, brackets: (char, char)) -> Option<Span> {
    let open =
        document.tokens(&(within.start..run.start)).filter(|it| it.is_code() && it.span.end <= run.start).last()?;
    let mut later = document.tokens(&(run.end..within.end)).filter(|it| it.is_code() && it.span.start >= run.end);
    let close = later.find(|it| it.text(&document.text) != ",")?;
    (open.text(&document.text).chars().eq([brackets.0]) && close.text(&document.text).chars().eq([brackets.1]))
        .then_some(open.span.end..close.span.start)
}

/// Whether the old code between two captures says what the replacement has there.
fn repeats(document: &Document, gap: &Span, written: &str) -> bool {
    let old = document.tokens(gap).filter(|it| it.is_code() && text::contains(gap, &it.span));
    let old: String = old.map(|it| it.text(&document.text)).collect();
    gap.start <= gap.end && old == "," && written.trim() == "," && !written.is_multiline()
}

pub fn pieces(document: &Document, template: &str, found: &Found) -> Vec<Piece> {
    let (mut holes, mut done): (Vec<(String, &Capture)>, _) = (Vec::new(), 0);
    let mut lead = String::new();
    for (span, name) in variables_in(template) {
        let Some(capture) = found.captures.iter().find(|it| it.name == name) else { continue };
        lead.push_str(template.part(done..span.start));
        done = span.end;
        if !capture.span.is_empty() {
            holes.push((std::mem::take(&mut lead), capture));
        } else if let Some(rest) = template.after(done).trim_start().strip_prefix(',') {
            // What took nothing takes its comma, or its line, with it.
            done = template.len() - rest.trim_start().len();
        } else if lead.trim_end().ends_with(',') || template.begins_line(span.start) {
            lead.truncate(lead.trim_end().trim_end_matches(',').len());
        }
    }
    let (mut tail, mut pieces) = (lead + template.after(done), Vec::new());
    let mut holes = holes.into_iter().peekable();
    while let Some((lead, first)) = holes.next() {
        let piece =
            |it: &Capture| if it.is_run { Piece::Source(it.span.clone()) } else { Piece::Node(it.span.clone()) };
        let (mut run, mut end) = (vec![piece(first)], first.span.end);
        while let Some((_, next)) = holes.next_if(|(gap, next)| repeats(document, &(end..next.span.start), gap)) {
            run.extend([Piece::Source(end..next.span.start), piece(next)]);
            end = next.span.end;
        }
        // A list that is carried over whole keeps its lines and comments.
        let following = holes.peek_mut().map_or(&mut tail, |(lead, _)| lead);
        let (before, after) = (lead.trim_end_matches(' '), following.trim_start_matches(' '));
        let brackets = before
            .chars()
            .next_back()
            .zip(after.chars().next())
            .filter(|it| [('(', ')'), ('[', ']'), ('{', '}')].contains(it));
        let is_call = |it: &(char, char)| {
            it.0 != '('
                || before.trim_end_matches('(').ends_with(|last: char| last.is_alphanumeric() || "_>)]!".contains(last))
        };
        let inside = brackets.filter(|it| is_call(it) && (it.0 != '[' || first.is_run));
        match inside.and_then(|it| between_brackets(document, &found.span, &(first.span.start..end), it)) {
            Some(inside) => {
                *following = after.to_owned();
                pieces.extend([Piece::Text(before.to_owned()), Piece::Source(inside.start..first.span.start)]);
                pieces.extend(run.into_iter().chain([Piece::Source(end..inside.end)]));
            }
            None => {
                // A chain of calls keeps the line break before its dot.
                let gap = end..document.text.skip_space(end);
                let is_chained = following.starts_with('.')
                    && document.text.after(gap.end).starts_with('.')
                    && gap.end < found.span.end;
                pieces
                    .extend([Piece::Text(lead)].into_iter().chain(run).chain(is_chained.then_some(Piece::Source(gap))));
            }
        }
    }
    pieces.push(Piece::Text(tail));
    pieces
}
