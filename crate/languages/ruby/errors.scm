; What the grammar accepts and Ruby does not.

([
  (call !receiver method: (identifier) @error) (call receiver: (identifier) @error) (pair value: (identifier) @error)
  (scope_resolution scope: (identifier) @error) (optional_parameter (identifier) @error) (keyword_parameter value: (identifier) @error)
  (_ (identifier) @error !method !key !name)
]
  (#any-of? @error "end" "else" "elsif" "when" "then" "do" "ensure" "rescue" "def" "class" "module" "if" "unless" "while" "until"
    "case" "begin" "in" "and" "or" "for")
  (#set! message "A keyword cannot stand here"))
((heredoc_end) @error (#eq? @error "") (#set! message "The heredoc has no end"))
([(method body: (_ [(class) (module)] @error)) (singleton_method body: (_ [(class) (module)] @error))]
  (#set! message "A class or module cannot be defined in a method"))
([(method body: (_ (assignment left: (constant) @error))) (singleton_method body: (_ (assignment left: (constant) @error)))]
  (#set! message "A constant cannot be set in a method"))
((method_parameters (_) @_first (_) @error) (#eq? @_first @error) (#not-match? @error "^_") (#set! message "Two parameters have one name"))
((method_parameters (block_parameter) . (_) @error) (#set! message "The block is the last parameter"))
((method_parameters [(keyword_parameter) (hash_splat_parameter)] . [(identifier) (optional_parameter) (splat_parameter)] @error)
  (#set! message "Keyword parameters come after the others"))
((assignment left: [(self) (nil) (true) (false)] @error) (#set! message "It cannot be assigned to"))
([(body_statement (_) @_before . (else) @error) (begin (_) @_before . (else) @error)] (#not-match? @_before "\\Arescue")
  (#set! message "This `else` has no `if` or `rescue`"))
([(body_statement . (else) @error) (begin . (else) @error)] (#set! message "This `else` has no `if` or `rescue`"))
([(argument_list (_) . (call arguments: (_) @error)) (array (call arguments: (_) @error)) (pair (call arguments: (_) @error))]
  (#not-match? @error "\\A\\(") (#set! message "These arguments need parentheses"))
((argument_list (pair) . (_) @error) (#not-match? @error "\\A(&|\\*\\*|\\.\\.\\.|[\\w?!]+:)|=>|[\"']:")
  (#set! message "Keyword arguments come after the others"))
((argument_list (block_argument) "," @error) (#set! message "The block is the last argument"))
