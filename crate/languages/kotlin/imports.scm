(import (qualified_identifier) @import.source "*"? @import.wildcard (identifier)? @import.alias) @import

(package_header (_) @package)
