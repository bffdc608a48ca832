// A review of a project too large to copy at once, and of moves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { commitAll, contents, envelope, git } from "../changes/support.mjs";
import { assertOk } from "../support/workspace.mjs";
import { fn, project, reviewed, setBody } from "./support.mjs";

const MANY = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`src/${n % 30}/f${n}.ts`, fn(`f${n}`, n)]));

for (const kind of ["no repository", "a repository", "a repository that converts line endings"]) {
  for (const resume of [false, "task"]) {
    test(`900 files in ${kind} are reviewed whole${resume ? ", after reopening" : ""}`, async (t) => {
      const { root, open, write } = project(t, { ...MANY, "crlf.txt": "one\r\ntwo\r\n", "hidden.txt": "1\n" });
      if (kind.includes("converts")) write({ ".gitattributes": "*.txt text eol=crlf\n" });
      if (kind !== "no repository") {
        commitAll(root);
        git(root, ["update-index", "--assume-unchanged", "hidden.txt"]);
      }
      write({ "src/1/f1.ts": fn("f1", "'before the start'"), "untracked.txt": "only here\n", "hidden.txt": "2\n" });
      const start = contents(root);
      let ws = await open({ resume });
      assertOk(await setBody(ws, "f0", 1, { path: "src/0/f0.ts" }));
      assertOk(await ws.call("run_command", { command: "rm src/3/f3.ts" }));
      write({ "src/1/f1.ts": fn("f1", 0), "src/2/f2.ts": null, "untracked.txt": null, "new.txt": "new\n" });
      write({ "crlf.txt": "one\r\n2\r\n", "hidden.txt": "3\n", "src/4/f4.ts": MANY["src/4/f4.ts"] });
      if (kind !== "no repository") commitAll(root);
      if (resume) ws = await open();
      assert.deepEqual(await reviewed(ws), [
        "crlf.txt modified others",
        "hidden.txt modified others",
        "new.txt added others",
        "src/0/f0.ts modified caller",
        "src/1/f1.ts modified others",
        "src/2/f2.ts deleted others",
        "src/3/f3.ts deleted command",
        "untracked.txt deleted others",
      ]);
      const { complete, diff } = await ws.call("review_changes", {});
      assert.equal(complete, true);
      const copy = project(t, start);
      git(copy.root, ["apply"], diff);
      assert.deepEqual(contents(copy.root), contents(root));
    });
  }
}

test("a file whose start git has lost is named, and the review is not complete", async (t) => {
  const { root, open, write } = project(t, MANY);
  commitAll(root);
  const ws = await open();
  assertOk(await ws.call("run_command", { command: "rm -rf .git" }));
  write({ "src/1/f1.ts": null });
  const { complete, unreviewed } = await ws.call("review_changes", {});
  assert.deepEqual([complete, unreviewed.map(({ path }) => path)], [false, ["src/1/f1.ts"]]);
});

test("restart begins the review anew for every workspace of the name, and keeps the history", async (t) => {
  const { open, write } = project(t, { "a.ts": fn("a", 1), "b.ts": fn("b", 1) });
  const [ws, other] = [await open(), await open()];
  assertOk(await setBody(ws, "a", 2));
  write({ "b.ts": fn("b", 2) });
  await other.changes.restart();
  assert.deepEqual(await reviewed(ws), []);
  assertOk(await ws.call("undo", {}));
  assert.deepEqual(await reviewed(other), ["a.ts modified caller"]);
});

const LONG = ["a", "b", "c"].map((name) => fn(name, `"${name}"`)).join("\n");

test("a move is followed through further moves, a rewrite and a reopening, and shown as one", async (t) => {
  const { open } = project(t, { "src/one.ts": LONG });
  const first = await open();
  assertOk(await first.call("ast_edit", { action: "move_file", path: "src", value: "lib" }));
  assertOk(await first.call("ast_edit", { action: "move_file", path: "lib/one.ts", value: "two.ts" }));
  assertOk(await setBody(first, "b", 2));
  const ws = await open();
  assert.deepEqual(await reviewed(ws), ["src/one.ts deleted caller", "two.ts added caller src/one.ts"]);
  const { text } = await ws.call("review_changes", {});
  assert.match(text, /^1 file changed.*\ntwo\.ts: moved from src\/one\.ts \+1 -1, by you\n {2}body changed: b\n/);
  assertOk(
    await ws.call("apply_patch", {
      edits: [{ path: "two.ts", old: (await ws.call("read_code", { path: "two.ts" })).content, new: "let z;\n" }],
    }),
  );
  assert.equal((await reviewed(ws))[1], "two.ts added caller src/one.ts");
});

test("a move by a command or a person is told by content, and unlike files are no move", async (t) => {
  const { root, open, write } = project(t, {
    "one.ts": LONG,
    "notes.md": "# N\n\nfirst\nsecond\nthird\n",
    "x.ts": fn("x", 1),
  });
  commitAll(root);
  const ws = await open({ resume: false });
  assertOk(await ws.call("run_command", { command: "git mv one.ts uno.ts" }));
  write({ "notes.md": null, "docs/notes.md": "# N\n\nfirst\n2nd\nthird\n" });
  const patch = envelope(
    "*** Delete File: x.ts",
    "*** Add File: y.ts",
    ...fn("y", 1)
      .trimEnd()
      .split("\n")
      .map((it) => `+${it}`),
  );
  assertOk(await ws.call("apply_patch", { patch }));
  for (const against of ["start", "HEAD"]) {
    const added = (await reviewed(ws, { against })).filter((line) => line.includes(" added "));
    assert.deepEqual(added, [
      "docs/notes.md added others notes.md",
      "uno.ts added command one.ts",
      "y.ts added caller",
    ]);
  }
});
