// Each form in which git and diff write random changes must give here the tree that they were made from.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isFullRun, seeded } from "../support/corpus.mjs";
import { assertOk, inMemory, onDisk, scratchFolder, writeFiles } from "../support/workspace.mjs";
import { commitAll, contents, git, modeOf } from "./support.mjs";

const NAMES = ["n", "a/n", "b/n", "src/x.txt", "my dir/x y", "été/ü", "a b/c b/d", "w/t", "swap", "swap/inner", "z"];
const ODD_LINES = [
  "",
  " ",
  "}",
  "- ",
  "--",
  "-- a/n",
  "++ b/n",
  "@@ -1 +1 @@",
  "```",
  "*** End Patch",
  "From: x",
  "\\ x",
];
const MESSAGES = [
  "Plain",
  "List\n\n- one\n+ two\n@@ three\n```\n*** Delete File: n\nBinary files differ\ncommit 1234567 did it",
  "Quote\n\n  diff --git a/n b/n\n  --- a/n\n  +++ b/n\n  @@ -1 +1 @@\n  -a\n  +b",
];
const diff = (...flags) => ["diff", ...flags, "HEAD~2", "HEAD"];
const mails = (...flags) => ["format-patch", "--stdout", ...flags, "HEAD~2"];
const FORMS = [
  diff("-U0"),
  diff("-U1", "--no-renames"),
  diff("-B", "-M", "-C", "--find-copies-harder"),
  diff("--no-prefix"),
  diff("--src-prefix=before/", "--dst-prefix=the/one after/", "-W"),
  diff("--src-prefix=old tree/", "--dst-prefix=2/", "--stat", "-p"),
  ["-c", "diff.mnemonicPrefix=true", "-c", "core.quotePath=false", "diff", "HEAD~2"],
  ["-c", "diff.suppressBlankEmpty=true", ...diff()],
  mails("-C", "--find-copies-harder"),
  mails("--signature=- Kim\n@@ home", "--cover-letter", "--base=HEAD~2"),
  mails("--no-signature", "-U0"),
  mails("--attach"),
  ["show", "HEAD~1", "HEAD"],
  ["log", "-p", "--reverse", "--format=fuller", "--stat", "HEAD~2.."],
];

function someLines({ below, pick }, count) {
  return Array.from({ length: count }, () => (below(3) ? `${pick(["", "  "])}line ${below(1000)}` : pick(ODD_LINES)));
}

function newText(random) {
  const text = someLines(random, random.pick([0, 1, 12, 30])).join(random.pick(["\n", "\n", "\r\n"]));
  return text && text + random.pick(["\n", "\n", ""]);
}

function changed(files, random) {
  const next = { ...files };
  for (let count = 0; count < 6; count++) {
    const [path, other] = random.sample(NAMES, 2);
    const lines = next[path]?.split("\n");
    const fate = lines ? random.below(8) : 0;
    if (fate === 0) next[path] = newText(random);
    else if (fate === 1) next[path] = undefined;
    else if (fate === 2) [next[path], next[other]] = [next[other], next[path]];
    else if (fate === 3) next[other] = next[path];
    else {
      for (const _ of [0, 1])
        lines.splice(random.below(lines.length + 1), random.below(3), ...someLines(random, random.below(3)));
      next[path] = lines.join("\n");
    }
  }
  if (next.swap !== undefined && next["swap/inner"] !== undefined)
    next[random.pick(["swap", "swap/inner"])] = undefined;
  return Object.fromEntries(Object.entries(next).filter(([, text]) => text !== undefined));
}

function replaceTree(root, files) {
  for (const name of NAMES) rmSync(join(root, name.split("/")[0]), { recursive: true, force: true });
  writeFiles(root, files);
}

for (let seed = 0; seed < (isFullRun ? 150 : 3); seed++) {
  test(`every form of git's (seed ${seed})`, async (t) => {
    const random = seeded(seed * 7919 + 5);
    const before = changed(Object.fromEntries(random.sample(NAMES, 8).map((name) => [name, newText(random)])), random);
    const theirs = scratchFolder(t, before);
    commitAll(theirs);
    const start = contents(theirs);
    let files = before;
    for (const message of random.sample(MESSAGES, 2)) {
      files = changed(files, random);
      replaceTree(theirs, files);
      chmodSync(join(theirs, random.pick(Object.keys(files))), 0o755);
      git(theirs, ["add", "-A"]);
      git(theirs, ["commit", "-q", "--allow-empty", "-m", message]);
    }
    const runnable = (root) => Object.keys(files).filter((path) => modeOf(root, path) & 0o100);
    const { ws, root } = await onDisk(t, before);
    for (const form of FORMS) {
      const patch = git(theirs, form);
      const result = await ws.call("apply_patch", { patch });
      const context = `git ${form.join(" ")}\n${result.text}\n${patch}`;
      assert.ok(result.ok, context);
      assert.deepEqual(contents(root), contents(theirs), context);
      assert.deepEqual(runnable(root), runnable(theirs), context);
      assertOk(await ws.call("undo", {}));
      assert.deepEqual(contents(root), start, context);
    }
  });

  test(`diff -ruN of two trees (seed ${seed})`, async (t) => {
    const random = seeded(seed * 7919 + 6);
    // diff shows neither an empty file nor one that becomes a folder.
    const shown = (files) =>
      Object.fromEntries(Object.entries(files).filter(([path, text]) => text && path !== "swap"));
    const before = shown(Object.fromEntries(random.sample(NAMES, 8).map((name) => [name, newText(random)])));
    const after = { ...shown(changed(before, random)), added: "x\n" };
    const both = scratchFolder(t);
    writeFiles(join(both, "shop.orig"), before);
    writeFiles(join(both, "shop"), after);
    const patch = spawnSync("diff", ["-ruN", "shop.orig", "shop"], { cwd: both, encoding: "utf8" }).stdout;
    const { ws, root } = await onDisk(t, before);
    assertOk(await ws.call("apply_patch", { patch }));
    assert.deepEqual(contents(root), contents(join(both, "shop")), patch);
  });
}

test("a hunk whose lines have moved goes where git puts it, with a warning if it fits elsewhere too", async (t) => {
  const text = "1\n2\n3\n4\n5\n6\n7\n8\n".repeat(3);
  const theirs = scratchFolder(t, { n: text });
  commitAll(theirs);
  writeFiles(theirs, { n: text.replace(/(?<=8\n1\n2\n3\n)4/, "four") });
  const patch = git(theirs, ["diff"]);
  const moved = { n: `0\n0\n${text}` };
  writeFiles(theirs, moved);
  git(theirs, ["apply"], patch);
  const { ws, read } = await inMemory(t, moved);
  assert.match(assertOk(await ws.call("apply_patch", { patch })).warnings.join(), /n:11: .*other places/);
  assert.equal(read("n"), contents(theirs).n);
});

test("any first folder is a prefix, if only then there is such a file", async (t) => {
  const { ws, read } = await inMemory(t, { "src/n": "a\n", n: "a\n" });
  assertOk(await ws.call("apply_patch", { patch: "--- shop/src/n\n+++ shop/src/n\n@@ -1 +1 @@\n-a\n+b\n" }));
  assertOk(await ws.call("apply_patch", { patch: "--- src/n\n+++ src/n\n@@ -1 +1 @@\n-b\n+c\n" }));
  assert.deepEqual([read("src/n"), read("n")], ["c\n", "a\n"]);
});
