import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { encode } from "gpt-tokenizer";
import { openWorkspace, tools } from "symgraft";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";

const FILES = { "src/a.ts": "function a() {\n  one();\n  two();\n}\n" };

test("sloppy input is understood", async (t) => {
  const { ws, root, read } = await onDisk(t, FILES);
  const operations = JSON.stringify([
    { action: "insert_statement", name: "a", new_code: "mid();", index: "1", target: null, value: null },
    { path: join(root, "src/a.ts"), action: "set_async", name: "a", value: true, target: "" },
  ]);
  assertOk(
    await ws.call("ast_edit", {
      path: ".\\src\\a.ts",
      operations,
      dry_run: "false",
      action: null,
      expected_version: null,
    }),
  );
  assert.equal(read("src/a.ts"), "async function a() {\n  one();\n  mid();\n  two();\n}\n");
  assert.equal(
    assertOk(await ws.call("read_code", { path: "./src//x/../a.ts", start_line: "3", end_line: "3", name: "" }))
      .content,
    "  mid();\n",
  );
});

const REFUSED = [
  ["ast_edit", { path: "src/a.ts", action: "set_bdy", name: "a" }, "invalid_input", "set_body"],
  [
    "ast_edit",
    { path: "src/a.ts", operations: [{ action: "remove", name: "a" }, { action: "delete_statement" }] },
    "invalid_input",
    "operations[1]",
    "_statement`?",
  ],
  ["ast_edit", { path: "src/a.ts", action: "set_body", name: "a", code: "" }, "invalid_input", "`newCode`?"],
  ["ast_edit", { path: "src/a.ts", action: "set_body", name: "a" }, "invalid_input", "newCode"],
  ["ast_edit", { path: "src/a.ts", action: "set_body", name: "a", newCode: "\ud800" }, "invalid_input", "surrogate"],
  ["ast_edit", { path: "src/a.ts", action: "remove", name: "a", dry_run: "maybe" }, "invalid_input", "dry_run"],
  ["ast_edit", { path: "src/a.ts", operations: "[{" }, "invalid_input", "JSON"],
  ["ast_edit", { path: "src/a.ts", operations: [] }, "invalid_input", "action"],
  ["ast_edit", { path: "src/a.ts", action: "remove_statement", name: "a", index: 9 }, "invalid_input", "2 statements"],
  ["ast_edit", { action: "organize_imports" }, "invalid_input", "path"],
  ["ast_edit", { path: "src/a.ts", action: "create_file" }, "already_exists"],
  ["ast_edit", { path: "sub/.GIT/config", action: "create_file" }, "protected_path"],
  ["ast_edit", { path: "src/a.ts/b.ts", action: "create_file" }, "io_error"],
  ["read_code", { path: "src/a.ts", start_line: 9 }, "invalid_input", "4 lines"],
  ["read_code", { path: "/etc/passwd" }, "outside_workspace"],
  ["read_code", { path: "C:\\other\\a.ts" }, "outside_workspace"],
  ["read_code", { path: "src" }, "invalid_input", "folder"],
  ["outline", { path: "src/b.ts" }, "not_found", "src/b.ts"],
  ["outline", undefined, "invalid_input", "path"],
  ["outline", 7, "invalid_input", "object"],
  ["outlines", {}, "invalid_input", "`outline`?"],
  ["constructor", {}, "invalid_input"],
];
for (const open of [onDisk, inMemory]) {
  test(`bad input gets an error that names the cause (${open.name})`, async (t) => {
    const { ws, tree } = await open(t, FILES);
    const before = tree();
    for (const [tool, input, ...expected] of REFUSED) assertFails(await ws.call(tool, input), ...expected);
    assert.deepEqual(tree(), before);
  });
}

test("a read-only, cancelled or closed call changes nothing", async (t) => {
  const edit = { path: "src/a.ts", action: "remove", name: "a" };
  const locked = await onDisk(t, FILES, { readOnly: true });
  assertFails(await locked.ws.call("ast_edit", edit), "not_allowed");
  assert.match(assertOk(await locked.ws.call("ast_edit", { ...edit, dry_run: true })).diff, /^-function a/m);
  const { ws, read } = await onDisk(t, FILES);
  assertFails(await ws.call("ast_edit", edit, { signal: AbortSignal.abort() }), "cancelled");
  await ws.close();
  assertFails(await ws.call("ast_edit", edit), "not_allowed", "closed");
  assert.deepEqual([read("src/a.ts"), locked.read("src/a.ts")], [FILES["src/a.ts"], FILES["src/a.ts"]]);
  await assert.rejects(openWorkspace(join(locked.root, "none")), /not a folder/);
});

test("text is bounded, marks its cut, and leads to the rest", async (t) => {
  const source = Array.from({ length: 1500 }, (_, n) => `export function f${n}(a: number) { return "🐝${n}"; }\n`).join(
    "",
  );
  const { ws } = await inMemory(t, { "a.ts": source });
  for (const tool of ["read_code", "outline"]) {
    const seen = new Set();
    for (let start_line = 1; start_line; ) {
      const result = assertOk(await ws.call(tool, { path: "a.ts", start_line }));
      assert.ok(result.text.length <= 8000);
      for (const [name] of result.text.matchAll(/\bf\d+\b(?=[ (:])/g)) seen.add(name);
      start_line = Number(/\[cut.*start_line (\d+)/.exec(result.text)?.[1]);
    }
    assert.equal(seen.size, 1500);
  }
  assert.equal((await ws.call("read_code", { path: "a.ts" })).content, source);
  const dry = assertOk(
    await ws.call("ast_edit", { path: "b.ts", action: "create_file", newCode: source, dry_run: true }),
  );
  const miss = assertFails(await ws.call("read_code", { path: "a.ts", name: "g" }), "symbol_not_found", "more");
  assert.ok(dry.text.includes("[cut") && dry.text.length <= 8000 && miss.text.length <= 8000);
});

test("the tool definitions are flat and small", () => {
  const json = JSON.stringify(tools);
  assert.doesNotMatch(json, /"(oneOf|anyOf|allOf|\$ref|const)":/);
  JSON.parse(json, (_, value) => {
    if (value?.type === "array") assert.ok(value.items);
    return value;
  });
  assert.ok(tools.every((tool) => tool.inputSchema.type === "object"));
  assert.ok(encode(json).length < 4500, `${encode(json).length} tokens`);
});
