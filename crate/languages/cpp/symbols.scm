; Namespaces, classes and aliases

(namespace_definition name: (_) @name body: (_) @body) @definition.namespace
(class_specifier name: (_) @name body: (_) @body (#set! separators ";")) @definition.class
[(alias_declaration name: (_) @name) (concept_definition name: (_) @name) (namespace_alias_definition name: (_) @name)] @definition.type

; Members

(field_declaration declarator: [
  (function_declarator declarator: (_) @_declared)
  (_ (function_declarator declarator: (_) @_declared))
  (_ (_ (function_declarator declarator: (_) @_declared)))
] (#not-match? @_declared "^\\(.*[*&^]")) @definition.method
(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier)) (_ (function_declarator declarator: (qualified_identifier)))
  (qualified_identifier)
]) @definition.method
(declaration declarator: (operator_cast)) @definition.method
(function_definition (try_statement body: (_) @body)) @definition
(function_definition body: (try_statement body: (_) @body)) @definition
([
  (function_definition declarator: (function_declarator declarator: (identifier)) !type)
  (declaration declarator: (function_declarator declarator: (identifier)) !type)
] @definition (#set! in_class constructor))
(function_definition declarator: (function_declarator declarator: (qualified_identifier) @_name) !type
  (#not-match? @_name "~|operator")) @definition.constructor
(friend_declaration (declaration) @definition (#set! skip true))

; `TEST(Suite, Name) { … }` is `Suite.Name`.
(function_definition
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (_ . (_ type: (_) @owner !declarator) . (_ type: (_) @name !declarator) .))
  !type
  (#match? @_macro "^[A-Z][A-Z_]+$")) @definition

; In a function, `T a(b);` makes an object.
(compound_statement (declaration declarator: (function_declarator)) @definition.variable)
(for_range_loop declarator: (_) @name @definition.variable)
(declaration declarator: (init_declarator value: (lambda_expression) @value)) @definition
((lambda_expression body: (_) @body) @definition.function (#set! anonymous "<anonymous>"))

; Parts

(attribute_declaration) @decorator

[
  (lambda_expression declarator: (_ parameters: (_) @parameters))
  (_ declarator: (operator_cast declarator: (_ parameters: (_) @parameters)))
]
(_ declarator: (_ (trailing_return_type (_) @return_type)))

[
  (reference_declarator (_) @inner) (optional_parameter_declaration declarator: (_) @inner) (template_type name: (_) @inner)
  (template_function name: (_) @inner) (template_method name: (_) @inner) (variadic_declarator (_) @inner)
  (qualified_identifier scope: (_)? @qualifier name: (_) @inner .) (nested_namespace_specifier . (_) @qualifier (_) @inner)
  (structured_binding_declarator . (_) @inner)
]
(operator_cast type: (_) @inner (#set! prefix "operator "))
(variadic_parameter_declaration declarator: (_) @inner (#set! rest))
[(optional_parameter_declaration !declarator) (abstract_reference_declarator)] @inner.none
