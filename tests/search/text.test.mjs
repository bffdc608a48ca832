import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { packagePath } from "../support/corpus.mjs";
import { assertFails, assertOk, inMemory } from "../support/workspace.mjs";
import { open, project, ripgrep, SHOP, utf16 } from "./support.mjs";

const PATTERNS = String.raw`subscribe
Subject\b
\bnext\(
^import
^export (function|class) \w+
;$
^$
^\s*//
\s+$
[A-Z]{4,}
\d+\.\d+
TODO|FIXME|NOTE
(?i)observable<any>
=>\s*\{
\.pipe\(.*map
[^\x00-\x7F]
a[^b]*bc
\Bscribe\b
new \w+Error
(merge|concat)(Map|All)?\(
\p{Lu}\p{Ll}+Scheduler
^.{150,}$
x{2,}|z{2}
'[^']*'\s*\+
\bif\b.*\belse\b
\A\}\z
colou?r
(?:(?:ab)+)?stract
\W\W\W\W\W\W\W\W\W\W\w
[[:upper:]]_[[:upper:]]`.split("\n");

test("the same lines as ripgrep, for 30 patterns and each option, on the first search and on later ones", async (t) => {
  const [root, rg] = [packagePath("rxjs/src"), await ripgrep()];
  const ws = await open(t, root);
  const cases = [
    ...PATTERNS.map((pattern) => [{ pattern }, []]),
    [{ pattern: "(...args)", literal: true }, ["-F"]],
    [{ pattern: "asyncSCHEDULER|tasks", ignore_case: true }, ["-i"]],
    [{ pattern: "class", glob: "*Subject.ts" }, ["-g", "*Subject.ts"]],
    [{ pattern: "subscribe" }, []],
  ];
  assert.equal(PATTERNS.length, 30);
  for (const [input, flags] of cases) {
    const args = ["--no-config", "--no-ignore", "--hidden", "-n", "--null", ...flags, "-e", input.pattern, "."];
    const { stdout, status } = spawnSync(rg, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 26 });
    assert.ok(status <= 1, input.pattern);
    const expected = [...stdout.matchAll(/^\.\/(.*?)\0(\d+):/gm)].map(([, path, line]) => `${path}:${line}`);
    const { matches, complete, text } = assertOk(await ws.call("search_text", { ...input, limit: 100_000 }));
    assert.deepEqual(matches.map(({ path, line }) => `${path}:${line}`).sort(), expected.sort(), input.pattern);
    assert.ok(complete && text.length <= 8000);
  }
});

test("a match carries the address of the named symbol around it", async (t) => {
  const { call } = await project(t, {
    ...SHOP,
    "a.ts": `const hit = 1;\nhit;\nclass A {\n  m() {\n    xs.map((x) => hit);\n    function inner() { hit; }\n  }\n}\ndescribe("d", () => {\n  it("i", () => hit);\n});\n`,
    "notes.md": "hit\n",
  });
  const addresses = async (pattern) => (await call("search_text", { pattern })).matches.map((match) => match.address);
  assert.deepEqual(await addresses("hit"), ["hit", null, "A.m", "A.m.inner", 'describe("d").it("i")', null]);
  assert.deepEqual(await addresses("apply_discount"), [null, "Cart.total", "apply_discount"]);
  assert.deepEqual(await addresses("^\\s+def add"), ["Cart.add"]);
});

test("files as people save them give the clean file's matches", async (t) => {
  const clean = "// é\nfunction café() {\n  return 1;\n}\n";
  const variants = {
    "bom.ts": `\ufeff${clean}`,
    "crlf.ts": clean.replaceAll("\n", "\r\n"),
    "cr.ts": clean.replaceAll("\n", "\r"),
    "utf16.ts": utf16(clean),
    "latin1.ts": Buffer.from(clean, "latin1"),
    "no newline é.TS": clean.trimEnd(),
  };
  const { call } = await project(t, variants);
  for (const path of Object.keys(variants)) {
    const { matches } = await call("search_text", { pattern: "^// é$|1;$|^\\}$|;\\s|^$", path });
    const lines = matches.map(({ line, text, address }) => [line, text, address]);
    assert.deepEqual(
      lines,
      [
        [1, "// é", null],
        [3, "  return 1;", "café"],
        [4, "}", "café"],
      ],
      path,
    );
  }
});

test("ignoring case finds the Kelvin sign, also once blocks are sifted", async (t) => {
  const { call } = await project(t, { "a.txt": `${"filler line\n".repeat(2000)}\u212Aelvin\n` });
  for (let round = 0; round < 3; round++) {
    assert.equal((await call("search_text", { pattern: "kelvin", ignore_case: true })).matches[0].line, 2001);
  }
});

test("a long line is cut around the match", async (t) => {
  const { call } = await project(t, { "a.min.js": `${"😀;".repeat(50_000)}NEEDLE${"é;".repeat(50_000)}` });
  const [{ text }] = (await call("search_text", { pattern: "NEEDLE" })).matches;
  assert.match(text, /^….{100,120}NEEDLE.{100,120}…$/u);
});

test("a cap is visible, and offset gives the rest", async (t) => {
  const { call } = await project(t, { "a.txt": "hit\n".repeat(3), "b.txt": `hit ${"x".repeat(200)}\n`.repeat(97) });
  const capped = await call("search_text", { pattern: "hit", limit: 4 });
  assert.deepEqual([capped.matches.length, capped.complete], [4, false]);
  assert.match(capped.text, /limit is reached.*offset 4/);
  const whole = await call("search_text", { pattern: "hit" });
  assert.deepEqual([whole.matches.length, whole.complete], [100, true]);
  const offset = Number(/offset (\d+)/.exec(whole.text)[1]);
  assert.ok(whole.text.length <= 8000 && whole.text.includes(`\n${offset - 3}: hit`));
  assert.deepEqual((await call("search_text", { pattern: "hit", offset })).matches, whole.matches.slice(offset));
});

test("context lines are shown once", async (t) => {
  const { call } = await project(t, { "a.txt": "a\nhit\nb\nhit\nc\nd\ne\n" });
  const { text, matches } = await call("search_text", { pattern: "hit", context_lines: 2 });
  assert.equal(text, "2 matching lines in 1 file\na.txt\n1- a\n2: hit\n3- b\n4: hit\n5- c\n6- d");
  assert.deepEqual(
    [matches[1].before, matches[1].after],
    [
      ["hit", "b"],
      ["c", "d"],
    ],
  );
});

test("patterns that would backtrack end, and unusable ones name the cause", async (t) => {
  const { call, ws } = await project(t, { "a.txt": `${"a".repeat(100_000)}!\n${"a\n".repeat(100_000)}!` });
  assert.equal((await call("search_text", { pattern: "^(a+)+b" })).matches.length, 0);
  assert.equal((await call("search_text", { pattern: "a[^b]*!" })).matches.length, 1);
  for (const [pattern, cause] of [
    ["f(", "unclosed group"],
    ["a(?=b)", "look-around"],
    ["a\\nb", "line break"],
    ["", "empty"],
  ]) {
    assertFails(await ws.call("search_text", { pattern }), "invalid_input", cause);
  }
  assertFails(await ws.call("search_text", { pattern: "(a{1000}){1000}" }), "limit_exceeded");
});

test("a match is found anywhere in a long line of near misses", async (t) => {
  const filler = (length) => "é xabc1 abc12 ".repeat(length).slice(0, length);
  const lines = Array.from({ length: 60 }, (_, nth) => `${filler(nth * 173)} abc${nth % 10} ${filler(6000)}`);
  const text = [...lines, filler(7000), `${filler(7000)} abc7`, `${filler(7000)} éabc7`].join("\n");
  const { ws } = await inMemory(t, { "long.txt": text });
  for (const [pattern, oracle] of [
    [String.raw`\babc\d\b`, /(^| )abc\d( |$)/],
    [String.raw`\babc\d$`, / abc\d$/],
  ]) {
    const { matches } = assertOk(await ws.call("search_text", { pattern, limit: 1000 }));
    const expected = text.split("\n").flatMap((line, index) => (oracle.test(line) ? [index + 1] : []));
    assert.ok(expected.length > 0);
    assert.deepEqual(
      matches.map(({ line }) => line),
      expected,
    );
  }
});
