; Namespaces and types

(namespace_declaration name: (_) @name body: (_) @body) @definition.namespace
(file_scoped_namespace_declaration name: (_) @name (#set! owns rest)) @definition.namespace
[
  (class_declaration name: (_) @name body: (_)? @body) (struct_declaration name: (_) @name body: (_)? @body)
  (record_declaration name: (_) @name body: (_)? @body)
] @definition.class
(interface_declaration name: (_) @name body: (_)? @body) @definition.interface
(enum_declaration name: (_) @name body: (_)? @body) @definition.enum
(delegate_declaration name: (_) @name) @definition.type
(_ (namespace_declaration body: (_) @top) .)

; Members. A property that is one expression is a getter.

(method_declaration name: (_) @name body: (_)? @body) @definition.method
(constructor_declaration name: (_) @name body: (_)? @body) @definition.constructor
(destructor_declaration name: (_) @class body: (_)? @body (#set! name "~{class}")) @definition.method
(operator_declaration operator: _ @operator body: (_)? @body (#set! name "operator {operator}")) @definition.method
(conversion_operator_declaration type: (_) @type body: (_)? @body (#set! name "operator {type}")) @definition.method

[(property_declaration name: (_) @name) (event_declaration name: (_) @name)] @definition.property
((indexer_declaration) @definition.property (#set! name "this"))
([(property_declaration value: (arrow_expression_clause) @body) (indexer_declaration value: (_) @body)] @definition.getter
  (#set! binding property))
(accessor_declaration name: _ @keyword body: (_) @body (#set! name "{keyword}") (#set! listing with_all)) @definition.setter
(accessor_declaration name: "get" body: (_)) @definition.getter

[
  (field_declaration (variable_declaration (variable_declarator name: (_) @name)))
  (event_field_declaration (variable_declaration (variable_declarator name: (_) @name)))
] @definition.property
((field_declaration (modifier) @_modifier) @definition.constant (#eq? @_modifier "const") (#set! binding property))
(enum_member_declaration name: (_) @name (#set! binding property)) @definition.constant
(record_declaration (parameter_list (parameter name: (_) @name) @definition.property))

; Local functions and names

(local_function_statement name: (_) @name body: (_)? @body) @definition.function
([(lambda_expression body: (_) @body) (anonymous_method_expression (block) @body)] @definition.function (#set! anonymous "<anonymous>"))
(local_declaration_statement (variable_declaration (variable_declarator name: (_) @name (_)? @value))) @definition.variable
([
  (foreach_statement left: (identifier) @name @definition.variable) (catch_declaration name: (_) @name @definition.variable)
  (declaration_expression name: (_) @name @definition.variable) (declaration_pattern name: (_) @name @definition.variable)
  (tuple_pattern name: (_) @name @definition.variable)
  (for_statement initializer: (variable_declaration (variable_declarator name: (_) @name @definition.variable)))
  (using_statement (variable_declaration (variable_declarator name: (_) @name @definition.variable)))
] (#set! listing never))

; With several names, each is a symbol.
[
  (field_declaration (variable_declaration ",") @pattern) (event_field_declaration (variable_declaration ",") @pattern)
  (local_declaration_statement (variable_declaration ",") @pattern)
] @definition @outer
(variable_declaration (variable_declarator) @element)

; Parts

(_ [(parameter_list) (bracketed_parameter_list)] @parameters)
(lambda_expression parameters: (implicit_parameter) @parameter)
[
  (method_declaration returns: (_) @return_type) (local_function_statement type: (_) @return_type)
  (operator_declaration type: (_) @return_type) (property_declaration type: (_) @return_type)
]
(attribute_list) @decorator
(arrow_expression_clause (_) @expression)

[(parameter_list (parameter) @item) (bracketed_parameter_list (parameter) @item)]
([(parameter_list name: (_) @item) (bracketed_parameter_list name: (_) @item)] (#set! rest))
[
  (parameter name: (_) @inner) (variable_declarator name: (_) @inner) (generic_name . (identifier) @inner)
  (nullable_type type: (_) @inner) (qualified_name qualifier: (_) @qualifier name: (_) @inner)
  (primary_constructor_base_type type: (_) @inner)
]
