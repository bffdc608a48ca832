//! `move_file` and `delete_file`, which take any file.

use std::collections::BTreeMap;
use std::rc::Rc;

use edit::patch::demand_unchanged;
use edit::rewrite::FileFacts;
use edit::{Change, Operation, Replacement, UncertainPlace};
use itertools::Itertools;
use symbols::file::not_found;
use syntax::language;
use syntax::spec::Modules;
use text::{ErrorCode, Result, Text};
use workspace::Sources;
use workspace::paths::{folder_of, is_script};
use workspace::scope::is_under;

use crate::impact::module_name;
use crate::javascript::actions::imports::steps;
use crate::project_batch::ProjectBatch;
use crate::{javascript, python};

pub const NAMES: [&str; 2] = ["move_file", "delete_file"];

/// One file or folder on its way to another path.
pub struct Move<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub files: Vec<String>,
}

impl Move<'_> {
    /// The path of a file or folder after the move.
    pub fn apply(&self, path: &str) -> String {
        if is_under(path, self.from) { format!("{}{}", self.to, path.after(self.from.len())) } else { path.to_owned() }
    }

    pub fn is_of_folder(&self) -> bool {
        self.files.first().is_some_and(|first| first != self.from)
    }

    /// Whether the text has a word by which a file could name what moves, before or after.
    pub fn may_be_named_in(&self, text: &str) -> bool {
        let words = |path: &str| {
            [module_name(path), workspace::paths::file_name(path).split('.').next().unwrap_or_default()]
                .map(str::to_owned)
        };
        [self.from, self.to].into_iter().flat_map(words).any(|word| text.contains(&word))
    }
}

/// What a move asks of one file, by the path and the text that it has before.
#[derive(Default)]
pub struct Mending {
    pub text: String,
    pub replacements: Vec<Replacement>,
    pub left: Vec<(usize, &'static str)>,
}

pub type Mendings = BTreeMap<String, Mending>;

pub fn run(batch: &mut ProjectBatch, operation: &Operation, facts: &[FileFacts]) -> Result<()> {
    let path = &*operation.path;
    let made = batch.drafts().iter().map(|draft| &*draft.path).chain(batch.binaries().map(|(path, _)| path));
    let known = facts.iter().map(|it| &*it.path).chain(made).filter(|it| is_under(it, path));
    let mut files = Vec::new();
    for file in known.map(str::to_owned).sorted().dedup().collect_vec() {
        files.extend(batch.exists(&file)?.then_some(file));
    }
    if files.is_empty() {
        return not_found(path);
    }
    batch.leave([]);
    if operation.action == "move_file" {
        return relocate(batch, operation, &Move { from: path, to: operation.value("the new path")?, files });
    }
    for file in &files {
        // Only the file as the call found it can be compared with what the caller read.
        facts.iter().filter(|it| it.path == *file).try_for_each(|it| demand_unchanged(batch, it))?;
        batch.delete_file(file)?;
    }
    Ok(())
}

/// The workspace on both sides of the move. A binary file is there with no text, so that an import can lead to it.
fn both_sides<'p>(batch: &mut ProjectBatch<'p>, moving: &Move) -> Result<[Sources<'p>; 2]> {
    let mut texts = Vec::new();
    for path in &moving.files {
        texts
            .push((path.clone(), Some(if batch.is_binary(path)? { Rc::from("") } else { batch.draft(path)?.text()? })));
    }
    let before = batch.sources()?.under(texts.iter().cloned());
    let moved = texts.into_iter().flat_map(|(path, text)| [(moving.apply(&path), text), (path, None)]);
    Ok([before.clone(), before.under(moved)])
}

/// For a file whose imports nothing mends.
fn depends_on_its_place(batch: &mut ProjectBatch, path: &str) -> bool {
    match language::of_path(path).filter(|_| !is_script(path)).map(|it| &it.spec.search.modules) {
        None | Some(Modules::Python | Modules::None) => false,
        Some(Modules::Paths { .. }) => {
            batch.draft(path).and_then(|it| it.document()).is_ok_and(|it| !it.imports().is_empty())
        }
        Some(_) => true,
    }
}

fn relocate(batch: &mut ProjectBatch, operation: &Operation, moving: &Move) -> Result<()> {
    if moving.from.is_empty() || is_under(moving.to, moving.from) {
        return ErrorCode::InvalidInput.fail("The new path is the old one, or lies in it. Give another in `value`.");
    }
    let targets = moving.files.iter().map(|path| moving.apply(path)).collect_vec();
    batch.require(targets.iter().map(String::as_str))?;
    for target in &targets {
        if batch.exists(target)? {
            let message = "There is a file at the new path already. Choose another, or delete that one first.";
            return Err(ErrorCode::AlreadyExists.error(message).in_file(target));
        }
    }
    let [before, after] = both_sides(batch, moving)?;
    let (mut mendings, skipped) = javascript::refactor::moved_files::mend(moving, before.clone(), after.clone());
    mendings.extend(python::refactor::moved_files::mend(moving, &before, &after));
    mendings.retain(|_, it| !it.replacements.is_empty() || !it.left.is_empty());
    batch.require(mendings.keys().map(String::as_str))?;
    batch.leave(skipped.iter().map(|it| UncertainPlace::unsearched(&moving.apply(&it.path), &it.reason)));
    mendings.iter().try_for_each(|(path, mending)| steps::demand_text(batch, path, &mending.text))?;
    for (from, to) in moving.files.iter().zip(&targets) {
        batch.move_file(from, to)?;
        if folder_of(from) != folder_of(to) && depends_on_its_place(batch, to) {
            let text = after.text(to).map_or("", |text| text);
            batch.leave([UncertainPlace::at(
                to,
                text,
                0,
                "imports, packages and modules do not follow a move in this language",
            )]);
        }
    }
    let mut count = 0;
    for (path, Mending { text, replacements, left }) in mendings {
        let path = moving.apply(&path);
        batch.leave(left.into_iter().map(|(offset, reason)| UncertainPlace::at(&path, &text, offset, reason)));
        count += replacements.len();
        steps::apply(batch, operation, &path, Change { only_renames: true, ..replacements.into() })?;
    }
    let paths = if count == 1 { "path follows" } else { "paths follow" };
    batch.notes.push(format!("move_file {} to {}: {count} {paths}", moving.from, moving.to));
    Ok(())
}
