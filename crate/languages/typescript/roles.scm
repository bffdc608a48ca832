(type_identifier) @name
[(as_expression . (_) @value) (satisfies_expression . (_) @value) (non_null_expression (_) @value)] @compound
; `<T>x`. It has no kind in TSX, which inherits this file.
(_ . (type_arguments) . (_) @value .) @compound

(function_signature) @function
[(required_parameter pattern: (_) @value) (optional_parameter pattern: (_) @value)] @pattern
