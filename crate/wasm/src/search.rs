//! The exports for the index and its searches.

use index::store::cache;
use index::store::jobs::{self, JobResult};
use serde_bytes::ByteBuf;
use symbols::Document;
use syntax::language;
use text::Result;

use crate::now;

export!(classify_entries: "ClassifyRequest" => "EntryClass[]" = |engine, request| workspace::listing::classify(&mut engine.project, request));
export!(in_scope: "ScopeRequest" => "boolean[]" = |_, request| workspace::scope::in_scope(request));
export!(update_project: "ProjectUpdate" => "number[]" = |engine, update| workspace::project::update(&mut engine.project, update));

export!(index_pending: "IndexSelection" => "Pending" = |engine, request| index::store::pending(engine.view(), request));
export!(index_make_job: "string[]" => "Uint8Array" = |engine, request| jobs::make(engine.view(), request));
export!(index_run_job: "Uint8Array" => "JobResult[]" = |_, job| run_job_in_time(job));
export!(index_take_results: "JobResult[]" => "undefined" = |engine, request| jobs::take_results(engine.view(), request));
export!(index_load_cache: "CacheSlice" => "number | undefined" = |engine, request| cache::load(engine.view(), request));
export!(index_save_cache: "boolean" => "CacheWrite" = |engine, request| cache::save(engine.view(), request));

export!(find_files: "ScopeInput" => "FoundFiles" = |engine, request| index::text_search::find_files(engine.view(), request));
export!(search_text: "TextRequest" => "TextMatches" = |engine, request| index::text_search::search_text(engine.view(), request));
export!(files_matching: "MatchingRequest" => "FoundFiles" = |engine, request| index::text_search::files_matching(engine.view(), request));
export!(files_naming: "LookupRequest" => "string[]" = |engine, request| index::lookup::files_naming(engine.view(), request));
export!(find_declarations: "LookupRequest" => "Declarations" = |engine, request| index::lookup::find_declarations(engine.view(), request));
export!(folder_entries: "ScopeInput" => "FolderEntry[]" = |engine, request| index::lookup::folder_entries(engine.view(), request));
export!(addresses_at: "Places[]" => "string[][]" = |engine, request| index::text_search::addresses_at(engine.view(), request));
export!(repo_map: "MapRequest" => "RepoMap" = |engine, request| index::map::repo_map(engine.view(), request));
export!(dependents_of: "string[]" => "string[]" = |engine, request| index::imports::dependents_of(engine.view(), request));

export!(shortlist: "ShortlistRequest" => "Shortlist" = |engine, request| index::candidates::shortlist(engine.view(), request));
export!(find_callers: "CallersRequest" => "Callers" = |engine, request| index::callers::callers(engine.view(), request));
export!(check_tests: "TestInput[]" => "undefined" = |_, tests| index::conditions::check_tests(tests));
export!(examine_units: "ExamineRequest" => "Examined" = |engine, request| index::conditions::examine(engine.view(), request));
export!(recheck_sources: "RecheckRequest" => "boolean[]" = |_, request| index::staleness::recheck(request));
export!(recall_source: "RecallRequest" => "Recalled" = |engine, request| index::staleness::mark_as_seen(&mut engine.files, request));

/// A file may take many times as long as good code of its size, and then gives way to the rest.
fn run_job_in_time(job: ByteBuf) -> Result<Vec<JobResult>> {
    const BASE_MS: f64 = 4000.0;
    const MS_PER_BYTE: f64 = 0.004;
    jobs::run(&job, |path, text| {
        let deadline = now() + BASE_MS + MS_PER_BYTE * text.len() as f64;
        let parse = || Document::parse(path, text.into(), language::require_for(path, text)?);
        syntax::with_deadline(Box::new(move || now() > deadline), parse)
    })
}
