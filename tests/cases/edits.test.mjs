// Runs the JSON files here, lists of model-written cases, on real files and in memory. A case has `files`
// (`{base64}` for bytes that are not UTF-8), `steps` (a call with the `error`, `mentions` and data (`has`)
// that it must give and the words that it `omits`, or a `write` by someone else), and the files that differ `after` (null: deleted).
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";

const cases = ["edits", "go"].flatMap((group) =>
  JSON.parse(readFileSync(new URL(`${group}.json`, import.meta.url), "utf8")).map((each) => ({ group, ...each })),
);

/** Whether `got` has all that `part` has. An array's items may stand anywhere in the other array. */
function holds(got, part) {
  if (Array.isArray(part)) return part.every((item) => got?.some((other) => holds(other, item)));
  return typeof part === "object" ? Object.entries(part).every(([key, it]) => holds(got?.[key], it)) : got === part;
}

function asBytes(files) {
  const bytes = (content) =>
    content === null
      ? null
      : typeof content === "string"
        ? Buffer.from(content)
        : Buffer.from(content.base64, "base64");
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytes(content)]));
}

function comparable(files) {
  return Object.fromEntries(
    Object.entries(files).flatMap(([path, bytes]) => (bytes ? [[path, bytes.toString("latin1")]] : [])),
  );
}

for (const open of [onDisk, inMemory]) {
  for (const { id, group, files, steps, after } of cases) {
    test(`${group}: ${id} (${open.name})`, async (t) => {
      const expected = asBytes(files);
      const { ws, write, tree } = await open(t, expected);
      for (const step of steps) {
        if (step.write) {
          write(asBytes(step.write));
          Object.assign(expected, asBytes(step.write));
          continue;
        }
        const result = await ws.call(step.tool, step.input);
        if (step.error) assertFails(result, step.error);
        else assertOk(result);
        for (const word of step.mentions ?? []) assert.ok(result.text.includes(word), result.text);
        for (const word of step.omits ?? []) assert.ok(!result.text.includes(word), result.text);
        assert.ok(holds(result, step.has ?? {}), result.text);
      }
      assert.deepEqual(comparable(tree()), comparable({ ...expected, ...asBytes(after ?? {}) }));
    });
  }
}
