; Functions

(function_declaration name: (_) @name body: (_)? @body) @definition.function
(method_declaration name: (_) @name body: (_)? @body) @definition.method
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner))) @definition

((func_literal body: (_) @body) @definition.function (#set! anonymous "<anonymous>"))
(call_expression
  function: [(identifier) @callee (selector_expression operand: (identifier)) @callee]
  arguments: (argument_list (func_literal) @definition))
(argument_list . (interpreted_string_literal) @title (func_literal) @definition)

; Types

[(type_spec name: (_) @name) (type_alias name: (_) @name)] @definition.type
(type_spec type: (struct_type (field_declaration_list) @body)) @definition.class
(type_spec type: (interface_type) @body) @definition.interface

(type_spec type: (struct_type (field_declaration_list (field_declaration) @definition.property)))
[(field_declaration name: (_) @name) (field_declaration !name type: (_) @name)] @definition
(type_spec type: (interface_type (method_elem name: (_) @name) @definition.method))

; Constants and variables

(const_spec name: (identifier) @name) @definition.constant
(var_spec . name: (_) @name value: (expression_list . (_) @value)?) @definition.variable
(short_var_declaration left: (expression_list . (_) @name) right: (expression_list . (_) @value)) @definition.variable

; With several names, each is a symbol.
[(field_declaration ",") (const_spec ",") (var_spec ",")] @definition @pattern @outer
(short_var_declaration left: (expression_list ",") @pattern) @definition @outer
[(field_declaration name: (_) @element) (const_spec name: (identifier) @element) (var_spec name: (_) @element)]
(expression_list (identifier) @element (#not-eq? @element "_"))

; A spec goes with its keyword, unless it is in a group.
[
  (type_declaration [(type_spec) (type_alias)] @definition)
  (const_declaration (const_spec) @definition)
  (var_declaration (var_spec) @definition)
] @outer
[(type_declaration "(" (_) @definition @outer) (const_declaration "(" (_) @definition @outer)]

; Other local names, which have an address so that they can be renamed.
([
  (range_clause left: (expression_list (identifier) @name @definition.variable) ":=")
  (receive_statement left: (expression_list (identifier) @name @definition.variable) ":=")
  (type_switch_statement alias: (expression_list (identifier) @name @definition.variable))
  (labeled_statement label: (_) @name @definition.variable)
  (type_parameter_declaration name: (_) @name @definition.type)
] (#not-eq? @name "_") (#set! listing never))
(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @name @definition.variable)))
([
  (function_declaration result: (parameter_list (parameter_declaration name: (_) @name @definition.variable)))
  (method_declaration result: (parameter_list (parameter_declaration name: (_) @name @definition.variable)))
  (func_literal result: (parameter_list (parameter_declaration name: (_) @name @definition.variable)))
] (#not-eq? @name "_"))

; Parts

(_ parameters: (_) @parameters)
(_ result: (_) @return_type)

(parameter_declaration name: (_) @inner)
(parameter_declaration !name) @inner.none
(variadic_parameter_declaration name: (_)? @inner (#set! rest))
[(pointer_type (_) @inner) (parenthesized_type (_) @inner) (generic_type type: (_) @inner) (qualified_type name: (_) @inner)]
