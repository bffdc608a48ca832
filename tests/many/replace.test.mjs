// `replace_all`, and structural patterns in `search_text`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { changes, refuses } from "./support.mjs";

const rewrites = (path, pattern, replacement, marked, expected) =>
  changes(
    `${path}: ${pattern} to ${replacement}`,
    "replace_all",
    { pattern, replacement, structural: true },
    { [path]: marked },
    expected,
  );

for (const [path, open, close] of [
  ["a.ts", "function f() {", ";\n}"],
  ["a.vue", "<script setup>", "\n</script>"],
  ["a.py", "def f():", ""],
  ["a.go", "package a\nfunc f() {", "\n}"],
  ["a.rs", "fn f() {", ";\n}"],
  ["A.java", "class A { void f() {", ";\n} }"],
  ["a.kt", "fun f() {", "\n}"],
  ["A.cs", "class A { void F() {", ";\n} }"],
  ["a.c", "void f() {", ";\n}"],
  ["a.cpp", "void f() {", ";\n}"],
  ["a.rb", "def f", "\nend"],
  ["a.php", "<?php function f() {", ";\n}"],
]) {
  rewrites(
    path,
    "twice($X)",
    "$X * 2",
    `${open}\n  show(9 / «twice(1 + 2)→((1 + 2) * 2)», «twice(3)→3 * 2», "twice(4)")${close}`,
    { count: 2 },
  );
  rewrites(
    path,
    "log($A, $$$REST)",
    "emit($$$REST, $A)",
    `${open}\n  «log(1, 2, log(3, 4))→emit(2, emit(4, 3), 1)»${close}`,
    { count: 2 },
  );
}
rewrites("a.sh", "curl -s $URL", "fetch $URL", 'f() {\n  «curl -s→fetch» "$1"\n}');
rewrites("a.go", "fmt.Println($A)", "log.Print($A)", "package a\nfunc f() { «fmt.Println→log.Print»(1) }");
rewrites("A.java", "return $X", "return wrap($X)", "class A { int f() { return «1→wrap(1)»; } }");
rewrites("a.php", "$X = null", "unset($X)", "<?php\n«$a = null→unset($a)»;");
rewrites("a.rs", "$X.unwrap()", "$X?", "fn f() { a.b()«.unwrap()→?».c()«.unwrap()→?»; }");
rewrites(
  "a.py",
  "if $C:\n    $$$BODY",
  "if ok:\n  if $C:\n    $$$BODY",
  "def f():\n    «if a:\n        x = '''\n y'''\n        g()→if ok:\n        if a:\n            x = '''\n y'''\n            g()»",
);

rewrites(
  "b.rs",
  "$X.unwrap()",
  "$X.expect(M)",
  "fn f() {\n    a()\n        .«unwrap()→expect(M)»;\n    assert!(b.unwrap());\n}",
  { left: ["b.rs:4"] },
);
rewrites("a.js", "old($$$ARGS)", "next($$$ARGS)", "«old→next»(\n  a, // first\n  b,\n);\n«old→next»();");
rewrites("a.js", "f($A, $$$REST)", "g($A, 0, $$$REST)", "«f(1, 2)→g(1, 0, 2)»;");
rewrites("a.js", "f($$$ARGS)", "g(0, $$$ARGS)", "«f()→g(0)»;\n«f(1,)→g(0, 1)»;");
rewrites("a.js", "or($A, $B)", "$A ?? $B", "x = «or(a || b, c)→(a || b) ?? c»;");
rewrites("a.js", "lazy($X)", "() => $X", "x = «lazy({ a: 1 })→() => ({ a: 1 })»;");
rewrites("a.js", "negate($X)", "-$X", "x = «negate(-a)→-(-a)» + «negate(b)→-b»;");
rewrites("a.js", "make($X)", "new $X()", "x = «make(f())→new (f())()»;");
rewrites("a.js", "text($X)", "$X.toFixed()", "a = 1\n«text(b + c)→;(b + c).toFixed()»");
rewrites("a.js", "console.log($$$A)", "", "f();\n«console.log(1);\n→»if (a) «console.log(2);→{}»\ng();");
rewrites("a.js", "f($A, $B)", "f($B, $A)", "«→// why\n»x = «f(a, // why\n  b)→f(b, a)»;");
rewrites("a.js", "function $F() { $$$BODY }", "function $F(x) { $$$BODY }", "async function a(«→x») {\n  b();\n}");
rewrites("a.js", "both($A, $B)", "$A(); $B()", "if (x) «both(a, b)→a(); b()»;", { warns: "no braces" });
rewrites("a.jsx", "<Old $$$PROPS />", "<New $$$PROPS />", "x = <p><«Old→New» a={1} b /></p>;");
rewrites(
  "b.vue",
  "old($A)",
  "next($A)",
  "<script setup>\n«old→next»(1)\n</script>\n<template>{{ old(2) }}</template>",
  { left: ["b.vue:4"] },
);

changes(
  "a group may touch a word, and $$ is a dollar sign",
  "replace_all",
  { pattern: "(\\d+)em$", replacement: "$$$1px" },
  { "a.txt": "«1em→$1px»\n2em;" },
);
changes(
  "a literal is taken as it stands",
  "replace_all",
  { pattern: "A.(", replacement: "$1", literal: true, ignore_case: true },
  { "a.txt": "«a.(→$1» ab(" },
);
changes(
  "an edit of a patch may replace lines everywhere",
  "apply_patch",
  { edits: [{ path: "a.txt", old: "a\nb", new: "c\nd", replace_all: true }] },
  { "a.txt": "«a\nb→c\nd»\n«a\nb→c\nd»" },
);

const FILES = { "a.js": "f(1);", "b.js": "f(2);\nconst g = 1;" };
refuses(
  "broken code in one file stops all",
  "replace_all",
  { pattern: "2\\)", replacement: "2" },
  FILES,
  "syntax_error",
  "b.js",
);
refuses(
  "a pattern that is no code",
  "replace_all",
  { pattern: "f($A", replacement: "g", structural: true },
  FILES,
  "invalid_input",
  "JavaScript",
);
refuses(
  "a variable that the pattern lacks",
  "replace_all",
  { pattern: "f($A)", replacement: "g($B)", structural: true },
  FILES,
  "invalid_input",
  "$B",
);
refuses("sed's group", "replace_all", { pattern: "f(.)", replacement: "g\\1" }, FILES, "invalid_input", "$1");

test("a match in a symbol that someone else changed is stale", async (t) => {
  const { ws, write } = await inMemory(t, { "a.js": "function a() { return old(1); }\n" });
  assertOk(await ws.call("read_code", { name: "a" }));
  write({ "a.js": "function a() { return old(2); }\n" });
  assertFails(await ws.call("replace_all", { pattern: "old", replacement: "next" }), "stale");
});

test("200 files give a summary with a few hunks", async (t) => {
  const files = Object.fromEntries(
    Array.from({ length: 200 }, (_, at) => [`src/some/folder/file${at}.ts`, `old(${at});\n`]),
  );
  const { ws } = await inMemory(t, files);
  const input = { pattern: "old($A)", structural: true };
  assert.equal((await ws.call("search_text", { ...input, limit: 500 })).matches.length, 200);
  for (const dry_run of [true, false]) {
    const { text, count } = assertOk(await ws.call("replace_all", { ...input, replacement: "next($A)", dry_run }));
    assert.equal(count, 200);
    assert.ok(text.length <= 8000 && /\+ ?next\(0\)/.test(text) && text.includes("review_changes"), text);
  }
});
