[(identifier) (type_identifier) (package_identifier) (nil) (true) (false) (iota)] @reference
((label_name) @reference (#set! namespace label))
[(package_clause) @ignore (qualified_type name: (_) @ignore)]

; A function's scope has its labels, and the block in that has its parameters.
[(function_declaration) (method_declaration) (func_literal)] @scope.function
[
  (function_declaration) (method_declaration) (func_literal) (function_type) (method_elem) (type_spec) (type_alias)
  (block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (default_case) (communication_case)
] @scope.block
(_ parameters: (_) body: (block) @continuation)

(_ (parameter_list (_ name: (_) @definition))) @after
(_ (parameter_list (_ name: (_) @definition)) body: (_) @from)
(type_parameter_declaration name: (_) @definition)
(method_declaration receiver: (_ (_ type: [
  (generic_type (type_arguments (type_elem (_) @definition)))
  (pointer_type (generic_type (type_arguments (type_elem (_) @definition))))
])))
(_ result: (parameter_list (_ name: (_) @result)))
((return_statement) @access (#eq? @access "return"))
(labeled_statement label: (_) @definition (#set! skips block))

(import_spec name: (_) @definition)
[(function_declaration name: (_) @definition @outside) (type_spec name: (_) @definition @outside @from)]
(type_alias name: (_) @definition @outside @from)
[(const_spec name: (identifier) @definition) (var_spec name: (_) @definition)] @after
(_ left: (expression_list (identifier) @definition) ":=") @after

; The variable of a type switch is declared anew in each clause.
(type_switch_statement alias: (expression_list (_) @definition) value: (_) @after) @scope.block
(type_switch_statement initializer: (_) @header alias: (_))
(type_switch_statement alias: (_) [(type_case) (default_case)] @continuation)
(type_switch_statement (type_case type: (_) @outside))
