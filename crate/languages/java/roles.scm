; Values

[(identifier) (type_identifier) (this) (super) (null_literal) (true) (false)] @name
[
  (field_access object: (_) @object field: (_) @value) (scoped_identifier scope: (_) @object name: (_) @value)
  (scoped_type_identifier . (_) @object (type_identifier) @value) (method_reference . (_) @object (identifier) @value)
] @member
[
  (parenthesized_expression (_) @value) (unary_expression (_) @value) (binary_expression (_) @value) (array_access array: (_) @value)
  (cast_expression value: (_) @value) (generic_type . (_) @value) (catch_type (_) @value) (class_literal (_) @value)
] @compound
(ternary_expression consequence: (_) @value alternative: (_) @value) @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!="]) @comparison

; Calls and functions. What a call on an object calls has no node, so the call stands for that too.

(method_invocation object: (_) @object name: (_) @value) @member
[(method_invocation object: (_)) @value (method_invocation !object name: (_) @value)] @call
[(object_creation_expression type: (_) @value) (explicit_constructor_invocation constructor: (_) @value)] @call
[(method_invocation arguments: (_ (_) @argument)) (object_creation_expression arguments: (_ (_) @argument))] @call
[(annotation name: (_) @value) (marker_annotation name: (_) @value)] @decorator

[(method_declaration) (constructor_declaration) (compact_constructor_declaration) (lambda_expression body: (_) @value)] @function
[
  (method_declaration parameters: (_) @value) (constructor_declaration parameters: (_) @value) (lambda_expression parameters: (_) @value)
] @parameters
[
  (formal_parameters (_) @value) (inferred_parameters (_) @value) (formal_parameter name: (_) @value)
  (spread_parameter (variable_declarator name: (_) @value))
] @pattern

; Control flow

(return_statement (_)? @value) @return
(break_statement (_)? @value) @break
[(if_statement condition: (_) @value) (ternary_expression condition: (_) @value)] @branch

(enhanced_for_statement name: (_) @variable value: (_) @iterable body: (_) @region.loop) @loop
(for_statement condition: (_)? @value @region.loop body: (_) @region.loop) @loop
(for_statement update: (_) @region.loop)
[(while_statement condition: (_) @value) (do_statement condition: (_) @value)] @loop
[(while_statement (_) @region.loop) (do_statement (_) @region.loop)]
[(update_expression (_) @value) (assignment_expression left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="])] @step

; Errors

(throw_statement (_) @value) @throw
[(try_statement body: (_) @region.try) (try_with_resources_statement resources: (_) @region.try body: (_) @region.try)]
(catch_clause (catch_formal_parameter (catch_type) @value name: (_) @variable) body: (_) @region.catch) @handler
(instanceof_expression left: (_) @variable right: (_) @value) @error_test

[(package_declaration) (import_declaration)] @inert
