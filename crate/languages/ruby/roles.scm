; Values

[(identifier) (constant) (instance_variable) (class_variable) (global_variable) (self) (true) (false) (nil)] @name
(scope_resolution scope: (_)? @object name: (_) @value) @member
(call receiver: (_) @object method: (_) @value) @member
[
  (parenthesized_statements (_) @value) (unary operand: (_) @value) (binary (_) @value) (conditional (_) @value)
  (element_reference object: (_) @value) (array (_) @value) (in (_) @value) (exception_variable (_) @value)
] @compound
(binary operator: ["<" "<=" ">" ">=" "==" "!="]) @comparison

; Calls and functions. A name that is a statement by itself can only be a call.

(call !receiver method: (_) @value) @call
(call receiver: (_)) @call @value
(call arguments: (_ (_) @argument)) @call
[(body_statement (identifier) @call @value (_)) (do (identifier) @call @value) (then (identifier) @call @value (_))]

[(method) (singleton_method) (lambda)] @function
[(method parameters: (_) @value) (singleton_method parameters: (_) @value) (lambda parameters: (_) @value)] @parameters
[
  (method_parameters (_) @value) (lambda_parameters (_) @value) (block_parameters (_) @value)
  (optional_parameter name: (_) @value) (keyword_parameter name: (_) @value) (splat_parameter name: (_) @value)
  (hash_splat_parameter name: (_) @value) (block_parameter name: (_) @value)
] @pattern

; Control flow

(return (_ (_) @value)?) @return
(break) @break
[
  (if condition: (_) @value) (unless condition: (_) @value) (elsif condition: (_) @value) (if_modifier condition: (_) @value)
  (unless_modifier condition: (_) @value)
] @branch
[
  (while condition: (_) @value @region.loop) (until condition: (_) @value @region.loop)
  (while_modifier condition: (_) @value @region.loop) (until_modifier condition: (_) @value @region.loop)
] @loop
[
  (while body: (_) @region.loop) (until body: (_) @region.loop) (while_modifier body: (_) @region.loop)
  (until_modifier body: (_) @region.loop)
]
(for pattern: (_) @variable value: (_) @iterable body: (_) @region.loop) @loop
((call !receiver method: (_) @_method block: (_) @region.loop) @loop (#eq? @_method "loop"))
((call receiver: (_) @iterable method: (_) @_method block: (_ parameters: (_)? @variable) @region.loop) @loop
  (#match? @_method "^(each(_\\w+)?|\\w+_each|times|upto|downto|step|(flat_|filter_)?map!?|collect!?|select!?|reject!?|reduce|inject|sum)$"))
(operator_assignment left: (_) @value operator: ["+=" "-=" "*=" "/=" ">>=" "<<="]) @step

; Errors

((call !receiver method: (_) @_method arguments: (_ . (_) @value)) @throw (#any-of? @_method "raise" "fail"))
([(then (identifier) @throw) (if_modifier body: (identifier) @throw) (unless_modifier body: (identifier) @throw)] (#eq? @throw "raise"))
(rescue) @handler @region.catch
(rescue exceptions: (_ (_) @value)) @handler
(_ (_) @region.try (rescue))
(rescue_modifier body: (_) @region.try handler: (_) @region.catch @handler)

((call method: (_) @_method) @inert (#any-of? @_method "require" "require_relative"))
(uninterpreted) @inert
