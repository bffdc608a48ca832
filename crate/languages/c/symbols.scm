((variadic_parameter) @inner.none (#set! rest))
