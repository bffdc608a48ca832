import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

async function addressesIn(t, path, source, all = true) {
  const { ws } = await inMemory(t, { [path]: source });
  const { symbols } = assertOk(await ws.call("outline", { path, all }));
  for (const { address, kind, end_line } of symbols) {
    const read = assertOk(await ws.call("read_code", { path, name: address, target: kind }));
    assert.equal(read.end_line, end_line, address);
  }
  return symbols.map((symbol) => symbol.address);
}

const FORMS = [
  [
    "members",
    "a.ts",
    "class Cart { n = 1; total() {} static #id() {} [Symbol.iterator]() {} 'a-b'() {} on = () => 1 }",
    ["Cart", "Cart.n", "Cart.total", "Cart.#id", "Cart.[Symbol.iterator]", 'Cart."a-b"', "Cart.on"],
  ],
  [
    "namespaces",
    "a.ts",
    "namespace Geo.Flat { export function area() {} }\ndeclare module 'm' { function f(): void }\ndeclare global { var x: 1 }",
    ["Geo.Flat", "Geo.Flat.area", "m", "m.f", "global", "global.x"],
  ],
  [
    "assignments",
    "a.js",
    "res.a = res.b = function () {};\nexports.c = 1;\nmodule.exports = { d() {}, e: 2 };\nA.prototype['f'] = () => {};",
    ["res.a", "res.b", "exports.c", "module.exports", "module.exports.d", "A.prototype.f"],
  ],
  [
    "a default function",
    "a.ts",
    "export default async function () { function inner() {} }",
    ["default", "default.inner"],
  ],
  ["a default class", "a.ts", "export default class { run() {} }", ["default", "default.run"]],
  ["a default object", "a.js", "export default { methods: { save() {} } };", ["default", "default.methods.save"]],
  [
    "callbacks",
    "a.ts",
    "describe(`cart`, () => {\n  beforeEach(() => {});\n  it.each([1])('say \"hi\"', function named() {});\n});",
    ['describe("cart")', 'describe("cart").beforeEach()', 'describe("cart").it.each("say \\"hi\\"")'],
  ],
  [
    "chained routes",
    "a.js",
    "app.get('/a', () => {}).post('/a', () => {}, () => {});",
    ['app.get("/a")', 'app.post("/a")#1', 'app.post("/a")#2'],
  ],
  [
    "anonymous functions",
    "a.jsx",
    "function A({ f = () => 1 }) { return <b onClick={() => {}}>{xs.map((x) => () => x)}</b>; }",
    ["A", "A.<anonymous>", "A.onClick", "A.xs.map()", "A.xs.map().<anonymous>"],
  ],
  [
    "wrapped handlers",
    "a.js",
    "app.get('/a', guard(log(() => {})));\napp.get('/b', check(() => 1), () => {});",
    ['app.get("/a")', 'app.get("/b")', "check()"],
  ],
  [
    "overloads",
    "a.ts",
    "function pad(a: 1): 1;\nfunction pad(a: 2): 2;\nfunction pad(a) {}",
    ["pad#1", "pad#2", "pad"],
  ],
  ["a type and a value", "a.ts", "interface A { f(): void }\nconst A = { f() {} };", ["A#1", "A.f#1", "A#2", "A.f#2"]],
  ["an accessor pair", "a.ts", "class B { get n() { return 1 } set n(v) {} }", ["B", "B.n", "B.n"]],
];

for (const [title, path, source, expected] of FORMS) {
  test(`addresses of ${title}`, async (t) => assert.deepEqual(await addressesIn(t, path, source), expected));
}

test("nested and anonymous functions need `all`", async (t) => {
  const source = "function a() { function b() {} [].map(() => {}); }\ntest('t', () => { const c = () => 1; });";
  assert.deepEqual(await addressesIn(t, "a.ts", source, false), ["a", 'test("t")']);
});

const MISREAD = [
  ["a.ts", "interface P<in A, out B, in out C> { f(a: A): B }"],
  ["a.ts", 'type M = import("m").N<string>[];\nlet v: typeof import("m", { with: { a: "b" } });'],
  ["a.ts", 'export type * from "m";\nexport type * as n from "n";'],
  ["a.ts", "const q = sql<{ id: number }>`select 1`;"],
  ["a.ts", "interface F {\n  <A>(a: A): A\n  <A, B>(a: A): B\n}"],
  [
    "a.ts",
    "const as = 1, abstract = 2;\nfor (const x of as) abstract;\ninterface I { abstract: 1; as: 2 }\nconst g = (as: number[]) => as as never;",
  ],
  ["a.ts", "type T = `a\\${b}${string}\\``;"],
  ["a.ts", "class A { accessor x = 1; static accessor = 2; declare readonly y: 1; override async *z() {} }"],
  ["a.ts", 'import defer * as d from "d";\nimport j from "j" with { type: "json" };\nexport { j as "a b" };'],
  ["a.ts", "async function u() { await using a = b(); using c = d(); for (using e of f) {} }"],
  [
    "a.ts",
    "let n = 1; (n as any) = 2; n! += 1; const i = f<string>; x?.<T>(); class C<const T> extends (a ?? b)<T> {}",
  ],
  ["a.tsx", 'const e = <a href="?a=1&b=2" x:y="1">Salt & pepper &nbsp &#; <B<T> /></a>;'],
  ["a.js", 'const e = <label for="a" class="b" default in />;'],
  ["a.cjs", "if (done) return;\nvar await = 1, let_ = 017;\nwith (a) {}"],
  [
    "a.js",
    "label: { break label }\nconst r = /[/]\\/(?<n>`)/u, big = 1_0n;\nclass K { static {} static async *#p() {} 'constructor'() {} }",
  ],
];

for (const [path, awkward] of MISREAD) {
  test(`code after ${awkward.slice(0, 40).replace("\n", " ")} is addressable, and that code can be added`, async (t) => {
    const tail = (body) => `\nfunction after() {\n  ${body}\n}\n`;
    const { ws, read } = await inMemory(t, { [path]: awkward + tail("old();"), [`b${path}`]: tail("old();") });
    assertOk(await ws.call("ast_edit", { path, action: "set_body", name: "after", newCode: "fresh();" }));
    assert.equal(read(path), awkward + tail("fresh();"));
    assertOk(await ws.call("ast_edit", { path: `b${path}`, action: "insert_before", name: "after", newCode: awkward }));
    assert.ok(read(`b${path}`).includes(awkward));
  });
}

test("tails, other quotes and ordinals resolve; a tail must begin at a segment", async (t) => {
  const source =
    "describe('a.b', () => {\n  it('x', () => 1);\n  it('x', () => 2);\n});\nclass Cart { subtotal() {} constructor(private n) {} }\n";
  const { ws } = await inMemory(t, { "a.ts": source });
  const read = (name, target) => ws.call("read_code", { path: "a.ts", name, target });
  assert.equal(assertOk(await read("it('x')#2")).start_line, 3);
  assert.equal(assertOk(await read("describe(`a.b`).it( 'x' )#1")).start_line, 2);
  assert.equal(assertOk(await read("Cart", "constructor")).content, "constructor(private n) {}");
  assert.equal(assertOk(await read("Cart.constructor.n", "parameter")).content, "private n");
  const { error } = assertFails(await read('it("x")'), "ambiguous_symbol", "#1", "#2");
  assert.deepEqual(error.candidates, ['describe("a.b").it("x")#1', 'describe("a.b").it("x")#2']);
  assert.equal(assertFails(await read("total"), "symbol_not_found").error.candidates[0], "Cart.subtotal");
  assertFails(await read('it("x")#3'), "symbol_not_found");
  assertFails(await read("Cart", "interface"), "symbol_not_found", "class");
});

test("an accessor pair is ambiguous without a target", async (t) => {
  const { ws } = await inMemory(t, { "a.ts": "class B { get n() { return 1 } set n(v) {} }" });
  assertFails(
    await ws.call("ast_edit", { path: "a.ts", action: "remove", name: "B.n" }),
    "ambiguous_symbol",
    "getter",
    "setter",
  );
});

test("the outline after many edits is that of a fresh parse", async (t) => {
  const { ws, read } = await inMemory(t, {
    "a.ts": "describe('a', () => {\n  it('b', () => {\n    one();\n  });\n});\n\nfunction z() {\n  two();\n}\n",
  });
  const bodies = [
    "it('c', () => { function d() {} });",
    "/** Doc. */\nconst e = memo(() => { f(() => {}); });",
    "class G { h() {} }",
    "i();",
  ];
  for (const newCode of bodies) {
    for (const name of ['describe("a").it("b")', "z"])
      assertOk(await ws.call("ast_edit", { path: "a.ts", action: "set_body", name, newCode }));
    const fresh = await inMemory(t, { "a.ts": read("a.ts") });
    for (const all of [true, false]) {
      assert.deepEqual(
        await ws.call("outline", { path: "a.ts", all }),
        await fresh.ws.call("outline", { path: "a.ts", all }),
      );
    }
  }
});
