//! The layout of new values in YAML, and the removal of its blocks.

use formats::address::{Segment, quote};
use formats::{Entry, Form, Tree};
use symbols::entries::extent;
use text::{ErrorCode, Result, Span, Text};

use super::layout::{column, shift, whole_lines};
use super::{flow, parse_alone};
use crate::{Change, Replacement, lines};

const ADVICE: &str =
    "Give one whole value: in quotes if it is text with special characters, or after `|` for lines of text.";

/// A new value, split where the line of its key ends.
struct Value {
    form: Form,
    /// A scalar's first line, a block scalar's header, or a block's anchor and tag.
    head: String,
    lines: String,
    has_anchor: bool,
}

impl Value {
    fn read(beside: Entry, value: &str) -> Result<Self> {
        let code = whole_lines(value);
        let (first, later) = code.split_once('\n').unwrap_or((code, ""));
        let after_properties = first.split_whitespace().find(|word| !word.starts_with(['&', '!']));
        let has_anchor =
            first.split_whitespace().take_while(|it| it.starts_with(['&', '!'])).any(|it| it.starts_with('&'));
        let split = |form| Self { form, head: first.trim().to_owned(), lines: later.to_owned(), has_anchor };
        if after_properties.is_some_and(|word| word.starts_with(['|', '>'])) {
            // With `+`, the blank lines at the end are content.
            let kept = value.after(value.line_end(value.trim_end().len())).strip_suffix('\n');
            let lines = [later, kept.filter(|_| first.contains('+')).unwrap_or_default()].concat();
            return Ok(Self { lines, ..split(Form::BlockScalar) });
        }
        let alone = parse_alone(beside, code, ADVICE)?;
        let top = alone.top();
        if top.form == Form::Documents || top.value.is_empty() || code.starts_with("---") {
            return ErrorCode::SyntaxError
                .fail(format!("The new text is a comment or a document, and no value. {ADVICE}"));
        }
        Ok(match top.form.is_block() && after_properties.is_some() {
            true => Self::block(top.form, code.to_owned()),
            false => split(top.form),
        })
    }

    fn block(form: Form, lines: String) -> Self {
        Self { form, head: String::new(), lines, has_anchor: false }
    }

    fn is_inline(&self) -> bool {
        !self.form.is_block() && self.form != Form::BlockScalar
    }

    /// The lines after the first, each after a line break. `outer` is the column of the key, and `inner` theirs.
    fn later_lines(&self, outer: &str, inner: &str) -> String {
        let header = self.head.split_whitespace().find(|word| word.starts_with(['|', '>'])).unwrap_or_default();
        let closes =
            self.form.is_flow() && self.lines.lines().next_back().is_some_and(|it| matches!(it.trim(), "]" | "}"));
        let lines = match self.form {
            _ if self.lines.is_empty() => return String::new(),
            // The header counts the indentation from the key's.
            Form::BlockScalar if header.contains(|it: char| it.is_ascii_digit()) => {
                shift(&format!("_\n{}", self.lines), outer).after(outer.len() + 2).to_owned()
            }
            _ => shift(&self.lines, if closes && !outer.is_empty() { outer } else { inner }),
        };
        format!("\n{lines}")
    }

    /// What follows the colon or the dash at the column `outer`, with `comment` on that line.
    fn after_mark(&self, is_item: bool, outer: &str, inner: &str, comment: &str) -> String {
        let lines = self.later_lines(outer, inner);
        match self.head.as_str() {
            "" if is_item && comment.is_empty() => lines.after(outer.len() + 2).to_owned(),
            "" => format!("{comment}{lines}"),
            head if self.is_inline() => format!(" {head}{lines}{comment}"),
            head => format!(" {head}{comment}{lines}"),
        }
    }

    /// A block of one entry that holds this value, or with no key, of one item.
    fn inside(&self, tree: &Tree, key: Option<&Segment>, outer: &str) -> Self {
        let inner = [outer, step(tree, key.is_none(), self.form)].concat();
        let (form, mark) = key.map_or((Form::BlockList, "-".to_owned()), |key| (Form::BlockMap, key_text(key) + ":"));
        Self::block(form, format!("{outer}{mark}{}", self.after_mark(key.is_none(), outer, &inner, "")))
    }

    fn in_flow(&self, at: Entry) -> Result<String> {
        if !self.is_inline() {
            return ErrorCode::SyntaxError.fail(
                "A block cannot stand between brackets. Write the value in flow style: [a, b], { a: 1 } or \"text\".",
            );
        }
        let (text, start) = (&*at.tree.text, at.span.start);
        let outer = &*match at.ancestors().find(|outer| !is_in_flow(*outer)).filter(|block| *block != at) {
            // All but the last line of a flow collection must stand deeper than its key.
            Some(block) if !text.begins_line(start) => column(text, block.span.start) + "  ",
            Some(_) => text.indent_at(start).to_owned(),
            None => column(text, start),
        };
        Ok(self.head.clone() + &self.later_lines(outer, &[outer, step(at.tree, false, self.form)].concat()))
    }
}

/// How much deeper than its key or dash the file puts a value of this form.
fn step(tree: &Tree, is_item: bool, form: Form) -> &str {
    let text = &*tree.text;
    let is_flush = |list: Entry| {
        list.children().next().is_some_and(|it| column(text, it.span.start) == column(text, list.span.start))
    };
    let first_of = |form| tree.entries().find(|entry| entry.form == form && entry.name().is_some());
    let of_maps = first_of(Form::BlockMap).and_then(|map| {
        let indent = text.indent_at(map.children().next()?.span.start);
        Some(indent.after(column(text, map.span.start).len())).filter(|step| !step.is_empty())
    });
    match form {
        _ if is_item => "  ",
        Form::BlockList if first_of(Form::BlockList).is_some_and(is_flush) => "",
        _ => of_maps.unwrap_or("  "),
    }
}

fn key_text(key: &Segment) -> String {
    let name = key.name.as_str();
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || "_-./$".contains(it)) && name != "-";
    let is_text = name.contains(char::is_alphabetic)
        && name.parse::<f64>().is_err()
        && !["true", "false", "null"].contains(&name.to_ascii_lowercase().as_str());
    if name == "<<" || is_plain && (is_text || !key.is_quoted) { name.to_owned() } else { quote(name) }
}

fn is_in_flow(entry: Entry) -> bool {
    entry.ancestors().skip(1).any(|outer| outer.form.is_flow())
}

/// A block's entries, with their comments.
fn content(block: Entry) -> Option<Span> {
    let (first, last) = block.children().next().zip(block.children().next_back()).filter(|_| block.form.is_block())?;
    Some(extent(first).start..extent(last).end)
}

pub fn set(entry: Entry, value: &str) -> Result<Change> {
    let value = Value::read(entry, value)?;
    let is_surprise = entry.form == Form::Scalar && value.form.is_block() && !value.lines.is_multiline();
    let warning = format!(
        "`{}` held a plain value, and now holds a map or a list. If text was meant, quote it.",
        entry.address()
    );
    Ok(Change::from(place(entry, value)?).warning_if(is_surprise, warning))
}

fn place(entry: Entry, mut value: Value) -> Result<Replacement> {
    let (tree, text) = (entry.tree, &*entry.tree.text);
    let (outer, is_item) = (column(text, entry.span.start), entry.name().is_none());
    let is_document = entry.parent().is_some_and(|parent| parent.form == Form::Documents);
    let old_column = entry.children().next().map(|first| column(text, first.span.start));
    if let Some((content, inner)) = content(entry).zip(old_column)
        && (value.form == entry.form && value.head.is_empty() || is_document)
        && !text.part(entry.value.start..content.start).contains('!')
    {
        let code = value.head.clone() + &value.later_lines(&outer, &inner);
        return Ok(Replacement::new(content, code.trim_start()));
    }
    if let Some(anchor) =
        entry.anchor().filter(|it| !value.has_anchor && (value.form != Form::Alias || !it.aliases.is_empty()))
    {
        value.head = format!("{} {}", text.part(anchor.span.clone()), value.head).trim_end().to_owned();
    }
    let was_inline = !entry.form.is_block() && entry.form != Form::BlockScalar;
    if is_in_flow(entry) || was_inline && value.is_inline() {
        let lead = if !entry.value.is_empty() {
            ""
        } else if text.before(entry.head_end).ends_with([':', '-']) {
            " "
        } else {
            ": "
        };
        return Ok(Replacement::new(entry.value.clone(), value.in_flow(entry)?).between(lead, ""));
    }
    let old_lines = text.part(text.next_line_start(entry.value.start)..entry.value.end);
    let inner = match (entry.form, value.form) {
        (Form::BlockScalar, Form::BlockScalar) if !old_lines.is_empty() => {
            old_lines.indent_at(old_lines.skip_space(0)).to_owned()
        }
        _ => [&outer, step(tree, is_item, value.form)].concat(),
    };
    let end = extent(entry).end.max(entry.value.end);
    // The comment on the key's line stays there.
    let key_line = entry.head_end..text.line_end(entry.head_end);
    let is_own = |it: &&Span| {
        entry.children().next().is_none_or(|first| it.start < first.span.start)
            || was_inline && it.start >= entry.value.end
    };
    let comment = tree
        .comments_in(&key_line)
        .first()
        .or(tree.comments_in(&(entry.value.end..end)).first().filter(|_| was_inline));
    let comment = comment.filter(is_own).map_or("", |it| text.part(text.skip_space_back(it.start)..it.end));
    Ok(Replacement::new(entry.head_end..end, value.after_mark(is_item, &outer, &inner, comment)))
}

pub fn add(parent: Entry, missing: &[Segment], value: &str) -> Result<Change> {
    let (tree, text, value) = (parent.tree, &*parent.tree.text, Value::read(parent, value)?);
    let key = missing.first().filter(|key| !(parent.form.is_list() || parent.form == Form::Null && key.begins_list()));
    let inner_keys = missing.iter().skip(1).rev().map(|key| Some(key).filter(|key| !key.begins_list()));
    let is_empty = parent.children().len() == 0 && tree.comments_in(&parent.value).is_empty();
    if is_in_flow(parent) || parent.form.is_flow() && (!is_empty || parent == tree.top()) {
        let item =
            |value: String, key: Option<&Segment>| key.map(|key| key_text(key) + ": ").unwrap_or_default() + &value;
        let wrap = |value, key: Option<&Segment>| match key {
            Some(_) => format!("{{ {} }}", item(value, key)),
            None => format!("[{value}]"),
        };
        let nested = inner_keys.fold(value.in_flow(parent)?, wrap);
        return match parent.form {
            Form::Null => set(parent, &wrap(nested, key)),
            // A pair in a list has no braces while it is alone.
            Form::BlockMap => set(parent, &format!("{{ {}, {} }}", text.part(parent.value.clone()), item(nested, key))),
            _ => Ok(flow::append(parent, |_| item(nested.clone(), key))),
        };
    }
    let nested = inner_keys.fold(value, |value, key| value.inside(tree, key, ""));
    let Some(last) = parent.children().next_back() else {
        let block = nested.inside(tree, key, "");
        if parent != tree.top() {
            return Ok(place(parent, block)?.into());
        }
        let lead = if text.begins_line(parent.value.start) { "" } else { "\n" };
        return Ok(Replacement::new(parent.value.clone(), block.lines).between(lead, "\n").into());
    };
    let outer = column(text, last.span.start);
    let block = nested.inside(tree, key, &outer);
    let is_spaced = parent.children().len() > 1 && lines::gap_before(text, &extent(last)).is_some_and(|gap| gap > 0);
    let lead = if is_spaced && block.lines.is_multiline() { "\n\n" } else { "\n" };
    Ok(Replacement::insert(text.line_end(with_inner_comments(last).end), block.lines).between(lead, "").into())
}

/// Its extent, with the comments directly below that are indented as parts of it.
fn with_inner_comments(entry: Entry) -> Span {
    let (tree, text, extent) = (entry.tree, &*entry.tree.text, extent(entry));
    let depth = column(text, entry.span.start).len();
    let next = |&end: &usize| {
        let line = text.next_line_start(end);
        let indent = text.indent_at(line).len();
        tree.comment_at(line + indent).filter(|it| indent > depth && it.end > end).map(|comment| comment.end)
    };
    extent.start..std::iter::successors(Some(extent.end), next).last().unwrap_or(extent.end)
}

pub fn remove(entry: Entry, parent: Entry) -> Result<Change> {
    let (text, extent) = (&*entry.tree.text, with_inner_comments(entry));
    let next = parent.children().skip_while(|it| *it != entry).nth(1);
    let removal = match next {
        // A first document with no `---` takes that of the next.
        Some(next) if parent.form == Form::Documents && !text.after(entry.span.start).starts_with("---") => {
            Replacement::delete(extent.start..text.skip_space(next.head_end))
        }
        // With nothing in it, a block would be null.
        None if parent.children().len() == 1 && parent != entry.tree.top() => {
            place(parent, Value::read(parent, if parent.form.is_list() { "[]" } else { "{}" })?)?
        }
        Some(_) if !text.begins_line(extent.start) => Replacement::delete(extent.start..text.skip_space(extent.end)),
        _ => lines::remove(text, &extent),
    };
    Ok(removal.into())
}
