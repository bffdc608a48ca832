[(identifier) (type_identifier)] @reference
[(package_declaration) (import_declaration) (module_declaration)] @ignore
([(labeled_statement (identifier) @use) (break_statement (_) @use) (continue_statement (_) @use)] (#set! namespace label))

; Types and their members. A method may have the name of a field.

[
  (class_declaration name: (_) @scope_name) (record_declaration name: (_) @scope_name) (enum_declaration name: (_) @scope_name)
  (interface_declaration name: (_) @scope_name) (annotation_type_declaration name: (_) @scope_name)
] @scope.type
[(object_creation_expression (class_body)) (enum_constant body: (_))] @scope.type
(object_creation_expression type: (_) @base @outside arguments: (_) @outside (class_body))
[(class_declaration) (record_declaration) (interface_declaration)] @scope.type_parameters
(type_parameter (type_identifier) @definition)
[(superclass (_) @base) (super_interfaces (_ (_) @base)) (extends_interfaces (_ (_) @base))]

[
  (field_declaration type: (_) @type declarator: (_ name: (_) @declarator))
  (constant_declaration type: (_) @type declarator: (_ name: (_) @declarator)) (enum_constant name: (_) @declarator)
]
(record_declaration parameters: (_ (_ type: (_) @type name: (_) @own)) (#set! in_type method))
([(method_declaration type: (_) @type name: (_) @declarator) (annotation_type_element_declaration name: (_) @declarator)]
  (#set! namespace method))

; Variables

[(method_declaration) (constructor_declaration) (compact_constructor_declaration) (lambda_expression)] @scope.function
[
  (block) (constructor_body) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)
  (switch_block) (switch_rule)
] @scope.block
(_ parameters: (_) body: [(block) (constructor_body)] @continuation)
[
  (formal_parameter type: (_) @type name: (_) @definition) (spread_parameter (variable_declarator name: (_) @definition))
  (lambda_expression parameters: (identifier) @definition) (inferred_parameters (_) @definition)
  (catch_formal_parameter name: (_) @definition) (resource type: (_) @type name: (_) @definition @from)
  (type_pattern . (_) @type (identifier) @definition) (record_pattern_component . (_) @type (identifier) @definition)
  (instanceof_expression right: (_) @type name: (_) @definition @from)
  (enhanced_for_statement type: (_) @type name: (_) @definition value: (_) @after)
  (local_variable_declaration type: (_) @type declarator: (_ name: (_) @definition @from))
]
((local_variable_declaration type: (_) @_type declarator: (_ name: (_) @typed value: (_) @type)) (#eq? @_type "var"))

; Uses of members

[(this) (super)] @self
(field_access object: (_) @object field: (identifier) @member @like)
(scoped_type_identifier . (_) @object (type_identifier) @member @like)
([
  (method_invocation object: (_) @object name: (_) @member @like) (method_invocation !object name: (_) @use @like)
  (method_reference . (_) @object "::" (identifier) @member) (element_value_pair key: (_) @member)
] (#set! namespace method))
(switch_expression condition: (_) @object body: (_ (_ (switch_label (identifier) @use))))
[(parenthesized_expression (_) @like) (object_creation_expression type: (_) @like) (cast_expression type: (_) @like) (generic_type . (_) @like)]
