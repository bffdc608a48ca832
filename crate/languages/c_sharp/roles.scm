; Values

[(identifier) (implicit_parameter) (predefined_type) (null_literal) (boolean_literal)] @name
[
  (member_access_expression expression: _ @object name: [(identifier) @value (generic_name (identifier) @value)])
  (qualified_name qualifier: (_) @object name: [(identifier) @value (generic_name (identifier) @value)])
  (conditional_access_expression condition: (_) @object (member_binding_expression name: (_) @value))
] @member
[
  (parenthesized_expression (_) @value) (prefix_unary_expression (_) @value) (postfix_unary_expression (_) @value)
  (binary_expression (_) @value) (cast_expression value: (_) @value) (as_expression left: (_) @value)
  (element_access_expression expression: (_) @value) (generic_name . (identifier) @value)
] @compound
(conditional_expression consequence: (_) @value alternative: (_) @value) @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!="]) @comparison

; Calls and functions

[(invocation_expression function: (_) @value) (object_creation_expression type: (_) @value)] @call
[(invocation_expression arguments: (_ (_ (_) @argument .))) (object_creation_expression arguments: (_ (_ (_) @argument .)))] @call
(await_expression (_) @value) @await
(foreach_statement "await" @await right: (_) @value)
(attribute name: (_) @value) @decorator

[
  (method_declaration) (constructor_declaration) (operator_declaration) (local_function_statement) (accessor_declaration)
  (anonymous_method_expression) (lambda_expression body: (_) @value)
] @function
[
  (method_declaration parameters: (_) @value) (constructor_declaration parameters: (_) @value) (operator_declaration parameters: (_) @value)
  (local_function_statement parameters: (_) @value) (lambda_expression parameters: (_) @value)
] @parameters
(parameter_list (parameter name: (_) @value)) @pattern
(parameter_list name: (_) @value) @pattern

; Control flow

[(return_statement (_)? @value) (arrow_expression_clause (_) @value)] @return
(break_statement) @break
[(if_statement condition: (_) @value) (conditional_expression condition: (_) @value)] @branch

(foreach_statement left: (_) @variable right: (_) @iterable body: (_) @region.loop) @loop
(for_statement condition: (_)? @value @region.loop body: (_) @region.loop) @loop
(for_statement update: (_) @region.loop)
[(while_statement condition: (_) @value) (do_statement condition: (_) @value)] @loop
[(while_statement (_) @region.loop) (do_statement (_) @region.loop)]
[(postfix_unary_expression (_) @value ["++" "--"]) (prefix_unary_expression ["++" "--"] (_) @value)] @step
(assignment_expression left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="]) @step

; Errors

[(throw_statement (_)? @value) (throw_expression (_) @value)] @throw
(try_statement body: (_) @region.try)
(catch_clause (catch_declaration type: (_) @value name: (_)? @variable)? body: (_) @region.catch) @handler
[(is_expression left: (_) @variable right: (_) @value) (is_pattern_expression expression: (_) @variable pattern: (_ . (_) @value))] @error_test

[(using_directive) (extern_alias_directive) (global_attribute)] @inert
