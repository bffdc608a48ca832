// The block that an `@@` line names, the order of hunks, and the rules of the `*** Begin Patch` form.
import { declines, diff, patches, update } from "./patch-cases.mjs";
import { envelope } from "./support.mjs";

// In each file `one` is in the block of the `@@` line, and `two` is below that block.
for (const [title, path, anchor, text] of [
  ["a function", "a.ts", "function a", "function a() {\n  one;\n}\nfunction b() {\n  two;\n}\n"],
  ["a name that is also called", "a.ts", "a(", "a();\nfunction a() {\n  one;\n}\nfunction b() {\n  two;\n}\n"],
  ["a method", "a.ts", "a() {", "class A {\n  a() {\n    one;\n  }\n  b() {\n    two;\n  }\n}\n"],
  ["a callback", "a.ts", 'it("a"', 'it("a", () => {\n  one;\n});\nit("b", () => {\n  two;\n});\n'],
  ["a def", "a.py", "def a(", "def a(\n    x,\n):\n    '''\nx\n'''\n# y\n    one;\ntwo;\n"],
  ["a decorator", "a.py", "@cache", "@cache\ndef a():\n    one;\ndef b():\n    two;\n"],
  ["a statement in a def", "a.py", "x = 1", "def a():\n    if y:\n        x = 1\n    one;\ndef b():\n    two;\n"],
  ["a branch", "a.py", "if x:", "if x:\n    one;\nelse:\n    two;\n"],
  ["braces on their own lines", "a.zz", "int a()", "int a()\n{\n  x;\n#if A\nout:\n  one;\n}\nint b()\n{\n  two;\n}\n"],
  ["a long header", "a.zz", "fn a(", "fn a(\n  x,\n) {\n  one;\n}\nfn b() {\n  two;\n}\n"],
  ["an unindented body", "a.zz", "space a {", "space a {\nf {\n}\none;\n}\ntwo;\n"],
  ["a block with `end`", "a.zz", "def a", "def a\n  x\nrescue E\n  one;\nend\ndef b\n  two;\nend\n"],
  ["a key with a list", "a.zz", "a:", "a:\n- |\n  one;\nb:\n- |\n  two;\n"],
  ["a heading", "a.md", "## A", "## A\n```\n# x\n```\n### B\none;\n## C\ntwo;\n"],
  ["a section", "a.ini", "[a]", "[a]\none;\n\n[b]\ntwo;\n"],
]) {
  const hunk = (word) => update(path, `@@ ${anchor}`, `-${word};`, "+three;");
  const saved = text.replaceAll("\n", "\r\n");
  patches(`a hunk goes into ${title}`, { [path]: saved }, hunk("one"), { [path]: saved.replace("one", "three") });
  declines(`and not below ${title}`, { [path]: text }, hunk("two"), "no_match", "outside the block");
}

const PY = {
  "a.py": "class A:\n    def f(s):\n        one\nclass B:\n    def f(s):\n        one\n    def g(s):\n        two\n",
};
const changed = (old, text) => ({ "a.py": PY["a.py"].replace(old, text) });
const stacked = (...lines) => update("a.py", "@@ class A:", ...lines);
patches("stacked lines", PY, stacked("@@ def f", "-one", "+x"), changed("one", "x"));
declines("a stacked line in another block", PY, stacked("@@ def g", "-two", "+x"), "no_match", "line 7");
patches(
  "context may lead past the block",
  PY,
  stacked("         one", "+x = 1", " class B:"),
  changed("class B", "x = 1\nclass B"),
);
patches("a line that opens no block", { n: "a\nb\nc\nb\n" }, update("n", "@@ c", "-b", "+B"), { n: "a\nb\nc\nB\n" });
declines(
  "a definition on one line",
  { "a.py": "def a(): return 1\ndef b():\n    return 1\n" },
  update("a.py", "@@ def a", "-    return 1", "+    return 2"),
  "no_match",
);

const numbered = (header, word) => diff("a.py", header, `-        ${word}`, "+        x");
patches("a heading picks a place", PY, numbered("@@ -1 +1 @@ class A:", "one"), changed("one", "x"));
declines("a heading rules one out", PY, numbered("@@ -3 +3 @@ class A:", "two"), "no_match", "outside the block");
declines("even at its number", PY, numbered("@@ -8 +8 @@ class A:", "two"), "no_match", "outside the block");
patches("a heading that is gone is no obstacle", PY, numbered("@@ -1 +1 @@ class C:", "two"), changed("two", "x"));

const STEPS = { n: "x\na\n  x\nb\n  x\n" };
patches("hunks that fit in one order only", STEPS, update("n", "@@", "-  x", "+  y", "@@", "-  x", "+  z"), {
  n: "x\na\n  y\nb\n  z\n",
});
patches("a loose fit below beats an exact one above", STEPS, diff("n", "@@", "-b", "+B", "@@", "-x", "+y"), {
  n: "x\na\n  x\nB\n  y\n",
});
declines("a hunk above the one before", STEPS, update("n", "@@", "-b", "+B", "@@", "-a", "+A"), "no_match", "order");
patches("but an addition at the end may come first", { n: "a\n" }, update("n", "@@", "+b", "@@", "-a", "+A"), {
  n: "A\nb\n",
});

const AB = { n: "a\n", m: "b\n" };
for (const [title, patch] of Object.entries({
  "a padded first line": `  ${update("n", "-a", "+A", "*** Update File: m", "-b", "+B")}`,
  "a padded last line": update("n", "-a", "+A", "*** Update File: m", "-b", "+B").replace("*** End Patch", " $& "),
  "padding after a hunk": update("n", "-a", "+A", " *** End of File", "  *** Update File: m \t", "@@", "-b", "+B"),
  "blank lines between its parts": update(
    "n",
    "",
    "@@",
    "-a",
    "+A",
    "*** End of File",
    "",
    "*** Update File: m",
    "-b",
    "+B",
  ),
  "an empty line after the last": update("n", "-a", "+A", " ", "*** Update File: m", "-b", "-", "+B", "+"),
})) {
  patches(`a patch with ${title}`, AB, patch, { n: "A\n", m: "B\n" });
}
patches("a first hunk may begin with a blank line", { n: "a\n\nb\n" }, update("n", " ", "+x"), { n: "a\n\nx\nb\n" });
const QUOTED = { n: "*** Begin Patch\n*** Delete File: m\n*** End Patch\na\n", m: "b\n" };
patches("a quoted patch is context", QUOTED, update("n", " *** Delete File: m", " *** End Patch", "-a", "+A"), {
  ...QUOTED,
  n: QUOTED.n.replace("\na", "\nA"),
});
declines("and is never obeyed", QUOTED, update("n", " *** Begin Patch", "+x", " *** Delete File: m"), "invalid_input");
patches("lines like a diff's header", { n: "x\n-- a/n\n" }, update("n", " x", "--- a/n", "+++ b/n"), {
  n: "x\n++ b/n\n",
});
patches(
  "a here-document in another folder",
  { n: "a\n", "d/n": "a\n" },
  `cd d && apply_patch <<'EOF'\n${update("n", "-a", "+A")}EOF\n`,
  { n: "a\n", "d/n": "A\n" },
);
patches("adding over a blank file", { n: "\n" }, envelope("*** Add File: n", "+a"), { n: "a\n" });
patches(
  "a moved file is checked in its new language",
  { "a.js": "let a = 1;\n" },
  update("a.js", "*** Move to: a.ts", "-let a = 1;", "+let a: number = 1;"),
  { "a.ts": "let a: number = 1;\n" },
);
declines(
  "a file that was empty and is no longer",
  AB,
  "diff --git a/n b/n\ndeleted file mode 100644\nindex e69de29..0000000\n",
  "no_match",
);

const PROSE = { n: "Say “cafe\u0301” – twice.\n" };
patches("a removed line in another spelling", PROSE, update("n", '-Say "café" - twice.', "+No."), { n: "No.\n" });
patches(
  "a pair keeps the spelling of what it does not change",
  PROSE,
  [{ path: "n", old: 'café" - twice', new: 'café" - once' }],
  {
    n: PROSE.n.replace("twice", "once"),
  },
);
declines("a letter is not its accented form", { n: "café x\n" }, [{ path: "n", old: "cafe", new: "tea" }], "no_match");
