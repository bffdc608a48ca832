// A name is enough: finding a symbol's file, and following imports and bases to a definition.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";

function follows(title, files, path, name, home, code) {
  test(title, async (t) => {
    const { ws } = await onDisk(t, files);
    const result = assertOk(await ws.call("read_code", { path, name }));
    assert.deepEqual([result.path, result.content.includes(code)], [home, true], result.text);
  });
}

const PACKAGE = {
  "node_modules/@x/lib/package.json": JSON.stringify({
    name: "@x/lib",
    exports: { ".": { types: "./types/index.d.ts", default: "./dist/index.js" } },
  }),
  "node_modules/@x/lib/types/index.d.ts": 'export * from "./base.js";\n',
  "node_modules/@x/lib/types/base.d.ts": "export declare class Base {\n  save(): Typed;\n}\n",
  "node_modules/@x/lib/dist/index.js": "class B {\n  save() { written(); }\n}\nexport { B as Base };\n",
};
const HEIR = 'import * as lib from "@x/lib";\nexport class Heir extends lib.Base {}\n';
follows(
  "TypeScript reads a package's types",
  { ...PACKAGE, "a.ts": HEIR },
  "a.ts",
  "Heir.save",
  "node_modules/@x/lib/types/base.d.ts",
  "Typed",
);
follows(
  "JavaScript reads its code",
  { ...PACKAGE, "a.js": HEIR },
  "a.js",
  "save",
  "node_modules/@x/lib/dist/index.js",
  "written",
);
follows(
  "a default export",
  { "a.ts": 'import go from "./b";\n', "b.ts": "export default function run() { ran(); }\n" },
  "a.ts",
  "go",
  "b.ts",
  "ran",
);
follows(
  "CommonJS",
  { "a.js": 'const { go } = require("./b");\n', "b.js": "function run() { ran(); }\nmodule.exports = { go: run };\n" },
  "a.js",
  "go",
  "b.js",
  "ran",
);
follows(
  "a Python environment",
  {
    "a.py": "from web import View\n\nclass Page(View): ...\n",
    ".gitignore": ".venv\n",
    ".venv/lib/python3.11/site-packages/web/__init__.py": "from .views import View as View\n",
    ".venv/lib/python3.11/site-packages/web/views.py": "class View:\n    def get(self): served()\n",
  },
  "a.py",
  "Page.get",
  ".venv/lib/python3.11/site-packages/web/views.py",
  "served",
);
follows(
  "a Java base",
  {
    "A.java": "class A extends B {}\n",
    "B.java": "class B extends C {}\n",
    "C.java": "class C { void f() { ran(); } }\n",
  },
  "A.java",
  "A.f",
  "C.java",
  "ran",
);

test("a folder narrows, a whole address wins, and a key with a colon stays whole", async (t) => {
  const { ws } = await inMemory(t, {
    "a/x.ts": "export function parse() {}\n",
    "b/x.ts": "export function parse() {}\nexport function only() {}\n",
    "c.js": 'const only = require("./b/x");\nclass C { only() {} }\n',
    "d.rs": "impl Cart { fn total() {} }\n",
    "package.json": '{ "scripts": { "build:prod": "x" } }\n',
  });
  const pathOf = async (input) => assertOk(await ws.call("read_code", input)).path;
  assert.equal(await pathOf({ path: "b", name: "parse" }), "b/x.ts");
  assert.equal(await pathOf({ name: "only" }), "b/x.ts");
  assert.equal(await pathOf({ name: "Cart::total" }), "d.rs");
  assert.equal(await pathOf({ path: "package.json", name: "scripts.build:prod" }), "package.json");
  assertFails(await ws.call("read_code", { name: "absent" }), "symbol_not_found", "search_text");
  const { symbols } = assertOk(await ws.call("read_code", { names: ["a/x.ts:parse", "C.only"] }));
  assert.deepEqual(
    symbols.map(({ path }) => path),
    ["a/x.ts", "c.js"],
  );
});

test("a batch finds a name that it has just written", async (t) => {
  const { ws, read } = await inMemory(t, { "a.ts": "export function old() {}\n" });
  const operations = [
    { action: "rename_global", name: "old", value: "next" },
    { action: "set_async", name: "next" },
  ];
  assertOk(await ws.call("ast_edit", { operations }));
  assert.equal(read("a.ts"), "export async function next() {}\n");
});

test("only calls, or only implementations, in each kind of language", async (t) => {
  const { ws } = await inMemory(t, {
    "a.ts":
      "export interface S { put(): void }\nclass D implements S {\n  put() {}\n}\nconst f = (s: S) =>\n  s.put();\nlet all: Array<S>;\n",
    "b.py": "class P:\n    def go(self): ...\nclass Q(P):\n    def go(self): ...\nP().go()\nx = P.go\n",
    "C.java": "class C {\n  void run() {}\n  void f() { this.run(); }\n  Runnable r = this::run;\n}\n",
  });
  const lines = async (name, only) =>
    assertOk(await ws.call("find_references", { name, only })).references.map(({ line }) => line);
  assert.deepEqual(
    [await lines("S", "implementations"), await lines("S.put", "implementations"), await lines("S.put", "calls")],
    [[2], [3], [6]],
  );
  assert.deepEqual(
    [await lines("P", "implementations"), await lines("P.go", "implementations"), await lines("P.go", "calls")],
    [[3], [4], [5]],
  );
  assert.deepEqual(await lines("C.run", "calls"), [3]);
});
