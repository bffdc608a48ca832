//! Fields: a file, a patch for it, and another text for the file to become.
#![no_main]

use edit::Plan;
use edit::patch::{patch_paths, plan_patch};
use serde_json::json;
use symbols::FileCache;
use symgraft_fuzz::{fields, is_plain, planned_text, request, unless_refused};
use text::{Result, diff};

const PATH: &str = "a.txt";

fn plan(before: &str, patch: Option<&str>, edits: serde_json::Value) -> Result<Plan> {
    let mut engine = FileCache::default();
    let paths = patch.map(|patch| patch_paths(patch.to_owned())).transpose()?.unwrap_or_default();
    let mut others: Vec<_> = paths.iter().flat_map(|part| [&part.from, &part.to]).flatten().collect();
    others.retain(|path| *path != PATH);
    others.sort();
    others.dedup();
    let absent = others.iter().map(|path| json!({ "path": path }));
    let files: Vec<_> = absent.chain([json!({ "path": PATH, "bytes": before })]).collect();
    let json = json!({
        "patch": patch, "paths": paths, "edits": edits, "files": files,
        "facts": [], "expected_versions": [], "allow_syntax_errors": false, "has_modes": false,
    });
    plan_patch(&mut engine, request(json))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [before, patch, after] = fields(data);
    let as_pair = json!([{ "path": PATH, "old": patch, "new": after }]);
    for planned in [plan(&before, Some(&patch), json!([])), plan(&before, None, as_pair)] {
        if let Some(plan) = unless_refused(planned) {
            planned_text(&plan, PATH, &before);
        }
    }
    if before != after && is_plain(&before) && is_plain(&after) {
        let own = diff::unified(PATH, Some(&before), Some(&after)).text;
        // A place may be ambiguous, but a patch that is taken must give the very text.
        if let Some(plan) = unless_refused(plan(&before, Some(&own), json!([]))) {
            assert_eq!(planned_text(&plan, PATH, &before), Some(after), "from {before:?} by {own:?}");
        }
    }
});
