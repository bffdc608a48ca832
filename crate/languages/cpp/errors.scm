(compound_statement (function_definition) @error (#set! message "A function cannot stand in another"))
((parameter_list (optional_parameter_declaration) . (parameter_declaration) @error)
  (#set! message "A parameter with no default cannot follow one that has a default"))
([(identifier) (type_identifier) (namespace_identifier)] @error
  (#any-of? @error "class" "namespace" "throw" "catch" "try" "private" "public" "protected" "using" "virtual")
  (#set! message "A keyword cannot stand here"))
((namespace_identifier) @error (#any-of? @error "if" "else" "for" "while" "return" "struct") (#set! message "A keyword cannot stand here"))
