import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, EXHAUSTS_THE_STACK, inMemory, onDisk } from "../support/workspace.mjs";

const SOURCE = "function a() {\n  one();\n}\n";
const nested = (open, close) => (n) => `x = ${open.repeat(n)}1${close.repeat(n)};`;

/** For each kind of depth: code of size n, a size that must work, and one that must be refused. */
const SHAPES = {
  parentheses: [nested("(", ")"), 200, 300],
  arrays: [nested("[", "]"), 200, 100_000],
  objects: [nested("{ a: ", " }"), 200, 5000],
  callbacks: [nested("f(() => ", ")"), 200, 5000],
  templates: [nested("`${", "}`"), 200, 50_000],
  operators: [(n) => `x = 1${" + 1".repeat(n)};`, 1000, 30_000],
  "operators on many lines": [(n) => `x = a${"\n  && b".repeat(n)};`, 1000, 5000],
  comparisons: [(n) => `x = a${" < b | c / d".repeat(n)};`, 333, 50_000],
  assignments: [(n) => `${"x = ".repeat(n)}1;`, 1000, 50_000],
  "method calls": [(n) => `x${".f(1)".repeat(n)};`, 1000, 5000],
  calls: [(n) => `x${"()".repeat(n)};`, 1000, 5000],
  ternaries: [(n) => `x = ${"a ? b : ".repeat(n)}c;`, 1000, 5000],
  "else ifs": [(n) => `if (a) b();${" else if (a) { b(); }".repeat(n)}`, 1000, 5000],
  prefixes: [(n) => `x = ${"typeof ".repeat(n)}1;`, 1000, 50_000],
  elements: [nested("<a>", "</a>"), 200, 50_000],
};

for (const [title, [code, within, past]] of Object.entries(SHAPES)) {
  test(`${within} ${title} work, ${past} are refused, and the next call works`, async (t) => {
    const { ws, read } = await inMemory(t, {
      "a.tsx": SOURCE,
      "b.tsx": code(past),
      "c.tsx": `${code(within)}\n${SOURCE}`,
    });
    const setBody = (newCode, path = "a.tsx") => ws.call("ast_edit", { path, action: "set_body", name: "a", newCode });
    assertFails(await setBody(code(past)), "limit_exceeded", "limit");
    assertFails(await ws.call("outline", { path: "b.tsx" }), "limit_exceeded", "limit");
    assert.equal(assertOk(await ws.call("read_code", { path: "b.tsx" })).content, code(past));
    assert.equal(read("a.tsx"), SOURCE);
    assertOk(await setBody(code(within)));
    assertOk(await ws.call("read_code", { path: "a.tsx" }));
    assertOk(await setBody("two();"));
    assertOk(await setBody("two();", "c.tsx"));
  });
}

test("the brackets around a body count towards its depth", async (t) => {
  const { ws } = await inMemory(t, { "a.ts": `${"{".repeat(150)}\n${SOURCE}${"}".repeat(150)}\n` });
  const setBody = (depth) =>
    ws.call("ast_edit", { path: "a.ts", action: "set_body", name: "a", newCode: nested("(", ")")(depth) });
  assertOk(await setBody(100));
  assertFails(await setBody(110), "limit_exceeded", "256");
});

test("long flat code is no chain", async (t) => {
  const flat = [
    `type T = ${"\n  | 'a'".repeat(5000)}`,
    "a.b = c + d\n".repeat(5000),
    `const e = <ul>${"<li class='a-b'>x - y. z</li>".repeat(3000)}</ul>`,
    `switch (a) {${"case 1: b.c()\n".repeat(3000)}}`,
    `interface I {${"\n  a?: B.C".repeat(5000)}}`,
    "if (a) {} else {}\n".repeat(3000),
  ];
  const { ws } = await inMemory(t, Object.fromEntries(flat.map((code, n) => [`${n}.tsx`, code])));
  for (const n of flat.keys()) assertOk(await ws.call("outline", { path: `${n}.tsx` }));
});

test("1,000 operations work, and 1,001 are refused", async (t) => {
  const { ws, read } = await inMemory(t, { "a.ts": SOURCE });
  const add = (count) =>
    ws.call("ast_edit", {
      path: "a.ts",
      operations: Array.from({ length: count }, (_, n) => ({
        action: "add_statement",
        name: "a",
        newCode: `f(${n});`,
      })),
    });
  assertFails(await add(1001), "limit_exceeded", "1,000");
  assert.ok(assertOk(await add(1000)).text.length <= 8000);
  assert.equal(read("a.ts").match(/f\(\d+\)/g).length, 1000);
});

test("a file of 16 MiB is edited, and one byte more is refused", async (t) => {
  const padded = (size) => `/*${"x".repeat(size - SOURCE.length - 6)}*/\n\n${SOURCE}`;
  const { ws, read } = await onDisk(t, { "a.ts": padded(2 ** 24), "b.ts": padded(2 ** 24 + 1) });
  const setBody = (path, newCode) => ws.call("ast_edit", { path, action: "set_body", name: "a", newCode });
  assertFails(await setBody("b.ts", "two();"), "limit_exceeded", "16 MiB");
  assertFails(await setBody("a.ts", "three();"), "limit_exceeded", "16 MiB");
  assertOk(await setBody("a.ts", "two();"));
  assert.ok(read("a.ts").endsWith("two();\n}\n"));
});

test("what the caller has seen outlives a restart of the engine", async (t) => {
  const { ws, write } = await inMemory(t, { "a.ts": SOURCE, "deep.ts": EXHAUSTS_THE_STACK });
  assertOk(await ws.call("read_code", { path: "a.ts" }));
  write({ "a.ts": SOURCE.replace("one", "theirs") });
  const addition = { path: "deep.ts", action: "add_function", newCode: "function c() {}" };
  assertFails(await ws.call("ast_edit", addition), "limit_exceeded", "engine's stack");
  assertFails(await ws.call("ast_edit", { path: "a.ts", action: "remove", name: "a" }), "stale");
});
