//! The exports for runner output.

use crate::engine::Engine;
use crate::error::Result;
use crate::observe::{ObserveRequest, Observed};

fn observe_output(_: &mut Engine, request: ObserveRequest) -> Result<Observed> {
    Ok(crate::observe::observe(&request))
}

export!(observe: "ObserveRequest" => "Observed" = observe_output);
export!(address_at_line: "AddressAtLineRequest" => "string | undefined" = crate::observe::enclosing::address_at_line);
export!(search_log: "LogSearchRequest" => "LogMatch[]" = crate::observe::log_search::search_log);
