; Members and their uses

(method_declaration receiver: (_ (_ type: (_) @owner)) name: (_) @member.method)
(struct_type (_ (field_declaration name: (_) @member.field))) @owner
(struct_type (_ (field_declaration !name type: (_) @member.embedded))) @owner
(interface_type (method_elem name: (_) @member.abstract)) @owner

(selector_expression operand: (_) @object @type field: (_) @access) @typed
(literal_value (keyed_element key: (_ (identifier) @key))) @object

; Types that are written out

[
  (struct_type) (interface_type)
  (slice_type element: (_) @element) (array_type element: (_) @element) (map_type value: (_) @element)
  (implicit_length_array_type element: (_) @element) (variadic_parameter_declaration type: (_) @element)
  (function_declaration result: (_) @result) (method_declaration result: (_) @result) (func_literal result: (_) @result)
] @typed
(type_spec name: (_) @typed type: (_) @underlying)

; What has the type of another node

[
  (pointer_type (_) @type) (parenthesized_type (_) @type) (generic_type type: (_) @type)
  (parameter_list . (_ type: (_) @type)) (parenthesized_expression (_) @type) (composite_literal type: (_) @type)
  (unary_expression ["&" "*"] operand: (_) @type) (type_assertion_expression type: (_) @type)
  (index_expression operand: (_) @type.element) (call_expression function: (_) @type.result)
] @typed
((call_expression function: (_) @_name arguments: (_ . (_) @type)) @typed (#any-of? @_name "new" "make"))
(composite_literal type: (_) @type body: (_) @typed)
(literal_value [(literal_element (literal_value) @typed) (keyed_element value: (_ (literal_value) @typed))]) @type.element

[(function_declaration name: (_) @typed) (method_declaration name: (_) @typed)] @type
(variadic_parameter_declaration name: (_) @typed) @type
[(parameter_declaration name: (_) @typed type: (_) @type) (field_declaration name: (_) @typed type: (_) @type)]
[(type_alias name: (_) @typed type: (_) @type) (var_spec name: (_) @typed type: (_) @type)]
(var_spec . name: (_) @typed value: (_ . (_) @type) !type)
(short_var_declaration left: (_ . (_) @typed) right: (_ . (_) @type))
(range_clause left: (_ (_) . (_) @typed) ":=" right: (_) @type.element)
