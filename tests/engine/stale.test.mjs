import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

const SOURCE = `class Cart {
  /** Adds one. */
  add(item) {
    this.items.push({ item, at: "now" });
  }

  total() {
    return 1;
  }
}

function log() {
  run(() => 1);
}
`;

async function opened(t, source = SOURCE) {
  const { ws, read, write } = await inMemory(t, { "a.ts": source });
  return {
    ws,
    text: () => read("a.ts"),
    read: async (input) => assertOk(await ws.call("read_code", { path: "a.ts", ...input })),
    edit: (action, name, rest) => ws.call("ast_edit", { path: "a.ts", action, name, ...rest }),
    setBody: (name, newCode = "mine();") => ws.call("ast_edit", { path: "a.ts", action: "set_body", name, newCode }),
    other(from, to) {
      assert.notEqual(read("a.ts").replace(from, to), read("a.ts"));
      write({ "a.ts": read("a.ts").replace(from, to) });
    },
  };
}

test("reading, outlining or editing another symbol does not clear staleness", async (t) => {
  const file = await opened(t);
  await file.read();
  file.other("return 1", "return 77");
  await file.read({ name: "add" });
  await file.ws.call("outline", { path: "a.ts" });
  assertOk(await file.setBody("add"));
  assertOk(await file.edit("add_parameter", "total", { value: "tax" }));
  assert.match(assertFails(await file.setBody("total"), "stale", "77").error.current_code, /total\(tax\)/);
  assertFails(await file.setBody("total"), "stale");
  assertFails(await file.edit("remove", "Cart"), "stale");
  await file.read({ name: "total" });
  assertOk(await file.setBody("total"));
});

test("what the caller wrote counts as seen, and a dry run does not", async (t) => {
  const file = await opened(t);
  assertOk(await file.setBody("total", "return 2;"));
  assertOk(await file.edit("set_body", "log", { newCode: "", dry_run: true }));
  assertOk(await file.edit("insert_after", "log", { newCode: "function made() { return 3; }" }));
  for (const [from, to] of [
    ["return 2", "return 22"],
    ["return 3", "return 33"],
    ["=> 1", "=> 11"],
  ])
    file.other(from, to);
  assertFails(await file.setBody("total"), "stale");
  assertFails(await file.edit("remove", "made"), "stale");
  assertOk(await file.setBody("log"));
});

test("the caller's own edits keep the symbols around them fresh", async (t) => {
  const file = await opened(t);
  await file.read();
  assertOk(await file.setBody("total"));
  assertOk(await file.edit("insert_statement", "log", { newCode: "run(() => 0);" }));
  assertOk(await file.setBody("log.run()#2"));
  assertOk(await file.edit("insert_before", "log", { newCode: "// note" }));
  assertOk(await file.edit("remove", "add"));
  assertOk(await file.edit("replace", "Cart", { newCode: "class Cart {}" }));
  assertOk(await file.edit("remove", "Cart"));
  assertOk(await file.edit("remove", "log"));
});

test("a changed member protects the class that was never read", async (t) => {
  const file = await opened(t);
  await file.read({ name: "total" });
  file.other("return 1", "return 77");
  assertFails(await file.edit("replace", "Cart", { newCode: "class Cart {}" }), "stale", "77");
  assertOk(await file.edit("replace_in_body", "Cart", { value: '"now"', newCode: '"then"' }));
});

test("an address that now means another function is stale", async (t) => {
  const file = await opened(t);
  await file.read();
  file.other("  run(", "  run(() => theirs);\n  run(");
  assertFails(await file.setBody("log.run()#1"), "stale", "theirs");
});

test("lines protect what they show, and clear only what they show whole", async (t) => {
  const file = await opened(t);
  await file.read({ start_line: 8, end_line: 8 });
  file.other("return 1", "return 77");
  await file.read({ start_line: 7, end_line: 7 });
  assertFails(await file.setBody("total"), "stale");
  await file.read({ start_line: 7, end_line: 9 });
  assertOk(await file.setBody("total"));
});

const LAYOUT = [
  [/\n/g, "\r\n"],
  [/ {2}/g, "\t"],
  [/;/g, ""],
  [/"/g, "'"],
  ['{ item, at: "now" }', '{\n item,\n at: "now",\n},'],
  [/\n\n/g, "\n"],
  ["return 1", "return (1)"],
  [/^/, "\ufeff"],
];
for (const [from, to] of LAYOUT) {
  test(`layout is no change: ${from} to ${JSON.stringify(to)}`, async (t) => {
    const file = await opened(t);
    await file.read();
    file.other(from, to);
    for (const name of ["add", "total", "Cart", "log"]) assertOk(await file.edit("remove", name, { dry_run: true }));
  });
}

const MEANING = [
  ['f("a b")', 'f("a  b")'],
  ["f(`a\n b`)", "f(`a\n  b`)"],
  ["return a", "return\na"],
  ["f(); // one", "f(); // two"],
  ["f()", "f(); // new"],
  ["(a + b) * c", "a + b * c"],
  ["f([a, , b])", "f([a, b])"],
  ["for (a;;) {}", "for (;a;) {}"],
  ["for (;a;) {}", "for (;;a) {}"],
  ["if (a) b()", "if (a); b()"],
  ["a\n;(b)", "a\n(b)"],
  ["f(/a b/)", "f(/a  b/)"],
  ["new A().b", "new (A().b)"],
  ["f(a, b)", "f((a, b))"],
  ["f(1)", "f('1')"],
];
for (const [before, after] of MEANING) {
  test(`this is a change: ${JSON.stringify(before)} to ${JSON.stringify(after)}`, async (t) => {
    const file = await opened(t, `function f() {\n${before}\n}\n`);
    await file.read();
    file.other(`\n${before}\n`, `\n${after}\n`);
    assertFails(await file.setBody("f"), "stale");
  });
}

test("expected_version takes the prefix that text shows, and demands the exact file", async (t) => {
  const file = await opened(t);
  const { text, version } = await file.read({ name: "log" });
  const prefix = /version (\w+)/.exec(text)[1];
  assert.ok(version.startsWith(prefix));
  const { files } = assertOk(await file.edit("set_body", "log", { newCode: "", expected_version: prefix }));
  file.other("\n\n", "\n");
  assertFails(await file.edit("set_body", "log", { newCode: "a();", expected_version: files[0].version }), "stale");
});

test("layout is no change in code that tree-sitter misreads", async (t) => {
  const file = await opened(t, 'const f = (): {\n  <A>(a: A): A\n  <B>(\n    b: "b"\n  ): B\n} => g\n');
  await file.read();
  file.other('\n    b: "b"\n  ', "b: 'b',");
  assertOk(await file.setBody("f"));
});
