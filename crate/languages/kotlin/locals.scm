(identifier) @reference
[(package_header) (import)] @ignore
((string_literal (string_content) @_mark . (string_content) @template) (#eq? @_mark "$") (#set! names "^([\\pL_]\\w*)"))

; Types and their members. A companion's count as those of its class, and an extension as one of the type that it extends.

([(class_declaration name: (_) @scope_name) (object_declaration name: (_) @scope_name)] @scope.type (#set! callable))
[(object_literal) (enum_entry (class_body))] @scope.type
(class_declaration) @scope.type_parameters
(type_parameter (identifier) @definition)
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base) (explicit_delegation . (user_type) @base)])
[(type_alias type: (_) @declarator) (enum_entry (identifier) @declarator)]
(class_parameter (identifier) @declarator . ":" . (_) @type)
(function_declaration [(user_type) (nullable_type)] name: (_)) @declarator
(function_declaration name: (_) @declarator (#set! callable))
(function_declaration name: (_) @typed (function_value_parameters) ":" . (_) @type)

; Variables

[(function_declaration) (anonymous_function) (secondary_constructor) (getter) (setter) (lambda_literal)] @scope.function
[(block) (lambda_literal) (for_statement) (do_while_statement) (catch_block) (when_expression)] @scope.block
(do_while_statement (block) @merged)
[
  (function_value_parameters (parameter . (identifier) @definition . (_) @type)) (setter "(" . (identifier) @definition)
  (catch_block (identifier) @definition . (_) @type)
]
(variable_declaration (identifier) @element)
(multi_variable_declaration (_) @element)
[(lambda_parameters (_) @definition) (when_subject (variable_declaration) @definition)]
(for_statement [(variable_declaration) (multi_variable_declaration)] @definition . (_) @after)
(property_declaration [(variable_declaration) (multi_variable_declaration)] @definition) @after
(property_declaration (variable_declaration (identifier) @typed) "=" . (_) @type)
(variable_declaration (identifier) @typed . (_) @type)
[
  (class_body (property_declaration (variable_declaration (identifier) @own)))
  (enum_class_body (property_declaration (variable_declaration (identifier) @own)))
]

; Uses of members

[(this_expression) (super_expression)] @self
(navigation_expression . (_) @object (identifier) @member @like .)
(callable_reference . (_) @object "::" (identifier) @member)
(user_type (identifier) @object . "." . (identifier) @member)
(call_expression . (_) @callee (value_arguments (value_argument . (identifier) @argument . "=")))
(constructor_invocation (user_type . (identifier) @callee .) (value_arguments (value_argument . (identifier) @argument . "=")))
(constructor_delegation_call (value_arguments (value_argument . (identifier) @argument . "=")))
[(parenthesized_expression (_) @like) (call_expression . (_) @like) (unary_expression argument: (_) @like) (as_expression right: (_) @like)]
