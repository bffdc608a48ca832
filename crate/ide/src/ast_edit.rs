//! Runs the operations of `ast_edit` in order, each seeing the one before.

use edit::batch::ExpectedVersion;
use edit::draft::Draft;
use edit::rewrite::FileFacts;
use edit::run::run_action;
use edit::together::{Outcome, run_together};
use edit::{Batch, Operation, Plan, Run, SymbolAction, actions, arguments};
use serde::Deserialize;
use symbols::{Document, FileCache, FileInput};
use syntax::Language;
use text::diff::Modes;
use text::question::Answer;
use text::{Error, ErrorCode, Result, Text};
use tsify::Tsify;
use workspace::Project;

use crate::javascript::refactor::Renamings;
use crate::javascript::refactor::scripts::keep_modules;
use crate::project_batch::ProjectBatch;
use crate::steps::{between_steps, run_to_end};
use crate::{file_actions, impact, import_statements, languages, safe_delete};

#[derive(Default, Deserialize, Tsify)]
pub struct EditRequest {
    pub operations: Vec<Operation>,
    pub files: Vec<FileInput>,
    pub expected_versions: Vec<ExpectedVersion>,
    /// Of each file that `move_file` or `delete_file` names, or that is in a folder which it names.
    #[serde(default)]
    #[tsify(optional)]
    pub facts: Vec<FileFacts>,
    #[serde(default)]
    #[tsify(optional)]
    pub include_uncertain: bool,
    /// What a language server has said so far. Absent if there is none to ask.
    #[serde(default)]
    #[tsify(optional)]
    pub answers: Option<Vec<Answer>>,
}

/// Fails with `needs_context` if the edit must look at other files.
pub fn plan_edit(files: &mut FileCache, request: EditRequest) -> Result<Plan> {
    run_to_end(plan_in_steps(files, None, &mut Renamings::default(), request))
}

/// `plan_edit`, an operation at a time. `project` is given if the SDK has just brought it up to date.
pub async fn plan_in_steps(
    files: &mut FileCache,
    project: Option<&Project>,
    renamings: &mut Renamings,
    request: EditRequest,
) -> Result<Plan> {
    let plan = plan(files, project, renamings, request).await;
    if !plan.as_ref().is_err_and(Error::is_request) {
        renamings.clear();
    }
    plan
}

async fn plan(
    files: &mut FileCache,
    project: Option<&Project>,
    renamings: &mut Renamings,
    request: EditRequest,
) -> Result<Plan> {
    let answers = request.answers.as_deref();
    let mut batch = ProjectBatch {
        batch: Batch::new(files, request.files).with_hooks(languages::hooks),
        project,
        renamings,
        answers,
    };
    batch.includes_uncertain = request.include_uncertain;
    batch.modes.extend(request.facts.iter().map(|it| (it.path.clone(), Modes { old: it.mode, new: it.mode })));
    for expected in &request.expected_versions {
        batch.expect_version(&expected.path, &expected.version)?;
    }
    let mut done: Vec<Operation> = Vec::new();
    while let Some(rest) = request.operations.get(done.len()..).filter(|rest| !rest.is_empty()) {
        batch.operation = done.len();
        if let Some(operation) = rest.first().filter(|it| file_actions::NAMES.contains(&&*it.action)) {
            let run = |batch: &mut ProjectBatch| {
                let understood = arguments::understand(batch, operation)?;
                file_actions::run(batch, &understood, &request.facts).map(|()| understood)
            };
            done.push(run(&mut batch).map_err(|error| error.in_file(&operation.path).in_operation(done.len()))?);
            between_steps().await;
            continue;
        }
        let before_files = rest.iter().take_while(|it| !file_actions::NAMES.contains(&&*it.action)).count();
        let rest = rest.get(..before_files).unwrap_or(rest);
        match run_together(&mut batch, rest, symbol_action) {
            Outcome::Done(operations) => {
                done.extend(operations);
                between_steps().await;
            }
            Outcome::Singly(count) => {
                for operation in rest.iter().take(count) {
                    done.push(run_given(&mut batch, operation, done.len())?);
                    between_steps().await;
                }
            }
        }
    }
    safe_delete::run_all(&mut batch, &done)?;
    keep_modules(&mut batch, &done)?;
    impact::finish(batch.batch, project, &done)
}

fn symbol_action(document: &Document, name: &str) -> Option<&'static SymbolAction> {
    let crosses_files = languages::project_actions(document.language).iter().any(|action| action.name == name);
    match &languages::actions(document.language).find(|action| action.name == name)?.run {
        Run::Symbol(action) if !crosses_files => Some(action),
        _ => None,
    }
}

/// Runs the call's operation with this index, and returns it as it was understood.
fn run_given(batch: &mut ProjectBatch, given: &Operation, index: usize) -> Result<Operation> {
    batch.operation = index;
    let attempt = |batch: &mut ProjectBatch| {
        if given.action != "create_file" && formats::Format::of_path(&given.path).is_none() {
            let document = batch.draft(&given.path)?.document()?;
            if let Some(operations) = import_statements::operations(&document, given)? {
                return run_each(batch, given, &operations);
            }
            demand_known(document.language, &given.action)?;
        }
        let operation = arguments::understand(batch, given)?;
        run(batch, &operation).map(|()| operation)
    };
    attempt(batch).map_err(|error| {
        old_error_behind(batch, given, &error).unwrap_or(error).in_file(&given.path).in_operation(index)
    })
}

/// Returns the last of them, which stands for all in what is checked at the end.
fn run_each(batch: &mut ProjectBatch, given: &Operation, operations: &[Operation]) -> Result<Operation> {
    for operation in operations {
        let understood = arguments::understand(batch, operation)?;
        run(batch, &understood)?;
    }
    Ok(operations.last().unwrap_or(given).clone())
}

/// The tree of broken code can have any shape. An action that trips over it should blame the code.
fn old_error_behind(batch: &mut Batch, operation: &Operation, error: &Error) -> Option<Error> {
    if error.code != ErrorCode::Internal || error.is_request() {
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
    let action = languages::actions(language).find(|action| action.name == name);
    run_action(batch, operation, action.ok_or_else(|| unsupported(language, name))?)
}

fn demand_known(language: &Language, name: &str) -> Result<()> {
    let is_known = languages::actions(language).any(|action| action.name == name)
        || languages::project_actions(language).iter().any(|action| action.name == name);
    if is_known { Ok(()) } else { Err(unsupported(language, name)) }
}

fn unsupported(language: &Language, name: &str) -> Error {
    let (names, substitute) = (languages::action_names(language).join(", "), actions::substitute_for(name));
    let language = language.name();
    ErrorCode::UnsupportedAction
        .error(format!("{name} has no meaning in {language}. Use {substitute}. The actions there are: {names}."))
}
