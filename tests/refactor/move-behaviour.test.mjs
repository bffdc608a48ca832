// Moved code behaves as before, or a warning names the place.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertOk, onDisk } from "../support/workspace.mjs";
import { changes, refuses } from "./projects.mjs";

const move = (name, value = "b.js", path = "a.js") => ({ path, action: "move", name, value });
const moveTs = (name, value = "b.ts", path = "a.ts") => move(name, value, path);
const ESM = { "package.json": '{"type":"module"}' };
const PRINT_X = 'import { x } from "./a.js";\nconsole.log(await x());\n';

/** `main.js` must print the same after the move, which must give no warning. */
function runs(title, files, operation) {
  test(title, async (t) => {
    const { ws, root } = await onDisk(t, files);
    const output = () => execFileSync(process.execPath, ["main.js"], { cwd: root, encoding: "utf8" });
    const before = output();
    const result = assertOk(await ws.call("ast_edit", operation));
    assert.deepEqual(result.warnings, []);
    assert.equal(output(), before);
  });
}

runs(
  "a loop that fills the value still runs",
  {
    ...ESM,
    "a.js": "export const x = [];\nfor (const n of [1, 2]) x.push(n);\n",
    "main.js": 'import { x } from "./a.js";\nconsole.log(x);\n',
  },
  move("x"),
);
runs(
  "a function that fills the value still runs",
  {
    "a.js": "const x = {};\nfunction fill() { x.n = 1; }\nfill();\nmodule.exports = { x };\n",
    "main.js": 'const { x } = require("./a");\nconsole.log(x);\n',
  },
  move("x"),
);
runs(
  "an initialiser with a side effect still runs",
  {
    ...ESM,
    "all.js": "export const all = [];\nexport function enrol(name) { all.push(name); return name; }\n",
    "a.js": 'import { enrol } from "./all.js";\nexport const x = enrol("x");\nexport const y = 1;\n',
    "main.js": 'import { y } from "./a.js";\nimport { all } from "./all.js";\nconsole.log(y, all);\n',
  },
  move("x"),
);
runs(
  "a polyfill and the source's own effects still run",
  {
    ...ESM,
    "fill.js": "globalThis.one = 1;\n",
    "a.js": 'import "./fill.js";\nglobalThis.two = 2;\nexport const x = () => one + two;\n',
    "main.js": PRINT_X,
  },
  move("x", "lib/b.js"),
);
runs(
  "paths from a URL",
  {
    ...ESM,
    "data/n.js": "export default 1;\n",
    "a.js":
      'export const x = async (n = "n") => [new URL("data/n.js", import.meta.url).href, new URL(".", import.meta.url).href,\n' +
      '  new URL(`../${n}`, import.meta.url).href, import.meta.resolve("./data/n.js"), (await import("./data/" + n + ".js")).default];\n',
    "main.js": PRINT_X,
  },
  move("x", "lib/deep/b.js"),
);
runs(
  "paths from __dirname, and strict mode",
  {
    "src/n.js": "module.exports = 1;\n",
    "src/a.js":
      '"use strict";\nconst path = require("path");\nfunction x(n = "n") {\n  return [path.join(__dirname, "n"), path.resolve(__dirname + "/n"), path.resolve(`${__dirname}/n`),\n' +
      '    require.resolve("./n"), require(`./${n}`), this];\n}\nmodule.exports = { x };\n',
    "main.js": 'const { x } = require("./src/a");\nconsole.log(x());\n',
  },
  move("x", "lib/b.js", "src/a.js"),
);
runs(
  "a require that stays behind resolves from there",
  {
    ...ESM,
    "n.json": "1",
    "a.js":
      'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\nexport const x = () => require("./n.json");\n',
    "main.js": PRINT_X,
  },
  move("x", "lib/b.js"),
);
runs(
  "a variable that holds a package",
  {
    "a.js": 'var parse = require("path");\nmodule.exports = { sep: () => parse.sep };\n',
    "main.js": 'console.log(require("./a").sep());\n',
  },
  move("parse"),
);

changes(
  "its setup goes with it",
  {
    "a.js": "export function A() {}\n\nA.prototype.f = () => 1;\nexport const z = 1;\nA.n = 2; // Why.\n",
  },
  move("A"),
  {
    "a.js": "export const z = 1;\n",
    "b.js": "export function A() {}\n\nA.prototype.f = () => 1;\n\nA.n = 2; // Why.\n",
  },
);
changes(
  "a pure initialiser leaves no import",
  { "a.ts": 'import { z } from "zod";\n\nexport const s = z.object({});\nexport const n = 1;\n' },
  moveTs("s"),
  { "a.ts": "export const n = 1;\n", "b.ts": 'import { z } from "zod";\n\nexport const s = z.object({});\n' },
);
changes(
  "directives and pragmas, with CRLF",
  {
    "a.jsx":
      '/** @jsx m.h */\r\n"use client";\r\nimport m from "m";\r\nexport const A = () => <a />;\r\nexport const z = 1;\r\n',
  },
  move("A", "b.jsx", "a.jsx"),
  {
    "a.jsx": '/** @jsx m.h */\r\n"use client";\r\nexport const z = 1;\r\n',
    "b.jsx": '/** @jsx m.h */\r\n"use client";\r\n\r\nimport m from "m";\r\n\r\nexport const A = () => <a />;\r\n',
  },
);
changes(
  "the automatic runtime needs no React",
  {
    "base.json": '{"compilerOptions":{"jsx":"react-jsx"}}',
    "tsconfig.json": '{"extends":"./base.json"}',
    "a.tsx": 'import React from "react";\nexport const A = () => <a />;\nexport const v = React.version;\n',
  },
  move("A", "b.tsx", "a.tsx"),
  {
    "a.tsx": 'import React from "react";\nexport const v = React.version;\n',
    "b.tsx": "export const A = () => <a />;\n",
  },
);
changes(
  "an import is not left for a JSDoc type that TypeScript does not read",
  { "a.ts": 'import type { C } from "c";\nexport let c: C;\n/** @param {C} d */\nexport function f(d) {}\n' },
  moveTs("c"),
  {
    "a.ts": "/** @param {C} d */\nexport function f(d) {}\n",
    "b.ts": 'import type { C } from "c";\n\nexport let c: C;\n',
  },
);
changes(
  "JSDoc types go with it",
  {
    "a.js":
      'import { C } from "c";\n/** @import { D as E } from "./d.js" */\n/** @typedef {{ n: number }} T */\n' +
      '/** @type {(c: C, t: T, e: E) => import("./d.js").D} */\nexport const f = () => {};\n',
    "d.js": "export class D {}\n",
  },
  move("f", "lib/b.js"),
  {
    "a.js": '/** @import { D as E } from "./d.js" */\n/** @typedef {{ n: number }} T */\n\nexport {};\n',
    "lib/b.js":
      'import { C } from "c";\n\n/** @type {(c: C, t: import("../a.js").T, e: import("../d.js").D) => import("../d.js").D} */\nexport const f = () => {};\n',
  },
);
changes(
  "JSDoc types that name it follow",
  {
    "a.js": "export class R {}\n/** @type {R} */\nexport let r;\n",
    "c.js": '/** @import { R } from "./a.js" */\n/** @type {import("./a.js").r} */\nlet c;\n',
  },
  move("R"),
  {
    "a.js": 'import { R } from "./b";\n\n/** @type {R} */\nexport let r;\n',
    "b.js": "export class R {}\n",
    "c.js": '/** @import { R } from "./b.js" */\n/** @type {import("./a.js").r} */\nlet c;\n',
  },
);
changes(
  "a `declare` is copied, not imported",
  { "a.ts": "declare const DEV: boolean;\nexport const f = () => DEV;\nexport const g = DEV;\n" },
  moveTs("f"),
  {
    "a.ts": "declare const DEV: boolean;\nexport const g = DEV;\n",
    "b.ts": "declare const DEV: boolean;\n\nexport const f = () => DEV;\n",
  },
);
changes(
  "an exported subpath of another package is used",
  {
    "p/package.json": '{"name":"p","exports":{"./*":"./src/*.js"}}',
    "q/package.json": '{"name":"q","dependencies":{"p":"*"},"exports":"./main.js"}',
    "q/a.js": "export const f = 1;\nexport const g = f;\n",
  },
  move("f", "p/src/f.js", "q/a.js"),
  { "q/a.js": 'import { f } from "p/f";\n\nexport const g = f;\n', "p/src/f.js": "export const f = 1;\n" },
);

const F = { "a.ts": "export const z = 1;\nexport const f = () => 1;\n" };
const USER = { "c.ts": 'import { f } from "./a";\nf();\n' };
const B = { "b.ts": "export const b = 1;\n" };
const warns = (title, files, operation, ...warnings) => changes(`warns of ${title}`, files, operation, null, warnings);

changes("under a mock the importers stay", { ...F, ...USER, "c.test.ts": 'vi.mock("./a");\n' }, moveTs("f"), {
  "a.ts": 'export const z = 1;\n\nexport { f } from "./b";\n',
  "b.ts": "export const f = () => 1;\n",
});
warns(
  "a mock of the destination",
  { ...F, ...B, "t.ts": 'vi.mock("./b");\n' },
  moveTs("f"),
  /mock of b\.ts at t\.ts:1/,
);
warns(
  "a spy",
  { ...F, "t.ts": 'import * as a from "./a";\nvi.spyOn(a, "f");\n' },
  moveTs("f"),
  /spy or mock at t\.ts:2/,
);
warns(
  "a destination's directive",
  { ...F, "b.ts": '"use server";\nexport {};\n' },
  moveTs("f"),
  /"use server" of b\.ts:1/,
);
warns(
  "a destination's effects",
  { ...F, ...USER, "b.ts": "export {};\nstart();\n" },
  moveTs("f"),
  /c\.ts now loads.*b\.ts:2/,
);
warns(
  "a destination that is used whole",
  { ...F, ...B, "c.ts": 'import * as b from "./b";\nObject.keys(b);\n' },
  moveTs("f"),
  /whole module.*c\.ts:2/,
);
warns(
  "a destination that is passed on whole",
  {
    ...F,
    ...B,
    "i.ts": 'export * as all from "./b";\n',
    "c.ts": 'import { all } from "./i";\nall.b;\nObject.keys(all);\n',
  },
  moveTs("f"),
  /object at c\.ts:3\./,
);
warns(
  "a destination that exports one value",
  { "a.js": "function f() {}\nmodule.exports = { f };\n", "b.js": "const p = {};\nmodule.exports = p;\n" },
  move("f"),
  /one value, at b\.js:2/,
);
warns(
  "a block that adds to other names too",
  {
    "a.ts": "export interface A {}\nexport interface Z {}\n",
    "c.ts": 'export {};\ndeclare module "./a" {\n  interface A { n: 1 }\n  interface Z { n: 1 }\n}\n',
  },
  moveTs("A"),
  /block at c\.ts:2/,
);
warns(
  "a value that is read later than before",
  { "a.ts": "const all = [];\nexport const n = all.length;\nall.push(1);\n" },
  moveTs("n"),
  /reads `all`.*a\.ts:3/,
);
warns(
  "a path that cannot be mended",
  { "a.ts": "export const f = (p) => [import(p), import.meta.env.X];\n" },
  moveTs("f", "lib/b.ts"),
  /a\.ts:1 uses `import\(p\)`, which/,
);
warns(
  "a dependency that the other package lacks",
  {
    "p/package.json": '{"name":"p"}',
    "q/package.json": '{"name":"q","dependencies":{"m":"1"}}',
    "q/a.js": 'import m from "m";\nexport const f = m;\n',
  },
  move("f", "p/f.js", "q/a.js"),
  /p\/f\.js now imports m,/,
);
refuses(
  "into a global script",
  { ...F, "env.d.ts": 'declare module "*?x" {}\n' },
  moveTs("f", "env.d.ts"),
  "conflict",
  "env.d.ts:1",
);
refuses(
  "out of a script that a page uses",
  { "a.js": "function f() {}\nfunction g() { f(); }\n", "i.html": '<a onclick="g()">' },
  move("f"),
  "conflict",
  "i.html:1",
);
refuses("into an unclosed comment", { ...F, "b.ts": "export {};\n/* open\n" }, moveTs("f"), "syntax_error", "line 2");

changes(
  "a longer cycle of requires is named",
  {
    "a.js": "function f() {}\nmodule.exports = { f };\n",
    "user.js": 'const { f } = require("./a");\nexports.run = () => f();\n',
    "b.js": 'const { run } = require("./user");\nexports.g = () => run();\n',
  },
  { path: "a.js", action: "move", name: "f", value: "b.js" },
  null,
  [/b\.js and user\.js now require each other/],
);
changes(
  "so is a cycle of imports in which a file reads on load",
  {
    "a.js": "export const config = {};\n",
    "user.js": 'import { config } from "./a.js";\nexport class User { f() { return config; } }\n',
    "guest.js": 'import { User } from "./user.js";\nexport const guest = new User();\n',
    "b.js": 'import { guest } from "./guest.js";\nexport const g = () => guest;\n',
  },
  { path: "a.js", action: "move", name: "config", value: "b.js" },
  null,
  [/user\.js now imports b\.js.*guest\.js:2/],
);
