; What the grammar accepts and the language does not.

(translation_unit [
  (return_statement) (if_statement) (for_statement) (while_statement) (do_statement) (switch_statement) (case_statement)
  (break_statement) (continue_statement) (goto_statement)
] @error (#set! message "A statement cannot stand outside a function"))
([(identifier) (type_identifier) (field_identifier)] @error
  (#any-of? @error "if" "else" "for" "while" "do" "switch" "case" "return" "break" "continue" "goto" "struct" "typedef"
    "static" "const" "enum")
  (#set! message "A keyword cannot stand here"))
((preproc_call directive: (_) @error) (#match? @error "^#\\s*(else|elif|endif)$") (#set! message "It has no `#if`"))
(initializer_list "{" . "," @error (#set! message "A comma with nothing before it"))
