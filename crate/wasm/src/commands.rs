//! The exports for runner output.

export!(observe: "ObserveRequest" => "Observed" = |_, request| Ok(output::observe(&request)));
export!(address_at_line: "AddressAtLineRequest" => "string | undefined" = |engine, request| symbols::enclosing::address_at_line(&mut engine.files, request));
export!(search_log: "LogSearchRequest" => "LogMatch[]" = |_, request| output::log_search::search_log(request));
export!(addresses_at_lines: "AddressesAtLinesRequest" => "string[]" = |engine, request| symbols::enclosing::addresses_at_lines(&mut engine.files, request));
