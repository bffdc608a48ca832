// What a file on disk keeps, where a path may lead, and writers at once.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openWorkspace } from "symgraft";
import { assertFails, assertOk, onDisk, scratchFolder } from "../support/workspace.mjs";
import { batchFolder, expectedAt, interceptWrites, startWriter, WRITER } from "./batch.mjs";
import { contents, envelope, modeOf, replace, TWO } from "./support.mjs";

const LOG = "function log() {\n  start();\n}\n";
const setBody = (path) => ({ path, action: "set_body", name: "open", newCode: "return 3;" });

test("mode, symbolic links and hard links survive, and nothing else is left", async (t) => {
  const { ws, root } = await onDisk(t, { "run.ts": TWO, "real.ts": TWO, "hard.ts": TWO });
  chmodSync(join(root, "run.ts"), 0o751);
  symlinkSync("real.ts", join(root, "soft.ts"));
  linkSync(join(root, "hard.ts"), join(root, "twin.ts"));
  const operations = ["run.ts", "soft.ts", "hard.ts"].map(setBody);
  for (const calls of [operations, [{ operations }]]) {
    for (const input of calls) assertOk(await ws.call("ast_edit", input));
    const names = ["hard.ts", "real.ts", "run.ts", "twin.ts"];
    assert.deepEqual(contents(root), Object.fromEntries(names.map((name) => [name, TWO.replace("1", "3")])));
    assert.equal(modeOf(root, "run.ts"), 0o751);
    assert.ok(lstatSync(join(root, "soft.ts")).isSymbolicLink());
    assertOk(await ws.call("undo", { steps: calls.length }));
  }
});

test("a write that fails in the middle of a batch restores every file", async (t) => {
  const files = { "a.ts": TWO, "b.ts": TWO, "c.ts": TWO };
  const { ws, root } = await onDisk(t, files);
  const operations = [{ path: "new/d.ts", action: "create_file", newCode: "" }, ...Object.keys(files).map(setBody)];
  let renames = 0;
  const stop = interceptWrites((name) => {
    if (name === "renameSync" && ++renames === 4) throw new Error("EIO: i/o error, rename");
  });
  assertFails(await ws.call("ast_edit", { operations }).finally(stop), "io_error", "c.ts", "as it was");
  assert.deepEqual(contents(root), files);
  assert.deepEqual(readdirSync(root).sort(), Object.keys(files));
  assertFails(await ws.call("undo", {}), "not_found");
});

test("a read-only file is refused, and a file in a read-only folder is written in place", (t) => {
  const root = scratchFolder(t, { free: "a\n", locked: "a\n", "shut/free": "a\n" });
  const modes = { "": 0o777, free: 0o666, locked: 0o444, "shut/free": 0o666, shut: 0o555 };
  for (const [path, mode] of Object.entries(modes)) chmodSync(join(root, path), mode);
  const commit = (...paths) => String(execFileSync(process.execPath, [WRITER, root, "unprivileged", ...paths])).trim();
  const outcomes = [commit("free", "locked"), commit("free", "shut/free")];
  chmodSync(join(root, "shut"), 0o755);
  assert.deepEqual(outcomes, ["io_error", "ok"]);
  assert.deepEqual(contents(root), { free: "b\n", locked: "a\n", "shut/free": "b\n" });
  assert.equal(lstatSync(join(root, "free")).uid, process.getuid());
});

test("no link leads out of the root, or into .git", async (t) => {
  const outer = scratchFolder(t, { "outside.ts": TWO, "root/.git/hook.ts": TWO, "root/a.ts": TWO });
  const root = join(outer, "root");
  const links = {
    "file.ts": "../outside.ts",
    up: "..",
    "dangling.ts": "../none.ts",
    git: ".git",
    "hook.ts": ".git/hook.ts",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  const ws = await openWorkspace(root);
  t.after(() => ws.close());
  for (const [code, paths] of Object.entries({
    outside_workspace: ["file.ts", "up/outside.ts", "up/new/b.ts", "dangling.ts"],
    protected_path: ["git/hook.ts", "hook.ts", "git/new.ts", ".GIT/new.ts"],
  })) {
    for (const path of paths) {
      assertFails(await ws.call("ast_edit", setBody(path)), code);
      if (code === "outside_workspace") assertFails(await ws.call("read_code", { path }), code);
      for (const lines of [
        [`*** Add File: ${path}`],
        [`*** Delete File: ${path}`],
        ["*** Update File: a.ts", `*** Move to: ${path}`],
      ]) {
        assertFails(await ws.call("apply_patch", { patch: envelope(...lines) }), code);
      }
    }
  }
  assert.deepEqual(readdirSync(outer).sort(), ["outside.ts", "root"]);
  assert.deepEqual(readdirSync(join(root, ".git")), ["hook.ts"]);
  for (const path of ["outside.ts", "root/.git/hook.ts"]) assert.equal(readFileSync(join(outer, path), "utf8"), TWO);
});

for (const count of [1, 5]) {
  test(`50 calls at once on one file all take effect (workspaces: ${count})`, async (t) => {
    const root = scratchFolder(t, { "a.ts": LOG });
    const all = await Promise.all(Array.from({ length: count }, () => openWorkspace(root)));
    t.after(() => Promise.all(all.map((ws) => ws.close())));
    const lines = Array.from({ length: 50 }, (_, index) => `step(${index});`);
    const add = (newCode, index) =>
      all[index % count].call("ast_edit", { path: "a.ts", action: "add_statement", name: "log", newCode });
    for (const result of await Promise.all(lines.map(add))) assertOk(result);
    assert.deepEqual(
      contents(root)
        ["a.ts"].match(/step.*/g)
        .sort(),
      lines.sort(),
    );
  });
}

for (const [title, second] of Object.entries({
  "one root": ["", "sub/a.ts"],
  "one root inside the other": ["sub", "a.ts"],
  "two names of the file": ["", "twin.ts"],
})) {
  test(`processes that edit one file lose no edit: ${title}`, async (t) => {
    const root = scratchFolder(t, { "sub/a.ts": LOG });
    if (second[1] === "twin.ts") linkSync(join(root, "sub/a.ts"), join(root, "twin.ts"));
    const start = ([folder, path], index) => startWriter(t, join(root, folder), "append", path, `step${index}`, "40");
    const writers = await Promise.all([["", "sub/a.ts"], second, second].map(start));
    for (const { child } of writers) child.stdin.end("go");
    const outcomes = (await Promise.all(writers.map(({ ended }) => ended))).join("").match(/step.*/g);
    assert.equal(outcomes.length, 120);
    assert.deepEqual(
      outcomes.filter((line) => !/ (ok|stale)$/.test(line)),
      [],
    );
    const done = outcomes.filter((line) => line.endsWith(" ok")).map((line) => line.slice(0, -3));
    const { "sub/a.ts": text, "twin.ts": _twin, ...strays } = contents(root);
    assert.deepEqual(text.match(/step.*/g).sort(), done.sort());
    assert.deepEqual(strays, {});
  });
}

test("a commit waits for a live holder, and not for a dead one", async (t) => {
  const root = batchFolder(t);
  const { child } = await startWriter(t, root, "hang");
  const ws = await openWorkspace(root);
  t.after(() => ws.close());
  const call = replace(ws, "sub/other", "", "x");
  assert.equal(await Promise.race([call, sleep(300, "waiting")]), "waiting");
  child.kill("SIGKILL");
  assertOk(await call);
  assert.deepEqual(contents(root), { ...expectedAt(0), "sub/other": "x" });
});
