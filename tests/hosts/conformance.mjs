// What every host must do. `open(t, files)` gives `{ host, write, tree }`: `write` changes files
// from outside, and `tree` gives every file's bytes. Either may be asynchronous.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createWorkspace } from "symgraft";
import { assertFails, assertOk } from "../support/workspace.mjs";

const MAX_FILE_BYTES = 16 * 1024 * 1024;

function bytes(content) {
  return content === null ? null : Buffer.from(content);
}

function change(path, before, after) {
  return { path, before: bytes(before), after: bytes(after) };
}

async function assertTree({ tree }, files) {
  const expected = Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytes(content)]));
  assert.deepEqual(await tree(), expected);
}

const AWKWARD = {
  "empty.ts": "",
  "bom.ts": "\uFEFFlet a = 1;\n",
  "mixed.ts": "let a = 1;\r\nlet b = 2;\nlet c = 3;\r",
  "latin1.ts": Buffer.from("// caf\xE9\n", "latin1"),
  "utf16.ts": Buffer.from("\uFEFFlet a = 1;\r\n", "utf16le"),
  "all.bin": Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
  "déjà vu/100% #1 [a].TS": "\tlet a = 1;",
};

function reading(open) {
  test("reads every byte as it is", async (t) => {
    const { host } = await open(t, AWKWARD);
    for (const [path, content] of Object.entries(AWKWARD)) {
      assert.deepEqual(bytes(await host.read(path)), bytes(content), path);
    }
  });

  test("gives null for what does not exist, and refuses to read a folder", async (t) => {
    const { host } = await open(t, { "src/a.ts": "a" });
    for (const path of ["b.ts", "lib/a.ts", "src/a.ts/b.ts"]) assert.equal(await host.read(path), null, path);
    for (const path of ["lib", "src/a.ts"]) assert.equal(await host.list(path), null, path);
    await assert.rejects(host.read("src"), { code: "invalid_input" });
  });

  test("refuses a file past 16 MiB", async (t) => {
    const { host } = await open(t, { "big.txt": Buffer.alloc(MAX_FILE_BYTES + 1, "a") });
    await assert.rejects(host.read("big.txt"), { code: "limit_exceeded" });
  });

  test("resolves a path to itself, whether or not it exists", async (t) => {
    const { host } = await open(t, { "src/a.ts": "a" });
    for (const path of ["", "src", "src/a.ts", "new/é b.ts"]) assert.equal(await host.resolve(path), path);
  });

  test("lists names, kinds and sizes", async (t) => {
    const { host } = await open(t, { ".hidden": "é", "src/a.ts": "abc", "src/deep/b.ts": "" });
    const list = async (path) =>
      (await host.list(path)).map(({ name, kind, size }) => `${name} ${kind} ${size}`).sort();
    assert.deepEqual(await list(""), [".hidden file 2", "src directory 0"]);
    assert.deepEqual(await list("src"), ["a.ts file 3", "deep directory 0"]);
  });

  test("sees a change from outside at once, and never under the same stamp", async (t) => {
    const { host, write } = await open(t, { "a.ts": "0" });
    const stamps = [];
    for (const content of ["1", "2", "3"]) {
      await write({ "a.ts": content });
      assert.deepEqual(bytes(await host.read("a.ts")), bytes(content));
      stamps.push((await host.list(""))[0].stamp);
    }
    const known = stamps.filter((stamp) => stamp !== "");
    assert.equal(new Set(known).size, known.length);
  });
}

function committing(open) {
  const FILES = { "a.ts": "a", "b.ts": "b", "c.ts": "c" };

  test("changes, creates and deletes in one commit, with the folders needed", async (t) => {
    const place = await open(t, FILES);
    const changes = [change("a.ts", "a", "A"), change("b.ts", "b", null), change("x/y/z.ts", null, "z")];
    assert.deepEqual(await place.host.commit(changes), { warnings: [] });
    await assertTree(place, { "a.ts": "A", "c.ts": "c", "x/y/z.ts": "z" });
  });

  test("writes every byte as it is given, over longer content too", async (t) => {
    const old = "some content that is longer";
    const place = await open(t, Object.fromEntries(Object.keys(AWKWARD).map((path) => [path, old])));
    await place.host.commit(Object.entries(AWKWARD).map(([path, content]) => change(path, old, content)));
    await assertTree(place, AWKWARD);
  });

  for (const [what, last] of [
    ["has changed", change("c.ts", "other", "C")],
    ["to delete has changed", change("c.ts", "other", null)],
    ["to create exists", change("c.ts", null, "C")],
    ["is gone", change("gone.ts", "g", "G")],
  ]) {
    test(`is stale, and changes nothing, if the last file ${what}`, async (t) => {
      const place = await open(t, FILES);
      const changes = [change("a.ts", "a", "A"), change("b.ts", "b", null), change("new/n.ts", null, "n"), last];
      await assert.rejects(place.host.commit(changes), { code: "stale", details: { path: last.path } });
      await assertTree(place, FILES);
      assert.equal(await place.host.list("new"), null);
    });
  }

  test("puts a folder where a file was and a file where a folder was, or neither", async (t) => {
    const files = { a: "a", "b/deep/c": "c", last: "l" };
    const place = await open(t, files);
    const swap = [
      change("a/x/y", null, "y"),
      change("b", null, "b"),
      change("a", "a", null),
      change("b/deep/c", "c", null),
    ];
    await assert.rejects(place.host.commit([...swap, change("last", "other", null)]), { code: "stale" });
    await assertTree(place, files);
    await place.host.commit(swap);
    await assertTree(place, { "a/x/y": "y", b: "b", last: "l" });
  });

  test("changes nothing if the last write fails", async (t) => {
    const place = await open(t, FILES);
    const changes = [change("a.ts", "a", "A"), change("b.ts", "b", null), change("c.ts/under.ts", null, "u")];
    await assert.rejects(place.host.commit(changes), { code: "io_error" });
    await assertTree(place, FILES);
  });
}

function underTheTools(open) {
  async function workspace(t, files) {
    const place = await open(t, files);
    const ws = await createWorkspace(place.host);
    t.after(() => ws.close());
    return { ...place, ws };
  }
  const source = (one, two) => `function one() {\r\n  return ${one};\r\n}\r\nfunction two() {\r\n  return ${two};\r\n}`;
  const setBody = (name, value) => ({ path: "a.ts", action: "set_body", name, newCode: `return ${value};` });

  test("calls that run at once on one file all take effect", async (t) => {
    const place = await workspace(t, { "a.ts": source(1, 2) });
    const calls = [setBody("one", 10), setBody("two", 20)].map((input) => place.ws.call("ast_edit", input));
    (await Promise.all(calls)).forEach(assertOk);
    await assertTree(place, { "a.ts": source(10, 20) });
  });

  test("an edit is stale only for the symbol that someone else changed", async (t) => {
    const place = await workspace(t, { "a.ts": source(1, 2) });
    assertOk(await place.ws.call("read_code", { path: "a.ts" }));
    await place.write({ "a.ts": source(7, 2) });
    assertFails(await place.ws.call("ast_edit", setBody("one", 10)), "stale", "return 7");
    assertOk(await place.ws.call("ast_edit", setBody("two", 20)));
    await assertTree(place, { "a.ts": source(7, 20) });
  });

  test("nothing is written outside the root or under .git", async (t) => {
    const place = await workspace(t, { "a.ts": "" });
    const create = (path) => place.ws.call("ast_edit", { path, action: "create_file", newCode: "let a;" });
    assertFails(await create("../outside.ts"), "outside_workspace");
    assertFails(await create(".git/a.ts"), "protected_path");
    await assertTree(place, { "a.ts": "" });
  });
}

export function hostConformance(name, open) {
  describe(`host conformance: ${name}`, () => {
    reading(open);
    committing(open);
    underTheTools(open);
  });
}
