; What the grammar accepts and C# does not.

([
  (compilation_unit [(namespace_declaration) (class_declaration) (struct_declaration) (interface_declaration) (enum_declaration) (record_declaration)]
    . [(using_directive) (global_statement)] @error)
] (#set! message "A `using` or a statement comes before all namespaces and types"))
((namespace_declaration body: (_ [(method_declaration) (field_declaration) (property_declaration) (constructor_declaration)] @error))
  (#set! message "A member cannot stand outside a type"))
((identifier) @error
  (#any-of? @error "else" "class" "new" "return" "if" "catch" "case" "using" "static" "public" "private" "namespace" "true" "false" "null")
  (#set! message "A keyword cannot be a name"))
((parameter_list name: (_) (parameter) @error) (#set! message "Only the last parameter can have `params`"))
((parameter_list (parameter "=") . (parameter) @error) (#not-match? @error "=")
  (#set! message "A required parameter cannot follow an optional one. Give it a default, or an `index`"))
((try_statement body: (_) .) @error (#set! message "`try` needs `catch` or `finally`"))
((parameter_list (parameter !type)) @error (#set! except_in lambda_expression) (#set! message "A parameter needs a type and a name"))
((foreach_statement !type left: (identifier) @error) (#set! message "The variable needs a type, or `var`"))
((object_creation_expression !arguments !initializer) @error (#set! message "`new` needs `()` or `{}` after the type"))
((argument_list (argument (declaration_expression)) @error) (#not-match? @error "\\bout\\b|[*<?]") (#set! message "Expected `,`"))
([(string_literal) (interpolated_string_expression)] @error (#match? @error "^\\$?\"([^\"\\n{][^\\n{]*)?\\n")
  (#set! message "A string ends on its line"))
