; Methods. One with no `end` has an expression for its body.

([(method name: (_) @name body: (_)? @body) (singleton_method name: (_) @name body: (_)? @body)] @definition.function
  (#set! in_class method))
[(method "end" @body) (singleton_method "end" @body)] @definition
(singleton_method) @definition.method
(singleton_method object: [(constant) (scope_resolution)] @owner) @definition
(module body: (_ (method) @definition.method))
(singleton_class body: (_ (method) @definition.method))
((method name: (_) @_name) @definition (#eq? @_name "initialize") (#set! in_class constructor))
; `private def …`
(call !receiver arguments: (argument_list . [(method) (singleton_method)] @definition .)) @outer

; Blocks, by their call: `it("adds")`, `task("build")`

((do_block "end" @body) @definition.function (#set! anonymous "<anonymous>"))
(call method: (identifier) @callee block: (do_block) @definition)
(call arguments: (_ . (string) @title) block: (do_block) @definition)
(call arguments: (_ . [(simple_symbol) (constant) (scope_resolution)] @title) block: (do_block) @definition)
(call arguments: (_ . (pair key: (_) @title)) block: (do_block) @definition)
(call !receiver block: (do_block) @definition) @outer

; Classes and modules

(class name: (_) @name "end" @body) @definition.class
(module name: (_) @name "end" @body) @definition.namespace

; Constants, attributes and variables

(assignment left: [(constant) (scope_resolution)] @name) @definition.constant
(assignment left: [(identifier) (global_variable)] @name) @definition.variable
(assignment left: (instance_variable) @name (#set! listing never) (#set! marked in_address)) @definition.variable
(assignment left: (class_variable) @name) @definition.variable
(left_assignment_list (identifier) @name @definition.variable (#set! listing never))
((call !receiver method: (_) @_method arguments: (_ (simple_symbol) @name @definition.property))
  (#set! marked)
  (#any-of? @_method "attr_reader" "attr_writer" "attr_accessor"))
((call !receiver method: (_) @_method arguments: (_ . (simple_symbol) @definition .)) @outer
  (#any-of? @_method "attr_reader" "attr_writer" "attr_accessor"))
(exception_variable (identifier) @name @definition.variable (#set! listing never))

; Parts

(_ parameters: (_) @parameters)
[(optional_parameter name: (_) @inner) (keyword_parameter name: (_) @inner)]
([(splat_parameter name: (_)? @inner) (hash_splat_parameter name: (_)? @inner) (block_parameter name: (_)? @inner)] (#set! rest))
((forward_parameter) @inner.none (#set! rest))
(scope_resolution scope: (_)? @qualifier name: (_) @inner)

([(if condition: (_) @_condition) (if_modifier condition: (_) @_condition)] @epilogue (#match? @_condition "__FILE__"))
