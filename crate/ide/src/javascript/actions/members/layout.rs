//! A new member, with the separator and the blank lines that its neighbours suggest.

use edit::actions::members::{Member, NewMembers, Owner};
use edit::block::braced::{self, Braced};
use edit::{Braces, Change, Fragments, List, Replacement, Shape, Side, Snippet, lines};
use symbols::{Document, Kind};
use syntax::{Node, NodeExt};
use text::{Result, Text};

use crate::javascript::actions::snippet::Js;
use crate::javascript::style::Style;

pub fn insert(owner: &Owner, position: usize, new: &NewMembers) -> Result<Change> {
    let (document, body) = (owner.document, owner.list()?);
    let change = match document.language.is_list(body) {
        true => add_to_list(owner, body, position, new.snippet.document.part(&new.snippet.code))?,
        false => add_to_block(owner, body, position, new.snippet, &new.members),
    };
    Ok(change.keeping(document.span(body), Shape::Node))
}

fn add_to_list(owner: &Owner, body: Node, position: usize, code: &str) -> Result<Change> {
    let document = owner.document;
    let span = document.span(body);
    let takes_lines = body.kind() == "enum_body" || !Js.fits_inline(code) || document.part(&span).is_multiline();
    let has_comments = body.named_child_count() > owner.members.len();
    if !owner.members.is_empty() && !Js.fits_inline(code) && !document.part(&span).is_multiline() && !has_comments {
        return Ok(spread_out(owner, body, position, code));
    }
    if !owner.members.is_empty() || !takes_lines {
        return List::of(document, body).insert(position, code, Style::of(document).brace_pad, true);
    }
    Ok(Braces::new(document, &span, span.start).insert(None, &with_comma(code, has_trailing_commas(document)), 1))
}

fn with_comma(code: &str, is_wanted: bool) -> String {
    let end = Js.code_end(code);
    format!("{}{}{}", code.before(end), if is_wanted { "," } else { "" }, code.after(end))
}

/// Gives each member of a one-line list a line of its own, since the new one needs more than a line.
fn spread_out(owner: &Owner, body: Node, position: usize, code: &str) -> Change {
    let document = owner.document;
    let (span, count) = (document.span(body), owner.members.len());
    let outer = document.text.indent_at(span.start);
    let indent = format!("{outer}{}", document.unit());
    let (next_line, trails) = (format!("\n{indent}"), has_trailing_commas(document));
    let starts = std::iter::once(span.start + 1).chain(owner.members.iter().map(|member| member.span.end));
    let ends = owner.members.iter().map(|member| member.span.start).chain([span.end - 1]);
    let gaps = starts.zip(ends).enumerate().map(|(index, (start, end))| {
        let has_next = index < count || trails;
        let comma = if index > 0 && (has_next || index == position) { "," } else { "" };
        let last = if index < count { next_line.clone() } else { format!("\n{outer}") };
        match index == position {
            true => Replacement::new(start..end, document.fit(&with_comma(code, has_next), &indent))
                .between(format!("{comma}{next_line}"), last)
                .shaped(Shape::Items),
            false => Replacement::new(start..end, format!("{comma}{last}")),
        }
    });
    gaps.collect::<Vec<_>>().into()
}

/// Whether most lists of several lines end in a comma. So they do in a file that shows none.
fn has_trailing_commas(document: &Document) -> bool {
    const ENOUGH: usize = 50;
    let (mut with, mut without) = (0, 0);
    syntax::walk(document.root(), |node, _| {
        let is_open = matches!(node.kind(), "object" | "enum_body" | "array" | "named_imports")
            && node.named_child_count() > 0
            && document.text.begins_line(node.end_byte().saturating_sub(1));
        if is_open {
            let has_comma = node.parts().iter().rev().nth(1).is_some_and(|part| part.kind() == ",");
            *(if has_comma { &mut with } else { &mut without }) += 1;
        }
        with + without < ENOUGH
    });
    with >= without
}

fn takes_separator(member: &Member) -> bool {
    member.node.field("body").is_none()
}

fn separator_of<'a>(text: &'a str, member: &Member) -> &'a str {
    Some(text.part(member.span.end.saturating_sub(1)..member.span.end))
        .filter(|last| matches!(*last, ";" | ","))
        .unwrap_or_default()
}

/// The new code, with `separator` after each member that lacks one. Not after the last, if `is_open`.
fn separated(snippet: &Snippet, new: &[Member], separator: &str, is_open: bool) -> String {
    let mut text = snippet.document.text.before(snippet.code.end).to_owned();
    for member in new.iter().rev().filter(|member| takes_separator(member) && member.span.end <= snippet.code.end) {
        if separator_of(&snippet.document.text, member).is_empty() {
            text.insert_str(member.span.end, separator);
        }
    }
    let code = text.after(snippet.code.start);
    if is_open { Js.without_separator(code) } else { code.to_owned() }
}

fn add_to_block(owner: &Owner, body: Node, position: usize, snippet: &Snippet, new: &[Member]) -> Change {
    let document = owner.document;
    let (text, span) = (&*document.text, document.span(body));
    let (previous, next) =
        (position.checked_sub(1).and_then(|index| owner.members.get(index)), owner.members.get(position));
    let is_one_line = !document.part(&span).is_multiline();
    let shown = owner.members.iter().filter(|member| takes_separator(member)).map(|member| separator_of(text, member));
    let (mut any, mut used) = (false, None);
    for separator in shown {
        (any, used) = (true, used.or(Some(separator).filter(|it| !it.is_empty())));
    }
    let separator = used.unwrap_or_else(|| if any && !is_one_line { "" } else { Style::of(document).semicolon });
    let start_of = |member: &Member| document.with_comments(&member.span).start;
    let as_given = snippet.document.text.part(snippet.code.clone());
    if let Some(inline) = braced::insert_inline(document, body, next.map(start_of), as_given, used.unwrap_or(";")) {
        return inline;
    }
    // With commas between members and none after the last, the new last one has none either.
    let open_last =
        previous.filter(|last| next.is_none() && takes_separator(last) && separator_of(text, last).is_empty());
    let is_open = open_last.is_some() && separator == ",";
    let closing =
        open_last.filter(|_| is_open || is_one_line).map(|last| Replacement::insert(last.span.end, separator));
    let code = separated(snippet, new, separator, is_open);
    let gap = gap_at(document, owner, position, new.first(), &code);
    let placed = match (previous.filter(|_| !is_one_line), next) {
        (Some(previous), _) => {
            braced::insert_beside(document, body, &document.with_comments(&previous.span), Side::After, &code, gap)
        }
        _ => {
            let next = next.map(|next| document.with_comments(&next.span));
            let header = body.parent().filter(|_| body.kind() != "object_type").unwrap_or(body).start_byte();
            Braced::of(document, body, header).insert_apart(next.as_ref(), &code, gap)
        }
    };
    Change::from(closing.into_iter().collect::<Vec<_>>()).and(placed)
}

/// The blank lines between the new member and its neighbour above or, for the first, below.
fn gap_at(document: &Document, owner: &Owner, position: usize, new: Option<&Member>, code: &str) -> usize {
    let (text, index) = (&*document.text, position.saturating_sub(1));
    // With no member there may be comments, which are not about the new one.
    let Some(neighbour) = owner.members.get(index) else { return 1 };
    let extent = document.with_comments(&neighbour.span);
    let is_data = |member: &Member| !owner.is_class() || member.kind == Kind::Property;
    let is_alike = |a: &Member, b: &Member| is_data(a) == is_data(b);
    let above =
        index.checked_sub(1).and_then(|index| owner.members.get(index)).filter(|above| is_alike(above, neighbour));
    let is_long = owner.is_class() && (code.is_multiline() || document.part(&extent).is_multiline());
    let gap = match new {
        Some(new) if new.name == neighbour.name && (new.is_signature || neighbour.is_signature) => 0,
        Some(new) if !is_alike(new, neighbour) => 1,
        _ => match above.and(lines::gap_before(text, &extent)) {
            Some(0) if is_long && !is_data(neighbour) && !document.part(&extent).is_multiline() => 1,
            Some(gap) => gap,
            None => usize::from(is_long || !is_data(neighbour)),
        },
    };
    // More than there is below would set the next member apart from a group that it belongs to.
    lines::gap_after(text, &extent).filter(|_| position > 0).map_or(gap, |below| gap.min(below))
}
