//! The files of this crate's before/after tests, planned as the wasm plans them.

use edit::{Operation, Plan};
use symbols::{FileCache, FileInput};
use text::Result;
use workspace::Project;
use workspace::project::{self, MirroredFile, ProjectUpdate};

use crate::ast_edit::{EditRequest, plan_edit, plan_in_steps};
use crate::javascript::refactor::Renamings;
use crate::steps::run_to_end;

pub use edit::testing::*;
pub use text::ErrorCode::*;

pub const TS: Fixture = Fixture { path: "a.ts", planner };
pub const DTS: Fixture = Fixture { path: "a.d.ts", planner };
pub const TSX: Fixture = Fixture { path: "a.tsx", planner };
pub const JS: Fixture = Fixture { path: "a.js", planner };
pub const PY: Fixture = Fixture { path: "a.py", planner };

/// An edit that asks for the workspace gets one that holds only its file.
fn planner(FileInput { path, bytes, seen }: FileInput, operations: Vec<Operation>) -> Result<Plan> {
    let request = || EditRequest {
        operations: operations.clone(),
        files: vec![FileInput { path: path.clone(), bytes: bytes.clone(), seen: seen.clone() }],
        ..EditRequest::default()
    };
    let mut cache = FileCache::default();
    match plan_edit(&mut cache, request()) {
        Err(error) if error.code == NeedsContext => {
            let mut project = Project::default();
            let files = vec![MirroredFile { path: path.clone(), bytes: bytes.clone(), reason: None }];
            project::update(&mut project, ProjectUpdate { removed: Vec::new(), files })?;
            run_to_end(plan_in_steps(&mut cache, Some(&project), &mut Renamings::default(), request()))
        }
        planned => planned,
    }
}
