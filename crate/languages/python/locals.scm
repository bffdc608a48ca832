(identifier) @reference
; A name that the grammar was shown as a number.
((integer) @reference (#not-match? @reference "^[0-9]"))

[(attribute) (member_type) (call) (class_pattern) (dotted_name (_) . (_))] @access
[
  (attribute attribute: (_) @ignore) (member_type (identifier) @ignore) (dotted_name (_) . (_) @ignore)
  (keyword_argument name: (_) @ignore) (keyword_pattern . (_) @ignore)
]

; Scopes

(_ type_parameters: (_) @scope.type_parameters @header)
(type_alias_statement left: (type (generic_type (type_parameter) @scope.type_parameters)))
[(function_definition) (lambda)] @scope.function
(class_definition) @scope.class
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope.comprehension

(_ parameters: (_ (_ value: (_) @outside)))
(_ body: (_) . (for_in_clause right: (_) @outside))
(function_definition parameters: (_ (_ type: (_) @header)))
[(function_definition return_type: (_) @header) (class_definition superclasses: (_) @header)]

; Definitions

[(function_definition name: (_) @definition @outside) (class_definition name: (_) @definition @outside)] @after
[(parameters (_) @definition) (lambda_parameters (_) @definition)]
(_ type_parameters: (_ (_) @definition))
(type_alias_statement left: (type [(identifier) @definition @outside (generic_type . (_) @definition @outside)]))
(type_alias_statement left: (type (generic_type (type_parameter (_) @definition))))

[(assignment left: (_) @definition right: (_)) (augmented_assignment left: (_) @definition)] @after
; A bare annotation binds nothing while a class body runs.
(assignment left: (_) @definition !right (#set! unset))
((named_expression name: (_) @definition) @after (#set! skips comprehension))
[(for_statement left: (_) @definition right: (_) @after) (for_in_clause left: (_) @definition)]
[(as_pattern (_) @definition .) (splat_pattern (_) @definition) (delete_statement (_) @definition)] @after
; In a pattern, a bare name captures and a dotted one is a value.
[
  (case_pattern (dotted_name . (_) @definition .) @after)
  (union_pattern (dotted_name . (_) @definition .) @after)
  (keyword_pattern (dotted_name . (_) @definition .) @after)
]

[(global_statement (_) @definition.global) (nonlocal_statement (_) @definition.nonlocal)]
[(import_statement) (import_from_statement) (future_import_statement)] @ignore
[
  (import_statement name: (dotted_name . (_) @definition.import))
  (import_from_statement name: (dotted_name . (_) @definition.import))
  (future_import_statement name: (dotted_name . (_) @definition.import))
]
(_ name: (aliased_import alias: (_) @definition)) @after

; A definition of one of these is a definition of its elements.
[
  (pattern_list (_) @element) (tuple_pattern (_) @element) (list_pattern (_) @element)
  (list_splat_pattern (_) @element) (dictionary_splat_pattern (_) @element) (list_splat (_) @element)
  (tuple (_) @element) (list (_) @element) (expression_list (_) @element) (parenthesized_expression (_) @element)
  (as_pattern_target (_) @element) (typed_parameter . (_) @element) (default_parameter name: (_) @element)
  (typed_default_parameter name: (_) @element) (type (_) @element) (constrained_type . (_) @element)
  (splat_type (_) @element)
]

; A string in an annotation is a forward reference, but not in a call, in `Literal[…]`, or after the type in `Annotated[…]`.

(type) @annotation
(call) @expression
(string (string_start) . (string_content) @quoted . (string_end))
([
  (generic_type (identifier) @_name (type_parameter (type (_) @expression)))
  (subscript value: [(identifier) @_name (attribute attribute: (_) @_name)] subscript: (_) @expression)
] (#eq? @_name "Literal"))
([
  (generic_type (identifier) @_name (type_parameter (type) . (type (_) @expression)))
  (subscript value: [(identifier) @_name (attribute attribute: (_) @_name)] subscript: (_) . subscript: (_) @expression)
] (#eq? @_name "Annotated"))
