; What the grammar accepts and Go does not.

((source_file) @error (#not-match? @error "\\A\\s*\\z|(?m)(^|\\*/)\\W?\\s*package\\s")
  (#set! message "A file begins with its `package` clause"))
((source_file (_) . (package_clause) @error) (#set! message "The `package` clause comes first, and only once"))
((source_file [(const_declaration) (var_declaration) (type_declaration) (function_declaration) (method_declaration)]
  . (import_declaration) @error)
  (#set! message "Imports come before all other declarations"))
((source_file [(expression_statement) (send_statement) (inc_statement) (dec_statement) (assignment_statement)
  (short_var_declaration) (return_statement) (go_statement) (defer_statement) (if_statement) (for_statement)
  (expression_switch_statement) (type_switch_statement) (select_statement) (labeled_statement) (fallthrough_statement)
  (break_statement) (continue_statement) (goto_statement) (block) (empty_statement)] @error)
  (#set! message "A statement cannot stand outside a function"))

([(go_statement (_) @error) (defer_statement (_) @error)]
  (#not-match? @error "(?s)^[^(].*\\)$|^\\(.*\\).*\\(.*\\)$")
  (#set! message "`go` and `defer` take a call"))
([(expression_switch_statement (_ (statement_list) @last) . (_) @error)
  (type_switch_statement (_ (statement_list) @last) . (_) @error)
  (select_statement (_ (statement_list) @last) . (_) @error)]
  (#not-match? @last "[\\n;:]\\z")
  (#set! message "A case begins on a line of its own"))
((parameter_list (_ name: (_)) . (_ !name) @error .) (#set! message "Either all parameters have names, or none has"))
((parameter_list (_ !name type: [(qualified_type) (pointer_type) (slice_type) (array_type) (map_type) (function_type)
  (channel_type) (generic_type) (interface_type) (struct_type)]) @error (_ name: (_)))
  (#set! message "Either all parameters have names, or none has"))
([(parameter_list "(" . "," @error) (literal_value "{" . "," @error)] (#set! message "A comma with nothing before it"))
((argument_list (variadic_argument) . (_) @error) (#set! message "Only the last argument can have `...`"))
((range_clause left: (_ (_) (_) (_) @error)) (#set! message "`range` gives at most two values"))
((escape_sequence) @error (#not-match? @error "^.([abfnrtvxuU\\\\\"]|[0-3][0-7]{2})") (#set! message "Unknown escape"))
