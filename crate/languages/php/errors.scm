; What the grammar accepts and PHP does not.

([(expression_statement (name) @error) (function_call_expression function: (name) @error) (binary_expression (name) @error)
  (assignment_expression right: (name) @error) (argument . (name) @error .) (return_statement (name) @error)
  (named_type (name) @error) (base_clause (name) @error) (class_interface_clause (name) @error) (use_declaration (name) @error)
  (class_constant_access_expression . (name) @error) (scoped_call_expression scope: (name) @error) (class_declaration name: (_) @error)
  (object_creation_expression (name) @error) (array_element_initializer (name) @error) (_ default_value: (name) @error)
  (parenthesized_expression (name) @error) (conditional_expression (name) @error) (subscript_expression (name) @error)]
  (#any-of? @error "else" "elseif" "if" "for" "foreach" "while" "do" "switch" "case" "return" "break" "continue" "catch" "try"
    "finally" "class" "function" "new" "public" "protected" "private" "as" "endif" "endforeach" "instanceof" "use" "throw")
  (#set! message "A keyword cannot stand here"))
((formal_parameters (_ name: (_) @_first) (_ name: (_) @error)) (#eq? @_first @error) (#set! message "Two parameters have one name"))
((formal_parameters (variadic_parameter) . (_) @error) (#set! message "Only the last parameter can be variadic"))
([(formal_parameters "(" . "," @error) (array_creation_expression "[" . "," @error)] (#set! message "A comma with nothing before it"))
((assignment_expression left: [(function_call_expression) (member_call_expression) (scoped_call_expression)] @error)
  (#set! message "A call cannot be assigned to"))
((interface_declaration body: (_ (method_declaration body: (_) @error))) (#set! message "A method of an interface has no body"))
((method_declaration (abstract_modifier) body: (_) @error) (#set! message "An abstract method has no body"))
((class_declaration body: (_ (method_declaration !body) @error)) (#not-match? @error "(?i)\\babstract\\b")
  (#set! message "A method that is not abstract needs a body"))
((compound_statement (namespace_definition) @error) (#set! message "A namespace stands at the top of the file"))
((_ parameters: (_) body: (_ (namespace_use_declaration) @error)) (#set! message "`use` stands outside functions"))
