; Values

[(identifier) (field_identifier) (type_identifier) (self) (primitive_type) (boolean_literal)] @name
[
  (field_expression value: (_) @object field: (_) @value) (scoped_identifier path: (_) @object name: (_) @value)
  (scoped_type_identifier path: (_) @object name: (_) @value)
] @member
[
  (parenthesized_expression (_) @value) (unary_expression (_) @value) (binary_expression (_) @value)
  (reference_expression value: (_) @value) (try_expression (_) @value) (tuple_expression (_) @value) (array_expression (_) @value)
  (index_expression . (_) @value) (generic_function function: (_) @value) (generic_type type: (_) @value)
  (struct_expression name: (_) @value) (type_cast_expression value: (_) @value) (range_expression (_) @value)
  (let_condition value: (_) @value) (tuple_struct_pattern type: (_) @value) (struct_pattern type: (_) @value)
] @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!="]) @comparison

; Calls and functions. A macro's arguments are only tokens, among which a name before parentheses is a call.

[(call_expression function: (_) @value) (macro_invocation macro: (_) @value)] @call
(call_expression arguments: (_ (_) @argument)) @call
((token_tree (identifier) @value . (token_tree) @call) (#match? @call "^\\("))
(await_expression (_) @value) @await
(attribute_item (attribute . (_) @value)) @decorator

[(function_item) (function_signature_item) (closure_expression body: (_) @value)] @function
[(function_item parameters: (_) @value) (function_signature_item parameters: (_) @value) (closure_expression parameters: (_) @value)] @parameters
[
  (parameters (_) @value) (closure_parameters (_) @value) (parameter pattern: (_) @value) (self_parameter (self) @value)
  (tuple_pattern (_) @value) (reference_pattern (_) @value) (mut_pattern (_) @value)
] @pattern

; Control flow

(return_expression (_)? @value) @return
((function_item return_type: (_) body: (block (_) @return @value .)) (#not-match? @return ";$"))
(break_expression (label)? @value) @break
(if_expression condition: (_) @value) @branch

(for_expression pattern: (_) @variable value: (_) @iterable body: (_) @region.loop) @loop
(while_expression condition: (_) @value @region.loop body: (_) @region.loop) @loop
(loop_expression body: (_) @region.loop) @loop
((range_expression) @endless (#match? @endless "\\.\\.$"))
(compound_assignment_expr left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="]) @step

; Errors: `Err(…)` and a panic throw, and a pattern for `Err` catches.

((call_expression function: (identifier) @callee arguments: (_ (_) @value)) @throw (#eq? @callee "Err"))
((macro_invocation macro: (identifier) @value) @throw (#any-of? @value "panic" "bail" "unreachable" "unimplemented" "todo"))
([
  (match_arm pattern: (_ (tuple_struct_pattern type: (_) @variant (_)? @value)) value: (_) @region.catch)
  (if_expression condition: (let_condition pattern: (tuple_struct_pattern type: (_) @variant (_)? @value)) consequence: (_) @region.catch)
] @handler (#eq? @variant "Err"))

[(use_declaration) (extern_crate_declaration) (impl_item) (attribute_item) (inner_attribute_item) (foreign_mod_item)] @inert
