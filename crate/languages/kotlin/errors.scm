; What the grammar accepts and Kotlin does not.

((identifier) @error
  (#any-of? @error "else" "val" "var" "fun" "if" "for" "while" "when" "return" "object" "try" "in" "is" "as" "package" "throw")
  (#set! message "A keyword cannot be a name"))
((string_literal (string_content) @error) (#match? @error "\\n") (#set! message "A string ends on its line"))
([(import (_) @error) (package_header (_) @error)] (#match? @error "\\n") (#set! message "The name is cut short"))
((source_file [
  (identifier) (navigation_expression) (call_expression) (infix_expression) (binary_expression) (assignment) (if_expression)
  (for_statement) (while_statement) (return_expression) (string_literal) (lambda_literal) (when_expression) (try_expression)
] @error) (#set! except_extension kts) (#set! message "A statement cannot stand outside a function"))
((class_declaration (enum_class_body (enum_entry) @error)) @_class (#not-match? @_class "\\benum\\s")
  (#set! message "Only an enum class has entries"))
([(property_declaration (modifiers (class_modifier) @error)) (function_declaration (modifiers (class_modifier) @error))]
  (#set! message "Only a class can have this modifier"))
