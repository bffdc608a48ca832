(using_directive name: (_)? @import.alias (_) @import.source .) @import
