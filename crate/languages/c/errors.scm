(function_definition body: (_ (function_definition) @error) (#set! message "A function cannot stand in another"))
((declaration type: (macro_type_specifier name: (_) @_name) @error)
  (#not-match? @_name "^_*[A-Z][A-Z0-9_]*$|typeof|^_Atomic$") (#set! message "Expected `;`"))
