; Functions and classes

((function_definition name: (_) @name body: (_) @body) @definition.function (#set! in_class method) (#set! rule definition))
((class_definition name: (_) @name body: (_) @body) @definition.class (#set! rule definition))
(decorated_definition definition: (_) @wrapped) @definition

((decorated_definition (decorator [(identifier) @_name (attribute attribute: (_) @_name)]) (function_definition)) @definition
  (#eq? @_name "overload") (#set! signature))
((decorated_definition (decorator [(identifier) @_name (attribute attribute: (_) @_name)]) (function_definition)) @definition
  (#eq? @_name "setter") (#set! in_class setter))
((decorated_definition
  (decorator [
    (identifier) @_name
    (attribute attribute: (_) @_name)
    (call function: [(identifier) @_name (attribute attribute: (_) @_name)])
  ])
  (function_definition)) @definition
  (#any-of? @_name "property" "cached_property" "abstractproperty" "getter") (#set! in_class getter))
((function_definition name: (_) @_name) @definition (#eq? @_name "__init__") (#set! in_class constructor))

; An enum or a protocol is a class that the `target` of that name finds too.
((class_definition superclasses: (argument_list [(identifier) @_base (attribute attribute: (_) @_base)])) @definition
  (#any-of? @_base "Enum" "IntEnum" "StrEnum" "Flag" "IntFlag") (#set! binding enum))
((class_definition superclasses: (argument_list [
    (identifier) @_base
    (attribute attribute: (_) @_base)
    (subscript value: [(identifier) @_base (attribute attribute: (_) @_base)])
  ])) @definition
  (#any-of? @_base "Protocol" "TypedDict") (#set! binding interface))

((lambda body: (_) @body) @definition.arrow_function (#set! anonymous "<lambda>"))

(type_alias_statement left: (_) @name) @definition.type

; Assignments

((expression_statement . (assignment left: (attribute attribute: (_) @name))) @definition.property
  (#set! listing never) (#set! owns false) (#set! rule attribute))
((expression_statement . (assignment left: (identifier) @name right: (_)? @value)) @definition.variable
  (#set! in_class property) (#set! rule assignment))
((expression_statement
  . [(assignment left: [(pattern_list) (tuple_pattern) (list_pattern)]) (assignment right: (assignment))] @pattern)
  @definition.variable @outer (#set! listing always) (#set! in_class property) (#set! rule assignment))

(assignment left: (_) @element)
(assignment right: (assignment) @element)
[(pattern_list (_) @element) (tuple_pattern (_) @element) (list_pattern (_) @element) (list_splat_pattern (_) @element)]

; Parts

(_ parameters: (_) @parameters)
(function_definition return_type: (_) @return_type)
(decorator) @decorator

[(typed_parameter . (_) @inner) (default_parameter name: (_) @inner) (typed_default_parameter name: (_) @inner)]
([(list_splat_pattern (_) @inner) (dictionary_splat_pattern (_) @inner)] (#set! rest))
[(keyword_separator) (positional_separator)] @inner.none
[(type (_) @inner) (generic_type . (_) @inner)]
