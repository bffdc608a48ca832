//! The actions on files that are no programs: `set_value` and `remove` by key, and those on sections and rules.

mod css;
mod flow;
pub(crate) mod gate;
mod json;
mod keys;
mod layout;
mod markdown;
mod toml;
mod yaml;
mod yaml_anchors;

use std::rc::Rc;

use formats::{Entry, Format, Tree, address};
use text::{ErrorCode, Result, Splice};

use crate::{Batch, Change, Operation, Side, run};

const KEY_ACTIONS: &str = "set_value, remove";
const SECTION_ACTIONS: &str = "set_body, replace, remove, insert_before, insert_after, add_statement";

/// What is done to a section or a rule, with the new text.
#[derive(Clone, Copy)]
enum SectionEdit<'a> {
    SetBody(&'a str),
    Append(&'a str),
    Replace(&'a str),
    Insert(Side, &'a str),
    Remove,
}

pub fn run(batch: &mut Batch, operation: &Operation, format: Format) -> Result<()> {
    batch.draft(&operation.path)?.text()?;
    let code = || operation.code("the new text");
    let edit = match (operation.action.as_str(), format.has_keys()) {
        ("set_value", true) => return keys::set_value(batch, operation),
        ("remove", true) => return keys::remove(batch, operation),
        ("set_body", false) => SectionEdit::SetBody(operation.code_or_empty("the new body; \"\" empties it")?),
        ("add_statement", false) => SectionEdit::Append(code()?),
        ("replace", false) => SectionEdit::Replace(code()?),
        ("insert_before", false) => SectionEdit::Insert(Side::Before, code()?),
        ("insert_after", false) => SectionEdit::Insert(Side::After, code()?),
        ("remove", false) => SectionEdit::Remove,
        (action, has_keys) => {
            let (name, substitute) = (format.name(), substitute_for(action, has_keys));
            let actions = if has_keys { KEY_ACTIONS } else { SECTION_ACTIONS };
            return ErrorCode::UnsupportedAction.fail(format!(
                "{action} has no meaning in {name}. Use {substitute}. The actions there are: {actions}."
            ));
        }
    };
    edit_section(batch, operation, edit)
}

fn substitute_for(action: &str, has_keys: bool) -> &'static str {
    match (action.split('_').next().unwrap_or_default(), has_keys) {
        _ if action == "replace_in_body" => "apply_patch with `edits`",
        ("rename" | "move", true) => "apply_patch, or set_value on the new key and remove on the old",
        ("remove", true) => "remove, with the key's whole path as `name`",
        (_, true) => "set_value, with the key's whole path as `name`; it makes a missing key, or a list's next item",
        ("add" | "insert", false) => "add_statement or insert_after",
        ("rename", false) => "replace or apply_patch",
        (_, false) => "set_body or apply_patch",
    }
}

fn edit_section(batch: &mut Batch, operation: &Operation, edit: SectionEdit) -> Result<()> {
    let draft = batch.draft(&operation.path)?;
    let before = draft.tree()?;
    let entry = address::resolve(&before, operation.name("the heading or the selector, as outline gives it")?)?;
    if matches!(edit, SectionEdit::SetBody(_) | SectionEdit::Replace(_) | SectionEdit::Remove) {
        draft.seen.demand_fresh_entry(entry)?;
    }
    if before.format == Format::Css {
        return apply(batch, operation, &entry.address(), css::change(entry, edit)?).map(drop);
    }
    let (after, splices) = apply(batch, operation, &entry.address(), markdown::change(entry, edit)?)?;
    batch.warnings.extend(markdown::check(&operation.path, &before, &after, &splices)?);
    Ok(())
}

/// Returns the tree after the change, which must have one.
fn apply(batch: &mut Batch, operation: &Operation, subject: &str, change: Change) -> Result<(Rc<Tree>, Vec<Splice>)> {
    let splices = run::apply(batch, operation, subject, change)?;
    let draft = batch.draft(&operation.path)?;
    let text = draft.text()?;
    Ok((draft.parsed_tree()?.map_err(|unreadable| gate::refusal(&text, &unreadable))?, splices))
}

/// A piece of new text, read as a file of its own. `advice` says what it should have been.
fn parse_alone(beside: Entry, code: &str, advice: &str) -> Result<Tree> {
    let format = beside.tree.format;
    format.parse("", code.into()).map_err(|unreadable| match unreadable {
        formats::Unreadable::Invalid { cause, .. } => {
            ErrorCode::SyntaxError.error(format!("The new text is not valid {}: {cause}. {advice}", format.name()))
        }
        limit => limit.refusal(code),
    })
}
