; Values

[
  (identifier) (property_identifier) (private_property_identifier) (shorthand_property_identifier)
  (shorthand_property_identifier_pattern) (this) (super) (import) (null) (undefined) (true) (false)
] @name
(member_expression object: (_) @object property: (_) @value) @member

[
  (parenthesized_expression . (_) @value) (unary_expression (_) @value) (binary_expression (_) @value)
  (sequence_expression (_) @value) (array (_) @value) (object (_) @value) (spread_element (_) @value)
  (pair value: (_) @value) (subscript_expression object: (_) @value)
] @compound
(ternary_expression consequence: (_) @value alternative: (_) @value) @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "===" "!=" "!=="]) @comparison

; Calls and functions

[(call_expression function: (_) @value) (new_expression constructor: (_) @value)] @call
[(call_expression arguments: (arguments (_) @argument)) (new_expression arguments: (_ (_) @argument))] @call
(await_expression (_) @value) @await
(for_in_statement "await" @await right: (_) @value)
(decorator . (_) @value) @decorator

[
  (function_declaration) (function_expression) (generator_function) (generator_function_declaration)
  (method_definition) (arrow_function body: (_) @value)
] @function
[(_ parameters: (formal_parameters) @value) (arrow_function parameter: (_) @value)] @parameters
[
  (formal_parameters (_) @value) (object_pattern (_) @value) (array_pattern (_) @value) (rest_pattern (_) @value)
  (pair_pattern value: (_) @value) (assignment_pattern left: (_) @value) (object_assignment_pattern left: (_) @value)
] @pattern

; Control flow

(return_statement (_)? @value) @return
(break_statement (_)? @value) @break
[(if_statement condition: (_) @value) (ternary_expression condition: (_) @value)] @branch

(for_in_statement left: (_) @variable right: (_) @iterable body: (_) @region.loop) @loop
[(for_statement) (while_statement) (do_statement)] @loop
[(for_statement condition: (_) @value) (while_statement condition: (_) @value) (do_statement condition: (_) @value)] @loop
(for_statement condition: (_) @region.loop)
(for_statement increment: (_) @region.loop)
[(for_statement body: (_) @region.loop) (while_statement (_) @region.loop) (do_statement (_) @region.loop)]

(update_expression argument: (_) @value) @step
(augmented_assignment_expression left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="]) @step
((assignment_expression
  left: (_) @value
  right: [
    (binary_expression left: (_) @operand operator: ["+" "-" "*" "/" ">>" "<<"])
    (binary_expression operator: ["+" "-" "*" "/" ">>" "<<"] right: (_) @operand)
  ]) @step
  (#eq? @value @operand))

; Errors. A handler has no type, so it catches what it tests its variable for.

(throw_statement (_) @value) @throw
(try_statement body: (_) @region.try)
(catch_clause parameter: (_)? @variable) @handler
(catch_clause (_) @region.catch)
((call_expression
  function: (member_expression property: (_) @method)
  arguments: (arguments . (_)? @callback) @handler @region.catch)
  (#eq? @method "catch"))
(binary_expression left: (_) @variable operator: ["instanceof" "===" "!==" "==" "!="] right: (_) @value) @error_test

; Statements with no code to find

[(import_statement) (empty_statement) (hash_bang_line) (export_statement !declaration !value)] @inert
(expression_statement . (string)) @inert
([
  (lexical_declaration . (variable_declarator value: (call_expression function: (_) @callee)))
  (variable_declaration . (variable_declarator value: (call_expression function: (_) @callee)))
] @inert (#eq? @callee "require"))
