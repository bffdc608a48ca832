// The order in which a commit writes and syncs, as the file system is asked.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { assertFails, assertOk, onDisk } from "../support/workspace.mjs";

const VERBS = { writeFileSync: "write", appendFileSync: "append", renameSync: "rename", unlinkSync: "remove" };

/** Each call still does its work. `fails` says which sync does not. */
function record(t, root, fails = () => false) {
  const [steps, opened] = [[], new Map()];
  const named = (path) => relative(root, String(path)).replace(/\.symgraft-[\w-]+\./, "") || ".";
  const wrap = (name, note) => {
    const real = fs[name];
    t.mock.method(fs, name, (...args) => note(() => real(...args), ...args));
  };
  let depth = 0;
  for (const [name, verb] of Object.entries(VERBS)) {
    wrap(name, (call, path, second) => {
      if (depth++ === 0 && typeof path === "string") steps.push(`${verb} ${named(verb === "rename" ? second : path)}`);
      try {
        return call();
      } finally {
        depth--;
      }
    });
  }
  wrap("openSync", (call, path) => {
    const descriptor = call();
    opened.set(descriptor, path);
    return descriptor;
  });
  wrap("fsyncSync", (call, descriptor) => {
    steps.push(`sync ${named(opened.get(descriptor))}`);
    if (fails(steps)) throw Object.assign(new Error("EIO: i/o error"), { code: "EIO" });
    call();
  });
  return steps;
}

const edit = (path) => ({ path, old: "old", new: "new" });

test("with flush, each step of a commit is on the disk before the next relies on it", async (t) => {
  const { ws, root } = await onDisk(t, { "src/a.txt": "old\n" }, { flush: true });
  const steps = record(t, root);
  assertOk(await ws.call("apply_patch", { edits: [edit("src/a.txt"), { path: "x/y/b.txt", new: "b\n" }] }));
  const folders = ["sync .", "sync src", "sync x/y", "sync x"];
  assert.deepEqual(steps, [
    ...["write journal", "write src/0.new", "write src/0.old", "write x/y/1.new"],
    ...["sync journal", "sync src/0.new", "sync src/0.old", "sync x/y/1.new", ...folders],
    ...["append journal", "sync journal"],
    ...["rename src/a.txt", "rename x/y/b.txt", ...folders],
    ...["append journal", "sync journal"],
    ...["remove src/0.old", "remove journal"],
  ]);
});

test("one file is synced before its rename and its folder after, and a hard-linked one where it is", async (t) => {
  const { ws, root } = await onDisk(t, { "a.txt": "old\n", "b.txt": "old\n" }, { flush: true });
  fs.linkSync(join(root, "b.txt"), join(root, "link.txt"));
  const steps = record(t, root);
  assertOk(await ws.call("apply_patch", { edits: [edit("a.txt")] }));
  assert.deepEqual(steps.splice(0).slice(3), ["sync 0.new", "sync .", "rename a.txt", "sync .", "remove journal"]);
  assertOk(await ws.call("apply_patch", { edits: [edit("b.txt")] }));
  assert.match(steps.join(), /sync 0\.old,.*sync journal,write b\.txt,sync b\.txt,sync \.,append journal/);
});

test("a sync that fails is no success, and without flush there is none", async (t) => {
  const files = { "a.txt": "old\n", "b.txt": "old\n" };
  const { ws, root, read } = await onDisk(t, files, { flush: true });
  const steps = record(t, root, (all) => all.at(-2) === "rename b.txt" && !all.slice(0, -2).includes("rename b.txt"));
  assertFails(await ws.call("apply_patch", { edits: [edit("a.txt"), edit("b.txt")] }), "io_error", "as it was");
  assert.equal(read("a.txt") + read("b.txt"), "old\nold\n");
  const plain = await onDisk(t, files);
  steps.length = 0;
  assertOk(await plain.ws.call("apply_patch", { edits: [edit("a.txt"), edit("b.txt")] }));
  assert.ok(steps.length > 0 && !steps.some((step) => step.startsWith("sync")));
});
