(function_definition name: (_) @name body: (_) @body) @definition.function

; An assignment before a command is only that command's.
(variable_assignment name: (variable_name) @name) @definition.variable
(command (variable_assignment) @definition (#set! skip true))
(declaration_command (variable_name) @name @definition.variable)
(declaration_command "readonly" (variable_assignment) @definition.constant)
[(declaration_command . (_) @definition .) (declaration_command . (word) . (_) @definition .)] @outer
(for_statement variable: (_) @name @definition.variable (#set! listing never))

; A function must be defined before the commands that call it.
[
  (list) (pipeline) (if_statement) (case_statement) (for_statement) (c_style_for_statement) (while_statement)
  (redirected_statement) (subshell)
] @epilogue
((command name: (_) @_command) @epilogue (#not-any-of? @_command "set" "shopt" "source" "."))
