// Cases as tables: `«old→new»` marks what a call must change, and nothing else may change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";

const side = (marked, index) => marked.replace(/«([^→]*?)→([^»]*?)»/g, (_, ...sides) => sides[index]);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** A path may be marked too. An empty side of it is a file that does not exist. */
function filesOf(marked, index, ending) {
  const entries = Object.entries(marked).map(([path, text]) => [
    side(path, index),
    `${side(text, index)}\n`.replaceAll("\n", ending),
  ]);
  return Object.fromEntries(entries.filter(([path]) => path !== ""));
}

/** With either line ending, and undone again. `left` has each uncertain place as `path:line`, and `warns` a part of a warning. */
export function changes(title, tool, input, marked, { left = [], warns, ...data } = {}) {
  test(title, async (t) => {
    for (const ending of Object.keys(marked).some((path) => path.startsWith("«→")) ? ["\n"] : ["\n", "\r\n"]) {
      const { ws, tree } = await inMemory(t, filesOf(marked, 0, ending));
      const result = assertOk(await ws.call(tool, input));
      assert.deepEqual(mapValues(tree(), String), filesOf(marked, 1, ending));
      assert.deepEqual(result.uncertain?.map(({ path, line }) => `${path}:${line}`) ?? [], left, result.text);
      assert.equal(result.text.startsWith("INCOMPLETE"), left.length > 0);
      assert.ok(
        warns ? result.warnings.join().includes(warns) : left.length > 0 || result.warnings.length === 0,
        result.text,
      );
      for (const [key, value] of Object.entries(data)) assert.equal(result[key], value);
      assertOk(await ws.call("undo", {}));
      assert.deepEqual(mapValues(tree(), String), filesOf(marked, 0, ending));
    }
  });
}

export const edits = (title, input, marked, expected) => changes(title, "ast_edit", input, marked, expected);

export function refuses(title, tool, input, files, code, ...mentions) {
  test(title, async (t) => {
    const { ws, tree } = await inMemory(t, filesOf(files, 0, "\n"));
    assertFails(await ws.call(tool, input), code, ...mentions);
    assert.deepEqual(mapValues(tree(), String), filesOf(files, 0, "\n"));
  });
}
