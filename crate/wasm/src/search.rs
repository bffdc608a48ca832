//! The exports for the index and its searches.

use ide::engine::Engine;
use ide::search::index::{JobResult, run_job};
use serde_bytes::ByteBuf;
use symbols::Document;
use syntax::language;
use text::error::Result;
use wasm_bindgen::prelude::wasm_bindgen;

export!(classify_entries: "ClassifyRequest" => "EntryClass[]" = ide::project::listing::classify);
export!(in_scope: "ScopeRequest" => "boolean[]" = ide::project::scope::in_scope);
export!(update_project: "ProjectUpdate" => "number[]" = ide::project::update);

export!(index_pending: "IndexSelection" => "Pending" = ide::search::index::pending);
export!(index_make_job: "string[]" => "Uint8Array" = ide::search::index::make_job);
export!(index_run_job: "Uint8Array" => "JobResult[]" = run_job_in_time);
export!(index_take_results: "JobResult[]" => "undefined" = ide::search::index::take_results);
export!(index_load_cache: "Uint8Array" => "undefined" = ide::search::index::load_cache);
export!(index_save_cache: "boolean" => "CacheWrite" = ide::search::index::save_cache);

export!(find_files: "ScopeInput" => "FoundFiles" = ide::search::text::find_files);
export!(search_text: "TextRequest" => "TextMatches" = ide::search::text::search_text);
export!(addresses_at: "Places[]" => "string[][]" = ide::search::text::addresses_at);
export!(repo_map: "MapRequest" => "RepoMap" = ide::search::map::repo_map);
export!(importers_of: "string[]" => "string[]" = ide::search::imports::importers_of);

export!(prepare_query: "ScopeInput" => "number" = ide::search::candidates::prepare_query);
export!(shortlist: "ShortlistRequest" => "Shortlist" = ide::search::candidates::shortlist);
export!(find_callers: "CallersRequest" => "Callers" = ide::search::callers::callers);
export!(check_tests: "TestInput[]" => "undefined" = ide::search::conditions::check_tests);
export!(examine_units: "ExamineRequest" => "Examined" = ide::search::conditions::examine);
export!(recheck_sources: "RecheckRequest" => "boolean[]" = ide::search::recall::recheck);
export!(recall_source: "RecallRequest" => "Recalled" = ide::search::recall::recall);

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
