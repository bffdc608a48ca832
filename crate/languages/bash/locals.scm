; A variable is the script's, unless its function has made it local. Functions have names of their own.
(variable_name) @reference
((word) @reference (#set! namespace text))

(function_definition) @scope.block
(declaration_command ["local" "declare" "typeset"] [(variable_name) @definition (variable_assignment name: (variable_name) @definition) @after])
((function_definition name: (_) @use) (#set! namespace function))
((command_name (word) @use) (#set! namespace function))

; Words that are names.
((command name: (_) @_command argument: (word) @use) (#any-of? @_command "read" "mapfile" "readarray" "getopts") (#set! namespace ""))
((command name: (_) @_command argument: (word) @_option . argument: (word) @use) (#eq? @_command "printf") (#eq? @_option "-v")
  (#set! namespace ""))
(c_style_for_statement [(word) @use (_ (word) @use) (_ (_ (word) @use)) (_ (_ (_ (word) @use)))] body: (_) (#set! namespace ""))
(subscript index: (word) @maybe (#set! namespace ""))
((command name: (_) @_command argument: (word) @use) (#any-of? @_command "trap" "time" "complete") (#set! namespace function))
((command argument: (word) @maybe) (#set! namespace function) (#set! reuses))
