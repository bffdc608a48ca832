//! Runs the operations of `ast_edit` in order, each seeing the one before.

use edit::batch::ExpectedVersion;
use edit::draft::Draft;
use edit::run::run_action;
use edit::{Batch, Operation, Plan, actions};
use serde::Deserialize;
use symbols::{FileCache, FileInput};
use text::{Error, ErrorCode, Result, Text};
use tsify::Tsify;
use workspace::Project;

use crate::javascript::refactor::Renamings;
use crate::javascript::refactor::impact::warn_of_callers;
use crate::languages;
use crate::project_batch::ProjectBatch;

#[derive(Deserialize, Tsify)]
pub struct EditRequest {
    pub operations: Vec<Operation>,
    pub files: Vec<FileInput>,
    pub expected_versions: Vec<ExpectedVersion>,
}

/// Fails with `needs_context` if the edit must look at other files.
pub fn plan_edit(files: &mut FileCache, request: EditRequest) -> Result<Plan> {
    plan(files, None, &mut Renamings::default(), request)
}

/// `plan_edit`, for when the SDK has just brought the project up to date.
pub fn plan_edit_in_project(
    files: &mut FileCache,
    project: &Project,
    renamings: &mut Renamings,
    request: EditRequest,
) -> Result<Plan> {
    let plan = plan(files, Some(project), renamings, request);
    if !plan.as_ref().is_err_and(|error| !error.needs.is_empty()) {
        renamings.clear();
    }
    plan
}

fn plan(
    files: &mut FileCache,
    project: Option<&Project>,
    renamings: &mut Renamings,
    request: EditRequest,
) -> Result<Plan> {
    let mut batch =
        ProjectBatch { batch: Batch::new(files, request.files).with_hooks(languages::hooks), project, renamings };
    for expected in &request.expected_versions {
        batch.expect_version(&expected.path, &expected.version)?;
    }
    for (index, operation) in request.operations.iter().enumerate() {
        batch.operation = index;
        run(&mut batch, operation).map_err(|error| {
            old_error_behind(&mut batch, operation, &error)
                .unwrap_or(error)
                .in_file(&operation.path)
                .in_operation(index)
        })?;
    }
    warn_of_callers(&mut batch, &request.operations)?;
    batch.batch.finish()
}

/// The tree of broken code can have any shape. An action that trips over it should blame the code.
fn old_error_behind(batch: &mut Batch, operation: &Operation, error: &Error) -> Option<Error> {
    if error.code != ErrorCode::Internal || !error.needs.is_empty() {
        return None;
    }
    let document = batch.draft(&operation.path).and_then(Draft::document).ok()?;
    let line = document.text.line_number(document.problems().first()?.offset);
    let message = format!(
        "An old syntax error, reported at line {line}, hides the shape of this code. Mend that error with apply_patch first."
    );
    Some(ErrorCode::SyntaxError.error(message).with(|details| details.line = Some(line)))
}

/// Runs one operation. An action that is made of others calls this too.
pub(crate) fn run(batch: &mut ProjectBatch, operation: &Operation) -> Result<()> {
    if operation.action == "create_file" {
        return actions::file::create_file(batch, operation);
    }
    if let Some(format) = formats::Format::of_path(&operation.path) {
        return edit::entries::run(batch, operation, format);
    }
    let language = batch.draft(&operation.path)?.document()?.language;
    let name = operation.action.as_str();
    if let Some(action) = languages::project_actions(language).iter().find(|action| action.name == name) {
        return (action.run)(batch, operation);
    }
    let Some(action) = languages::actions(language).find(|action| action.name == name) else {
        let (names, substitute) = (languages::action_names(language).join(", "), actions::substitute_for(name));
        let language = language.name();
        return ErrorCode::UnsupportedAction
            .fail(format!("{name} has no meaning in {language}. Use {substitute}. The actions there are: {names}."));
    };
    run_action(batch, operation, action)
}
