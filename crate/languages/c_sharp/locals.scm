[(identifier) (implicit_parameter)] @reference
[(using_directive) (preproc_pragma)] @ignore
[(preproc_if condition: (_) @ignore) (preproc_elif condition: (_) @ignore)]
([(labeled_statement (identifier) @use) (goto_statement "goto" . (identifier) @use)] (#set! namespace label))

; Types and their members. A property often has the name of its type.

(namespace_declaration name: (_) @scope_name) @scope.namespace
[
  (class_declaration name: (_) @scope_name) (struct_declaration name: (_) @scope_name) (record_declaration name: (_) @scope_name)
  (interface_declaration name: (_) @scope_name) (enum_declaration name: (_) @scope_name) (delegate_declaration name: (_) @scope_name)
] @scope.type
[(class_declaration) (struct_declaration) (record_declaration) (interface_declaration)] @scope.type_parameters
(type_parameter name: (_) @definition)
(base_list (_) @base)
[(_ type: (identifier) @tag) (method_declaration returns: (identifier) @tag) (type_argument_list (identifier) @tag)]

[
  (property_declaration type: (_) @type name: (_) @declarator) (event_declaration name: (_) @declarator)
  (field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @declarator)))
  (event_field_declaration (variable_declaration (variable_declarator name: (_) @declarator)))
  (enum_member_declaration name: (_) @declarator)
]
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @own)))
(method_declaration returns: (_) @type name: (_) @declarator (#set! callable))
(local_function_statement name: (_) @definition @outside)

; Variables

[
  (method_declaration) (constructor_declaration) (operator_declaration) (conversion_operator_declaration) (indexer_declaration)
  (accessor_declaration) (local_function_statement) (lambda_expression) (anonymous_method_expression)
] @scope.function
[
  (block) (for_statement) (foreach_statement) (while_statement) (using_statement) (fixed_statement) (catch_clause) (switch_body)
  (switch_expression_arm) (query_expression) (arrow_expression_clause)
] @scope.block
(_ parameters: (_) body: (block) @continuation)
[
  (parameter type: (_)? @type name: (_) @definition) (parameter_list name: (_) @definition) (lambda_expression parameters: (implicit_parameter) @definition)
  (variable_declaration type: (_) @type (variable_declarator name: (_) @definition))
  (foreach_statement type: (_) @type left: (identifier) @definition right: (_) @after) (catch_declaration type: (_) @type name: (_) @definition)
  (declaration_expression type: (_) @type name: (_) @definition) (declaration_pattern type: (_) @type name: (_) @definition)
  (tuple_pattern name: (_) @definition) (var_pattern name: (_) @definition) (recursive_pattern name: (_) @definition)
  (parenthesized_variable_designation name: (_) @definition) (from_clause name: (_) @definition) (let_clause . (identifier) @definition)
]
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @typed (_) @type))

; Uses of members

(member_access_expression expression: ["this" "base"] @self)
(member_access_expression expression: _ @object name: [(identifier) @member @like (generic_name (identifier) @member @like)])
(qualified_name qualifier: (_) @object name: [(identifier) @member (generic_name (identifier) @member)])
(conditional_access_expression condition: (_) @object (member_binding_expression name: [(identifier) @member (generic_name (identifier) @member)]))
(object_creation_expression type: (_) @object initializer: (_ (assignment_expression left: (identifier) @member)))
(with_expression . (_) @object (with_initializer . (identifier) @member))
(recursive_pattern type: (_)? @object (property_pattern_clause (subpattern . (identifier) @member . ":")))
[
  (implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @member)))
  (assignment_expression right: (initializer_expression (assignment_expression left: (identifier) @member)))
  (anonymous_object_creation_expression (identifier) @member . "=") (attribute_argument name: (_) @member)
  (tuple_element name: (_) @member)
]
(argument name: (_) @argument)
(invocation_expression function: (_) @callee arguments: (_ (argument name: (_) @argument)))
[
  (parenthesized_expression (_) @like) (object_creation_expression type: (_) @like) (cast_expression type: (_) @like)
  (invocation_expression function: (_) @like) (generic_name . (identifier) @like) (as_expression right: (_) @like)
]
