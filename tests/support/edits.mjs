// Tests of actions: source before, an operation, and source after or the error that declines it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "./workspace.mjs";

function call(ws, path, operation) {
  return ws.call("ast_edit", Array.isArray(operation) ? { path, operations: operation } : { path, ...operation });
}

/** The helpers for one kind of file. An operation may be an array, for a batch. */
export function editsOf(path) {
  return {
    edits(title, before, operation, after, ...mentions) {
      test(title, async (t) => {
        const { ws, read } = await inMemory(t, { [path]: before });
        const result = assertOk(await call(ws, path, operation));
        assert.equal(read(path), after);
        assert.equal(result.changed, before !== after);
        for (const mention of mentions) assert.ok(result.text.includes(mention), `no "${mention}" in: ${result.text}`);
      });
    },
    declines(title, before, operation, code, ...mentions) {
      test(title, async (t) => {
        const { ws, read } = await inMemory(t, { [path]: before });
        assertFails(await call(ws, path, operation), code, ...mentions);
        assert.equal(read(path), before);
      });
    },
  };
}
