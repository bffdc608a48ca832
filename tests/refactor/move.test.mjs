import { changes, refuses } from "./projects.mjs";

const move = (name, value = "b.ts", path = "a.ts") => ({ path, action: "move", name, value });

changes(
  "brings its imports and comments, and importers follow",
  {
    "a.ts":
      "import { x, y } from './x.js'\nimport type { T } from 'pkg'\n\n/** Doc. */\nexport function f(t: T) {\n  return x + import('./x.js')\n}\n\nexport const g = () => f(y)\n",
    "x.ts": "export const x = 1, y = 2\n",
    "one.ts": "import { f as h } from './a.js'\n",
    "two.ts": "import { f, g } from './a.js'\nexport { f as k, g as l } from './a.js'\n",
  },
  move("f", "sub/b.ts"),
  {
    "a.ts": "import { y } from './x.js'\nimport { f } from './sub/b.js'\n\nexport const g = () => f(y)\n",
    "sub/b.ts":
      "import { x } from '../x.js'\nimport type { T } from 'pkg'\n\n/** Doc. */\nexport function f(t: T) {\n  return x + import('../x.js')\n}\n",
    "one.ts": "import { f as h } from './sub/b.js'\n",
    "two.ts":
      "import { g } from './a.js'\nimport { f } from './sub/b.js'\nexport { g as l } from './a.js'\nexport { f as k } from './sub/b.js'\n",
  },
);
changes("what stays behind is exported", { "a.ts": "const rate = 2;\n\nexport const f = () => rate;\n" }, move("f"), {
  "a.ts": "export const rate = 2;\n",
  "b.ts": 'import { rate } from "./a";\n\nexport const f = () => rate;\n',
});
changes(
  "a cycle is reported",
  { "a.ts": "const rate = 2;\nconst f = () => rate;\nexport const g = () => f();\n" },
  move("f"),
  {
    "a.ts": 'import { f } from "./b";\n\nexport const rate = 2;\nexport const g = () => f();\n',
    "b.ts": 'import { rate } from "./a";\n\nexport const f = () => rate;\n',
  },
  [/import each other/],
);
changes(
  "into a file that imported it, before its first use",
  {
    "a.ts": "export class A {}\nexport const z = 1;\n",
    "b.ts": 'import { A } from "./a";\n\nexport class B extends A {}\n',
  },
  move("A"),
  { "a.ts": "export const z = 1;\n", "b.ts": "export class A {}\n\nexport class B extends A {}\n" },
);
changes(
  "into the file that it imports from",
  { "a.ts": 'import { n } from "./b";\n\nexport const m = n;\nexport const z = 1;\n', "b.ts": "export const n = 1;\n" },
  move("m"),
  { "a.ts": "export const z = 1;\n", "b.ts": "export const n = 1;\n\nexport const m = n;\n" },
);
changes(
  "a barrel goes on exporting it",
  { "a.ts": "export type T = 1;\n", "index.ts": 'export * from "./a";\n' },
  move("T"),
  {
    "a.ts": "export {};\n",
    "b.ts": "export type T = 1;\n",
    "index.ts": 'export * from "./a";\nexport type { T } from "./b";\n',
  },
);
changes(
  "a namespace import keeps a re-export",
  { "a.ts": "export const z = 1;\nexport function f() {}\n", "c.ts": 'import * as a from "./a";\na.f();\n' },
  move("f"),
  { "a.ts": 'export const z = 1;\n\nexport { f } from "./b";\n', "b.ts": "export function f() {}\n" },
);
changes(
  "overloads and an export list",
  { "a.ts": "function f(a: 1): void;\nfunction f(a: any) {}\nconst z = 1;\nexport { f, z };\n" },
  move("f"),
  { "a.ts": "const z = 1;\nexport { z };\n", "b.ts": "export function f(a: 1): void;\nexport function f(a: any) {}\n" },
);
changes("one of two variables", { "a.ts": "export const x = 1, y = 2;\n" }, move("y"), {
  "a.ts": "export const x = 1;\n",
  "b.ts": "export const y = 2;\n",
});
changes(
  "a default export",
  { "a.ts": "export const z = 1;\nexport default function f() {}\n", "c.ts": 'import g, { z } from "./a";\n' },
  move("f"),
  {
    "a.ts": "export const z = 1;\n",
    "b.ts": "export default function f() {}\n",
    "c.ts": 'import { z } from "./a";\nimport g from "./b";\n',
  },
);
changes(
  "an alias stays an alias",
  {
    "tsconfig.json": '{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
    "src/x/a.ts": "export const z = 1;\nexport const f = 1;\n",
    "c.ts": 'import { f } from "@/x/a";\n',
  },
  move("f", "src/y/b.ts", "src/x/a.ts"),
  {
    "src/x/a.ts": "export const z = 1;\n",
    "src/y/b.ts": "export const f = 1;\n",
    "c.ts": 'import { f } from "@/y/b";\n',
  },
);
changes(
  "a new file takes the source's line endings",
  { "a.ts": 'import { x } from "x";\r\n\r\nexport const z = 1;\r\nexport const f = x;\r\n' },
  move("f"),
  { "a.ts": "export const z = 1;\r\n", "b.ts": 'import { x } from "x";\r\n\r\nexport const f = x;\r\n' },
);
changes(
  "CommonJS by a list",
  {
    "a.js": 'const fs = require("fs");\n\nfunction f() { return fs; }\nconst z = 1;\n\nmodule.exports = { f, z };\n',
    "c.js": 'const { f, z } = require("./a");\n',
  },
  move("f", "b.js", "a.js"),
  {
    "a.js": "const z = 1;\n\nmodule.exports = { z };\n",
    "b.js": 'const fs = require("fs");\n\nfunction f() { return fs; }\n\nmodule.exports = { f };\n',
    "c.js": 'const { z } = require("./a");\nconst { f } = require("./b");\n',
  },
);
changes(
  "CommonJS by assignment",
  { "a.js": "exports.z = 1;\nexports.f = function () {};\n", "c.js": 'const a = require("./a");\na.f();\n' },
  move("exports.f", "b.js", "a.js"),
  { "a.js": 'exports.z = 1;\n\nmodule.exports.f = require("./b").f;\n', "b.js": "exports.f = function () {};\n" },
);

changes(
  "into a file that passed it on",
  { "a.ts": "export const z = 1;\nexport const f = 1;\n", "b.ts": 'import { f } from "./a";\nexport { f };\n' },
  move("f"),
  { "a.ts": "export const z = 1;\n", "b.ts": "export const f = 1;\n" },
);
changes(
  "a cycle through a third file is reported",
  {
    "a.ts": 'import { C } from "./c";\nexport class A extends C {}\n',
    "b.ts": "export const b = 1;\n",
    "c.ts": 'import { b } from "./b";\nexport class C {}\n',
  },
  move("A"),
  null,
  [/b\.ts now reads `C` while it loads/],
);

changes(
  "into a file that has an alias for it",
  {
    "a.ts": "export const z = 1;\nexport const f = 1;\n",
    "b.ts": 'import { f as g } from "./a";\n\nexport const h = g;\n',
  },
  move("f"),
  { "a.ts": "export const z = 1;\n", "b.ts": "export const f = 1;\n\nexport const h = f;\n" },
);

const F = { "a.ts": "export function f() {}\n" };
refuses("a name that the destination has", { ...F, "b.ts": "export const f = 1;\n" }, move("f"), "conflict", "b.ts:1");
refuses(
  "a need that means something else there",
  { "a.ts": "const n = 1;\nexport const f = () => n;\n", "b.ts": "export const n = 2;\n" },
  move("f"),
  "conflict",
  "`n`",
);
refuses(
  "code that assigns what stays",
  { "a.ts": "let n = 1;\nexport const f = () => n++;\n" },
  move("f"),
  "conflict",
  "assigns",
);
refuses("a variable that is assigned", { "a.ts": "export let n = 1;\nn = 2;\n" }, move("n"), "conflict");
refuses(
  "a cycle that would fail on load",
  { "a.ts": "const n = 1;\nconst m = n + 1;\nexport const f = () => m;\n" },
  move("m"),
  "conflict",
  "Move `n` first",
);
refuses("a method", { "a.ts": "export class A { f() {} }\n" }, move("A.f"), "unsupported_action");
refuses("its own file", F, move("f", "./a.ts"), "invalid_input");
refuses("another language", F, move("f", "b.py"), "unsupported_language");
refuses("out of the workspace", F, move("f", "../b.ts"), "outside_workspace");
refuses("types into JavaScript", { "a.ts": "export function f(a: number) {}\n" }, move("f", "b.js"), "syntax_error");
refuses("into CommonJS", F, move("f", "b.cjs"), "conflict");
changes(
  "a variable that holds another file's export moves, and the export stays",
  {
    "m.js": "exports.x = function () {};\n",
    "a.js": 'const x = require("./m").x;\n\nx();\n',
  },
  move("x", "b.js", "a.js"),
  {
    "a.js": 'const { x } = require("./b");\n\nx();\n',
    "b.js": 'const x = require("./m").x;\n\nmodule.exports = { x };\n',
  },
);
