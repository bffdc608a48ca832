//! The layout of new values in JSON.

use formats::address::{Segment, quote};
use formats::{Entry, Form};
use text::{ErrorCode, Result, Text};

use super::{flow, layout, parse_alone};
use crate::{Change, Replacement};

const ADVICE: &str = "Give one whole value. A string needs its own double quotes: \"\\\"text\\\"\".";

fn demand_value(beside: Entry, value: &str) -> Result<()> {
    match parse_alone(beside, value, ADVICE)?.root().value.is_empty() {
        true => ErrorCode::SyntaxError.fail(format!("The new text is only a comment. {ADVICE}")),
        false => Ok(()),
    }
}

pub fn set(entry: Entry, value: &str) -> Result<Change> {
    demand_value(entry, value)?;
    let fitted = layout::fit(value, entry.tree.text.indent_at(entry.value.start), layout::unit(entry.tree));
    Ok(Replacement::new(entry.value.clone(), fitted).into())
}

struct Writer<'a> {
    value: &'a str,
    colon: &'a str,
    unit: &'a str,
    /// Of the line that inline text stands on.
    margin: &'a str,
}

impl Writer<'_> {
    /// The value inside the objects and lists of `path`. With no `indent` they stay on one line.
    fn nested(&self, path: &[Segment], indent: Option<&str>) -> String {
        let Some(first) = path.first() else {
            return layout::fit(self.value, indent.unwrap_or(self.margin), self.unit);
        };
        let (open, close) = if first.begins_list() { ('[', ']') } else { ('{', '}') };
        let inner = indent.map(|indent| [indent, self.unit].concat());
        let item = self.item(path, first.begins_list(), inner.as_deref());
        match indent.zip(inner) {
            Some((outer, inner)) => format!("{open}\n{inner}{item}\n{outer}{close}"),
            None => format!("{open}{item}{close}"),
        }
    }

    fn item(&self, path: &[Segment], is_in_list: bool, indent: Option<&str>) -> String {
        let key = path.first().filter(|_| !is_in_list).map(|first| quote(&first.name) + self.colon);
        key.unwrap_or_default() + &self.nested(path.get(1..).unwrap_or_default(), indent)
    }
}

pub fn add(parent: Entry, missing: &[Segment], value: &str) -> Result<Change> {
    demand_value(parent, value)?;
    let (tree, text) = (parent.tree, &*parent.tree.text);
    let pair = tree.entries().find(|entry| entry.name().is_some());
    let colon = pair.map(|it| text.part(it.head_end..it.value.start)).filter(|it| matches!(*it, ":" | " : "));
    let margin = text.indent_at(parent.value.end);
    let writer = Writer { value, colon: colon.unwrap_or(": "), unit: layout::unit(tree), margin };
    if parent.form != Form::Null {
        return Ok(flow::append(parent, |indent| writer.item(missing, parent.form.is_list(), indent)));
    }
    let nested = writer.nested(missing, text.begins_line(parent.span.start).then_some(margin));
    let (is_empty, at) = (parent.value.is_empty(), parent.value.clone());
    let lead = if is_empty && !text.begins_line(at.start) { "\n" } else { "" };
    Ok(Replacement::new(at, nested).between(lead, if is_empty { "\n" } else { "" }).into())
}
