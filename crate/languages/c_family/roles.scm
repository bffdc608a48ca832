; Values

[(identifier) (field_identifier) (type_identifier) (true) (false) (null)] @name
(field_expression argument: (_) @object field: (_) @value) @member
[
  (parenthesized_expression (_) @value) (unary_expression argument: (_) @value) (binary_expression (_) @value)
  (pointer_expression argument: (_) @value) (cast_expression value: (_) @value) (conditional_expression (_) @value)
  (subscript_expression argument: (_) @value)
] @compound
(binary_expression operator: ["<" "<=" ">" ">=" "==" "!="]) @comparison

; Calls and functions

(call_expression function: (_) @value) @call
(call_expression arguments: (_ (_) @argument)) @call
(attribute_declaration (attribute name: (_) @value)) @decorator
(attribute_specifier (argument_list (_) @value)) @decorator

(function_definition) @function
(function_definition declarator: [
  (function_declarator parameters: (_) @value) (_ (function_declarator parameters: (_) @value))
  (_ (_ (function_declarator parameters: (_) @value)))
]) @parameters
[
  (parameter_list (_) @value) (parameter_declaration declarator: (_) @value) (pointer_declarator declarator: (_) @value)
  (array_declarator declarator: (_) @value) (function_declarator declarator: (_) @value) (parenthesized_declarator (_) @value)
] @pattern

; Control flow

(return_statement (_)? @value) @return
(break_statement) @break
(if_statement condition: (_) @value) @branch
[(while_statement body: (_) @region.loop) (do_statement body: (_) @region.loop) (for_statement body: (_) @region.loop)] @loop
[
  (while_statement condition: (_ (_) @value @region.loop)) (do_statement condition: (_ (_) @value @region.loop))
  (for_statement condition: (_) @value @region.loop)
] @loop
(for_statement update: (_) @region.loop)
(update_expression argument: (_) @value) @step
(assignment_expression left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="]) @step
((assignment_expression left: (_) @value right: (binary_expression left: (_) @operand)) @step (#eq? @value @operand))

[
  (preproc_include) (preproc_def) (preproc_call) (preproc_if) (preproc_ifdef) (linkage_specification) (declaration)
  (type_definition) (struct_specifier)
] @inert
