import assert from "node:assert/strict";
import { test } from "node:test";
import { editsOf } from "../support/edits.mjs";
import { assertFails, inMemory } from "../support/workspace.mjs";
import { changes, refuses } from "./projects.mjs";

const missing = { path: "a.ts", action: "fix_missing_imports" };
const unused = { action: "fix_unused" };
const { edits } = editsOf("a.ts");

changes(
  "missing: imports what one file exports, and lists the rest",
  {
    "a.ts": "export const n: T = f(new Cart(), twice, nowhere, console, DEV);\n",
    "lib/f.ts": "export function f() {}\nexport type T = 1;\nexport const twice = 1;\n",
    "lib/index.ts": 'export { f } from "./f";\n',
    "cart.ts": "export default class Cart {}\nexport const twice = 2, console = 3;\n",
    "env.d.ts": "declare const DEV: boolean;\n",
  },
  missing,
  {
    "a.ts":
      'import { T, f } from "./lib/f";\nimport Cart from "./cart";\n\nexport const n: T = f(new Cart(), twice, nowhere, console, DEV);\n',
  },
  [/`twice` \(a\.ts:1\).*cart\.ts and lib\/f\.ts/, /`nowhere`/],
);
changes(
  "missing: as the compiler demands",
  {
    "tsconfig.json": '{"compilerOptions":{"module":"NodeNext","verbatimModuleSyntax":true}}',
    "a.ts": "let t: T;\n",
    "t.ts": "export type T = 1;\n",
  },
  missing,
  { "a.ts": 'import type { T } from "./t.js";\n\nlet t: T;\n' },
);
changes(
  "missing: in CommonJS",
  { "a.js": "exports.n = f();\n", "f.js": "exports.f = () => 1;\n" },
  { ...missing, path: "a.js" },
  { "a.js": 'const { f } = require("./f");\n\nexports.n = f();\n' },
);
changes(
  "missing: another package by its name",
  {
    "a.ts": "f();\n",
    "p/package.json": '{"name":"p"}',
    "p/index.ts": 'export * from "./f";\n',
    "p/f.ts": "export const f = 1;\n",
  },
  missing,
  { "a.ts": 'import { f } from "p";\n\nf();\n' },
);
refuses("missing: no such file", {}, missing, "not_found");

edits(
  "unused: chains, cycles and locals",
  'import { a, b } from "m";\nimport "e";\n\nconst x = a, y = 2;\nfunction p() { q(x); }\nfunction q() { p(); }\ntype T = 1;\n\nexport function f() {\n  const l = 1;\n  return b;\n}\n',
  unused,
  'import { b } from "m";\nimport "e";\n\nexport function f() {\n  return b;\n}\n',
);
const EFFECTS =
  "const a = f(), b = new X(), c = o.p, [d] = o;\n@dec class A {}\nclass B { static x = f(); }\nconst e = 1;\nexport { e };\nexport function g(unused) {}\n";
edits("unused: what may have an effect stays", EFFECTS, unused, EFFECTS);
changes(
  "unused: a global that another script uses stays",
  { "a.js": "function used() {}\nfunction idle() {}\n", "b.js": "used();\n" },
  { path: "a.js", ...unused },
  { "a.js": "function used() {}\n" },
);

test("unused: code that someone else changed is not removed", async (t) => {
  const { ws, write, read } = await inMemory(t, { "a.ts": "export {};\nfunction f() {}\n" });
  await ws.call("read_code", { path: "a.ts" });
  write({ "a.ts": "export {};\nfunction f() { work(); }\n" });
  assertFails(await ws.call("ast_edit", { path: "a.ts", ...unused }), "stale");
  assert.match(read("a.ts"), /work/);
});
