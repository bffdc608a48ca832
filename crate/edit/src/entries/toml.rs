//! The layout of new keys and tables in TOML, and the removal of tables whose parts stand apart.

use formats::address::{Segment, quote};
use formats::{Entry, Form, Tree};
use itertools::Itertools;
use symbols::entries::{extent, with_comments};
use text::{Error, ErrorCode, Result, Span, Text};

use super::{flow, layout, parse_alone};
use crate::{Change, Replacement, lines};

const ADVICE: &str = "Give one whole value. A string needs its own quotes: \"\\\"text\\\"\".";

/// The value, as that of the only key of a file.
fn read_value(beside: Entry, value: &str) -> Result<Tree> {
    let tree = parse_alone(beside, &format!("v = {}", value.trim()), ADVICE)?;
    let keys = tree.root().children().len();
    match keys {
        1 => Ok(tree),
        _ => ErrorCode::SyntaxError.fail(format!("The new text is more than a value. {ADVICE}")),
    }
}

fn fit(beside: Entry, value: &str, indent: &str) -> String {
    let has_long_string = value.contains("\"\"\"") || value.contains("'''");
    let unit = text::indent::detect_unit(&beside.tree.text).or(text::indent::detect_unit(value)).unwrap_or("  ");
    if has_long_string { value.trim().to_owned() } else { layout::fit(value, indent, unit) }
}

/// The lines that stand under a header for this value, if it is an inline table or such lines already.
fn table_body(beside: Entry, value: &str) -> Option<String> {
    let Ok(tree) = read_value(beside, value) else {
        let lines = parse_alone(beside, value, ADVICE).ok().filter(|tree| tree.root().pieces().len() == 1);
        return lines.map(|_| value.trim().to_owned());
    };
    let table = tree.root().children().next().filter(|it| it.form == Form::FlowMap)?;
    let pairs = table.children().flat_map(Entry::pieces).sorted_by_key(|pair| pair.start);
    Some(pairs.map(|pair| tree.text.part(pair)).join("\n"))
}

/// None if the entry must be removed and made anew, since the value cannot be written in its form.
pub fn set(entry: Entry, value: &str) -> Result<Option<Change>> {
    let (tree, text) = (entry.tree, &*entry.tree.text);
    if let Some(body) = table_body(entry, value).filter(|_| entry.form == Form::Table) {
        let old = text.line_end(entry.head_end)..text.line_end(entry.value.end);
        let new = Replacement::new(old, &body).between(if body.is_empty() { "" } else { "\n" }, "");
        let subtables = entry.pieces().into_iter().filter(|piece| *piece != entry.value).collect();
        return Ok(Some(remove_lines(tree, subtables).and(new)));
    }
    read_value(entry, value)?;
    match (entry.form.is_scattered(), entry.name()) {
        (true, None) => Err(not_a_table()),
        (true, Some(_)) => Ok(None),
        (false, _) => {
            let fitted = fit(entry, value, text.indent_at(entry.span.start));
            Ok(Some(Replacement::new(entry.value.clone(), fitted).into()))
        }
    }
}

fn not_a_table() -> Error {
    ErrorCode::SyntaxError.error("An item of an array of tables must be a table. Give its value as { key = 1 }.")
}

fn dotted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let is_bare =
        |name: &str| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
    names.into_iter().map(|name| if is_bare(name) { name.to_owned() } else { quote(name) }).join(".")
}

/// The names from just inside `outer` down to `entry`.
fn names_between<'a>(outer: Entry<'a>, entry: Entry<'a>) -> Vec<&'a str> {
    let mut names = entry.ancestors().take_while(|it| *it != outer).filter_map(Entry::name).collect_vec();
    names.reverse();
    names
}

/// The table or inline table in which the entry's own keys are written.
fn host(entry: Entry) -> Entry {
    entry.ancestors().find(|it| it.form != Form::DottedTable).unwrap_or(entry)
}

pub fn add(parent: Entry, missing: &[Segment], value: &str) -> Result<Change> {
    let (tree, text, host) = (parent.tree, &*parent.tree.text, host(parent));
    let path = missing.get(usize::from(parent.form.is_list())..).unwrap_or_default();
    let header = |names: &[&str]| dotted(names_between(tree.root(), parent).into_iter().chain(names.iter().copied()));
    if parent.form == Form::TableList && path.is_empty() {
        let body = table_body(parent, value).ok_or_else(not_a_table)?;
        return Ok(add_table(parent, format!("[[{}]]\n{body}", header(&[])).trim_end()));
    }
    read_value(parent, value)?;
    // From a new list on, the path can only be written inline.
    let key_count = path.iter().skip(1).position(Segment::begins_list).map_or(path.len(), |at| at + 1);
    let names = path.iter().take(key_count).map(|it| it.name.as_str()).collect_vec();
    let wrap = |value: String, key: &Segment| match key.begins_list() {
        true => format!("[{value}]"),
        false => format!("{{ {} = {value} }}", dotted([key.name.as_str()])),
    };
    let pair = |names: &[&str], indent: &str| {
        let value = path.iter().skip(key_count).rev().fold(fit(parent, value, indent), wrap);
        if names.is_empty() { value } else { format!("{} = {value}", dotted(names.iter().copied())) }
    };
    let from_host = [names_between(host, parent), names.clone()].concat();
    let (tables, last) = names.split_at(names.len().saturating_sub(1));
    Ok(match host.form {
        Form::FlowList if !names.is_empty() => {
            flow::append(host, |it| format!("{{ {} }}", pair(&names, it.unwrap_or(""))))
        }
        Form::FlowList | Form::FlowMap => flow::append(host, |indent| pair(&from_host, indent.unwrap_or(""))),
        Form::TableList => add_table(parent, &format!("[[{}]]\n{}", header(&[]), pair(&names, ""))),
        Form::Table if tables.is_empty() || host != parent => {
            let end = if host == parent { host.value.end } else { parent.span.end.min(host.value.end) };
            let last_line = host.children().flat_map(Entry::pieces).rfind(|piece| piece.end <= end);
            let indent = last_line.map_or("", |piece| text.indent_at(piece.start));
            add_line(host, end, &format!("{indent}{}", pair(&from_host, indent)))
        }
        _ => add_table(parent, &format!("[{}]\n{}", header(tables), pair(last, ""))),
    })
}

/// After the line that holds `end`, or if the root has no key yet, above the first table.
fn add_line(table: Entry, end: usize, line: &str) -> Change {
    let text = &*table.tree.text;
    match table.children().next() {
        _ if end > 0 => Replacement::insert(text.line_end(end), line).between("\n", "").into(),
        Some(first) => Replacement::insert(text.line_start(extent(first).start), line).between("", "\n\n").into(),
        None => add_table(table, line),
    }
}

/// After all that `parent` holds, and the comments directly below that.
fn add_table(parent: Entry, table: &str) -> Change {
    let (tree, text) = (parent.tree, &*parent.tree.text);
    let next = tree.skip_trivia(parent.span.end);
    let limit = if next < text.len() { with_comments(tree, &(next..next)).start } else { next };
    match text.skip_space_back(limit) {
        0 => Replacement::insert(0, table).between("", "\n").into(),
        end => Replacement::insert(text.line_end(end), table).between("\n\n", "").into(),
    }
}

fn remove_lines(tree: &Tree, pieces: Vec<Span>) -> Change {
    let extents = pieces.iter().map(|piece| with_comments(tree, piece));
    let runs =
        extents.coalesce(|a, b| if tree.text.skip_space(a.end) >= b.start { Ok(a.start..b.end) } else { Err((a, b)) });
    runs.map(|run| lines::remove(&tree.text, &run)).collect_vec().into()
}

pub fn remove(entry: Entry) -> Result<Change> {
    let host = host(entry.parent().unwrap_or(entry));
    match entry.pieces().as_slice() {
        [piece] if host.form.is_flow() => Ok(flow::remove(host, piece)),
        _ if host.form.is_flow() => ErrorCode::UnsupportedAction
            .fail(format!("`{}` is several dotted keys of an inline table. Remove each of them.", entry.address())),
        pieces => Ok(remove_lines(entry.tree, pieces.to_vec())),
    }
}
