(import_statement name: (dotted_name) @import.source) @import
(import_statement name: (aliased_import name: (_) @import.source alias: (_) @import.alias)) @import

(import_from_statement module_name: (_) @import.source name: (dotted_name) @import.name) @import
(import_from_statement
  module_name: (_) @import.source
  name: (aliased_import name: (_) @import.name alias: (_) @import.alias)) @import
(import_from_statement module_name: (_) @import.source (wildcard_import)) @import
(future_import_statement "__future__" @import.source name: (_) @import.name) @import
