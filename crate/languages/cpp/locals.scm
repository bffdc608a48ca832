(namespace_identifier) @reference
[(qualified_identifier) (nested_namespace_specifier)] @path

(namespace_definition name: (_) @scope_name) @scope.namespace
(class_specifier name: (_)? @scope_name body: (_)) @scope.type
(class_specifier name: (_) @tag !body)
(enum_specifier ["class" "struct"] name: (_) @scope_name body: (_)) @scope.type
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
(this) @self
(field_expression argument: (_) @object field: (template_method name: (_) @member))
(field_initializer . (field_identifier) @member) @self @object

(template_declaration) @scope.type_parameters
[(type_parameter_declaration (_) @definition) (optional_type_parameter_declaration name: (_) @definition)]
(variadic_type_parameter_declaration (_) @definition)

[(lambda_expression) (for_range_loop) (if_statement) (while_statement) (switch_statement) (catch_clause)] @scope.block
[(lambda_expression declarator: (_ parameters: (_) @merged)) (catch_clause parameters: (_) @merged)]
(lambda_capture_initializer left: (_) @definition) @after
(structured_binding_declarator (_) @definition)
(for_range_loop declarator: [(identifier) @definition (_ (identifier) @definition)] right: (_) @after)
[
  (optional_parameter_declaration type: (_) @type declarator: (_) @declarator)
  (variadic_parameter_declaration declarator: (_) @declarator)
  (alias_declaration name: (_) @declarator type: (_ type: (_) @type)) (concept_definition name: (_) @declarator)
]
