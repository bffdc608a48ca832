; A name that no assignment has bound is a method's. Constants have the plain namespace.
((identifier) @reference (#set! namespace local) (#set! else method))
[(constant) (global_variable)] @reference
((instance_variable) @reference (#set! namespace field) (#set! in_type field) (#set! marked))
((class_variable) @reference (#set! namespace shared) (#set! in_type shared))
((simple_symbol) @reference (#set! namespace method) (#set! marked))
((hash_key_symbol) @reference (#set! namespace key))

[(method) (singleton_method)] @scope.function
[(block) (do_block) (lambda)] @scope.block
(class name: (_) @scope_name) @scope.type
(module name: (_) @scope_name) @scope.type
(superclass (_) @base)
((call !receiver method: (_) @_method arguments: (_ (_) @base)) (#any-of? @_method "include" "extend" "prepend"))

[
  (method_parameters (identifier) @definition) (block_parameters (identifier) @definition)
  (lambda_parameters (identifier) @definition) (destructured_parameter (identifier) @definition)
  (optional_parameter name: (_) @definition) (keyword_parameter name: (_) @definition) (splat_parameter name: (_) @definition)
  (hash_splat_parameter name: (_) @definition) (block_parameter name: (_) @definition)
]
([
  (assignment left: (identifier) @definition) (operator_assignment left: (identifier) @definition)
  (left_assignment_list (identifier) @definition) (destructured_left_assignment (identifier) @definition)
  (rest_assignment (identifier) @definition) (exception_variable (identifier) @definition) (for pattern: (identifier) @definition)
  (in_clause pattern: (identifier) @definition) (array_pattern (identifier) @definition) (as_pattern name: (_) @definition)
  (keyword_pattern value: (identifier) @definition)
] (#set! reuses))
(assignment left: [(constant) (scope_resolution)] @declarator)
; `f(a:)` passes the variable `a`.
(pair key: (hash_key_symbol) @maybe !value (#set! namespace local))

; Methods

([(method name: (identifier) @definition) (singleton_method name: (identifier) @definition) (setter name: (_) @definition)]
  (#set! namespace method) (#set! in_type method))
(call !receiver method: (identifier) @use (#set! namespace method))
(call receiver: (_) @object method: (identifier) @member (#set! namespace method))
((call receiver: (_) @like method: (_) @_method) (#eq? @_method "new"))
(scope_resolution name: (_) @like) @path
(self) @self

; A symbol may name a method, and surely does in a declaration.
((_ (simple_symbol) @maybe) (#set! reuses))
((call !receiver method: (_) @_method arguments: (_ (simple_symbol) @use))
  (#any-of? @_method "private" "protected" "public" "module_function" "private_class_method" "alias_method"))
((call !receiver method: (_) @_method arguments: (_ (simple_symbol) @definition))
  (#any-of? @_method "attr_reader" "attr_writer" "attr_accessor") (#set! in_type field))
