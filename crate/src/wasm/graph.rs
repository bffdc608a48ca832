use crate::edit::batch::Plan;
use crate::engine::Engine;
use crate::error::Result;
use crate::language::javascript::refactor::references;
use crate::tools::ast_edit::{EditRequest, plan_edit};

/// `plan_edit`, for when the SDK has just brought the project up to date.
fn plan_with_project(engine: &mut Engine, request: EditRequest) -> Result<Plan> {
    engine.graph.has_project = true;
    let plan = plan_edit(engine, request);
    engine.graph.has_project = false;
    if !plan.as_ref().is_err_and(|error| !error.needs.is_empty()) {
        engine.graph.renamings.clear();
    }
    plan
}

export!(plan_edit_in_project: "EditRequest" => "Plan" = plan_with_project);
export!(find_references: "ReferencesRequest" => "References" = references::find_references);
