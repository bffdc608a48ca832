[
  (use_declaration argument: [(identifier) (scoped_identifier) (crate) (super) (self)] @import.source @import)
  (use_list [(identifier) (scoped_identifier) (crate) (super) (self)] @import.source @import)
]
(use_as_clause path: (_) @import.source alias: (_) @import.alias) @import
(use_wildcard (_) @import.source "*" @import.wildcard) @import
((use_wildcard) @import @import.source (#eq? @import "*"))
(scoped_use_list path: (_) @import.prefix)

(mod_item name: (_) @module !body)
