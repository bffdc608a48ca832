; Functions

(function_definition name: (_) @name body: (_) @body) @definition.function
(method_declaration name: (_) @name body: (_)? @body) @definition.method
((method_declaration name: (_) @_name) @definition.constructor (#eq? @_name "__construct"))
([(anonymous_function body: (_) @body) (arrow_function body: (_) @body)] @definition.function (#set! anonymous "<anonymous>"))
(function_call_expression function: (name) @callee arguments: (_ (_ (anonymous_function) @definition)))
(arguments . (argument [(string) (encapsed_string)] @title) (argument (anonymous_function) @definition))

; Types

(namespace_definition name: (_) @name body: (_) @body) @definition.namespace
[(class_declaration name: (_) @name body: (_) @body) (trait_declaration name: (_) @name body: (_) @body)] @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
((anonymous_class body: (_) @body) @definition.class (#set! anonymous "<anonymous>"))

; Members and variables

(enum_case name: (_) @name) @definition.constant
(const_element . (name) @name) @definition.constant
(property_element name: (_) @name) @definition.property
[(const_declaration (const_element) @definition) (property_declaration (property_element) @definition)] @outer
[
  (const_declaration "," (const_element) @definition @outer) (const_declaration (const_element) @definition @outer ",")
  (property_declaration "," (property_element) @definition @outer) (property_declaration (property_element) @definition @outer ",")
]
(expression_statement (assignment_expression left: (variable_name) @name right: (_) @value) @definition.variable) @outer
([
  (foreach_statement "as" . (variable_name) @name @definition.variable)
  (foreach_statement (pair (variable_name) @name @definition.variable))
  (for_statement initialize: (_ left: (variable_name) @name @definition.variable))
  (list_literal (variable_name) @name @definition.variable)
  (catch_clause name: (_) @name @definition.variable)
  (static_variable_declaration name: (_) @name @definition.variable)
] (#set! listing never))

; Parts

(_ parameters: (formal_parameters) @parameters)
(_ return_type: (_) @return_type)
(attribute_group) @decorator

[(simple_parameter name: (_) @inner) (property_promotion_parameter name: (_) @inner) (by_ref (_) @inner) (variable_name (_) @inner)]
[(named_type (_) @inner) (optional_type (_) @inner)]
(variadic_parameter name: (_) @inner (#set! rest))

(program (namespace_definition body: (_) @top) .)
