import { example } from "./example.mjs";

const appended = (action, what, newCode) =>
  example(action, `Appends \`newCode\`, ${what}.`, { newCode }, 'import "./setup";', `import "./setup";\n\n${newCode}`);

export const files = [
  example(
    "create_file",
    "Makes the file and its folders, with `newCode` as its text. Gives `already_exists` if it is there. Later operations of the batch can edit it.",
    { path: "lib/rate.ts", newCode: "export const RATE = 40;\n" },
    {},
    { "lib/rate.ts": "export const RATE = 40;" },
  ),
  example(
    "add_import",
    "`value` is the module, `newCode` names by commas (`a as b`, `type C`), and `name` a default import; with neither, it is an import for side effects. It merges where that is valid, does nothing if present, and else goes after the last import, below a shebang, header and directives. A CommonJS file gets `require`.",
    { value: "react", name: "React" },
    '"use client";\n\nlet a;',
    '"use client";\n\nimport React from "react";\n\nlet a;',
  ),
  example(
    "add_named_import",
    "The same as `add_import`.",
    { value: "./trees", newCode: "oak" },
    'import { ash } from "./trees";',
    'import { ash, oak } from "./trees";',
  ),
  example(
    "remove_import",
    "`value` is the module. With names in `name` or `newCode`, only those go.",
    { value: "./old" },
    'import { a } from "./old";\nimport { b } from "./new";',
    'import { b } from "./new";',
  ),
  example(
    "remove_named_import",
    "`value` is the module, and `name` the binding. The last one takes the declaration with it.",
    { value: "./trees", name: "ash" },
    'import { ash, oak } from "./trees";',
    'import { oak } from "./trees";',
  ),
  example(
    "set_module_specifier",
    "`value` is the old module, and `newCode` the new.",
    { value: "./old", newCode: "./new" },
    'import { a } from "./old";',
    'import { a } from "./new";',
  ),
  example(
    "add_export_declaration",
    "`value` is the module, and `newCode` the names; with none, it is `export *`.",
    { value: "./oak" },
    'export * from "./ash";',
    'export * from "./ash";\nexport * from "./oak";',
  ),
  example(
    "add_named_reexport",
    "The same as `add_export_declaration`.",
    { value: "./trees", newCode: "oak" },
    'export { ash } from "./trees";',
    'export { ash, oak } from "./trees";',
  ),
  appended("add_function", "a whole function", "export function run() {}"),
  appended("add_class", "a whole class", "class Cart {}"),
  appended("add_interface", "a whole interface", "interface Job {}"),
  appended("add_type_alias", "a whole alias", "type Id = string;"),
  appended("add_enum", "a whole enum", "enum Gear { Low }"),
  appended("add_variable", "a declaration with its `const`, `let` or `var`", "const RATE = 40;"),
  example(
    "add_namespace",
    "Appends a namespace called `name`, with `newCode` as its statements.",
    { name: "Geo", newCode: "export const PI = 3;" },
    "let a;",
    "let a;\n\nnamespace Geo {\n  export const PI = 3;\n}",
  ),
  example(
    "insert_text",
    "Puts `newCode` at `value`, which is `after-imports` or `before-exports`; or at `index`: 0 is the top, -1 the end, and n before that statement. At the top, code stays below a shebang, directives and pragmas.",
    { value: "after-imports", newCode: "setup();" },
    'import "./setup";\n\nrun();',
    'import "./setup";\n\nsetup();\n\nrun();',
  ),
  example(
    "organize_imports",
    "Sorts and merges imports, and drops the unused. An import for side effects keeps its place.",
    {},
    'import { z } from "./z";\nimport { b, a, unused } from "./lib";\n\nz(a, b);',
    'import { a, b } from "./lib";\nimport { z } from "./z";\n\nz(a, b);',
  ),
  example(
    "fix_missing_imports",
    "Imports each unbound name that exactly one file of the workspace exports, and lists the rest.",
    {},
    { "a.ts": "price();", "money.ts": "export function price() {}" },
    { "a.ts": 'import { price } from "./money";\n\nprice();' },
  ),
  example(
    "fix_unused",
    "Removes unused imports, and unexported declarations that are unused and have no side effect.",
    {},
    'import { a, b } from "./lib";\n\nconst spare = 1;\n\na();',
    'import { a } from "./lib";\n\na();',
  ),
];
