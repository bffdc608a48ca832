// Input that can mean only one thing is taken, and a refusal says what to send.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

/** Each has a function `size` that gives `$`, and says what stands around it. */
const FUNCTIONS = {
  "a.ts": ["export class Box {\n  /** Doc. */\n  @cached\n  ", "size(): number {\n    return $;\n  }", "\n}\n"],
  "b.ts": ["/** Doc. */\nexport ", "function size(a: string) {\n  return $;\n}", "\n"],
  "c.js": ["export const size = ", "(a) => {\n  return $;\n}", ";\n"],
  "d.js": ["export ", "const size = (a) => $;", "\n"],
  "a.py": ["class Box:\n    @property\n    ", "def size(self):\n        return $", "\n"],
  "a.go": ["package a\n\n// Doc.\n", "func (b *Box) size() int {\n\treturn $\n}", "\n"],
  "a.rs": ["impl Box {\n    pub ", "fn size(&self) -> usize {\n        $\n    }", "\n}\n"],
  "A.java": ["class Box {\n    @Override\n    ", "public int size() {\n        return $;\n    }", "\n}\n"],
  "a.kt": ["class Box {\n    ", "fun size(): Int {\n        return $\n    }", "\n}\n"],
  "a.cs": ["class Box {\n    ", "int size() => $;", "\n}\n"],
  "a.c": ["", "int size(void) {\n  return $;\n}", "\n"],
  "a.cpp": ["", "int Box::size() const {\n  return $;\n}", "\n"],
  "a.rb": ["class Box\n  ", "def size\n    $\n  end", "\nend\n"],
  "a.php": ["<?php\nclass Box {\n    ", "function size() {\n        return $;\n    }", "\n}\n"],
  "a.sh": ["", "size() {\n  echo $\n}", "\n"],
};
for (const [path, [before, own, after]] of Object.entries(FUNCTIONS)) {
  test(`set_body takes a whole function, and the address in any notation: ${path}`, async (t) => {
    const text = (value) => before + own.replace("$", value) + after;
    const { ws, read } = await inMemory(t, { [path]: text(0) });
    const names = text(0).includes("Box") ? ["Box#size", "Box::size", "Box.size()"] : ["size"];
    for (const [index, name] of names.entries()) {
      const code = /[ ]*$/.exec(before.replace(/\S $/, ""))[0] + own.replace("$", index + 1);
      const result = assertOk(
        await ws.call("ast_edit", { action: "set_body", name, [index ? "value" : "newCode"]: code }),
      );
      assert.deepEqual([read(path), result.warnings], [text(index + 1), []]);
    }
  });
}

test("a whole function with another signature is taken with a warning, and a body that only begins with one is a body", async (t) => {
  const overload = "export function f(a: 1): 1;\n";
  const { ws, read } = await inMemory(t, { "a.ts": `${overload}export function f(a) {\n  return a;\n}\n` });
  const set = async (newCode) => assertOk(await ws.call("ast_edit", { action: "set_body", name: "f", newCode }));
  assert.match((await set("function f(a, b?) {\n  return b;\n}")).warnings.join(), /signature has changed/);
  assert.equal(read("a.ts"), `${overload}export function f(a, b?) {\n  return b;\n}\n`);
  await set("function f() {}\nreturn f;");
  assert.equal(read("a.ts"), `${overload}export function f(a, b?) {\n  function f() {}\n  return f;\n}\n`);
});

/** The file, the statement, and the file with it. */
const IMPORTS = [
  ["a.ts", 'import { x } from "./x";\n', 'import { y, type Z } from "./x"', 'import { x, y, type Z } from "./x";\n'],
  ["a.ts", 'import "a";\n', "import d, * as n from 'q';", 'import "a";\nimport d from "q";\nimport * as n from "q";\n'],
  [
    "a.ts",
    'import "a";\n',
    'import type { T } from "t";\nimport "b";',
    'import "a";\nimport type { T } from "t";\nimport "b";\n',
  ],
  [
    "a.ts",
    'import "a";\n',
    'import j from "./j.json" with { type: "json" };',
    /"a";\n+import j from .* with \{ type: "json" \};\n$/,
  ],
  [
    "a.js",
    'const a = require("a");\n',
    'const { b } = require("b");',
    'const a = require("a");\nconst { b } = require("b");\n',
  ],
  ["a.py", "from a import b\n", "from a import c as d", "from a import b, c as d\n"],
  ["a.py", "import os\n", "import re, numpy as np", /^(import (os|re|numpy as np)\n){3}$/],
  [
    "a.go",
    'package a\n\nimport (\n\t"fmt"\n)\n',
    'import u "net/url"',
    'package a\n\nimport (\n\t"fmt"\n\tu "net/url"\n)\n',
  ],
  ["a.rs", "use std::io;\n", "use std::{fmt, fs};", "use std::io;\nuse std::{fmt, fs};\n"],
  ["A.java", "import a.B;\n", "import static a.C.of;", "import a.B;\nimport static a.C.of;\n"],
  ["a.kt", "import a.B\n", "import c.D as E", "import a.B\nimport c.D as E\n"],
  ["a.cs", "using System;\n", "using System.IO;", "using System;\nusing System.IO;\n"],
  ["a.php", "<?php\nuse A\\B;\n", "use C\\D;", "<?php\nuse A\\B;\nuse C\\D;\n"],
  ["a.c", "#include <a.h>\n", "#include <b.h>\n#include <c.h>", "#include <a.h>\n#include <b.h>\n#include <c.h>\n"],
  ["a.rb", 'require "a"\n', 'require "b"', 'require "a"\nrequire "b"\n'],
  ["a.sh", "source ./a.sh\n", "source ./b.sh", "source ./a.sh\nsource ./b.sh\n"],
];
for (const [path, before, statement, after] of IMPORTS) {
  test(`an import action takes \`${statement.split("\n")[0]}\``, async (t) => {
    for (const [field, action] of [
      ["value", "add_import"],
      ["newCode", "add_named_import"],
    ]) {
      const { ws, read } = await inMemory(t, { [path]: before });
      for (let twice = 0; twice < 2; twice++) assertOk(await ws.call("ast_edit", { path, action, [field]: statement }));
      (after instanceof RegExp ? assert.match : assert.equal)(read(path), after);
      assertOk(await ws.call("ast_edit", { path, action: "remove_import", [field]: statement }));
      assert.equal(read(path).trimEnd(), before.trimEnd());
    }
  });
}

test("a statement is never written as a module's name", async (t) => {
  const { ws, read } = await inMemory(t, { "a.ts": "" });
  const edit = (action, more) => ws.call("ast_edit", { path: "a.ts", action, ...more });
  assertFails(await edit("add_import", { value: 'import { a from "a"' }), "syntax_error");
  assertFails(
    await edit("add_import", { value: "b", newCode: 'import { c } from "c";' }),
    "invalid_input",
    '"value": "import { c }',
  );
  assertOk(await edit("add_named_reexport", { value: 'export { a as b } from "./a";' }));
  assert.equal(read("a.ts"), 'export { a as b } from "./a";\n');
});

const CART = "export interface Totals {}\nexport class Cart {\n  #hid() {}\n  total() {\n    return 1;\n  }\n}\n";

test("a name is suggested only if it is close, and of a kind that the action takes", async (t) => {
  const { ws } = await inMemory(t, { "a.ts": CART, "p.json": '{"scripts": {"test": "a"}}' });
  const refusal = async (input) =>
    assertFails(await ws.call("ast_edit", { action: "set_body", newCode: "", ...input }), "symbol_not_found").text;
  assert.match(
    await refusal({ path: "a.ts", name: "totals" }),
    /Did you mean `Cart\.total`\? Others here: Cart\.#hid\.$/,
  );
  assert.match(await refusal({ name: "Cart#totl" }), /Did you mean `Cart\.total`\? Others here: Cart\.#hid\.$/);
  assert.doesNotMatch(await refusal({ path: "a.ts", name: "zebra" }), /Totals|mean/);
  assert.match(
    await refusal({ path: "p.json", action: "remove", name: "scripts.tset" }),
    /Did you mean `scripts\.test`/,
  );
  assert.doesNotMatch((await ws.call("ast_edit", { action: "frobnicate" })).text, /Did you mean/);
  assert.match(assertOk(await ws.call("read_code", { name: "Cart#hid" })).content, /#hid/);
});

test("the call in a refusal works", async (t) => {
  const slips = [
    { symbol: "total", action: "replace_body", code: "return 2;" },
    { name: "total", action: "replace_in_body", old_string: "1", new_string: "2" },
  ];
  for (const slip of slips) {
    const { ws, read } = await inMemory(t, { "a.ts": CART });
    const { text } = assertFails(await ws.call("ast_edit", slip), "invalid_input");
    assertOk(await ws.call("ast_edit", /Send (\{.*\})\.$/.exec(text)[1]));
    assert.equal(read("a.ts"), CART.replace("1", "2"));
  }
});

test("the version of a stale refusal clears just the code that it showed", async (t) => {
  const text = (a, b) => `function a() {\n  return ${a};\n}\nfunction b() {\n  return ${b};\n}\n`;
  const { ws, read, write } = await inMemory(t, { "a.ts": text(1, 1), "c.json": '{"k": 1}' });
  const set = (name) => ({ action: "set_body", name, newCode: "return 9;" });
  const edit = (names, more) => ws.call("ast_edit", { path: "a.ts", operations: names.map(set), ...more });
  for (const path of ["a.ts", "c.json"]) assertOk(await ws.call("read_code", { path }));
  write({ "a.ts": text(2, 2), "c.json": '{"k": 2}' });
  const { version } = await ws.call("outline", { path: "a.ts" });
  const refused = assertFails(
    await edit(["a"], { expected_version: version }),
    "stale",
    "return 2",
    version.slice(0, 8),
  );
  assert.equal(refused.error.version, version);
  assertFails(await edit(["a"]), "stale");
  assertFails(await edit(["a", "b"], { expected_version: version }), "stale", "`b`");
  assertOk(await edit(["a", "b"], { expected_version: version.slice(0, 8) }));
  assert.equal(read("a.ts"), text(9, 9));

  const key = { path: "c.json", action: "set_value", name: "k", value: "9" };
  const { error } = assertFails(await ws.call("ast_edit", key), "stale");
  write({ "c.json": '{"k": 3}' });
  assertFails(await ws.call("ast_edit", { ...key, expected_version: error.version }), "stale");
  const again = assertFails(await ws.call("ast_edit", key), "stale");
  assertOk(await ws.call("ast_edit", { ...key, expected_version: again.error.version }));
});

test("code too long to show gives no version", async (t) => {
  const text = (value) => `function a() {\n${`  call(${value});\n`.repeat(900)}}\n`;
  const { ws, write } = await inMemory(t, { "a.ts": text(1) });
  assertOk(await ws.call("read_code", { name: "a", max_chars: 50_000 }));
  write({ "a.ts": text(2) });
  assert.equal(
    assertFails(await ws.call("ast_edit", { action: "remove", name: "a" }), "stale").error.version,
    undefined,
  );
});

test("the outline of a huge class shows what is around it, and how to go on", async (t) => {
  const methods = Array.from({ length: 2500 }, (_, n) => `  m${n}() {\n    return ${n};\n  }\n`).join("\n");
  const { ws } = await inMemory(t, { "a.ts": `class Huge {\n${methods}}\nclass Small {\n  one() {}\n}\n` });
  const { text } = assertOk(await ws.call("outline", { path: "a.ts" }));
  assert.ok(text.length <= 8000 && text.includes("Small.one"), text);
  const [, last, start_line] =
    /Huge\.m(\d+) .*\n\[cut: \d+ more members of Huge; continue with start_line (\d+)\]/.exec(text);
  assert.match(
    (await ws.call("outline", { path: "a.ts", start_line })).text.split("\n")[2],
    new RegExp(`Huge\\.m${Number(last) + 1} `),
  );
});

test("code_search shows a function's signature, its comment and the lines that matched", async (t) => {
  const code =
    "/** Charges a card. More. */\nexport function pay(\n  card: Card,\n) {\n  prepare();\n  retryPayment(card);\n}\n";
  const { ws } = await inMemory(t, { "a.ts": code });
  const { text } = assertOk(await ws.call("code_search", { query: "retry payment" }));
  assert.match(text, /\n {2}export function pay\(card: Card\) \{\n {2}Charges a card\.\n {2}6: retryPayment\(card\);$/);
});
