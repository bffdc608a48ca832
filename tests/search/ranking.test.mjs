// The rules by which `code_search` orders its results. The loser's path sorts first, so no tie can pass a test.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertOk, inMemory } from "../support/workspace.mjs";

async function searcher(t, files) {
  const { ws } = await inMemory(t, files);
  const search = async (query, more) => assertOk(await ws.call("code_search", { query, ...more }));
  return { search, best: async (query) => (await search(query)).results[0] ?? {} };
}

const FILLER = "const sum = left + right; log(sum, left, right); ".repeat(4);

test("abbreviations are found from either form", async (t) => {
  const { best } = await searcher(t, {
    "a.ts": "export function sendMsg() {}\n",
    "b.ts": "export function openDatabase() {}\n",
    "c.ts": "export function other() { run(); }\n",
    "d.ts": "export function calibr() { run(); }\n",
  });
  assert.equal((await best("message")).address, "sendMsg");
  assert.equal((await best("db")).address, "openDatabase");
  assert.equal((await best("calibration run")).address, "calibr");
});

test("a word is found inside the name of a file, and a module's entry has its folder's name", async (t) => {
  const { best } = await searcher(t, {
    "a/wheel/level.rs": "pub fn run() {}\n",
    "a/wheel/mod.rs": "pub fn run() {}\n",
    "urlparse.py": "def split():\n    pass\n",
  });
  assert.equal((await best("parsing")).path, "urlparse.py");
  assert.equal((await best("wheel")).path, "a/wheel/mod.rs");
});

test("the start of a doc comment counts for more than a word in the body", async (t) => {
  const { best } = await searcher(t, {
    "a.ts": `/** Other things. */\nexport function run() { ${FILLER} /* Evicts entries. */ }\n`,
    "b.ts": `/** Evicts entries. */\nexport function run() { ${FILLER} /* Other things. */ }\n`,
  });
  assert.equal((await best("evicting entries")).path, "b.ts");
});

test("code comes before types and re-exports, unless a type is asked for", async (t) => {
  const { best } = await searcher(t, {
    "a.ts": "export interface RetryPolicy { retry: number; policy: string }\n",
    "b.ts": 'export { applyRetryPolicy } from "./c";\n',
    "c.ts": "export function applyRetryPolicy(task, policy: RetryPolicy) { return task.retry(policy); }\n",
  });
  assert.equal((await best("how the retry policy works")).path, "c.ts");
  assert.equal((await best("retry policy interface")).path, "a.ts");
  assert.equal((await best("RetryPolicy")).path, "a.ts");
});

test("a function that does the work comes before a getter of the same words", async (t) => {
  const { best } = await searcher(t, {
    "a.ts": `export function lineWidth() { return w; }\nexport function widthLine() { ${FILLER} }\n`,
  });
  assert.equal((await best("width of a wrapped line")).address, "widthLine");
});

test("of two files that match alike, the one that another match imports comes first", async (t) => {
  const code = "export function flushQueue() {}\n";
  const { best } = await searcher(t, {
    "a.ts": code,
    "b.ts": code,
    "c.ts": 'import "./a";\nexport function other() {}\n',
    "d.ts": 'import "./b";\nexport function drain() { flush(queue); }\n',
  });
  assert.equal((await best("flush the queue")).path, "b.ts");
});

test("a qualified name finds the member, even one named like a stop word", async (t) => {
  const { best } = await searcher(t, {
    "a.ts": "export class Stream { map() {} from() {} }\nexport class List { from() {} }\n",
  });
  assert.equal((await best("Stream.from")).address, "Stream.from");
});

test("tests count for less in each language, unless the query asks for them", async (t) => {
  const [java, sharp] = ["class A { void refundOrder() {} }\n", "class A { void RefundOrder() {} }\n"];
  for (const [testPath, path, code] of [
    ["ATest.java", "B.java", java],
    ["jvmTest/A.java", "main/B.java", java],
    ["A.Tests/A.cs", "B/B.cs", sharp],
    ["a_test.go", "b.go", "package a\nfunc RefundOrder() {}\n"],
    ["a_spec.rb", "b.rb", "def refund_order\nend\n"],
    ["a/test-utils/a.ts", "b.ts", "export function refundOrder() {}\n"],
  ]) {
    const { best, search } = await searcher(t, { [testPath]: code, [path]: code });
    assert.equal((await best("refund order")).path, path);
    assert.ok((await search("refund order")).results.some((it) => it.path === testPath));
    if (!testPath.includes("spec")) assert.equal((await best("tests of refund order")).path, testPath);
  }
  const { best } = await searcher(t, {
    "a.rs":
      "pub fn pay_back() { refund(order); }\n#[cfg(test)]\nmod tests {\n    fn refund_order() { refund(order); }\n}\n",
  });
  assert.equal((await best("refund an order")).address, "pay_back");
  assert.equal((await best("tests that refund an order")).address, "tests.refund_order");
});

test("what a query leaves out is counted, also in files whose units were never scored", async (t) => {
  const code = "export function one() { price(); }\nexport function two() { price(); }\nexport function not() {}\n";
  const files = Object.fromEntries(Array.from({ length: 250 }, (_, nth) => [`m${nth}.ts`, code]));
  const { search } = await searcher(t, { ...files, "z.ts": "export function price() {}\n" });
  const all = await search("price", { limit: 3 });
  assert.equal(all.results[0].path, "z.ts");
  assert.match(all.text, /left out 498 more candidates/);
  const few = await search("price", { limit: 3, max_files: 10 });
  assert.match(few.text, /left out 16 more candidates/);
  assert.match(few.text, /max_files left out 241 files/);
});

test("a search in another scope, or after an edit, is ranked afresh", async (t) => {
  const short = "export function price() {}\n";
  const { ws, write } = await inMemory(t, {
    "a/a.ts": short,
    "b/a.ts": short,
    "b/b.ts": short,
    "b/c.ts": 'import "./b";\n',
  });
  const best = async (path) => assertOk(await ws.call("code_search", { query: "price", path })).results[0].path;
  assert.equal(await best("a"), "a/a.ts");
  assert.equal(await best("b"), "b/b.ts");
  write({ "b/c.ts": 'import "./a";\n' });
  assert.equal(await best("b"), "b/a.ts");
});
