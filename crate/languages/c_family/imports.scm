(preproc_include path: (_) @import.source) @import

; The guard's own macro, and those that choose what the system's headers declare.
((preproc_def name: (_) @_name) @preamble (#match? @_name "^_|_H(PP|H|XX)?_*$|_INCLUDED_*$|^WIN32_LEAN_AND_MEAN$|^NOMINMAX$"))
(preproc_def !value) @preamble
((preproc_call argument: (_) @_argument) @preamble (#match? @_argument "^once"))
(identifier) @preamble
(unary_expression) @preamble
