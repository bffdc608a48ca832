// A batch survives a killed process and a full disk.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { NodeHost, openWorkspace } from "symgraft";
import { isFullRun, seeded } from "../support/corpus.mjs";
import { assertFails, assertOk, scratchFolder, writeFiles } from "../support/workspace.mjs";
import { batchFolder, changesBetween, expectedAt, interceptWrites, startWriter, WRITER, writerDies } from "./batch.mjs";
import { contents, modeOf, replace } from "./support.mjs";

const reopen = async (root, options) => (await openWorkspace(root, options)).close();
const dies = (root, ...args) => writerDies(root, "die", ...args);
const usersFiles = (root) => Object.entries(contents(root)).filter(([path]) => !path.includes(".symgraft-"));
const isTorn = (root) => new Set(usersFiles(root).map(([, text]) => Number.parseInt(text, 10))).size > 1;

/** Every file is of one round, nothing else is there, and modes and links are as they were. */
function assertWhole(root) {
  const files = contents(root);
  const round = Number.parseInt(files.first, 10);
  assert.deepEqual(files, expectedAt(round));
  assert.equal(modeOf(root, "first"), process.platform === "win32" ? 0o666 : 0o751);
  assert.equal(statSync(join(root, "twin")).nlink, 2);
  return round;
}

test("kills at random moments", async (t) => {
  const [random, kills] = [seeded(8), isFullRun ? 200 : 12];
  let torn = 0;
  for (let kill = 0; kill < kills; kill++) {
    const root = batchFolder(t);
    const { child, ended } = await startWriter(t, root, "loop");
    await sleep(random.below(25));
    child.kill("SIGKILL");
    await ended;
    torn += isTorn(root);
    await reopen(root);
    assertWhole(root);
  }
  t.diagnostic(`${torn} of ${kills} kills left the batch half written`);
});

test("a kill in the middle of each write", async (t) => {
  const rounds = new Set();
  let torn = 0;
  for (let nth = 1, died = true; died; nth += isFullRun ? 1 : 2) {
    const root = batchFolder(t);
    died = dies(root, String(nth));
    torn += isTorn(root);
    await reopen(root);
    const round = assertWhole(root);
    assert.equal(existsSync(join(root, "new")), round === 1);
    rounds.add(round);
  }
  assert.deepEqual([...rounds], [0, 1]);
  assert.ok(torn > 0);
});

test("a kill during recovery", async (t) => {
  for (let nth = 1, died = true; died; nth++) {
    const root = batchFolder(t);
    assert.ok(dies(root, "1", "truncateSync"));
    died = dies(root, String(nth), "", "recover");
    await reopen(root);
    assert.equal(assertWhole(root), 1);
  }
});

for (const [path, outcome, round] of [
  ["first", "finished", 1],
  ["last", "rolled back", 0],
]) {
  test(`after someone changed the ${path} file, the batch is ${outcome} around it`, async (t) => {
    const root = batchFolder(t);
    assert.ok(dies(root, "2", "renameSync"));
    writeFiles(root, { [path]: "mine\n" });
    const ws = await openWorkspace(root);
    t.after(() => ws.close());
    assert.deepEqual(contents(root), { ...expectedAt(round), [path]: "mine\n" });
    assert.match(
      assertOk(await replace(ws, path, "mine", "ours")).warnings.join(),
      new RegExp(`${outcome}.*left alone: ${path}`),
    );
  });
}

test("a read-only workspace recovers nothing, and one that is open recovers before it writes", async (t) => {
  const root = batchFolder(t);
  const ws = await openWorkspace(root);
  t.after(() => ws.close());
  assert.ok(dies(root, "2", "renameSync"));
  const left = contents(root);
  await reopen(root, { readOnly: true });
  assert.deepEqual(contents(root), left);
  assertOk(await replace(ws, "sub/other", "", "x"));
  assert.deepEqual(contents(root), { ...expectedAt(1), "sub/other": "x" });
});

test("a journal of another version is left alone, and none reaches outside the root", async (t) => {
  const outer = scratchFolder(t, { "root/n": "a\n", outside: "" });
  const root = join(outer, "root");
  const donor = batchFolder(t);
  assert.ok(dies(donor, "2"));
  const name = readdirSync(donor).find((entry) => entry.endsWith(".journal"));
  symlinkSync("..", join(root, "up"));
  const empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
  const paths = ["../outside", "up/outside"];
  const entries = paths.map(() => ({ before: null, after: empty, in_place: false }));
  for (const version of [2, 1]) {
    const lines = [{ version, id: "x", paths, folders: [] }, entries, "abort"];
    writeFiles(root, { [name]: lines.map((line) => `${JSON.stringify(line)}\n`).join("") });
    await reopen(root);
    assert.equal(existsSync(join(root, name)), version === 2);
    assert.ok(existsSync(join(outer, "outside")));
  }
});

for (const [title, fails] of Object.entries({
  "one write fails": (count, nth) => count === nth,
  "the disk fills up and stays full": (count, nth, name) => count >= nth && /File|mkdir/.test(name),
})) {
  test(`${title}, at each step of a batch`, async (t) => {
    let failures = 0;
    for (let nth = 1, count = 1; count >= nth - 1; nth++) {
      const root = batchFolder(t);
      const host = new NodeHost(root);
      count = 0;
      const stop = interceptWrites((name, doHalf) => {
        if (!fails(++count, nth, name)) return;
        doHalf();
        throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
      });
      const error = await host
        .commit(changesBetween(0, 1))
        .then(
          () => undefined,
          (thrown) => thrown,
        )
        .finally(stop);
      if (error) assert.equal(error.code, "io_error");
      if (error?.message.includes("Every file is as it was")) assert.equal(assertWhole(root), 0);
      else if (error) assert.match(error.message, /could not be restored yet: linked\./);
      await reopen(root);
      assert.equal(assertWhole(root), error ? 0 : 1, `step ${nth}`);
      failures += Boolean(error);
    }
    assert.ok(failures > 10);
  });
}

test("a write that the system cuts short changes nothing", (t) => {
  const files = { small: "a\n", large: `a\n${"x".repeat(100_000)}\n` };
  const root = scratchFolder(t, files);
  const edits = JSON.stringify(Object.keys(files).map((path) => ({ path, old: "a", new: "b" })));
  const limited = ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, WRITER, root, "patch", edits];
  assertFails(JSON.parse(spawnSync("sh", limited).stdout), "io_error", "EFBIG", "Every file is as it was");
  assert.deepEqual(contents(root), files);
});

test("a real file system that is full, with one more free page each time", (t) => {
  const root = scratchFolder(t);
  const script = 'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"';
  const onSmallDisk = (...command) =>
    spawnSync("unshare", ["-rm", "sh", "-c", script, root, ...command], { encoding: "utf8" });
  if (onSmallDisk("true").status !== 0) return t.skip("this system gives a test no file system of its own");
  const { stdout, stderr, status } = onSmallDisk(process.execPath, WRITER, root, "squeeze");
  assert.equal(status, 0, stderr);
  const tries = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(tries.pop(), { outcome: "ok", files: expectedAt(1) });
  assert.ok(tries.length > 5);
  for (const { outcome, files } of tries) {
    assert.match(outcome, /^ENOSPC.*Every file is as it was/);
    assert.deepEqual(files, expectedAt(0));
  }
});
