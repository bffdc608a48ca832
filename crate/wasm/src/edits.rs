//! The exports for `ast_edit`. A long batch returns no plan, and is resumed once the event loop has had a turn.

use std::mem::take;
use std::pin::Pin;

use edit::Plan;
use ide::ast_edit::{EditRequest, plan_in_steps};
use ide::javascript::refactor::Renamings;
use ide::steps::take_step;
use symbols::FileCache;
use text::{ErrorCode, Result};
use wasm_bindgen::prelude::wasm_bindgen;
use workspace::Project;

use crate::{Engine, now};

const SLICE_MS: f64 = 25.0;

/// It holds the caches that it needs, and gives them back with its result. Other calls meanwhile find empty ones.
pub type Planning = Pin<Box<dyn Future<Output = (Result<Plan>, FileCache, Option<Project>, Renamings)>>>;

export!(plan_edit: "EditRequest" => "Plan | undefined" = |engine, request| begin(engine, None, request));
export!(plan_edit_in_project: "EditRequest" => "Plan | undefined" = begin_in_project);
export!(resume_edit: "undefined" => "Plan | undefined" = |engine, ()| resume(engine));

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ sha256(bytes: Uint8Array): string }")]
    pub type Hasher;

    #[wasm_bindgen(method)]
    fn sha256(this: &Hasher, bytes: &[u8]) -> String;
}

#[wasm_bindgen]
pub fn lend_hasher(hasher: Hasher) {
    symbols::file::lend_hash(Box::new(move |bytes| hasher.sha256(bytes)));
}

fn begin_in_project(engine: &mut Engine, request: EditRequest) -> Result<Option<Plan>> {
    let project = take(&mut engine.project);
    begin(engine, Some(project), request)
}

fn begin(engine: &mut Engine, project: Option<Project>, request: EditRequest) -> Result<Option<Plan>> {
    let (mut files, mut renamings) = (take(&mut engine.files), take(&mut engine.renamings));
    engine.planning = Some(Box::pin(async move {
        let plan = plan_in_steps(&mut files, project.as_ref(), &mut renamings, request).await;
        (plan, files, project, renamings)
    }));
    resume(engine)
}

fn resume(engine: &mut Engine) -> Result<Option<Plan>> {
    let Some(mut planning) = engine.planning.take() else { return ErrorCode::Internal.fail("No edit is under way.") };
    let deadline = now() + SLICE_MS;
    loop {
        if let Some((plan, files, project, renamings)) = take_step(planning.as_mut()) {
            (engine.files, engine.renamings) = (files, renamings);
            if let Some(project) = project {
                engine.project = project;
            }
            return plan.map(Some);
        }
        if now() > deadline {
            engine.planning = Some(planning);
            return Ok(None);
        }
    }
}
