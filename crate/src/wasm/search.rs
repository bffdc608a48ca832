//! The exports for the index and its searches.

use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::document::Document;
use crate::engine::Engine;
use crate::error::Result;
use crate::search::index::{JobResult, run_job};
use crate::{language, syntax};

export!(classify_entries: "ClassifyRequest" => "EntryClass[]" = crate::project::listing::classify);
export!(in_scope: "ScopeRequest" => "boolean[]" = crate::project::scope::in_scope);
export!(update_project: "ProjectUpdate" => "number[]" = crate::project::update);

export!(index_pending: "IndexSelection" => "Pending" = crate::search::index::pending);
export!(index_make_job: "string[]" => "Uint8Array" = crate::search::index::make_job);
export!(index_run_job: "Uint8Array" => "JobResult[]" = run_job_in_time);
export!(index_take_results: "JobResult[]" => "undefined" = crate::search::index::take_results);
export!(index_load_cache: "Uint8Array" => "undefined" = crate::search::index::load_cache);
export!(index_save_cache: "boolean" => "CacheWrite" = crate::search::index::save_cache);

export!(find_files: "ScopeInput" => "FoundFiles" = crate::search::text::find_files);
export!(search_text: "TextRequest" => "TextMatches" = crate::search::text::search_text);
export!(addresses_at: "Places[]" => "string[][]" = crate::search::text::addresses_at);
export!(repo_map: "MapRequest" => "RepoMap" = crate::search::map::repo_map);
export!(importers_of: "string[]" => "string[]" = crate::search::imports::importers_of);

export!(prepare_query: "ScopeInput" => "number" = crate::search::candidates::prepare_query);
export!(shortlist: "ShortlistRequest" => "Shortlist" = crate::search::candidates::shortlist);
export!(find_callers: "CallersRequest" => "Callers" = crate::search::callers::callers);
export!(check_tests: "TestInput[]" => "undefined" = crate::search::conditions::check_tests);
export!(examine_units: "ExamineRequest" => "Examined" = crate::search::conditions::examine);
export!(recheck_sources: "RecheckRequest" => "boolean[]" = crate::search::recall::recheck);
export!(recall_source: "RecallRequest" => "Recalled" = crate::search::recall::recall);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// A file may take many times as long as good code of its size, and then gives way to the rest.
fn run_job_in_time(_: &mut Engine, job: ByteBuf) -> Result<Vec<JobResult>> {
    const BASE_MS: f64 = 4000.0;
    const MS_PER_BYTE: f64 = 0.004;
    Ok(run_job(&job, |path, text| {
        let deadline = now() + BASE_MS + MS_PER_BYTE * text.len() as f64;
        let parse = || Document::parse(path, text.into(), language::require(path)?);
        syntax::with_deadline(Box::new(move || now() > deadline), parse)
    }))
}
