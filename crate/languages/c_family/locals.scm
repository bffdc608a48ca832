[(identifier) (type_identifier) (field_identifier)] @reference
((statement_identifier) @reference (#set! namespace label))
(attribute name: (_) @ignore)

; A function's scope has its parameters and its labels.
(function_definition) @scope.function
[(compound_statement) (for_statement) (parameter_list) (preproc_function_def)] @scope.block
(function_definition body: (compound_statement) @continuation)
(function_definition declarator: [
  (function_declarator parameters: (_) @merged) (_ (function_declarator parameters: (_) @merged))
  (_ (_ (function_declarator parameters: (_) @merged))) (_ (_ (_ (function_declarator parameters: (_) @merged))))
])
(labeled_statement label: (_) @definition (#set! skips block))

[
  (function_definition type: (_)? @type declarator: (_) @declarator) (declaration type: (_)? @type declarator: (_) @declarator)
  (field_declaration type: (_) @type declarator: (_) @declarator) (type_definition type: (_) @type declarator: (_) @declarator)
  (parameter_declaration type: (_) @type declarator: (_) @declarator)
]
[(enum_specifier name: (_) @declarator body: (_)) (enumerator name: (_) @declarator)]

; Types and their members

[(struct_specifier name: (_)? @scope_name body: (_)) (union_specifier name: (_) @scope_name body: (_))] @scope.type
[(struct_specifier name: (_) @tag !body) (union_specifier name: (_) @tag !body) (enum_specifier name: (_) @tag !body)]
(field_expression argument: (_) @object field: (field_identifier) @member @like)
[(field_designator (_) @member) (offsetof_expression member: (_) @member)]
[
  (parenthesized_expression (_) @like) (pointer_expression argument: (_) @like) (subscript_expression argument: (_) @like)
  (call_expression function: (_) @like)
]

; A macro's text has no tree, so each of its words is read as a name.
[(preproc_def name: (_) @declarator) (preproc_function_def name: (_) @declarator)]
[(preproc_def value: (_) @quoted) (preproc_function_def value: (_) @quoted)] @annotation
(preproc_params (identifier) @definition)
