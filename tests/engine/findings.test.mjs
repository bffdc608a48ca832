// Inputs that the fuzzers, the conformance runs and variants of real files found, cut down.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

test("an action that trips over broken code blames the old error", async (t) => {
  const { ws, read } = await inMemory(t, { "a.ts": "namespace G{é" });
  const operation = { path: "a.ts", action: "insert_statement", name: "G", newCode: "x", index: 0 };
  assertFails(await ws.call("ast_edit", operation), "syntax_error", "old syntax error");
  assert.equal(read("a.ts"), "namespace G{é");
});

test("a patch to a file with no line ending keeps the endings that it shows", async (t) => {
  const { ws, read } = await inMemory(t, { "a.txt": "b" });
  const patch = "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1,2 @@\n-b\n\\ No newline at end of file\n+c\r\n+d\r\n";
  assertOk(await ws.call("apply_patch", { patch }));
  assert.equal(read("a.txt"), "c\r\nd\r\n");
});

const PATCH = "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n-one\n+un\n two\n";
for (const [form, patch] of [
  ["a line of spaces after it", `${PATCH}   \n`],
  ["CR for line endings", PATCH.replaceAll("\n", "\r")],
]) {
  test(`a patch saved with ${form} applies`, async (t) => {
    const { ws, read } = await inMemory(t, { "a.txt": "one\ntwo\n" });
    assertOk(await ws.call("apply_patch", { patch }));
    assert.equal(read("a.txt"), "un\ntwo\n");
  });
}

for (const next of ["(b)();", "[1].map(go);", ";"]) {
  test(`a namespace is not stale because ${next} now follows it`, async (t) => {
    const source = "namespace n {\n  go();\n}\n";
    const { ws, write, read } = await inMemory(t, { "a.ts": source });
    assertOk(await ws.call("read_code", { path: "a.ts" }));
    write({ "a.ts": `${source}${next}\n` });
    assertOk(await ws.call("ast_edit", { path: "a.ts", action: "remove", name: "n" }));
    assert.equal(read("a.ts").trim(), next);
  });
}

test("a computed method needs no semicolon when the member between it and an abstract one goes", async (t) => {
  const source = "abstract class A {\n  abstract toJSON(): unknown\n  gone() {}\n  [key]() {}\n}\n";
  const { ws, read } = await inMemory(t, { "a.ts": source });
  assertOk(await ws.call("ast_edit", { path: "a.ts", action: "remove", name: "A.gone" }));
  assert.equal(read("a.ts"), source.replace("  gone() {}\n", ""));
});

test("a computed method below an abstract one needs no semicolon when it loses `async`", async (t) => {
  const source = "abstract class A {\n  abstract toJSON(): unknown\n  async [key]() {}\n}\n";
  const { ws, read } = await inMemory(t, { "a.ts": source });
  assertOk(await ws.call("ast_edit", { path: "a.ts", action: "set_async", name: "A.[key]", value: false }));
  assert.equal(read("a.ts"), source.replace("async ", ""));
});
