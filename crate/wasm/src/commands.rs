//! The exports for runner output.

use ide::engine::Engine;
use ide::observe::{ObserveRequest, Observed};
use text::error::Result;

fn observe_output(_: &mut Engine, request: ObserveRequest) -> Result<Observed> {
    Ok(ide::observe::observe(&request))
}

export!(observe: "ObserveRequest" => "Observed" = observe_output);
export!(address_at_line: "AddressAtLineRequest" => "string | undefined" = ide::observe::enclosing::address_at_line);
export!(search_log: "LogSearchRequest" => "LogMatch[]" = ide::observe::log_search::search_log);
