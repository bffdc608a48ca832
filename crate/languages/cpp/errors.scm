(compound_statement (function_definition) @error (#set! message "A function cannot stand in another"))
((parameter_list (optional_parameter_declaration) . (parameter_declaration) @error)
  (#set! message "A parameter with no default cannot follow one that has a default"))
