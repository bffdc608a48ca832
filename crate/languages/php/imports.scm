(namespace_use_declaration (namespace_use_clause . (_) @import.source alias: (_)? @import.alias)) @import
(namespace_use_declaration
  (namespace_name) @import.source
  body: (_ (namespace_use_clause . (_) @import.name alias: (_)? @import.alias))) @import

(namespace_definition name: (_) @package !body)
