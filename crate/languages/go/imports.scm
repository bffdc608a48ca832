(import_spec name: (_)? @import.alias path: (_) @import.source) @import

(package_clause (package_identifier) @package)
