//! `set_value` and `remove`. Each format lays out the text. The result is then parsed and compared with the tree
//! before it, so that no value and no slip of layout can change another key.

use formats::address::{self, Reached, Segment};
use formats::{Entry, Form, Format, Key, Tree};
use text::{Error, ErrorCode, Result, Text};

use super::{apply, flow, json, toml, yaml, yaml_anchors};
use crate::{Batch, Change, Operation, given};

const PATH: &str = "the key's path from the root, such as scripts.test";

pub fn set_value(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let name = operation.name(PATH)?;
    let value = match given(&operation.value).or(given(&operation.new_code)) {
        Some(value) => value.replace("\r\n", "\n"),
        None => operation.value("the new value, in the file's own syntax; an empty string is two quotes")?.to_owned(),
    };
    let draft = batch.draft(&operation.path)?;
    let before = draft.tree()?;
    let Reached { entry, missing } = address::follow(&before, name)?;
    draft.seen.demand_same_items(entry)?;
    if missing.is_empty() {
        refuse_index(operation, entry)?;
        draft.seen.demand_fresh_entry(entry)?;
    } else {
        demand_room(entry, &missing)?;
    }
    let is_as_it_stands =
        !entry.form.is_scattered() && before.text.part(entry.value.clone()).replace("\r\n", "\n") == value;
    let change = match (before.format, missing.is_empty()) {
        (_, true) if is_as_it_stands => Change::default(),
        (Format::Json, true) => json::set(entry, &value)?,
        (Format::Json, false) => json::add(entry, &missing, &value)?,
        (Format::Yaml, true) => yaml::set(entry, &value)?,
        (Format::Yaml, false) => yaml::add(entry, &missing, &value)?,
        (_, false) => toml::add(entry, &missing, &value)?,
        (_, true) => match toml::set(entry, &value)? {
            Some(change) => change,
            None => return remove(batch, operation).and_then(|()| set_value(batch, operation)),
        },
    };
    let warnings = yaml_anchors::check(&operation.path, entry, missing.is_empty().then_some(&value))?;
    let change = change.noting_if(!missing.is_empty(), "a new key");
    let (after, splices) = apply(batch, operation, name, change)?;
    let Some(last) = splices.last() else { return Ok(()) };
    let written = written(entry, &missing, &after).ok_or_else(reaches_out)?;
    // A block scalar takes in the comments below it, if they are indented enough.
    if after.format == Format::Yaml && after.text.skip_space_back(written.span.end) > last.new.end {
        return Err(reaches_out());
    }
    batch.draft(&operation.path)?.seen.record_entry(written);
    batch.warnings.extend(warnings);
    Ok(())
}

pub fn remove(batch: &mut Batch, operation: &Operation) -> Result<()> {
    let draft = batch.draft(&operation.path)?;
    let before = draft.tree()?;
    let entry = address::resolve(&before, operation.name(PATH)?)?;
    let parent = entry.parent().ok_or_else(|| Error::internal("a key has no parent"))?;
    refuse_index(operation, entry)?;
    if operation.action == "remove" && given(&operation.value).is_some() && entry.children().len() > 0 {
        return ErrorCode::InvalidInput
            .fail("remove takes no `value`. To remove a part, put its key or its index at the end of `name`.");
    }
    draft.seen.demand_same_items(entry)?;
    draft.seen.demand_fresh_entry(entry)?;
    let warnings = yaml_anchors::check_removal(&operation.path, entry)?;
    let change = match before.format {
        Format::Toml => toml::remove(entry)?,
        _ if parent.form.is_flow() => flow::remove(parent, &entry.span),
        _ => yaml::remove(entry, parent)?,
    };
    let (after, _) = apply(batch, operation, &entry.address(), change)?;
    // A TOML table that only its keys made goes with the last of them.
    let is_alone =
        counterpart(parent, &after).is_some_and(|new| others(Some(parent), Some(entry)) == others(new, None));
    batch.warnings.extend(warnings);
    if is_alone { Ok(()) } else { Err(reaches_out()) }
}

fn refuse_index(operation: &Operation, entry: Entry) -> Result<()> {
    let Some(index) = operation.index.filter(|_| entry.form.is_list()) else { return Ok(()) };
    let address = entry.address();
    ErrorCode::InvalidInput
        .fail(format!("`index` is not read here. For that item, give `{address}.{index}` as `name`."))
}

/// Fails unless the missing keys can be made in `parent` with nothing lost.
fn demand_room(parent: Entry, missing: &[Segment]) -> Result<()> {
    let (address, count) = (parent.address(), parent.children().len());
    let subject = if address.is_empty() { "The file".to_owned() } else { format!("`{address}`") };
    match parent.form {
        Form::Alias => ErrorCode::Conflict.fail(format!(
            "{subject} is an alias of `{}`. Set the key there, for all its aliases, or give {subject} a value of its own.",
            parent.aliased().map(Entry::address).unwrap_or_default()
        )),
        Form::Scalar | Form::BlockScalar => ErrorCode::Conflict
            .fail(format!("{subject} holds a plain value, which a key in it would replace. Set its whole value.")),
        Form::Documents => ErrorCode::SymbolNotFound
            .fail(format!("The file has {count} documents, counted from 0. Add another with apply_patch.")),
        form if form.is_list() && missing.first().is_some_and(|it| it.name != count.to_string()) => ErrorCode::SymbolNotFound
            .fail(format!("{subject} is a list of {count}, counted from 0. Use one of those indexes, or {count} to add an item.")),
        _ => yaml_anchors::refuse_shadowing(parent, missing),
    }
}

fn reaches_out() -> Error {
    ErrorCode::SyntaxError.error(
        "The edit would change more than its own key. Give one whole value, in quotes if it is text, or use apply_patch.",
    )
}

/// What the parent's children say, but for one.
fn others<'a>(parent: Option<Entry<'a>>, but: Option<Entry<'a>>) -> Vec<(Option<&'a str>, u64)> {
    let children = parent.into_iter().flat_map(Entry::children);
    children.filter(|child| Some(*child) != but).map(|child| (child.name(), child.print)).collect()
}

/// What stands in the place of `old`, which may be nothing. None if anything outside that place differs.
fn counterpart<'a>(old: Entry, after: &'a Tree) -> Option<Option<Entry<'a>>> {
    let Some(parent) = old.parent() else { return Some(Some(after.root())) };
    let new_parent = counterpart(parent, after)?;
    let nth = parent.children().filter(|it| it.key == old.key).position(|it| it == old)?;
    let new = new_parent.and_then(|parent| parent.children().filter(|it| it.key == old.key).nth(nth));
    (others(Some(parent), Some(old)) == others(new_parent, new)).then_some(new)
}

/// The entry that `set_value` wrote, if it is all that changed.
fn written<'a>(reached: Entry, missing: &[Segment], after: &'a Tree) -> Option<Entry<'a>> {
    let mut entry = counterpart(reached, after)??;
    let mut old = others(Some(reached), None);
    for segment in missing {
        let is_named = |child: &Entry| match &child.key {
            Key::Name(name) => *name == segment.name,
            Key::Index(index) => index.to_string() == segment.name,
        };
        let child = entry.children().find(is_named)?;
        entry = (others(Some(entry), Some(child)) == std::mem::take(&mut old)).then_some(child)?;
    }
    Some(entry)
}
