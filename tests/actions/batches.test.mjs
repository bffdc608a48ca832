// A long batch takes short cuts. Its result must be that of one call for each operation, on a fresh parse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

const INDICES = [...Array(12).keys()];
const LANGUAGES = {
  "a.ts": [
    (n) => `// About ${n}.\nfunction f${n}(a) {\n  return a; // ${n}\n}\n`,
    "b = 1",
    (name) => `function ${name}() {}`,
  ],
  "a.py": [(n) => `# About ${n}.\ndef f${n}(a):\n    return a\n    # ${n}\n`, "b=1", (name) => `def ${name}(): pass`],
  "a.go": [(n) => `// About ${n}.\nfunc f${n}(a int) {\n\tg(a)\n}\n`, "b int", (name) => `func ${name}() {}`],
};

for (const [path, [declare, parameter, empty]] of Object.entries(LANGUAGES)) {
  const source = (path === "a.go" ? "package a\n\n" : "") + INDICES.map(declare).join("\n");
  const each = (operation) => INDICES.map((n) => ({ name: `f${n}`, ...operation(n) }));
  const parameters = each(() => ({ action: "add_parameter", value: parameter }));
  const batches = {
    parameters,
    "two passes, the second upwards": [
      ...parameters,
      ...each(() => ({ action: "set_body", newCode: "h()" })).reverse(),
    ],
    "new names": each((n) => ({ action: "replace", newCode: empty(`g${n}`) })),
    "neighbours that come and go": [
      ...each((n) => ({ action: "insert_before", newCode: empty(`g${n}`) })),
      ...each(() => ({ action: "remove" })).slice(2),
    ],
  };
  for (const [title, operations] of Object.entries(batches)) {
    test(`${path}: ${title}`, async (t) => {
      const batch = await inMemory(t, { [path]: source });
      assertOk(await batch.ws.call("read_code", { path }));
      assertOk(await batch.ws.call("ast_edit", { path, operations }));
      let expected = source;
      for (const operation of operations) {
        const single = await inMemory(t, { [path]: expected });
        assertOk(await single.ws.call("ast_edit", { path, ...operation }));
        expected = single.read(path);
        await single.ws.close();
      }
      assert.equal(batch.read(path), expected);
      const fresh = await inMemory(t, { [path]: expected });
      const [warm, cold] = await Promise.all([batch, fresh].map(({ ws }) => ws.call("outline", { path, all: true })));
      assert.deepEqual(warm.symbols, cold.symbols);
    });
  }

  test(`${path}: a fault in a long batch is its own operation's`, async (t) => {
    const { ws, read, write } = await inMemory(t, { [path]: source });
    const operations = parameters.with(9, { ...parameters[9], value: "b c d" });
    assert.equal(assertFails(await ws.call("ast_edit", { path, operations }), "syntax_error").error.operation_index, 9);
    assertOk(await ws.call("read_code", { path }));
    write({ [path]: read(path).replace("f10(a", "f10(z") });
    const bodies = each(() => ({ action: "set_body", newCode: "h()" }));
    assert.equal(
      assertFails(await ws.call("ast_edit", { path, operations: bodies }), "stale").error.operation_index,
      10,
    );
  });
}
