; Values

[(name) (boolean) (null) (relative_scope)] @name
[
  (member_access_expression object: (_) @object name: (_) @value)
  (nullsafe_member_access_expression object: (_) @object name: (_) @value)
  (member_call_expression object: (_) @object name: (_) @value)
  (nullsafe_member_call_expression object: (_) @object name: (_) @value)
  (scoped_call_expression scope: (_) @object name: (_) @value)
  (scoped_property_access_expression scope: (_) @object name: (_ (_) @value))
  (class_constant_access_expression . (_) @object (_) @value)
] @member
[
  (variable_name (_) @value) (qualified_name (name) @value) (named_type (_) @value) (parenthesized_expression (_) @value)
  (unary_op_expression (_) @value) (binary_expression (_) @value) (conditional_expression (_) @value)
  (cast_expression value: (_) @value) (subscript_expression . (_) @value) (argument (_) @value .)
] @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!=" "===" "!=="]) @comparison

; Calls and functions

[(function_call_expression function: (_) @value) (object_creation_expression . (_) @value)] @call
[(member_call_expression) (nullsafe_member_call_expression) (scoped_call_expression)] @call @value
[(_ arguments: (_ (_) @argument)) (object_creation_expression (arguments (_) @argument))] @call
(attribute . (_) @value) @decorator

[(function_definition) (method_declaration) (anonymous_function) (arrow_function body: (_) @value)] @function
(_ parameters: (formal_parameters) @value) @parameters
[
  (formal_parameters (_) @value) (simple_parameter name: (_) @value) (variadic_parameter name: (_) @value)
  (property_promotion_parameter name: (_) @value) (by_ref (_) @value) (variable_name (_) @value) (pair (_) @value)
] @pattern

; Control flow

(return_statement (_)? @value) @return
(break_statement) @break
[(if_statement condition: (_) @value) (else_if_clause condition: (_) @value)] @branch
[(while_statement body: (_) @region.loop) (do_statement body: (_) @region.loop) (for_statement body: (_) @region.loop)] @loop
[
  (while_statement condition: (_ (_) @value @region.loop)) (do_statement condition: (_ (_) @value @region.loop))
  (for_statement condition: (_) @value @region.loop)
] @loop
(for_statement update: (_) @region.loop)
(foreach_statement . (_) @iterable . (_) @variable body: (_) @region.loop) @loop
(update_expression argument: (_) @value) @step
(augmented_assignment_expression left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="]) @step

; Errors

(throw_expression (_) @value) @throw
(try_statement body: (_) @region.try)
(catch_clause name: (_)? @variable body: (_) @region.catch) @handler
(catch_clause type: (_ (_) @value)) @handler
(binary_expression left: (_) @variable operator: "instanceof" right: (_) @value) @error_test

[(php_tag) (text) (declare_statement) (namespace_definition) (namespace_use_declaration)] @inert
