// Cases that show a file before and after in one text: `«old→new»` is a change, and `§` a name that goes from x to y.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

const side = (marked, index) =>
  marked.replace(/«([^→»]*)→([^»]*)»/g, (...parts) => parts[1 + index]).replaceAll("§", "xy"[index]);

/** `argument` is `newCode` for the actions that take code, and else `value`. */
function operationOf([action, name, argument, more]) {
  const takesCode = /body|statement|^replace$|^insert|jsdoc|^add_(method|property|member|function|class)/.test(action);
  return { action, name: name || undefined, [takesCode ? "newCode" : "value"]: argument, ...more };
}

export function casesOf(path) {
  const title = (operation) => `${path}: ${JSON.stringify(operation).slice(0, 100)}`;
  /** With either line ending. There must be no warning, unless `warning` is a part of one. */
  const edits = (operation, marked, warning) =>
    test(title(operation), async (t) => {
      for (const ending of ["\n", "\r\n"]) {
        const [before, after] = [0, 1].map((index) => `${side(marked, index)}\n`.replaceAll("\n", ending));
        const { ws, read } = await inMemory(t, { [path]: before });
        const { warnings = [] } = assertOk(await ws.call("ast_edit", { path, ...operationOf(operation) }));
        assert.equal(read(path), after);
        assert.ok(warning ? warnings.join().includes(warning) : warnings.length === 0, `Warnings: ${warnings}`);
      }
    });
  const refuses = (operation, text, code) =>
    test(title(operation), async (t) => {
      const { ws } = await inMemory(t, { [path]: `${text}\n` });
      assertFails(await ws.call("ast_edit", { path, ...operationOf(operation) }), code);
    });
  return { edits, refuses, renames: (name, marked, warning) => edits(["rename", name, "y"], marked, warning) };
}
