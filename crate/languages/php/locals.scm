(name) @reference
[(namespace_name) (goto_statement) (named_label_statement)] @ignore
(qualified_name (name) @maybe)
(namespace_use_clause [(qualified_name (name) @definition) (name) @definition] .)

; Variables. Any use makes one, in its function.

[(function_definition) (method_declaration) (anonymous_function)] @scope.function
(arrow_function) @scope.block
(variable_name (name) @definition @like (#set! namespace variable) (#set! reuses))
(encapsed_string (dynamic_variable_name (name) @use) (#set! namespace variable))
([(simple_parameter type: (_)? @type name: (_) @declarator) (variadic_parameter name: (_) @declarator)] (#set! namespace variable))
(property_promotion_parameter type: (_)? @type name: (_) @declarator (#set! namespace variable) (#set! in_type property))
(anonymous_function_use_clause [(variable_name (name) @definition.nonlocal) (by_ref (_ (name) @definition.nonlocal))]
  (#set! namespace variable))
(global_declaration (variable_name (name) @definition.global) (#set! namespace variable))
(argument name: (_) @maybe (#set! namespace variable))

; Types and their members

(function_definition name: (_) @definition @outside)
(program (const_declaration (const_element . (name) @definition)))
[
  (class_declaration name: (_) @scope_name) (interface_declaration name: (_) @scope_name) (trait_declaration name: (_) @scope_name)
  (enum_declaration name: (_) @scope_name) (anonymous_class)
] @scope.type
[(base_clause (_) @base) (class_interface_clause (_) @base) (use_declaration (name) @base)]
(method_declaration name: (_) @declarator return_type: (_)? @type (#set! namespace method))
(property_declaration type: (_)? @type (property_element name: (_) @declarator) (#set! namespace property))
([
  (declaration_list (const_declaration (const_element . (name) @definition)))
  (enum_declaration_list (const_declaration (const_element . (name) @definition))) (enum_case name: (_) @definition)
] (#set! namespace constant))

((variable_name) @self (#eq? @self "$this"))
(relative_scope) @self
([
  (member_call_expression object: (_) @object name: (name) @member @like)
  (nullsafe_member_call_expression object: (_) @object name: (name) @member @like)
  (scoped_call_expression scope: (_) @object name: (name) @member @like)
] (#set! namespace method))
([
  (member_access_expression object: (_) @object name: (name) @member @like)
  (nullsafe_member_access_expression object: (_) @object name: (name) @member @like)
  (scoped_property_access_expression scope: (_) @object name: (variable_name (name) @member @like))
] (#set! namespace property))
(class_constant_access_expression . (_) @object (name) @member (#set! namespace constant))
[(parenthesized_expression (_) @like) (object_creation_expression . (name) @like)]
