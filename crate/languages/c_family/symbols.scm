; Functions. A declarator in parentheses makes a pointer to one, unless it is only a name.

(function_definition declarator: (_) @name body: (_)? @body (#set! in_class method)) @definition.function
(declaration declarator: (_) @name) @definition.variable
(field_declaration declarator: (_) @name) @definition.property
([(declaration (type_qualifier) @_qualifier) @definition.constant] (#any-of? @_qualifier "const" "constexpr"))
(declaration declarator: [
  (function_declarator declarator: (_) @_declared)
  (_ (function_declarator declarator: (_) @_declared))
  (_ (_ (function_declarator declarator: (_) @_declared)))
] (#not-match? @_declared "^\\(.*[*&^]") (#set! in_class method)) @definition.function

; With several names, each is a symbol.
[(declaration ",") (field_declaration ",") (type_definition ",")] @definition @pattern @outer
[(declaration declarator: (_) @element) (field_declaration declarator: (_) @element) (type_definition declarator: (_) @element)]

; Types

([
  (struct_specifier name: (_) @name body: (_) @body) (union_specifier name: (_) @name body: (_) @body)
] @definition.class (#set! separators ";"))
(enum_specifier name: (_) @name body: (_) @body (#set! separators ";")) @definition.enum
(enumerator name: (_) @name) @definition.constant
(field_declaration type: (_ body: (_)) @definition !declarator) @outer

; `typedef struct { … } T` is one symbol.
(type_definition declarator: (_) @name) @definition.type
(type_definition type: [(struct_specifier body: (_) @body) (union_specifier body: (_) @body)]) @definition.class
(type_definition type: (enum_specifier body: (_) @body)) @definition.enum
(type_definition type: (_ body: (_)) @definition (#set! skip true))

; Macros

(preproc_def name: (_) @name value: (_)) @definition.constant
(preproc_function_def name: (_) @name) @definition.constant
(compound_statement [(preproc_def) (preproc_function_def)] @definition (#set! skip true))

; Parts

(_ declarator: [
  (function_declarator parameters: (_) @parameters) @return_end
  (_ (function_declarator parameters: (_) @parameters) @return_end)
  (_ (_ (function_declarator parameters: (_) @parameters) @return_end))
  (_ (_ (_ (function_declarator parameters: (_) @parameters) @return_end)))
])
(function_declarator parameters: (_) @parameters)
((_ (type_qualifier) @return_type type: (_)) (#any-of? @return_type "const" "volatile"))
[(function_definition type: (_) @return_type) (declaration type: (_) @return_type) (field_declaration type: (_) @return_type)]

[
  (parameter_declaration declarator: (_) @inner) (init_declarator declarator: (_) @inner)
  (pointer_declarator declarator: (_) @inner) (array_declarator declarator: (_) @inner)
  (function_declarator declarator: (_) @inner) (parenthesized_declarator (_) @inner .) (attributed_declarator . (_) @inner)
  (struct_specifier name: (_) @inner) (union_specifier name: (_) @inner)
]
[
  (parameter_declaration !declarator) (abstract_pointer_declarator) (abstract_array_declarator) (abstract_function_declarator)
  (abstract_parenthesized_declarator)
] @inner.none

; The file's own code stands in its guard, and in a linkage block that ends it.

((translation_unit (preproc_ifdef "#ifndef" name: (_) @_guard . (preproc_def name: (_) @_defined) !alternative) @top .)
  (#eq? @_guard @_defined))
((translation_unit (preproc_if condition: (unary_expression (preproc_defined (_) @_guard)) . (preproc_def name: (_) @_defined) !alternative) @top .)
  (#eq? @_guard @_defined))
(_ (linkage_specification body: (declaration_list) @top) .)
