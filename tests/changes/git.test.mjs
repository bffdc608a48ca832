// Random changes to real files, against real git in both directions.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openWorkspace } from "symgraft";
import { CORPORA, isFullRun, seeded, sourcesOf } from "../support/corpus.mjs";
import { assertOk, onDisk, scratchFolder, writeFiles } from "../support/workspace.mjs";
import { commitAll, contents, git, modeOf } from "./support.mjs";

const ROUNDS = isFullRun ? 100 : 4;
const FILES = 20;
const sources = [CORPORA.rxjs, CORPORA.express].flatMap(sourcesOf);
const ODD_LINES = [
  "",
  "}",
  "-- x",
  "++ y",
  "@@ -1 +1 @@",
  "```",
  "\\ x",
  "*** End Patch",
  "\té 😀 ",
  "diff --git a b",
  "- ",
];
const STYLES = [
  (text) => text,
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => text.replaceAll(";\n", ";\r\n"),
  (text) => `\ufeff${text}`,
  (text) => text.trimEnd(),
  (text) => text.replaceAll("\n", "\r\n").trimEnd(),
];

function mutate(text, { below, pick }) {
  const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
  const lines = text.slice(bom.length).split("\n");
  for (let count = 1 + below(6); count > 0; count--) {
    const at = pick([0, lines.length, lines.length - 1, below(lines.length), below(lines.length), below(lines.length)]);
    const from = below(lines.length);
    const added = pick([[], [pick(ODD_LINES)], lines.slice(from, from + below(8)), [`${lines[at] ?? ""} // more`]]);
    lines.splice(at, below(4), ...added);
  }
  return bom + lines.join("\n");
}

function scenario(random) {
  const [before, changes] = [{}, {}];
  for (const [index, source] of random.sample(sources, FILES).entries()) {
    const path = `${random.pick(["", "a/", "b/", "my dir/", "été/"])}${index}${random.pick([".ts", ".TS", " x.txt", ".md"])}`;
    const text = source.read().replaceAll("\r", "");
    before[path] = random.pick(STYLES)(text);
    const fate = random.below(12);
    if (fate === 0) changes[path] = null;
    else if (fate === 1) Object.assign(changes, { [path]: null, [`moved/${path}`]: mutate(before[path], random) });
    else if (fate === 2) changes[`new ${index}`] = random.pick(["", "one", "\ufeffa\r\nb\n"]);
    else if (fate === 3) changes[path] = random.pick(["", mutate(random.pick(STYLES)(text), random)]);
    else changes[path] = mutate(before[path], random);
  }
  return { before, changes };
}

for (let round = 0; round < ROUNDS; round++) {
  test(`git's diff applies here, and ours in git (seed ${round})`, async (t) => {
    const random = seeded(round * 7919 + 1);
    const { before, changes } = scenario(random);
    const theirs = scratchFolder(t, before);
    commitAll(theirs);
    const start = contents(theirs);
    writeFiles(theirs, changes);
    const script = random.pick(Object.keys(contents(theirs)));
    chmodSync(join(theirs, script), 0o755);
    git(theirs, ["add", "-A"]);
    const wanted = contents(theirs);
    const patch = git(theirs, ["diff", "--cached", "-M", `-U${[3, 0, 3, 1][round % 4]}`]);

    const { ws, root } = await onDisk(t, before);
    const applied = assertOk(await ws.call("apply_patch", { patch, allow_syntax_errors: true }));
    assert.deepEqual(contents(root), wanted);
    assert.ok(modeOf(root, script) & 0o100);
    assert.doesNotMatch(applied.text, /ignoring/);

    const reviewed = assertOk(await ws.call("review_changes", {}));
    const inRepository = await openWorkspace(theirs);
    t.after(() => inRepository.close());
    const againstHead = assertOk(await inRepository.call("review_changes", { against: "HEAD" }));
    for (const { diff } of [applied, reviewed, againstHead]) {
      const copy = scratchFolder(t, before);
      git(copy, ["apply", "--whitespace=nowarn"], diff);
      assert.deepEqual(contents(copy), wanted);
      assert.ok(modeOf(copy, script) & 0o100);
    }
    assertOk(await ws.call("undo", {}));
    assert.deepEqual(contents(root), start);
  });
}
