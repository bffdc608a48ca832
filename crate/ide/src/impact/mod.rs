//! What a call leaves broken or behind. Each file is compared before and after the whole call, so no action
//! has to know of this, a patch is held to the same rules, and what a later step mends is not reported.

mod by_name;
mod difference;
mod gone_files;
mod old_names;
pub(crate) mod places;
pub(crate) mod signature;
mod words;

use std::rc::Rc;

use edit::{Batch, Operation, Plan};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use text::Result;
use workspace::paths::is_script;
use workspace::{Project, Sources};

pub(crate) use self::difference::{Difference, Fate, Loss, Resigned};
pub(crate) use self::old_names::module_name;
use crate::project_batch::needs_context;
use crate::{file_actions, javascript};

/// A file whose text the call changes. None is a file that does not exist.
struct ChangedFile {
    path: String,
    before: Option<Rc<str>>,
    after: Option<Rc<str>>,
}

/// The workspace on both sides of a call. Asking for it fails with `needs_context` until the SDK has read
/// the other files, so only an edit that may concern them pays for that.
pub(crate) struct Surroundings<'p> {
    project: Option<&'p Project>,
    changed: Vec<ChangedFile>,
}

impl<'p> Surroundings<'p> {
    fn before(&self) -> Result<Sources<'p>> {
        let files = self.changed.iter().map(|file| (file.path.clone(), file.before.clone()));
        Ok(Sources::of(self.project.ok_or_else(needs_context)?).under(files))
    }

    /// Whether the call brought this code into the file.
    pub fn has_written(&self, path: &str, code: &str) -> bool {
        let file = self.changed.iter().find(|file| file.path == path);
        file.is_some_and(|file| file.before.as_ref().is_none_or(|text| !text.contains(code)))
    }

    /// Without `is_wide`, it has only the changed files.
    pub fn after(&self, is_wide: bool) -> Result<Sources<'p>> {
        let rest = if is_wide { Sources::of(self.project.ok_or_else(needs_context)?) } else { Sources::default() };
        Ok(rest.under(self.changed.iter().map(|file| (file.path.clone(), file.after.clone()))))
    }
}

/// The batch's plan, with the warnings. A patch has no `operations`.
pub fn finish(mut batch: Batch, project: Option<&Project>, operations: &[Operation]) -> Result<Plan> {
    let changed = batch.drafts().iter().filter_map(|draft| {
        let (before, after) = (draft.original.as_ref().map(|file| Rc::clone(&file.text)), draft.text().ok());
        (before != after).then(|| ChangedFile { path: draft.path.clone(), before, after })
    });
    // A binary file has no text, but imports and paths may lead to it.
    let binaries = batch.binaries().map(|(path, exists)| ChangedFile {
        path: path.to_owned(),
        before: (!exists).then(|| "".into()),
        after: exists.then(|| "".into()),
    });
    let around = Surroundings { project, changed: changed.chain(binaries).collect() };
    let by_path: FxHashMap<_, _> = operations
        .iter()
        .filter(|it| !file_actions::NAMES.contains(&&*it.action))
        .into_group_map_by(|it| it.path.as_str())
        .into_iter()
        .collect();
    let mut differences = Vec::new();
    for file in &around.changed {
        // Any other file was changed to follow a rename or a move.
        if let Some(own) = by_path.get(file.path.as_str()).map(Vec::as_slice).or(operations.is_empty().then_some(&[])) {
            differences.extend(Difference::of(batch.draft_as_it_is(&file.path)?, own));
        }
    }
    let mut plan = batch.finish()?;
    difference::find_moves(&mut differences);

    let (scripts, others): (Vec<_>, Vec<_>) = differences.iter().partition(|it| is_script(&it.after.path));
    gone_files::report(&around, operations, &mut plan)?;
    plan.warnings.extend(javascript::refactor::impact::warnings(&scripts, &around)?);
    let unserved = scripts.iter().flat_map(|it| it.unserved.iter().map(|&line| (&*it.after.path, line)));
    plan.warnings
        .extend(places::listed(unserved).map(|at| format!("Overloads no longer fit their implementation at {at}.")));
    plan.warnings.extend(by_name::warnings(&others, &around)?);
    let old_names = old_names::warnings(&differences, &around, &plan.warnings)?;
    plan.warnings = plan.warnings.into_iter().chain(old_names).unique().collect();
    if let Some(uncertain) = &mut plan.uncertain {
        *uncertain = std::mem::take(uncertain)
            .into_iter()
            .unique_by(|it| (it.path.clone(), it.line))
            .sorted_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)))
            .collect();
    }
    Ok(plan)
}
