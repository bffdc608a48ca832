((call !receiver method: (identifier) @_method arguments: (_ . (string) @import.source .)) @import
  (#any-of? @_method "require" "require_relative" "load"))

; What sets the search path.
([(call receiver: (global_variable) @_path) (binary left: (global_variable) @_path)] @preamble (#any-of? @_path "$:" "$LOAD_PATH"))
