[(word) (variable_name)] @name
[
  (command_name (_) @value) (simple_expansion (_) @value) (expansion (_) @value) (string (_) @value) (test_command (_) @value)
  (binary_expression (_) @value) (unary_expression (_) @value) (compound_statement "((" (_) @value)
  (negated_command (_) @value) (command_substitution (_) @value)
] @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!=" (test_operator)]) @comparison

(command name: (_) @value) @call
(command argument: (_) @argument) @call
(function_definition) @function

((command name: (_) @_command argument: (_)? @value) @return (#any-of? @_command "return" "exit"))
((command name: (_) @_command) @break (#eq? @_command "break"))
(if_statement condition: (_) @value) @branch

[(while_statement body: (_) @region.loop) (c_style_for_statement body: (_) @region.loop)] @loop
([(while_statement condition: (_) @value @region.loop) (c_style_for_statement condition: (_) @value @region.loop)] @loop
  (#not-any-of? @value ":" "true"))
(for_statement variable: (_) @variable body: (_) @region.loop) @loop
(for_statement variable: (_) . value: (_) @iterable) @loop
(postfix_expression (_) @value) @step
(binary_expression left: (_) @value operator: ["+=" "-="]) @step
(variable_assignment name: (_) @value value: (arithmetic_expansion)) @step

((command name: (_) @_command) @inert (#any-of? @_command "set" "shopt" "source" "."))
