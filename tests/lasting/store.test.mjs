// The store of a resumed workspace: its privacy, its bounds, damage, kills and rivals.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { memoryWorkspace } from "symgraft";
import { contents } from "../changes/support.mjs";
import { CLI, run, userEnv } from "../package/support.mjs";
import { assertFails, assertOk, writeFiles } from "../support/workspace.mjs";
import { fn, project, reviewed, setBody } from "./support.mjs";

const WRITER = fileURLToPath(new URL("../changes/writer.mjs", import.meta.url));
const FILES = { "a.ts": fn("a", 1), "b.ts": fn("b", 1) };

test("the store is outside the root, private, and one for each name", async (t) => {
  const { root, cacheDir, open } = project(t, FILES);
  assertOk(await setBody(await open(), "a", 2));
  assert.deepEqual(readdirSync(root), ["a.ts", "b.ts"]);
  const [store] = readdirSync(cacheDir).filter((name) => name.startsWith("work-"));
  for (const path of ["", ...readdirSync(join(cacheDir, store), { recursive: true })])
    assert.equal(statSync(join(cacheDir, store, path)).mode & 0o077, 0, path);
  assertFails(await (await open({ resume: "../another" })).call("undo", {}), "not_found");
  assertOk(await (await open()).call("undo", {}));
});

test("undo after reopening restores bytes and modes, and removes the folders that were made", async (t) => {
  const { root, open } = project(t, { "run.sh": "\ufeffecho 1\r\n", "logo.bin": Buffer.from([0, 255, 1]) });
  chmodSync(join(root, "run.sh"), 0o750);
  const before = contents(root);
  const operations = [
    { action: "delete_file", path: "run.sh" },
    { action: "move_file", path: "logo.bin", value: "assets/new/logo.bin" },
  ];
  assertOk(await (await open()).call("ast_edit", { operations }));
  assertOk(await (await open()).call("undo", {}));
  assert.deepEqual(contents(root), before);
  assert.equal(statSync(join(root, "run.sh")).mode & 0o777, 0o750);
  assert.equal(existsSync(join(root, "assets")), false);
});

test("the history keeps 200 calls", async (t) => {
  const { open, records, read } = project(t, FILES);
  const ws = await open();
  for (let value = 2; value <= 205; value++) assertOk(await setBody(ws, "a", value, { path: "a.ts" }));
  assert.equal(records("calls").length, 200);
  const later = await open();
  assertFails(await later.call("undo", { steps: 201 }), "limit_exceeded");
  assertOk(await later.call("undo", { steps: 200 }));
  assert.equal(read("a.ts"), fn("a", 5));
});

const DAMAGE = {
  emptied: () => "",
  "cut short": (bytes) => bytes.subarray(0, -3),
  "one bit changed": (bytes) => bytes.map((byte, index) => (index === bytes.length - 2 ? byte ^ 1 : byte)),
};
for (const [kind, damage] of Object.entries(DAMAGE)) {
  test(`a store that is ${kind} is set aside with a warning, and the work goes on`, async (t) => {
    const { open, records, read } = project(t, FILES);
    assertOk(await setBody(await open(), "a", 2));
    for (const file of records()) if (!file.includes("search-")) writeFileSync(file, damage(readFileSync(file)));
    const ws = await open();
    assert.match(assertOk(await setBody(ws, "a", 3)).warnings.join(), /damaged, and is set aside in /);
    assertOk(await ws.call("undo", {}));
    assertFails(await ws.call("undo", {}), "not_found", "undo history was damaged");
    assert.equal(read("a.ts"), fn("a", 2));
    assert.equal(records("calls.damaged").length, 1);
    assert.deepEqual(assertOk(await setBody(await open(), "b", 2)).warnings, []);
  });
}

test("undo never passes over a damaged call to an older one", async (t) => {
  const { open, records, read } = project(t, FILES);
  const first = await open();
  for (const name of ["a", "b"]) assertOk(await setBody(first, name, 2));
  writeFileSync(records("calls").sort().at(-1), "x");
  const ws = await open();
  for (let attempt = 0; attempt < 2; attempt++) assertFails(await ws.call("undo", {}), "not_found");
  assert.equal(read("a.ts"), fn("a", 2));
});

test("a newer release's store is left alone", async (t) => {
  const { open, records } = project(t, FILES);
  assertOk(await setBody(await open(), "a", 2, { path: "a.ts" }));
  for (const file of records()) {
    const rest = Buffer.concat([Buffer.of(2), readFileSync(file).subarray(33)]);
    writeFileSync(file, Buffer.concat([createHash("sha256").update(rest).digest(), rest]));
  }
  const stored = () => records().map((file) => readFileSync(file, "hex"));
  const [before, ws] = [stored(), await open()];
  assert.match(assertOk(await setBody(ws, "a", 3, { path: "a.ts" })).text, /from a newer release/);
  assertOk(await ws.call("undo", {}));
  assert.deepEqual(stored(), before);
});

test("where nothing can be stored, edits and undo work and say so", async (t) => {
  const { root, open } = project(t, FILES);
  const memory = await memoryWorkspace(FILES, { resume: "task" });
  t.after(() => memory.close());
  for (const [ws, warning] of [
    [await open({ cacheDir: join(root, "b.ts/cache") }), /cannot be used/],
    [memory, /`resume` has no effect/],
  ]) {
    assert.match(assertOk(await setBody(ws, "a", 2)).text, warning);
    assert.deepEqual(await reviewed(ws), ["a.ts modified caller"]);
    assertOk(await ws.call("undo", {}));
  }
});

test("after a kill at any write, an edit is both on disk and in the history, or in neither", async (t) => {
  const edits = ["a", "b"].map((name) => ({ path: `${name}.ts`, old: "return 1", new: "return 2" }));
  const outcomes = new Set();
  for (let nth = 1, isDone = false; !isDone; nth++) {
    const { root, cacheDir, open, read } = project(t, { ...FILES, "c.ts": fn("c", 1) });
    assertOk(await setBody(await open(), "c", 2, { path: "c.ts" }));
    const env = userEnv({ SYMGRAFT_RESUME: "task", SYMGRAFT_CACHE_DIR: cacheDir });
    const args = [WRITER, root, "dieInCall", nth, "", "apply_patch", JSON.stringify({ edits })];
    isDone = spawnSync(process.execPath, args, { env }).status === 0;
    const ws = await open();
    const files = await reviewed(ws);
    const wasMade = read("a.ts") === fn("a", 2);
    outcomes.add(`${wasMade} ${isDone}`);
    assert.deepEqual(
      files,
      [...(wasMade ? ["a", "b"] : []), "c"].map((name) => `${name}.ts modified caller`),
    );
    assert.match(assertOk(await ws.call("undo", {})).text, wasMade ? /1 more can be undone/ : /0 more/, `write ${nth}`);
    assert.deepEqual([read("a.ts"), read("b.ts"), read("c.ts")], [fn("a", 1), fn("b", 1), fn("c", wasMade ? 2 : 1)]);
    await ws.close();
  }
  assert.equal(outcomes.size, 3);
});

test("processes that edit one file at once lose no step, and each is the caller's", async (t) => {
  const start = "function log() {\n  begin();\n}\n";
  const { root, cacheDir, open, read } = project(t, { "log.js": start });
  const append = async (name) => {
    for (let index = 0; index < 4; index++) {
      const args = ["edit", "log.js", "add_statement", "log", "-c", `${name}(${index});`, "--resume", "task"];
      const ran = await run(process.execPath, [CLI, ...args, "--root", root, "--cache-dir", cacheDir]);
      assert.equal(ran.status, 0, ran.stderr);
    }
  };
  await Promise.all(["x", "y", "z"].map(append));
  const ws = await open();
  assert.deepEqual(await reviewed(ws), ["log.js modified caller"]);
  assertOk(await ws.call("undo", { steps: 12 }));
  assert.equal(read("log.js"), start);
});

test("two open workspaces see each other's steps", async (t) => {
  const { open, read } = project(t, FILES);
  const [one, other] = [await open(), await open()];
  await Promise.all([setBody(one, "a", 2), setBody(other, "b", 2)].map((edit) => edit.then(assertOk)));
  assertOk(await one.call("undo", { steps: 2 }));
  assertFails(await other.call("undo", {}), "not_found");
  assert.equal(read("a.ts") + read("b.ts"), FILES["a.ts"] + FILES["b.ts"]);
});

test("a store of format 1 opens whole", async (t) => {
  const { cacheDir, open, records, read, write } = project(t, FILES);
  await open();
  const [store] = readdirSync(cacheDir);
  for (const file of records()) rmSync(file);
  const stored = JSON.parse(readFileSync(new URL("store-1.json", import.meta.url), "utf8"));
  writeFiles(
    join(cacheDir, store),
    Object.fromEntries(Object.entries(stored).map(([path, it]) => [path, Buffer.from(it, "base64")])),
  );
  write({ "a.ts": fn("a", 2), "b.ts": fn("b", 7), "made.txt": "made\n" });
  const ws = await open();
  assert.deepEqual(await reviewed(ws), ["a.ts modified caller", "b.ts modified others", "made.txt added command"]);
  assertFails(await setBody(ws, "b", 3), "stale");
  for (const input of [{}, { handle: "cmd-1" }]) assert.deepEqual(assertOk(await ws.call("undo", input)).warnings, []);
  assert.equal(read("a.ts"), FILES["a.ts"]);
});
