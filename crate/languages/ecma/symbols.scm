; Declarations

[
  (function_declaration name: (_) @name body: (_) @body)
  (generator_function_declaration name: (_) @name body: (_) @body)
] @definition.function

(class_declaration name: (_) @name body: (_) @body) @definition.class

; Class members and the entries of objects

((method_definition name: (_) @name body: (_) @body) @definition.method (#set! separators ";,"))
(class_body (method_definition name: (_) @_name) @definition.constructor (#eq? @_name "constructor"))
(method_definition "get") @definition.getter
(method_definition "set") @definition.setter
(object (method_definition) @definition (#set! separators ""))

((class_static_block body: (_) @body) @definition.function (#set! name "<static>") (#set! listing with_all))

((pair key: (_) @name value: (_) @value) @definition.property (#set! rule entry))
((shorthand_property_identifier) @name @definition.property (#set! rule entry))

; Variables

(variable_declarator name: (identifier) @name value: (_)? @value) @definition.variable
((variable_declarator name: [(object_pattern) (array_pattern)] @pattern) @definition.variable (#set! listing never))
(lexical_declaration "const" (variable_declarator) @definition.constant)
[
  (lexical_declaration . (variable_declarator name: (identifier)) @definition .)
  (variable_declaration . (variable_declarator name: (identifier)) @definition .)
] @outer
(for_statement (_ (variable_declarator) @definition) (#set! listing never))
(export_statement (_ (variable_declarator) @definition) (#set! listing always))

(object_pattern (_) @element)
(array_pattern (_) @element)

; Assignments, which their rule names

([
  (assignment_expression right: (_) @value)
  (augmented_assignment_expression right: (_) @value)
] @definition.property (#set! name "") (#set! rule assignment))
[(assignment_expression left: (identifier)) (augmented_assignment_expression left: (identifier))] @definition.variable
; The `b` of `a = b = …` is not `a.b`.
((assignment_expression right: (assignment_expression)) @definition (#set! owns false))

; The default export

((export_statement value: (_) @value) @definition.constant (#set! name "default") (#set! rule default_export))
(export_statement value: (_ name: (_) @name body: (_))) @definition
((export_statement "default") @alias (#set! address "default"))

; Values, which are symbols of their own unless a declaration names them

((arrow_function body: (_) @body) @definition.arrow_function (#set! anonymous "<anonymous>") (#set! rule callback))
([
  (function_expression name: (_)? @name body: (_) @body)
  (generator_function name: (_)? @name body: (_) @body)
] @definition.function (#set! anonymous "<anonymous>") (#set! rule callback))
((class name: (_)? @name body: (_) @body) @definition.class (#set! anonymous "<anonymous>") (#set! rule callback))
((object) @definition @body (#set! anonymous))

; Parts

(_ parameters: (_) @parameters)
(arrow_function parameter: (_) @parameter)
(decorator) @decorator

[(assignment_pattern left: (_) @inner) (object_assignment_pattern left: (_) @inner) (pair_pattern value: (_) @inner)]
(rest_pattern (_) @inner (#set! rest))
