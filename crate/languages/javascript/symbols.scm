((field_definition property: (_) @name value: (_)? @value) @definition.property (#set! separators ";,"))
(method_definition "static get") @definition.getter
(using_declaration . (variable_declarator name: (identifier)) @definition .) @outer
