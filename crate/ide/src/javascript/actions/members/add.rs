//! A new member, in the place and with the separator that its neighbours suggest.

use edit::primitives::lines::{self, Braces, Side};
use edit::primitives::list::List;
use edit::{Change, Replacement, Shape, Target};
use symbols::{Document, Kind};
use syntax::NodeExt;
use text::Text;
use text::error::{ErrorCode, Result};

use super::owner::{Member, Owner, is_list, members_of};
use crate::javascript::actions::snippet::{Snippet, code_end, dialect, fits_inline, without_separator};
use crate::javascript::actions::{blocks, seams};
use crate::javascript::style::Style;

pub fn add(target: &Target, code: &str) -> Result<Change> {
    let (document, owner) = (target.document, Owner::of(target)?);
    let code = document.fit(code, "");
    let (frame, code) = match owner.body.kind() {
        "class_body" => ("class C {", code),
        "enum_body" => ("enum E {", without_separator(&code)),
        "object" => ("o = {", without_separator(&code)),
        _ => ("interface I {", code),
    };
    let snippet = Snippet::parse(dialect(document), frame, &code, "}")?;
    let new =
        snippet.frame().filter(|_| snippet.is_whole()).map(|body| members_of(body, &snippet.text)).unwrap_or_default();
    if code_end(&code) == 0 {
        return ErrorCode::InvalidInput
            .fail("`newCode` holds no member. For a comment, use add_jsdoc or insert_before.");
    }
    new.iter().try_for_each(|member| demand_free(target, &owner, member))?;
    let count = owner.members.len();
    let position = match target.operation.index {
        Some(-1) => count,
        _ => target.operation.position(usual_position(&owner, new.first()), count, true, "members")?,
    };
    let change = match is_list(owner.body) {
        true => add_to_list(document, &owner, position, &code)?,
        false => add_to_block(document, &owner, position, &snippet, &new),
    };
    Ok(change.keeping(document.span(owner.body), Shape::Node))
}

fn demand_free(target: &Target, owner: &Owner, new: &Member) -> Result<()> {
    let clashes = |old: &&&Member| {
        let is_pair = matches!((old.kind, new.kind), (Kind::Getter, Kind::Setter) | (Kind::Setter, Kind::Getter));
        let is_overload = old.kind == new.kind
            && matches!(new.kind, Kind::Method | Kind::Constructor)
            && (old.is_signature() || new.is_signature());
        new.kind != Kind::Function && old.is_static == new.is_static && !is_pair && !is_overload
    };
    let Some(old) = owner.named(&new.name).iter().find(clashes).copied() else { return Ok(()) };
    let (address, line) = (target.symbol.address(), target.document.lines().line_of(old.span.start));
    ErrorCode::Conflict.fail(format!(
        "`{address}` has a {} `{}` already, at line {line}. Use replace to change it, or choose another name.",
        old.kind.name(),
        old.name
    ))
}

/// Last, but an overload or accessor goes beside its kin, and in a class a field goes after the
/// last field and a constructor before the methods.
fn usual_position(owner: &Owner, new: Option<&Member>) -> usize {
    let (members, last) = (&owner.members, owner.members.len());
    let Some(new) = new else { return last };
    if let Some(kin) = members.iter().rposition(|old| old.name == new.name && old.is_static == new.is_static) {
        let precedes_body =
            new.is_signature() && members.get(kin).is_some_and(|old| old.kind == new.kind && !old.is_signature());
        return kin + usize::from(!precedes_body);
    }
    match new.kind {
        _ if !owner.is_class() => last,
        Kind::Property if new.holds_function() && new.node.field("value").is_some() => last,
        Kind::Property => {
            // Fields are set in order, so a new one that reads others must follow them all.
            members.iter().rposition(|old| old.kind == Kind::Property).map_or(0, |field| field + 1)
        }
        Kind::Constructor => {
            members.iter().position(|old| !matches!(old.kind, Kind::Property | Kind::Function)).unwrap_or(last)
        }
        _ => last,
    }
}

fn add_to_list(document: &Document, owner: &Owner, position: usize, code: &str) -> Result<Change> {
    let span = document.span(owner.body);
    let takes_lines = owner.body.kind() == "enum_body" || !fits_inline(code) || document.part(&span).is_multiline();
    let has_comments = owner.body.named_child_count() > owner.members.len();
    if !owner.members.is_empty() && !fits_inline(code) && !document.part(&span).is_multiline() && !has_comments {
        return Ok(spread_out(document, owner, position, code));
    }
    if !owner.members.is_empty() || !takes_lines {
        return List::of(document, owner.body).insert(position, code, Style::of(document).brace_pad, true);
    }
    Ok(Braces::new(document, &span, span.start).insert(None, &with_comma(code, has_trailing_commas(document)), 1))
}

fn with_comma(code: &str, is_wanted: bool) -> String {
    let end = code_end(code);
    format!("{}{}{}", code.before(end), if is_wanted { "," } else { "" }, code.after(end))
}

/// Gives each member of a one-line list a line of its own, since the new one needs more than a line.
fn spread_out(document: &Document, owner: &Owner, position: usize, code: &str) -> Change {
    let (span, count) = (document.span(owner.body), owner.members.len());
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
    let mut text = snippet.text.before(snippet.code.end).to_owned();
    for member in new.iter().rev().filter(|member| takes_separator(member) && member.span.end <= snippet.code.end) {
        if separator_of(&snippet.text, member).is_empty() {
            text.insert_str(member.span.end, separator);
        }
    }
    let code = text.after(snippet.code.start);
    if is_open { without_separator(code) } else { code.to_owned() }
}

fn add_to_block(document: &Document, owner: &Owner, position: usize, snippet: &Snippet, new: &[Member]) -> Change {
    let (text, span) = (&*document.text, document.span(owner.body));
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
    let as_given = snippet.text.part(snippet.code.clone());
    if let Some(inline) = blocks::insert_inline(document, owner.body, next.map(start_of), as_given, used.unwrap_or(";"))
    {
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
        (Some(previous), _) => blocks::insert_beside(
            document,
            owner.body,
            &document.with_comments(&previous.span),
            Side::After,
            &code,
            gap,
        ),
        _ => {
            let next = next.map(|next| document.with_comments(&next.span));
            let offset = next.as_ref().map_or(span.end - 1, |next| next.start);
            let (code, guard) = seams::separate(document, owner.body, &(offset..offset), &code);
            let header =
                owner.body.parent().filter(|_| owner.body.kind() != "object_type").unwrap_or(owner.body).start_byte();
            Braces::new(document, &span, header).insert(next.as_ref(), &code, gap).and(guard)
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
        Some(new) if new.name == neighbour.name && (new.is_signature() || neighbour.is_signature()) => 0,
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
