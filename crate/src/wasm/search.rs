//! The exports for the index and its searches.

export!(classify_entries: "ClassifyRequest" => "EntryClass[]" = crate::project::listing::classify);
export!(in_scope: "ScopeRequest" => "boolean[]" = crate::project::scope::in_scope);
export!(update_project: "ProjectUpdate" => "number[]" = crate::project::update);
