// A folder takes a file's name, and a file a folder's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NodeHost } from "symgraft";
import { assertFails, assertOk, inMemory, onDisk, scratchFolder, writeFiles } from "../support/workspace.mjs";
import { interceptWrites, writerDies } from "./batch.mjs";
import { contents, envelope } from "./support.mjs";

const BEFORE = { notes: "one\n", "docs/a": "a\n", "docs/deep/b": "b\n" };
const AFTER = { "notes/deep/intro": "two\n", docs: "a\nb\n" };
const ADDITIONS = ["*** Add File: notes/deep/intro", "+two", "*** Add File: docs", "+a", "+b"];
const patch = envelope(...ADDITIONS, ...Object.keys(BEFORE).map((path) => `*** Delete File: ${path}`));
const texts = (tree) => Object.fromEntries(Object.entries(tree).map(([path, bytes]) => [path, String(bytes)]));
const dies = (root, nth, only = "") =>
  writerDies(root, "dieInCall", nth, only, "apply_patch", JSON.stringify({ patch }));

for (const place of [onDisk, inMemory]) {
  test(`a swap is made, reviewed and undone, ${place.name}`, async (t) => {
    const { ws, tree, write } = await place(t, BEFORE);
    write({ "docs/deep/c": "c\n" });
    for (const dry_run of [true, false]) {
      assertFails(await ws.call("apply_patch", { patch, dry_run }), "invalid_input", "docs/deep/c");
    }
    write({ "docs/deep/c": null });
    assertOk(await ws.call("apply_patch", { patch }));
    assert.deepEqual(texts(tree()), AFTER);
    const { files, complete } = assertOk(await ws.call("review_changes", {}));
    assert.deepEqual([files.length, complete], [5, true]);
    assertOk(await ws.call("undo", {}));
    assert.deepEqual(texts(tree()), BEFORE);
  });
}

function swap() {
  const side = (files, path) => (path in files ? Buffer.from(files[path]) : null);
  return Object.keys({ ...AFTER, ...BEFORE }).map((path) => ({
    path,
    before: side(BEFORE, path),
    after: side(AFTER, path),
  }));
}

test("a swap is rolled back if any one write fails, and is not if a file is only busy for a moment", async (t) => {
  for (const code of ["ENOSPC", "EBUSY"]) {
    for (let nth = 1, count = 1; count >= nth - 1; nth++) {
      const root = scratchFolder(t, BEFORE);
      const host = new NodeHost(root);
      count = 0;
      const stop = interceptWrites((name) => {
        if ((code === "ENOSPC" || name === "renameSync") && ++count === nth)
          throw Object.assign(new Error(code), { code });
      });
      const failed = await host
        .commit(swap())
        .then(
          () => false,
          () => true,
        )
        .finally(stop);
      await host.recover(false);
      assert.deepEqual(contents(root), failed ? BEFORE : AFTER, `${code} at ${nth}`);
      assert.ok(!failed || code === "ENOSPC");
    }
  }
});

test("a swap survives a kill at each write", async (t) => {
  const outcomes = new Set();
  for (let nth = 1, died = true; died; nth += 2) {
    const root = scratchFolder(t, BEFORE);
    died = dies(root, String(nth));
    await new NodeHost(root).close();
    const files = contents(root);
    outcomes.add("notes" in files);
    assert.deepEqual(files, "notes" in files ? BEFORE : AFTER, `write ${nth}`);
  }
  assert.equal(outcomes.size, 2);
});

test("recovery rolls a swap back around a file that someone has put in the folder", async (t) => {
  const root = scratchFolder(t, BEFORE);
  assert.ok(dies(root, "3", "unlinkSync"));
  writeFiles(root, { "docs/mine": "m\n" });
  await new NodeHost(root).close();
  assert.deepEqual(contents(root), { ...BEFORE, "docs/mine": "m\n" });
});
