// Inputs that the fuzzers found, cut down.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

for (const [path, source, operation] of [
  ["a.ts", "namespace G{é", { action: "insert_statement", name: "G", newCode: "x", index: 0 }],
]) {
  test(`${operation.action} in the broken ${JSON.stringify(source)} blames the old error`, async (t) => {
    const { ws, read } = await inMemory(t, { [path]: source });
    assertFails(await ws.call("ast_edit", { path, ...operation }), "syntax_error", "old syntax error");
    assert.equal(read(path), source);
  });
}

test("a patch to a file with no line ending keeps the endings that it shows", async (t) => {
  const { ws, read } = await inMemory(t, { "a.txt": "b" });
  const patch = "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1,2 @@\n-b\n\\ No newline at end of file\n+c\r\n+d\r\n";
  assertOk(await ws.call("apply_patch", { patch }));
  assert.equal(read("a.txt"), "c\r\nd\r\n");
});
