import assert from "node:assert/strict";
import { chmodSync, lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isFullRun, seeded } from "../support/corpus.mjs";
import { assertFails, assertOk, inMemory, onDisk } from "../support/workspace.mjs";
import { asBytes, declines, diff, patches, update } from "./patch-cases.mjs";
import { envelope, modeOf, replace, TWO, utf16 } from "./support.mjs";

const ABC = { n: "a\nb\nc\n" };
const B = diff("n", "@@ -1,3 +1,3 @@", " a", "-b", "+B", " c");
const latin1 = (text) => Buffer.from(text, "latin1");

for (const [title, patch] of Object.entries({
  plain: B,
  "in a fence, with prose": `Here it is:\n\n\`\`\`diff\n${B}\`\`\`\n\n- it changes b\n+ and no more\n`,
  "with another code block after it": `\`\`\`diff\n${B}\`\`\`\nThen run:\n\`\`\`sh\nnpm test\n\`\`\`\n`,
  "saved with a BOM and CRLF": `\ufeff${B.replaceAll("\n", "\r\n")}`,
  indented: B.replace(/^(?=.)/gm, "    "),
  "with no final newline": B.trimEnd(),
  "with blank lines after it": `${B}\n\n`,
  "as a mail": `From 1 Mon\nSubject: [PATCH] B\n\n---\n n | 2 +-\n\ndiff --git a/n b/n\nindex 1..2 100644\n${B}-- \n2.47.3\n`,
  "with no numbers": diff("n", "@@ ... @@", " a", "-b", "+B"),
  "with letters for numbers": diff("n", "@@ -x,y +x,y @@", " a", "-b", "+B"),
  "with no hunk header": diff("n", "-b", "+B"),
  "with counts that are too small": diff("n", "@@ -1,1 +1,1 @@", " a", "-b", "+B"),
  "with context that lacks its space": diff("n", "@@", "a", "-b", "+B", "c"),
  "from diff -u": "--- n.orig\t2024-01-01 10:00:00\n+++ n\t2024-01-02 10:00:00\n@@ -2 +2 @@\n-b\n+B\n",
  "in an envelope in a here-document": `apply_patch <<'EOF'\n${update("n", "@@", " a", "-b", "+B")}EOF\n`,
})) {
  patches(`reads a patch ${title}`, ABC, patch, { n: "a\nB\nc\n" }, "matched exactly");
}

for (const [title, saved] of Object.entries({
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "mixed endings": (text) => text.replace(/(?<=[abAB])\n/g, "\r\n"),
  "lone CRs": (text) => text.replaceAll("\n", "\r"),
  "a BOM": (text) => `\ufeff${text}`,
  "no final newline": (text) => text.trimEnd(),
  "UTF-16": utf16,
  "legacy bytes": (text) => latin1(`${text}caf\xe9\n`),
})) {
  const [before, after] = [{ n: saved("a\nb\nc\n") }, { n: saved("A\nb\nC\n") }];
  patches(`a hunk keeps ${title}`, before, diff("n", "@@", "-a", "+A", " b", "-c", "+C"), after);
  patches(`a pair keeps ${title}`, before, [{ path: "n", old: "a\nb\nc\n", new: "A\nb\nC\n" }], after);
}

patches("new lines take the file's ending", { n: "a\r\nb" }, update("n", " b", "+c"), { n: "a\r\nb\r\nc" });
patches(
  "a marker adds the final newline",
  { n: "a" },
  diff("n", "@@ -1 +1 @@", "-a", "\\ No newline at end of file", "+a"),
  { n: "a\n" },
);
patches("removed dashes are no header", { n: "-- a\nb\n" }, diff("n", "@@ -1,2 +1,2 @@", "--- a", "+++ c", " b"), {
  n: "++ c\nb\n",
});
patches(
  "a fence in the file is no end",
  { n: "```\na\n```\nb\n" },
  `\`\`\`diff\n${diff("n", "@@", " a", "```", "-b", "+B")}\`\`\`\n`,
  { n: "```\na\n```\nB\n" },
);
patches("nor is it in a patch with no fence", { n: "a\n```\n\nb\n" }, diff("n", "@@", " a", "```", "", "-b", "+B"), {
  n: "a\n```\n\nB\n",
});
patches("hunks may come in any order", ABC, diff("n", "@@", "-c", "+C", "@@", "-a", "+A"), { n: "A\nb\nC\n" });
patches("an addition with no context ends the file", ABC, update("n", "@@", "+d"), { n: "a\nb\nc\nd\n" });
patches("a quoted path", { "é x.txt": "a\n" }, '--- "a/\\303\\251 x.txt"\n+++ "b/\\303\\251 x.txt"\n@@\n-a\n+b\n', {
  "é x.txt": "b\n",
});
patches("a folder named a", { "a/n": "a\n" }, "--- a/n\n+++ a/n\n@@\n-a\n+b\n", { "a/n": "b\n" });
patches(
  "a move with a change",
  ABC,
  update("n", "*** Move to: d/m", "@@", "-b", "+B"),
  { "d/m": "a\nB\nc\n" },
  "moved to d/m",
);
patches("a move keeps the encoding", { n: utf16("a\n") }, update("n", "*** Move to: m"), { m: utf16("a\n") });
patches("a move keeps an old syntax error", { "a.ts": "let a = (;\n" }, update("a.ts", "*** Move to: b.ts"), {
  "b.ts": "let a = (;\n",
});
patches("a copy", ABC, "diff --git a/n b/m\ncopy from n\ncopy to m\n", { ...ABC, m: ABC.n });
patches("an empty new file", {}, "diff --git a/x y b/x y\nnew file mode 100644\nindex 0000000..e69de29\n", {
  "x y": "",
});
patches("an empty `old` makes a file", {}, [{ path: "n", old: "", new: "a\n" }], { n: "a\n" });
patches(
  "a file deleted and added keeps its endings",
  { n: "a\r\n" },
  envelope("*** Delete File: n", "*** Add File: n", "+b", "+c"),
  { n: "b\r\nc\r\n" },
);
patches(
  "a mode that cannot be set is told",
  ABC,
  `diff --git a/n b/n\nold mode 100644\nnew mode 100755\n${B}`,
  { n: "a\nB\nc\n" },
  "was not set",
);

const TWICE = { n: "x\ny\nx\ny\n" };
patches("a right line number picks a place", TWICE, diff("n", "@@ -3,2 +3,2 @@", " x", "-y", "+Y"), {
  n: "x\ny\nx\nY\n",
});
patches("End of File picks a place", TWICE, update("n", " x", "-y", "+Y", "*** End of File"), { n: "x\ny\nx\nY\n" });
declines(
  "a wrong line number picks none",
  TWICE,
  diff("n", "@@ -9,2 +9,2 @@", " x", "-y", "+Y"),
  "ambiguous_match",
  "lines 1, 3",
);
declines("an `old` that occurs twice", TWICE, [{ path: "n", old: "y", new: "Y" }], "ambiguous_match", "lines 2, 4");
const SAME = TWO.replace("2", "1");
patches(
  "an anchor picks its block",
  { "a.ts": SAME },
  update("a.ts", "@@ function open() {", "-  return 1;", "+  return 3;"),
  { "a.ts": SAME.replace("1", "3") },
);
patches(
  "part of a line is an anchor",
  { "a.ts": SAME },
  update("a.ts", "@@ function shut", "-  return 1;", "+  return 2;"),
  { "a.ts": TWO },
);
declines(
  "an anchor that is not there",
  { "a.ts": TWO },
  update("a.ts", "@@ function gone", "-  return 1;", "+  return 3;"),
  "no_match",
);

const TABS = "class A {\n\tf() {\n\t\treturn 1;\n\t}\n}\n";
const NESTED = TABS.replace("return 1;", "if (a) {\n\t\t\treturn `x\n  y`;\n\t\t}");
patches(
  "new lines take the file's indentation",
  { "a.ts": TABS },
  update("a.ts", " f() {", "-  return 1;", "+  if (a) {", "+    return `x", "+  y`;", "+  }", " }"),
  { "a.ts": NESTED },
  "ignoring layout",
);
patches(
  "so do those of a pair",
  { "a.ts": TABS },
  [{ path: "a.ts", old: "f() {\n  return 1;\n}", new: "f() {\n  if (a) {\n    return `x\n  y`;\n  }\n}" }],
  { "a.ts": NESTED },
  "ignoring layout",
);
patches(
  "a pair indented too little",
  { "a.py": "class A:\n    def f(self):\n        return 1\n" },
  [{ path: "a.py", old: "    return 1", new: "    a = 1\n    return a" }],
  { "a.py": "class A:\n    def f(self):\n        a = 1\n        return a\n" },
);
const WRAPPED = "call(\n  'a',\n  b,\n)\n\nlet n = 1\nend()\n";
patches(
  "context that was reformatted stays",
  { "a.ts": WRAPPED },
  update("a.ts", ' call("a", b);', " ", "-let n = 1;", "+let n = 2", " end();"),
  { "a.ts": WRAPPED.replace("1", "2") },
  "ignoring layout",
);
patches(
  "part of a line in another layout",
  { "a.ts": "let a = f( 'x',1 ) + 2;\n" },
  [{ path: "a.ts", old: 'f("x", 1)', new: "g()" }],
  { "a.ts": "let a = g() + 2;\n" },
  "ignoring layout",
);

declines(
  "a miss shows the nearest text",
  { "a.ts": TWO },
  update("a.ts", " function shut() {", "-  return 7;", "+  return 8;"),
  "no_match",
  "line 5",
  ">   6 |   return 2;",
);
declines(
  "a miss of one line",
  { "a.ts": TWO },
  [{ path: "a.ts", old: "function shutt() {", new: "" }],
  "no_match",
  "function shut() {",
);
declines("hunks that overlap", ABC, diff("n", "@@", "-a", "-b", "@@", "-b", "+B"), "conflict");
declines("a patch that was cut short", {}, "*** Begin Patch\n*** Add File: n\n+a\n", "invalid_input", "End Patch");
declines("a new file's line without +", {}, envelope("*** Add File: n", "+a", "b"), "invalid_input");
declines("prose", ABC, "Change b to B.", "invalid_input");
declines("a header with no hunk", ABC, diff("n"), "invalid_input");
declines("a binary patch", ABC, `${B}diff --git a/p b/p\nBinary files a/p and b/p differ\n`, "invalid_input");
declines(
  "a new link",
  {},
  "diff --git a/l b/l\nnew file mode 120000\n--- /dev/null\n+++ b/l\n@@ -0,0 +1 @@\n+n\n",
  "invalid_input",
);
declines("adding a file that exists", ABC, envelope("*** Add File: n", "+a"), "already_exists");
declines("moving onto a file", { ...ABC, m: "" }, update("n", "*** Move to: m"), "already_exists");
declines("an empty `old` in a file with text", ABC, [{ path: "n", old: "", new: "x" }], "already_exists");
declines("deleting more than the patch shows", ABC, "--- a/n\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-a\n-b\n", "no_match");
declines("a missing file", {}, B, "not_found");
declines("a path outside", {}, envelope("*** Add File: ../n", "+a"), "outside_workspace");
declines("a move into .git", ABC, update("n", "*** Move to: .git/config"), "protected_path");
declines(
  "non-ASCII in a legacy file",
  { n: latin1("caf\xe9\nb\n") },
  [{ path: "n", old: "b", new: "é" }],
  "unsupported_encoding",
);
declines("a wrong version", ABC, { patch: B, expected_versions: [{ path: "n", version: "00000000" }] }, "stale");
declines("a broken new file", {}, envelope("*** Add File: a.ts", "+let a = (;"), "syntax_error");
declines(
  "a move that breaks the file",
  { "a.ts": TWO },
  update("a.ts", "*** Move to: b.ts", "-  return 1;", "+  return (1;"),
  "syntax_error",
);
declines("too many edits", ABC, Array(1001).fill({ path: "n", old: "a", new: "a" }), "limit_exceeded");
const pair = (old, text) => ({ path: "a.ts", old, new: text });
declines(
  "the step that broke the file is named",
  { "a.ts": TWO },
  [pair("1", "3"), pair("2", "(2"), pair("open", "start")],
  "syntax_error",
  "edits[1]",
);
patches(
  "a later step may mend an earlier one",
  { "a.ts": TWO },
  [pair("return 1", "return f(1"), pair("return 2", "return [2"), pair("(1;", "(1);"), pair("[2;", "[2];")],
  { "a.ts": TWO.replace("1", "f(1)").replace("2", "[2]") },
);
patches(
  "allow_syntax_errors",
  { "a.ts": TWO },
  { edits: [pair("1", "(1")], allow_syntax_errors: true },
  { "a.ts": TWO.replace("1", "(1") },
);

test("a dry run writes nothing, and leaves nothing to undo", async (t) => {
  const { ws, read } = await inMemory(t, ABC);
  assert.match(assertOk(await ws.call("apply_patch", { patch: B, dry_run: true })).diff, /^\+B$/m);
  assert.equal(read("n"), ABC.n);
  assertFails(await ws.call("undo", {}), "not_found");
});

test("the caller's own edits never make it stale, and hide no one else's", async (t) => {
  const { ws, read, write } = await inMemory(t, { "a.ts": TWO });
  const setBody = (name) => ws.call("ast_edit", { path: "a.ts", action: "set_body", name, newCode: "return 9;" });
  assertOk(await ws.call("read_code", { path: "a.ts" }));
  assertOk(await replace(ws, "a.ts", "1", "3"));
  assertOk(await setBody("open"));
  assertOk(await ws.call("undo", {}));
  assertOk(await replace(ws, "a.ts", "3", "4"));
  write({ "a.ts": read("a.ts").replace("2", "7") });
  assertOk(await setBody("open"));
  assertFails(await replace(ws, "a.ts", "9", "5"), "stale");
  assertOk(await ws.call("read_code", { path: "a.ts", name: "open" }));
  assertOk(await replace(ws, "a.ts", "9", "5"));
  assertFails(await setBody("shut"), "stale");
});

test("modes follow a move and git's headers, and come back with undo", async (t) => {
  const { ws, root } = await onDisk(t, { run: "a\n", n: "a\n" });
  chmodSync(join(root, "run"), 0o750);
  chmodSync(join(root, "n"), 0o640);
  const patch = [
    "diff --git a/run b/go\nrename from run\nrename to go",
    "diff --git a/n b/n\nold mode 100644\nnew mode 100755",
    "diff --git a/new b/new\nnew file mode 100755\n--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+a\n",
  ].join("\n");
  assert.match(assertOk(await ws.call("apply_patch", { patch })).diff, /new mode 100755/);
  assert.deepEqual(
    ["go", "n", "new"].map((path) => modeOf(root, path)),
    [0o750, 0o750, 0o755],
  );
  assertOk(await ws.call("undo", {}));
  assert.deepEqual(
    ["run", "n"].map((path) => modeOf(root, path)),
    [0o750, 0o640],
  );
});

test("a link is patched through, but neither it nor its target is deleted or moved", async (t) => {
  const { ws, root, read } = await onDisk(t, { "real/n": "a\n", "real/m": "a\n" });
  symlinkSync("real/n", join(root, "link"));
  symlinkSync("real", join(root, "folder"));
  for (const patch of [envelope("*** Delete File: link"), update("link", "*** Move to: other")]) {
    assertFails(await ws.call("apply_patch", { patch }), "unsupported_action", "symbolic link");
  }
  assertOk(await replace(ws, "link", "a", "b"));
  assert.equal(read("real/n"), "b\n");
  assert.ok(lstatSync(join(root, "link")).isSymbolicLink());
  assertOk(await ws.call("apply_patch", { patch: envelope("*** Delete File: folder/m") }));
});

test("a mangled patch is applied and can be undone, or is refused and changes nothing", async (t) => {
  const files = { ...ABC, "a.ts": TWO + WRAPPED, wide: utf16("é\r\nb") };
  const samples = [
    `diff --git a/n "b/\\303\\251"\nrename from n\nrename to "\\303\\251"\n${B}\\ No newline at end of file\n`,
    update(
      "a.ts",
      "@@ function shut",
      "-return 2",
      "+return 3;",
      "@@",
      ' call("a", b);',
      " ",
      "-let n = 1;",
      "+let n;",
    ),
    envelope(
      "*** Update File: wide",
      " é",
      "-b",
      "+😀",
      "*** End of File",
      "*** Add File: x",
      "+a",
      "*** Delete File: n",
    ),
  ];
  const pieces = ["", "\n", "\r", " ", "-", "+", "@@", '"', "\\", "é", "\ufeff", "```\n", "4294967295", "0", "\t"];
  const { below, pick } = seeded(4);
  const { ws, tree } = await inMemory(t, files);
  const outcomes = new Set();
  for (let round = 0; round < (isFullRun ? 50_000 : 1000); round++) {
    const characters = [...pick(samples)];
    for (let count = below(4); count > 0; count--) characters.splice(below(characters.length), below(4), pick(pieces));
    const patch = characters.join("");
    const result = await ws.call("apply_patch", { patch });
    assert.notEqual(result.error?.code, "internal", patch);
    if (result.changed) assertOk(await ws.call("undo", {}));
    assert.deepEqual(asBytes(tree()), asBytes(files), patch);
    outcomes.add(result.error?.code ?? "ok");
  }
  for (const outcome of ["ok", "no_match", "invalid_input"]) assert.ok(outcomes.has(outcome), outcome);
});

const view = (...lines) => ({ "a.tsx": `function m() {\n  a = <p>src/*.ts</p>;\n${lines.join("\n")}\n}\n` });
patches(
  "a template keeps its lines after JSX text that looks like a comment",
  view("  old();"),
  [{ path: "a.tsx", old: "a = <p>src/*.ts</p>;\nold();", new: "a = <p>src/*.ts</p>;\nf(`\nx\n`);\ng();" }],
  view("  f(`", "x", "`);", "  g();"),
);
patches(
  "a hunk that begins inside a template is read in its place",
  view("  f(`", "x", "`);", "  old();"),
  [{ path: "a.tsx", old: "x\n`);\nold();", new: "x\ny\n`);\ng();\nh();" }],
  view("  f(`", "x", "y", "`);", "  g();", "  h();"),
);
