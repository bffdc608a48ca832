import assert from "node:assert/strict";
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";
import { commitAll, contents, envelope, git, modeOf, replace, TWO, utf16 } from "./support.mjs";

/** The caller turns `before` into `mine`, someone else that into `theirs`, and undo gives `expected`. */
function undoes(title, path, [before, mine, theirs], expected) {
  test(title, async (t) => {
    const { ws, read, write } = await inMemory(t, { [path]: before });
    assertOk(await replace(ws, path, before, mine));
    write({ [path]: theirs });
    const result = await ws.call("undo", {});
    if (expected === "stale") assertFails(result, "stale");
    else assertOk(result);
    assert.equal(read(path), (expected === "stale" ? theirs : expected) ?? undefined);
  });
}

const MINE = TWO.replace("1", "3");
undoes(
  "keeps a change to another function",
  "a.ts",
  [TWO, MINE, `// top\n${MINE.replace("2", "7")}`],
  `// top\n${TWO.replace("2", "7")}`,
);
undoes("keeps a change to the next line", "n", ["a\nb\n", "A\nb\n", "A\nB\n"], "a\nB\n");
undoes("keeps lines added around", "n", ["a\n", "A\n", "x\nA\ny\n"], "x\na\ny\n");
undoes("puts removed lines back before those appended", "n", ["a\nb\n", "a\n", "a\nc\n"], "a\nb\nc\n");
undoes("keeps new line endings", "a.ts", [TWO, MINE, MINE.replaceAll("\n", "\r\n")], TWO.replaceAll("\n", "\r\n"));
undoes("passes over what was undone already", "n", ["a\nb\nc\n", "A\nb\nC\n", "a\nb\nC\n"], "a\nb\nc\n");
undoes("refuses at the same line", "n", ["a\nb\n", "A\nb\n", "AA\nb\n"], "stale");
undoes("refuses at a line inside the new ones", "n", ["a\n", "a\nb\nc\n", "a\nb\nx\nc\n"], "stale");
undoes("refuses in the same function", "a.ts", [TWO, MINE, MINE.replace("{\n", "{\n  log();\n\n")], "stale");
undoes(
  "refuses to leave a syntax error",
  "a.ts",
  ["let a;\n\nf();\n", "let b;\n\nf();\n", "let b;\n\nf();\nlet a;\n"],
  "stale",
);
undoes("refuses if the file was deleted", "n", ["a\n", "b\n", null], "stale");
undoes(
  "brings back an error that the call mended",
  "a.ts",
  ["let a = (;\n", "let a = 1;\n", "let a = 1;\n"],
  "let a = (;\n",
);

test("reverts calls newest first, several at once, or none", async (t) => {
  const { ws, read } = await inMemory(t, { n: "0" });
  for (const step of [0, 1, 2, 3]) assertOk(await replace(ws, "n", `${step}`, `${step + 1}`));
  assertOk(await replace(ws, "n", "4", "4"));
  assertFails(await ws.call("undo", { steps: 5 }), "not_found", "4 calls");
  assert.match(assertOk(await ws.call("undo", { dry_run: true })).diff, /^\+3$/m);
  assertOk(await ws.call("undo", {}));
  assert.equal(read("n"), "3");
  assertOk(await ws.call("undo", { steps: "3" }));
  assert.equal(read("n"), "0");
  assertFails(await ws.call("undo", {}), "not_found", "nothing to undo");
});

test("one stale file stops the whole call, which can be undone later", async (t) => {
  const { ws, write, tree } = await inMemory(t, { n: "a\n" });
  assertOk(await ws.call("apply_patch", { patch: envelope("*** Delete File: n", "*** Add File: m", "+b") }));
  write({ m: "b\nc\n" });
  assertFails(await ws.call("undo", {}), "stale", "(m)");
  assert.deepEqual(Object.keys(tree()), ["m"]);
  write({ m: "b\n", n: "other\n" });
  assertFails(await ws.call("undo", {}), "stale", "(n)");
  write({ n: null });
  assertOk(await ws.call("undo", {}));
  assert.deepEqual(tree(), { n: Buffer.from("a\n") });
});

test("a deleted file comes back with its bytes and mode, and only new folders go", async (t) => {
  const { ws, root, tree } = await onDisk(t, { run: utf16("é\r\n") });
  chmodSync(join(root, "run"), 0o751);
  mkdirSync(join(root, "empty"));
  assertOk(
    await ws.call("apply_patch", { patch: envelope("*** Delete File: run", "*** Add File: empty/x/y/n", "+a") }),
  );
  assertOk(await ws.call("undo", {}));
  assert.deepEqual(tree(), { run: utf16("é\r\n") });
  assert.equal(modeOf(root, "run"), 0o751);
  assert.deepEqual(readdirSync(root, { recursive: true }).sort(), ["empty", "run"]);
});

test("a link put in a file's place is not followed", async (t) => {
  const { ws, root, write, read } = await onDisk(t, { other: "a\n" });
  assertOk(await replace(ws, "n", "", "a\n"));
  write({ n: null });
  symlinkSync("other", join(root, "n"));
  assertFails(await ws.call("undo", {}), "stale");
  assert.equal(read("n"), "a\n");
});

test("the history is bounded in calls, and says so", async (t) => {
  const { ws, read } = await inMemory(t, { n: "0" });
  for (let step = 0; step < 205; step++) assertOk(await replace(ws, "n", `${step}`, `${step + 1}`));
  assertOk(await ws.call("undo", { steps: 200 }));
  assert.equal(read("n"), "5");
  assertFails(await ws.call("undo", {}), "limit_exceeded", "older ones are gone");
});

test("the history is bounded in bytes", async (t) => {
  const { ws } = await inMemory(t, { n: `0\n${"x".repeat(12 * 2 ** 20)}\n` });
  for (const step of [0, 1, 2]) assertOk(await replace(ws, "n", `${step}`, `${step + 1}`));
  assertFails(await ws.call("undo", { steps: 3 }), "limit_exceeded", "reaches back 2 calls");
});

test("after git stash an undo is refused and kept, and one that finds a part gone says so", async (t) => {
  const { ws, root, write } = await onDisk(t, { m: "a\n", n: "a\n" });
  commitAll(root);
  assertOk(await ws.call("apply_patch", { edits: ["m", "n"].map((path) => ({ path, old: "a", new: "b" })) }));
  git(root, ["stash", "-q"]);
  assertFails(await ws.call("undo", {}), "stale", "gone already");
  git(root, ["stash", "pop", "-q"]);
  write({ m: "a\n" });
  assert.match(assertOk(await ws.call("undo", {})).warnings.join(), /change to m is gone already/);
  assert.deepEqual(contents(root), { m: "a\n", n: "a\n" });
});
