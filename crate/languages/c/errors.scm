(function_definition body: (_ (function_definition) @error) (#set! message "A function cannot stand in another"))
