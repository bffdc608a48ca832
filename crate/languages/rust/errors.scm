; What the grammar accepts and Rust does not.

([
  (source_file [(let_declaration) (expression_statement)] @error) (declaration_list (let_declaration) @error)
] (#not-match? @error "^[\\w:]+\\s*!") (#set! message "A statement cannot stand outside a function"))
([
  (source_file (attribute_item) @error .) (declaration_list (attribute_item) @error .) (block (attribute_item) @error .)
] (#set! message "An attribute needs something below it"))
([(impl_item !body) (foreign_mod_item !body)] @error (#set! message "Expected `{`"))
([(identifier) (type_identifier) (field_identifier)] @error (#any-of? @error "else" "let" "fn" "impl" "struct") (#set! message "A keyword cannot be a name") (#set! except_in "token_tree token_tree_pattern token_repetition token_repetition_pattern"))
((function_item parameters: (_ [(type_identifier) (generic_type) (reference_type) (primitive_type)] @error))
  (#set! message "A parameter needs a name and a type"))
((shebang) @error (#not-match? @error "^#! ?/") (#set! message "Expected `[`"))
