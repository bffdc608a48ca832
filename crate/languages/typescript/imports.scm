(import_statement (import_require_clause (identifier) @import.alias source: (_) @import.source)) @import
