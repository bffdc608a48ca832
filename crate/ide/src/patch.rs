//! `apply_patch`, with the warnings that any edit gets.

use edit::Plan;
use edit::patch::{PatchRequest, apply_patch};
use symbols::FileCache;
use text::Result;
use workspace::Project;

use crate::impact;

/// Fails with `needs_context` if it must look at other files, and has no `project`.
pub fn plan_patch(files: &mut FileCache, project: Option<&Project>, request: PatchRequest) -> Result<Plan> {
    impact::finish(apply_patch(files, request)?, project, &[])
}
