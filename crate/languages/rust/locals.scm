[(identifier) (type_identifier) (field_identifier) (shorthand_field_identifier)] @reference
[(attribute_item) (inner_attribute_item) (lifetime) (label)] @ignore

; Items. Those of a block are seen in all of it.

(mod_item name: (_) @scope_name) @scope.namespace
[
  (struct_item name: (_) @scope_name) (union_item name: (_) @scope_name) (enum_item name: (_) @scope_name)
  (trait_item name: (_) @scope_name)
] @scope.type
(impl_item type: (_) @scope_name (#set! reopens)) @scope.type
[(struct_item) (union_item) (enum_item) (trait_item) (impl_item) (type_item)] @scope.type_parameters
[(type_parameter name: (_) @definition) (const_parameter name: (_) @definition)]
[(impl_item trait: (_) @base) (trait_item bounds: (_ (_) @base))]
(block [(function_item name: (_) @declarator) (const_item name: (_) @declarator) (static_item name: (_) @declarator)])

; What a type holds is never named bare, and a field may have the name of a method.
(field_declaration name: (_) @declarator type: (_) @type (#set! namespace field))
(enum_variant name: (_) @scope_name body: (field_declaration_list) (#set! namespace member)) @scope.type
(enum_variant name: (_) @declarator (#set! namespace member))
([
  (impl_item body: (_ (_ name: (_) @own return_type: (_)? @type))) (trait_item body: (_ (_ name: (_) @own return_type: (_)? @type)))
] (#set! namespace member))
[
  (function_item name: (_) @declarator return_type: (_)? @type) (function_signature_item name: (_) @declarator)
  (const_item name: (_) @declarator type: (_) @type) (static_item name: (_) @declarator type: (_) @type)
  (type_item name: (_) @declarator type: (_) @type)
]
(macro_definition name: (_) @declarator (#set! namespace macro))
([(macro_invocation macro: (identifier) @use) (token_tree (identifier) @use . "!" . (token_tree))] (#set! namespace macro))

; Variables. Each `let` opens a scope for the rest of its block.

[(function_item) (function_signature_item) (closure_expression)] @scope.function
[(block) (function_type) (if_expression) (while_expression) (for_expression) (match_arm)] @scope.block
((let_declaration) @scope.block (#set! continues))
(if_expression alternative: (_) @outside)
([(let_declaration pattern: (_) @definition) (let_condition pattern: (_) @definition)] @after (#not-match? @definition "^[A-Z]\\w*$"))
(let_declaration pattern: (identifier) @typed value: (_) @type)
(let_declaration pattern: (identifier) @typed type: (_) @type)
(for_expression pattern: (_) @definition value: (_) @after)
[(parameter pattern: (_) @definition type: (_) @type) (closure_parameters (_) @definition)]
([(match_pattern . (_) @definition !condition) (match_pattern . (_) @definition condition: (_))]
  (#not-match? @definition "^[A-Z]\\w*$"))
([
  (tuple_pattern (_) @element) (slice_pattern (_) @element) (tuple_struct_pattern type: (_) (_) @element)
  (struct_pattern (field_pattern) @element) (field_pattern pattern: (_) @element) (field_pattern name: (_) @element !pattern)
  (or_pattern (_) @element) (captured_pattern (_) @element) (ref_pattern (_) @element) (mut_pattern (_) @element)
  (reference_pattern (_) @element)
] (#not-match? @element "^[A-Z]\\w*$"))

; Paths. One that begins in lower case names a module, whatever variable has that name.

([(self) (identifier) (type_identifier)] @self (#any-of? @self "self" "Self"))
(super) @parent
([
  (scoped_identifier path: (identifier) @member @tag) (scoped_type_identifier path: (identifier) @member @tag)
  (scoped_use_list path: (identifier) @member @tag) (use_wildcard (identifier) @member @tag)
  (token_tree (identifier) @member @tag . "::")
] (#not-match? @tag "^[A-Z]"))
([
  (scoped_identifier path: (_) @object name: (_) @member @like) (scoped_type_identifier path: (_) @object name: (_) @member @like)
  (scoped_use_list path: (_) @object list: (_ (identifier) @member)) (token_tree (_) @object . "::" . (identifier) @member)
] (#not-match? @object "(^|::)[A-Z<]|^(self|crate)$"))
([
  (scoped_identifier path: (_) @object name: (_) @member @like) (scoped_type_identifier path: (_) @object name: (_) @member @like)
  (scoped_use_list path: (_) @object list: (_ (identifier) @member)) (token_tree (_) @object . "::" . (identifier) @member)
] (#match? @object "(^|::)[A-Z<]") (#set! namespace member))
[(scoped_identifier path: (self) name: (_) @tag @like) (scoped_type_identifier path: (self) name: (_) @tag @like)]
[
  (scoped_identifier path: (crate) name: (_) @maybe) (scoped_type_identifier path: (crate) name: (_) @maybe)
  (scoped_use_list path: (crate) list: (_ (identifier) @maybe)) (token_tree (crate) . "::" . (identifier) @maybe)
]
(type_binding name: (_) @member (#set! namespace member))

; Fields and methods

([
  (field_expression value: (_) @object field: (field_identifier) @member @like)
  (struct_expression name: (_) @object body: (_ (field_initializer field: (field_identifier) @member)))
  (struct_pattern type: (_) @object (field_pattern name: (field_identifier) @member))
  (token_tree (_) @object . "." . (identifier) @member)
] (#set! namespace field))
(token_tree (identifier) @member . ":" (#set! namespace field))
([
  (call_expression function: (field_expression value: (_) @object field: (field_identifier) @member))
  (generic_function function: (field_expression value: (_) @object field: (field_identifier) @member))
] (#set! namespace member) (#set! final))
(token_tree (_) @object . "." . (identifier) @member . (token_tree) @_arguments
  (#match? @_arguments "^\\(") (#set! namespace member))
([
  (struct_expression name: (_) @object body: (_ (shorthand_field_initializer (identifier) @shorthand)))
  (struct_pattern type: (_) @object (field_pattern name: (shorthand_field_identifier) @shorthand) @item)
] (#set! key field))
((token_tree (identifier) @object . (token_tree ["{" ","] . (identifier) @shorthand . ["," "}"]) @_fields)
  (#match? @object "^[A-Z][a-z]") (#match? @_fields "^\\{") (#not-match? @_fields "\\.\\.\\w") (#set! key field))
[
  (parenthesized_expression (_) @like) (reference_expression value: (_) @like) (unary_expression "*" (_) @like)
  (call_expression function: (_) @like) (generic_function function: (_) @like) (struct_expression name: (_) @like)
  (generic_type type: (_) @like) (generic_type_with_turbofish type: (_) @like)
]

; A format string names variables. In another macro's string, such a name may be only text.

(token_tree (_ (string_content) @template) (#set! names "\\{\\{|\\{(\\w+)[:}]") (#set! maybe))
((_ (_) @_macro . (token_tree . (_ (string_content) @template)))
  (#match? @_macro "(^|::)(e?print(ln)?|format(_args)?|panic|todo|unimplemented|unreachable|anyhow|bail|trace|debug|info|warn|error)$")
  (#set! names "\\{\\{|\\{(\\w+)(?::[^{}]*?(\\w+)\\$)?[:}.]?") (#set! final))
((_ (_) @_macro . (token_tree "," . (_ (string_content) @template)) @_arguments)
  (#match? @_macro "(^|::)(write(ln)?|(debug_)?assert|ensure)$") (#match? @_arguments "^[^\"]*\"(\\\\.|[^\"\\\\])*\"[^\"]*$")
  (#set! names "\\{\\{|\\{(\\w+)(?::[^{}]*?(\\w+)\\$)?[:}.]?") (#set! final))
((_ (_) @_macro . (token_tree "," "," . (_ (string_content) @template)))
  (#match? @_macro "assert_(eq|ne)$")
  (#set! names "\\{\\{|\\{(\\w+)(?::[^{}]*?(\\w+)\\$)?[:}.]?") (#set! final))
