import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { changes } from "./projects.mjs";

const FILES = {
  "cart.ts":
    "export class Cart {\n  total() {}\n}\nexport function price(n: number) {}\nexport default () => price(1);\n",
  "index.ts": 'export { price as cost } from "./cart";\n',
  "a.ts":
    'import { cost as c } from "./index";\nimport run, { Cart } from "./cart";\nfunction pay(cart: Cart, x) {\n  cart.total(c(1));\n  x.total(run()); // price\n}\n',
};
const places = (list) => list.map(({ path, line }) => `${path}:${line}`);
const find = async (t, path, name, files = FILES) =>
  (await inMemory(t, files)).ws.call("find_references", { path, name });

const PRICE = { path: "cart.ts", line: 4, address: "price", text: "export function price(n: number) {}" };

test("follows aliases, and gives the symbol around each use", async (t) => {
  const found = assertOk(await find(t, "cart.ts", "price"));
  assert.deepEqual(found.definition, PRICE);
  assert.deepEqual(places(found.references), ["a.ts:1", "a.ts:4", "cart.ts:5", "index.ts:1"]);
  assert.equal(found.references[1].address, "pay");
  assert.equal(found.complete, true);
});

test("a member on an unknown object is uncertain", async (t) => {
  const found = assertOk(await find(t, "cart.ts", "Cart.total"));
  assert.deepEqual(
    [places(found.references), places(found.uncertain), found.complete],
    [["a.ts:4"], ["a.ts:5"], false],
  );
});

test("an anonymous default export, and a name from its importer", async (t) => {
  assert.deepEqual(places((await find(t, "cart.ts", "default")).references), ["a.ts:2", "a.ts:5"]);
  assert.deepEqual((await find(t, "a.ts", "c")).definition, PRICE);
});

test("what a CommonJS module is, under any name", async (t) => {
  const files = { "a.js": "class Cart {}\nmodule.exports = Cart;\n", "b.js": 'const C = require("./a");\nnew C();\n' };
  assert.deepEqual(places((await find(t, "a.js", "Cart", files)).references), ["a.js:2", "b.js:1", "b.js:2"]);
});

test("a file that does not parse is named", async (t) => {
  const found = await find(t, "cart.ts", "price", { ...FILES, "bad.ts": "price(;\n" });
  assert.deepEqual([found.skipped.map((file) => file.path), found.complete], [["bad.ts"], false]);
  assert.match(found.text, /bad\.ts/);
});

test("Python gives the uses in every file", async (t) => {
  const found = assertOk(
    await find(t, "a.py", "f", { "a.py": "def f():\n    pass\n\nf()\n", "b.py": "from a import f\n" }),
  );
  assert.deepEqual([places(found.references), found.complete], [["a.py:4", "b.py:1"], true]);
});

test("a long list is cut in the text only", async (t) => {
  const found = await find(t, "a.ts", "f", { "a.ts": `export function f() {}\n${"f();\n".repeat(3000)}` });
  assert.equal(found.references.length, 3000);
  assert.ok(found.text.length <= 8000 && found.text.includes("[cut"));
});

test("failures have their codes", async (t) => {
  assertFails(await find(t, "cart.ts", "nothing"), "symbol_not_found");
  assertFails(await find(t, "none.ts", "a"), "not_found");
  assertFails(await find(t, "a.txt", "a", { "a.txt": "a" }), "unsupported_language");
});

const edit = (action, name, value) => ({ path: "cart.ts", action, name, value });
changes("a removed export names its users", FILES, edit("remove", "price"), null, [
  /`price`.*cart\.ts:4, a\.ts:1, a\.ts:4, index\.ts:1/,
]);
changes("so does one that is no longer exported", FILES, edit("set_export", "Cart", "false"), null, [
  /`Cart`.*a\.ts:2, a\.ts:3/,
]);
changes(
  "so does one that is still listed",
  { "cart.ts": "const a = 1;\nexport { a };\n", "b.ts": 'import { a } from "./cart";\n' },
  edit("remove", "a"),
  null,
  [/cart\.ts:1, b\.ts:1/],
);
changes("a removed method too", FILES, edit("remove", "Cart.total"), null, [/a\.ts:4/, /a\.ts:5/]);
changes("new parameters name the calls", FILES, edit("add_parameter", "price", "b: 1"), null, [
  /uses at a\.ts:4, cart\.ts:5\./,
]);
changes(
  "uses that the batch removes are not named",
  { "cart.ts": "export const a = 1;\n", "b.ts": 'import { a } from "./cart";\n' },
  [edit("remove", "a"), { path: "b.ts", action: "remove_import", value: "./cart" }],
  null,
);

test("an edit that concerns no other file lists no folder", async (t) => {
  const { ws } = await inMemory(t, { ...FILES, "own.ts": "export {};\nfunction f(a) {}\nconst g = 1;\n" });
  const list = t.mock.method(ws.host, "list");
  const operations = [
    { ...edit("set_body", "price"), newCode: "f();" },
    { ...edit("replace_in_body", "price", "f()"), newCode: "g()" },
    ...[
      ["add_parameter", "f", "b"],
      ["rename_global", "f", "h"],
      ["remove", "g"],
    ].map((step) => ({ ...edit(...step), path: "own.ts" })),
  ];
  assertOk(await ws.call("ast_edit", { operations }));
  assert.equal(list.mock.callCount(), 0);
  assertOk(await ws.call("ast_edit", edit("remove", "price")));
  assert.ok(list.mock.callCount() > 0);
});
