; Types

[(class_declaration name: (_) @name body: (_) @body) (record_declaration name: (_) @name body: (_) @body)] @definition.class
[(interface_declaration name: (_) @name body: (_) @body) (annotation_type_declaration name: (_) @name body: (_) @body)] @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
((object_creation_expression (class_body) @body) @definition.class (#set! anonymous "<anonymous>"))

; Members

[(method_declaration name: (_) @name body: (_)? @body) (annotation_type_element_declaration name: (_) @name)] @definition.method
[(constructor_declaration name: (_) @name body: (_) @body) (compact_constructor_declaration name: (_) @name body: (_) @body)] @definition.constructor
(static_initializer (block) @body (#set! name "<static>") (#set! listing with_all)) @definition.function
(class_body (block) @definition.function @body (#set! name "<init>") (#set! listing with_all))
(enum_constant name: (_) @name (#set! binding property)) @definition.constant
(record_declaration parameters: (_ (formal_parameter name: (_) @name) @definition.property))

[(field_declaration declarator: (_ name: (_) @name value: (_)? @value)) (constant_declaration declarator: (_ name: (_) @name))] @definition.property
([(field_declaration (modifiers "static" "final")) (constant_declaration)] @definition.constant (#set! binding property))

; Lambdas and local names

((lambda_expression body: (_) @body) @definition.function (#set! anonymous "<anonymous>"))
(local_variable_declaration declarator: (_ name: (_) @name value: (_)? @value)) @definition.variable
([
  (enhanced_for_statement name: (identifier) @name @definition.variable) (catch_formal_parameter name: (identifier) @name @definition.variable)
  (resource name: (identifier) @name @definition.variable) (instanceof_expression name: (_) @name @definition.variable)
  (type_pattern (identifier) @name @definition.variable) (record_pattern_component (identifier) @name @definition.variable)
] (#set! listing never))

; With several names, each is a symbol.
[(field_declaration ",") (constant_declaration ",") (local_variable_declaration ",")] @definition @pattern @outer
[(field_declaration declarator: (_) @element) (constant_declaration declarator: (_) @element) (local_variable_declaration declarator: (_) @element)]

; Parts

(_ parameters: [(formal_parameters) (inferred_parameters)] @parameters)
(lambda_expression parameters: (identifier) @parameter)
[(method_declaration type: (_) @return_type) (annotation_type_element_declaration type: (_) @return_type)]
(modifiers [(annotation) (marker_annotation)] @decorator)

[(formal_parameter name: (_) @inner) (variable_declarator name: (_) @inner) (generic_type . (_) @inner)]
(scoped_type_identifier . (_) @qualifier (type_identifier) @inner)
(spread_parameter (variable_declarator) @inner (#set! rest))
(receiver_parameter) @inner.none
