; Values

[(identifier) (this_expression) (super_expression)] @name
[(navigation_expression . (_) @object (identifier) @value .) (user_type (identifier) @object . (identifier) @value .)] @member
[
  (parenthesized_expression (_) @value) (unary_expression argument: (_) @value) (binary_expression (_) @value)
  (index_expression . (_) @value) (as_expression left: (_) @value) (range_expression (_) @value) (infix_expression (_) @value)
  (user_type . (identifier) @value .) (user_type . (identifier) @value . (type_arguments)) (nullable_type (_) @value)
] @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!="]) @comparison

; Calls and functions

[(call_expression . (_) @value) (delegation_specifier (constructor_invocation . (_) @value))] @call
(call_expression (value_arguments (value_argument (_) @argument .))) @call
((call_expression . (navigation_expression . (_) @value (identifier) @method .)) @await (#eq? @method "await"))
(annotation [(user_type) @value (constructor_invocation . (_) @value)]) @decorator

[(function_declaration) (anonymous_function) (secondary_constructor) (lambda_literal) (getter) (setter)] @function
(function_body "=" (_) @value) @return
[
  (function_declaration (function_value_parameters) @value) (secondary_constructor (function_value_parameters) @value)
  (anonymous_function (function_value_parameters) @value) (lambda_literal (lambda_parameters) @value)
] @parameters
[
  (function_value_parameters (parameter . (identifier) @value)) (lambda_parameters (variable_declaration (identifier) @value))
] @pattern

; Control flow. The grammar reads `break` as a name.

[(return_expression !label (_)? @value) (return_expression label: (_) (_)? @value)] @return
((identifier) @break (#eq? @break "break"))
(if_expression condition: (_) @value) @branch

(for_statement [(variable_declaration) (multi_variable_declaration)] @variable . (_) @iterable (_)? @region.loop) @loop
[(while_statement condition: (_) @value) (do_while_statement condition: (_) @value)] @loop
[(while_statement (_) @region.loop) (do_while_statement (_) @region.loop)]
[(unary_expression argument: (_) @value operator: ["++" "--"]) (unary_expression operator: ["++" "--"] argument: (_) @value)] @step
(assignment left: (_) @value operator: ["+=" "-=" "*=" "/="]) @step

; Errors

(throw_expression (_) @value) @throw
(try_expression . (block) @region.try)
(catch_block (identifier) @variable . (_) @value (block) @region.catch) @handler
(is_expression left: (_) @variable right: (_) @value) @error_test

[(package_header) (import) (file_annotation) (shebang)] @inert
