; Items. Their attributes are their siblings, which `separators` takes with them.

(function_item name: (_) @name body: (_) @body) @definition.function
(function_signature_item name: (_) @name) @definition.function
(macro_definition name: (_) @name) @definition.constant
[(struct_item name: (_) @name) (union_item name: (_) @name)] @definition.class
[(struct_item body: (field_declaration_list) @body) (union_item body: (_) @body)] @definition
(enum_item name: (_) @name body: (_) @body) @definition.enum
(trait_item name: (_) @name body: (_) @body) @definition.interface
[(type_item name: (_) @name) (associated_type name: (_) @name)] @definition.type
(mod_item name: (_) @name body: (_)? @body) @definition.namespace
(const_item name: (_) @name value: (_)? @value) @definition.constant
(static_item name: (_) @name value: (_)? @value) @definition.variable

(impl_item type: (_) @extended body: (_)? @body (#set! name "impl {extended}")) @definition.class
(impl_item trait: (_) @trait (#set! name "impl {trait} for {extended}")) @definition

; Members

(field_declaration name: (_) @name) @definition.property
(enum_variant name: (_) @name (#set! binding property)) @definition.constant
[
  (impl_item body: (_ [(function_item) (function_signature_item)] @definition.method))
  (trait_item body: (_ [(function_item) (function_signature_item)] @definition.method))
]
([(impl_item body: (_ (const_item) @definition)) (trait_item body: (_ (const_item) @definition))] (#set! binding property))

([
  (function_item) (function_signature_item) (macro_definition) (struct_item) (union_item) (enum_item) (trait_item) (type_item)
  (associated_type) (mod_item) (const_item) (static_item) (impl_item) (field_declaration) (enum_variant)
] @definition (#set! separators ""))

; Closures and local names. A name with a capital is a constant or a variant, which a pattern only tests for.

((closure_expression body: (_) @body) @definition.function (#set! anonymous "<anonymous>"))
(let_declaration pattern: (identifier) @name value: (_)? @value (#set! separators "")) @definition.variable
([
  (let_declaration pattern: [(tuple_pattern) (tuple_struct_pattern) (struct_pattern) (slice_pattern) (reference_pattern)] @pattern)
  (let_condition pattern: (_) @pattern) (for_expression pattern: (_) @pattern) (match_pattern . (_) @pattern !condition)
  (match_pattern . (_) @pattern condition: (_))
] @definition.variable (#not-match? @pattern "^([A-Z]\\w*|[\\d\"'].*|true|false|\\.\\.)$") (#set! listing never))
([
  (tuple_pattern (_) @element) (slice_pattern (_) @element) (tuple_struct_pattern type: (_) (_) @element)
  (struct_pattern (field_pattern) @element) (field_pattern pattern: (_) @element) (field_pattern name: (_) @element !pattern)
  (or_pattern . (_) @element) (captured_pattern (_) @element) (ref_pattern (_) @element) (mut_pattern (_) @element .)
  (reference_pattern (_) @element .)
] (#not-match? @element "^([A-Z]\\w*|[\\d\"'].*|true|false|\\.\\.)$"))

; Parts

(_ parameters: (_) @parameters)
(_ return_type: (_) @return_type)
(_ type_parameters: (_) @type_parameters)
(_ (where_clause) @constraints)
(attribute_item) @decorator

[
  (parameter pattern: (_) @inner) (self_parameter (self) @inner) (mut_pattern (_) @inner .) (reference_pattern (_) @inner .)
  (generic_type type: (_) @inner) (reference_type type: (_) @inner) (pointer_type type: (_) @inner) (dynamic_type trait: (_) @inner)
  (scoped_type_identifier name: (_) @inner) (bounded_type . (_) @inner)
  (type_parameter name: (_) @inner) (const_parameter name: (_) @inner) (lifetime_parameter name: (_) @inner)
]
(parameter pattern: "_") @inner.none
((variadic_parameter) @inner.none (#set! rest))

; The expression that gives a block its value. One that ends in a brace does so only if there is a result.

((block (_) @tail .) (#not-match? @tail "[;}]$"))
((block [(struct_expression) (macro_invocation) (closure_expression) (return_expression)] @tail .))
([
  (function_item return_type: (_) body: (block (expression_statement) @tail .))
  (closure_expression body: (block (expression_statement [(if_expression alternative: (_)) (match_expression)]) @tail .))
] (#not-match? @tail ";$"))
