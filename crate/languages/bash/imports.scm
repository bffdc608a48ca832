((command name: (_) @_command . argument: (_) @import.source) @import (#any-of? @_command "source" "."))

((command name: (_) @_command) @preamble (#any-of? @_command "set" "shopt"))
