// What a command changes is reported, reviewed and undone.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { contents, modeOf } from "../changes/support.mjs";
import { until } from "../package/support.mjs";
import { packagePath } from "../support/corpus.mjs";
import { assertFails, assertOk } from "../support/workspace.mjs";
import { fn, project, reviewed, setBody } from "./support.mjs";

const run = async (ws, command, more) => assertOk(await ws.call("run_command", { command, ...more }));
const listed = ({ changed_files }) => changed_files.map(({ path, status }) => `${path} ${status}`);

for (const resume of [false, "task"]) {
  test(`undo by handle takes back every kind of change, ${resume ? "after reopening" : "in memory"}`, async (t) => {
    const files = {
      "a.ts": fn("a", 1),
      "old.sh": "old\n",
      "b.bin": Buffer.from([0, 1]),
      "x.sh": "x\n",
      "same.txt": "s\n",
    };
    const { root, open } = project(t, { ...files, ".gitignore": "*.log\n" });
    let ws = await open({ resume });
    await run(ws, "chmod 700 old.sh");
    const before = contents(root);
    const result = await run(
      ws,
      "echo '// x' >> a.ts; rm old.sh; printf '\\0\\2' > b.bin; chmod +x x.sh; touch same.txt; mkdir -p g/h; echo n > g/h/n; echo l > run.log",
    );
    assert.deepEqual(listed(result), [
      "a.ts modified",
      "b.bin modified",
      "g/h/n added",
      "old.sh deleted",
      "x.sh modified",
    ]);
    assert.match(result.text, /Changed a\.ts, b\.bin, g\/h\/n \(added\).* handle cmd-2/);
    assert.deepEqual(result.warnings, []);
    if (resume) ws = await open();
    assert.ok((await reviewed(ws)).every((line) => line.endsWith(" command")));
    assertOk(await ws.call("undo", { handle: result.handle }));
    assert.deepEqual(contents(root), { ...before, "run.log": "l\n" });
    assert.deepEqual(
      [modeOf(root, "old.sh"), modeOf(root, "x.sh") & 0o100, existsSync(join(root, "g"))],
      [0o700, 0, false],
    );
    assertFails(await ws.call("undo", { handle: result.handle }), "not_found");
    assert.equal((await run(ws, "true")).handle, "cmd-3");
  });
}

test("a real formatter's changes are the command's, and with an edit in the same file the caller's", async (t) => {
  const { open, write } = project(t, { "a.ts": fn("a", 1), "b.ts": "export const b=1", "c.ts": fn("c", 1) });
  const ws = await open({ resume: false });
  assertOk(await setBody(ws, "a", "'x'"));
  write({ "c.ts": fn("c", "'theirs'") });
  await run(ws, `${packagePath(".bin/biome")} format --write --indent-style=space .`);
  assert.deepEqual(await reviewed(ws), ["a.ts modified caller", "b.ts modified command", "c.ts modified both"]);
  assert.deepEqual((await ws.call("review_changes", {})).overwritten, []);
  write({ "b.ts": "export const b = 'precious';\n" });
  await run(ws, "echo > b.ts");
  assert.deepEqual((await ws.call("review_changes", {})).overwritten, [
    { path: "b.ts", lines: ["export const b = 'precious';"] },
  ]);
});

test("undo by handle keeps later work, and refuses where that is in the way", async (t) => {
  const { open, read, write } = project(t, { "a.ts": `${fn("a", 1)}\n${fn("b", 1)}` });
  const ws = await open();
  const { handle } = await run(ws, "sed -i '2s/1/2/' a.ts; echo g > g.txt");
  assertOk(await setBody(ws, "b", 3));
  write({ "g.txt": "the user's\n" });
  assertFails(await ws.call("undo", { handle }), "stale", "g.txt");
  write({ "g.txt": "g\n" });
  assertOk(await ws.call("undo", { handle }));
  assert.equal(read("a.ts"), `${fn("a", 1)}\n${fn("b", 3)}`);
});

test("a file that a command stops ignoring is not its own, so undo does not delete it", async (t) => {
  const { open, read } = project(t, {
    ".gitignore": ".env\nsecret/\n",
    ".env": "KEY=1\n",
    "secret/k": "k\n",
    "a.txt": "a\n",
  });
  const ws = await open();
  const result = await run(ws, "echo a.txt > .gitignore");
  assert.deepEqual(listed(result), [".gitignore modified"]);
  assertOk(await ws.call("undo", { handle: result.handle }));
  assert.deepEqual([read(".env"), read("secret/k"), read("a.txt")], ["KEY=1\n", "k\n", "a\n"]);
});

test("an edit made while a command runs stays the caller's", async (t) => {
  const { root, open, read } = project(t, { "a.ts": fn("a", 1), "b.ts": fn("b", 1) });
  const ws = await open();
  const { handle, changed_files } = await run(ws, "echo '// first' >> a.ts; touch ready; sleep 60", { wait_ms: 0 });
  assert.equal(changed_files, undefined);
  await until(() => existsSync(join(root, "ready")), "the command has written");
  for (const name of ["a", "b"]) assertOk(await setBody(ws, name, 2));
  assert.deepEqual(await reviewed(ws), ["a.ts modified caller", "b.ts modified caller", "ready added command"]);
  assertFails(await ws.call("undo", { handle }), "conflict", "still running");
  assert.deepEqual(listed(await ws.call("command_status", { handle, action: "cancel" })), [
    "a.ts modified",
    "ready added",
  ]);
  assertOk(await ws.call("undo", { handle }));
  assert.equal(read("a.ts") + read("b.ts"), fn("a", 2) + fn("b", 2));
});

test("a file too large to keep is named, and its undo is incomplete", async (t) => {
  const { root, open } = project(t, { "big.dat": Buffer.alloc(17 * 2 ** 20), "other.dat": Buffer.alloc(17 * 2 ** 20) });
  const ws = await open({ resume: false });
  const result = await run(ws, "rm big.dat; echo a > a.txt");
  assert.deepEqual(listed(result), ["a.txt added", "big.dat deleted"]);
  const undone = assertOk(await ws.call("undo", { handle: result.handle }));
  assert.match(undone.text, /^INCOMPLETE: big\.dat cannot be undone/);
  assert.deepEqual([undone.complete, existsSync(join(root, "a.txt"))], [false, false]);
});
