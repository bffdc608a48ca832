[(namespace_identifier) (this)] @name
(qualified_identifier scope: (_)? @object name: (_) @value) @member
[
  (template_function name: (_) @value) (template_type name: (_) @value) (template_method name: (_) @value)
  (condition_clause value: (_) @value) (compound_literal_expression type: (_) @value)
] @compound

(new_expression type: (_) @value) @call
(new_expression arguments: (_ (_) @argument)) @call
(co_await_expression argument: (_) @value) @await
(co_return_statement (_)? @value) @return
(lambda_expression) @function
(lambda_expression declarator: (_ parameters: (_) @value)) @parameters
[
  (reference_declarator (_) @value) (optional_parameter_declaration declarator: (_) @value)
  (variadic_parameter_declaration declarator: (_) @value) (variadic_declarator (_) @value)
] @pattern

(for_range_loop declarator: (_) @variable right: (_) @iterable body: (_) @region.loop) @loop

(throw_statement (_)? @value) @throw
(try_statement body: (_) @region.try)
(catch_clause body: (_) @region.catch) @handler
(catch_clause parameters: (_ (_ type: (_) @value))) @handler

[(using_declaration) (namespace_definition) (template_declaration) (class_specifier) (static_assert_declaration)] @inert
