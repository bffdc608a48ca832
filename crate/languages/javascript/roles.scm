; A component is a call, and an HTML tag is none.
([(jsx_opening_element name: (_) @value) (jsx_self_closing_element name: (_) @value)] @call (#match? @value "\\p{Lu}"))
