import { example } from "./example.mjs";

export const symbols = [
  example(
    "replace",
    "`newCode` is the declaration or, for an arrow, just the function. The doc comment, decorators and `export` stay unless `newCode` brings its own. The overloads stay unless it brings signatures.",
    { name: "fee", newCode: "function fee(kg: number) {\n  return kg * 55;\n}" },
    "/** In cents. */\nexport function fee() {\n  return 40;\n}",
    "/** In cents. */\nexport function fee(kg: number) {\n  return kg * 55;\n}",
  ),
  example(
    "replace_in_body",
    "`value` is text found once in the symbol, exactly or else ignoring layout; the result says which. `valueEnd` ends a range. `newCode` may be empty.",
    { name: "fee", value: "kg * 40", newCode: "kg * 55" },
    "function fee(kg: number) {\n  return kg * 40;\n}",
    "function fee(kg: number) {\n  return kg * 55;\n}",
  ),
  example(
    "insert_before",
    "Puts `newCode` on lines of its own above the symbol and its comments. In an object, enum or parameter list it adds an item.",
    { name: "fee", newCode: "const RATE = 40;" },
    "// In cents.\nfunction fee() {}",
    "const RATE = 40;\n\n// In cents.\nfunction fee() {}",
  ),
  example(
    "insert_after",
    "As `insert_before`, below the symbol.",
    { name: "Cart.add", newCode: "clear() {}" },
    "class Cart {\n  add() {}\n}",
    "class Cart {\n  add() {}\n  clear() {}\n}",
  ),
  example(
    "remove",
    "Takes the symbol, its comments and one gap of blank lines. Of `const a = 1, b = 2` it takes one name. Of an overload set it takes all, unless `#n` picks one.",
    { name: "old" },
    "let a;\n\n/** Unused. */\nfunction old() {}\n\nlet b;",
    "let a;\n\nlet b;",
  ),
  example(
    "rename",
    "`value` is the new name. Renames the uses in this file by scope, and warns of importers. A name that collides or would be shadowed gives `conflict`.",
    { name: "depth", value: "metres" },
    "const depth = 4;\nconst pool = { depth };",
    "const metres = 4;\nconst pool = { depth: metres };",
  ),
  example(
    "rename_global",
    "As `rename`, through the workspace.",
    { name: "price", value: "cost" },
    { "a.ts": "export function price() {}", "b.ts": 'import { price } from "./a";\n\nprice();' },
    { "a.ts": "export function cost() {}", "b.ts": 'import { cost } from "./a";\n\ncost();' },
  ),
  example(
    "move",
    "`value` is the destination file. Brings the imports that the symbol needs, and updates its importers.",
    { name: "price", value: "money.ts" },
    {
      "a.ts": "export const name = 1;\n\nexport function price() {}",
      "b.ts": 'import { price } from "./a";\n\nprice();',
    },
    {
      "a.ts": "export const name = 1;",
      "b.ts": 'import { price } from "./money";\n\nprice();',
      "money.ts": "export function price() {}",
    },
  ),
  example(
    "unwrap",
    "The body of a function or namespace takes its place. The comment above it stays. Warns of uses of the name, of parameters that the body still uses, and of a `return`.",
    { name: "Geo" },
    "namespace Geo {\n  export const PI = 3;\n}",
    "export const PI = 3;",
  ),
  example(
    "extract_interface",
    "Appends an interface of the class's public instance members, exported if the class is. `value` is its name, by default `I` and the class's. A type that is neither written nor plain from a literal becomes `unknown`, with a warning.",
    { name: "Cart" },
    "class Cart {\n  private ids = [];\n  count = 0;\n  add(id: string) {}\n}",
    "class Cart {\n  private ids = [];\n  count = 0;\n  add(id: string) {}\n}\n\ninterface ICart {\n  count: number;\n  add(id: string): void;\n}",
  ),
  example(
    "set_structure",
    "`newCode` is JSON with ts-morph's structure keys, carried out as the matching actions: `name`, `isAsync`, `isGenerator`, `isExported`, `isDefaultExport`, `isStatic`, `isAbstract`, `isReadonly`, `isConst`, `hasQuestionToken`, `hasOverrideKeyword`, `hasDeclareKeyword`, `scope`, `declarationKind`, `type`, `returnType`, `initializer`, `parameters`, `typeParameters`, `statements`, `extends`, `implements`, `decorators` and `docs`. A list replaces the old list, and `null` removes. `kind` is ignored. Any other key is refused, also the lists of members, which have actions of their own.",
    { name: "load", newCode: '{"isAsync": true, "parameters": [{"name": "id", "type": "string"}]}' },
    "function load() {}",
    "async function load(id: string) {}",
  ),
];
