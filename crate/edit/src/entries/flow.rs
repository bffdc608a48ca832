//! Items between brackets and commas, as JSON, YAML's flow style and TOML's values have them.

use formats::{Entry, Form, Format, Tree};
use symbols::entries::with_comments;
use text::{Span, Text};

use super::layout;
use crate::{Change, Replacement, lines};

fn items(list: Entry) -> Vec<Span> {
    let mut items: Vec<Span> = list.children().flat_map(Entry::pieces).collect();
    items.sort_by_key(|item| item.start);
    items
}

fn comma_after(tree: &Tree, item: &Span) -> Option<usize> {
    Some(tree.skip_trivia(item.end)).filter(|&next| tree.text.after(next).starts_with(','))
}

/// The item with its comments, and its comma if that is on its line.
fn extent(tree: &Tree, item: &Span) -> Span {
    let comma = comma_after(tree, item).filter(|&comma| !tree.text.part(item.end..comma).is_multiline());
    with_comments(tree, &(item.start..comma.map_or(item.end, |comma| comma + 1)))
}

/// What is between the brackets, which an anchor or a tag may precede.
fn inside(list: Entry) -> Span {
    let open = list.tree.text.part(list.value.clone()).find(['[', '{']).unwrap_or(0);
    list.value.start + open + 1..list.value.end.saturating_sub(1)
}

/// Adds a last item. `write` is given its indentation, if it has a line of its own.
pub fn append(list: Entry, write: impl Fn(Option<&str>) -> String) -> Change {
    let (tree, text, items) = (list.tree, &*list.tree.text, items(list));
    let Some((last, earlier)) = items.split_last() else { return insert_first(list, write).into() };
    let extent = extent(tree, last);
    if !text.begins_line(last.start) {
        let gap = earlier.last().map(|previous| text.part(previous.end..last.start));
        let is_tight = tree.format == Format::Json && !tree.text.contains(": ") && !tree.text.contains(", ");
        let separator = gap.filter(|gap| gap.trim() == ",").unwrap_or(if is_tight { "," } else { ", " });
        return Replacement::insert(last.end, write(None)).between(separator, "").into();
    }
    let (indent, comma) = (text.indent_at(last.start), comma_after(tree, last));
    let end = comma.map_or(extent.end, |comma| extent.end.max(comma + 1));
    let added = Replacement::insert(end, write(Some(indent))).between(format!("\n{indent}"), comma.map_or("", |_| ","));
    comma.is_none().then(|| Replacement::insert(last.end, ",")).into_iter().chain([added]).collect::<Vec<_>>().into()
}

fn insert_first(list: Entry, write: impl Fn(Option<&str>) -> String) -> Replacement {
    let (tree, text, inside) = (list.tree, &*list.tree.text, inside(list));
    let after_comments = text.skip_space_back(inside.end).max(inside.start)..inside.end;
    let stands_alone = list.parent().is_none() || text.begins_line(list.span.start);
    if text.part(inside.clone()).is_multiline() || tree.format == Format::Json && stands_alone {
        let outer = text.indent_at(inside.start);
        let indent = [outer, layout::unit(tree)].concat();
        return Replacement::new(after_comments, write(Some(&indent)))
            .between(format!("\n{indent}"), format!("\n{outer}"));
    }
    let pad = if list.form == Form::FlowMap { " " } else { "" };
    Replacement::new(after_comments, write(None)).between(pad, pad)
}

/// Removes the item with its own comments and one comma. A trailing comma stays or stays away.
pub fn remove(list: Entry, item: &Span) -> Change {
    let (tree, text, items) = (list.tree, &*list.tree.text, items(list));
    let (extent, comma) = (extent(tree, item), comma_after(tree, item));
    if text.trim_span(inside(list)) == extent {
        return Replacement::delete(inside(list)).into();
    }
    let previous_comma = items.iter().rfind(|it| it.end <= item.start).and_then(|it| comma_after(tree, it));
    let is_last = items.last() == Some(item);
    let (removal, spare) = match (comma, previous_comma) {
        _ if text.begins_line(extent.start) && text.ends_line(extent.end) => {
            (lines::remove(text, &extent).span, comma.or(previous_comma))
        }
        (_, Some(previous)) if is_last && text.skip_space(previous + 1) == item.start => (previous..item.end, None),
        (Some(comma), _) if text.ends_line(extent.end) && extent.contains(&comma) => {
            let start = text.before(item.start).trim_end_matches([' ', '\t']).len();
            (start..comma + 1, None)
        }
        (Some(comma), _) if extent.contains(&comma) => (extent.start..text.skip_space(comma + 1), None),
        _ => (item.clone(), comma.or(previous_comma)),
    };
    let spare = spare.filter(|comma| !removal.contains(comma)).map(|comma| comma..comma + 1);
    spare.into_iter().chain([removal]).map(Replacement::delete).collect::<Vec<_>>().into()
}
