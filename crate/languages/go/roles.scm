; Values

[(identifier) (field_identifier) (type_identifier) (package_identifier) (nil) (true) (false)] @name
[(selector_expression operand: (_) @object field: (_) @value) (qualified_type package: (_) @object name: (_) @value)] @member

[
  (parenthesized_expression (_) @value) (unary_expression (_) @value) (binary_expression (_) @value)
  (expression_list (_) @value) (pointer_type (_) @value) (index_expression operand: (_) @value)
  (type_assertion_expression operand: (_) @value) (generic_type type: (_) @value) (composite_literal type: (_) @value)
] @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!="]) @comparison

; Calls and functions. The grammar reads `f[T](x)` as a conversion.

[(call_expression function: (_) @value) (type_conversion_expression type: (generic_type) @value)] @call
(call_expression arguments: (_ (_) @argument)) @call

[
  (function_declaration parameters: (_) @value) (method_declaration parameters: (_) @value)
  (func_literal parameters: (_) @value)
] @parameters
[(function_declaration) (method_declaration) (func_literal)] @function
[
  (parameter_list (_) @value) (parameter_declaration name: (_) @value) (variadic_parameter_declaration name: (_) @value)
] @pattern

; Control flow

(return_statement (_)? @value) @return
(break_statement (_)? @value) @break
(if_statement condition: (_) @value) @branch

(for_statement body: (_) @region.loop) @loop
(for_statement (range_clause left: (_)? @variable right: (_) @iterable)) @loop
(for_statement (for_clause condition: (_) @value @region.loop)) @loop
(for_clause update: (_) @region.loop)
(for_statement [
  (identifier) (true) (unary_expression) (binary_expression) (call_expression) (selector_expression)
  (index_expression) (parenthesized_expression)
] @value @region.loop) @loop

[(inc_statement (_) @value) (dec_statement (_) @value)] @step
(assignment_statement left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="]) @step
((assignment_statement
  left: (_) @value
  right: (_ (binary_expression left: (_) @operand operator: ["+" "-" "*" "/" ">>" "<<"]))) @step
  (#eq? @value @operand))

; Errors: `panic` throws, and `recover` catches what its result is tested for.

((call_expression function: (identifier) @callee arguments: (_ (_) @value)) @throw (#eq? @callee "panic"))
((call_expression function: (identifier) @callee) @handler (#eq? @callee "recover"))
((if_statement
  initializer: (_ left: (_) @variable right: (_) @result)
  consequence: (_) @region.catch) @handler
  (#eq? @result "recover()"))
((statement_list (short_var_declaration left: (_) @variable right: (_) @result)) @handler (#eq? @result "recover()"))
((statement_list (short_var_declaration right: (_) @result) (_) @region.catch) (#eq? @result "recover()"))
(binary_expression left: (_) @variable operator: ["==" "!="] right: (_) @value) @error_test
(type_assertion_expression operand: (_) @variable type: (_) @value) @error_test
(type_switch_statement value: (_) @variable (type_case type: (_) @value)) @error_test

[(package_clause) (import_declaration) (const_declaration) (var_declaration) (type_declaration)] @inert
