; What the grammar accepts and Bash does not.

([(command . name: (_) @error) (function_definition . name: (_) @error)]
  (#any-of? @error "then" "elif" "else" "fi" "do" "done" "esac" "in" "}" "]]" "if" "while" "until" "for" "case")
  (#set! message "A keyword cannot stand here"))
([(compound_statement) (do_group) (else_clause)] @error (#match? @error "\\A(\\{|do|else)(\\s|#[^\\n]*)*(\\}|done)?\\z")
  (#set! message "A block cannot be empty. `:` does nothing"))
([(if_statement "then" . "fi" @error) (if_statement "then" . [(elif_clause) (else_clause)] @error) (elif_clause "then" @error .)]
  (#set! message "A block cannot be empty. `:` does nothing"))
((heredoc_end) @error (#eq? @error "") (#set! message "The heredoc has no end"))
((command name: (_) @_name (subshell) @error) (#not-eq? @_name "time") (#set! message "A `(` cannot follow a command's name"))
([(program ";;" @error) (compound_statement ";;" @error) (do_group ";;" @error) (if_statement ";;" @error) (else_clause ";;" @error)]
  (#set! message "`;;` only ends an item of `case`"))
([(command_substitution ";;" @error) (subshell ";;" @error)] (#set! message "`;;` only ends an item of `case`"))
((case_item) @error (#match? @error "\\A[^)#]*[^\\\\\\r)]\\r?\\n[^)]*\\)") (#not-match? @error "\\A[^)]*[\"']")
  (#set! message "A pattern cannot go on to the next line"))
((case_item value: (_) @error) (#match? @error "\\A[^(\\\\\"'\\[]*\\)") (#set! message "Unexpected `)`"))
((test_command "[[" (_) @error) (#match? @error "[ \\t](==?|!=|=~|-[a-z]{1,2})[ \\t]*\\r?\\n") (#set! message "The test lacks its operand"))
((test_command "[[") @error (#not-match? @error "(?s)\\A\\[\\[[\\s(\\\\].*[\\s)]\\]\\]\\z") (#set! message "`[[` and `]]` are words of their own"))
((test_command "[[" (binary_expression left: (_) @_left operator: ["=" "==" "!=" "=~"]) @error) (#match? @error "\\A[^\\s\"']+[ \\t]*\\r?\\n")
  (#set! message "The test lacks its operand"))
((function_definition name: (_) @error) (#match? @error "^[(){}\";]") (#set! message "It is no name"))
((expansion (regex) @error) (#match? @error "\\A[^\"'\\\\]*\"[^\"'\\\\]*\\z") (#set! message "A string in the pattern has no end"))
