; Declarations

(function_signature name: (_) @name) @definition.function
(abstract_class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(type_alias_declaration name: (_) @name value: (object_type)? @body) @definition.type
[(internal_module name: (_) @name body: (_)? @body) (module name: (_) @name body: (_)? @body)] @definition.namespace
((ambient_declaration (statement_block) @body) @definition.namespace (#set! name "global"))

; Members

([(method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @definition.method
  (#set! separators ";,"))
(class_body (method_signature name: (_) @_name) @definition.constructor (#eq? @_name "constructor"))
[(method_signature "get") (abstract_method_signature "get")] @definition.getter
[(method_signature "set") (abstract_method_signature "set")] @definition.setter

([(public_field_definition name: (_) @name value: (_)? @value) (property_signature name: (_) @name)] @definition.property
  (#set! separators ";,"))

; The members of a type literal are symbols only where it is the body of an alias.
(object_type [(method_signature) (property_signature)] @definition (#set! skip true))
(type_alias_declaration (object_type [(method_signature) (property_signature)] @definition) (#set! skip false))

(enum_body [(property_identifier) (string)] @name @definition.property (#set! listing with_all))
((enum_assignment name: (_) @name) @definition.property (#set! listing with_all))

; Parts

(_ return_type: [(type_annotation (_) @return_type) (asserts_annotation (_) @return_type) (type_predicate_annotation (_) @return_type)])
(function_type return_type: (_) @return_type)

[(required_parameter pattern: (_) @inner) (optional_parameter pattern: (_) @inner)]
