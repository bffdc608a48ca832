; Types

[(class_declaration name: (_) @name) (object_declaration name: (_) @name)] @definition.class
(class_declaration "interface") @definition.interface
((class_declaration (modifiers (class_modifier) @_modifier)) @definition.enum (#eq? @_modifier "enum"))
(companion_object name: (_)? @name (#set! name "Companion") (#set! owns for_parent)) @definition.class
((object_literal) @definition.class (#set! anonymous "<anonymous>"))
[
  (class_declaration [(class_body) (enum_class_body)] @body) (object_declaration (class_body) @body)
  (companion_object (class_body) @body) (object_literal (class_body) @body)
] @definition
(type_alias type: (_) @name) @definition.type

; Functions. An extension is named after the type that it extends.

(function_declaration name: (_) @name) @definition.function
(function_declaration [(user_type) (nullable_type)] @owner name: (_)) @definition
[(class_body (function_declaration) @definition.method) (enum_class_body (function_declaration) @definition.method)]
((getter (function_body)) @definition.getter (#set! name "get") (#set! listing with_all))
((setter (function_body)) @definition.setter (#set! name "set") (#set! listing with_all))
((anonymous_function) @definition.function (#set! anonymous "<anonymous>"))
[
  (function_declaration [(function_body "=") @body (function_body (block) @body)])
  (anonymous_function [(function_body "=") @body (function_body (block) @body)])
  (getter [(function_body "=") @body (function_body (block) @body)]) (setter [(function_body "=") @body (function_body (block) @body)])
] @definition
((primary_constructor) @definition.constructor (#set! name "constructor") (#set! owns false))
(secondary_constructor (block)? @body (#set! name "constructor")) @definition.constructor
(anonymous_initializer (block) @body (#set! name "init")) @definition.function

((lambda_literal) @definition.function @body (#set! anonymous "<anonymous>"))
(call_expression . (identifier) @callee (annotated_lambda (lambda_literal) @definition))
(call_expression
  . (call_expression . (identifier) @callee (value_arguments . (value_argument . (string_literal) @title)))
  (annotated_lambda (lambda_literal) @definition))

; Properties and variables

(property_declaration (variable_declaration (identifier) @name)) @definition.variable
(property_declaration "=" . (_) @value) @definition
((property_declaration (modifiers (property_modifier))) @definition.constant)
[(class_body (property_declaration) @definition.property) (enum_class_body (property_declaration) @definition.property)]
(class_parameter ["val" "var"] . (identifier) @name) @definition.property
(enum_entry (identifier) @name (#set! binding property)) @definition.constant
([
  (multi_variable_declaration (_ (identifier) @name @definition.variable)) (catch_block (identifier) @name @definition.variable)
  (for_statement (variable_declaration (identifier) @name @definition.variable))
  (when_subject (variable_declaration (identifier) @name @definition.variable))
] (#set! listing never))

; Parts

(_ [(function_value_parameters) (class_parameters) (lambda_parameters)] @parameters)
(class_declaration (primary_constructor (class_parameters) @parameters))
[(function_declaration (function_value_parameters) ":" . (_) @return_type) (anonymous_function (function_value_parameters) ":" . (_) @return_type)]
[(modifiers (annotation) @decorator) (parameter_modifiers (annotation) @decorator)]
(function_body "=" (_) @expression)
(property_declaration "=" . (lambda_literal (_) @tail .))

(function_value_parameters (parameter) @item)
((function_value_parameters (parameter_modifiers) @_modifiers . (parameter) @item) (#match? @_modifiers "vararg") (#set! rest))
[
  (parameter . (identifier) @inner) (class_parameter (identifier) @inner . ":") (variable_declaration (identifier) @inner)
  (user_type (identifier) @inner .) (user_type (identifier) @inner . (type_arguments) .) (nullable_type (user_type) @inner)
  (function_declaration [(user_type) (nullable_type)] @qualifier name: (_) @inner)
]
