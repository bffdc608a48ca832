// Tests of actions on several files: the files before, an operation, and the files that differ after.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

const asText = (tree) => Object.fromEntries(Object.entries(tree).map(([path, bytes]) => [path, bytes.toString()]));
const call = (ws, operation) => ws.call("ast_edit", Array.isArray(operation) ? { operations: operation } : operation);

/** `warnings` has one pattern for each warning that the result must have, and it may have no other. */
export function changes(title, files, operation, after, warnings = []) {
  test(title, async (t) => {
    const { ws, tree } = await inMemory(t, files);
    const result = assertOk(await call(ws, operation));
    if (after) assert.deepEqual(asText(tree()), { ...files, ...after });
    assert.equal(result.warnings.length, warnings.length, result.text);
    for (const [index, pattern] of warnings.entries()) assert.match(result.warnings[index], pattern);
  });
}

export function refuses(title, files, operation, code, ...mentions) {
  test(title, async (t) => {
    const { ws, tree } = await inMemory(t, files);
    assertFails(await call(ws, operation), code, ...mentions);
    assert.deepEqual(asText(tree()), files);
  });
}

/** Files in which `§` marks each place to rename from `old` to `fresh`. It is also renamed back. */
export function renames(title, marked, { old, path = Object.keys(marked)[0], name = old, ...rest }, warnings = []) {
  const fill = (word) =>
    Object.fromEntries(Object.entries(marked).map(([file, text]) => [file, text.replaceAll("§", word)]));
  const fresh = old.startsWith("#") ? "#Fresh" : "Fresh";
  const operation = { path, action: "rename_global", ...rest };
  changes(title, fill(old), { ...operation, name, value: fresh }, fill(fresh), warnings);
  const back = { ...operation, name: name.slice(0, -old.length) + fresh, value: old };
  changes(`${title}, and back`, fill(fresh), back, fill(old), warnings);
}
