; What the grammar accepts and Java does not.

((program (_) @error)
  (#not-match? @error "(?s)^/|^(package|import)\\b|\\}$|[\\w>\\]]\\s+\\w+\\s*(=.*)?;$")
  (#set! message "A statement cannot stand outside a method"))
((program [(block) (if_statement) (for_statement) (enhanced_for_statement) (while_statement) (try_statement) (return_statement)] @error)
  (#set! message "A statement cannot stand outside a method"))
((program (_) . (package_declaration) @error) (#set! message "The `package` line comes first, and only once"))
([
  (program [(class_declaration) (interface_declaration) (enum_declaration) (record_declaration)] . (import_declaration) @error)
  (block [(import_declaration) (package_declaration)] @error)
] (#set! message "Imports come before all other declarations"))
((expression_statement [
  (identifier) (field_access) (binary_expression) (unary_expression) (ternary_expression) (parenthesized_expression)
  (array_access) (cast_expression) (string_literal) (this)
]) @error (#set! message "Not a statement") (#set! except_in switch_rule))
([(identifier) (type_identifier)] @error
  (#any-of? @error "else" "class" "new" "return" "if" "catch" "case" "import" "static" "public" "private" "final" "void" "throws" "true" "false" "null")
  (#set! message "A keyword cannot be a name"))
((formal_parameters (spread_parameter) . (_) @error) (#set! message "Only the last parameter can have `...`"))
((string_literal) @error (#match? @error "^\"([^\"\\n].*)?\\n") (#set! message "A string ends on its line"))
((try_statement body: (_) .) @error (#set! message "`try` needs `catch` or `finally`"))
([
  (class_declaration name: (_) @_class body: (_ (constructor_declaration name: (_) @error)))
  (enum_declaration name: (_) @_class body: (_ (_ (constructor_declaration name: (_) @error))))
] (#not-eq? @error @_class) (#set! message "A method needs a return type, and a constructor the name of its class"))
((object_creation_expression (class_body (constructor_declaration) @error)) (#set! message "A method needs a return type"))
((generic_type (type_arguments) @_arguments) @error (#eq? @_arguments "<>") (#set! except_in object_creation_expression)
  (#set! message "Only `new` can leave out the type arguments"))
