(import_declaration [(identifier) (scoped_identifier)] @import.source (asterisk)? @import.wildcard) @import

(package_declaration [(identifier) (scoped_identifier)] @package)
