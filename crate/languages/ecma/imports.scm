[(import_statement source: (_) @import.source) (export_statement source: (_) @import.source)] @import

(import_statement
  (import_clause [
    (identifier) @import.alias
    (namespace_import (identifier) @import.alias)
  ])
  source: (_) @import.source) @import

(import_statement
  (import_clause (named_imports (import_specifier name: (_) @import.name alias: (_)? @import.alias)))
  source: (_) @import.source) @import

((call_expression
  function: [(import) (identifier)] @callee
  arguments: (arguments . [(string) (template_string)] @import.source)) @import
  (#any-of? @callee "import" "require"))
