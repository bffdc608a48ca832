; Values

[(identifier) (none) (true) (false)] @name
(attribute object: (_) @object attribute: (_) @value) @member

[
  (parenthesized_expression (_) @value) (binary_operator (_) @value) (boolean_operator (_) @value)
  (not_operator (_) @value) (unary_operator (_) @value) (comparison_operator (_) @value) (tuple (_) @value)
  (expression_list (_) @value) (list (_) @value) (set (_) @value) (dictionary (_) @value)
  (pair value: (_) @value) (subscript value: (_) @value) (as_pattern . (_) @value)
] @compound
(conditional_expression . (_) @value (_) @value .) @compound
(comparison_operator ["<" "<=" ">" ">=" "==" "!=" "<>"]) @comparison

; Calls and functions

(call function: (_) @value) @call
(call arguments: (_ (_) @argument)) @call
(await (_) @value) @await
[(for_statement "async" @await right: (_) @value) (for_in_clause "async" @await right: (_) @value)]
(with_statement "async" @await)
(decorator . (_) @value) @decorator

[(function_definition) (lambda body: (_) @value)] @function
[(function_definition parameters: (_) @value) (lambda parameters: (_) @value)] @parameters
[
  (parameters (_) @value) (lambda_parameters (_) @value) (list_splat_pattern (_) @value)
  (dictionary_splat_pattern (_) @value) (typed_parameter . (_) @value) (default_parameter name: (_) @value)
  (typed_default_parameter name: (_) @value)
] @pattern

; Control flow

(return_statement (_)? @value) @return
(break_statement) @break
[(if_statement condition: (_) @value) (elif_clause condition: (_) @value)] @branch

(for_statement left: (_) @variable right: (_) @iterable body: (_) @region.loop) @loop
(for_in_clause left: (_) @variable right: (_) @iterable) @loop
(while_statement condition: (_) @value @region.loop body: (_) @region.loop) @loop
[
  (list_comprehension body: (_) @region.loop) (set_comprehension body: (_) @region.loop)
  (dictionary_comprehension body: (_) @region.loop) (generator_expression body: (_) @region.loop)
]
[
  (list_comprehension (if_clause) @region.loop) (set_comprehension (if_clause) @region.loop)
  (dictionary_comprehension (if_clause) @region.loop) (generator_expression (if_clause) @region.loop)
]

((call function: (_) @callee) @endless (#any-of? @callee "count" "cycle" "itertools.count" "itertools.cycle"))
((call function: (_) @callee arguments: (_ . (_) .)) @endless (#any-of? @callee "repeat" "itertools.repeat"))
((call function: (_) @callee arguments: (_ . (_) . (_) .)) @endless (#eq? @callee "iter"))
((call function: (_) @callee arguments: (_ . (_) @value)) @endless (#eq? @callee "enumerate"))

(augmented_assignment left: (_) @value operator: ["+=" "-=" "*=" "/=" "//=" ">>=" "<<="]) @step
((assignment
  left: (_) @value
  right: [
    (binary_operator left: (_) @operand operator: ["+" "-" "*" "/" "//" ">>" "<<"])
    (binary_operator operator: ["+" "-" "*" "/" "//" ">>" "<<"] right: (_) @operand)
  ]) @step
  (#eq? @value @operand))

; Errors

(raise_statement . (_)? @value) @throw
(try_statement body: (_) @region.try)
(except_clause (block) @region.catch) @handler
(except_clause . (_) @value (block)) @handler

; Statements with no code to find

[(import_statement) (import_from_statement) (future_import_statement) (expression_statement . (string))] @inert
